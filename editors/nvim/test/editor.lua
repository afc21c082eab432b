--- End to end in a real Neovim, with mcplint on PATH: nvim --clean --headless -n -l editors/nvim/test/editor.lua
local plugin = vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(arg[0])))
vim.opt.runtimepath:prepend(plugin)
vim.cmd.runtime('plugin/mcplint.lua')
vim.o.showmode = false

local scratch = vim.fn.tempname()
local project = scratch .. '/project'
vim.env.HOME, vim.env.CLAUDE_CONFIG_DIR = scratch .. '/home', nil
local deadline = 120000

---@param path string
---@param text string
local function write(path, text)
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  vim.fn.writefile(vim.split(text, '\n'), path)
end

---@param what string
---@param condition fun(): any
local function await(what, condition)
  assert(vim.wait(deadline, condition, 5), 'timed out waiting for ' .. what)
end

---@return string[]
local function rules()
  return vim.tbl_map(function(diagnostic)
    return diagnostic.code
  end, vim.diagnostic.get(0))
end

---@param expected string[]
local function await_rules(expected)
  vim.wait(deadline, function()
    return vim.deep_equal(rules(), expected)
  end, 5)
  assert(vim.deep_equal(rules(), expected), 'the findings are ' .. vim.inspect(rules()))
end

---@return boolean
local function attached()
  return #vim.lsp.get_clients({ bufnr = 0, name = 'mcplint' }) == 1
end

---@param path string
local function open(path)
  vim.cmd.edit({ path, bang = true })
  await('the server', attached)
end

---@param keys string
local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

---@param buffer? integer
---@return string
local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), '\n')
end

---@param title string
local function apply_quick_fix(title)
  local first = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(title, 1, true) ~= nil
    end,
  })
end

--- Returns once the server has answered all that came before, and Neovim has acted on that.
local function settle()
  local settled = false
  require('mcplint').execute('status', vim.schedule_wrap(function()
    settled = true
  end))
  await('the answer', function()
    return settled
  end)
end

---@param pattern string
local function await_text(pattern)
  await(pattern, function()
    return text():find(pattern)
  end)
end

local failures = 0

---@param name string
---@param body fun()
local function test(name, body)
  local passed, failure = xpcall(body, debug.traceback)
  io.stdout:write(passed and 'ok   ' or 'FAIL ', name, '\n', passed and '' or failure .. '\n')
  failures = failures + (passed and 0 or 1)
end

local settings = project .. '/.claude/settings.json'
write(project .. '/.git/HEAD', '')
write(settings, '{\n  "language": "😀", "cleanupPeriodDays": 30\n}')

test('a typed mistake gets a diagnostic, and the quick fix mends it', function()
  open(settings)
  press('2G$ciw"45"<Esc>')
  await_rules({ 'settings-invalid-value' })
  local found = vim.diagnostic.get(0)[1]
  assert(vim.api.nvim_get_current_line():sub(found.col + 1, found.end_col) == '"45"', vim.inspect(found))
  apply_quick_fix('Write 45')
  await_rules({})
  assert(text():find('"cleanupPeriodDays": 45\n'), text())
end)

test('hover explains a key', function()
  press('2G0fcK')
  await('the hover', function()
    return vim.b.lsp_floating_preview
  end)
  local shown = text(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview))
  assert(shown:find('cleanupPeriodDays') and shown:find('a number'), shown)
end)

test('completion works in half-typed JSON', function()
  press('ggo"permissions": {"defaultMode": "ac <Esc>')
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local items = assert(client:request_sync('textDocument/completion', params, deadline)).result.items
  local item = vim.iter(items):find(function(candidate)
    return candidate.label == 'acceptEdits'
  end)
  vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), client.offset_encoding)
  assert(text():find('"defaultMode": "acceptEdits"'), text())
end)

test('saving a new script clears script-missing, and the hook leads to it', function()
  write(settings, [[{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR/check.sh\""}]}]}}]])
  open(settings)
  await_rules({ 'script-missing' })
  vim.cmd.split(project .. '/check.sh')
  press('itrue<Esc>')
  vim.cmd('silent write | close')
  await_rules({})
  press('$Fk')
  vim.lsp.buf.definition()
  await('the jump', function()
    return vim.fs.basename(vim.api.nvim_buf_get_name(0)) == 'check.sh'
  end)
end)

test('a mistake in a script shows at its line as it is typed', function()
  local hook = { type = 'command', command = 'sh "$CLAUDE_PROJECT_DIR/guard.sh"' }
  write(settings, vim.json.encode({ hooks = { PreToolUse = { { matcher = 'Bash', hooks = { hook } } } } }))
  write(project .. '/guard.sh', '#!/bin/sh\njq -r .tool_input.command | grep -q sudo && echo No >&2 && exit 2\nexit 0')
  open(settings)
  open(project .. '/guard.sh')
  vim.cmd('silent 2substitute/tool_input/toolInput/')
  await_rules({ 'hook-input-missing' })
  assert(vim.diagnostic.get(0)[1].lnum == 1)
  apply_quick_fix('tool_input')
  await_rules({})
  assert(text():find('tool_input'), text())
  vim.cmd('edit!')
end)

test('a quick fix moves a loose skill into its folder', function()
  write(project .. '/.claude/skills/deploy.md', '---\ndescription: Deploys the site.\n---\nRun make deploy.')
  open(project .. '/.claude/skills/deploy.md')
  await_rules({ 'skill-loose-file' })
  apply_quick_fix('Move')
  await('the move', function()
    return vim.uv.fs_stat(project .. '/.claude/skills/deploy/SKILL.md')
  end)
  assert(not vim.uv.fs_stat(project .. '/.claude/skills/deploy.md') and text():find('name: deploy'))
  await_rules({})
end)

test('an ignore entry is saved, and the page of a rule opens', function()
  write(settings, '{"permission": {}, "cleanupPeriodDay": 3}')
  open(settings)
  for _, left in ipairs({ { 'key-misspelt', 'key-misspelt' }, { 'key-misspelt' } }) do
    await_rules(left)
    apply_quick_fix('Show the page')
    await_text('^# key%-misspelt')
    open(settings)
    await_rules(left)
    apply_quick_fix('Ignore')
  end
  await_rules({})
  local saved = table.concat(vim.fn.readfile(project .. '/.mcplint.yaml'))
  assert(saved:find('/permission.*/cleanupPeriodDay'), saved)
end)

test(':Mcplint fixes the project, opens the configuration and runs the command line', function()
  write(project .. '/.mcp.json', '{"mcpServers": {},}')
  write(scratch .. '/base/.claude/settings.json', '{}')
  write(settings, '{"permissions": {"deny": ["Bash(git push *)"]}}')
  open(settings)
  vim.lsp.config('mcplint', { cmd = { 'mcplint', 'lsp', '--claude-version', '2.1.240', '--user' } })
  vim.cmd('doautocmd FocusGained | Mcplint fix')
  await('the fix', function()
    return vim.fn.readfile(project .. '/.mcp.json')[1] == '{"mcpServers": {}}'
  end)
  for command, shown in vim.spairs({
    config = 'version: 1',
    ['review ' .. scratch .. '/base'] = 'git push',
    test = 'Nothing was run',
    ['explain loaded'] = '2.1.240 loads here',
    ['explain call Bash git push --force'] = 'Bash%(git push %*%)',
  }) do
    vim.cmd('silent only!')
    open(settings)
    vim.cmd('Mcplint ' .. command)
    await(command, function()
      return vim.api.nvim_buf_get_name(0) ~= settings and text():find(shown)
    end)
  end
  vim.cmd('silent only!')
  assert(vim.deep_equal(vim.fn.getcompletion('Mcplint re', 'cmdline'), { 'restart', 'review' }))
end)

test(':Mcplint restart gives a new server', function()
  open(settings)
  local old = vim.lsp.get_clients({ bufnr = 0 })[1]
  vim.cmd('Mcplint restart')
  await('the new server', function()
    return attached() and vim.lsp.get_clients({ bufnr = 0 })[1] ~= old
  end)
end)

test(':help finds every tag', function()
  for tag in table.concat(vim.fn.readfile(plugin .. '/doc/mcplint.txt'), '\n'):gmatch('%*([%w:._-]+)%*') do
    vim.cmd.help(tag)
    assert(vim.api.nvim_get_current_line():find('*' .. tag .. '*', 1, true), tag)
  end
  vim.cmd.helpclose()
end)

test("the user's settings work without a project", function()
  write(vim.env.HOME .. '/.claude/settings.json', '{"permission": {}}')
  open(vim.env.HOME .. '/.claude/settings.json')
  await_rules({ 'key-misspelt' })
  assert(vim.lsp.get_clients({ bufnr = 0 })[1].root_dir == nil)
end)

test("it attaches only to Claude's files", function()
  write(project .. '/tools/.claude-plugin/plugin.json', '{"name": "tools"}')
  for path, expected in vim.spairs({
    ['package.json'] = false,
    ['README.md'] = false,
    ['build.sh'] = false,
    ['.vscode/settings.json'] = false,
    ['agents/notes.md'] = false,
    ['tools/README.md'] = false,
    ['.claude/worktrees/a/README.md'] = false,
    ['.claude/worktrees/a/CLAUDE.md'] = true,
    ['.mcp.json'] = true,
    ['tools/agents/review.md'] = true,
    ['tools/hooks/hooks.json'] = true,
  }) do
    vim.cmd.edit({ project .. '/' .. path, bang = true })
    if expected then
      await(path, attached)
    else
      settle()
    end
    assert(attached() == expected, path)
  end
end)

test(':checkhealth finds the server, and says when there is none', function()
  vim.cmd('silent checkhealth mcplint')
  assert(text():find('OK %S*mcplint starts') and not text():find('ERROR'), text())
  vim.lsp.config('mcplint', { cmd = { 'no-such-mcplint', 'lsp' } })
  vim.cmd('silent checkhealth mcplint')
  assert(text():find('ERROR no%-such%-mcplint was not found'), text())
end)

vim.cmd(failures == 0 and 'qall!' or 'cquit')
