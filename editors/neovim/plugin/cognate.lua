vim.api.nvim_create_user_command("CognateTwins", function()
  require("cognate").twins()
end, { desc = "List this file's twins and copies in the quickfix window" })

vim.api.nvim_create_user_command("CognateDiff", function()
  require("cognate").diff()
end, { desc = "Compare the function under the cursor with a twin or copy" })

vim.api.nvim_create_user_command("CognateCoverage", function()
  require("cognate").coverage()
end, { desc = "List what this file's ports lack in the quickfix window" })

vim.api.nvim_create_user_command("CognateStop", function()
  for _, client in ipairs(vim.lsp.get_clients({ name = "cognate" })) do
    client:exec_cmd({ title = "Stop", command = "cognate.stopTests" })
  end
end, { desc = "Stop trying patches against the tests" })

-- An `on_attach` in the configuration would take the place of the user's own.
vim.api.nvim_create_autocmd({ "LspAttach", "LspProgress" }, {
  group = vim.api.nvim_create_augroup("cognate", {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if not client or client.name ~= "cognate" then
      return
    elseif event.event == "LspAttach" then
      require("cognate.client").show_lenses(event.buf)
    else
      require("cognate.client").show_progress(event.data.params)
    end
  end,
})
