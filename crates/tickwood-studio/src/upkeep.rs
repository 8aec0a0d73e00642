//! What the studio does unasked: drafts, following the disk, and working on while it is hidden.

use egui::{Context, RawInput, Theme, ThemePreference, Ui, ViewportCommand};

use crate::app::Errand;
use crate::host::{ELSEWHERE, IS_WEB};
use crate::preferences::{Looks, Preferences};
use crate::{Studio, fonts, listed};

/// How often, in seconds, work is stored, files are compared with the disk, and a hidden window
/// looks after what is running.
const STORE_PERIOD: f64 = 0.4;
const DISK_PERIOD: f64 = 1.0;
const HIDDEN_PERIOD: f32 = 0.05;

#[derive(Default)]
pub struct Upkeep {
    pub title: String,
    /// Why work is not being kept safe.
    pub trouble: Option<String>,
    /// Whether a name in view has a letter that no font has, and whether the user has been told.
    pub lacks_letters: bool,
    pub accepts_boxes: bool,
    /// What the preferences hold, as far as this window knows. `None` before the first frame.
    stored_looks: Option<Looks>,
    stored_at: f64,
    compared_at: f64,
    has_told_of_newer_draft: bool,
    /// The time of the newest input. egui's own clock stands still while the window is hidden.
    clock: f64,
}

impl Studio {
    pub(crate) fn apply_looks_once(&mut self, ui: &mut Ui) {
        if self.upkeep.stored_looks.is_some() || self.is_embedded {
            return;
        }
        self.upkeep.stored_looks = Some(self.looks);
        let context = ui.ctx().clone();
        for theme in [Theme::Dark, Theme::Light] {
            context.set_style_of(theme, tickwood_editor::style(theme));
        }
        if let Some(dark) = self.looks.dark {
            context.set_theme(Theme::from_dark_mode(dark));
        }
        if !IS_WEB {
            context.set_zoom_factor(self.looks.zoom.clamp(0.2, 5.0));
        }
        ui.set_style(context.global_style());
        #[cfg(target_arch = "wasm32")]
        self.files.host.recall_fonts(&context);
    }

    pub(crate) fn do_upkeep(&mut self, context: &Context) {
        let now = context.time();
        if now - self.upkeep.stored_at >= STORE_PERIOD {
            self.upkeep.stored_at = now;
            self.note_looks(context);
            self.store_work();
        }
        if now - self.upkeep.compared_at >= DISK_PERIOD {
            self.upkeep.compared_at = now;
            self.follow_others();
            self.upkeep.lacks_letters = self.lacks_letters(context);
        }
        context.request_repaint_after_secs(STORE_PERIOD as f32);
        self.keep_title(context);
    }

    fn note_looks(&mut self, context: &Context) {
        let theme = context.options(|options| options.theme_preference);
        self.looks.dark =
            (theme != ThemePreference::System).then(|| theme == ThemePreference::Dark);
        self.looks.zoom = context.zoom_factor();
    }

    /// Brings the draft and all else that outlives the window up to date.
    pub fn store_work(&mut self) {
        let draft = if self.errand == Some(Errand::Leave) {
            self.files.drop_draft();
            Ok(())
        } else {
            self.files.store_draft()
        };
        let rest = self.files.store_layout().and_then(|()| self.store_looks());
        let draft = draft.map_err(|why| format!("No draft of your changes can be kept: {why}"));
        let rest = rest.map_err(|why| format!("Your open files cannot be remembered: {why}"));
        self.upkeep.trouble = draft.and(rest).err();
    }

    fn store_looks(&mut self) -> Result<(), String> {
        let looks = self.looks;
        if self.upkeep.stored_looks.is_some_and(|stored| stored != looks) {
            Preferences::change(&mut self.files.host, |it| it.looks = looks)?;
            self.upkeep.stored_looks = Some(looks);
        }
        Ok(())
    }

    /// Takes in what other programs and other windows have done.
    pub(crate) fn follow_others(&mut self) {
        self.files.look_for_drafts();
        if self.files.has_newer_draft && !self.upkeep.has_told_of_newer_draft {
            self.upkeep.has_told_of_newer_draft = true;
            self.tell(
                "A newer Tickwood Studio has left unsaved work. Open that to recover it.".into(),
            );
        }
        let reloaded = self.files.follow_disk();
        let titles: Vec<_> = reloaded.iter().map(String::as_str).collect();
        let verb = if titles.len() == 1 { "was" } else { "were" };
        if !titles.is_empty() {
            self.tell(format!("{} changed {ELSEWHERE}, and {verb} loaded again.", listed(&titles)));
        }
    }

    fn lacks_letters(&self, context: &Context) -> bool {
        let editor = self.editor();
        let paths = self.files.project.iter().flat_map(|project| &project.files);
        let texts =
            [editor.text(), editor.typed().unwrap_or_default(), self.files.active().title()];
        let mut texts = texts.into_iter().chain(paths.map(String::as_str));
        texts.any(|text| fonts::lacks_letters(context, text))
    }

    fn keep_title(&mut self, context: &Context) {
        let tab = self.files.active();
        let mark = if tab.is_unsaved() { "*" } else { "" };
        let project = self.files.project.as_ref().map(|it| format!(" - {}", it.name()));
        let title =
            format!("{}{mark}{} - Tickwood Studio", tab.title(), project.unwrap_or_default());
        if self.upkeep.title != title {
            if !IS_WEB {
                context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            }
            self.upkeep.title = title;
        }
    }

    /// Give this all input, whether or not a frame is drawn for it.
    pub fn note_input(&mut self, input: &RawInput) {
        self.upkeep.clock = input.time.unwrap_or(self.upkeep.clock);
    }

    /// Does a frame's work without drawing, if the window is minimized or covered.
    pub fn work_while_hidden(&mut self, context: &Context) {
        if context.input(|input| input.viewport().visible()) != Some(false) {
            return;
        }
        let now = self.upkeep.clock;
        context.input_mut(|input| {
            input.stable_dt = (now - input.time).max(0.0) as f32;
            input.time = now.max(input.time);
        });
        if let Some(session) = &mut self.session {
            session.update(context, &mut self.files);
            context.request_repaint_after_secs(HIDDEN_PERIOD);
        }
        // A hidden page may be frozen before the next period is up.
        if self.session.is_none() || now - self.upkeep.stored_at >= STORE_PERIOD {
            self.upkeep.stored_at = now;
            self.store_work();
        }
        if context.input(|input| input.viewport().close_requested()) {
            self.run_errand(context);
            if self.dialog.is_some() {
                context.send_viewport_cmd(ViewportCommand::Minimized(false));
                context.send_viewport_cmd(ViewportCommand::Focus);
            }
        }
    }
}
