local files = require('mcplint.files')

---@type vim.lsp.Config
return {
  cmd = { 'mcplint', 'lsp' },
  filetypes = { 'json', 'jsonc', 'markdown', 'yaml' },
  root_dir = function(bufnr, on_dir)
    local path = vim.api.nvim_buf_get_name(bufnr)
    if files.is_claudes(path) then
      on_dir(files.root(path))
    end
  end,
  on_init = function(client)
    require('mcplint.watch').start(client)
  end,
}
