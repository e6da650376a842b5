-- Finds the program, and turns the server's findings into quickfix lists and diffs.
local M = {}

M.install_advice = "Build it with `pixi run build` in Cognate's repository, then put build/bin on"
  .. " PATH or set vim.g.cognate_path."

---@return string
function M.program()
  return vim.fs.normalize(vim.g.cognate_path or "cognate")
end

---@return string[]
function M.command()
  local socket = vim.g.cognate_socket
  return { M.program(), "serve", socket and "--connect=" .. vim.fs.normalize(socket) or nil }
end

---@return boolean
function M.check_installed()
  local installed = vim.fn.executable(M.program()) == 1
  if not installed then
    local message = ("Cognate: cannot find %s. %s"):format(M.program(), M.install_advice)
    vim.notify_once(message, vim.log.levels.WARN)
  end
  return installed
end

---@class cognate.Place
---@field label string
---@field name string
---@field language string
---@field location lsp.Location
---@field extent lsp.Range

---@class cognate.Finding
---@field code "twin"|"clone"|"drift"|"stale"|"debt"
---@field name string
---@field extent lsp.Range
---@field others cognate.Place[]

---@param method string
---@param if_none string
---@param on_items fun(items: table[], client: vim.lsp.Client)
local function ask(method, if_none, on_items)
  local client = vim.lsp.get_clients({ name = "cognate", bufnr = 0 })[1]
  if not client then
    return vim.notify("Cognate is not attached here; see :checkhealth cognate", vim.log.levels.WARN)
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params() }
  client:request(method, params, function(failure, items)
    if failure then
      return vim.notify("Cognate: " .. failure.message, vim.log.levels.WARN)
    end
    if #items > 0 then
      return on_items(items, client)
    end
    -- With bad settings, nothing may have been read.
    client:request("cognate/status", nil, function(_, status)
      vim.notify("Cognate: " .. (status and status.state == "error" and status.message or if_none))
    end)
  end)
end

---@param on_findings fun(findings: cognate.Finding[], client: vim.lsp.Client)
local function with_findings(on_findings)
  ask("cognate/findings", "no twins or copies in this file", on_findings)
end

---@param location lsp.Location
---@param text string
---@param client vim.lsp.Client
local function quickfix_item(location, text, client)
  local item = vim.lsp.util.locations_to_items({ location }, client.offset_encoding)[1]
  item.text = text
  return item
end

-- Lists what the current file's ports lack in the quickfix window.
function M.coverage()
  local uri = vim.uri_from_bufnr(0)
  ask("cognate/coverage", "this file has no port", function(ports, client)
    local items, totals = {}, {}
    for _, port in ipairs(ports) do
      table.insert(totals, ("%s has %d of %d"):format(port.language, port.ported, port.total))
      for _, each in ipairs(port.missing) do
        local text = ("%s has no twin in %s"):format(each.name, port.language)
        table.insert(items, quickfix_item({ uri = uri, range = each.range }, text, client))
      end
    end
    local title = "Cognate: " .. table.concat(totals, ", ")
    if #items == 0 then
      return vim.notify(title)
    end
    vim.fn.setqflist({}, " ", { title = title, items = items })
    vim.cmd("botright copen")
  end)
end

-- Lists the twins and copies of the current file in the quickfix window.
function M.twins()
  with_findings(function(findings, client)
    local items = {}
    for _, finding in ipairs(findings) do
      for _, other in ipairs(finding.others) do
        local text = ("%s of %s: %s"):format(finding.code, finding.name, other.name)
        table.insert(items, quickfix_item(other.location, text, client))
      end
    end
    vim.fn.setqflist({}, " ", { title = "Cognate", items = items })
    vim.cmd("botright copen")
  end)
end

---@param buffer integer
---@param extent lsp.Range
---@param title string
local function show_excerpt(buffer, extent, title)
  vim.fn.bufload(buffer)
  local lines = vim.api.nvim_buf_get_lines(buffer, extent.start.line, extent["end"].line + 1, false)
  vim.api.nvim_buf_set_lines(0, 0, -1, false, lines)
  vim.bo.buftype = "nofile"
  vim.bo.bufhidden = "wipe"
  vim.bo.modifiable = false
  vim.bo.filetype = vim.filetype.match({ buf = buffer }) or ""
  -- A window bar evaluates `%` items, and a file's name must stay text.
  vim.wo[0][0].winbar = title:gsub("%%", "%%%%")
  -- The lines keep the numbers that they have in their file.
  vim.wo[0][0].statuscolumn = ("%%=%%{v:virtnum == 0 ? v:lnum + %d : ''} "):format(extent.start.line)
  vim.wo[0][0].number = true
  vim.cmd.diffthis()
end

-- Shows the code under the cursor beside one of its twins or copies, in a new tab.
function M.diff()
  local buffer, line = vim.api.nvim_get_current_buf(), vim.fn.line(".") - 1
  with_findings(function(findings)
    ---@type { finding: cognate.Finding, other: cognate.Place }[]
    local choices, seen = {}, {}
    for _, finding in ipairs(findings) do
      local here = finding.extent.start.line <= line and line <= finding.extent["end"].line
      for _, other in ipairs(here and finding.others or {}) do
        local key = other.location.uri .. ":" .. other.extent.start.line
        if not seen[key] then
          table.insert(choices, { finding = finding, other = other })
        end
        seen[key] = true
      end
    end
    if #choices == 0 then
      return vim.notify("Cognate: no twin or copy of the code under the cursor")
    end
    vim.ui.select(choices, {
      prompt = "Compare with",
      format_item = function(choice)
        return choice.other.label
      end,
    }, function(choice)
      if not choice then
        return
      end
      vim.cmd.tabnew()
      show_excerpt(buffer, choice.finding.extent, vim.fn.bufname(buffer))
      vim.cmd("rightbelow vnew")
      local other = choice.other
      show_excerpt(vim.uri_to_bufnr(other.location.uri), other.extent, other.label)
    end)
  end)
end

return M
