//! Editing trees through the user interface.

use egui::{Event as Input, Key, Modifiers, vec2};
use tickwood_editor::{NodeRef, Selection};

use crate::fixtures::{ANT, UNTIDY};
use crate::user::User;

const GOBLIN: &str = "\
condition SackIsFull
action SneakHome
condition SeesLoot
instant action Snatch
action Loiter

tree Main {
  reactive_selector {
    sequence {
      SackIsFull
      SneakHome
    }
    cooldown(2s) {
      sequence {
        SeesLoot
        Snatch
      }
    }
    Loiter
  }
}
";

const DANGER: &str = "    guard(PredatorNear) \"danger\" { Flee }\n";
const WANDER: &str = "    Wander // for want of anything better\n";

fn declare(user: &mut User, kind: &str, name: &str) {
    user.presses(Key::A);
    user.types(name);
    user.clicks(&format!("Pick New {kind} {name}"));
}

#[test]
fn the_goblin_is_built_from_an_empty_file_and_saved() {
    let mut user = User::opens("");
    user.drags(
        user.finds("Add reactive_selector").center(),
        user.finds("Add the first node").center(),
    );
    user.drags(user.finds("Add sequence").center(), user.finds("Add a node").center());
    assert!(
        user.problems().contains(&"child-count"),
        "a half-built tree is an error, and can be edited"
    );
    declare(&mut user, "condition", "SackIsFull");
    declare(&mut user, "action", "SneakHome");

    user.selects("reactive_selector");
    user.clicks("Add sequence");
    declare(&mut user, "condition", "SeesLoot");
    declare(&mut user, "instant action", "Snatch");
    user.presses(Key::ArrowUp);
    user.presses(Key::W);
    user.enters("cool");
    user.fills("Duration", "2");

    user.selects("reactive_selector");
    declare(&mut user, "action", "Loiter");
    assert!(user.editor().is_dirty());
    user.presses_with(Modifiers::COMMAND, Key::S);
    assert_eq!(user.0.state().saved.as_deref(), Some(GOBLIN));
    assert!(!user.editor().is_dirty());
    assert!(user.sees("No problems"));
}

#[test]
fn a_branch_is_dragged_before_another_with_its_comment() {
    let mut user = User::opens(ANT);
    user.editor().set_direction(Some(tickwood_editor::Direction::LeftRight));
    user.waits();
    let above = user.node("danger").center_top() - vec2(0.0, 6.0);
    user.carries(user.node("go home").center(), above);
    assert!(user.sees("Before \"danger\""), "the place is shown beforehand");
    assert_eq!(user.text(), ANT);
    user.drops(above);
    user.has_changed(ANT, &[(DANGER, ""), (WANDER, &format!("{DANGER}{WANDER}"))]);
    assert!(user.node("go home").top() < user.node("danger").top());
}

#[test]
fn a_drop_that_breaks_a_rule_is_refused_with_its_reason() {
    let mut user = User::opens_at(ANT, 1280.0, 900.0);
    for (from, onto, reason) in [
        ("Add Flee", "Wander", "\"Wander\" is an action, so it takes no children"),
        ("Node Wander", "danger", "\"danger\" is a decorator, so it takes one child only"),
        ("Node go home", "Full", "\"go home\" cannot go inside itself"),
        ("Add Ant", "go home", "\"Ant\" cannot call itself"),
    ] {
        let to = user.node(onto).center();
        user.carries(user.finds(from).center(), to);
        assert!(user.sees(reason), "while dragging: {reason}");
        user.drops(to);
        assert!(user.sees(reason), "after the drop: {reason}");
        assert_eq!(user.text(), ANT);
    }
    assert!(!user.editor().undo());
}

#[test]
fn escape_cancels_a_drag() {
    let mut user = User::opens(ANT);
    let to = user.node("go home").center();
    user.carries(user.node("Wander").center(), to);
    assert!(user.sees("Last under \"go home\""));
    user.presses(Key::Escape);
    user.drops(to);
    assert_eq!(user.text(), ANT);
}

#[test]
fn a_decorator_dropped_on_a_leaf_wraps_it() {
    let mut user = User::opens(ANT);
    user.clicks("Search nodes");
    user.types("time out");
    assert!(!user.sees("Add sequence"));
    user.drags(user.finds("Add timeout").center(), user.node("Full").center());
    user.has_changed(ANT, &[("      Full\n", "      timeout(1s) { Full }\n")]);
}

#[test]
fn undo_goes_back_to_the_exact_bytes_and_redo_comes_forward() {
    let mut user = User::opens(UNTIDY);
    user.selects("wait");
    user.fills("Duration", "3s");
    user.selects("Hide");
    user.presses(Key::W);
    user.enters("invert");
    user.selects("rest");
    user.presses_with(Modifiers::COMMAND, Key::D);
    user.selects("machine");
    user.presses(Key::Delete);
    let edited = user.text().to_owned();
    assert!(
        edited.contains("wait(3s)") && edited.contains("invert") && !edited.contains("machine")
    );

    (0..4).for_each(|_| user.undoes());
    assert_eq!(user.text(), UNTIDY);
    assert!(!user.editor().is_dirty());
    (0..4).for_each(|_| user.clicks("Redo"));
    assert_eq!(user.text(), edited);
}

#[test]
fn a_renamed_tree_keeps_its_uses_and_a_paste_of_the_old_name_brings_the_old_tree() {
    let mut user = User::opens(ANT);
    user.selects("Travel");
    user.sends(Input::Copy);
    user.clicks("Trees");
    user.clicks("Tree Travel");
    user.fills("Name", "Journey");
    user.fills("Parameter 1", "haste");
    user.has_changed(ANT, &[("Travel", "Journey"), ("pace", "haste")]);
    assert!(user.sees("Node guard") && user.sees("No problems"));

    user.clicks("Tree Ant");
    user.right_clicks(user.node("Wander").center());
    user.clicks("Paste");
    assert!(
        user.text().contains("tree Travel(pace: float)") && user.reads("Also declared `Travel`")
    );
}

#[test]
fn a_name_that_is_taken_is_refused_as_it_is_typed() {
    let mut user = User::opens(ANT);
    user.fills("Name", "Flee");
    assert!(user.sees("The name \"Flee\" is taken"));
    user.presses(Key::Escape);
    assert!(!user.reads("is taken"));
    assert_eq!(user.text(), ANT);
}

#[test]
fn an_expression_is_checked_as_it_is_typed() {
    let mut user = User::opens(ANT);
    user.selects("danger");
    user.clicks("Condition");
    user.types(" && hun");
    assert!(user.reads("no variable or condition named \"hun\""));
    user.clicks("hunger");
    assert!(user.reads("float"), "a number is no truth value");
    user.types(" <");
    user.presses(Key::Enter);
    assert_eq!(user.text(), ANT, "what does not parse is kept in the field");
    user.types(" 50");
    user.selects("Wander");
    user.has_changed(ANT, &[("guard(PredatorNear)", "guard(PredatorNear && hunger < 50)")]);
}

#[test]
fn option_words_labels_and_comments_are_set_in_the_inspector() {
    let mut user = User::opens(ANT);
    user.selects("danger");
    user.clicks("none");
    user.presses(Key::F2);
    user.enters("run \"now\"");
    user.clicks("Comment");
    user.types("First of all.");
    user.presses_with(Modifiers::COMMAND, Key::S);
    let new = "    // First of all.\n    guard(PredatorNear, abort = none) \"run \\\"now\\\"\" { Flee }\n";
    assert_eq!(user.0.state().saved, Some(ANT.replace(DANGER, new)));
}

#[test]
fn several_nodes_are_selected_wrapped_cut_and_pasted() {
    let mut user = User::opens(ANT);
    user.selects("Full");
    user.holding(Modifiers::SHIFT, |user| user.selects("Travel"));
    user.presses(Key::W);
    assert!(!user.sees("Pick invert"), "a decorator cannot take two");
    user.clicks("Pick selector");
    let old = "      Full\n      Travel(pace = 2)\n";
    let new = "      selector {\n        Full\n        Travel(pace = 2)\n      }\n";
    user.has_changed(ANT, &[(old, new)]);
    user.presses(Key::U);
    assert_eq!(user.text(), ANT);

    user.0.event(Input::Cut);
    user.0.step();
    assert!(user.clipboard().starts_with("Full\nTravel(pace = 2)\n\n// These nodes need:\n"));
    user.waits();
    user.selects("go home");
    user.sends(Input::Paste("Full; Travel(pace=2)".into()));
    assert_eq!(user.text(), ANT);
    user.sends(Input::Paste("{ not nodes".into()));
    assert!(user.reads("The clipboard holds no .tw nodes"));
}

#[test]
fn a_box_selects_the_nodes_that_it_touches() {
    let mut user = User::opens(ANT);
    let area = user.node("Full").union(user.node("Travel"));
    user.holding(Modifiers::SHIFT, |user| {
        user.drags(area.right_bottom() + vec2(30.0, 30.0), area.min + vec2(5.0, 5.0))
    });
    assert_eq!(user.editor().selection().nodes(), [NodeRef::new("Ant", 4), NodeRef::new("Ant", 5)]);
}

#[test]
fn a_branch_is_extracted_opened_and_changed() {
    let mut user = User::opens(ANT);
    user.selects("go home");
    user.clicks("Extract");
    assert!(user.text().contains("    GoHome\n") && user.text().contains("tree GoHome {"));
    user.enters("Return");
    user.double_clicks(user.node("Return").center());
    assert!(user.sees("Node Full") && !user.sees("Node Wander"));
    user.selects("go home");
    user.presses(Key::T);
    user.enters("sequence");
    assert!(
        user.text().contains("tree Return {\n  // Carry the food back.\n  sequence \"go home\" {")
    );
    user.clicks("Ant");
    assert!(user.sees("Node Return"));
}

#[test]
fn keys_walk_and_reorder_the_tree() {
    let mut user = User::opens(ANT);
    user.editor().set_direction(Some(tickwood_editor::Direction::TopDown));
    [Key::ArrowDown, Key::ArrowDown, Key::ArrowRight, Key::ArrowRight]
        .into_iter()
        .for_each(|key| user.presses(key));
    assert_eq!(*user.editor().selection(), Selection::from(NodeRef::new("Ant", 6)));
    (0..3).for_each(|_| user.presses_with(Modifiers::ALT, Key::ArrowLeft));
    user.has_changed(ANT, &[(WANDER, ""), (DANGER, &format!("{WANDER}{DANGER}"))]);
}

#[test]
fn letters_typed_within_one_slow_frame_reach_the_picker_and_run_no_command() {
    let mut user = User::opens(ANT);
    user.selects("Full");
    for letter in "await".chars().map(String::from) {
        let key = Key::from_name(&letter).unwrap();
        let modifiers = Modifiers::NONE;
        let stroke =
            |pressed| Input::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        user.0.input_mut().events.extend([stroke(true), Input::Text(letter), stroke(false)]);
    }
    user.waits();
    user.types("_u");
    user.presses(Key::Enter);
    user.has_changed(ANT, &[("      Full\n", "      Full\n      wait_until(true)\n")]);
}
