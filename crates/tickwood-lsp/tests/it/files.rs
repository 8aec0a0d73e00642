//! Problems follow buffers and the disk. This editor watches no files.

use std::fs;

use serde_json::json;

use crate::editor::{Editor, text};

const BODY: (&str, &str) = ("body.tw", "var hp: int\naction Bite\n");
const RAT: (&str, &str) =
    ("ai/rat.tw", "use \"../body.tw\"\ntree Rat { guard(hp > 0) { Bite } }\n");

#[test]
fn an_error_comes_and_goes_as_it_is_typed() {
    let mut editor = Editor::on("tree Rat { wait(1s) }");
    editor.sees("a.tw", &[]);
    editor.replace("a.tw", "wait", "wiat");
    let found = &editor.sees("a.tw", &["unknown-node"])[0];
    assert_eq!(editor.covered("a.tw", &found["range"]), "wiat");
    assert_eq!(found["message"], "there is no node named `wiat`\nhelp: did you mean `wait`?");
    assert_eq!(found["severity"], 1);
    editor.change("a.tw", json!([{ "text": "tree Rat { hold }" }]));
    editor.sees("a.tw", &[]);
}

#[test]
fn lints_wait_until_the_errors_are_gone() {
    let mut editor =
        Editor::on("action Aim\naction Fire\ntree T { reactive_sequence { Aim; Fire; No } }");
    editor.sees("a.tw", &["unknown-node"]);
    editor.replace("a.tw", "; No", "");
    assert_eq!(editor.sees("a.tw", &["restarting-checklist"])[0]["severity"], 2);
}

#[test]
fn the_users_of_an_unsaved_buffer_are_checked_again() {
    let mut editor = Editor::with(&[BODY, RAT]);
    editor.open("body.tw");
    editor.replace("body.tw", "hp", "health");
    editor.sees("ai/rat.tw", &["unknown-name"]);
    editor.close("body.tw");
    editor.sees("ai/rat.tw", &[]);
}

#[test]
fn files_are_written_deleted_and_made_behind_the_editors_back() {
    let mut editor = Editor::with(&[BODY, RAT]);
    editor.open("ai/rat.tw");
    editor.sees("ai/rat.tw", &[]);
    // Of the same length, and perhaps with the same time.
    editor.write("body.tw", "var xp: int\naction Bite\n");
    editor.sees("ai/rat.tw", &["unknown-name"]);
    fs::remove_file(editor.path("body.tw")).unwrap();
    let found = editor.sees("ai/rat.tw", &["unreadable", "unknown-name", "unknown-node"]);
    assert!(text(&found[0]["message"]).contains("there is no such file"));
    editor.write("body.tw", BODY.1);
    editor.sees("ai/rat.tw", &[]);

    editor.write("new/bat.tw", "tree Bat { Flap }");
    editor.sees("new/bat.tw", &["unknown-node"]);
    fs::remove_dir_all(editor.path("new")).unwrap();
    editor.sees("new/bat.tw", &[]);
}

#[test]
fn a_buffer_outlives_its_file() {
    let mut editor = Editor::with(&[("a.tw", "tree A { Nap }")]);
    editor.open("a.tw");
    editor.sees("a.tw", &["unknown-node"]);
    fs::remove_file(editor.path("a.tw")).unwrap();
    editor.connection.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert!(editor.ask_at("hover", "a.tw", "tree ¦A").is_object());
    editor.close("a.tw");
    editor.sees("a.tw", &[]);
}

#[test]
fn an_error_in_a_used_file_is_shown_there_once() {
    let user = "use \"../lib.tw\"\ntree A { Part }";
    let mut editor =
        Editor::with(&[("../lib.tw", "tree Part { Nap }"), ("a.tw", user), ("b.tw", user)]);
    editor.open("b.tw");
    editor.sees("../lib.tw", &["unknown-node"]);
    editor.sees("b.tw", &[]);
    editor.write("../lib.tw", "tree Part { wait(soon) }");
    editor.sees("../lib.tw", &["unknown-name"]);
    editor.write("a.tw", "");
    editor.replace("b.tw", user, "");
    editor.sees("../lib.tw", &[]);
}

#[test]
fn a_file_outside_the_folder_is_checked_while_it_is_open() {
    let mut editor = Editor::with(&[("../body.tw", BODY.1), ("../far/rat.tw", RAT.1)]);
    editor.open("../far/rat.tw");
    editor.sees("../far/rat.tw", &[]);
    editor.replace("../far/rat.tw", "Bite", "Bit");
    editor.sees("../far/rat.tw", &["unknown-node"]);
    editor.close("../far/rat.tw");
    editor.sees("../far/rat.tw", &[]);
    assert_eq!(editor.ask("workspace/symbol", json!({ "query": "" })), json!([]));
}

#[test]
fn an_untitled_buffer_uses_files_from_the_first_folder() {
    let mut editor = Editor::with(&[BODY]);
    editor.open_text("untitled:Untitled-1", "use \"body.tw\"\ntree T { sequence { Bite; Nap } }");
    editor.sees("untitled:Untitled-1", &["unknown-node"]);
    let found = editor.ask_at("definition", "untitled:Untitled-1", "¦Bite");
    assert_eq!(editor.places(&found), ["body.tw:2 Bite"]);
    editor.close("untitled:Untitled-1");
    editor.sees("untitled:Untitled-1", &[]);
}

#[test]
fn a_drive_letter_is_one_in_either_case() {
    let [body, rat] = ["file:///c%3A/My%20Game/body.tw", "file:///C:/My%20Game/ai/rat.tw"];
    let mut editor = Editor::with(&[]);
    editor.open_text(rat, RAT.1);
    editor.open_text(body, BODY.1);
    editor.sees(rat, &[]);
    assert_eq!(editor.ask_at("definition", rat, "¦hp")[0]["uri"], body);
}

#[test]
fn folders_are_added_and_removed() {
    let mut editor = Editor::with(&[("../more/a.tw", "tree A { Nap }")]);
    let more = json!([{ "uri": editor.uri("../more"), "name": "more" }]);
    let method = "workspace/didChangeWorkspaceFolders";
    editor.connection.notify(method, json!({ "event": { "added": more, "removed": [] } }));
    editor.sees("../more/a.tw", &["unknown-node"]);
    editor.connection.notify(method, json!({ "event": { "added": [], "removed": more } }));
    editor.sees("../more/a.tw", &[]);
}

#[test]
fn hidden_folders_and_build_caches_are_not_searched() {
    let files = [
        (".git/a.tw", "var a: int"),
        ("out/CACHEDIR.TAG", ""),
        ("out/b.tw", "var b: int"),
        ("C.TW", "var c: int"),
    ];
    let found = Editor::with(&files).ask("workspace/symbol", json!({ "query": "" }));
    assert_eq!(crate::editor::each(&found, "name"), ["c"]);
}

#[cfg(unix)]
#[test]
fn a_file_is_one_by_whichever_link_it_is_opened() {
    let mut editor = Editor::with(&[BODY, RAT]);
    std::os::unix::fs::symlink(editor.path(""), editor.path("../link")).unwrap();
    editor.open("../link/body.tw");
    editor.replace("../link/body.tw", "hp", "health");
    editor.sees("ai/rat.tw", &["unknown-name"]);
}

#[test]
fn huge_and_binary_files_are_problems_like_any_other() {
    let huge = "/".repeat(tickwood::limits::FILE_BYTES + 1);
    let mut editor =
        Editor::with(&[("huge.tw", &huge), ("binary.tw", "var\0"), ("a.tw", "use \"huge.tw\"")]);
    editor.sees("huge.tw", &["too-large"]);
    editor.sees("binary.tw", &["not-text"]);
    editor.open_text("binary.tw", &huge);
    editor.sees("binary.tw", &["too-large"]);
    assert!(editor.ask("textDocument/foldingRange", editor.file("binary.tw")).is_null());
    editor.change("binary.tw", json!([{ "text": "tree A { hold }" }]));
    editor.sees("binary.tw", &[]);
    fs::remove_file(editor.path("huge.tw")).unwrap();
    editor.sees("a.tw", &["unreadable"]);
    editor.sees("huge.tw", &[]);
}
