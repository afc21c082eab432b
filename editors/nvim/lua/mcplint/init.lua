--- Talks to the server.
local M = {}

local files = require('mcplint.files')

---@class mcplint.Status what the server says about itself and one file
---@field version string
---@field program string
---@field release string
---@field folder string
---@field reads boolean

--- The client for a buffer's project. It starts one if there is none, without attaching the buffer.
---@param bufnr integer
---@return vim.lsp.Client?
local function client_for(bufnr)
  local attached = vim.lsp.get_clients({ name = 'mcplint', bufnr = bufnr })[1]
  if attached and not attached:is_stopped() then
    return attached
  end
  local config = vim.deepcopy(vim.lsp.config.mcplint)
  local is_file = vim.bo[bufnr].buftype == '' and vim.api.nvim_buf_get_name(bufnr) ~= ''
  config.root_dir = files.root(is_file and vim.api.nvim_buf_get_name(bufnr) or vim.fn.getcwd() .. '/.')
  local id = vim.lsp.start(config, { attach = false })
  return id and vim.lsp.get_client_by_id(id)
end

--- Runs one of the server's commands on a buffer.
---@param command string
---@param on_result? fun(result: any)
---@param bufnr? integer
function M.execute(command, on_result, bufnr)
  bufnr = bufnr or vim.api.nvim_get_current_buf()
  local client = client_for(bufnr)
  local params = { command = 'mcplint.' .. command, arguments = { vim.uri_from_bufnr(bufnr) } }
  -- If there is no client, Neovim has said why.
  if client then
    client:request('workspace/executeCommand', params, function(err, result)
      if err then
        vim.notify('mcplint: ' .. err.message, vim.log.levels.ERROR)
      elseif on_result then
        on_result(result)
      end
    end)
  end
end

--- Gives the buffer's root to on_dir if a hook runs the buffer's file.
---@param bufnr integer
---@param on_dir fun(root?: string)
function M.if_read(bufnr, on_dir)
  ---@param status mcplint.Status
  M.execute('status', function(status)
    if status.reads and vim.api.nvim_buf_is_loaded(bufnr) then
      on_dir(files.root(vim.api.nvim_buf_get_name(bufnr)))
    end
  end, bufnr)
end

---@param uris? string[]
function M.save(uris)
  for _, uri in ipairs(uris or {}) do
    vim.api.nvim_buf_call(vim.uri_to_bufnr(uri), function()
      vim.cmd('silent update')
    end)
  end
end

return M
