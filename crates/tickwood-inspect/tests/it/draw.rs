use tickwood::document::{Item, Node, Tree};
use tickwood::{Catalog, Document, Status};
use tickwood_inspect::draw::{self, Outline, Svg};

use crate::{SENTRY, parse};

/// A tree whose name, node and label are all `text`.
fn named(text: &str) -> Document {
    let mut node = Node::new(text);
    node.label = Some(text.into());
    let mut document = Document::default();
    document.items.push(Item::Tree(Tree::new(text, node)));
    document
}

fn texts(svg: &str) -> Vec<String> {
    let xml = roxmltree::Document::parse(svg).unwrap();
    let texts = xml.descendants().filter(|it| it.has_tag_name("text"));
    texts.map(|it| it.text().unwrap_or_default().into()).collect()
}

#[test]
fn text_shows_states_transitions_and_hooks() {
    let expected = r#"tree Sentry
└─ machine
   ├─ any to failure on destroyed
   ├─ state Rounds
   │  ├─ to Alert on alarm
   │  ├─ to Alert when IntruderSeen
   │  └─ machine(history = true) "Beat"
   │     ├─ state Walking
   │     │  ├─ to Resting on done
   │     │  └─ Walk
   │     └─ state Resting
   │        └─ to Walking after 3s
   └─ state Alert
      ├─ to Alert on alarm
      ├─ to Rounds after 5s when !IntruderSeen
      ├─ enter
      │  └─ LampOn
      ├─ exit
      │  └─ LampOff
      └─ repeat(on_failure = continue)
         └─ Engage(reach = 40)

tree Engage(reach: float)
└─ selector
   ├─ guard(latch(health < 30, health > 60), abort = both) "Survive"
   │  └─ Retreat
   └─ reactive_selector
      ├─ sequence
      │  ├─ InRange(reach)
      │  └─ cooldown(1.5s)
      │     └─ Shoot
      └─ Approach
"#;
    assert_eq!(draw::text(&parse(SENTRY), &Catalog::new()), expected);
}

#[test]
fn places_count_nodes_as_the_document_does() {
    let document = parse(SENTRY);
    let tree = document.tree("Sentry").unwrap();
    let outline = Outline::of_tree(tree, &Catalog::new());
    for (index, node) in tree.nodes().enumerate() {
        let is_it = |row| outline.place(row).is_some_and(|it| (it.node, it.state) == (index, None));
        let text =
            outline.text_with(|row| is_it(row).then_some(Status::Failure), |_, it| it.into());
        assert!(text.contains(&format!("✗ {}", node.name)), "{text}");
    }
}

#[test]
fn every_format_shows_every_tree_and_arrow() {
    let document = parse(SENTRY);
    for format in [draw::dot, draw::mermaid, draw::svg] {
        let drawing = format(&document, &Catalog::new());
        for part in ["Sentry", "Approach", "Resting", "LampOff", "after 3s", "any state", "failure"]
        {
            assert!(drawing.contains(part), "{part} is missing from {drawing}");
        }
    }
}

#[test]
fn order_and_reactivity_are_drawn() {
    let document = parse("tree T { reactive_sequence { succeed; sequence { succeed; hold } } }");
    let dot = draw::dot(&document, &Catalog::new());
    assert!(dot.contains(r#"t0n0 -> t0n2 [label=" 2", style=dashed]"#), "{dot}");
    assert!(dot.contains(r#"t0n2 -> t0n3 [label=" 1"]"#), "{dot}");
    let mermaid = draw::mermaid(&document, &Catalog::new());
    assert!(mermaid.contains(r#"t0n0 -.-|"2"| t0n2"#), "{mermaid}");
    let svg = draw::svg(&document, &Catalog::new());
    assert_eq!(svg.matches("stroke-dasharray").count(), 2);
    assert!(texts(&svg).contains(&"rechecks every tick".into()));
}

#[test]
fn svg_marks_the_statuses_that_it_is_given() {
    let document = parse(SENTRY);
    let alert = |it: &draw::Place| (it.tree, it.node, it.state) == ("Sentry", 0, Some(1));
    let svg = Svg::new(&document, &Catalog::new())
        .with_statuses(|place| alert(place).then_some(Status::Running))
        .render();
    assert_eq!(svg.matches(r#"class="running""#).count(), 1);
    assert!(!draw::svg(&document, &Catalog::new()).contains(r#"class="idle""#));
}

#[test]
fn users_text_stays_text() {
    let catalog = Catalog::new();
    let document = named("<b>\"é\" &lt; \\N");
    assert!(texts(&draw::svg(&document, &catalog)).contains(&"<b>\"é\" &lt; \\N".into()));
    assert!(draw::dot(&document, &catalog).contains(r#"label="<b>\"é\" &amp;lt; \\N\n"#));
    let escaped = "\"#60;b#62;#34;é#34;#32;#38;lt#59;#32;#92;N<br>";
    assert!(draw::mermaid(&document, &catalog).contains(escaped));

    let document = named("a\u{1b}[2J\0\u{202e}\u{ffff}b");
    for format in [draw::text, draw::dot, draw::mermaid, draw::svg] {
        assert!(!format(&document, &catalog).contains(['\u{1b}', '\0', '\u{202e}', '\u{ffff}']));
    }
}

#[test]
fn mermaid_finds_no_statement_or_markup_in_a_label() {
    for (label, escaped) in [
        ("pick a direction LR", "pick a direction#32;LR"),
        ("a $$x$$", "a #36;#8288;#36;x#36;#8288;#36;"),
        (r"one\ntwo", "one#92;#8288;ntwo"),
        ("fa:fa-car", "fa#58;#8288;fa-car"),
    ] {
        let drawing = draw::mermaid(&named(label), &Catalog::new());
        assert!(drawing.contains(&format!("[\"{escaped}<br>")), "{drawing}");
    }
}

#[test]
fn what_mermaid_would_refuse_is_warned_of() {
    let warnings = |leaf: &str, count| {
        let document = parse(&format!("tree T {{ sequence {{ {} }} }}", leaf.repeat(count)));
        let warnings = draw::mermaid_warnings(&document, &Catalog::new());
        warnings.iter().map(ToString::to_string).collect::<String>()
    };
    assert_eq!(warnings("hold;", 500), "");
    assert!(warnings("hold;", 501).contains("has 501 edges, and Mermaid takes 500"));
    let long = warnings(&format!("hold \"{}\";", "a".repeat(200)), 250);
    assert!(long.contains("characters, and Mermaid takes 50000") && !long.contains("edges"));
}

#[test]
fn half_built_documents_are_drawn() {
    let document = parse(
        "tree Empty {}\ntree A { machine {} }\n\
         tree B { machine { state X at(0, 0) { to Nowhere; to Y }\nstate Y at(0, 0) { Unknown } } }",
    );
    let svg = draw::svg(&document, &Catalog::new());
    assert!(texts(&svg).contains(&"Unknown".into()) && !svg.contains("NaN"));
    assert!(draw::dot(&document, &Catalog::new()).contains("Nowhere"));
    assert!(texts(&draw::svg(&Document::default(), &Catalog::new())).is_empty());
}
