//! Lines and columns, in both directions.

use serde_json::json;

use crate::editor::{Editor, list};

const TEXT: &str =
    "var `😀é`: int; var hp: int\n\ntree A {\n\tguard(`😀é` < hp) \"👹\" { Nap }\n}\n";

#[test]
fn every_line_end_mark_and_encoding() {
    for encoding in ["utf-16", "utf-8"] {
        for line_end in ["\n", "\r\n", "\r"] {
            for mark in ["", "\u{feff}"] {
                follow(encoding, mark, line_end);
            }
        }
    }
}

fn follow(encoding: &str, mark: &str, line_end: &str) {
    let saved = |text: &str| mark.to_owned() + &text.replace('\n', line_end);
    let mut editor =
        Editor::able_to(json!({ "general": { "positionEncodings": [encoding] } }), &[]);
    assert_eq!(editor.capabilities["positionEncoding"], encoding);
    editor.open_text("a.tw", &saved(TEXT));
    let range = editor.sees("a.tw", &["unknown-node"])[0]["range"].clone();
    assert_eq!(editor.covered("a.tw", &range), "Nap");
    let column = if encoding == "utf-8" { 31 } else { 26 };
    assert_eq!(range["start"], json!({ "line": 3, "character": column }));

    let found = editor.ask_at("definition", "a.tw", "< ¦hp");
    assert_eq!(editor.covered("a.tw", &found[0]["range"]), "hp");
    editor.replace("a.tw", "var hp", "var xp");
    editor.replace("a.tw", "< hp", "< xp");

    let mut params = editor.file("a.tw");
    params["range"] = range;
    params["context"] = json!({ "diagnostics": [] });
    let actions = editor.ask("textDocument/codeAction", params);
    let declare = list(&actions).iter().find(|it| it["title"] == "Declare as an action");
    editor.apply_all(&declare.unwrap()["edit"]);
    editor.sees("a.tw", &[]);
    let edits = editor.ask("textDocument/formatting", editor.file("a.tw"));
    editor.apply("a.tw", &edits);
    let tidy = "var `😀é`: int\nvar xp: int\n\naction Nap\n\ntree A {\n  guard(`😀é` < xp) \"👹\" { Nap }\n}\n";
    assert_eq!(editor.text("a.tw"), saved(tidy));
    assert_eq!(editor.ask("textDocument/formatting", editor.file("a.tw")), json!([]));
}

#[test]
fn the_mark_of_a_file_on_disk_takes_no_column() {
    let mut editor = Editor::with(&[("a.tw", "\u{feff}tree A { Nap }")]);
    let utf16 = "\u{feff}\r\ntree B { Nap }".encode_utf16().flat_map(u16::to_le_bytes);
    editor.write("b.tw", utf16.collect::<Vec<_>>());
    for (name, line) in [("a.tw", 0), ("b.tw", 1)] {
        let found = editor.sees(name, &["unknown-node"]);
        assert_eq!(found[0]["range"]["start"], json!({ "line": line, "character": 9 }));
    }
}
