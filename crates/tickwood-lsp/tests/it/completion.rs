//! Completion and signature help, in files that are half typed.

use serde_json::{Value, json};

use crate::editor::{Editor, each, list, text};

const BODY: &str = "enum Stance { Calm, Wary }\nevent hit(amount: float, by: entity)\n// What is *left*.\n\
    var hp: float\nvar `is awake`: bool\n// Swings.\naction Attack(`pórtée`: float, times: int = 1)\n";

/// Asks at the end of `typed`.
fn ask(request: &str, typed: &str) -> (Editor, Value) {
    let mut editor = Editor::with(&[("body.tw", BODY)]);
    editor.open_text("a.tw", &format!("use \"body.tw\"\n{typed}"));
    let answer = editor.ask_at(request, "a.tw", &format!("{typed}¦"));
    (editor, answer)
}

#[test]
fn each_place_has_its_own_words() {
    for (typed, wanted, unwanted) in [
        ("tr", "tree", "sequence"),
        ("tree A { sequence { Att", "Attack", "hp"),
        ("tree A { b3.", "b3.wait", "hp"),
        ("tree A { Attack(2, ", "times =", "sequence"),
        ("tree A { guard(hp > 0, abort = ", "lower", "hp"),
        ("tree A { guard(h", "hp", "Attack"),
        ("tree A { guard(hit.", "hit.amount", "hp"),
        ("tree A { guard(Stance.", "Stance.Wary", "hp"),
        ("tree A { machine { state Rest {}\nstate Run { to ", "Rest", "hp"),
        ("tree A { machine { state Run { to Run on ", "hit", "hp"),
    ] {
        let (_, items) = ask("completion", typed);
        let labels = each(&items, "label");
        assert!(labels.contains(&wanted) && !labels.contains(&unwanted), "{typed}: {labels:?}");
    }
}

#[test]
fn an_item_replaces_what_has_been_typed() {
    for (typed, label, result) in [
        ("tree A { guard(Stance.W", "Stance.Wary", "guard(Stance.Wary"),
        ("tree A { guard(is", "is awake", "guard(`is awake`"),
        ("tree A { Attack(1, ti", "times =", "Attack(1, times = "),
    ] {
        let (mut editor, items) = ask("completion", typed);
        let item = list(&items).iter().find(|it| it["label"] == label).unwrap();
        editor.apply("a.tw", &json!([item["textEdit"]]));
        assert!(editor.text("a.tw").ends_with(result), "{}", editor.text("a.tw"));
    }
}

#[test]
fn an_argument_that_has_its_sign_gets_no_second() {
    let mut editor = Editor::on("action Swing(power: int)\ntree A { Swing(po = 1) }");
    let items = editor.ask_at("completion", "a.tw", "(po¦ =");
    let item = list(&items).iter().find(|it| it["label"] == "power =").unwrap();
    assert_eq!(item["textEdit"]["newText"], "power");
}

#[test]
fn values_of_the_wanted_type_come_first_and_then_arguments() {
    let tree = "var stance: Stance\naction Pose(how: Stance)\ntree A {";
    let stances = ["Stance.Calm", "Stance.Wary", "stance"];
    for (typed, next) in [
        ("Pose(", "how ="),
        ("Pose(how = ", "hp"),
        ("set(stance = ", "hp"),
        ("guard(stance != ", "hp"),
    ] {
        let (_, items) = ask("completion", &format!("{tree} {typed}"));
        let mut sorted = list(&items).to_vec();
        sorted.sort_by_key(|it| text(&it["sortText"]).to_owned());
        let sorted = Value::from(sorted);
        assert_eq!(each(&sorted, "label")[..4], [&stances[..], &[next]].concat(), "{typed}");
    }
}

#[test]
fn an_item_has_its_type_and_description() {
    let (_, items) = ask("completion", "tree A { guard(");
    let item = |label| list(&items).iter().find(|it| it["label"] == label).unwrap();
    assert_eq!(item("hp")["detail"], "float");
    assert_eq!(item("hp")["documentation"]["value"], r"What is \*left\*.");
    assert_eq!(item("hp")["labelDetails"]["description"], "float");
    assert_eq!(item("sqrt")["documentation"]["value"], "The square root.");
}

#[test]
fn signature_help_marks_the_parameter_that_is_being_given() {
    let attack = "Attack(pórtée: float, times: int = 1)";
    for (typed, label, active) in [
        ("tree A { Attack(", attack, "pórtée: float"),
        ("tree A { Attack((1 + 2) * 3, ", attack, "times: int = 1"),
        ("tree A { Attack(times = ", attack, "times: int = 1"),
        ("tree A { Attack(clamp(hp, ", "clamp(a, low, high)", "low"),
        ("tree A { wait(1s, ", "wait(duration: duration, max?: duration)", "max?: duration"),
        ("tree A { emit(hit(1, ", "hit(amount: float, by: entity)", "by: entity"),
        ("const c: int = max(", "max(a, b)", "a"),
        ("test \"t\" { advance(1s, dt = ", "advance(duration, dt)", "dt"),
    ] {
        let (_, help) = ask("signatureHelp", typed);
        let signature = &help["signatures"][0];
        assert_eq!(signature["label"], label, "{typed}");
        let index = |value: &Value| value.as_u64().unwrap() as usize;
        let offsets = &signature["parameters"][index(&help["activeParameter"])]["label"];
        let units: Vec<_> = text(&signature["label"]).encode_utf16().collect();
        assert_eq!(
            String::from_utf16_lossy(&units[index(&offsets[0])..index(&offsets[1])]),
            active
        );
    }
    assert!(ask("signatureHelp", "action max(").1.is_null());
    assert!(ask("signatureHelp", "tree A { Attack(1) ").1.is_null());
}

#[test]
fn nothing_is_offered_inside_a_number_a_text_or_a_comment() {
    for typed in ["tree A { wait(1.", "tree A { hold \"", "tree A { hold \"a\"", "// See hit."] {
        assert_eq!(ask("completion", typed).1, json!([]), "{typed}");
    }
}

#[test]
fn a_use_line_is_offered_the_files_that_close_no_cycle() {
    let files = [("body.tw", ""), ("ai/bat.tw", ""), ("user.tw", "use \"ai/rat.tw\"")];
    for (typed, result) in
        [("use \"b\n", "use \"../body.tw\n"), ("use \"bo\"", "use \"../body.tw\"")]
    {
        let mut editor = Editor::with(&files);
        editor.open_text("ai/rat.tw", typed);
        editor.ask("workspace/symbol", json!({ "query": "" }));
        let items = editor.ask_at("completion", "ai/rat.tw", "\"b¦");
        assert_eq!(each(&items, "label"), ["bat.tw", "../body.tw"]);
        editor.apply("ai/rat.tw", &json!([items[1]["textEdit"]]));
        assert_eq!(editor.text("ai/rat.tw"), result);
    }
}

#[test]
fn a_node_on_a_line_of_its_own_gets_its_parentheses_and_braces() {
    let snippets = json!({ "completion": { "completionItem": { "snippetSupport": true } } });
    let file = "action `$x`(n: int)\ntree A {\n  sequence {\n    here\n    there(1)\n  }\n}";
    let mut editor = Editor::able_to(json!({ "textDocument": snippets }), &[("a.tw", file)]);
    for (marked, label, inserted) in [
        ("h¦ere", "$x", r"`\$x`($0)"),
        ("h¦ere", "guard", "guard($1) {\n\t$0\n}"),
        ("h¦ere", "machine", "machine {\n\t$0\n}"),
        ("h¦ere", "hold", "hold"),
        ("t¦here", "$x", "`$x`"),
    ] {
        let items = editor.ask_at("completion", "a.tw", marked);
        let item = list(&items).iter().find(|it| it["label"] == label).unwrap();
        assert_eq!(item["textEdit"]["newText"], inserted);
        assert_eq!(item["insertTextFormat"] == 2, inserted.contains("$0"));
        if label == "$x" {
            assert_eq!(
                [&item["detail"], &item["labelDetails"]["description"]],
                ["`$x`(n: int)", "action"]
            );
        }
    }
}
