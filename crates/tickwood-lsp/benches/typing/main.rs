//! Types in a project of 200 files, and times the server's answers through the protocol.
//!
//! `cargo bench -p tickwood-lsp`

#[path = "../../tests/it/connection.rs"]
mod connection;
mod project;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tickwood::Document;

use connection::Connection;
use project::{FILES, SHARED};

const ROUNDS: usize = 10;

struct Editor {
    connection: Connection,
    root: String,
    version: i32,
}

/// An open file, and the cursor in it.
struct Cursor {
    uri: String,
    line: usize,
    column: usize,
}

impl Editor {
    /// Puts the cursor behind the first `before`.
    fn open(&mut self, name: &str, text: &str, before: &str) -> Cursor {
        let uri = format!("{}/{name}", self.root);
        let document = json!({ "uri": uri, "languageId": "tickwood", "version": 0, "text": text });
        self.connection.notify("textDocument/didOpen", json!({ "textDocument": document }));
        let above = &text[..text.find(before).unwrap() + before.len()];
        let column = above.rsplit('\n').next().unwrap().len();
        Cursor { uri, line: above.matches('\n').count(), column }
    }

    /// Types a character behind the cursor, or with `None` deletes it.
    fn press(&mut self, cursor: &Cursor, key: Option<char>) {
        let at = |column| json!({ "line": cursor.line, "character": column });
        let end = cursor.column + usize::from(key.is_none());
        let range = json!({ "start": at(cursor.column), "end": at(end) });
        self.version += 1;
        let params = json!({
            "textDocument": { "uri": cursor.uri, "version": self.version },
            "contentChanges": [{ "range": range, "text": String::from_iter(key) }],
        });
        self.connection.notify("textDocument/didChange", params);
    }

    /// Waits until `files` have each been given errors, or none. Gives when each news came.
    fn problems(&mut self, files: usize, has_errors: bool) -> Vec<Instant> {
        let mut seen = BTreeSet::new();
        let mut times = Vec::new();
        while seen.len() < files {
            let params = self.connection.receive()["params"].take();
            let Some(diagnostics) = params["diagnostics"].as_array() else { continue };
            times.push(Instant::now());
            if diagnostics.iter().any(|it| it["severity"] == 1) == has_errors {
                seen.insert(params["uri"].to_string());
            }
        }
        times
    }

    fn ask(&mut self, method: &str, cursor: &Cursor) -> Value {
        let params = json!({
            "textDocument": { "uri": cursor.uri },
            "position": { "line": cursor.line, "character": cursor.column },
            "context": { "includeDeclaration": true },
            "newName": "vigor",
        });
        let id = self.connection.request(method, params);
        loop {
            let mut message = self.connection.receive();
            if message["id"] == id {
                assert!(!message["result"].is_null(), "{message}");
                return message["result"].take();
            }
        }
    }
}

/// A key and its deletion in turn, so that each changes the problems.
fn keys(key: char) -> impl Iterator<Item = Option<char>> {
    [Some(key), None].into_iter().cycle().take(2 * ROUNDS)
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let ms = |time: Duration| time.as_secs_f64() * 1000.0;
    println!("{what:<62} {:>7.1} {:>7.1}", ms(times[times.len() / 2]), ms(times[times.len() - 1]));
}

/// Gives the number of nodes.
fn write_project(folder: &Path) -> usize {
    fs::create_dir(folder.join("enemies")).unwrap();
    let enemies = (1..FILES).map(|index| (project::enemy_name(index), project::enemy(index)));
    let mut nodes = 0;
    for (name, text) in enemies.chain([(SHARED.into(), project::shared())]) {
        nodes += text.parse::<Document>().unwrap().trees().flat_map(|tree| tree.nodes()).count();
        fs::write(folder.join(name), text).unwrap();
    }
    nodes
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let nodes = write_project(folder.path());
    println!("{:<62} {:>7} {:>7}", format!("{FILES} files, {nodes} nodes; ms"), "median", "most");
    let path = folder.path().to_str().unwrap().replace('\\', "/");
    let root = format!("file:///{}", path.trim_start_matches('/'));
    let mut editor = Editor { connection: Connection::start(), root, version: 0 };
    let markdown = json!({ "completionItem": { "documentationFormat": ["markdown"] } });
    let capabilities = json!({ "textDocument": { "completion": markdown } });

    // With an error for every enemy, the last of them tells when all are checked.
    let start = Instant::now();
    let params = json!({ "rootUri": editor.root, "capabilities": capabilities });
    editor.connection.request("initialize", params);
    let shared = editor.open(SHARED, &project::shared(), "var health");
    editor.press(&shared, Some('x'));
    editor.problems(FILES - 1, true);
    report("start, until all files are checked", vec![start.elapsed()]);
    editor.press(&shared, None);
    editor.problems(FILES, false);

    let enemy = editor.open(&project::enemy_name(99), &project::enemy(99), "&& health");
    editor.problems(1, false);
    in_an_enemy(&mut editor, &enemy);
    in_the_shared_file(&mut editor, &shared, &enemy);
    for request in ["hover", "semanticTokens/full", "references", "rename"] {
        let times = (0..5).map(|_| {
            let start = Instant::now();
            editor.ask(&format!("textDocument/{request}"), &enemy);
            start.elapsed()
        });
        report(&format!("{request}, at a variable that all files use"), times.collect());
    }
    editor.connection.request("shutdown", Value::Null);
    editor.connection.end().unwrap();
}

fn in_an_enemy(editor: &mut Editor, enemy: &Cursor) {
    for (key, what) in [('x', "a wrong name"), ('(', "a syntax error")] {
        let times = keys(key).map(|key| {
            let start = Instant::now();
            editor.press(enemy, key);
            editor.problems(1, key.is_some());
            start.elapsed()
        });
        report(&format!("problems, for {what} in an enemy"), times.collect());
    }
    let times = keys('x').map(|key| {
        let start = Instant::now();
        editor.press(enemy, key);
        assert!(editor.ask("textDocument/completion", enemy).as_array().unwrap().len() > 100);
        start.elapsed()
    });
    report("completion, right after a key", times.collect());
    // No news may be left over for what is timed next.
    editor.press(enemy, Some('x'));
    while editor.connection.receive()["params"]["version"] != editor.version {}
    editor.press(enemy, None);
    editor.problems(1, false);
}

/// The key renames a variable, which breaks or mends every other file.
fn in_the_shared_file(editor: &mut Editor, shared: &Cursor, enemy: &Cursor) {
    let mut own = Vec::new();
    let mut open = Vec::new();
    let mut all = Vec::new();
    for key in keys('x') {
        let start = Instant::now();
        editor.press(shared, key);
        let files = if key.is_some() { FILES - 1 } else { FILES };
        let times = editor.problems(files, key.is_some());
        own.push(times[0] - start);
        open.push(times[1] - start);
        all.push(start.elapsed());
    }
    report("problems, of the file that all use", own);
    report("problems, of an open user too", open);
    report("problems, of all its users too", all);
    let times = keys('x').map(|key| {
        editor.press(shared, key);
        // After the two open files, the checks of the others are under way.
        while editor.connection.receive()["params"]["version"] != editor.version {}
        editor.connection.receive();
        let start = Instant::now();
        editor.ask("textDocument/completion", enemy);
        start.elapsed()
    });
    report("completion, while those are checked", times.collect());
}
