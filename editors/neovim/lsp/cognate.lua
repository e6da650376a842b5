-- The configuration that `vim.lsp.enable("cognate")` reads.
---@type vim.lsp.Config
return {
  cmd = function(dispatchers)
    return require("cognate.client").start(dispatchers)
  end,
  filetypes = {
    "arduino",
    "astro",
    "c",
    "cpp",
    "cs",
    "cuda",
    "dart",
    "go",
    "java",
    "javascript",
    "javascriptreact",
    "kotlin",
    "php",
    "python",
    "ruby",
    "rust",
    "svelte",
    "swift",
    "typescript",
    "typescriptreact",
    "vue",
  },
  handlers = {
    -- A late menu would take the keys that were meant for something else.
    ["window/showMessageRequest"] = function(error, params, context)
      if not params.cognateLate then
        return vim.lsp.handlers["window/showMessageRequest"](error, params, context)
      end
      vim.notify(params.message .. ". They wait among that line's code actions.")
      return vim.NIL
    end,
  },
  root_dir = function(buffer, on_root)
    if require("cognate").check_installed() then
      on_root(vim.fs.root(buffer, { ".cognate.toml", ".git" }))
    end
  end,
}
