local files = require('mcplint.files')

---@type vim.lsp.Config
return {
  cmd = { 'mcplint', 'lsp' },
  filetypes = vim.list_extend({ 'json', 'jsonc', 'markdown', 'toml', 'yaml' }, files.script_types),
  root_dir = function(bufnr, on_dir)
    local path = vim.api.nvim_buf_get_name(bufnr)
    if files.is_claudes(path) then
      on_dir(files.root(path))
    elseif files.may_be_hook(bufnr) then
      require('mcplint').if_read(bufnr, on_dir)
    end
  end,
  init_options = { commands = { 'mcplint.save' } },
  commands = {
    ['mcplint.save'] = function(command)
      require('mcplint').save(command.arguments)
    end,
  },
  on_init = function(client)
    require('mcplint.watch').start(client)
  end,
}
