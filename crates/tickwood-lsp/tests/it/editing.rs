//! Fixes, renames, moves and formatting.

use serde_json::{Value, json};

use crate::editor::{Editor, each, text};
use crate::navigation::FILES;

fn actions(editor: &mut Editor, marked: &str, only: Value) -> Value {
    let mut params = editor.at("a.tw", marked);
    params["range"] = json!({ "start": params["position"], "end": params["position"] });
    params["context"] = json!({ "diagnostics": [], "only": only });
    editor.ask("textDocument/codeAction", params)
}

fn rename(editor: &mut Editor, name: &str, marked: &str, new_name: &str) -> Value {
    let mut params = editor.at(name, marked);
    params["newName"] = new_name.into();
    editor.response("textDocument/rename", params)
}

#[test]
fn errors_and_lints_have_their_fixes() {
    let mut editor =
        Editor::on("action Aim\naction Fire\ntree T { reactive_sequence { Aim; Fier } }");
    assert_eq!(actions(&mut editor, "¦action", Value::Null), json!([]));
    assert!(actions(&mut editor, "¦Fier", json!(["refactor"])).is_null());
    let found = actions(&mut editor, "¦Fier", json!(["quickfix"]));
    assert_eq!(
        each(&found, "title"),
        ["Change to Fire", "Declare as an action", "Declare as a condition"]
    );
    assert_eq!([&found[0]["isPreferred"], &found[1]["isPreferred"]], [true, false]);
    assert_eq!(found[0]["edit"]["documentChanges"][0]["textDocument"]["version"], 0);
    editor.apply_all(&found[0]["edit"]);

    editor.sees("a.tw", &["restarting-checklist"]);
    let found = actions(&mut editor, "¦tree", Value::Null);
    editor.apply_all(&found[0]["edit"]);
    editor.sees("a.tw", &[]);
    assert!(editor.text("a.tw").ends_with("tree T { sequence { Aim; Fire } }"));
}

#[test]
fn a_mistake_in_a_test_is_marked_without_running_it() {
    let test = "test \"t\" { send(raor); tick; expect(failure) }";
    let mut editor = Editor::on(&format!("event roar\ntree T {{ wait_for(roar) }}\n{test}"));
    let found = editor.sees("a.tw", &["bad-test"]);
    assert!(found.to_string().contains("did you mean `roar`"), "{found}");
    editor.replace("a.tw", "raor", "roar");
    editor.sees("a.tw", &[]);
}

#[test]
fn a_rename_reaches_a_file_that_was_made_a_moment_ago() {
    let mut editor = Editor::with(&FILES);
    editor.open("ai/rat.tw");
    let prepared = editor.ask_at("prepareRename", "ai/rat.tw", "¦pos.x");
    assert_eq!(editor.covered("ai/rat.tw", &prepared["range"]), "pos");
    editor.write("new.tw", "use \"body.tw\"\ntree New { check(pos.x > 0) }");
    let response = rename(&mut editor, "ai/rat.tw", "¦pos.x", "place");
    editor.apply_all(&response["result"]);
    for (name, before) in &FILES[..3] {
        assert_eq!(editor.text(name), before.replace("pos", "place"));
    }
    assert!(editor.text("new.tw").contains("place.x"));
    assert_eq!(editor.text("other.tw"), "var pos: int\n");
}

#[test]
fn a_rename_outside_the_folders_says_that_it_may_miss_files() {
    let mut editor = Editor::with(&[("../far.tw", "var hp: int"), ("a.tw", "var hp: int")]);
    editor.open("../far.tw");
    rename(&mut editor, "a.tw", "¦hp", "xp");
    assert_eq!(editor.told, [""; 0]);
    rename(&mut editor, "../far.tw", "¦hp", "xp");
    assert!(editor.told[0].contains("far.tw is not in the editor's folders"));
}

#[test]
fn a_new_name_gets_its_backticks_once() {
    for new_name in ["hit points", "`hit points`"] {
        let mut editor = Editor::on("var hp: int");
        let response = rename(&mut editor, "a.tw", "¦hp", new_name);
        editor.apply_all(&response["result"]);
        assert_eq!(editor.text("a.tw"), "var `hit points`: int");
    }
}

#[test]
fn a_refused_rename_says_why() {
    let mut editor = Editor::on("var hp: int\nvar xp: int\ntree A { hold }");
    let response = rename(&mut editor, "a.tw", "¦hp", "xp");
    assert_eq!(response["error"]["message"], "The name \"xp\" is taken");
    let response = editor.response("textDocument/prepareRename", editor.at("a.tw", "¦hold"));
    assert!(text(&response["error"]["message"]).contains("a part of the language"));
}

#[test]
fn use_lines_follow_files_and_folders_that_move() {
    for (moves, line) in [
        (&[("body.tw", "lib/body.tw")][..], "use \"../lib/body.tw\""),
        (&[("ai", "game/ai")], "use \"../../body.tw\""),
        (&[("ai/rat.tw", "new/rat.tw"), ("body.tw", "new/body.tw")], "use \"body.tw\""),
    ] {
        let mut editor = Editor::with(&FILES);
        let files = moves
            .iter()
            .map(|(old, new)| json!({ "oldUri": editor.uri(old), "newUri": editor.uri(new) }));
        let params = json!({ "files": files.collect::<Vec<_>>() });
        let edit = editor.ask("workspace/willRenameFiles", params);
        editor.apply_all(&edit);
        assert_eq!(editor.text("ai/rat.tw").lines().next(), Some(line));
    }
}

#[test]
fn formatting_touches_only_the_lines_that_differ() {
    let mut editor = Editor::on("var a: int\nvar b:int\nvar c: int\n");
    let edits = editor.ask("textDocument/formatting", editor.file("a.tw"));
    assert_eq!(editor.covered("a.tw", &edits[0]["range"]), "var b:int\n");
    assert_eq!(each(&edits, "newText"), ["var b: int\n"]);
    editor.replace("a.tw", "c: int", "c:");
    assert!(editor.ask("textDocument/formatting", editor.file("a.tw")).is_null());
}
