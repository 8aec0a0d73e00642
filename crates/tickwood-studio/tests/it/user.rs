//! Drives the studio with a mouse and a keyboard.

use std::path::Path;
use std::rc::Rc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;
use tickwood::{Severity, Status};
use tickwood_studio::Studio;
use tickwood_worlds::Settings;

/// Few enough for an unoptimized build.
pub const AGENTS: usize = 12;

pub const SENTRY: &str = "\
var alarms: int = 0
event bell

condition Hurt
action Flee
action Patrol

tree Sentry {
  reactive_selector {
    guard(Hurt) \"survive\" { Flee }
    guard(alarms > 2) \"hide\" { wait_for(bell) }
    Patrol
  }
}
";

/// A project of three files, of which two use the third.
pub const ENEMY: [(&str, &str); 3] = [
    (
        "main.tw",
        "use \"ai/moves.tw\"\n\ntree Main {\n  sequence \"plan\" {\n    check(health > 0)\n    Retreat\n  }\n}\n",
    ),
    (
        "ai/moves.tw",
        "use \"../shared.tw\"\n\ntree Retreat {\n  sequence \"steps\" {\n    set(health = health + 1)\n  }\n}\n",
    ),
    (
        "shared.tw",
        "var health: int = 3\n\ntree Rest {\n  sequence \"nap\" {\n    wait(1s)\n  }\n}\n",
    ),
];

pub struct User {
    pub harness: Harness<'static, Studio>,
    /// Holds the user's files, and the studio's drafts.
    pub home: Rc<TempDir>,
}

pub fn settings() -> Settings {
    Settings::new(1).with_agents(AGENTS)
}

impl User {
    pub fn new() -> Self {
        Self::at_home(Rc::new(tempfile::tempdir().unwrap()))
    }

    pub fn at_home(home: Rc<TempDir>) -> Self {
        let mut studio = Studio::new(home.path().join("drafts"), settings());
        studio.resume();
        let builder = Harness::builder().with_size(vec2(1400.0, 800.0)).with_step_dt(0.1);
        let mut user =
            Self { harness: builder.build_ui_state(|ui, it: &mut Studio| it.ui(ui), studio), home };
        user.waits(2);
        user
    }

    /// A user who has opened a new file with this name and text.
    pub fn with_file(name: &str, text: &str) -> Self {
        let mut user = Self::new();
        std::fs::write(user.path(name), text).unwrap();
        user.opens(name);
        user
    }

    /// A user who has opened the folder `enemy` with these files.
    pub fn with_project(files: &[(&str, &str)]) -> Self {
        let mut user = Self::new();
        for (name, text) in files {
            user.writes(&format!("enemy/{name}"), text);
        }
        user.opens_folder("enemy");
        user
    }

    /// Ends the studio without a word a second after the last key, and starts another.
    pub fn after_a_crash(mut self) -> Self {
        self.waits(6);
        let home = self.home.clone();
        drop(self);
        Self::at_home(home)
    }

    /// Writes a file behind the studio's back.
    pub fn writes(&self, name: &str, text: &str) {
        let path = self.home.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn problems(&self) -> Vec<String> {
        let errors =
            self.studio().editor().diagnostics().filter(|it| it.severity() == Severity::Error);
        errors.map(|error| error.message().into()).collect()
    }

    pub fn tabs(&self) -> Vec<String> {
        self.labels().iter().filter_map(|it| Some(it.strip_prefix("Tab ")?.into())).collect()
    }

    pub fn path(&self, name: &str) -> String {
        self.home.path().join(name).to_str().unwrap().into()
    }

    pub fn file(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn has_file(&self, name: &str) -> bool {
        Path::new(&self.path(name)).exists()
    }

    pub fn studio(&self) -> &Studio {
        self.harness.state()
    }

    pub fn text(&self) -> &str {
        self.studio().editor().text()
    }

    /// Lets frames of a tenth of a second pass.
    pub fn waits(&mut self, frames: usize) {
        self.harness.run_steps(frames);
    }

    /// Everything that a screen reader would say.
    pub fn labels(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive();
        nodes.filter_map(|it| it.accesskit_node().label().or(it.accesskit_node().value())).collect()
    }

    pub fn reads(&self, words: &str) -> bool {
        self.labels().iter().any(|label| label.contains(words))
    }

    #[track_caller]
    pub fn must_read(&self, words: &str) {
        assert!(self.reads(words), "nothing says {words:?}: {:#?}", self.labels());
    }

    /// The limit only ends a test that would otherwise hang.
    #[track_caller]
    pub fn waits_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let start = std::time::Instant::now();
        while !holds(self) {
            assert!(
                start.elapsed().as_secs() < 60,
                "gave up waiting for {what}: {:#?}",
                self.labels()
            );
            self.waits(1);
        }
    }

    #[track_caller]
    pub fn waits_to_read(&mut self, words: &str) {
        self.waits_until(words, |user| user.reads(words));
    }

    /// The tick that the transport shows.
    #[track_caller]
    pub fn tick(&self) -> u64 {
        let number = |label: &String| label.strip_prefix("Tick ")?.split_once(':')?.0.parse().ok();
        self.labels().iter().find_map(number).expect("no tick is shown")
    }

    /// The status that the canvas shows for a node or state.
    #[track_caller]
    pub fn status(&self, label: &str) -> Option<Status> {
        let editor = self.studio().editor();
        editor.overlay()?.status(&editor.find(label).expect("no such node"))
    }

    /// Where the widget with this label is. Of several, the last, which is the one on top.
    #[track_caller]
    pub fn finds(&self, label: &str) -> Rect {
        let found = self.harness.query_all_by_label(label).last();
        found.unwrap_or_else(|| panic!("nothing is labeled {label:?}: {:#?}", self.labels())).rect()
    }

    #[track_caller]
    pub fn node(&self, label: &str) -> Rect {
        self.studio().editor().node_rect(label).expect("the node is not in view")
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
    }

    pub fn clicks_at(&mut self, at: Pos2) {
        // Long enough for this not to be the second half of a double click.
        self.harness.hover_at(at);
        self.waits(3);
        self.button(at, true);
        self.button(at, false);
        self.waits(4);
    }

    #[track_caller]
    pub fn clicks(&mut self, label: &str) {
        self.clicks_at(self.finds(label).center());
    }

    #[track_caller]
    pub fn chooses(&mut self, menu: &str, item: &str) {
        self.clicks(menu);
        self.clicks(item);
    }

    #[track_caller]
    pub fn selects(&mut self, node: &str) {
        self.clicks_at(self.node(node).center());
    }

    pub fn drags(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.button(from, true);
        self.harness.hover_at(from + vec2(9.0, 9.0));
        self.harness.hover_at(to);
        self.waits(2);
        self.button(to, false);
        self.waits(4);
    }

    /// Drags one node to stand before another.
    #[track_caller]
    pub fn moves(&mut self, node: &str, before: &str) {
        self.drags(self.node(node).center(), self.node(before).min + vec2(8.0, 4.0));
    }

    /// Drags along the timeline, to this share of its width.
    pub fn scrubs(&mut self, share: f32) {
        let strip = self.finds("Timeline");
        self.drags(strip.center(), strip.lerp_inside(vec2(share, 0.5)));
    }

    /// Asks about a node, and gives the answer.
    #[track_caller]
    pub fn asks_why(&mut self, node: &str) -> String {
        self.selects(node);
        if self.reads("Why?") {
            self.clicks("Why?");
        }
        let why = self.studio().editor().overlay().and_then(|it| it.why()).expect("no answer");
        self.must_read(why);
        why.into()
    }

    #[track_caller]
    pub fn sets_breakpoint(&mut self, node: &str) {
        self.selects(node);
        self.presses(Key::F9);
    }

    /// Whether the canvas marks one, as it does while something runs.
    #[track_caller]
    pub fn has_breakpoint(&self, node: &str) -> bool {
        let editor = self.studio().editor();
        editor.overlay().expect("nothing runs").has_breakpoint(&editor.find(node).unwrap())
    }

    pub fn presses(&mut self, key: Key) {
        self.harness.key_press(key);
        self.waits(3);
    }

    pub fn commands(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.waits(4);
    }

    pub fn types(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.waits(2);
    }

    /// Pastes a node into the labeled one.
    #[track_caller]
    pub fn adds(&mut self, node: &str, parent: &str) {
        self.selects(parent);
        self.harness.event(Event::Paste(node.into()));
        self.waits(3);
        assert!(self.text().contains(node), "{}", self.text());
    }

    /// Types over the text of the field that has the focus, and presses Enter.
    pub fn enters(&mut self, text: &str) {
        self.commands(Key::A);
        self.harness.event(Event::Text(text.into()));
        self.presses(Key::Enter);
        self.waits(2);
    }

    #[track_caller]
    pub fn fills(&mut self, field: &str, text: &str) {
        self.clicks(field);
        self.enters(text);
    }

    /// Answers the file picker.
    pub fn picks(&mut self, name: &str) {
        self.enters(&self.path(name));
    }

    pub fn opens_folder(&mut self, name: &str) {
        self.chooses("File", "Open folder…");
        self.picks(name);
    }

    pub fn opens(&mut self, name: &str) {
        self.chooses("File", "Open…");
        self.picks(name);
    }
}
