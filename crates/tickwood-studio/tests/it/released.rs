//! A draft that release 0.1.0 left behind, which is never written again.
//!
//! It is an edit of `/tmp/ferry/builtins.tw`, in which the call of `Watch` was deleted.

use std::fs;

use egui::Key;
use serde_json::Value as Json;

use crate::user::User;

const DRAFT: &str = include_str!("released/draft.json");
const BUILTINS: &str = include_str!("../../../tickwood/tests/released/files/builtins.tw");

/// A user who has recovered the draft, while its file holds `on_disk`.
fn recovered(on_disk: &str) -> User {
    let user = User::new();
    let path = Json::from(user.path("builtins.tw")).to_string();
    let draft = DRAFT.replace("\"/tmp/ferry/builtins.tw\"", &path);
    fs::write(user.path("builtins.tw"), on_disk).unwrap();
    fs::create_dir_all(user.path("drafts/studio-old")).unwrap();
    fs::write(user.path("drafts/studio-old/lock"), "").unwrap();
    fs::write(user.path("drafts/studio-old/1.json"), draft).unwrap();
    let mut user = User::at_home(user.home.clone());
    user.clicks("Recover");
    user
}

fn drafted_text() -> String {
    let draft: Json = serde_json::from_str(DRAFT).unwrap();
    draft["text"].as_str().unwrap().into()
}

#[test]
fn the_released_draft_is_recovered_and_saved_to_its_file() {
    let mut user = recovered(BUILTINS);
    assert_ne!(drafted_text(), BUILTINS);
    assert_eq!(user.text(), drafted_text());
    user.commands(Key::S);
    assert_eq!(user.file("builtins.tw"), drafted_text());
}

#[test]
fn the_released_draft_does_not_overwrite_a_file_that_has_changed_since() {
    let theirs = "tree Theirs { hold }\n";
    let mut user = recovered(theirs);
    assert_eq!(user.text(), drafted_text());
    user.commands(Key::S);
    assert_eq!(user.file("builtins.tw"), theirs);
}
