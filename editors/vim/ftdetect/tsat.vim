autocmd BufRead,BufNewFile *.tsat setfiletype tsat
autocmd BufRead,BufNewFile *.uvl setfiletype uvl
