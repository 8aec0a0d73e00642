//! What a screen reader is told, and what it can do.

use egui::Key;
use egui::accesskit::{Action, Live, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use tickwood_editor::NodeRef;

use crate::fixtures::{ANT, SENTRY};
use crate::user::User;

#[test]
fn a_node_tells_its_place_and_can_be_selected() {
    let mut user = User::opens(ANT);
    let card = user.0.get_by_label("Node Travel");
    let description = card.accesskit_node().description().unwrap();
    assert_eq!(description, "pace = 2, child 2 under go home, folded over 2 nodes");
    card.click_accesskit();
    user.waits();
    assert_eq!(*user.editor().selection(), NodeRef::new("Ant", 5).into());
    assert_eq!(user.0.get_by_label("Node Travel").accesskit_node().is_selected(), Some(true));
}

#[test]
fn the_selection_is_read_out_as_the_arrow_keys_move_it() {
    let mut user = User::opens(ANT);
    user.presses(Key::ArrowDown);
    let told = user.0.get_by_label_contains("Selected: reactive_selector");
    assert_eq!(told.accesskit_node().live(), Live::Polite);

    let mut user = User::opens(SENTRY);
    user.0.get_by_label("Transition when Sees").click_accesskit();
    user.waits();
    assert!(user.sees("Selected: from Calm to Angry when Sees"));
}

#[track_caller]
fn assert_all_named(user: &User) {
    let unnamed = user.0.query_all_by(|node| {
        // The others are egui's own scroll bars and the edges of its panels.
        let is_ours = !matches!(node.role(), Role::ScrollBar | Role::Unknown);
        is_ours
            && node.data().supports_action(Action::Click)
            && node.label().is_none()
            && node.value().is_none()
    });
    let unnamed = unnamed.map(|node| (node.accesskit_node().role(), node.rect()));
    assert_eq!(Vec::from_iter(unnamed), []);
}

#[test]
fn whatever_can_be_clicked_has_a_name() {
    let mut user = User::opens(ANT);
    user.selects("danger");
    user.clicks("Build a condition");
    user.chooses("Ask about", "hunger");
    assert_all_named(&user);
    user.selects("Full");
    user.clicks("Edit its declaration");
    user.clicks("1 use");
    assert_all_named(&user);
}
