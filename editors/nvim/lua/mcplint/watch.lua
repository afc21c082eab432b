--- Tells the server about files that it is not attached to, such as a hook's script.
--- Neovim watches no files on Linux.
local M = {}

---@param client vim.lsp.Client
function M.start(client)
  vim.api.nvim_create_autocmd({ 'BufWritePost', 'FocusGained', 'ShellCmdPost', 'TermLeave' }, {
    group = vim.api.nvim_create_augroup('mcplint.watch.' .. client.id, {}),
    callback = function(event)
      if client:is_stopped() then
        return true
      end
      local path = event.event == 'BufWritePost' and event.match or client.root_dir
      if path then
        local change = { uri = vim.uri_from_fname(path), type = vim.lsp.protocol.FileChangeType.Created }
        client:notify('workspace/didChangeWatchedFiles', { changes = { change } })
      end
    end,
  })
end

return M
