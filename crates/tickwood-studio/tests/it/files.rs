//! Opening, saving, and files that change on disk.

use std::fs;

use egui::Key;

use crate::user::{SENTRY, User};

pub const THEIRS: &str = "tree Theirs { wait(1s) }\n";

pub fn edited() -> User {
    let mut user = User::with_file("sentry.tw", SENTRY);
    user.moves("hide", "survive");
    assert_ne!(user.text(), SENTRY);
    user
}

#[test]
fn saving_changes_only_the_lines_that_were_edited() {
    let original = format!("\u{feff}// Été\r\n\r\n{}", SENTRY.replace('\n', "\r\n"));
    let mut user = User::with_file("sentry.tw", &original);
    user.selects("Patrol");
    user.presses(Key::Delete);
    assert_eq!(user.studio().title(), "sentry.tw* - Tickwood Studio");
    user.commands(Key::S);
    assert_eq!(user.file("sentry.tw"), original.replace("    Patrol\r\n", ""));
    assert!(!user.studio().has_unsaved_work());
    assert!(!user.after_a_crash().reads("unsaved changes"));
}

#[test]
fn a_template_is_saved_and_replaces_a_file_only_when_told() {
    let mut user = User::with_file("door.tw", THEIRS);
    user.chooses("File", "New from a template");
    user.clicks("Door");
    user.commands(Key::S);
    user.picks("door");
    user.must_read("already exists");
    assert_eq!(user.file("door.tw"), THEIRS);
    user.clicks("Replace");
    assert!(user.file("door.tw").contains("machine"));
    assert_eq!(user.labels().iter().filter(|it| *it == "Tab door.tw").count(), 1);

    user.chooses("File", "Export a picture (SVG)…");
    user.picks("door");
    assert!(user.file("door.svg").contains("<svg"));
}

#[test]
fn an_import_is_saved_beside_its_json_and_never_over_it() {
    let olympe = r#"{"rootNodeId": 1, "nodes": [{"id": 1, "type": "BT_Idle"}]}"#;
    let behavior3 = r#"{"title": "Nap", "root": "a", "nodes": {"a": {"id": "a", "name": "Wait", "properties": {"milliseconds": 50}}}}"#;
    for json in [olympe, behavior3] {
        let mut user = User::with_file("idle.json", json);
        assert_eq!(user.studio().editor().diagnostics().count(), 0, "{}", user.text());
        user.commands(Key::S);
        user.clicks("Save here");
        assert_eq!(user.file("idle.json"), json);
        assert!(user.file("idle.tw").contains("tree "));
    }
}

#[test]
fn what_cannot_be_opened_or_saved_says_why() {
    User::with_file("noise.tw", "tree\0").must_read("binary data");
    User::with_file("broken.json", "{\"nodes\": [").must_read("broken.json cannot be opened");
    User::with_file("lost.tw", "use \"gone.tw\"\n").must_read("gone.tw");
    User::with_file("empty.tw", "").must_read("Tab empty.tw");
    let mut user = edited();
    user.opens("nothing.tw");
    user.must_read("there is no such file");
    user.clicks("OK");
    user.chooses("File", "Save as…");
    user.picks("nowhere/sentry.tw");
    user.must_read("was not saved");
    assert!(user.studio().has_unsaved_work());
}

#[test]
fn a_file_changed_on_disk_is_followed_while_nothing_would_be_lost() {
    let mut user = User::with_file("sentry.tw", SENTRY);
    fs::write(user.path("sentry.tw"), THEIRS).unwrap();
    user.waits_to_read("was loaded again");
    assert_eq!((user.text(), user.studio().has_unsaved_work()), (THEIRS, false));
    fs::remove_file(user.path("sentry.tw")).unwrap();
    user.waits(12);
    assert_eq!((user.text(), user.studio().has_unsaved_work()), (THEIRS, true));
}

#[test]
fn a_file_changed_on_disk_is_never_overwritten_silently() {
    let mut user = edited();
    let mine = user.text().to_owned();
    fs::write(user.path("sentry.tw"), THEIRS).unwrap();
    user.commands(Key::S);
    user.clicks("Cancel");
    assert_eq!((user.text(), &*user.file("sentry.tw")), (&*mine, THEIRS));

    user.waits_to_read("changed on disk while you were editing it");
    user.clicks("Load theirs");
    assert_eq!(user.text(), THEIRS);
    user.clicks("Undo");
    assert_eq!(user.text(), mine);

    fs::write(user.path("sentry.tw"), SENTRY).unwrap();
    user.commands(Key::S);
    user.clicks("Overwrite");
    assert_eq!(user.file("sentry.tw"), mine);
}

#[test]
fn a_used_file_is_followed_too() {
    let mut user = User::with_file("main.tw", "use \"parts.tw\"\ntree Main { Theirs }\n");
    assert!(user.studio().editor().diagnostics().count() > 0);
    fs::write(user.path("parts.tw"), THEIRS).unwrap();
    user.waits(12);
    assert_eq!(user.studio().editor().diagnostics().count(), 0);
}

#[test]
fn enter_gives_a_dialogs_likeliest_answer() {
    let mut user = edited();
    user.clicks("Close sentry.tw");
    user.presses(Key::Enter);
    assert_ne!(user.file("sentry.tw"), SENTRY);
    assert!(!user.reads("Tab sentry.tw"));
}

#[test]
fn the_tab_in_use_is_in_view_however_many_there_are() {
    let mut user = User::new();
    for number in 0..9 {
        let name = format!("a-behavior-with-a-long-name-{number}.tw");
        std::fs::write(user.path(&name), SENTRY).unwrap();
        user.harness.state_mut().open(&user.home.path().join(name).to_string_lossy()).unwrap();
    }
    user.waits(3);
    let tab = user.finds("Tab a-behavior-with-a-long-name-8.tw");
    assert!(tab.right() <= user.finds("New file").left());
    assert!(user.finds("New file").right() < user.finds("Run…").left());
}
