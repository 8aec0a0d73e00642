//! Tickwood's own requests: the picture and the tests.

use serde_json::{Value, json};

use crate::editor::{Editor, each, text};

const TWO: &str = "const pause: duration = 1s\ntree First { Second }\ntree Second {\n  machine {\n    \
    state `<b>` { to success after 1s; wait(pause) }\n  }\n}\n";

/// The text that each of these attributes points at.
fn pointed_at(editor: &Editor, picture: &Value, attribute: &str) -> Vec<String> {
    let name = editor.name(&picture["location"]["uri"]);
    let values = text(&picture["svg"]).split(attribute).skip(1);
    let covered = values.map(|rest| {
        let numbers = rest.split('"').nth(1).unwrap().split([':', '-']);
        let numbers: Vec<u32> = numbers.map(|it| it.parse().unwrap()).collect();
        let at = |first: usize| json!({ "line": numbers[first], "character": numbers[first + 1] });
        editor.covered(&name, &json!({ "start": at(0), "end": at(2) }))
    });
    covered.collect()
}

#[test]
fn the_picture_is_of_the_tree_at_the_cursor() {
    let mut editor = Editor::on(TWO);
    for (marked, tree) in [("¦const", "First"), ("{ ¦Second", "First"), ("¦tree Second", "Second")]
    {
        assert_eq!(editor.ask("tickwood/picture", editor.at("a.tw", marked))["tree"], tree);
    }
    let mut params = editor.at("a.tw", "¦wait");
    let picture = editor.ask("tickwood/picture", params.clone());
    assert_eq!(picture["whole"], true);
    assert!(
        text(&picture["svg"]).contains("&lt;b&gt;") && !text(&picture["svg"]).contains("First")
    );
    assert_eq!(pointed_at(&editor, &picture, "data-range"), ["`<b>`", "wait", "success"]);
    let spans =
        ["state `<b>` { to success after 1s; wait(pause) }", "wait(pause)", "success after 1s"];
    assert_eq!(pointed_at(&editor, &picture, "data-span"), spans);
    params["direction"] = "right".into();
    assert_ne!(editor.ask("tickwood/picture", params.clone())["svg"], picture["svg"]);
    editor.replace("a.tw", "(pause)", "(");
    assert_eq!(editor.ask("tickwood/picture", params)["whole"], false);
}

#[test]
fn a_variant_has_the_picture_of_its_entry() {
    let variant = "use \"two.tw\"\noverride const pause: duration = 2s";
    let mut editor = Editor::with(&[("two.tw", TWO), ("a.tw", variant), ("none.tw", "var a: int")]);
    let picture = editor.ask("tickwood/picture", editor.at("a.tw", "¦use"));
    assert_eq!(editor.place(&picture["location"]), "two.tw:2 tree First { Second }");
    assert!(editor.ask("tickwood/picture", editor.at("none.tw", "¦var")).is_null());
}

const TESTED: &str = "action Nap\ntree A { Nap }\ntest \"naps\" { tick; expect(running) }\n\
    test \"wakes\" { tick; expect(success) }\ntest \"naps\" { dance }\n";

#[test]
fn tests_are_listed_for_one_file_or_all() {
    let mut editor = Editor::with(&[("a.tw", TESTED), ("b.tw", "test \"other\" {}")]);
    let all = editor.ask("tickwood/tests", json!({}));
    assert_eq!(each(&all, "name"), ["naps", "wakes", "naps", "other"]);
    let one = editor.ask("tickwood/tests", editor.file("b.tw"));
    assert_eq!(editor.place(&one[0]["location"]), "b.tw:1 \"other\"");
}

#[test]
fn tests_run_on_unsaved_text() {
    let mut editor = Editor::on(TESTED);
    let mut params = editor.file("a.tw");
    let results = editor.ask("tickwood/runTests", params.clone());
    assert_eq!(each(&results, "outcome"), ["passed", "failed", "error"]);
    let failure = &results[1]["messages"][0];
    assert_eq!(editor.place(&failure["location"]), "a.tw:4 success");
    assert!(text(&failure["text"]).contains("▶ Nap  running"), "{failure}");
    assert_eq!(editor.place(&results[2]["messages"][0]["location"]), "a.tw:5 dance");

    params["names"] = json!(["wakes"]);
    editor.replace("a.tw", "{ Nap }", "{ succeed }");
    assert_eq!(each(&editor.ask("tickwood/runTests", params.clone()), "outcome"), ["passed"]);
    editor.replace("a.tw", "succeed", "succeed(");
    assert_eq!(each(&editor.ask("tickwood/runTests", params), "outcome"), ["error"]);
}

#[test]
fn the_picture_in_a_test_is_of_the_tree_that_it_runs() {
    let mut editor = Editor::on(
        "tree A { hold }\ntree B { hold }\ntree C { hold }\ntest \"a\" { tick }\ntest \"b\" { run(B) }",
    );
    for (marked, tree) in [("¦tick", "A"), ("¦run", "B")] {
        assert_eq!(editor.ask("tickwood/picture", editor.at("a.tw", marked))["tree"], tree);
    }
}

#[test]
fn the_list_of_tests_is_as_new_as_the_disk() {
    let mut editor = Editor::with(&[]);
    for name in ["one", "two"] {
        editor.write("a.tw", format!("test \"{name}\" {{}}"));
        assert_eq!(each(&editor.ask("tickwood/tests", editor.file("a.tw")), "name"), [name]);
    }
    editor.write("b.tw", "test \"three\" {}");
    assert_eq!(each(&editor.ask("tickwood/tests", json!({})), "name"), ["two", "three"]);
}
