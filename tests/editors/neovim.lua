-- A user's session in Neovim, with clangd attached beside Cognate.

---@param what string
---@param holds fun(): any
local function await(what, holds)
  local held = vim.wait(60000, function()
    return holds() and true or false
  end, 20)
  assert(held, ("timed out: %s\n%s"):format(what, vim.inspect(vim.diagnostic.get())))
end

---@param code string
---@return vim.Diagnostic?
local function diagnostic(code)
  return vim.iter(vim.diagnostic.get(0)):find(function(each)
    return each.source == "cognate" and each.code == code
  end)
end

-- Answers the next menu with the entry that starts with `title`.
---@param title string
local function choose(title)
  vim.ui.select = function(items, options, on_choice)
    on_choice(vim.iter(items):find(function(item)
      return vim.startswith(options.format_item(item), title)
    end))
  end
end

---@param name string
---@return string
local function text_of(name)
  return table.concat(vim.fn.getbufline(name, 1, "$"), "\n")
end

local function explains_a_missing_program()
  local notice = ""
  local notify = vim.notify
  vim.notify = function(message)
    notice = message
  end
  vim.g.cognate_path = "no-such-cognate"
  vim.cmd.edit("python/ranges.py")
  await("advice on installing", function()
    return notice:find("cannot find no%-such%-cognate.*pixi run build")
  end)
  vim.g.cognate_path, vim.notify = nil, notify
end

local function shows_twins_beside_clangd()
  vim.cmd.edit("cpp/ranges.cpp")
  await("a twin and both servers", function()
    return diagnostic("twin") and #vim.lsp.get_clients({ bufnr = 0 }) == 2
  end)
  local twin = assert(diagnostic("twin"))
  assert(twin.message == "Twin of go/ranges.go:3 and python/ranges.py:1", twin.message)
  local name = vim.api.nvim_buf_get_text(0, twin.lnum, twin.col, twin.end_lnum, twin.end_col, {})
  assert(name[1] == "findInsertSlot", name[1])
  assert(vim.lsp.get_clients({ name = "cognate" })[1].offset_encoding == "utf-16")
  await("the lenses", function()
    return vim.inspect(vim.lsp.codelens.get({ bufnr = 0 })):find("Twins: Go")
  end)
end

local function lists_and_compares_twins()
  vim.cmd.CognateTwins()
  await("the quickfix list", function()
    return #vim.fn.getqflist() == 4
  end)
  vim.cmd.cclose()

  vim.fn.search("findInsertSlot")
  choose("python/ranges.py:1")
  vim.cmd.CognateDiff()
  await("the diff", function()
    return vim.wo.diff and vim.startswith(vim.fn.getline(1), "def find_insert_slot")
  end)
  assert(vim.fn.getline("$") == "    return low")
  vim.cmd.wincmd("h")
  local number = vim.api.nvim_eval_statusline(vim.wo.statuscolumn, { use_statuscol_lnum = 1 })
  assert(vim.trim(number.str) == "4", number.str)
  vim.cmd.tabclose()

  vim.fn.append("$", "void greet(const char* name) { (void)name; }")
  vim.cmd.CognateCoverage()
  await("what the ports lack", function()
    return vim.fn.getqflist({ title = 0 }).title:find("Go has 2 of 3")
  end)
  assert(vim.startswith(vim.fn.getqflist()[1].text, "greet has no twin in"))
  vim.cmd.cclose()
  vim.cmd("$delete")
  vim.fn.search("findInsertSlot")
end

local function jumps_to_a_twin()
  choose("Go to go/ranges.go:3")
  vim.lsp.buf.code_action()
  await("the jump", function()
    return vim.fn.expand("%:t") == "ranges.go" and vim.fn.expand("<cword>") == "FindInsertSlot"
  end)
end

local function warns_of_drift_and_applies_the_change()
  vim.cmd.buffer("cpp/ranges.cpp")
  vim.cmd([[%substitute/\] < key/] <= key/]])
  await("the drift", function()
    return diagnostic("drift")
  end)
  local message = diagnostic("drift").message
  assert(message == "Changed here, but not in go/ranges.go:8 or python/ranges.py:6", message)

  for _, twin in ipairs({ "go/ranges.go", "python/ranges.py" }) do
    await("the warning in " .. twin, function()
      return vim.iter(vim.diagnostic.get(vim.fn.bufnr(twin))):any(function(each)
        return each.message == "Left behind by the change in cpp/ranges.cpp:9"
      end)
    end)
  end

  local source = vim.api.nvim_get_current_buf()
  local cursor = vim.api.nvim_win_get_cursor(0)
  choose("Preview this change in 2 twins")
  vim.lsp.buf.code_action()
  await("the preview", function()
    return vim.bo.filetype == "diff" and text_of("%"):find("sorted_keys[middle] <= key:", 1, true)
  end)
  vim.api.nvim_set_current_buf(source)
  vim.api.nvim_win_set_cursor(0, cursor)

  choose("Apply this change to all 2 twins")
  vim.lsp.buf.code_action()
  await("the twins to follow", function()
    return text_of("python/ranges.py"):find("sorted_keys[middle] <= key:", 1, true)
      and text_of("go/ranges.go"):find("if sortedKeys[middle] <= key {", 1, true)
  end)
  -- The Python file was opened without the server, which sees it once it is saved.
  vim.cmd("silent wall")
  await("the warning to go", function()
    return not diagnostic("drift")
  end)
end

local function writes_and_completes_comments()
  vim.cmd.edit("python/ranges.py")
  -- It was first opened while the program was missing.
  vim.cmd.edit()
  await("the server", function()
    return diagnostic("twin")
  end)
  vim.fn.cursor(1, 1)
  choose("Write a comment for find_insert_slot")
  vim.lsp.buf.code_action()
  await("the docstring", function()
    return vim.startswith(vim.fn.getline(2), '    """') and text_of("%"):find("binary search")
  end)

  local line = vim.fn.search("longest_rising_run")
  vim.fn.append(line, '    """')
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(),
    position = { line = line, character = 7 },
  }
  local client = vim.lsp.get_clients({ name = "cognate" })[1]
  local buffer = vim.api.nvim_get_current_buf()
  local reply = assert(client:request_sync("textDocument/completion", params, 60000, buffer))
  local item = reply.result[1]
  vim.fn.setline(line + 1, "    ")
  vim.o.virtualedit = "onemore"
  vim.fn.cursor(line + 1, 5)
  vim.snippet.expand(item.textEdit.newText)
  assert(text_of("%"):find("\n    Args:\n        samples: TODO\n", 1, true), text_of("%"))
  assert(vim.snippet.active({ direction = 1 }))
  vim.snippet.stop()
end

local function fixes_what_clangd_reports()
  vim.cmd.buffer("cpp/ranges.cpp")
  vim.cmd([[%substitute/return longest;/return longst;/]])
  await("clangd's error", function()
    return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) > 0
  end)
  choose("Change to `return longest;` (compiles")
  vim.lsp.buf.code_action()
  await("the patch", function()
    return text_of("%"):find("return longest;", 1, true)
  end)
end

---@param command string
local function set_test_command(command)
  local client = vim.lsp.get_clients({ name = "cognate" })[1]
  client.settings = { cognate = { fix = { testCommand = command } } }
  client:notify("workspace/didChangeConfiguration", { settings = client.settings })
end

local function stops_a_test_search()
  set_test_command("cat cpp/*; sleep 100")
  local echo, shown = vim.api.nvim_echo, nil
  vim.api.nvim_echo = function(chunks)
    shown = chunks[1][1]
  end
  choose("Find a fix")
  vim.lsp.buf.code_action()
  await("its progress", function()
    return shown and shown:find(":CognateStop")
  end)
  vim.cmd.CognateStop()
  await("its end", function()
    return shown == ""
  end)
  vim.api.nvim_echo = echo
end

local function lets_tested_patches_wait()
  set_test_command("grep -q 'return longest;' cpp/*")
  vim.cmd([[%substitute/return longest;/return longst;/]])
  local notify, notice, menus = vim.notify, "", 0
  vim.notify = function(message)
    notice = message
  end
  choose("Find a fix")
  local select = vim.ui.select
  vim.ui.select = function(...)
    menus = menus + 1
    select(...)
  end
  vim.lsp.buf.code_action()
  await("word of the patches", function()
    return notice:find("They wait", 1, true)
  end)
  vim.notify = notify
  assert(menus == 1 and text_of("%"):find("return longst;", 1, true))
  choose("Change to `return longest;` (passes the tests)")
  vim.lsp.buf.code_action()
  await("the tested patch", function()
    return text_of("%"):find("return longest;", 1, true)
  end)
end

-- It is too short to be listed as a twin.
local function compares_a_short_function_that_drifted()
  vim.cmd("silent wall")
  vim.cmd.buffer("python/ranges.py")
  vim.fn.append("$", { "def bucket_of(key, count):", "    return key % count" })
  vim.cmd("silent write")
  local go = { "func BucketOf(key int, count int) int {", "\treturn key % count", "}" }
  vim.cmd.buffer("go/ranges.go")
  vim.fn.append("$", go)
  vim.cmd("silent write")
  vim.fn.system("git -c user.name=Test -c user.email=test@example.com commit --all --message More")
  vim.cmd([[%substitute/key % count/key \/ count/]])
  await("the drift", function()
    return diagnostic("drift") and diagnostic("drift").lnum == vim.fn.line(".") - 1
  end)
  choose("python/ranges.py")
  vim.cmd.CognateDiff()
  await("the diff", function()
    return vim.wo.diff and vim.startswith(vim.fn.getline(1), "def bucket_of")
  end)
  vim.cmd.tabclose()
end

local function is_healthy()
  vim.cmd.checkhealth("cognate")
  await("the health report", function()
    return text_of("%"):find("ready, 3 files")
  end)
end

local passed, failure = xpcall(function()
  vim.o.hidden = true
  vim.lsp.config("clangd", { cmd = { "clangd", "--log=error" }, filetypes = { "cpp" } })
  vim.lsp.enable({ "cognate", "clangd" })
  explains_a_missing_program()
  shows_twins_beside_clangd()
  lists_and_compares_twins()
  jumps_to_a_twin()
  warns_of_drift_and_applies_the_change()
  writes_and_completes_comments()
  fixes_what_clangd_reports()
  stops_a_test_search()
  lets_tested_patches_wait()
  compares_a_short_function_that_drifted()
  is_healthy()
end, debug.traceback)
io.stderr:write(passed and "\npassed\n" or failure .. "\n")
vim.cmd(passed and "qall!" or "cquit!")
