//! The whole window, frame by frame.

use egui::{Key, Modifiers, Popup, Ui};
use tickwood_editor::{Editor, Event};
use tickwood_worlds::{Settings, World};

use crate::actions::Action;
use crate::dialogs::Dialog;
use crate::files::{Files, TabId};
use crate::host::Host;
use crate::look;
use crate::preferences::{Looks, Preferences};
use crate::session::Session;
use crate::upkeep::Upkeep;

/// What the studio goes on with once the dialog in its way is answered.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Errand {
    SaveAll,
    Quit,
    /// Quit, without the unsaved work.
    Leave,
}

/// The whole window: open files, a running session and dialogs.
pub struct Studio {
    pub(crate) files: Files,
    pub(crate) session: Option<Session>,
    pub(crate) dialog: Option<Dialog>,
    /// What worlds start with.
    pub(crate) settings: Settings,
    pub(crate) errand: Option<Errand>,
    pub(crate) looks: Looks,
    pub(crate) upkeep: Upkeep,
    /// Whether it is a tab of an engine's editor, which has its own keys, looks and list of files.
    pub(crate) is_embedded: bool,
    /// The tab that was last scrolled into view, and the width that the tabs had then.
    pub(crate) revealed: Option<(TabId, f32)>,
    /// How much of the width the right column takes.
    column_share: f32,
    column_share_with_world: f32,
}

impl Studio {
    /// A studio with one empty file. It keeps drafts and settings in this folder.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn new(drafts: std::path::PathBuf, settings: Settings) -> Self {
        Self::on(Host::new(drafts), settings)
    }

    /// A studio with one empty file. It keeps all it has in the browser's storage.
    #[cfg(target_arch = "wasm32")]
    pub fn new(settings: Settings) -> Self {
        Self::on(Host::new(), settings)
    }

    fn on(host: Host, settings: Settings) -> Self {
        Self {
            looks: Preferences::read(&host).looks,
            files: Files::new(host),
            session: None,
            dialog: None,
            settings,
            errand: None,
            upkeep: Upkeep::default(),
            is_embedded: false,
            revealed: None,
            column_share: 0.25,
            column_share_with_world: 0.34,
        }
    }

    /// The editor that is in view.
    pub fn editor(&self) -> &Editor {
        &self.files.active().editor
    }

    /// The built-in world that is running.
    pub fn world(&self) -> Option<&dyn World> {
        Some(&*self.session.as_ref()?.live_world()?.world)
    }

    /// Whether closing now would lose an edit.
    pub fn has_unsaved_work(&self) -> bool {
        self.files.unsaved().next().is_some()
    }

    /// The title of the window.
    pub fn title(&self) -> &str {
        &self.upkeep.title
    }

    pub(crate) fn tell(&mut self, news: String) {
        self.files.active_mut().editor.notify(news);
    }

    /// Draws a frame.
    pub fn ui(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        self.apply_looks_once(ui);
        let mut actions = Vec::new();
        if self.dialog.is_none() && !self.is_embedded {
            actions.extend(Action::pressed(&context, self.files.active().id));
        }
        for arrival in self.files.host.arrivals(&context) {
            actions.push(arrival.map_or_else(Action::Complain, Action::OpenPath));
        }
        let had_menu = Popup::is_any_open(&context);
        actions.extend(self.toolbar(ui));
        if had_menu && !Popup::is_any_open(&context) {
            // The key that closed the menu must not also drop the selection.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        }
        actions.extend(self.banners(ui));
        self.session_ui(ui);
        if !self.is_embedded {
            actions.extend(self.file_tree(ui));
        }
        actions.extend(self.editor_ui(ui));
        actions.extend(self.dialog_ui(&context));

        for action in actions {
            self.act(&context, action);
        }
        self.files.spread_edits();
        self.run_errand(&context);
        self.do_upkeep(&context);
    }

    fn session_ui(&mut self, ui: &mut Ui) {
        let Some(session) = &mut self.session else { return };
        session.update(ui.ctx(), &mut self.files);
        let bottom = egui::Panel::bottom("transport").frame(look::panel(ui, 8, 5));
        bottom.show(ui, |ui| session.transport.ui(ui, session.source.history(session.focus)));
        let width = ui.available_width();
        let is_world = session.live_world().is_some();
        // A panel keeps its size by its id, but this one is to keep its share of the window.
        let id = egui::Id::new(("session", is_world, width as u32));
        let share =
            if is_world { &mut self.column_share_with_world } else { &mut self.column_share };
        let column =
            egui::Panel::right(id).frame(look::panel(ui, 0, 0)).default_size(width * *share);
        let column = column.size_range(320.0..=(width * 0.7).max(320.0));
        let column = column.show(ui, |ui| session.panel_ui(ui, &mut self.files));
        if ui.input(|input| input.pointer.any_released()) {
            *share = column.response.rect.width() / width;
        }
        if let Some(error) = column.inner {
            self.dialog = Some(Dialog::Error(error));
        }
    }

    fn editor_ui(&mut self, ui: &mut Ui) -> Vec<Action> {
        let tab = self.files.active_mut();
        let id = tab.id;
        let mut actions = Vec::new();
        // All tabs share their panels' sizes.
        let events = egui::CentralPanel::no_frame().show(ui, |ui| tab.editor.ui(ui)).inner;
        for event in events {
            tab.handle(&event);
            match event {
                Event::Save => actions.push(Action::Save(id)),
                Event::ExportSvg => actions.push(Action::ExportPicture),
                Event::Open(location) => actions.push(Action::GoTo(location)),
                _ => {}
            }
        }
        actions
    }
}
