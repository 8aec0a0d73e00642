//! Unsaved work outlives a crash, and comes back whole.

use std::fs;

use egui::Key;
use serde_json::Value as Json;

use crate::files::{THEIRS, edited};
use crate::user::{ENEMY, SENTRY, User};

/// Leaves drafts as a window that is gone would have.
fn leave_drafts(user: &User, drafts: &[&str]) {
    user.writes("drafts/studio-old/lock", "");
    for (number, draft) in drafts.iter().enumerate() {
        user.writes(&format!("drafts/studio-old/{number}.json"), draft);
    }
}

fn recovered(user: User) -> User {
    let mut user = user.after_a_crash();
    user.clicks("Recover");
    user
}

#[test]
fn a_draft_is_recovered_after_a_crash() {
    let user = edited();
    let work = user.text().to_owned();
    let mut user = user.after_a_crash();
    user.must_read("unsaved changes to sentry.tw");
    user.clicks("Recover");
    assert_eq!((user.text(), &*user.file("sentry.tw")), (&*work, SENTRY));

    let mut user = user.after_a_crash();
    user.clicks("Recover");
    assert!(!user.reads("unsaved changes"));
    user.commands(Key::S);
    assert_eq!(user.file("sentry.tw"), work);
    assert!(!user.after_a_crash().reads("unsaved changes"));
}

#[test]
fn a_draft_is_left_alone_while_its_studio_runs_and_can_be_discarded() {
    let mut user = edited();
    user.waits(8);
    assert!(!User::at_home(user.home.clone()).reads("unsaved changes"));
    let mut user = user.after_a_crash();
    user.clicks("Discard");
    assert!(!user.after_a_crash().reads("unsaved changes"));
}

#[test]
fn a_recovered_draft_does_not_overwrite_what_was_written_since() {
    let mut user = edited().after_a_crash();
    fs::write(user.path("sentry.tw"), THEIRS).unwrap();
    user.clicks("Recover");
    user.commands(Key::S);
    user.must_read("sentry.tw has changed on disk");
    assert_eq!(user.file("sentry.tw"), THEIRS);
}

#[test]
fn a_draft_in_the_first_format_still_opens() {
    let user = User::new();
    fs::create_dir_all(user.path("drafts/studio-old")).unwrap();
    fs::write(user.path("drafts/studio-old/lock"), "").unwrap();
    fs::write(user.path("drafts/studio-old/1.json"), include_str!("draft-1.json")).unwrap();
    fs::write(user.path("drafts/studio-old/2.json"), "{\"version\": 3}").unwrap();
    let mut user = user.after_a_crash();
    user.clicks("Recover");
    assert_eq!(user.text(), "use \"nodes.tw\"\n\ntree Nap { Doze }\n");
    assert_eq!(user.studio().editor().diagnostics().count(), 0);
    assert!(user.has_file("drafts/studio-old/2.json"));
}

#[test]
fn a_newer_draft_is_named_and_left_alone() {
    let user = User::new();
    leave_drafts(&user, &["{\"version\": 3}"]);
    let mut user = user.after_a_crash();
    user.waits_until("the notice", |it| it.reads("A newer Tickwood Studio has left unsaved work"));
    assert!(user.has_file("drafts/studio-old/0.json"));
}

#[test]
fn undo_after_recovery_goes_back_to_the_saved_text_and_no_further() {
    let user = edited();
    let work = user.text().to_owned();
    let mut user = recovered(user);
    for _ in 0..2 {
        user.commands(Key::Z);
        assert_eq!((user.text(), user.studio().has_unsaved_work()), (SENTRY, false));
    }
    user.commands(Key::Y);
    assert_eq!(recovered(user).text(), work);
}

#[test]
fn undo_never_empties_a_recovered_file_that_has_no_saved_text() {
    let mut unnamed = User::new();
    unnamed.presses(Key::A);
    unnamed.enters("sequence");
    let deleted = edited();
    fs::remove_file(deleted.path("sentry.tw")).unwrap();
    for user in [unnamed, deleted] {
        let work = user.text().to_owned();
        assert!(work.contains("tree"));
        let mut user = recovered(user);
        user.commands(Key::Z);
        assert_eq!((user.text(), user.studio().has_unsaved_work()), (&*work, true));
        user.writes("other.tw", THEIRS);
        user.opens("other.tw");
        assert_eq!(user.tabs().len(), 2);
    }
}

#[test]
fn a_project_is_recovered_whole_and_its_files_find_each_other() {
    let mut user = User::with_project(&ENEMY);
    user.clicks("File shared.tw");
    user.adds("wait(7s)", "nap");
    user.clicks("File ai/moves.tw");
    user.adds("Rest", "steps");
    user.clicks("File main.tw");
    fs::remove_file(user.path("enemy/shared.tw")).unwrap();
    user.waits(12);
    let home = user.home.clone();
    // Another window has turned to another project since.
    let mut other = User::at_home(home.clone());
    other.writes("other/other.tw", THEIRS);
    other.opens_folder("other");
    drop(user);

    let mut user = other.after_a_crash();
    user.must_read("unsaved changes to shared.tw and moves.tw");
    user.clicks("Recover");
    assert_eq!(user.studio().title(), "main.tw - enemy - Tickwood Studio");
    assert_eq!(user.problems(), [""; 0]);
    user.chooses("File", "Save all");
    assert!(user.file("enemy/shared.tw").contains("wait(7s)"));
    assert!(user.file("enemy/ai/moves.tw").contains("Rest"));
}

#[test]
fn text_in_a_field_is_marked_drafted_and_recovered() {
    let mut user = User::with_file("sentry.tw", SENTRY);
    user.selects("hide");
    user.presses(Key::F2);
    user.types("take cov");
    assert_eq!(user.text(), SENTRY);
    assert_eq!(user.studio().title(), "sentry.tw* - Tickwood Studio");

    let mut user = user.after_a_crash();
    assert!(!user.studio().has_unsaved_work());
    user.clicks("Recover");
    assert_eq!(user.studio().editor().typed(), Some("take cov"));
    user.commands(Key::S);
    assert_eq!(user.file("sentry.tw"), SENTRY.replace("hide", "take cov"));
}

#[test]
fn two_windows_that_edit_one_file_both_get_their_work_back() {
    let mut first = User::with_project(&ENEMY);
    first.adds("wait(11s)", "plan");
    first.waits(6);
    let mut second = User::at_home(first.home.clone());
    second.adds("wait(22s)", "plan");
    for user in [&mut first, &mut second] {
        user.waits(12);
        assert!(!user.reads("unsaved changes"));
    }
    drop(first);
    second.waits_to_read("unsaved changes to main.tw");
    second.clicks("Recover");
    assert_eq!(second.tabs(), ["main.tw", "main (recovered).tw"]);

    let mut user = recovered(second);
    for (tab, work) in [("Tab main.tw", "22s"), ("Tab main (recovered).tw", "11s")] {
        user.clicks(tab);
        assert!(user.text().contains(work));
        assert_eq!(user.problems(), [""; 0]);
    }
}

#[test]
fn a_draft_that_is_removed_under_its_window_is_written_again() {
    let mut user = edited();
    user.waits(6);
    fs::remove_dir_all(user.path("drafts")).unwrap();
    user.after_a_crash().must_read("unsaved changes to sentry.tw");
}

#[test]
fn first_format_drafts_of_one_window_are_recovered_together() {
    let user = User::new();
    let draft = |name: &str, text: &str| {
        let name = user.path(name);
        let draft = serde_json::json!({
            "version": 1, "name": name, "has_file": true, "base": 1, "bundled": [], "text": text,
        });
        draft.to_string()
    };
    let main = draft("main.tw", "use \"parts.tw\"\ntree Main { Theirs }\n");
    leave_drafts(&user, &[&main, &draft("parts.tw", THEIRS)]);
    let mut user = recovered(user);
    user.clicks("Tab main.tw");
    assert_eq!(user.problems(), [""; 0]);
    assert!(!user.reads("unsaved changes") && !user.reads("cannot read"));
}

/// What the golden files of the second format hold.
fn work_in_progress() -> User {
    let mut user = User::with_project(&ENEMY);
    user.chooses("View", "Light");
    user.presses(Key::F5);
    user.sets_breakpoint("plan");
    user.clicks("Stop");
    user.clicks("File shared.tw");
    user.adds("wait(7s)", "nap");
    user.selects("nap");
    user.presses(Key::F2);
    user.types("long sle");
    user.waits(6);
    user
}

/// A golden file, with `/home` for the user's folder. `TICKWOOD_BLESS=1` writes one that is missing.
fn golden(name: &str, user: &User, pattern: &str) -> String {
    let path = format!("{}/tests/it/{name}", env!("CARGO_MANIFEST_DIR"));
    let home = |user: &User| Json::from(user.path("")).to_string().trim_matches('"').to_owned();
    if std::env::var_os("TICKWOOD_BLESS").is_some() && !fs::exists(&path).unwrap() {
        let author = work_in_progress();
        let folders = fs::read_dir(author.path("drafts")).unwrap().flatten();
        let mut files = folders.flat_map(|it| fs::read_dir(it.path()).unwrap().flatten());
        let file = files.find(|it| it.file_name().to_string_lossy().starts_with(pattern)).unwrap();
        let text = fs::read_to_string(file.path()).unwrap();
        fs::write(&path, text.replace(&home(&author), "/home/")).unwrap();
    }
    fs::read_to_string(path).unwrap().replace("/home/", &home(user))
}

#[test]
fn a_draft_in_the_second_format_still_opens() {
    let user = User::new();
    ENEMY.iter().for_each(|(name, text)| user.writes(&format!("enemy/{name}"), text));
    leave_drafts(&user, &[&golden("draft-2.json", &user, "draft")]);
    let mut user = recovered(user);
    assert_eq!(user.tabs(), ["main.tw", "shared.tw"]);
    assert_eq!(user.studio().editor().typed(), Some("long sle"));
    user.commands(Key::S);
    let saved = user.file("enemy/shared.tw");
    assert!(saved.contains("wait(7s)") && saved.contains("\"long sle\""), "{saved}");
    user.clicks("Tab main.tw");
    user.presses(Key::F5);
    assert!(user.has_breakpoint("plan"));
}

#[test]
fn settings_in_the_first_format_still_open() {
    let mut user = User::with_project(&ENEMY);
    user.waits(6);
    let mut stored = fs::read_dir(user.path("drafts/settings")).unwrap().flatten();
    let layout = stored.find(|it| it.file_name().to_string_lossy().starts_with("layout")).unwrap();
    fs::write(layout.path(), golden("layout-1.json", &user, "layout")).unwrap();
    let preferences = golden("preferences-1.json", &user, "preferences");
    user.writes("drafts/settings/preferences-1.json", &preferences);
    let user = User::at_home(user.home.clone());
    assert_eq!(user.tabs(), ["main.tw", "shared.tw"]);
    assert_eq!(user.studio().title(), "shared.tw - enemy - Tickwood Studio");
    assert_eq!(user.harness.ctx.theme(), egui::Theme::Light);
}

#[test]
fn a_closed_files_breakpoints_in_the_first_format_still_open() {
    let mut user = User::with_project(&ENEMY);
    user.waits(6);
    let mut stored = fs::read_dir(user.path("drafts/settings")).unwrap().flatten();
    let layout = stored.find(|it| it.file_name().to_string_lossy().starts_with("layout")).unwrap();
    fs::write(layout.path(), golden("layout-1-closed.json", &user, "layout")).unwrap();
    let mut user = User::at_home(user.home.clone());
    assert_eq!(user.tabs(), ["shared.tw"]);
    user.clicks("File main.tw");
    user.presses(Key::F5);
    assert!(user.has_breakpoint("plan"));
}
