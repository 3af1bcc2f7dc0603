if exists('b:current_syntax')
  finish
endif

syntax keyword tsatDeclaration enum let param var
syntax keyword tsatControl else for if in prefer
syntax keyword tsatWordOperator and not or xor
syntax keyword tsatConstant false null true
" These are names too, except where they start a statement or follow a wish.
syntax match tsatControl /\%(\%(^\|[;:{]\)\s*\)\@80<=\<\%(include\|maximize\|minimize\|show\)\ze\s\+[^ &|<>=-]/
syntax match tsatControl /\%(\<prefer\>.*\)\@400<=\<weight\ze\s\+[^ &|<>=-]/
syntax match tsatFunction /\<\K\k*\ze(/
syntax match tsatField /\.\@1<!\.\K\k*/
syntax match tsatNumber /\<\d\+\>/
syntax match tsatOperator /<->\|->\|\.\.\|[<>=!]=\|[-+*\/%&|!<>=]/
syntax match tsatName /`[^`]*`/
syntax match tsatComment /#.*/ contains=@Spell
syntax region tsatString start=/"/ end=/"/ oneline contains=tsatEscape,tsatFilled
syntax match tsatEscape /\\u\x\{4}\|\\.\|{{\|}}/ contained
syntax region tsatFilled matchgroup=tsatEscape start=/{{\@!/ end=/}/ oneline contained contains=TOP,tsatComment

highlight default link tsatDeclaration Type
highlight default link tsatControl Statement
highlight default link tsatWordOperator Keyword
highlight default link tsatConstant Constant
highlight default link tsatFunction Function
highlight default link tsatNumber Number
highlight default link tsatOperator Operator
highlight default link tsatName Identifier
highlight default link tsatComment Comment
highlight default link tsatString String
highlight default link tsatEscape SpecialChar

let b:current_syntax = 'tsat'
