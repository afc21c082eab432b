--- :Mcplint
local M = {}

local mcplint = require('mcplint')

--- The flags of the server that another of mcplint's commands takes too.
---@param name string
---@return string[]
local function flags_for(name)
  local cmd = vim.lsp.config.mcplint.cmd
  local flags = type(cmd) == 'table' and vim.list_slice(cmd, 3) or {}
  -- doctor always reads the user's files, and review never.
  return vim.tbl_filter(function(flag)
    return flag ~= '--user' or name ~= 'doctor' and name ~= 'review'
  end, flags)
end

--- Runs the command line in a terminal, where `mcplint test` can ask for consent.
---@param words string[]
local function run(words)
  ---@param status mcplint.Status
  mcplint.execute('status', function(status)
    local named = words[1] == 'explain' and 2 or 1
    local name, arguments = vim.list_slice(words, 1, named), vim.list_slice(words, named + 1)
    local cmd = vim.iter({ status.program, name, flags_for(words[1]), arguments }):flatten():totable()
    vim.cmd('botright new')
    vim.fn.jobstart(cmd, { term = true, cwd = status.folder ~= '' and status.folder or nil })
    if words[1] == 'test' then
      vim.cmd.startinsert()
    end
  end)
end

---@type table<string, fun(words: string[])>
local subcommands = {
  config = function()
    mcplint.execute('openConfig')
  end,
  doctor = run,
  explain = function(words)
    -- All that follows the tool is its input.
    local is_call = words[2] == 'call' and #words > 3
    run(is_call and { 'explain', 'call', '--', words[3], table.concat(words, ' ', 4) } or words)
  end,
  fix = function()
    mcplint.execute('fixWorkspace', mcplint.save)
  end,
  log = function()
    vim.cmd.split(vim.fn.fnameescape(vim.lsp.log.get_filename()))
  end,
  restart = function()
    vim.lsp.enable('mcplint', false)
    vim.lsp.enable('mcplint')
  end,
  review = run,
  status = function()
    ---@param status mcplint.Status
    mcplint.execute('status', function(status)
      vim.notify(('mcplint %s (%s) judges for Claude Code %s'):format(status.version, status.program, status.release))
    end)
  end,
  test = run,
}

---@param words string[]
function M.run(words)
  local subcommand = subcommands[words[1] or 'status']
  if subcommand then
    subcommand(words)
  else
    vim.notify('mcplint has no command ' .. words[1] .. '; see :help :Mcplint', vim.log.levels.ERROR)
  end
end

---@param typed string
---@param line string
---@return string[]
function M.complete(typed, line)
  local names = {}
  if line:find('^%s*%S+%s+%S*$') then
    names = vim.tbl_keys(subcommands)
  elseif line:find('%sexplain%s+%S*$') then
    names = { 'call', 'loaded', 'setting' }
  end
  table.sort(names)
  return vim.tbl_filter(function(name)
    return vim.startswith(name, typed)
  end, names)
end

return M
