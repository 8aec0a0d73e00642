//! Definitions, references and highlights.

use serde_json::json;

use crate::editor::{Editor, list};

pub const FILES: [(&str, &str); 4] = [
    ("body.tw", "var pos: vec2\nenum Stance { Calm, Wary }\n"),
    ("ai/rat.tw", "use \"../body.tw\"\ntree Rat { guard(pos.x > 0) { set(pos = vec2(0, 0)) } }\n"),
    (
        "ai/bat.tw",
        "use \"../body.tw\"\nvar s: Stance = Stance.Wary\ntree Bat { check(pos.y > 0) }\n",
    ),
    ("other.tw", "var pos: int\n"),
];

#[test]
fn a_definition_is_found_in_a_file_that_is_not_open() {
    let mut editor = Editor::with(&FILES);
    editor.open("ai/bat.tw");
    for (marked, place) in [
        ("p¦os.y", "body.tw:1 pos"),
        ("Stance.¦Wary", "body.tw:2 Wary"),
        ("¦Stance.Wary", "body.tw:2 Stance"),
        ("../¦body", "body.tw:1 "),
    ] {
        let found = editor.ask_at("definition", "ai/bat.tw", marked);
        assert_eq!(editor.places(&found), [place]);
    }
    assert_eq!(editor.ask_at("definition", "ai/bat.tw", "¦check"), json!([]));
}

#[test]
fn references_leave_out_a_namesake() {
    let mut editor = Editor::with(&FILES);
    let all = ["ai/bat.tw:3 pos", "ai/rat.tw:2 pos", "ai/rat.tw:2 pos", "body.tw:1 pos"];
    for (with_declaration, places) in [(true, &all[..]), (false, &all[..3])] {
        let mut params = editor.at("ai/rat.tw", "¦pos");
        params["context"] = json!({ "includeDeclaration": with_declaration });
        let found = editor.ask("textDocument/references", params);
        assert_eq!(editor.places(&found), places);
    }
}

#[test]
fn highlights_tell_reads_from_writes() {
    let found = Editor::with(&FILES).ask_at("documentHighlight", "ai/rat.tw", "¦pos");
    assert_eq!(list(&found).iter().map(|it| &it["kind"]).collect::<Vec<_>>(), [2, 3]);
}
