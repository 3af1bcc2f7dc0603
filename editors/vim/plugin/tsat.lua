-- Neovim only: one `tsat lsp` serves all buffers, so that it sees what they include.
local client
vim.api.nvim_create_autocmd("FileType", {
  pattern = { "tsat", "uvl" },
  callback = function()
    if not (client and vim.lsp.get_client_by_id(client)) then
      local start = vim.lsp.start or vim.lsp.start_client
      client = start({ name = "tsat", cmd = { "tsat", "lsp" } })
    end
    if client then
      vim.lsp.buf_attach_client(0, client)
    end
  end,
})
