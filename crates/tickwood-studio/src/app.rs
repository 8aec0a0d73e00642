//! The whole window, frame by frame.

use egui::{Context, Key, Modifiers, Popup, Theme, Ui, ViewportCommand};
use tickwood_editor::{Editor, Event};
use tickwood_worlds::{Settings, World};

use crate::actions::Action;
use crate::dialogs::Dialog;
use crate::files::{Files, TabId};
use crate::host::Host;
use crate::look;
use crate::session::Session;

/// How often, in seconds, drafts are stored and files are compared with the disk.
const DRAFT_PERIOD: f64 = 0.5;
const DISK_PERIOD: f64 = 1.0;

/// The whole window: open files, a running session and dialogs.
pub struct Studio {
    pub(crate) files: Files,
    pub(crate) session: Option<Session>,
    pub(crate) dialog: Option<Dialog>,
    /// What worlds start with.
    pub(crate) settings: Settings,
    /// Whether the window closes once no tab is unsaved.
    pub(crate) quitting: bool,
    /// Why unsaved work is not being kept safe.
    pub(crate) draft_error: Option<String>,
    /// The tab that was last scrolled into view, and the width that the tabs had then.
    pub(crate) revealed: Option<(TabId, f32)>,
    /// How much of the width the right column takes.
    column_share: f32,
    column_share_with_world: f32,
    /// When drafts were last stored, and files were last compared with the disk.
    drafts_stored_at: f64,
    disk_compared_at: f64,
    title: Option<String>,
}

impl Studio {
    /// A studio with one empty file. It keeps drafts in this folder.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn new(drafts: std::path::PathBuf, settings: Settings) -> Self {
        Self::on(Host::new(drafts), settings)
    }

    /// A studio with one empty file. It keeps drafts in the browser's storage.
    #[cfg(target_arch = "wasm32")]
    pub fn new(settings: Settings) -> Self {
        Self::on(Host::new(), settings)
    }

    fn on(host: Host, settings: Settings) -> Self {
        Self {
            files: Files::new(host),
            session: None,
            dialog: None,
            settings,
            quitting: false,
            draft_error: None,
            revealed: None,
            column_share: 0.25,
            column_share_with_world: 0.34,
            drafts_stored_at: f64::MIN,
            disk_compared_at: 0.0,
            title: None,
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
        self.files.tabs.iter().any(|tab| tab.editor.is_dirty())
    }

    /// The title of the window.
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or_default()
    }

    pub(crate) fn tell(&mut self, news: String) {
        self.files.active_mut().editor.notify(news);
    }

    /// Draws a frame.
    pub fn ui(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if self.title.is_none() {
            for theme in [Theme::Dark, Theme::Light] {
                context.set_style_of(theme, tickwood_editor::style(theme));
            }
            ui.set_style(context.global_style());
        }
        self.do_periodic_work(&context);
        let mut actions = Vec::from_iter(
            self.dialog
                .is_none()
                .then(|| Action::pressed(&context, self.files.active().id))
                .flatten(),
        );
        actions.extend(self.files.host.arrivals(&context).into_iter().map(Action::OpenPath));
        let had_menu = Popup::is_any_open(&context);
        actions.extend(self.toolbar(ui));
        if had_menu && !Popup::is_any_open(&context) {
            // The key that closed the menu must not also drop the selection.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        }
        actions.extend(self.banners(ui));
        self.session_ui(ui);
        actions.extend(self.editor_ui(ui));
        actions.extend(self.dialog_ui(&context));

        for action in actions {
            self.act(&context, action);
            context.request_repaint();
        }
        self.close_when_safe(&context);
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
        let mut edited = false;
        // All tabs share their panels' sizes.
        let events = egui::CentralPanel::no_frame().show(ui, |ui| tab.editor.ui(ui)).inner;
        for event in events {
            tab.debugger.handle(&event);
            match event {
                Event::Save => actions.push(Action::Save(id)),
                Event::ExportSvg => actions.push(Action::ExportPicture),
                Event::Edited(_) | Event::UsesChanged => edited = true,
                _ => {}
            }
        }
        if edited {
            self.files.load_used();
        }
        actions
    }

    /// Stores drafts, follows the disk and keeps the window's title true.
    fn do_periodic_work(&mut self, context: &Context) {
        let now = context.time();
        if self.files.has_stale_drafts() && now - self.drafts_stored_at >= DRAFT_PERIOD {
            self.drafts_stored_at = now;
            self.draft_error = self.files.store_drafts().err();
        }
        if now - self.disk_compared_at >= DISK_PERIOD {
            self.disk_compared_at = now;
            for title in self.files.follow_disk() {
                self.tell(format!("{title} changed on disk, and was loaded again."));
            }
        }
        context.request_repaint_after_secs(DRAFT_PERIOD as f32);
        let tab = self.files.active();
        let title = format!(
            "{}{} - Tickwood Studio",
            tab.title(),
            if tab.editor.is_dirty() { "*" } else { "" }
        );
        if self.title.as_ref() != Some(&title) {
            if !crate::host::IS_WEB {
                context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            }
            self.title = Some(title);
        }
    }

    /// Asks about each unsaved tab in turn before the window closes.
    fn close_when_safe(&mut self, context: &Context) {
        let asked = context.input(|input| input.viewport().close_requested());
        self.quitting |= asked;
        if !self.quitting {
            return;
        }
        match self.files.tabs.iter().find(|tab| tab.editor.is_dirty()).map(|tab| tab.id) {
            Some(unsaved) => {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
                self.dialog.get_or_insert(Dialog::Unsaved(unsaved));
            }
            None => {
                self.draft_error = self.files.store_drafts().err();
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }
}
