//! What a host needs to bring an editor back as it was.

use egui::{Event as Input, Key, vec2};
use tickwood_editor::{Selection, ViewState};

use crate::fixtures::{ANT, SENTRY};
use crate::user::User;

/// A new editor from the draft of `user`, which goes through JSON.
fn recovered(user: &mut User, saved: &str) -> User {
    let view = serde_json::to_string(&user.editor().view_state()).unwrap();
    let mut next = User::opens("");
    next.editor().recover("test.tw", Some(saved), user.text());
    next.editor().set_view_state(&serde_json::from_str(&view).unwrap());
    assert_eq!(next.editor().view_state(), user.editor().view_state(), "before it is drawn");
    next.waits();
    next
}

#[test]
fn undo_of_a_recovered_text_goes_back_to_the_saved_one_and_no_further() {
    let mut user = User::opens("");
    let draft = ANT.replace("90", "80");
    user.editor().recover("ant.tw", Some(ANT), &draft);
    assert!(user.editor().is_dirty() && user.editor().undo());
    assert!(!user.editor().is_dirty() && !user.editor().undo());
    assert_eq!(user.text(), ANT);

    user.editor().recover("new.tw", None, &draft);
    assert!(user.editor().is_dirty() && !user.editor().undo());
    assert_eq!(user.text(), draft);
}

#[test]
fn half_an_expression_in_a_field_is_unsaved_work_and_comes_back() {
    let mut user = User::opens(ANT);
    user.selects("danger");
    user.clicks("Condition");
    assert!(!user.editor().has_unsaved_work());
    user.presses(Key::End);
    user.types(" && hunger <");
    user.0.input_mut().focused = false;
    user.sends(Input::WindowFocused(false));
    assert_eq!(user.editor().typed(), Some("PredatorNear && hunger <"));
    assert!(user.editor().has_unsaved_work() && !user.editor().is_dirty());

    let mut next = recovered(&mut user, ANT);
    next.types(" 5");
    next.presses(Key::Enter);
    next.has_changed(ANT, &[("(PredatorNear)", "(PredatorNear && hunger < 5)")]);
    assert_eq!(next.editor().typed(), None);

    next.editor().set_view_state(&user.editor().view_state().without_typing());
    assert_eq!(next.editor().typed(), None);
}

#[test]
fn the_tree_the_camera_and_the_selection_come_back() {
    let mut user = User::opens(ANT);
    user.clicks("Trees");
    user.clicks("Tree Travel");
    user.selects("Walk");
    user.presses(Key::Minus);
    let ground = user.finds("Canvas").min + vec2(30.0, 30.0);
    user.drags(ground, ground + vec2(70.0, 40.0));
    let mut next = recovered(&mut user, ANT);
    assert_eq!(next.node("Walk"), user.node("Walk"));
    assert_eq!(next.editor().selection(), user.editor().selection());
    assert!(next.sees("Tree Ant"));
}

#[test]
fn a_view_of_another_text_or_version_is_harmless_and_says_what_it_drops() {
    let mut user = User::opens(SENTRY);
    user.clicks("State Angry");
    user.clicks("Name");
    user.types("!");
    let mut other = User::opens(ANT);
    other.editor().set_view_state(&user.editor().view_state());
    other.0.run_steps(5);
    assert!(other.reads("The field that held this is gone: Angry!"));
    assert_eq!(*other.editor().selection(), Selection::Nothing);
    assert_eq!(other.text(), ANT);

    other.selects("danger");
    let before = other.editor().view_state();
    other.editor().set_view_state(&ViewState::default());
    other.editor().set_view_state(&serde_json::from_str(r#"{"version": 2}"#).unwrap());
    assert_eq!(other.editor().view_state(), before);
}

#[test]
fn a_stored_view_of_version_1_opens() {
    let stored = r#"{"version":1,"trail":[{"Tree":"Travel"}],"state_only":false,"open_states":[],
        "folded":[],"unfolded":[],"sideways":true,"cameras":[{"scope":{"Tree":"Travel"},
        "framing":"Free","offset":[90.0,80.0],"zoom":0.75,"sideways":true,"stacks":false}],
        "tab":"Variables","side_open":true,"inspector_open":true,"problems_open":false,
        "text_open":false,"selection":{"Nodes":[{"tree":"Travel","index":1}]},
        "typed":{"selection":{"Nodes":[{"tree":"Travel","index":1}]},"label":"Label","text":"go"}}"#;
    let mut user = User::opens(ANT);
    user.editor().set_view_state(&serde_json::from_str(stored).unwrap());
    user.waits();
    assert!(user.editor().zoom() == 0.75 && user.sees("New variable"));
    user.presses(Key::Enter);
    user.has_changed(ANT, &[("(speed = pace)", "(speed = pace) \"go\"")]);
}
