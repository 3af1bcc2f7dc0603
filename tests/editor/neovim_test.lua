-- Edits a model in headless Neovim, with editors/vim on its path and `tsat` on the shell's.

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 10), what .. " did not come: " .. vim.inspect(vim.diagnostic.get(0)))
end

local function wait_for_marks(code, count)
  wait_for(count .. " of " .. code, function()
    local marks = vim.diagnostic.get(0)
    return #marks == count and (count == 0 or marks[1].user_data.lsp.code == code or marks[1].code == code)
  end)
  return vim.diagnostic.get(0)
end

local function ask(method, parameters)
  local _, reply = next(vim.lsp.buf_request_sync(0, method, parameters, 60000))
  return assert(reply.result, vim.inspect(reply))
end

local function at_cursor(line, byte)
  vim.api.nvim_win_set_cursor(0, { line, byte })
  return vim.lsp.util.make_position_params(0, "utf-16")
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

local function run()
  local path = vim.fn.tempname() .. ".tsat"
  vim.fn.writefile({ "var café, cake", '"😀 {1 + 1}": café => cake # sweet', "café" }, path)
  vim.cmd("edit " .. path)
  for byte, group in pairs({ [1] = "tsatString", [8] = "tsatNumber", [33] = "tsatComment" }) do
    assert(vim.fn.synIDattr(vim.fn.synID(2, byte, true), "name") == group, group)
  end

  assert(wait_for_marks("syntax", 1)[1].lnum == 1)
  at_cursor(2, 0)
  local request = vim.lsp.util.make_range_params(0, "utf-16")
  request.context = { diagnostics = {} }
  vim.lsp.util.apply_workspace_edit(ask("textDocument/codeAction", request)[1].edit, "utf-16")
  assert(text():find("café -> cake", 1, true), text())
  wait_for_marks("error", 0)

  vim.api.nvim_buf_set_lines(0, -1, -1, true, { "!cake" })
  assert(wait_for_marks("conflict", 3)[1].message:find("cannot all hold"))
  vim.api.nvim_buf_set_lines(0, 3, 4, true, {})
  wait_for_marks("conflict", 0)

  local hover = ask("textDocument/hover", at_cursor(1, 12)).contents.value
  assert(hover:find("cake is true in every solution") and hover:find("😀 2"), hover)

  at_cursor(3, 0)
  vim.lsp.buf.rename("thé")
  wait_for("the new name", function()
    return text() == 'var thé, cake\n"😀 {1 + 1}": thé -> cake # sweet\nthé'
  end)

  vim.cmd("saveas " .. vim.fn.tempname() .. ".tsat")
  vim.api.nvim_buf_set_lines(0, -1, -1, true, { "typo" })
  wait_for_marks("name", 1)
end

local passed, problem = pcall(run)
io.stderr:write(passed and "passed\n" or problem .. "\n")
vim.cmd(passed and "qall!" or "cquit!")
