//! A folder of files that use each other.

use std::fs;

use egui::{Key, Theme};

use crate::user::{ENEMY, User};

const MAIN: &str = ENEMY[0].1;
const MOVES: &str = ENEMY[1].1;
const SHARED: &str = ENEMY[2].1;

fn rows(user: &User) -> Vec<String> {
    let is_row = |label: &String| label.starts_with("File ") || label.starts_with("Folder ");
    user.labels().into_iter().filter(is_row).collect()
}

#[test]
fn a_folder_opens_as_a_tree_of_its_tree_files() {
    let others =
        [("notes.txt", ""), (".git/old.tw", ""), ("target/made.tw", ""), ("ai/Bat.tw", "")];
    let mut user = User::with_project(&[&ENEMY[..], &others].concat());
    let whole =
        ["Folder ai", "File ai/Bat.tw", "File ai/moves.tw", "File main.tw", "File shared.tw"];
    assert_eq!(rows(&user), whole);
    assert_eq!((user.text(), user.problems().len()), (MAIN, 0));
    user.clicks("File ai/moves.tw");
    assert_eq!(user.text(), MOVES);

    user.clicks("Folder ai");
    user.writes("enemy/new.tw", "");
    fs::remove_file(user.path("enemy/shared.tw")).unwrap();
    user.waits(12);
    assert_eq!(rows(&user), ["Folder ai", "File main.tw", "File new.tw"]);
    user.must_read("Cannot read \"shared.tw\"");
    user.commands(Key::B);
    assert_eq!(rows(&user), [""; 0]);
}

#[test]
fn two_files_of_one_name_coexist() {
    let files = [("arena/nodes.tw", "action Shoot\n"), ("platformer/nodes.tw", "action Jump\n")];
    let mut user = User::with_project(&files);
    user.clicks("File platformer/nodes.tw");
    assert_eq!(user.tabs(), ["arena/nodes.tw", "platformer/nodes.tw"]);
    assert_eq!(user.text(), files[1].1);
    user.clicks("Tab arena/nodes.tw");
    assert_eq!(user.text(), files[0].1);
}

#[test]
fn a_new_project_gets_files_by_name_and_refuses_bad_names() {
    let mut user = User::new();
    user.chooses("File", "New project…");
    user.picks("bat");
    assert_eq!(rows(&user), ["File main.tw"]);
    user.commands(Key::N);
    let refused = [
        ("main", "already exists"),
        ("../out", "stay inside"),
        ("what?", "cannot have '?'"),
        ("a//b", "Write a name"),
        (".secret", "does not show"),
    ];
    for (name, why) in refused {
        user.enters(name);
        user.must_read(why);
    }
    user.enters("ai\\蝙蝠");
    assert_eq!(user.file("bat/ai/蝙蝠.tw"), "");

    user.chooses("File", "New from a template");
    user.clicks("Door");
    user.types("gate");
    user.presses(Key::Enter);
    assert!(user.file("bat/ai/gate.tw").contains("machine"));
    assert_eq!(user.tabs(), ["main.tw", "蝙蝠.tw", "gate.tw"]);
}

#[test]
fn use_lines_follow_a_renamed_file_in_open_and_closed_files() {
    let mut user = User::with_project(&ENEMY);
    user.adds("wait(5s)", "plan");
    user.clicks("File shared.tw");
    user.chooses("File", "Rename file…");
    user.enters("lib/body");
    assert_eq!(
        (user.file("enemy/lib/body.tw"), user.has_file("enemy/shared.tw")),
        (SHARED.into(), false)
    );
    assert_eq!(user.file("enemy/ai/moves.tw"), MOVES.replace("../shared", "../lib/body"));
    assert_eq!(user.tabs(), ["main.tw", "body.tw"]);

    user.clicks("File ai/moves.tw");
    user.chooses("File", "Rename file…");
    user.enters("moves");
    assert_eq!(user.file("enemy/moves.tw"), MOVES.replace("../shared", "lib/body"));
    // The user has not asked for their other edit to be saved.
    assert_eq!(user.file("enemy/main.tw"), MAIN);
    user.clicks("Tab main.tw");
    assert!(user.text().starts_with("use \"moves.tw\"") && user.text().contains("5s"));
    assert_eq!(user.problems(), [""; 0]);
}

#[test]
fn deleting_a_file_names_its_users_and_can_be_undone() {
    let mut user = User::with_project(&ENEMY);
    user.clicks("File shared.tw");
    user.adds("wait(7s)", "nap");
    user.chooses("File", "Delete file…");
    user.must_read("ai/moves.tw and main.tw will not load without it");
    user.must_read("unsaved changes go with it");
    user.clicks("Delete it");
    assert!(!user.has_file("enemy/shared.tw"));
    user.must_read("Cannot read \"shared.tw\"");
    user.clicks("Bring it back");
    assert_eq!(user.file("enemy/shared.tw"), SHARED);
    assert!(user.text().contains("7s"));
    user.clicks("Tab main.tw");
    assert_eq!(user.problems(), [""; 0]);
}

#[test]
fn a_shared_variable_is_renamed_in_all_files_as_one_step() {
    let mut user = User::with_project(&ENEMY);
    user.clicks("File shared.tw");
    user.clicks("Variables");
    user.clicks("health");
    user.presses(Key::F2);
    user.enters("life");
    assert_eq!(user.tabs(), ["main.tw", "shared.tw", "moves.tw"]);
    user.clicks("Tab moves.tw");
    user.commands(Key::Z);
    assert!(!user.studio().has_unsaved_work());
    user.commands(Key::Y);
    user.chooses("File", "Save all");
    for (name, text) in ENEMY {
        assert_eq!(user.file(&format!("enemy/{name}")), text.replace("health", "life"));
    }
}

#[test]
fn a_used_name_leads_to_its_own_file() {
    let mut user = User::with_project(&ENEMY);
    user.clicks("Variables");
    user.clicks("health");
    user.clicks("Edit in shared.tw");
    assert_eq!(user.text(), SHARED);
    assert!(matches!(user.studio().editor().selection(), tickwood_editor::Selection::Item(_)));
}

#[test]
fn saving_all_never_overwrites_a_change_on_disk() {
    let mut user = User::with_project(&ENEMY);
    user.adds("wait(5s)", "plan");
    user.clicks("File shared.tw");
    user.adds("wait(7s)", "nap");
    user.writes("enemy/main.tw", "// Theirs\n");
    user.chooses("File", "Save all");
    user.must_read("main.tw has changed on disk");
    user.clicks("Cancel");
    assert_eq!(user.file("enemy/main.tw"), "// Theirs\n");
    assert!(user.file("enemy/shared.tw").contains("7s") && user.text().contains("5s"));
}

#[test]
fn the_studio_comes_back_as_it_was_left() {
    let mut user = User::with_project(&ENEMY);
    user.clicks("File shared.tw");
    user.clicks("File ai/moves.tw");
    user.clicks("Tab shared.tw");
    user.clicks("Folder ai");
    user.chooses("View", "Light");
    user.presses(Key::F5);
    user.sets_breakpoint("nap");
    user.clicks("Stop");
    user.presses(Key::Minus);
    user.waits(10);
    let zoom = user.studio().editor().zoom();
    let selection = user.studio().editor().selection().clone();

    let mut user = user.after_a_crash();
    user.waits(10);
    assert_eq!(user.tabs(), ["main.tw", "shared.tw", "moves.tw"]);
    assert_eq!(rows(&user), ["Folder ai", "File main.tw", "File shared.tw"]);
    let editor = user.studio().editor();
    assert_eq!((editor.text(), editor.zoom(), editor.selection()), (SHARED, zoom, &selection));
    assert_eq!(user.harness.ctx.theme(), Theme::Light);
    user.presses(Key::F5);
    assert!(user.has_breakpoint("nap") && !user.has_breakpoint("wait"));
}

#[test]
fn a_closed_file_gets_its_breakpoints_back() {
    let mut user = User::with_project(&ENEMY);
    user.clicks("File shared.tw");
    user.presses(Key::F5);
    user.sets_breakpoint("nap");
    user.clicks("Stop");
    user.clicks("Close shared.tw");
    user.waits(10);

    let mut user = user.after_a_crash();
    user.waits(10);
    assert_eq!(user.tabs(), ["main.tw"]);
    user.clicks("File shared.tw");
    user.presses(Key::F5);
    assert!(user.has_breakpoint("nap") && !user.has_breakpoint("wait"));
}

#[test]
fn a_recent_project_comes_back_with_its_files_and_unsaved_work_stays() {
    let mut user = User::with_project(&ENEMY);
    user.clicks("File shared.tw");
    user.adds("wait(7s)", "nap");
    user.clicks("File ai/moves.tw");
    user.writes("boss/boss.tw", "");
    user.opens_folder("boss");
    assert_eq!(user.tabs(), ["shared.tw", "boss.tw"]);
    user.chooses("File", "Recent projects");
    user.clicks("enemy");
    assert_eq!(user.tabs(), ["shared.tw", "main.tw", "moves.tw"]);
    assert_eq!(user.text(), MOVES);
    user.clicks("Tab shared.tw");
    assert!(user.text().contains("7s"));
}

#[test]
fn damaged_settings_and_a_vanished_project_cost_only_themselves() {
    let mut user = User::with_project(&ENEMY).after_a_crash();
    for file in fs::read_dir(user.path("drafts/settings")).unwrap().flatten() {
        fs::write(file.path(), "{\"tabs\": 7, \"zoom\": [").unwrap();
    }
    user = User::at_home(user.home.clone());
    assert_eq!(user.tabs(), ["untitled.tw"]);
    user.opens_folder("enemy");
    user.waits(6);
    fs::remove_dir_all(user.path("enemy")).unwrap();
    assert_eq!(User::at_home(user.home.clone()).tabs(), ["untitled.tw"]);
}
