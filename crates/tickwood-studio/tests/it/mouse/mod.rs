//! The real program under a real mouse and keyboard, in its own window and in Chromium's.
//! `.ci/check-studio` runs these.

mod browser;
mod chromium;
mod desktop;

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use tickwood::{Document, Source};
use tickwood_worlds::{Kind, Settings, World};

/// Only ends a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(300);

const CJK: &str = "\
tree Guard {
  selector {
    sequence \"巡逻\" { hold }
    sequence \"にげる\" { hold }
    sequence \"공격\" { hold }
  }
}
";

fn xdotool(arguments: &[&str]) -> String {
    let output = Command::new("xdotool").args(arguments).output().expect("xdotool is installed");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// Whether a widget of this name is shown.
fn says(report: &Value, name: &str) -> bool {
    report["widgets"][name].is_array()
}

fn middle(rect: &Value) -> [f64; 2] {
    let edge = |index: usize| rect[index].as_f64().unwrap();
    [(edge(0) + edge(2)) / 2.0, (edge(1) + edge(3)) / 2.0]
}

/// A running studio.
trait Screen {
    /// What `Studio::report` said after the last frame; null before the first.
    fn report(&mut self) -> Value;

    /// Where the studio's upper left corner is on the display.
    fn corner(&self) -> [f64; 2];

    fn point(&mut self, at: [f64; 2]) {
        let [x, y] = [0, 1].map(|axis| format!("{:.0}", at[axis] + self.corner()[axis]));
        xdotool(&["mousemove", &x, &y]);
    }

    fn button(&mut self, down: bool) {
        xdotool(&[if down { "mousedown" } else { "mouseup" }, "1"]);
    }

    fn press(&mut self, keys: &str) -> Value {
        xdotool(&["key", keys]);
        self.settle()
    }

    fn type_in(&mut self, text: &str) {
        xdotool(&["type", text]);
        self.settle();
    }

    fn click_at(&mut self, at: [f64; 2]) -> Value {
        self.point(at);
        self.settle();
        xdotool(&["click", "1"]);
        self.settle()
    }

    #[track_caller]
    fn click_once(&mut self, widget: &str) -> Value {
        self.wait_for(widget, |report| says(report, widget));
        // It may still be moving.
        let report = self.settle();
        self.click_at(middle(&report["widgets"][widget]))
    }

    /// A press that a slow frame stretches past a second is no click, so it may take another.
    #[track_caller]
    fn click(&mut self, widget: &str, has_worked: impl Fn(&Value) -> bool) {
        for _ in 0..5 {
            if has_worked(&self.click_once(widget)) || has_worked(&self.settle()) {
                return;
            }
        }
        panic!("a click on {widget} did nothing: {}", self.report());
    }

    #[track_caller]
    fn select(&mut self, node: &str) {
        self.wait_for(node, |report| report["nodes"][node].is_array());
        for _ in 0..5 {
            let report = self.settle();
            if report["selected"] == node {
                return;
            }
            self.click_at(middle(&report["nodes"][node]));
        }
        panic!("{node} cannot be selected: {}", self.report());
    }

    #[track_caller]
    fn wait_for(&mut self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let report = self.report();
            if holds(&report) {
                return report;
            }
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}: {report}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Lets a few frames and a few ticks pass, however slowly or quickly they come.
    fn settle(&mut self) -> Value {
        let frame = |report: &Value| report["frame"].as_u64().unwrap_or(0);
        let now = self.report();
        self.wait_for("more frames", |it| {
            let has_ticked = it["world"].is_null() || tick(it) >= tick(&now) + 8;
            frame(it) >= frame(&now) + 4 && has_ticked
        })
    }
}

fn tick(report: &Value) -> u64 {
    report["world"]["tick"].as_u64().unwrap_or(0)
}

/// Two colonies like the studio's, of which only the first gets the `edited` forager at this tick.
fn twins(tick: u64, edited: &str) -> [Box<dyn World>; 2] {
    let kind = Kind::named("colony").unwrap();
    let mut plain = kind.create(&Settings::new(1)).unwrap();
    (0..tick).for_each(|_| plain.step());
    let mut rewired = kind.load(&plain.save().unwrap(), &Settings::new(1)).unwrap();
    let read = |path: &str| kind.files().iter().find(|it| it.0 == path).map(|it| it.1).ok_or("");
    let forager = Document::load_with(&Source::new("forager.tw", edited), read).unwrap();
    rewired.replace(0, &forager).unwrap();
    [rewired, plain]
}

/// Drags "go home" above "danger", checks what that does to the colony, and gives the new text.
fn rewire_the_colony(screen: &mut impl Screen) -> String {
    screen.wait_for("the forager", |report| report["nodes"]["danger"].is_array());
    let before = screen.settle();
    assert_eq!(before["world"]["branches"][0], "danger");
    let corner = |label: &str| [0, 1].map(|axis| before["nodes"][label][axis].as_f64().unwrap());
    let ([x, y], [to_x, to_y]) = (corner("go home"), corner("danger"));

    screen.point([x + 40.0, y + 14.0]);
    screen.settle();
    screen.button(true);
    for at in [[x + 50.0, y + 2.0], [to_x + 8.0, to_y + 4.0]] {
        screen.settle();
        screen.point(at);
    }
    screen.settle();
    screen.button(false);
    let dropped = screen.wait_for("the edit", |report| report["world"]["branches"][0] == "go home");
    assert_eq!(dropped["world"]["branches"][1], "danger");

    // The order only matters once a full ant meets danger, so the run goes on until one has.
    let text = dropped["text"].as_str().unwrap();
    let [mut rewired, mut plain] = twins(dropped["world"]["edits"][0].as_u64().unwrap(), text);
    while rewired.checksum() == plain.checksum() {
        assert!(plain.ticks() < 5000, "the edit makes no difference");
        [&mut rewired, &mut plain].into_iter().for_each(|it| (0..20).for_each(|_| it.step()));
    }
    for _ in 0..2 {
        screen.press("bracketright");
    }
    let after = screen.wait_for("that tick", |report| tick(report) >= plain.ticks());
    for colony in [&mut rewired, &mut plain] {
        (colony.ticks()..tick(&after)).for_each(|_| colony.step());
    }
    assert_eq!(after["world"]["checksum"], rewired.checksum().to_string());
    assert_ne!(after["world"]["checksum"], plain.checksum().to_string());
    text.into()
}
