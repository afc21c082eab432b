if vim.fn.has('nvim-0.11') == 0 then
  return
end

if vim.g.mcplint_enable ~= false then
  vim.lsp.enable('mcplint')
end

vim.api.nvim_create_user_command('Mcplint', function(command)
  require('mcplint.command').run(command.fargs)
end, {
  desc = "Lint, explain and test Claude's configuration",
  nargs = '*',
  complete = function(typed, line)
    return require('mcplint.command').complete(typed, line)
  end,
})
