//! Drives the widget with a mouse and a keyboard.

use egui::{Event as Input, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tickwood::Catalog;
use tickwood_editor::{Editor, Event, Workspace};

use crate::fixtures::replaced;

/// An editor in a host that saves when asked, and keeps every event.
pub struct Host {
    pub editor: Editor,
    pub events: Vec<Event>,
    pub saved: Option<String>,
    /// The project, if the file is in one, and the editors that are not on show.
    pub workspace: Option<Workspace>,
    pub others: Vec<Editor>,
}

impl Host {
    pub fn sync(&mut self) {
        let Some(workspace) = &mut self.workspace else { return };
        let reached = workspace.sync(self.others.iter_mut().chain([&mut self.editor]));
        self.others.extend(reached);
    }

    /// Brings a file's editor to the front, and opens one if need be.
    pub fn show(&mut self, path: &str) {
        if self.editor.name() == path {
            return;
        }
        let editor = match self.others.iter().position(|editor| editor.name() == path) {
            Some(index) => self.others.remove(index),
            None => {
                let mut editor = Editor::new(Catalog::new());
                editor.open(path, &self.workspace.as_ref().unwrap().text(path).unwrap());
                editor
            }
        };
        self.others.push(std::mem::replace(&mut self.editor, editor));
        self.sync();
    }
}

pub struct User(pub Harness<'static, Host>);

impl User {
    pub fn opens(text: &str) -> Self {
        Self::opens_at(text, 1280.0, 720.0)
    }

    pub fn opens_at(text: &str, width: f32, height: f32) -> Self {
        let mut editor = Editor::new(Catalog::new());
        editor.open("test.tw", text);
        let draw = |ui: &mut egui::Ui, host: &mut Host| {
            for event in host.editor.ui(ui) {
                if event == Event::Save {
                    host.saved = Some(host.editor.text().into());
                    host.editor.mark_saved();
                }
                if let Event::Open(location) = &event {
                    host.show(location.path());
                    host.editor.go_to(location);
                }
                host.events.push(event);
            }
            host.sync();
        };
        let builder = Harness::builder().with_size(vec2(width, height)).with_step_dt(0.1);
        let mut user = Self(builder.with_max_steps(30).build_ui_state(
            draw,
            Host { editor, events: vec![], saved: None, workspace: None, others: vec![] },
        ));
        user.waits();
        user
    }

    /// Opens the first of `files`, each a path and its text, in a project of them all.
    pub fn opens_project(files: &[(&str, &str)]) -> Self {
        let mut user = Self::opens("");
        let mut workspace = Workspace::new();
        for (path, text) in files {
            workspace.set_file(path, text);
        }
        let (path, text) = files[0];
        user.editor().open(path, text);
        user.0.state_mut().workspace = Some(workspace);
        user.0.state_mut().sync();
        user.waits();
        user
    }

    pub fn switches_to(&mut self, path: &str) {
        self.0.state_mut().show(path);
        self.waits();
    }

    pub fn workspace(&mut self) -> &mut Workspace {
        self.0.state_mut().workspace.as_mut().unwrap()
    }

    pub fn editor(&mut self) -> &mut Editor {
        &mut self.0.state_mut().editor
    }

    pub fn text(&self) -> &str {
        self.0.state().editor.text()
    }

    /// The codes of the errors and warnings.
    pub fn problems(&self) -> Vec<&'static str> {
        self.0.state().editor.diagnostics().map(|it| it.code()).collect()
    }

    pub fn waits(&mut self) {
        self.0.run();
    }

    pub fn sees(&self, label: &str) -> bool {
        self.0.query_all_by_label(label).next().is_some()
    }

    pub fn reads(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// Where the widget with this label is. Of several, the last, which is the one on top.
    #[track_caller]
    pub fn finds(&self, label: &str) -> Rect {
        let found = self.0.query_all_by_label(label).last();
        found.unwrap_or_else(|| panic!("nothing is labeled {label:?}:\n{}", self.text())).rect()
    }

    #[track_caller]
    pub fn node(&self, label: &str) -> Rect {
        let rect = self.0.state().editor.node_rect(label);
        rect.unwrap_or_else(|| panic!("no node {label} is in view:\n{}", self.text()))
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.0.event(Input::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }

    fn taps(&mut self, at: Pos2, button: PointerButton, times: usize) {
        // Long enough for this not to be the second half of a double click.
        self.0.hover_at(at);
        self.0.run_steps(4);
        for pressed in [true, false].repeat(times) {
            self.button(at, button, pressed);
        }
        self.waits();
    }

    pub fn clicks_at(&mut self, at: Pos2) {
        self.taps(at, PointerButton::Primary, 1);
    }

    #[track_caller]
    pub fn clicks(&mut self, label: &str) {
        self.clicks_at(self.finds(label).center());
    }

    #[track_caller]
    pub fn selects(&mut self, node: &str) {
        self.clicks_at(self.node(node).center());
    }

    pub fn double_clicks(&mut self, at: Pos2) {
        self.taps(at, PointerButton::Primary, 2);
    }

    pub fn right_clicks(&mut self, at: Pos2) {
        self.taps(at, PointerButton::Secondary, 1);
    }

    pub fn holding(&mut self, modifiers: Modifiers, action: impl FnOnce(&mut Self)) {
        self.0.event(Input::ModifiersChanged(modifiers));
        action(self);
        self.0.event(Input::ModifiersChanged(Modifiers::NONE));
        self.waits();
    }

    /// Presses at `from` and moves to `to`, without letting go.
    pub fn carries(&mut self, from: Pos2, to: Pos2) {
        self.0.hover_at(from);
        self.button(from, PointerButton::Primary, true);
        self.0.hover_at(from + vec2(9.0, 9.0));
        self.0.hover_at(to);
        self.0.run_steps(2);
    }

    pub fn drops(&mut self, at: Pos2) {
        self.button(at, PointerButton::Primary, false);
        self.waits();
    }

    pub fn drags(&mut self, from: Pos2, to: Pos2) {
        self.carries(from, to);
        self.drops(to);
    }

    pub fn sends(&mut self, input: Input) {
        self.0.event(input);
        self.waits();
    }

    pub fn presses(&mut self, key: Key) {
        self.0.key_press(key);
        self.waits();
    }

    pub fn presses_with(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.waits();
    }

    pub fn types(&mut self, text: &str) {
        self.sends(Input::Text(text.into()));
    }

    /// Types over the text of the field that has the focus, and presses Enter.
    pub fn enters(&mut self, text: &str) {
        self.presses_with(Modifiers::COMMAND, Key::A);
        self.types(text);
        self.presses(Key::Enter);
    }

    #[track_caller]
    pub fn fills(&mut self, field: &str, text: &str) {
        self.clicks(field);
        self.enters(text);
    }

    #[track_caller]
    pub fn chooses(&mut self, list: &str, option: &str) {
        self.clicks(list);
        self.clicks(option);
    }

    /// What the last frame put on the clipboard.
    #[track_caller]
    pub fn clipboard(&self) -> String {
        match self.0.output().platform_output.commands.as_slice() {
            [egui::OutputCommand::CopyText(text)] => text.clone(),
            commands => panic!("nothing was copied: {commands:?}"),
        }
    }

    pub fn copies(&mut self) -> String {
        self.0.event(Input::Copy);
        self.0.step();
        self.clipboard()
    }

    pub fn undoes(&mut self) {
        self.presses_with(Modifiers::COMMAND, Key::Z);
    }

    /// Checks that the text is `original` but for these replacements.
    #[track_caller]
    pub fn has_changed(&self, original: &str, replacements: &[(&str, &str)]) {
        assert_eq!(self.text(), replaced(original, replacements));
    }
}
