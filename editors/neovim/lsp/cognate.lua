-- The configuration that `vim.lsp.enable("cognate")` reads.
---@type vim.lsp.Config
return {
  cmd = function(dispatchers)
    return vim.lsp.rpc.start(require("cognate").command(), dispatchers)
  end,
  filetypes = {
    "c",
    "cpp",
    "cs",
    "go",
    "java",
    "javascript",
    "javascriptreact",
    "python",
    "rust",
    "typescript",
    "typescriptreact",
  },
  root_dir = function(buffer, on_root)
    if require("cognate").check_installed() then
      on_root(vim.fs.root(buffer, { ".cognate.toml", ".git" }))
    end
  end,
}
