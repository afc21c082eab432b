--- :checkhealth mcplint
local M = {}

---@param cmd string[]
local function check_server(cmd)
  if vim.fn.executable(cmd[1]) == 0 then
    vim.health.error(cmd[1] .. ' was not found', {
      'Put mcplint on your PATH.',
      "Or name it: vim.lsp.config('mcplint', { cmd = { '/path/to/mcplint', 'lsp' } })",
    })
    return
  end
  -- With no input the server checks its flags and ends.
  local run = vim.system(cmd, { text = true }):wait(30000)
  if run.code == 0 then
    vim.health.ok(vim.fn.exepath(cmd[1]) .. ' starts')
  else
    vim.health.error(table.concat(cmd, ' ') .. ' fails: ' .. vim.trim(run.stderr or ''))
  end
end

function M.check()
  vim.health.start('mcplint')
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('Neovim 0.11 or later is needed')
    return
  end
  local cmd = vim.lsp.config.mcplint.cmd
  if type(cmd) == 'table' then
    check_server(cmd)
  end
  local clients = vim.lsp.get_clients({ name = 'mcplint' })
  for _, client in ipairs(clients) do
    vim.health.ok('running for ' .. (client.root_dir or 'files outside any project'))
  end
  if #clients == 0 then
    vim.health.info("not running: it starts when you open one of Claude's files")
  end
end

return M
