//! One edit gives a small diff, however the file is laid out.

use tickwood::Type;
use tickwood::document::{Item, Node, Target, Transition, Use, VarDecl};

use super::commands::{edited, set_arg};
use super::fixtures::{ANT, UNTIDY, replaced};
use crate::edit::Edit;
use crate::{ItemRef, List, NodeRef, TransitionRef};

fn at(index: usize) -> NodeRef {
    NodeRef::new("Main", index)
}

#[test]
fn an_untidy_file_changes_only_where_it_is_edited() {
    let insert = |place| Edit::Insert { place, nodes: vec![Node::new("hold")] };
    for (edit, old, new) in [
        (set_arg(at(4), "duration", "2s"), "wait(1000ms)", "wait(2s)"),
        (set_arg(at(1), "abort", "none"), "abort=both ", "abort=none "),
        (set_arg(at(1), "condition", "health < 45"), "<30)", "<45)"),
        (set_arg(at(5), "far", "false"), "Look( ) }", "Look(far = false) }"),
        (Edit::SetLabel(at(3), "nap".into()), "\"rest\"", "\"nap\""),
        (insert(List::Children(at(0)).at(0)), "// top\r\n", "// top\r\n\t\thold\r\n"),
        (Edit::Delete(vec![at(1)]), "\t\tguard( (health<30) ,abort=both ){Hide}\r\n", ""),
        (Edit::ChangeType { node: at(0), name: "race".into() }, "selector", "race"),
        (Edit::RenameState(at(6).state(1), "C".into()), " B ", " C "),
    ] {
        assert_eq!(edited(UNTIDY, edit), replaced(UNTIDY, &[(old, new)]));
    }
}

#[test]
fn new_lines_take_the_files_indent() {
    let text = "tree Main {\n    sequence {\n        fail\n        hold\n    }\n}\n";
    let wrap = Edit::Wrap { nodes: vec![at(0)], wrapper: Node::new("repeat") };
    let wrapped = "tree Main {\n    repeat {\n        sequence {\n            fail\n            hold\n        }\n    }\n}\n";
    assert_eq!(edited(text, wrap), wrapped);
}

#[test]
fn the_files_heading_stays_at_its_top() {
    let removal = Edit::Remove(ItemRef::Var { tree: None, name: "hunger".into() });
    assert_eq!(edited(ANT, removal), ANT.replace("// Only rises.\nvar hunger: float = 0\n\n", ""));
    let addition = Edit::AddItem(Item::Use(Use::new("more.tw")));
    assert_eq!(edited(ANT, addition), ANT.replace("// Only", "use \"more.tw\"\n\n// Only"));
    let only_heading =
        edited("// To do.\n", Edit::AddItem(Item::Var(VarDecl::new("x", Type::Int))));
    assert_eq!(only_heading, "// To do.\n\nvar x: int\n");
}

#[test]
fn comments_outlive_the_node_that_is_unwrapped() {
    let text = "tree Main {\n  // above\n  invert { // beside\n    hold\n    // closing\n  }\n}\n";
    let expected = "tree Main {\n  // above\n  // beside\n  // closing\n  hold\n}\n";
    assert_eq!(edited(text, Edit::Unwrap(at(0))), expected);
}

#[test]
fn an_edit_among_parts_that_the_formatter_reorders_rewrites_only_their_machine() {
    let text = edited(UNTIDY, Edit::SetLabel(at(7), "x".into()));
    let start = UNTIDY.find("machine").unwrap();
    let end = UNTIDY.find("// the end").unwrap();
    assert!(text.starts_with(&UNTIDY[..start]) && text.ends_with(&UNTIDY[end..]));
    assert!(text.contains("Look \"x\""));
}

#[test]
fn a_state_keeps_its_authors_order_of_hooks_and_transitions() {
    let text = "tree Main {\n  machine {\n    state A {\n      enter { fail }\n      hold\n      \
                to B when true\n    }\n    state B {\n      exit { fail }\n      enter { succeed }\n    }\n  }\n}\n";
    let leaving = |state| TransitionRef { machine: at(0), from: Some(state), index: 0 };
    let added = edited(text, Edit::AddTransition(leaving(1), Transition::new(Target::Success)));
    assert_eq!(added, text.replace("B {\n", "B {\n      to success\n"));
    let aimed = edited(text, Edit::RenameState(at(0).state(1), "C".into()));
    assert_eq!(aimed, text.replace('B', "C"));
}

#[test]
fn a_transition_keeps_its_block_and_its_force() {
    let text = "action Dust\nvar low: bool\n\ntree Main {\n  sequence {\n    machine {\n      \
        state Air {\n        to Ground when low force { Dust }\n        hold\n      }\n      \
        state Ground {}\n    }\n    wait(1s)\n  }\n}\n";
    let way = TransitionRef { machine: at(1), from: Some(0), index: 0 };
    let outline = crate::outline::Outline::new(text.parse().unwrap());
    let mut transition = outline.transition(&way).unwrap().clone();
    transition.when = "!low".parse().ok();
    assert_eq!(outline.node(&at(3)).unwrap().name, "Dust");
    for (edit, old, new) in [
        (Edit::SetTransition(way, transition), "when low", "when !low"),
        (set_arg(at(4), "duration", "2s"), "wait(1s)", "wait(2s)"),
        (Edit::SetLabel(at(3), "puff".into()), "{ Dust }", "{ Dust \"puff\" }"),
    ] {
        assert_eq!(edited(text, edit), text.replace(old, new));
    }
}
