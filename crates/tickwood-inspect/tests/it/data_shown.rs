//! Explanations and drawings of constants, enums, queries, events with fields, slots and overrides.

use tickwood::{Catalog, Document, Source};
use tickwood_inspect::{draw, explain};

use crate::parse;

const PORTER: &str = include_str!("files/porter.tw");

fn variant(text: &str) -> Document {
    let source = Source::new("variant.tw", &format!("use \"porter.tw\"\n{text}"));
    Document::load_with(&source, |_| Ok::<_, &str>(PORTER.to_owned())).unwrap()
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let unwrapped = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(unwrapped.contains(phrase), "no \"{phrase}\" in:\n{text}");
    }
}

#[test]
fn each_item_and_node_is_explained() {
    assert_says(
        &explain(&parse(PORTER), &Catalog::new()),
        &[
            "A variable starts at `Calm`.",
            "It comes to `20`.",
            "`Haul` and `Rest` fill it.",
            "`ordered.what` reads the one that is being handled",
            "query Sites(range: float): [entity] An expression asks the game",
            "tree Haul(site: entity) fills Job Runs where a variable of its slot's type",
            "tree Porter The entry.",
            "Passes over a failed run",
            "among those for which `site != none` is true",
            "job(site) Runs the tree that this variable names",
            "Sends the event `ordered`, with `Job.Rest`, to this agent",
        ],
    );
}

#[test]
fn a_variant_shows_what_it_replaces() {
    let tuned = variant("override const reach: float = 9");
    assert_says(
        &explain(&tuned, &Catalog::new()),
        &["override const reach: float = 9 Replaces the constant", "tree Porter The entry."],
    );
    let text = draw::text(&tuned, &Catalog::new());
    assert!(text.starts_with("override const reach: float = 9\n\ntree Porter\n"), "{text}");

    let lazy = variant("override tree Rest(site: entity) fills Job { hold }");
    assert_says(&explain(&lazy, &Catalog::new()), &["Replaces the tree of this name"]);
    let text = draw::text(&lazy, &Catalog::new());
    assert_eq!(text, "override tree Rest(site: entity) fills Job\n└─ hold\n");
    for drawing in [draw::svg, draw::dot, draw::mermaid] {
        assert_says(&drawing(&lazy, &Catalog::new()), &["override"]);
    }
}

#[test]
fn each_drawing_has_the_data_and_the_slots_call() {
    let porter = parse(PORTER);
    for drawing in [draw::text, draw::svg, draw::dot, draw::mermaid] {
        let phrases =
            ["enum Mood", "const far", "slot Job", "event ordered", "query Worth", "fills Job"];
        assert_says(&drawing(&porter, &Catalog::new()), &phrases);
    }
    assert_says(&draw::dot(&porter, &Catalog::new()), &["[label=\"job(site)\", shape=folder"]);
    assert_says(&draw::svg(&porter, &Catalog::new()), &["runs its tree"]);
}
