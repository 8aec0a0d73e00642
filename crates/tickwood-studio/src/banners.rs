//! The banners under the toolbar.

use egui::{Align, Color32, Layout, Ui};

use crate::actions::Action;
use crate::dialogs::Dialog;
use crate::host::{ELSEWHERE, IS_WEB, inside};
use crate::{Studio, capitalized, listed, look};

impl Studio {
    /// Says what needs attention, without stopping the work.
    pub(crate) fn banners(&mut self, ui: &mut Ui) -> Option<Action> {
        let about_window = self.window_banners(ui);
        self.tab_banners(ui).or(about_window)
    }

    fn window_banners(&mut self, ui: &mut Ui) -> Option<Action> {
        let warning = ui.visuals().warn_fg_color;
        let accent = look::accent(ui);
        let mut action = None;
        if let Some(abandoned) = self.files.abandoned.first() {
            let names = listed(&abandoned.titles());
            let text = format!("There are unsaved changes to {names} from last time.");
            match banner(ui, "draft", accent, &text, &["Recover", "Discard"]) {
                Some("Recover") => action = Some(Action::Recover),
                Some(_) => self.files.discard_abandoned(),
                None => {}
            }
        }
        if let Some(trouble) = &self.upkeep.trouble {
            banner(ui, "no drafts", warning, trouble, &[]);
        }
        if let Some(deleted) = &self.files.deleted {
            let text = format!("{} was deleted.", self.files.shortened(&deleted.path));
            match banner(ui, "deleted", accent, &text, &["Bring it back", "Dismiss"]) {
                Some("Dismiss") => self.files.deleted = None,
                Some(_) => action = Some(Action::Undelete),
                None => {}
            }
        }
        if self.upkeep.lacks_letters && !self.upkeep.accepts_boxes {
            match font_banner(ui, accent) {
                #[cfg(target_arch = "wasm32")]
                Some("Pick a font…") => action = Some(Action::PickFonts),
                answer => self.upkeep.accepts_boxes = answer.is_some(),
            }
        }
        action
    }

    fn tab_banners(&mut self, ui: &mut Ui) -> Option<Action> {
        let warning = ui.visuals().warn_fg_color;
        let root = self.files.root().map(|root| inside(root, "")).unwrap_or_default();
        let tab = self.files.active_mut();
        if let Some(why) = &tab.missing {
            banner(ui, "missing", warning, &capitalized(&why.replace(&root, "")), &[]);
        }
        if !tab.warnings.is_empty() {
            let text =
                format!("The import had to guess or drop something: {}", tab.warnings.join("; "));
            match banner(ui, "import", warning, &text, &["Details", "Dismiss"]) {
                Some("Details") => self.dialog = Some(Dialog::Imported(tab.warnings.clone())),
                Some(_) => tab.warnings.clear(),
                None => {}
            }
        }
        let text = format!("{} changed {ELSEWHERE} while you were editing it.", tab.title());
        match banner(
            ui,
            "conflict",
            warning,
            &tab.conflict.map(|_| text)?,
            &["Load theirs", "Keep mine"],
        )? {
            "Load theirs" => return Some(Action::Reload(tab.id)),
            _ => tab.keep_mine(),
        }
        None
    }
}

fn font_banner(ui: &mut Ui, color: Color32) -> Option<&'static str> {
    if IS_WEB {
        let text =
            "Some letters are drawn as boxes, because a page cannot use your system's fonts.";
        banner(ui, "font", color, text, &["Pick a font…", "Dismiss"])
    } else {
        let text = "Some letters are drawn as boxes, because no font was found for them.";
        banner(ui, "font", color, text, &["Dismiss"])
    }
}

/// Gives the answer that was clicked.
fn banner<'a>(
    ui: &mut Ui,
    id: &str,
    color: Color32,
    text: &str,
    answers: &[&'a str],
) -> Option<&'a str> {
    let frame = look::panel(ui, 12, 0).fill(ui.visuals().panel_fill.lerp_to_gamma(color, 0.18));
    let mut clicked = None;
    egui::Panel::top(egui::Id::new(("banner", id))).frame(frame).exact_size(36.0).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            clicked = answers.iter().copied().rev().filter(|&it| ui.button(it).clicked()).last();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(text).truncate())
            });
        });
    });
    clicked
}
