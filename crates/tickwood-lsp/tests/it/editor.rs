//! A small editor with a folder of its own. It counts lines and columns for itself.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::connection::Connection;

pub struct Editor {
    pub connection: Connection,
    /// It holds the editor's folder, so that there is an outside too.
    outer: tempfile::TempDir,
    pub capabilities: Value,
    buffers: BTreeMap<String, String>,
    version: i32,
    /// The diagnostics of each file.
    pub shown: BTreeMap<String, Value>,
    /// The messages for the user.
    pub told: Vec<String>,
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string"))
}

/// One key's string in each object of a list.
pub fn each<'v>(objects: &'v Value, key: &str) -> Vec<&'v str> {
    list(objects).iter().map(|it| text(&it[key])).collect()
}

impl Editor {
    /// One that can do all that the server asks about, and counts UTF-16.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let markdown = json!(["markdown"]);
        let signature = json!({
            "documentationFormat": markdown,
            "parameterInformation": { "labelOffsetSupport": true },
        });
        let capabilities = json!({
            "workspace": { "workspaceEdit": { "documentChanges": true } },
            "textDocument": {
                "hover": { "contentFormat": markdown },
                "completion": { "completionItem": { "documentationFormat": markdown } },
                "signatureHelp": { "signatureInformation": signature },
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            },
        });
        Self::able_to(capabilities, files)
    }

    /// One with this text open as `a.tw`.
    pub fn on(text: &str) -> Self {
        let mut editor = Self::with(&[]);
        editor.open_text("a.tw", text);
        editor
    }

    pub fn able_to(capabilities: Value, files: &[(&str, &str)]) -> Self {
        let mut editor = Self {
            connection: Connection::start(),
            outer: tempfile::tempdir().unwrap(),
            capabilities: Value::Null,
            buffers: BTreeMap::new(),
            version: 0,
            shown: BTreeMap::new(),
            told: Vec::new(),
        };
        fs::create_dir(editor.path("")).unwrap();
        files.iter().for_each(|(name, text)| editor.write(name, text));
        let params = json!({ "rootUri": editor.uri(""), "capabilities": capabilities });
        editor.capabilities = editor.ask("initialize", params)["capabilities"].take();
        editor.connection.notify("initialized", json!({}));
        editor
    }

    pub fn path(&self, name: &str) -> PathBuf {
        match name.strip_prefix("../") {
            Some(outside) => self.outer.path().join(outside),
            None => self.outer.path().join("my jeu vidéo").join(name),
        }
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// A name with a colon is a URI already.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            return name.into();
        }
        let path = self.path(name).to_str().unwrap().replace('\\', "/");
        let parts = path.trim_start_matches('/').split('/');
        let parts = parts.map(|part| format!("/{}", utf8_percent_encode(part, NON_ALPHANUMERIC)));
        format!("file://{}", parts.collect::<String>())
    }

    pub fn name(&self, uri: &Value) -> String {
        let decoded = |uri: &str| percent_decode_str(uri).decode_utf8().unwrap().into_owned();
        let whole = decoded(text(uri));
        let inside = whole.strip_prefix(&decoded(&self.uri(""))).map(String::from);
        let outside = whole.strip_prefix(&decoded(&self.uri("../"))).map(|it| format!("../{it}"));
        inside.or(outside).unwrap_or(text(uri).into())
    }

    pub fn text(&self, name: &str) -> String {
        self.buffers
            .get(name)
            .cloned()
            .unwrap_or_else(|| fs::read_to_string(self.path(name)).unwrap())
    }

    pub fn open(&mut self, name: &str) {
        self.open_text(name, &self.text(name));
    }

    pub fn open_text(&mut self, name: &str, text: &str) {
        self.buffers.insert(name.into(), text.into());
        let uri = self.uri(name);
        let document = json!({ "uri": uri, "languageId": "tickwood", "version": 0, "text": text });
        self.connection.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, name: &str) {
        self.buffers.remove(name);
        self.connection.notify("textDocument/didClose", self.file(name));
    }

    /// Types over the first `old` in an open file.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let start = self.text(name).find(old).unwrap();
        let end = self.position(name, start + old.len());
        let range = json!({ "start": self.position(name, start), "end": end });
        self.buffers.get_mut(name).unwrap().replace_range(start..start + old.len(), new);
        self.change(name, json!([{ "range": range, "text": new }]));
    }

    pub fn change(&mut self, name: &str, changes: Value) {
        self.version += 1;
        let document = json!({ "uri": self.uri(name), "version": self.version });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.connection.notify("textDocument/didChange", params);
    }

    pub fn apply(&mut self, name: &str, edits: &Value) {
        if !self.buffers.contains_key(name) {
            self.open(name);
        }
        let mut changes = Vec::new();
        for edit in list(edits).iter().rev() {
            let bytes = self.bytes(name, &edit["range"]);
            self.buffers.get_mut(name).unwrap().replace_range(bytes, text(&edit["newText"]));
            changes.push(json!({ "range": edit["range"], "text": edit["newText"] }));
        }
        self.change(name, changes.into());
    }

    pub fn apply_all(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().into_iter().flatten() {
            self.apply(&self.name(&json!(uri)), edits);
        }
        for change in edit["documentChanges"].as_array().into_iter().flatten() {
            self.apply(&self.name(&change["textDocument"]["uri"]), &change["edits"]);
        }
    }

    pub fn file(&self, name: &str) -> Value {
        json!({ "textDocument": { "uri": self.uri(name) } })
    }

    /// The place of the `¦` in `marked`, where the rest of that first stands in the file.
    #[track_caller]
    pub fn at(&self, name: &str, marked: &str) -> Value {
        let start = self.text(name).find(&marked.replace('¦', "")).expect("the file has that text");
        let position = self.position(name, start + marked.find('¦').unwrap());
        json!({ "textDocument": { "uri": self.uri(name) }, "position": position })
    }

    /// Asks a `textDocument/` request at such a place.
    #[track_caller]
    pub fn ask_at(&mut self, request: &str, name: &str, marked: &str) -> Value {
        self.ask(&format!("textDocument/{request}"), self.at(name, marked))
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.response(method, params);
        assert!(response["error"].is_null(), "{response}");
        response["result"].take()
    }

    #[track_caller]
    pub fn response(&mut self, method: &str, params: Value) -> Value {
        let id = self.connection.request(method, params);
        loop {
            let message = self.receive();
            if message["id"] == id {
                return message;
            }
        }
    }

    #[track_caller]
    pub fn receive(&mut self) -> Value {
        let message = self.connection.receive();
        let params = &message["params"];
        if message["method"] == "textDocument/publishDiagnostics" {
            self.shown.insert(self.name(&params["uri"]), params["diagnostics"].clone());
        } else if message["method"] == "window/showMessage" {
            self.told.push(text(&params["message"]).into());
        }
        message
    }

    /// Waits until the server has given the file exactly these codes, and gives the diagnostics.
    #[track_caller]
    pub fn sees(&mut self, name: &str, codes: &[&str]) -> Value {
        while self.shown.get(name).is_none_or(|shown| each(shown, "code") != codes) {
            // A failed test shows what it was waiting past.
            println!("{name} has {:?}", self.shown.get(name).map(Value::to_string));
            self.receive();
        }
        self.shown[name].clone()
    }

    /// The text that a range covers.
    pub fn covered(&self, name: &str, range: &Value) -> String {
        self.text(name)[self.bytes(name, range)].into()
    }

    /// `file:line text`, with lines from 1.
    pub fn place(&self, location: &Value) -> String {
        let name = self.name(&location["uri"]);
        let line = location["range"]["start"]["line"].as_u64().unwrap() + 1;
        format!("{name}:{line} {}", self.covered(&name, &location["range"]))
    }

    pub fn places(&self, locations: &Value) -> Vec<String> {
        list(locations).iter().map(|location| self.place(location)).collect()
    }

    fn position(&self, name: &str, byte: usize) -> Value {
        let before = self.text(name)[..byte].replace("\r\n", "\n").replace('\r', "\n");
        let line = before.rsplit('\n').next().unwrap();
        let counts_bytes = self.capabilities["positionEncoding"] == "utf-8";
        let column = if counts_bytes { line.len() } else { line.encode_utf16().count() };
        json!({ "line": before.matches('\n').count(), "character": column })
    }

    fn bytes(&self, name: &str, range: &Value) -> std::ops::Range<usize> {
        let text = self.text(name);
        let byte = |position: &Value| {
            let mut bytes = (0..=text.len()).filter(|&byte| text.is_char_boundary(byte));
            // Of the two sides of the `\n` in a CRLF, the second begins the line.
            bytes.rfind(|&byte| self.position(name, byte) == *position).expect("a real position")
        };
        byte(&range["start"])..byte(&range["end"])
    }
}
