//! The language server: its framing, and every feature on half-typed text.
//!
//! Input that begins with `Content-Length` is what the editor sends, byte for byte. Any other is
//! the text of a buffer, with a `§` at each place to ask about, and after a `¶` that of `lib.tw`.

#![no_main]

use std::io::Cursor;

use serde_json::{Value, json};
use tickwood::Library;

/// Buffers that are no files, and no folder, so that a path on a `use` line leads nowhere else.
const MAIN: &str = "untitled:main.tw";
const USED: &str = "lib.tw";
const MOST_PLACES: usize = 3;

const AT_A_PLACE: [&str; 10] = [
    "textDocument/completion",
    "textDocument/signatureHelp",
    "textDocument/hover",
    "textDocument/definition",
    "textDocument/references",
    "textDocument/documentHighlight",
    "textDocument/codeAction",
    "textDocument/prepareRename",
    "textDocument/rename",
    "tickwood/picture",
];
const OF_A_FILE: [&str; 7] = [
    "textDocument/formatting",
    "textDocument/documentSymbol",
    "textDocument/foldingRange",
    "textDocument/semanticTokens/full",
    "workspace/symbol",
    "tickwood/tests",
    "tickwood/runTests",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let is_raw = bytes.starts_with(b"Content-Length");
    if could_name_a_path(bytes, is_raw) {
        return;
    }
    let messages = if is_raw { vec![initialize(false)] } else { session(bytes) };
    let mut input = Vec::new();
    for body in messages.iter().map(Value::to_string) {
        input.extend(format!("Content-Length: {}\r\n\r\n{body}", body.len()).bytes());
    }
    if is_raw {
        input.extend(bytes);
    }
    let mut output = Vec::new();
    // With no `shutdown`, it checks every file before it ends.
    _ = tickwood_lsp::serve(&Library::new(), Cursor::new(input), &mut output);

    let output = String::from_utf8(output).unwrap();
    let answers = output.matches("\r\n\r\n{\"jsonrpc\":\"2.0\",\"id\":").count();
    let requests = messages.iter().filter(|message| message.get("id").is_some()).count();
    assert!(is_raw || answers == requests, "{answers} answers to {requests} requests");
});

/// Keeps the server off this machine's files: a path needs a `file:` URI, or a string that begins
/// with a slash or a drive. An escape could spell either.
fn could_name_a_path(bytes: &[u8], is_raw: bool) -> bool {
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    let strings = || text.split('"').skip(1);
    let is_absolute = |it: &str| it.starts_with(['/', '\\']) || it.get(1..2) == Some(":");
    if is_raw {
        return text.contains("file:") || text.contains("\\u00") || text.contains("use");
    }
    text.contains("use") && strings().any(|it| is_absolute(it) || it.contains('\\'))
}

fn session(bytes: &[u8]) -> Vec<Value> {
    let whole = String::from_utf8_lossy(bytes);
    let (marked, used) = whole.split_once('¶').unwrap_or((&whole, ""));
    let counts_bytes = bytes.len().is_multiple_of(2);
    let mut messages = vec![initialize(counts_bytes), open(USED, used), open(MAIN, "")];
    let mut typed = String::new();
    let mut places = Vec::new();
    // It is typed in pieces, and asked about at the end of each and again when all is there.
    for piece in marked.splitn(MOST_PLACES + 1, '§') {
        let start = end_of(&typed, counts_bytes);
        let change = json!({ "range": { "start": start, "end": start }, "text": piece });
        let document = json!({ "uri": MAIN, "version": places.len() + 1 });
        let params = json!({ "textDocument": document, "contentChanges": [change] });
        messages.push(json!({ "method": "textDocument/didChange", "params": params }));
        typed += piece;
        let end = end_of(&typed, counts_bytes);
        messages.extend(AT_A_PLACE[..2].iter().map(|method| request(method, &end)));
        places.push(end);
    }
    // A text without marks is asked about in its middle.
    places.pop();
    if places.is_empty() {
        places.push(end_of(&typed[..typed.floor_char_boundary(typed.len() / 2)], counts_bytes));
    }
    for place in &places {
        messages.extend(AT_A_PLACE.map(|method| request(method, place)));
    }
    messages.extend(OF_A_FILE.map(|method| request(method, &Value::Null)));
    messages
}

fn end_of(text: &str, counts_bytes: bool) -> Value {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line = text.rsplit('\n').next().unwrap_or_default();
    let column = if counts_bytes { line.len() } else { line.encode_utf16().count() };
    json!({ "line": text.matches('\n').count(), "character": column })
}

fn initialize(counts_bytes: bool) -> Value {
    let signature = json!({ "parameterInformation": { "labelOffsetSupport": true } });
    let capabilities = json!({
        "general": { "positionEncodings": [if counts_bytes { "utf-8" } else { "utf-16" }] },
        "textDocument": {
            "hover": { "contentFormat": ["markdown"] },
            "signatureHelp": { "signatureInformation": signature },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        },
    });
    json!({ "id": 0, "method": "initialize", "params": { "capabilities": capabilities } })
}

fn open(uri: &str, text: &str) -> Value {
    let document = json!({ "uri": uri, "languageId": "tickwood", "version": 0, "text": text });
    json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } })
}

/// One set of parameters suits every request.
fn request(method: &str, position: &Value) -> Value {
    let range = position.as_object().map(|it| json!({ "start": it, "end": it }));
    let params = json!({
        "textDocument": { "uri": MAIN },
        "position": position,
        "range": range,
        "context": { "includeDeclaration": true, "diagnostics": [] },
        "newName": "hp",
        "query": "a",
    });
    json!({ "id": 1, "method": method, "params": params })
}
