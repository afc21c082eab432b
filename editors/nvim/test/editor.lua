--- End to end in a real Neovim, with mcplint on PATH: nvim --clean --headless -n -l editors/nvim/test/editor.lua
local plugin = vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(arg[0])))
vim.opt.runtimepath:prepend(plugin)
vim.cmd.runtime('plugin/mcplint.lua')
vim.o.showmode = false

local scratch = vim.fn.tempname()
local project = scratch .. '/project'
vim.env.HOME, vim.env.CLAUDE_CONFIG_DIR = scratch .. '/home', nil

---@param path string
---@param text string
local function write(path, text)
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  vim.fn.writefile(vim.split(text, '\n'), path)
end

---@param what string
---@param condition fun(): any
local function await(what, condition)
  assert(vim.wait(20000, condition, 5), 'timed out waiting for ' .. what)
end

---@return string[]
local function rules()
  return vim.tbl_map(function(diagnostic)
    return diagnostic.code
  end, vim.diagnostic.get(0))
end

---@param expected string[]
local function await_rules(expected)
  vim.wait(20000, function()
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

local function apply_quick_fix()
  local first = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.kind == 'quickfix' and not action.title:find('^Ignore')
    end,
  })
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
  apply_quick_fix()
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
  local items = assert(client:request_sync('textDocument/completion', params, 20000)).result.items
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

test('a quick fix moves a loose skill into its folder', function()
  write(project .. '/.claude/skills/deploy.md', '---\ndescription: Deploys the site.\n---\nRun make deploy.')
  open(project .. '/.claude/skills/deploy.md')
  await_rules({ 'skill-loose-file' })
  apply_quick_fix()
  await('the move', function()
    return vim.uv.fs_stat(project .. '/.claude/skills/deploy/SKILL.md')
  end)
  assert(not vim.uv.fs_stat(project .. '/.claude/skills/deploy.md'))
  await_rules({})
end)

test("the user's settings work without a project", function()
  write(vim.env.HOME .. '/.claude/settings.json', '{"permission": {}}')
  open(vim.env.HOME .. '/.claude/settings.json')
  await_rules({ 'key-misspelt' })
  assert(vim.lsp.get_clients({ bufnr = 0 })[1].root_dir == nil)
end)

test("it attaches only to Claude's files", function()
  write(project .. '/tools/.claude-plugin/plugin.json', '{"name": "tools"}')
  for path, expected in pairs({
    ['package.json'] = false,
    ['README.md'] = false,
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
    vim.wait(expected and 20000 or 100, attached, 5)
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
