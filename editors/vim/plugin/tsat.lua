-- Neovim only: one `tsat lsp` serves all buffers, so that it sees what they include.
local client

local function attach()
  if vim.bo.filetype ~= "tsat" and vim.bo.filetype ~= "uvl" then
    return
  end
  if not (client and vim.lsp.get_client_by_id(client)) then
    local start = vim.lsp.start or vim.lsp.start_client
    client = start({ name = "tsat", cmd = { "tsat", "lsp" } })
  end
  if client then
    vim.lsp.buf_attach_client(0, client)
  end
end

-- A buffer that is saved under another name is another document.
local function detach()
  if client and vim.lsp.buf_is_attached(0, client) then
    vim.lsp.buf_detach_client(0, client)
  end
end

vim.api.nvim_create_autocmd({ "FileType", "BufFilePost" }, { callback = attach })
vim.api.nvim_create_autocmd("BufFilePre", { callback = detach })
