//! No output passes on a character that steers a terminal or reorders a line.

use serde_json::{Value as Json, json};

use crate::Folder;

const HIDDEN: &str = "\u{202e}\u{9b}\u{2028}\u{2066}\u{7f}";
const HIDDEN_IN_TW: &str = r"\u{202e}\u{9b}\u{2028}\u{2066}\u{7f}";

/// Each `@` stands for the characters.
const TREE: &str = r#"var `note@`: text = "text@"
event `bell@`
action `Act@`(`word@`: text)
condition `Sees@`

tree `Main@` {
  machine "machine@" {
    state `Calm@` {
      to `Alert@` on `bell@`
      to `Alert@` when `Sees@`
      sequence "ring@" { set(`note@` = "new@"); emit(`bell@`); `Act@`("one@") }
    }
    state `Alert@` {
      sequence "stuck@" { hold; `Act@`("two@") }
    }
  }
}

test "fails@" { tick(3); expect(actions(`Act@`)) }
"#;

fn folder() -> Folder {
    let behavior3 = json!({
        "title": "Main@",
        "description": "about@it",
        "root": "a",
        "custom_nodes": [{"name": "Do@", "category": "action", "description": "does@it"}],
        "nodes": {
            "a": {"name": "Sequence", "title": "all@", "properties": {"a@": "b@"}, "children": ["b"]},
            "b": {"name": "Do@", "description": "once@more", "properties": {"key@": "value@"}},
        },
    });
    Folder::with(&[
        ("main.tw", &TREE.replace('@', HIDDEN_IN_TW)),
        ("edited.tw", &TREE.replace("emit(", "hold; emit(").replace('@', HIDDEN_IN_TW)),
        ("main.json", &behavior3.to_string().replace('@', HIDDEN)),
    ])
}

#[test]
fn no_command_prints_them() {
    let folder = folder();
    for line in [
        "convert main.json",
        "run main.json --json",
        "check main.json",
        "check main.json --json",
        "run main.tw --ticks 3",
        "run main.tw --ticks 3 --json --record main.twr",
        "show main.tw",
        "show main.tw --format svg",
        "show main.tw --format dot",
        "show main.tw --format mermaid",
        "explain main.tw",
        "test main.tw",
        "log main.twr --all",
        "why main.twr sequence --draw",
        "replay main.twr --with edited.tw",
        "save-test main.twr",
    ] {
        let outcome = folder.run(line);
        assert!(outcome.code < 2 && !outcome.out.is_empty(), "{line}: {outcome:?}");
        let text = outcome.err + &outcome.out;
        assert!(!text.contains(|c| HIDDEN.contains(c)), "{line}: {text:?}");
    }
}

#[test]
fn json_still_holds_them() {
    let line = folder().run("run main.tw --ticks 1 --json").fine();
    let tick: Json = serde_json::from_str(&line).unwrap();
    assert_eq!(tick["vars"][format!("note{HIDDEN}")], format!("text{HIDDEN}"));
}
