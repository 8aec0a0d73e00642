//! Pasting into another file brings declarations along.

use egui::{Event as Input, Key};
use tickwood_editor::{NodeRef, Panel};

use crate::fixtures::{ANT, SENTRY};
use crate::user::User;

fn copied(text: &str, node: &str) -> String {
    let mut user = User::opens(text);
    user.selects(node);
    user.copies()
}

fn has_no_error(user: &User) -> bool {
    tickwood::check(&user.text().parse().unwrap(), &tickwood::Catalog::new()).is_empty()
}

#[test]
fn nodes_bring_what_they_and_their_trees_need_and_no_more() {
    let mut user = User::opens("");
    // As a clipboard on Windows gives it back.
    user.sends(Input::Paste(copied(ANT, "go home").replace('\n', "\r\n")));
    let expected = "// Only rises.\nvar hunger: float = 0\n\n\
        condition Full\naction Walk(speed: float = 1)\n\n\
        tree Main {\n  // Carry the food back.\n  reactive_sequence \"go home\" {\n    Full\n    Travel(pace = 2)\n  }\n}\n\n\
        tree Travel(pace: float) {\n  guard(hunger < 90) { Walk(speed = pace) }\n}\n";
    assert_eq!(user.text(), expected);
    assert!(user.reads("Also declared `hunger`, `Full`, `Walk`, `Travel`."));
    user.undoes();
    assert_eq!(user.text(), "");
}

#[test]
fn a_trees_own_variables_and_parameters_become_variables_of_the_new_tree() {
    let text = "tree A(step: int = 1) {\n  var pos: vec2\n  check(pos.x > step)\n}\n\n\
                tree B {\n  sequence { hold }\n}\n";
    let mut user = User::opens(text);
    user.editor().reveal(NodeRef::new("B", 0));
    user.waits();
    user.sends(Input::Paste(copied(text, "check")));
    assert!(
        user.text().contains("tree B {\n  var pos: vec2\n  var step: int\n"),
        "{}",
        user.text()
    );
    assert!(has_no_error(&user));
}

#[test]
fn a_name_that_means_something_else_here_is_kept_and_told_of() {
    let text = "var hunger: int\nvar Full: bool\n\naction Walk(speed: float = 1)\n\n\
                tree T {\n  sequence { hold }\n}\n";
    let mut user = User::opens(text);
    user.sends(Input::Paste(copied(ANT, "go home")));
    assert!(user.reads(
        "Also declared `Travel`. Not declared here as where it was copied: `hunger`, `Full`."
    ));
    assert!(user.text().starts_with(&text[..text.find("tree").unwrap()]));
}

#[test]
fn a_state_brings_its_own_needs_to_another_file_by_the_menu() {
    let other = "tree T {\n  machine {\n    state Calm { hold }\n  }\n}\n";
    let mut user = User::opens_project(&[("sentry.tw", SENTRY), ("other.tw", other)]);
    user.clicks("State Angry");

    user.copies();
    user.switches_to("other.tw");
    user.right_clicks(user.finds("State Calm").center());
    user.clicks("Paste");
    assert!(user.reads("Also declared `Sees`, `Shoot`, `Attack`."), "{}", user.text());
    assert!(has_no_error(&user));
}

#[test]
fn the_text_view_takes_just_the_nodes() {
    let mut user = User::opens("");
    user.editor().set_panel_open(Panel::Text, true);
    user.waits();
    user.clicks("Source text");
    user.presses(Key::End);
    user.sends(Input::Paste(copied(ANT, "Full")));
    assert_eq!(user.text(), "Full\n");
}
