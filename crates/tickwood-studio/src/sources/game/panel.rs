//! How the link stands, the game's groups, and the answers that are forced.

use egui::{Popup, ScrollArea, Ui};

use super::Game;
use crate::sources::{Source, host_leaves};
use crate::{capitalized, look};

impl Game {
    /// Gives the role of the group that was clicked.
    pub(super) fn link_ui(&mut self, ui: &mut Ui, role: usize) -> Option<usize> {
        self.connection_ui(ui);
        self.runs_ui(ui);
        let state = self.client.state()?;
        let mut clicked = None;
        ScrollArea::vertical().id_salt("groups").max_height(6.0 * look::ROW).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, group) in self.groups.iter().enumerate() {
                let count =
                    state.groups.iter().find(|it| it.name == group.name).map_or(0, |it| it.agents);
                let note = tickwood::plumbing::counted(count, "agent");
                if look::row(ui, Some(look::Glyph::File), &group.name, &note, index == role)
                    .clicked()
                {
                    clicked = Some(index);
                }
            }
        });
        if self.is_live() {
            self.forced_ui(ui, role);
            let remarks = self.groups.get(role).map(|group| group.remarks(&self.client));
            for remark in
                remarks.into_iter().flatten().chain(self.refusal.as_deref().map(capitalized))
            {
                ui.colored_label(ui.visuals().warn_fg_color, remark);
            }
        }
        clicked
    }

    fn connection_ui(&self, ui: &mut Ui) {
        let place = self.connection.place();
        match self.connection.failure() {
            _ if self.connection.is_open() => {
                ui.colored_label(look::good(ui), format!("Connected to {place}"));
            }
            Some(failure) if failure.is_lasting => {
                ui.colored_label(ui.visuals().error_fg_color, capitalized(&failure.why));
                ui.weak("Restart tries again.");
            }
            Some(failure) => {
                ui.colored_label(
                    ui.visuals().warn_fg_color,
                    format!("Waiting for a game at {place}…"),
                );
                ui.weak(capitalized(&failure.why));
            }
            None => _ = ui.weak(format!("Connecting to {place}…")),
        }
    }

    /// Chooses between the game that runs and the timelines of those that have ended.
    fn runs_ui(&mut self, ui: &mut Ui) {
        if self.ended.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if self.connection.is_open()
                && look::tab(ui, "This run", "This run", self.shown.is_none()).clicked()
            {
                self.shown = None;
            }
            for run in self.ended.iter().rev() {
                let name = format!("Run {}", run.number);
                let tab = look::tab(ui, &name, &name, self.shown == Some(run.number));
                if tab.on_hover_text("The timeline of a game that has ended").clicked() {
                    self.shown = Some(run.number);
                }
            }
        });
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
