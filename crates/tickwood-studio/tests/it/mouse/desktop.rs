//! The window, moved about by `xdotool`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde_json::Value;

use super::{CJK, Screen, rewire_the_colony, xdotool};

struct Window {
    studio: Child,
    reports: Receiver<String>,
    last: Value,
}

impl Window {
    /// Starts the studio in `home`, and gives it the keyboard.
    fn start(home: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tickwood-studio"));
        command.current_dir(home).env("WINIT_X11_SCALE_FACTOR", "1").env_remove("WAYLAND_DISPLAY");
        command.args(["--report", "--drafts", "drafts"]).args(arguments);
        let mut studio = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(studio.stdout.take().unwrap()).lines();
        let (sender, reports) = channel();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|it| sender.send(it)));

        let mut window = Self { studio, reports, last: Value::Null };
        window.settle();
        let id = xdotool(&["search", "--onlyvisible", "--pid", &window.studio.id().to_string()]);
        xdotool(&["windowmove", &id, "0", "0", "windowfocus", "--sync", &id]);
        window
    }
}

impl Screen for Window {
    fn report(&mut self) -> Value {
        assert_eq!(self.studio.try_wait().unwrap(), None, "the studio has ended");
        if let Some(line) = self.reports.try_iter().last() {
            self.last = serde_json::from_str(&line).unwrap();
        }
        self.last.clone()
    }

    fn corner(&self) -> [f64; 2] {
        [0.0; 2]
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.studio.kill().and_then(|()| self.studio.wait());
    }
}

#[test]
#[ignore = "needs xdotool and an X display of its own"]
fn dragging_go_home_above_danger_changes_the_running_colony() {
    let home = tempfile::tempdir().unwrap();
    rewire_the_colony(&mut Window::start(home.path(), &[]));
}

#[test]
#[ignore = "needs xdotool and an X display of its own"]
fn a_killed_window_comes_back_in_its_folder_with_the_text_in_a_field() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("guard.tw"), CJK).unwrap();
    let mut window = Window::start(home.path(), &["."]);
    window.select("공격");
    window.press("F2");
    window.type_in("atta");
    let typed_at = window.report()["time"].as_f64().unwrap();
    window.wait_for("a second", |report| report["time"].as_f64().unwrap() > typed_at + 1.0);
    drop(window);

    let mut window = Window::start(home.path(), &[]);
    window.click("Recover", |report| report["typed"] == "atta");
    assert!(super::says(&window.report(), "File guard.tw"));
}

#[test]
#[ignore = "needs an X display, and a font with Chinese, Japanese and Korean letters"]
fn the_systems_fonts_draw_everyones_names() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("guard.tw"), CJK).unwrap();
    let mut window = Window::start(home.path(), &["guard.tw"]);
    window.wait_for("the fonts", |report| report["text"] == CJK && report["has_letters"] == true);
}
