-- Each feature of the language server, through Neovim's own client. `check` runs this.
local editor = dofile(vim.fs.dirname(arg[0]) .. "/editor.lua")
local equal = editor.equal

local FILES = {
  ["body.tw"] = "// What is left.\nvar hp: int\n// Bites hard.\naction Bite(force: float)\n",
  ["ai/rat.tw"] = 'use "../body.tw"\n\ntree Rat {\n  force_success {\n    guard(hp > 0) { Bite(1) }\n  }\n}\n',
}

local tests = {}

local function test(name, body)
  table.insert(tests, { name = name, body = body })
end

local function contains(text, part)
  assert(text:find(part, 1, true), ("expected %q in %q"):format(part, text))
end

test("a mistake is marked as it is typed, and a quick fix mends it", function()
  editor.go("Bite")
  editor.keys("cwBiet<Esc>")
  editor.sees("ai/rat.tw", { "unknown-node Biet" })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.isPreferred
    end,
  })
  editor.sees("ai/rat.tw", {})
  contains(editor.text(), "Bite(1)")
end)

test("the users of an unsaved buffer are checked again", function()
  editor.open("body.tw")
  editor.go("hp")
  editor.keys("cwlife<Esc>")
  editor.sees("ai/rat.tw", { "unknown-name hp" })
  vim.cmd("silent undo")
  editor.sees("ai/rat.tw", {})
end)

test("a used file is changed, deleted and brought back on disk", function()
  editor.write("body.tw", "var hp: int\n")
  editor.sees("ai/rat.tw", { "unknown-node Bite" })
  os.remove("body.tw")
  editor.sees("ai/rat.tw", { 'unreadable "../body.tw"', "unknown-name hp", "unknown-node Bite" })
  editor.write("body.tw", FILES["body.tw"])
  editor.sees("ai/rat.tw", {})
end)

test("completion and signature help work in a half-typed file", function()
  editor.keys("GA<CR>tree Bat { Bite( <Esc>")
  vim.lsp.buf.signature_help()
  contains(editor.popup(), "Bite(force: float)")
  editor.keys("Ah <Esc>")
  local items = vim.tbl_filter(function(item)
    return item.label == "hp"
  end, editor.ask("textDocument/completion"))
  equal(items[1].detail, "int")
  local encoding = vim.lsp.get_clients()[1].offset_encoding
  vim.lsp.util.apply_text_edits({ items[1].textEdit }, vim.api.nvim_get_current_buf(), encoding)
  equal(vim.api.nvim_get_current_line(), "tree Bat { Bite( hp ")
end)

test("hover has the type, the doc line, and what a branch does", function()
  editor.go("hp")
  editor.keys("K")
  local shown = editor.popup()
  contains(shown, "var hp: int")
  contains(shown, "What is left.")
  editor.go("force_success")
  editor.keys("K")
  contains(editor.popup(), "Turns the failure of the `guard` into success.")
end)

test("definitions, references and symbols are found across files", function()
  editor.go("hp")
  equal(editor.listed(vim.lsp.buf.definition), { "body.tw:2:5" })
  local references = editor.listed(function(options)
    vim.lsp.buf.references(nil, options)
  end)
  table.sort(references)
  equal(references, { "ai/rat.tw:5:11", "body.tw:2:5" })
  equal(editor.listed(vim.lsp.buf.document_symbol), { "ai/rat.tw:3:6" })
  local found = editor.listed(function(options)
    vim.lsp.buf.workspace_symbol("bite", options)
  end)
  equal(found, { "body.tw:4:1" })
end)

test("a rename keeps a closed file's mark, CRLF, tabs and emoji", function()
  local bat = '\239\187\191use "body.tw"; tree Bat { check("🦇" != "" && hp > 0) }\r\n'
    .. 'tree Owl {\r\n\tcheck("🦉é" != "" && hp > 1)\r\n}\r\n'
  editor.write("bat.tw", bat)
  editor.go("hp")
  vim.lsp.buf.rename("life")
  editor.await(editor.text, vim.trim((FILES["ai/rat.tw"]:gsub("hp", "life"))))
  vim.cmd("silent wall")
  equal(editor.read("bat.tw"), (bat:gsub("hp", "life")))
  contains(editor.read("body.tw"), "var life: int")
end)

test("places are right in an open file with CRLF, tabs and emoji", function()
  editor.write("owl.tw", '\239\187\191tree Owl {\r\n\tinvert "🦉é" { hold }\r\n}\r\n')
  editor.open("owl.tw")
  editor.go("hold")
  editor.keys("cwHoot<Esc>")
  editor.sees("owl.tw", { "unknown-node Hoot" })
  vim.lsp.buf.format({ timeout_ms = 60000 })
  vim.cmd("silent write")
  equal(editor.read("owl.tw"), '\239\187\191tree Owl {\r\n  invert "🦉é" { Hoot }\r\n}\r\n')
end)

test("blocks fold", function()
  vim.wo.foldexpr = "v:lua.vim.lsp.foldexpr()"
  vim.wo.foldmethod = "expr"
  editor.await(function()
    return vim.tbl_map(vim.fn.foldlevel, { 1, 3, 4, 5, 7 })
  end, { 0, 1, 2, 2, 0 })
  vim.wo.foldmethod = "manual"
end)

test("words are colored", function()
  for word, color in pairs({ guard = "keyword", hp = "variable", Bite = "function", Rat = "class" }) do
    editor.go(word)
    editor.await(function()
      local tokens = vim.lsp.semantic_tokens.get_at_pos() or {}
      return tokens[1] and tokens[1].type
    end, color)
  end
end)

vim.o.showmode = false
local failures = 0
for _, it in ipairs(tests) do
  local passed, reason = xpcall(function()
    editor.project(FILES)
    editor.open("ai/rat.tw")
    it.body()
  end, debug.traceback)
  io.write(passed and "ok      " or "FAILED  ", it.name, "\n", passed and "" or reason .. "\n")
  failures = failures + (passed and 0 or 1)
end
editor.project({})
os.exit(failures == 0 and 0 or 1)
