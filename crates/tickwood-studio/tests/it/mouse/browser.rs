//! What only a real browser can show: its own keys, reloads, second tabs, uploads and downloads.
//!
//! These need Chromium, `xdotool`, an X display of their own, and the page's absolute path in
//! `TICKWOOD_PAGE`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::chromium::Browser;
use super::{CJK, Screen, rewire_the_colony, says, xdotool};
use crate::user::{ENEMY, SENTRY};

impl Browser {
    fn with_project(files: &[(&str, &str)]) -> Self {
        let mut browser = Self::start();
        for (name, text) in files {
            browser.write(&format!("enemy/{name}"), text);
        }
        browser.press("ctrl+shift+o");
        browser.pick(&browser.path("enemy"));
        browser.wait_for("the project", |it| says(it, "File main.tw"));
        browser
    }

    fn open_file(&mut self, name: &str, text: &str) {
        let path = self.write(name, text);
        self.press("ctrl+o");
        self.pick(&path);
        self.wait_for(name, |report| report["text"] == text);
    }

    fn drop_on_page(&mut self, name: &str) {
        let data = json!({ "items": [], "files": [self.path(name)], "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({ "type": kind, "x": 500, "y": 300, "data": data });
            self.call("Input.dispatchDragEvent", event);
        }
    }

    fn show(&mut self, file: &str) {
        let title = file.rsplit('/').next().unwrap();
        self.click(&format!("File {file}"), |report| report["file"] == title);
    }

    /// Adds a node below the labeled one by its name, and gives the file's new text.
    fn add(&mut self, name: &str, parent: &str) -> Value {
        let before = self.report()["text"].take();
        self.select(parent);
        self.press("a");
        self.type_in(name);
        self.press("Return");
        self.wait_for("the new node", |report| report["text"] != before)["text"].take()
    }

    fn recover(&mut self) -> Value {
        self.click("Recover", |report| !says(report, "Recover"));
        self.settle()
    }

    fn drafts(&mut self) -> Value {
        self.evaluate("Object.keys(localStorage).filter((it) => it.includes('.draft.')).length")
    }
}

#[test]
#[ignore = "needs a browser"]
fn the_page_rewires_the_colony_and_undo_after_a_reload_goes_back_to_its_own_text() {
    let mut browser = Browser::start();
    let original = browser.report()["text"].take();
    let edited = rewire_the_colony(&mut browser);

    browser.reload();
    assert_eq!((browser.questions, &browser.report()["text"]), (1, &original));
    browser.recover();
    browser.wait_for("the draft", |it| {
        it["text"] == edited && it["world"]["branches"][0] == "go home"
    });
    browser.press("ctrl+z");
    assert_eq!(browser.press("ctrl+z")["text"], original);
    assert_eq!(browser.press("ctrl+y")["text"], edited);

    browser.press("ctrl+s");
    browser.press("Return");
    assert_eq!(browser.download("forager.tw"), edited.as_bytes());
}

#[test]
#[ignore = "needs a browser"]
fn a_project_survives_a_reload_with_its_uses_its_undo_and_the_text_in_a_field() {
    let mut browser = Browser::with_project(&ENEMY);
    let main = browser.add("hold", "plan");
    browser.show("shared.tw");
    let shared = browser.add("succeed", "nap");
    browser.select("nap");
    browser.press("F2");
    browser.type_in("long sle");
    browser.reload();

    let report = browser.recover();
    assert_eq!((&report["text"], &report["typed"]), (&shared, &json!("long sle")));
    assert_eq!(report["unsaved"], json!(["main.tw", "shared.tw"]));
    browser.show("main.tw");
    let report = browser.settle();
    assert_eq!((&report["text"], &report["errors"]), (&main, &json!(0)));
    browser.press("ctrl+z");
    assert_eq!(browser.press("ctrl+z")["text"], ENEMY[0].1);
    assert_eq!(browser.press("ctrl+y")["text"], main);

    assert_eq!(browser.press("ctrl+alt+s")["unsaved"], json!([]));
    let archive = String::from_utf8_lossy(&browser.download("enemy.zip")).into_owned();
    for part in ["enemy/ai/moves.tw", main.as_str().unwrap(), "\"long sle\""] {
        assert!(archive.contains(part), "{part}");
    }
    browser.reload();
    assert_eq!((browser.questions, browser.drafts()), (1, json!(0)));
    assert_eq!(browser.report()["text"], main);
}

/// The file has the keys that users' browsers hold, and is never rewritten.
#[test]
#[ignore = "needs a browser"]
fn storage_in_the_first_format_still_opens() {
    let stored: Value = serde_json::from_str(include_str!("../browser-storage-1.json")).unwrap();
    let mut browser = Browser::start();
    browser.evaluate(&format!("void Object.assign(localStorage, {})", stored["saved"]));
    browser.reload();
    browser.wait_for("the project", |it| says(it, "File main.tw"));
    browser.show("main.tw");
    browser.wait_for("the file", |it| it["text"] == "tree Main { hold }\n");

    browser.evaluate(&format!("void Object.assign(localStorage, {})", stored["unsaved"]));
    browser.wait_for("the offer", |it| says(it, "Recover"));
    assert_eq!(browser.recover()["text"], "tree Main { succeed }\n");
}

#[test]
#[ignore = "needs a browser"]
fn a_second_tab_is_offered_the_first_ones_draft_only_once_that_is_closed() {
    let mut browser = Browser::with_project(&ENEMY);
    let work = browser.add("hold", "plan");
    browser.wait_until("the draft", |it| (it.drafts() == 1).then_some(()));
    let first = browser.open_tab();
    // It looks for drafts every second.
    let start = browser.report()["time"].as_f64().unwrap();
    browser.wait_for("three looks", |report| {
        assert!(!says(report, "Discard"));
        report["time"].as_f64().unwrap() > start + 3.5
    });
    browser.show("shared.tw");
    browser.add("succeed", "nap");
    browser.wait_until("both drafts", |it| (it.drafts() == 2).then_some(()));

    let second = browser.turn_to(first);
    assert!(!says(&browser.settle(), "Discard"));
    browser.close_tab(second);
    let report = browser.recover();
    assert_eq!((&report["text"], &report["unsaved"]), (&work, &json!(["main.tw", "shared.tw"])));
}

#[test]
#[ignore = "needs a browser"]
fn files_of_one_name_coexist_and_new_files_get_names() {
    let mut browser = Browser::start();
    browser.click("Stop", |report| report["is_running"] == false);
    browser.open_file("arena/nodes.tw", "action Shoot\n");
    browser.open_file("platformer/nodes.tw", "action Jump\n");
    for name in ["bat", "rat"] {
        browser.click("New file", |report| report["file"] == "untitled.tw");
        browser.press("a");
        browser.type_in("hold");
        browser.press("Return");
        browser.press("ctrl+s");
        browser.type_in(name);
        let text = browser.press("Return")["text"].take();
        assert_eq!(browser.download(&format!("{name}.tw")), text.as_str().unwrap().as_bytes());
    }
    browser.reload();
    assert!(["Tab bat.tw", "Tab rat.tw"].iter().all(|tab| says(&browser.report(), tab)));
    browser.click("Tab Files/nodes.tw", |report| report["text"] == "action Shoot\n");
    browser.click("Tab Files 2/nodes.tw", |report| report["text"] == "action Jump\n");
}

#[test]
#[ignore = "needs a browser"]
fn a_commands_letter_stays_out_of_the_field_that_it_opens() {
    const MACHINE: &str = "tree Door {\n  machine {\n    state Shut { hold }\n  }\n}\n";
    let mut browser = Browser::with_project(&[("main.tw", SENTRY), ("door.tw", MACHINE)]);
    browser.show("main.tw");
    let cases = [
        ("a", "survive", "sequence", "sequence"),
        ("w", "hide", "invert", "invert {"),
        ("t", "reactive_selector", "sequence", "  sequence {"),
        ("e", "hide", "Lurk", "tree Lurk {"),
        ("s", "Shut", "Ajar", "state Ajar"),
    ];
    for (key, node, typed, expected) in cases {
        if key == "s" {
            browser.show("door.tw");
        }
        browser.select(node);
        browser.press(key);
        browser.type_in(typed);
        let text = browser.press("Return")["text"].take();
        let text = text.as_str().unwrap();
        assert!(
            text.contains(expected) && !text.contains(&format!("{key}{typed}")),
            "{key}: {text}"
        );
        browser.press("ctrl+z");
        browser.press("ctrl+z");
    }
}

#[test]
#[ignore = "needs a browser"]
fn the_studios_keys_are_not_the_browsers() {
    let mut browser = Browser::with_project(&[("main.tw", SENTRY)]);
    browser.select("hide");
    browser.evaluate(
        "window.claimed = [];
        addEventListener('keydown', (it) => it.defaultPrevented && claimed.push(it.key), true)",
    );
    assert_eq!(browser.press("F5")["is_running"], true);
    for key in ["F9", "F10", "F1", "Escape", "ctrl+d", "ctrl+e", "ctrl+f"] {
        browser.press(key);
        let is_in_front = browser.evaluate("document.hasFocus() && !document.hidden");
        assert_eq!(is_in_front, true, "{key}");
    }
    // These would go to the browser's finder.
    xdotool(&["type", "Flee"]);
    browser.wait_for("the search", |report| report["fields"].to_string().contains("\"Flee\""));
    assert_eq!(browser.evaluate("claimed"), json!(["F5", "F9", "F10", "F1", "d", "e", "f"]));
    assert_eq!(browser.questions, 0);
}

#[test]
#[ignore = "needs a browser"]
fn a_dropped_folder_opens_as_a_project_on_a_served_page() {
    let mut browser = Browser::start();
    ENEMY.iter().for_each(|(name, text)| _ = browser.write(&format!("enemy/{name}"), text));
    browser.drop_on_page("enemy/shared.tw");
    browser.wait_for("the file", |report| report["text"] == ENEMY[2].1);
    // Chromium lets a page from a file look into no dropped folder.
    browser.drop_on_page("enemy");
    let advice = "The browser could not look into enemy. Use Open folder.";
    browser.wait_for("the advice", |report| says(report, advice));

    browser.open_served_tab();
    browser.drop_on_page("enemy");
    let report = browser.wait_for("the project", |report| says(report, "File ai/moves.tw"));
    assert_eq!((&report["text"], &report["errors"]), (&json!(ENEMY[0].1), &json!(0)));
}

#[test]
#[ignore = "needs a browser, and a font with Chinese, Japanese and Korean letters"]
fn a_picked_font_draws_everyones_names_and_is_remembered() {
    let mut browser = Browser::with_project(&[("main.tw", CJK)]);
    assert_eq!(browser.report()["has_letters"], false);
    browser.click_once("Pick a font…");
    browser.pick(&browser.path("enemy/main.tw"));
    browser.wait_for("the refusal", |it| says(it, "main.tw is not a .ttf, .otf or .ttc font."));
    browser.press("Return");

    let query = ["--format", "%{file}", ":charset=4e2d 3042 d55c"];
    let font = std::process::Command::new("fc-match").args(query).output().unwrap().stdout;
    browser.click_once("Pick a font…");
    browser.pick(&PathBuf::from(String::from_utf8(font).unwrap()));
    browser.wait_for("the font", |it| it["has_letters"] == true && !says(it, "Pick a font…"));
    browser.reload();
    browser.wait_for("the font again", |it| it["text"] == CJK && it["has_letters"] == true);
}
