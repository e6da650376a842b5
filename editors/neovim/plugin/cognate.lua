vim.api.nvim_create_user_command("CognateTwins", function()
  require("cognate").twins()
end, { desc = "List this file's twins and copies in the quickfix window" })

vim.api.nvim_create_user_command("CognateDiff", function()
  require("cognate").diff()
end, { desc = "Compare the function under the cursor with a twin or copy" })
