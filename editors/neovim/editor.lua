-- What the tests do as a user would: make files, open them, put the cursor somewhere, and wait.
local editor = {}

-- Only so that a broken server fails a test, and does not hang it.
local PATIENCE = 60000

function editor.equal(found, expected)
  if not vim.deep_equal(found, expected) then
    error(("expected %s, found %s"):format(vim.inspect(expected), vim.inspect(found)), 2)
  end
end

--- Waits until `look` gives `expected`.
function editor.await(look, expected)
  vim.wait(PATIENCE, function()
    return vim.deep_equal(look(), expected)
  end, 10)
  editor.equal(look(), expected)
end

function editor.write(name, text)
  vim.fn.mkdir(vim.fs.dirname(name), "p")
  local file = assert(io.open(name, "wb"))
  file:write(text)
  file:close()
end

function editor.read(name)
  local file = assert(io.open(name, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

--- Moves into a new repository with these files, and ends the server of the last.
function editor.project(files)
  for _, client in ipairs(vim.lsp.get_clients()) do
    client:stop()
  end
  editor.await(vim.lsp.get_clients, {})
  vim.cmd("silent! %bwipeout!")
  local root = vim.fn.tempname() .. "/mon jeu vidéo"
  vim.fn.mkdir(root .. "/.git", "p")
  vim.fn.chdir(root)
  for name, text in pairs(files) do
    editor.write(name, text)
  end
end

function editor.open(name)
  vim.cmd("silent edit " .. name)
  editor.await(function()
    return #vim.lsp.get_clients({ bufnr = 0 })
  end, 1)
end

--- Puts the cursor on the first `text`.
function editor.go(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "cW") > 0, "the buffer has no " .. text)
end

function editor.keys(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "tx", false)
end

function editor.text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

--- The problems of a file, each as its code and the text that it marks.
function editor.problems(name)
  local buffer = vim.fn.bufadd(name)
  vim.fn.bufload(buffer)
  return vim.tbl_map(function(it)
    local ok, marked = pcall(vim.api.nvim_buf_get_text, buffer, it.lnum, it.col, it.end_lnum, it.end_col, {})
    return it.code .. " " .. (ok and marked[1] or "?")
  end, vim.diagnostic.get(buffer))
end

function editor.sees(name, expected)
  editor.await(function()
    return editor.problems(name)
  end, expected)
end

--- The server's answer to a request at the cursor.
function editor.ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local response = assert(client:request_sync(method, params, PATIENCE, 0))
  assert(not response.err, vim.inspect(response.err))
  return response.result
end

--- Calls one of Neovim's functions that make a list, and gives that as `file:line:column`.
function editor.listed(call)
  local items
  call({
    on_list = function(list)
      items = list.items
    end,
  })
  editor.await(function()
    return items ~= nil
  end, true)
  return vim.tbl_map(function(it)
    return ("%s:%d:%d"):format(vim.fn.fnamemodify(it.filename, ":."), it.lnum, it.col)
  end, items)
end

--- Waits for a floating window, and gives its text.
function editor.popup()
  local buffer = vim.api.nvim_get_current_buf()
  editor.await(function()
    local window = vim.b[buffer].lsp_floating_preview
    return window ~= nil and vim.api.nvim_win_is_valid(window)
  end, true)
  local window = vim.b[buffer].lsp_floating_preview
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  vim.api.nvim_win_close(window, true)
  return table.concat(lines, "\n")
end

return editor
