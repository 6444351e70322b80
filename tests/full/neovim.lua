-- Waits for a diagnostic in the open file, prints the text under it, applies its fix and saves.

local function wait_until(what, is_so)
  assert(vim.wait(300000, is_so, 50), 'gave up waiting for ' .. what)
end

vim.cmd.edit(arg[1])
wait_until('a diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
local text = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
io.stdout:write(found.code, ': ', text[1])

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait_until('the diagnostic to go', function() return #vim.diagnostic.get(0) == 0 end)
vim.cmd.write()
