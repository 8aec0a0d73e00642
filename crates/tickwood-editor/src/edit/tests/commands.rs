//! The edit commands, without a window.

use tickwood::Catalog;
use tickwood::document::{Expr, Node, State};

use super::fixtures::{ANT, SENTRY, replaced};
use crate::edit::{Buffer, Edit, Way};
use crate::{ItemRef, List, NodeRef, Template};

#[track_caller]
pub fn edited(text: &str, edit: Edit) -> String {
    let mut buffer = Buffer::new("test.tw", text, Catalog::new());
    buffer.apply(&edit).unwrap();
    buffer.text().into()
}

#[track_caller]
fn refusal(text: &str, edit: Edit) -> String {
    let mut buffer = Buffer::new("test.tw", text, Catalog::new());
    let refusal = buffer.apply(&edit).unwrap_err();
    assert_eq!((buffer.text(), buffer.can_travel(Way::Back)), (text, false));
    refusal.to_string()
}

fn at(index: usize) -> NodeRef {
    NodeRef::new("T", index)
}

pub fn set_arg(node: NodeRef, name: &str, value: &str) -> Edit {
    Edit::SetArg { node, name: name.into(), value: value.parse::<Expr>().ok() }
}

fn rename(name: ItemRef, to: &str) -> Edit {
    Edit::Rename(name, to.into())
}

#[test]
fn each_rule_gives_its_reason() {
    let insert =
        |list: List, name: &str| Edit::Insert { place: list.end(), nodes: vec![Node::new(name)] };
    let ant = |index| NodeRef::new("Ant", index);
    let sentry = NodeRef::new("Sentry", 0);
    let travel = NodeRef::new("Travel", 1);
    for (text, edit, reason) in [
        (ANT, insert(List::Root("Ant".into()), "hold"), "A tree has one root"),
        (ANT, insert(List::Children(ant(4)), "hold"), "\"Full\" is a condition"),
        (ANT, insert(List::Children(ant(5)), "hold"), "\"Travel\" calls a tree"),
        (
            ANT,
            Edit::ChangeType { node: travel, name: "Ant".into() },
            "\"Ant\" calls \"Travel\", so this would be a cycle",
        ),
        (ANT, Edit::ChangeType { node: ant(3), name: "invert".into() }, "takes one child only"),
        (ANT, Edit::Duplicate(vec![ant(2)]), "takes one child only"),
        (
            ANT,
            Edit::Wrap { nodes: vec![ant(2), ant(4)], wrapper: Node::new("race") },
            "same parent",
        ),
        (ANT, Edit::Unwrap(ant(0)), "A tree has one root"),
        (ANT, Edit::Delete(vec![ant(99)]), "no longer in the file"),
        (ANT, Edit::Extract(ant(1), "sequence".into()), "is taken"),
        (ANT, rename(ItemRef::Node("Flee".into()), "a`b"), "backtick"),
        (ANT, rename(ItemRef::Var { tree: None, name: "hunger".into() }, "pace"), "is taken"),
        (SENTRY, insert(List::Children(sentry.clone()), "hold"), "A machine holds states"),
        (SENTRY, Edit::AddState(sentry.clone(), State::new("success")), "is reserved"),
        (SENTRY, Edit::RenameState(sentry.state(0), "Angry".into()), "already has a state"),
        (SENTRY, rename(ItemRef::Event("alarm".into()), "done"), "is reserved"),
    ] {
        let refusal = refusal(text, edit);
        assert!(refusal.contains(reason), "{refusal:?} lacks {reason:?}");
    }
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let text = format!("tree T {{ {}hold{} }}", "invert { ".repeat(255), " }".repeat(255));
    let wrap = Edit::Wrap { nodes: vec![at(0)], wrapper: Node::new("invert") };
    assert!(refusal(&text, wrap).contains("256"));
}

#[test]
fn several_nodes_move_in_their_written_order() {
    let text = "tree T {\n  sequence {\n    a\n    b\n    c\n    d\n  }\n}\n";
    let edit = Edit::Move { nodes: vec![at(4), at(1), at(2)], place: List::Children(at(0)).at(3) };
    assert_eq!(edited(text, edit), "tree T {\n  sequence {\n    c\n    a\n    b\n    d\n  }\n}\n");
}

#[test]
fn arguments_never_slide_into_the_wrong_parameter() {
    let text = "action Go(a: int = 1, b: int = 2)\ntree T { Go(5, 6) }";
    assert!(edited(text, set_arg(at(0), "a", "")).ends_with("{ Go(b = 6) }"));
    assert!(edited(text, set_arg(at(0), "b", "7")).ends_with("{ Go(5, 7) }"));
    let removal = Edit::Remove(ItemRef::Param { owner: "Go".into(), name: "a".into() });
    assert_eq!(edited(text, removal), "action Go(b: int = 2)\ntree T { Go(6) }");
    let text = "tree T { repeat(on_failure = continue) { hold } }";
    assert!(
        edited(text, set_arg(at(0), "count", "3")).contains("repeat(3, on_failure = continue)")
    );
}

#[test]
fn a_new_type_keeps_the_arguments_that_fit() {
    let text = "tree T { cooldown(4s, from = finish) \"x\" { hold } }";
    let change = |name: &str| edited(text, Edit::ChangeType { node: at(0), name: name.into() });
    assert_eq!(change("timeout"), "tree T { timeout(4s) \"x\" { hold } }");
    assert_eq!(change("limit"), "tree T { limit(1) \"x\" { hold } }");
}

#[test]
fn a_rename_respects_scopes_and_option_words() {
    let text = "var both: int; event e; condition C(n: int)\n\
                tree T { guard(both > 0 && C(n = both) && received(e), abort = both) { set(both = both + 1) } }\n\
                tree U(both: int) { sequence { check(both > 0); C(both); emit(e) } }";
    let var = ItemRef::Var { tree: None, name: "both".into() };
    let changes = [
        ("var both", "var x"),
        ("(both > 0 &&", "(x > 0 &&"),
        ("n = both", "n = x"),
        ("both = both", "x = x"),
    ];
    assert_eq!(edited(text, rename(var, "x")), replaced(text, &changes));
    assert_eq!(edited(text, rename(ItemRef::Node("C".into()), "D")), text.replace("C(", "D("));
    let changes = [("event e", "event f"), ("(e)", "(f)")];
    assert_eq!(edited(text, rename(ItemRef::Event("e".into()), "f")), replaced(text, &changes));
    let param = ItemRef::Param { owner: "C".into(), name: "n".into() };
    assert_eq!(edited(text, rename(param, "m")), replaced(text, &[("(n", "(m")]));
}

#[test]
fn an_extracted_branch_borrows_its_trees_variables() {
    let text = "var all: int\n\ntree T(step: int = 1) {\n  var n: int\n  invert { set(n = n + step + all) }\n}\n";
    let result = edited(text, Edit::Extract(at(1), "Count".into()));
    let expected = text.replace("set(n = n + step + all)", "Count(n, step)")
        + "\ntree Count(out n: int, step: int) {\n  set(n = n + step + all)\n}\n";
    assert_eq!(result, expected);
    assert_eq!(tickwood::check(&result.parse().unwrap(), &Catalog::new()), []);
}

#[test]
fn a_part_of_a_vector_is_a_use_of_it() {
    let text = "tree T {\n  var pos: vec2\n  invert { check(pos.x > pos.y) }\n}\n";
    let pos = ItemRef::Var { tree: Some("T".into()), name: "pos".into() };

    assert_eq!(edited(text, rename(pos, "spot")), text.replace("pos", "spot"));
    let extracted = edited(text, Edit::Extract(at(1), "Ask".into()));
    assert!(extracted.contains("Ask(pos)") && extracted.contains("tree Ask(pos: vec2)"));
}

#[test]
fn a_rename_that_would_break_a_used_file_is_refused() {
    let mut buffer = Buffer::new("test.tw", "use \"b.tw\"\nvar pos: vec2", Catalog::new());
    let used = tickwood::Source::new("b.tw", "tree B { check(pos.x > 0) }");
    buffer.set_used(vec![tickwood::Document::parse(&used).unwrap()]);
    let pos = ItemRef::Var { tree: None, name: "pos".into() };
    let refusal = buffer.apply(&rename(pos, "spot")).unwrap_err();
    assert_eq!(refusal.to_string(), "b.tw uses \"pos\" too, and would break");
}

#[test]
fn a_refusal_in_a_group_leaves_all_of_it_unmade() {
    let edits = vec![Edit::Delete(vec![NodeRef::new("Ant", 1)]), Edit::MakeEntry("Nothing".into())];
    assert!(refusal(ANT, Edit::All(edits)).contains("no longer"));
}

#[test]
fn what_the_game_provides_keeps_its_name() {
    let mut library = tickwood::Library::<()>::new();
    library.condition("Full", |()| true);
    let mut buffer = Buffer::new("ant.tw", ANT, library.catalog().clone());
    let refusal = buffer.apply(&rename(ItemRef::Node("Full".into()), "Laden")).unwrap_err();
    assert_eq!(refusal.to_string(), "The game knows \"Full\" by that name, so it must keep it");
    assert!(buffer.apply(&rename(ItemRef::Node("Flee".into()), "Run")).is_ok());
}

#[test]
fn a_rename_reaches_into_tests() {
    let [patrol, _, flee, door, _] = [0, 1, 2, 3, 4].map(|it| Template::ALL[it].text());
    let health = ItemRef::Var { tree: None, name: "health".into() };
    for (text, edit, old, new) in [
        (door, rename(ItemRef::Event("turn_key".into()), "unlock"), "turn_key", "unlock"),
        (door, rename(ItemRef::Node("DoorwayBlocked".into()), "Busy"), "DoorwayBlocked", "Busy"),
        (
            door,
            Edit::RenameState(NodeRef::new("Door", 0).state(2), "Barred".into()),
            "Locked",
            "Barred",
        ),
        (flee, rename(health, "hp"), "health", "hp"),
        (patrol, Edit::SetLabel(NodeRef::new("Patrol", 1), "Hunt".into()), "Chase", "Hunt"),
    ] {
        assert_eq!(edited(text, edit), replaced(text, &[(old, new)]));
    }
}
