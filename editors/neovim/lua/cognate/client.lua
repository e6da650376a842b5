-- Makes up for what Neovim's client leaves out by default.
local M = {}

-- Neovim shows each server only its own diagnostics, but patches are for those of the others.
---@param params lsp.CodeActionParams
---@return lsp.CodeActionParams
local function with_all_diagnostics(params)
  local buffer = vim.uri_to_bufnr(params.textDocument.uri)
  local diagnostics = vim.tbl_map(function(each)
    local start = { line = each.lnum, character = 0 }
    local range = { start = start, ["end"] = start }
    return { range = range, severity = each.severity, source = each.source, message = each.message }
  end, vim.diagnostic.get(buffer, { lnum = params.range.start.line }))
  return vim.tbl_deep_extend("force", params, { context = { diagnostics = diagnostics } })
end

---@param dispatchers vim.lsp.rpc.Dispatchers
---@return vim.lsp.rpc.PublicClient
function M.start(dispatchers)
  local rpc = vim.lsp.rpc.start(require("cognate").command(), dispatchers)
  local request = rpc.request
  rpc.request = function(method, params, ...)
    if method == "textDocument/codeAction" then
      params = with_all_diagnostics(params)
    end
    return request(method, params, ...)
  end
  return rpc
end

---@param buffer integer
function M.show_lenses(buffer)
  if vim.g.cognate_lenses == false then
    return
  elseif vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  -- Neovim 0.11 must be told when to ask.
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
  local group = vim.api.nvim_create_augroup("cognate.lenses." .. buffer, {})
  local events = { "BufEnter", "InsertLeave", "TextChanged" }
  vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = refresh })
  refresh()
end

-- A search against the tests takes minutes, and Neovim may show no progress at all.
---@param params lsp.ProgressParams
function M.show_progress(params)
  if not vim.startswith(tostring(params.token), "cognate/tests") then
    return
  end
  local value = params.value
  local text = value.kind == "end" and ""
    or ("Cognate: %s (:CognateStop) %s"):format(value.title, value.message)
  -- A longer message would ask for Enter.
  vim.api.nvim_echo({ { vim.fn.strcharpart(text, 0, vim.v.echospace) } }, false, {})
end

return M
