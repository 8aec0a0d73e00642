//! Symbols, folds and colors.

use serde_json::{Value, json};

use crate::editor::{Editor, each, list, text};

const GUARD: &str = "\
use \"b.tw\"
use \"c.tw\"
// One line,
// and another.
enum Stance { Calm, Wary }
shared var alarm: bool // For all.
instant action Shout(
  loud: bool,
)
tree Guard {
  var stance: Stance
  machine {
    state Watch {
      guard(alarm) \"Alarmed\" { Shout(true) }
    }
    state Rest {}
  }
}
test \"\" { tick }
";

/// Each symbol, indented, with the first and last word of its text.
fn outline(editor: &Editor, symbols: &Value, indent: &str) -> String {
    let mut lines = String::new();
    for symbol in list(symbols) {
        let covered = editor.covered("a.tw", &symbol["range"]);
        assert!(covered.contains(&editor.covered("a.tw", &symbol["selectionRange"])));
        let words: Vec<_> = covered.split_whitespace().collect();
        lines += &format!(
            "{indent}{}: {} {}\n",
            text(&symbol["name"]),
            words[0],
            words[words.len() - 1]
        );
        lines += &outline(editor, &symbol["children"], &format!("{indent}  "));
    }
    lines
}

#[test]
fn symbols_nest_as_they_are_written() {
    let mut editor = Editor::on(GUARD);
    let symbols = editor.ask("textDocument/documentSymbol", editor.file("a.tw"));
    let expected = "\
Stance: enum }
  Calm: Calm Calm
  Wary: Wary Wary
alarm: shared bool
Shout: instant )
Guard: tree }
  stance: var Stance
  Watch: state }
    Alarmed: guard(alarm) }
  Rest: state {}
\"\": test }
";
    assert_eq!(outline(&editor, &symbols, ""), expected);
}

#[test]
fn symbols_are_listed_and_searched() {
    let mut editor = Editor::able_to(json!({}), &[("a.tw", GUARD), ("b.tw", "var stamina: int")]);
    let listed = editor.ask("textDocument/documentSymbol", editor.file("a.tw"));
    assert_eq!([&listed[1]["name"], &listed[1]["containerName"]], ["Calm", "Stance"]);
    let found = editor.ask("workspace/symbol", json!({ "query": "STn" }));
    assert_eq!(each(&found, "name"), ["Stance", "stance", "stamina"]);
    assert_eq!(editor.place(&found[2]["location"]), "b.tw:1 var stamina: int");
}

#[test]
fn folds_leave_the_closing_line_in_sight() {
    let mut editor = Editor::on(GUARD);
    let folds = editor.ask("textDocument/foldingRange", editor.file("a.tw"));
    let expected = json!([
        { "startLine": 0, "endLine": 1, "kind": "imports" },
        { "startLine": 2, "endLine": 3, "kind": "comment" },
        { "startLine": 6, "endLine": 7 },
        { "startLine": 9, "endLine": 16 },
        { "startLine": 11, "endLine": 15 },
        { "startLine": 12, "endLine": 13 },
    ]);
    assert_eq!(folds, expected);
}

/// Each token as `text:type.modifier`.
fn colors(editor: &mut Editor, request: &str, params: Value) -> String {
    let tokens = editor.ask(&format!("textDocument/semanticTokens/{request}"), params);
    let legend = &editor.capabilities["semanticTokensProvider"]["legend"];
    let numbers: Vec<_> =
        list(&tokens["data"]).iter().map(|it| it.as_u64().unwrap() as usize).collect();
    let mut line = 0;
    let mut column = 0;
    let mut words = Vec::new();
    for &[down, right, length, ty, modifiers] in numbers.as_chunks().0 {
        line += down;
        column = if down == 0 { column + right } else { right };
        let at = |column| json!({ "line": line, "character": column });
        let covered =
            editor.covered("a.tw", &json!({ "start": at(column), "end": at(column + length) }));
        let mut word = format!("{covered}:{}", text(&legend["tokenTypes"][ty]));
        for bit in (0..3).filter(|bit| modifiers >> bit & 1 == 1) {
            word += &format!(".{}", text(&legend["tokenModifiers"][bit]));
        }
        words.push(word);
    }
    words.join(" ")
}

#[test]
fn a_word_is_colored_by_what_it_means() {
    let lines = [
        (
            "enum E { A } // 😀",
            "enum:keyword E:enum.declaration A:enumMember.declaration // 😀:comment",
        ),
        (
            "const to: E = E.A",
            "const:keyword to:variable.declaration.readonly E:enum =:operator E:enum A:enumMember",
        ),
        (
            "event hit(by: int)",
            "event:keyword hit:event.declaration by:property.declaration int:type.defaultLibrary",
        ),
        ("action wait", "action:keyword wait:function.declaration"),
        ("tree T { machine {", "tree:keyword T:class.declaration machine:keyword.defaultLibrary"),
        (
            "state S { to S; wait \"x\"",
            "state:keyword S:namespace.declaration to:keyword S:namespace wait:function \"x\":string",
        ),
        (
            "guard(abs(hit.by) > 1,",
            "guard:keyword.defaultLibrary abs:function.defaultLibrary hit:event by:property >:operator 1:number",
        ),
        ("abort = lower) { Nap }", "abort:parameter =:operator lower:keyword"),
    ];
    let mut editor = Editor::on(&lines.map(|(line, _)| line).join("\n"));
    let mut params = editor.file("a.tw");
    assert_eq!(
        colors(&mut editor, "full", params.clone()),
        lines.map(|(_, colors)| colors).join(" ")
    );
    params["range"] =
        json!({ "start": { "line": 3, "character": 0 }, "end": { "line": 4, "character": 0 } });
    assert_eq!(colors(&mut editor, "range", params), lines[3].1);
}
