//! `tickwood convert`, and other commands on imported files.

use crate::{Folder, finish};

const DOZE: &str = r#"{"title": "Doze", "root": "a", "nodes": {
  "a": {"name": "MemSequence", "children": ["b", "c"]},
  "b": {"name": "Wait", "properties": {"milliseconds": 200}},
  "c": {"name": "Snore"}}}"#;

const DOZE_TW: &str = "\
// [Behavior3] Runs until more than the duration has passed.
action b3.wait(duration: duration)

action Snore

tree Doze {
  sequence {
    b3.wait(200ms)
    Snore
  }
}
";

#[test]
fn prints_the_text_and_warns_on_standard_error() {
    let folder = Folder::with(&[("doze.txt", DOZE)]);
    let ran = folder.run("convert doze.txt");
    assert_eq!((ran.code, ran.out.as_str()), (0, DOZE_TW));
    assert!(ran.err.contains("`Snore` is not declared") && ran.err.contains("doze.txt:4:"));
    assert_eq!(folder.pipe("convert - -o -", DOZE).out, DOZE_TW);
}

#[test]
fn writes_a_formatted_file() {
    let folder = Folder::with(&[("doze.json", DOZE)]);
    let ran = folder.run("convert doze.json -o doze.tw");
    assert_eq!((ran.code, ran.out.as_str()), (0, ""));
    assert_eq!(folder.read("doze.tw"), DOZE_TW);
    assert_eq!(folder.run("fmt --check doze.tw").code, 0);
}

#[test]
fn native_lists_the_differences() {
    let ran = Folder::with(&[("doze.json", DOZE)]).run("convert doze.json --native");
    assert!(ran.out.contains("    wait(200ms)\n") && !ran.out.contains("b3."));
    assert!(ran.err.contains("`Wait` becomes `wait`"));
}

#[test]
fn no_file_is_lost() {
    let broken = DOZE.replace(r#""c"]"#, r#""x"]"#);
    let folder =
        Folder::with(&[("doze.json", DOZE), ("broken.json", &broken), ("old.tw", "// mine")]);
    let ran = folder.run("convert broken.json -o old.tw");
    assert_eq!((ran.code, ran.out.as_str()), (1, ""));
    assert!(ran.err.contains("node `a` (`MemSequence`) has no node `x`"), "{}", ran.err);
    assert_eq!(folder.run("convert doze.json -o ./doze.json").code, 2);
    assert_eq!(folder.run("fmt doze.json").code, 1);
    assert_eq!(folder.read("old.tw"), "// mine");
    assert_eq!(folder.read("doze.json"), DOZE);
}

#[test]
fn subgraphs_are_read_from_the_project() {
    let main = r#"{"rootNodeId": 1, "nodes": [
        {"id": 1, "type": "SubGraph", "subgraphPath": "Data/Common/Nap.json"}]}"#;
    let nap = r#"{"rootNodeId": 1, "nodes": [{"id": 1, "type": "Idle"}]}"#;
    let folder = Folder::with(&[("Data/AI/main.json", main), ("Data/Common/Nap.json", nap)]);
    let mut command = folder.command("convert main.json");
    command.current_dir(folder.path("Data/AI"));
    let ran = finish(command, "");
    assert_eq!(ran.err, "");
    assert!(ran.out.ends_with("tree Main {\n  Nap\n}\n\ntree Nap {\n  Idle\n}\n"), "{}", ran.out);
}

#[test]
fn other_files_are_told_so() {
    let files = [("package.json", r#"{"name": "game"}"#), ("empty.json", ""), ("notes.md", "# Hi")];
    let folder = Folder::with(&files);
    for (name, _) in files {
        let ran = folder.run(&format!("convert {name}"));
        assert!(ran.code == 1 && ran.err.contains("not a behavior tree"), "{}", ran.err);
    }
    let ran = folder.run("convert absent.json");
    assert!(ran.code == 1 && ran.err.contains("cannot read `absent.json`"), "{}", ran.err);
}

#[test]
fn other_commands_take_the_json_itself() {
    let folder = Folder::with(&[("doze.json", DOZE), ("script.json", r#"{"dt_ms": 100}"#)]);
    assert_eq!(folder.run("check doze.json").code, 0);
    let ran = folder.run("run doze.json --script script.json --ticks 4 --json");
    let ticks = ran.out.lines().map(|line| serde_json::from_str(line).unwrap());
    let statuses: Vec<_> = ticks.map(|tick: serde_json::Value| tick["status"].clone()).collect();
    // Behavior3's Wait ends only once its time is passed.
    assert_eq!(statuses, ["R", "R", "R", "S"], "{}", ran.err);
}

#[test]
fn a_nested_tree_and_its_subtree_serve_every_command() {
    let main = r#"{"name": "owl", "root": {"name": "Sequence", "children": [
        {"name": "Listen", "output": ["mouse"]}, {"name": "Hoot", "disabled": true},
        {"name": "Sequence", "path": "parts/dive.json"}]}}"#;
    let dive = r#"{"name": "dive", "root": {"name": "Grab", "input": ["mouse"]}}"#;
    let folder = Folder::with(&[("ai/birds/owl.json", main), ("ai/parts/dive.json", dive)]);
    assert_eq!(folder.run("check ai/birds/owl.json").code, 0);
    for command in ["convert", "show", "explain", "run --ticks 1"] {
        let ran = folder.run(&format!("{command} ai/birds/owl.json"));
        assert!(ran.code == 0 && ran.out.contains("Grab"), "{command}: {}{}", ran.out, ran.err);
        assert!(ran.err.contains("node `Hoot` is disabled"), "{command}: {}", ran.err);
    }
}

#[test]
fn a_tree_is_chosen_by_a_title_that_begins_with_a_digit() {
    let project = r#"{"trees": [
        {"id": "1", "title": "1_Ant", "root": "a", "nodes": {"a": {"name": "Dig"}}},
        {"id": "2", "title": "2_Bee", "root": "a", "nodes": {"a": {"name": "Buzz"}}}]}"#;
    let ran = Folder::with(&[("bugs.b3", project)]).run("run bugs.b3 --tree 2_Bee --ticks 1");
    assert!(ran.code == 0 && ran.out.contains("Buzz"), "{}", ran.err);
}
