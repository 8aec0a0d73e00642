//! The banners under the toolbar.

use egui::{Align, Color32, Layout, Ui};

use crate::actions::Action;
use crate::host::file_name;
use crate::{Studio, capitalized, look};

impl Studio {
    /// Says what needs attention, without stopping the work.
    pub(crate) fn banners(&mut self, ui: &mut Ui) -> Option<Action> {
        let warning = ui.visuals().warn_fg_color;
        let accent = look::accent(ui);
        if let Some(abandoned) = self.files.abandoned.first() {
            let name = file_name(&abandoned.draft.name);
            let text = format!("There are unsaved changes to {name} from last time.");
            match banner(ui, "draft", accent, &text, &["Recover", "Discard"]) {
                Some("Recover") => self.files.recover_abandoned(),
                Some(_) => self.files.discard_abandoned(),
                None => {}
            }
        }
        if let Some(why) = &self.draft_error {
            banner(
                ui,
                "no drafts",
                warning,
                &format!("No draft of your changes can be kept: {why}"),
                &[],
            );
        }
        let tab = self.files.active_mut();
        if let Some(why) = &tab.missing {
            banner(ui, "missing", warning, &capitalized(why), &[]);
        }
        if !tab.warnings.is_empty() {
            let text =
                format!("The import had to guess or drop something: {}", tab.warnings.join("; "));
            match banner(ui, "import", warning, &text, &["Details", "Dismiss"]) {
                Some("Details") => {
                    self.dialog = Some(crate::dialogs::Dialog::Imported(tab.warnings.clone()))
                }
                Some(_) => tab.warnings.clear(),
                None => {}
            }
        }
        let text = format!("{} changed on disk while you were editing it.", tab.title());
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
