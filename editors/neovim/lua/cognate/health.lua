-- `:checkhealth cognate`
local M = {}

---@param client vim.lsp.Client
local function check_server(client)
  local root = client.root_dir or "single files"
  local response = client:request_sync("cognate/status", nil, 2000)
  local status = response and response.result
  if not status then
    vim.health.error(root .. ": the server does not answer")
  elseif status.state == "error" then
    vim.health.error(root .. ": " .. status.message)
  else
    vim.health.ok(("%s: %s, %d files"):format(root, status.state, status.files))
  end
end

function M.check()
  local cognate = require("cognate")
  vim.health.start("Cognate")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Neovim 0.11 or later is needed")
  end
  if vim.fn.executable(cognate.program()) == 0 then
    return vim.health.error("cannot find " .. cognate.program(), cognate.install_advice)
  end
  local version = vim.system({ cognate.program(), "--version" }):wait(5000)
  local report = version.code == 0 and vim.health.ok or vim.health.error
  report(vim.fn.exepath(cognate.program()) .. ": " .. vim.trim(version.stdout .. version.stderr))

  local clients = vim.lsp.get_clients({ name = "cognate" })
  if #clients == 0 then
    vim.health.warn("no server is running", 'Call vim.lsp.enable("cognate") and open a source file.')
  end
  vim.iter(clients):each(check_server)
end

return M
