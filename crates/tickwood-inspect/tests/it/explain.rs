use tickwood::Catalog;
use tickwood::catalog::BuiltinId;
use tickwood::document::{Arg, Expr, Node};
use tickwood_inspect::colors::Family;
use tickwood_inspect::{explain, explain_node};

use crate::{SENTRY, parse};

fn said(node: &str) -> String {
    let document = parse(&format!("action A\naction B\ntree T {{ {node} }}"));
    let root = document.tree("T").unwrap().root.as_ref().unwrap();
    explain_node(root, &Catalog::new().with_document(&document))
}

#[test]
fn a_whole_file_reads_as_stored() {
    assert_eq!(
        explain(&parse(SENTRY), &Catalog::new()),
        include_str!("files/sentry.explained.txt")
    );
}

#[test]
fn nodes_say_what_they_do_and_which_result_they_change() {
    for (node, expected) in [
        ("invert { A }", "the success of `A` into failure, and its failure into success"),
        ("force_failure { A }", "the success of `A` into failure. Failure and running pass"),
        ("repeat(3) { A }", "succeeds when that has happened 3 times. Failure passes"),
        ("repeat(-1) { A }", "It never succeeds."),
        ("repeat(0) { A }", "Never runs `A`, and succeeds at once."),
        ("repeat(on_failure = continue) { A }", "the success or failure of `A` into running"),
        ("retry(1) { A }", "It fails when that has happened once. Success passes"),
        ("cooldown(2s) { A }", "For 2s after `A` succeeds, fails"),
        ("cooldown(2s, from = finish) { A }", "after `A` succeeds or fails"),
        ("timeout(1s) { A \"Go\" }", "Turns running into failure, and halts \"Go\""),
        ("guard(x) { A }", "If it turns false later, halts"),
        ("guard(x, lower) { A }", "a change does not stop it"),
        ("sequence { invert { check(x) }; A; B }", "In short: if not `x`, `A`, then `B`."),
        ("selector { guard(x) { A }; B }", "In short: if `x`, `A`; or else `B`."),
        ("ensure { A; B }", "gives `B` one tick"),
        ("parallel(success = 2) { A; B }", "when 2 have succeeded. Fails when one has failed"),
    ] {
        assert!(said(node).contains(expected), "{node}: {}", said(node));
    }
}

#[test]
fn a_shadowed_builtin_is_the_hosts() {
    let document = parse("// Naps.\naction wait\ntree T { wait \"\\u{1b}[2J\" }");
    let text = explain(&document, &Catalog::new());
    assert!(text.contains("An action that may take many ticks. Naps.") && !text.contains('\u{1b}'));
}

#[test]
fn a_name_in_backticks_with_arguments_is_quoted_once() {
    let document = crate::parse(
        "condition `Is tired`(very: bool)\ntree Main { guard(`Is tired`(true)) { hold } }",
    );
    let text = tickwood_inspect::explain(&document, &tickwood::Catalog::new());
    assert!(text.contains("`Is tired(true)`"), "{text}");
}

#[test]
fn every_builtin_has_wording_and_a_family() {
    let catalog = Catalog::new();
    for &id in BuiltinId::ALL {
        let signature = catalog.get(id.name()).unwrap();
        let mut node = Node::from(id);
        for param in signature.params.iter().filter(|param| param.required) {
            node = node.with_arg(Arg::named(&param.name, Expr::name("x")));
        }
        // Without wording of its own, a node is explained by its line of the reference.
        let fallback = &signature.doc[..signature.doc.floor_char_boundary(400)];
        assert!(
            !explain_node(&node, &catalog).starts_with(fallback),
            "`{id}` has no wording of its own: give it a sentence in src/explain/wording.rs"
        );
        assert!(
            !matches!(Family::of(Some(signature)), Family::Unknown | Family::Composite),
            "`{id}` has no family, and so no color: give it one in src/colors.rs"
        );
    }
}
