//! How the link stands, the game's groups, and the answers that are forced.

use egui::{Popup, ScrollArea, Ui};

use super::Game;
use crate::sources::{Source, host_leaves};
use crate::{capitalized, look};

impl Game {
    /// Gives the role of the group that was clicked.
    pub(super) fn link_ui(&mut self, ui: &mut Ui, role: usize) -> Option<usize> {
        if let Some(why) = &self.ended {
            ui.colored_label(ui.visuals().error_fg_color, capitalized(why));
            ui.weak("F5 connects again.");
            return None;
        }
        let Some(state) = self.client.state() else {
            ui.weak(format!("Connecting to {}…", self.place()));
            return None;
        };
        ui.colored_label(look::good(ui), format!("Connected to {}", self.place()));
        let mut clicked = None;
        ScrollArea::vertical().id_salt("groups").max_height(6.0 * look::ROW).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, group) in self.groups.iter().enumerate() {
                let count =
                    state.groups.iter().find(|it| it.name == group.name).map_or(0, |it| it.agents);
                let note = format!("{count} agent{}", if count == 1 { "" } else { "s" });
                if look::row(ui, Some(look::Glyph::File), &group.name, &note, index == role)
                    .clicked()
                {
                    clicked = Some(index);
                }
            }
        });
        self.forced_ui(ui, role);
        if let Some(why) = &self.refusal {
            ui.colored_label(ui.visuals().warn_fg_color, capitalized(why));
        }
        clicked
    }

    fn forced_ui(&mut self, ui: &mut Ui, role: usize) -> Option<()> {
        let agent = self.watched(role).unwrap_or_default().to_owned();
        let version = self.history(role).and_then(|it| Some(it.last()?.version().clone()));
        let forced = self.client.state()?.forced.clone();
        for forced in forced.iter().filter(|it| it.agent == agent) {
            let verb = if forced.answer { "succeeds" } else { "fails" };
            ui.horizontal(|ui| {
                if look::glyph_button(
                    ui,
                    look::Glyph::Close,
                    &format!("Let the game answer {}", forced.leaf),
                )
                .clicked()
                {
                    self.client.force(&agent, &forced.leaf, None);
                }
                ui.colored_label(
                    ui.visuals().warn_fg_color,
                    format!("{} always {verb}", forced.leaf),
                );
            });
        }
        // It keeps its place until an agent's first tick comes, or all below it would jump.
        let opener = |ui: &mut Ui| look::drop_down(ui, "Force an answer", "Force an answer");
        let opener = ui.add_enabled_ui(version.is_some(), opener).inner;
        let version = version?;
        Popup::menu(&opener).show(|ui| {
            ui.set_width(380.0);
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                for leaf in host_leaves(version.program()).into_keys() {
                    if let Some(status) = look::verdict_row(ui, &leaf, None) {
                        self.client.force(&agent, &leaf, Some(status == tickwood::Status::Success));
                    }
                }
            });
        });
        Some(())
    }
}
