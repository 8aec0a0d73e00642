//! Keeping breakpoints between runs.

use tickwood::Catalog;
use tickwood_editor::debug::{Debugger, SavedBreakpoints};
use tickwood_editor::{Editor, Event};

const TEXT: &str =
    "tree Main { machine { state Calm { wait(1s) }; state Hunt { hold \"chase\" } } }";

/// Users have this stored, so it is never rewritten.
const SAVED: &str = r#"[
  {"tree":"Main","node":0,"state":1,"head":"Hunt","on":["start"],"any_agent":false,"condition":""},
  {"tree":"Main","node":1,"state":null,"head":"wait(1s)","on":["start"],"any_agent":false,"condition":""},
  {"tree":"Main","node":2,"state":null,"head":"chase","on":["halt","failure"],"any_agent":true,"condition":"hp < 3"}
]"#;

fn restored(text: &str) -> (Editor, Debugger) {
    let mut editor = Editor::new(Catalog::new());
    editor.open("main.tw", text);
    let mut debugger = Debugger::new();
    debugger.restore_breakpoints(&mut editor, &serde_json::from_str(SAVED).unwrap());
    debugger.show(&mut editor, None, None);
    (editor, debugger)
}

#[test]
fn saved_breakpoints_come_back_whole() {
    let (editor, mut debugger) = restored(TEXT);
    let saved: SavedBreakpoints = serde_json::from_str(SAVED).unwrap();
    assert_eq!(debugger.save_breakpoints(&editor), saved);
    for name in ["Hunt", "wait", "chase"] {
        debugger.handle(&Event::ToggleBreakpoint(editor.find(name).unwrap()));
    }
    assert!(debugger.save_breakpoints(&editor).is_empty());
}

#[test]
fn they_find_their_nodes_in_a_file_that_has_changed_and_never_another() {
    let changed =
        TEXT.replace("state Calm { wait(1s) }", "state Nap { hold }; state Calm { hold }");
    let (editor, debugger) = restored(&changed);
    let has = |name| editor.overlay().unwrap().has_breakpoint(&editor.find(name).unwrap());
    assert!(has("Hunt") && has("chase"));
    assert_eq!(debugger.breakpoint_count(), 2);
}
