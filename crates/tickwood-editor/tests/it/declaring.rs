//! Declaring things, and building conditions, with no `.tw` typed.

use egui::Key;
use tickwood_editor::{ItemRef, NodeRef, Options, Panel, Selection};

use crate::fixtures::{ANT, SENTRY};
use crate::user::User;

/// Selects the root of a tree `T` that is just `node`.
fn with_root(declarations: &str, node: &str) -> User {
    let mut user = User::opens(&format!("{declarations}tree T {{\n  {node}\n}}\n"));
    user.editor().reveal(NodeRef::new("T", 0));
    user.waits();
    user
}

#[track_caller]
fn assert_has(user: &User, pieces: &[&str]) {
    for piece in pieces {
        assert!(user.text().contains(piece), "no {piece:?} in:\n{}", user.text());
    }
    let errors = tickwood::check(&user.text().parse().unwrap(), &tickwood::Catalog::new());
    assert_eq!(errors, []);
}

#[test]
fn the_palette_and_the_picker_have_buttons_for_new_nodes() {
    let mut user = User::opens(ANT);
    user.clicks("New condition");
    user.enters("Tired");
    assert_has(&user, &["condition Tired\n"]);

    user.selects("Full");
    user.presses(Key::A);
    user.clicks("New action");
    user.enters("Nap");
    assert_has(&user, &["action Nap\n", "      Full\n      Nap\n"]);
}

#[test]
fn a_new_name_comes_before_nodes_that_only_happen_to_hold_its_letters() {
    for (typed, added) in [("Run", "Run"), ("Eat", "Eat"), ("until", "wait_until(true)")] {
        let mut user = with_root("", "sequence { hold }");
        user.presses(Key::A);
        user.enters(typed);
        assert_has(&user, &[&format!("    hold\n    {added}\n")]);
    }
}

#[test]
fn a_declarations_kind_and_a_variables_type_can_be_changed() {
    let mut user = User::opens(ANT);
    user.selects("Wander");
    user.clicks("Edit its declaration");
    user.chooses("Kind", "condition");
    user.has_changed(ANT, &[("action Wander", "condition Wander")]);
    user.chooses("Kind", "action");
    user.editor().reveal(Selection::Item(ItemRef::Var { tree: None, name: "hunger".into() }));
    user.waits();
    user.chooses("Type", "int");
    user.has_changed(ANT, &[("hunger: float", "hunger: int")]);
}

#[test]
fn an_arguments_field_declares_what_suits_it_in_one_step() {
    let mut user = with_root("", "wait(2s)");
    let original = user.text().to_owned();
    user.clicks("Declare for Duration");
    user.enters("pause");
    assert_has(&user, &["var pause: duration = 2s\n", "wait(pause)"]);
    user.undoes();
    assert_eq!(user.text(), original);

    let mut user = with_root("condition A\ncondition B\n\n", "check(A || B)");
    user.clicks("Declare for Condition");
    user.types("A");
    assert!(user.reads("That name is taken"));
    user.enters("Sees");
    assert_has(&user, &["condition Sees\n", "check((A || B) && Sees)"]);

    let mut user = with_root("", "emit");
    user.chooses("Event", "New event…");
    user.enters("shout");
    assert_has(&user, &["event shout\n", "emit(shout)"]);

    let mut user = with_root("var was: bool\n\naction Look(out seen: bool)\n\n", "Look(was)");
    user.chooses("Seen", "New bool variable…");
    user.enters("found");
    assert_has(&user, &["var found: bool\n", "Look(found)"]);

    let mut user = with_root("", "set");
    user.chooses("Assign a variable", "New variable…");
    user.types("ammo");
    user.clicks("Pick New int variable ammo");
    assert_has(&user, &["var ammo: int\n", "set(ammo = 0)"]);
}

#[test]
fn a_transition_declares_its_event_and_its_condition() {
    let mut user = User::opens(SENTRY);
    user.clicks("Transition when Sees");
    user.chooses("On", "New event…");
    user.enters("noise");
    user.clicks("Declare for When");
    user.types("armed");
    user.clicks("Pick New bool variable armed");
    assert_has(
        &user,
        &["event noise\n", "var armed: bool\n", "to Angry on noise when Sees && armed"],
    );
}

#[test]
fn an_unknown_name_in_when_is_first_offered_as_a_bool() {
    let mut user = User::opens(SENTRY);
    user.clicks("Transition when Sees");
    user.fills("When", "provoked");
    assert!(user.sees("Declare as a condition") && !user.sees("Declare as a float"));
    user.clicks("1 error");
    user.clicks("Fix");
    assert_has(&user, &["var provoked: bool\n"]);
}

#[test]
fn a_condition_is_built_from_a_variable_a_comparison_and_a_value() {
    let declarations = "var pos: vec2\nvar foe: entity\n\ncondition Sees\n\n";
    let mut user = with_root(declarations, "wait_until(true)");
    user.clicks("Build a condition");
    user.chooses("Ask about", "pos.y");
    user.chooses("Comparison", "is at least");
    user.fills("Compared value", "\"high\"");
    assert!(!user.sees("Use it"), "a text is no float");
    user.fills("Compared value", "2.5");
    user.clicks("Use it");
    assert_has(&user, &["wait_until(pos.y >= 2.5)"]);

    user.clicks("Build a condition");
    user.chooses("Ask about", "Sees");
    user.chooses("Comparison", "is false");
    user.clicks("Or");
    user.clicks("Build a condition");
    user.chooses("Ask about", "foe");
    user.clicks("And");
    assert_has(&user, &["wait_until((pos.y >= 2.5 || !Sees) && foe != none)"]);
}

#[test]
fn the_builder_declares_the_variable_that_it_lacks() {
    let mut user = User::opens(SENTRY);
    user.clicks("Transition when Sees");
    user.clicks("Build a condition");
    user.chooses("Ask about", "New variable or condition…");
    user.enters("health");
    user.fills("Compared value", "30");
    user.clicks("Replace");
    assert_has(&user, &["var health: float\n", "to Angry when health < 30"]);
}

#[test]
fn a_limited_editor_has_no_buttons_for_what_it_hides() {
    let mut user = with_root("", "wait_until(true)");
    assert!(user.sees("New action") && user.sees("Declare for Condition"));
    user.editor().set_options(Options::new().only_nodes(["hold"]).hide(Panel::Variables));
    user.waits();
    assert!(!user.sees("New action") && !user.sees("Declare for Condition"));
}
