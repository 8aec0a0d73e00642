use tickwood::Catalog;

use crate::{project, symbol, text};

/// `source` after renaming the name that `at` begins with, or the reason why not.
#[track_caller]
fn renamed(source: &str, at: &str, new_name: &str) -> String {
    let mut project = project(&[("a.tw", source)]);
    project
        .set_catalog(Catalog::from_manifest(&"action Hosts(n: int); event dawn".parse().unwrap()));
    match project.rename("a.tw", &symbol(&project, "a.tw", at), new_name) {
        Ok(change) => project.apply(&change).unwrap(),
        Err(refusal) => return refusal.to_string(),
    }
    text(&project, "a.tw").into()
}

#[test]
fn backticks_come_and_go_with_the_name() {
    let bare = "var pos: vec2\ntree A { check(pos.x > length(pos)) }";
    let quoted = "var `my pos`: vec2\ntree A { check(`my pos.x` > length(`my pos`)) }";
    assert_eq!(renamed(bare, "pos", "my pos"), quoted);
    assert_eq!(renamed(quoted, "my pos", "pos"), bare);
    assert_eq!(renamed("event`a b`", "`a b`", "c"), "event c");
}

#[test]
fn a_rename_reaches_every_step_of_a_test() {
    let source = "var hp: int; event hit; action Scan(out seen: int, far: bool = true)
        tree Main { hold }
        tree Fight(reach: int) { var combo: int; machine { state Idle { Scan(combo) } } }
        test \"t\" {
          run(Fight(reach = hp)); set(hp = 1, Fight.combo = 2); send(hit)
          answer(Scan(far = true), running) { set(seen = 1, hp = 2); emit(hit) }
          then(success) { set(seen = 2) }
          when_halted(Scan) { set(seen = 3) }
          tick
          expect(in_state(Idle), !failed(Scan), ran(Scan(far = true)), actions(Scan), Fight.combo > hp)
        }";
    for old in ["hp", "hit", "Scan", "seen", "far", "Fight", "reach", "combo", "Idle"] {
        assert_eq!(renamed(source, old, "Other"), source.replace(old, "Other"));
    }
}

#[test]
fn a_state_is_renamed_in_the_tests_that_can_reach_it() {
    let source = "tree A { machine { state Idle {} } }\ntree B { machine { state Idle { to Idle } } }\n\
                  test \"a\" { expect(in_state(Idle)) }\ntest \"b\" { run(B); expect(in_state(Idle)) }";
    let expected = "tree A { machine { state Idle {} } }\ntree B { machine { state Rest { to Rest } } }\n\
                    test \"a\" { expect(in_state(Idle)) }\ntest \"b\" { run(B); expect(in_state(Rest)) }";
    assert_eq!(renamed(source, "Idle { to", "Rest"), expected);
}

#[test]
fn each_refusal_gives_its_reason() {
    let source = "var hp: int; var on: bool; event hit; event dawn; action Go; action Hosts(n: int)
        tree A(far: int = 1) { var n: int; sequence { check(hp > far + n); wait(1s); Go; Gone
          machine { state Go {}; state Rest {} } } }
        test \"t\" { tick; expect(running, ran(Go)) }";
    let captured = |name: &str, line: usize| {
        format!("With the name \"{name}\", the name at a.tw:{line} would mean something else")
    };
    for (at, new_name, reason) in [
        ("hp", "on", "The name \"on\" is taken"),
        ("far", "n", "The name \"n\" is taken"),
        ("A(", "Hosts", "The name \"Hosts\" is taken"),
        ("hp", "far", &captured("far", 2)),
        ("n: int; seq", "hp", &captured("hp", 2)),
        ("A(", "wait", &captured("wait", 2)),
        ("on:", "running", &captured("running", 4)),
        ("hit", "done", "\"done\" is reserved for transitions"),
        ("Rest", "success", "\"success\" is reserved for transitions"),
        ("hit", "", "A name cannot be empty"),
        ("Go;", "Walk", "The test at a.tw:4 means more than one thing by \"Go\""),
        ("dawn", "dusk", "The game knows \"dawn\" by that name, so it must keep it"),
        ("n: int)", "m", "The game knows \"n\" by that name, so it must keep it"),
        ("wait", "pause", "\"wait\" is a part of the language"),
        ("Gone", "Here", "\"Gone\" is not declared in this project"),
    ] {
        assert_eq!(renamed(source, at, new_name), reason);
    }
    let broken = "var hp: int\ntree A { check(1 + * hp) }";
    assert_eq!(renamed(broken, "hp", "life"), "a.tw has a syntax error. Fix that first");
    let reason = "Not all files can be searched: cannot read `b.tw`: there is no such file";
    assert_eq!(renamed("var hp: int; use \"b.tw\"", "hp", "life"), reason);
}

#[test]
fn a_clash_in_another_user_of_the_file_refuses_it() {
    let project = project(&[
        ("lib.tw", "var hp: int"),
        ("a.tw", "use \"lib.tw\"\ntree A { check(hp > 0) }"),
        ("b.tw", "use \"lib.tw\"\nvar life: int"),
    ]);
    let refusal = project.rename("a.tw", &symbol(&project, "a.tw", "hp"), "life").unwrap_err();
    assert_eq!(refusal.to_string(), "The name \"life\" is taken");
}

#[test]
fn a_snapshot_in_a_test_is_warned_of() {
    let project = project(&[("a.tw", "var hp: int\ntest \"t\" { resume(\"AAAA\") }")]);
    let change = project.rename("a.tw", &symbol(&project, "a.tw", "hp"), "life").unwrap();
    let warning = "A test in a.tw resumes from a snapshot, which keeps the old name";
    assert_eq!(change.warnings(), [warning]);
}

#[test]
fn use_lines_follow_a_file_that_moves() {
    let files = [
        ("/p/ai/bat.tw", "use \"../lib/body.tw\"; use \"./wings.tw\" // both"),
        ("/p/lib/body.tw", "use \"/p/base.tw\""),
        ("/p/rat.tw", "use \"ai/bat.tw\""),
    ];
    let moved = |from, to| {
        let mut project = project(&files);
        project.apply(&project.move_file(from, to)).unwrap();
        files.map(|(path, _)| text(&project, path).to_owned())
    };
    let [bat, body, rat] = files.map(|(_, text)| text);
    // A line that still leads to its file stays as it is.
    let from_lib = "use \"../lib/body.tw\"; use \"../ai/wings.tw\" // both";
    assert_eq!(
        moved("/p/ai/bat.tw", "/p/lib/a \"b\".tw"),
        [from_lib, body, r#"use "lib/a \"b\".tw""#]
    );
    let to_a_drive = bat.replace("../lib/body.tw", "D:/body.tw");
    assert_eq!(moved("/p/lib/body.tw", "D:/body.tw"), [&to_a_drive, body, rat]);
}
