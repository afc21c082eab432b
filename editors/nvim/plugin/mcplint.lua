if vim.fn.has('nvim-0.11') == 1 and vim.g.mcplint_enable ~= false then
  vim.lsp.enable('mcplint')
end
