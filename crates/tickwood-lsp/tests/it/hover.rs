//! What a hover says.

use serde_json::json;

use crate::editor::{Editor, text};

const GUARD: &str = "\
// How calm it is.
enum Stance {
  Calm // At ease.
  Wary
}
const reach: float = 2
// A blow.
event hit(amount: float)
// What is left.
var hp: float = 100
// [Combat] Swings.
action Attack(range: float = 1)
query Threat: float

// Keeps the gate.
tree Guard(pace: duration = 1s) {
  var stance: Stance
  machine {
    // On duty.
    state Watch {
      to Watch on hit when hit.amount > Threat
      force_success {
        guard(stance == Stance.Calm && sqrt(hp) > 1) { Attack(range = reach) }
      }
      wait(pace)
    }
  }
}

test \"ticks\" { tick }
";

fn hover(editor: &mut Editor, marked: &str) -> String {
    text(&editor.ask_at("hover", "a.tw", marked)["contents"]["value"]).into()
}

#[test]
fn a_name_has_its_declaration_and_its_doc_line() {
    let mut editor = Editor::on(GUARD);
    for (marked, head, words) in [
        ("(¦hp)", "var hp: float = 100", "What is left."),
        ("{ ¦Attack", "action Attack(range: float = 1)", "Swings."),
        ("(¦range =", "range: float = 1", "A parameter of `Attack`."),
        ("= ¦reach", "const reach: float = 2", ""),
        ("> ¦Threat", "query Threat: float", ""),
        ("on ¦hit", "event hit(amount: float)", "A blow."),
        ("hit.am¦ount", "amount: float", "A field of the event `hit`."),
        ("¦Stance.Calm", "enum Stance { Calm, Wary }", "How calm it is."),
        ("Stance.C¦alm", "Stance.Calm", "At ease."),
        ("(¦stance", "var stance: Stance", ""),
        ("(¦pace)", "pace: duration = 1s", "A parameter of `Guard`."),
        ("¦sqrt", "sqrt(x)", "The square root."),
        ("¦when", "when", "Holds while this is true."),
        ("{ ¦tick }", "tick(count, dt)", "Ticks. `dt` is 100 ms by default."),
    ] {
        let expected = format!("```tickwood\n{head}\n```\n\n{words}");
        assert_eq!(hover(&mut editor, marked), expected.trim_end());
    }
}

#[test]
fn a_branch_has_what_explain_says() {
    let explained = tickwood_inspect::explain(&GUARD.parse().unwrap(), &tickwood::Catalog::new());
    let explained = explained.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut editor = Editor::on(GUARD);
    for marked in
        ["¦force_success", "¦guard(", "¦machine", "state ¦Watch", "to ¦Watch", "tree ¦Guard"]
    {
        let hover = hover(&mut editor, marked);
        let paragraphs: Vec<_> = hover.split("\n\n").collect();
        assert_eq!(paragraphs.len(), 4, "{hover}");
        assert!(explained.contains(paragraphs[3]), "{hover}");
    }
}

#[test]
fn a_users_text_stays_text() {
    for (comment, markdown) in [
        ("![x](http://a.b) <img> &lt;", r"!\[x\](http\://a.b) \<img\> \&lt;"),
        ("# *big* _one_ my_var www.a.b", r"\# \*big\* \_one\_ my_var www\.a.b"),
        ("1. `<b>` and ``<i>` \u{1b}", "1\\. `<b>` and \\`\\`\\<i\\>\\` \u{fffd}"),
        ("`a``<b>", r"\`a\`\`\<b\>"),
    ] {
        let mut editor = Editor::on(&format!("// {comment}\nvar a: text = \"```\""));
        let expected = format!("````tickwood\nvar a: text = \"```\"\n````\n\n{markdown}");
        assert_eq!(hover(&mut editor, "var ¦a"), expected);
    }
}

#[test]
fn an_editor_without_markdown_gets_plain_text() {
    let mut editor = Editor::able_to(json!({}), &[("a.tw", "// *Left*.\nvar hp: int")]);
    let contents = &editor.ask_at("hover", "a.tw", "¦hp")["contents"];
    assert_eq!(*contents, json!({ "kind": "plaintext", "value": "var hp: int\n\n*Left*." }));
}
