--- Tells Claude's files from others by their paths. The server has the last word on those that pass.
local M = {}

-- These are Lua patterns, because vim.glob reads braces differently in 0.11 and 0.12.
local anywhere = {
  '/%.claude/',
  '/%.claude%-plugin/',
  '/%.claude%.json$',
  '/%.mcp%.json$',
  '/%.lsp%.json$',
  '/%.mcplint%.yaml$',
  '%.mcp%-tools%.json$',
  '/claude_desktop_config%.json$',
  '/%.codex/',
  '/%.gemini/[^/]*%.json$',
  '/%.?opencode%.jsonc?$',
  '/%.[%w]+/mcp%.json$',
  '/%.copilot/mcp%-config%.json$',
  '/Code/User/mcp%.json$',
  '/managed%-settings%.',
  '/managed%-mcp%.json$',
  '/CLAUDE%.md$',
  '/CLAUDE%.local%.md$',
  '/AGENTS%.md$',
  '/SKILL%.md$',
  '/%.github/workflows/',
}

--- From the top of a plugin, or of the user's folder.
local components = {
  '^settings%.json$',
  '^mcp%.json$',
  '^plugin%.json$',
  '^hooks.*%.json$',
  '^skills/.*%.md$',
  '^commands/.*%.md$',
  '^agents/.*%.md$',
  '^rules/.*%.md$',
  '^output%-styles/.*%.md$',
}

---@param path string
---@param patterns string[]
---@return boolean
local function matches(path, patterns)
  return vim.iter(patterns):any(function(pattern)
    return path:find(pattern) ~= nil
  end)
end

---@param path string
---@return string? folder the plugin, or the CLAUDE_CONFIG_DIR, that holds the path
local function component_root(path)
  local config = vim.env.CLAUDE_CONFIG_DIR
  if config and vim.fs.relpath(config, path) then
    return config
  end
  return vim.fs.root(path, '.claude-plugin')
end

---@param path string
---@return boolean
local function is_bundle_manifest(path)
  if vim.fs.basename(path) ~= 'manifest.json' or vim.fn.filereadable(path) == 0 then
    return false
  end
  -- A browser extension's manifest_version is a number.
  local text = table.concat(vim.fn.readfile(path, '', 200))
  return text:find('"manifest_version"%s*:%s*"') ~= nil or text:find('"mcp_config"') ~= nil
end

---@param path string
---@return boolean
function M.is_claudes(path)
  path = vim.fs.normalize(path)
  -- A worktree is a whole checkout, so only the part below it counts.
  if matches(path:gsub('.*/%.claude/worktrees/', '/'), anywhere) or is_bundle_manifest(path) then
    return true
  end
  local root = component_root(path)
  return root ~= nil and matches(vim.fs.relpath(root, path) or '', components)
end

M.script_types = { 'sh', 'bash', 'python', 'javascript', 'typescript' }

--- Whether the buffer is a script in a project or plugin that can have hooks.
---@param bufnr integer
---@return boolean
function M.may_be_hook(bufnr)
  local path = vim.api.nvim_buf_get_name(bufnr)
  local holder = vim.list_contains(M.script_types, vim.bo[bufnr].filetype)
    and vim.fs.root(path, { '.claude', '.claude-plugin' })
  local root = holder and M.root(path)
  return root and vim.fs.relpath(root, holder) ~= nil or false
end

--- The folder to lint as a whole. The home folder is too large, so a file there stands alone.
---@param path string
---@return string?
function M.root(path)
  local root = vim.fs.root(path, '.git') or vim.fs.root(path, { '.claude', '.claude-plugin', '.mcp.json' })
  if root and not vim.fs.relpath(root, vim.fs.normalize('~')) then
    return root
  end
end

return M
