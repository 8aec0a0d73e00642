//! Keys as browsers send them, and what F2 renames.

use egui::{Event as Input, Key, Modifiers};
use tickwood::Catalog;

use crate::fixtures::{ANT, SENTRY};
use crate::user::User;

/// Types as in a browser, where a letter's text comes before its key. All of it is in one frame,
/// and no key is let go before the last is down.
fn types_in_a_browser(user: &mut User, letters: &str) {
    let stroke = |letter: char, pressed| {
        let key = Key::from_name(&letter.to_string()).unwrap();
        Input::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
    };
    let events = &mut user.0.input_mut().events;
    events.extend(letters.chars().flat_map(|it| [Input::Text(it.into()), stroke(it, true)]));
    events.extend(letters.chars().map(|letter| stroke(letter, false)));
    user.waits();
}

#[test]
fn a_commands_letter_stays_out_of_its_field_when_text_comes_before_the_key() {
    for (letter, typed, expected) in [
        ("a", "sequence", "Wander // for want of anything better\n    sequence"),
        ("w", "invert", "invert {"),
        ("t", "hold", "hold // for"),
    ] {
        let mut user = User::opens(ANT);
        user.selects("Wander");
        types_in_a_browser(&mut user, letter);
        user.types(typed);
        user.presses(Key::Enter);
        assert!(user.text().contains(expected), "{letter}: {}", user.text());
    }
    for (letter, text, node, expected) in
        [("e", ANT, "Wander", "tree Idle {"), ("s", SENTRY, "Calm", "state Idle")]
    {
        let mut user = User::opens(text);
        user.selects(node);
        types_in_a_browser(&mut user, letter);
        assert_eq!(user.editor().typed(), None, "{letter}");
        user.types("Idle");
        user.presses(Key::Enter);
        assert!(user.text().contains(expected), "{letter}: {}", user.text());
    }
}

#[test]
fn a_whole_word_in_one_frame_of_a_browser_loses_only_what_is_up_to_its_command() {
    let mut user = User::opens(ANT);
    user.selects("Full");
    types_in_a_browser(&mut user, "xahold");
    user.presses(Key::Enter);
    user.has_changed(ANT, &[("      Full\n", "      Full\n      hold\n")]);
}

#[test]
fn f2_renames_an_action_with_its_uses_and_labels_what_cannot_be_renamed() {
    let mut user = User::opens(ANT);
    user.selects("Wander");
    user.presses(Key::F2);
    user.enters("Roam");
    user.has_changed(ANT, &[("Wander", "Roam")]);

    let text = "action Roam\n\ntree T {\n  Roam\n}\n";
    let mut user = User::opens(text);
    user.editor().set_catalog(Catalog::from_manifest(&"action Roam".parse().unwrap()));
    user.selects("Roam");
    user.presses(Key::F2);
    user.enters("stroll");
    user.has_changed(text, &[("  Roam", "  Roam \"stroll\"")]);
}
