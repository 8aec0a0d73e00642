//! The frame around the canvas: where the panels go.

use egui::{Sense, Ui, UiBuilder};

use crate::look::widgets::panel_frame;
use crate::look::{self, widgets};
use crate::state::TABS;
use crate::{Editor, Panel, Selection};

/// In less width than this, the inspector shares the left column.
const WIDE: f32 = 1100.0;
/// What the text view needs on top of that.
const TEXT_ROOM: f32 = 340.0;
impl Editor {
    pub(crate) fn frame(&mut self, host: &mut Ui) {
        let rect = host.available_rect_before_wrap();
        let revision = self.revision;
        self.id = host.id().with("tickwood editor");
        self.panels.rect = rect;
        self.panels.dark = host.visuals().dark_mode;
        let builder = UiBuilder::new().id(self.id).max_rect(rect).layout(egui::Layout::default());
        let ui = &mut host.new_child(builder.style(look::style_for(self.panels.dark)));
        ui.shrink_clip_rect(rect);
        host.allocate_rect(rect, Sense::hover());

        if let Some(press) =
            ui.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.any_pressed()))
        {
            self.panels.active = rect.contains(press) || self.options.keeps_keys();
            self.press_ends_typing(press);
        }
        self.adopt_copied(ui.ctx());
        self.keyboard(ui);
        self.bars(ui);
        self.side_panels(ui);
        self.work_area(ui);
        self.picker_ui(ui);
        self.help_ui(ui);
        self.deletion_question(ui);
        self.finish_typing();
        self.panels.had_focus = ui.memory(|memory| memory.focused().is_some());
        if self.revision != revision || !self.events.is_empty() {
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn tabs(&self) -> Vec<(Panel, &'static str)> {
        TABS.into_iter().filter(|(tab, _)| self.options.shows(*tab)).collect()
    }

    fn side_panels(&mut self, ui: &mut Ui) {
        let width = self.panels.rect.width();
        let lists = self.panels.side_open && !self.tabs().is_empty();
        let inspector = self.panels.inspector_open && self.options.shows(Panel::Inspector);
        let column = |panel: egui::Panel, size: f32| {
            let panel = panel.frame(panel_frame(ui, 0, 0)).default_size(size);
            panel.size_range(216.0..=(width * 0.36).max(216.0))
        };
        let roomy = if width > 1600.0 { 36.0 } else { 0.0 };
        let left = column(egui::Panel::left(self.id.with("left")), 222.0 + roomy);
        let right = column(egui::Panel::right(self.id.with("right")), 264.0 + roomy);
        let text = self.panels.text_open && self.options.shows(Panel::Text);
        let shares = inspector && width < WIDE + if text { TEXT_ROOM } else { 0.0 };
        if lists || shares {
            left.show(
                ui,
                |ui| if lists { self.left_column(ui, shares) } else { self.inspector_ui(ui) },
            );
        }
        if inspector && !shares {
            right.show(ui, |ui| self.inspector_ui(ui));
        }
    }

    /// The tabs, and under them the inspector if it has no column of its own and something to show.
    fn left_column(&mut self, ui: &mut Ui, shares: bool) {
        if shares && (self.selection != Selection::Nothing || self.inspector.wants_focus()) {
            let height = ui.available_height();
            let panel = egui::Panel::bottom(self.id.with("lower")).frame(panel_frame(ui, 0, 0));
            let panel = panel.resizable(true).default_size(height * 0.58);
            panel.size_range(height * 0.2..=height * 0.85).show(ui, |ui| self.inspector_ui(ui));
        }
        egui::CentralPanel::no_frame().frame(panel_frame(ui, 8, 8)).show(ui, |ui| {
            let tabs = self.tabs();
            if tabs.iter().all(|(tab, _)| *tab != self.panels.tab) {
                self.panels.tab = tabs[0].0;
            }
            if tabs.len() > 1 {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    for (tab, name) in tabs {
                        if widgets::choice(ui, name, tab == self.panels.tab).clicked() {
                            self.panels.tab = tab;
                        }
                    }
                });
            }
            match self.panels.tab {
                Panel::Palette => self.palette_ui(ui),
                tab => self.list_ui(ui, tab),
            }
        });
    }

    fn work_area(&mut self, ui: &mut Ui) {
        let size = ui.available_size();
        if self.panels.problems_open && self.options.shows(Panel::Problems) {
            let panel = egui::Panel::bottom(self.id.with("problems")).frame(panel_frame(ui, 8, 6));
            let rows = self.problems.all.len().max(1) as f32 * (widgets::Row::HEIGHT + 1.0);
            panel.exact_size((rows + 14.0).min(size.y * 0.33)).show(ui, |ui| self.problem_list(ui));
        }
        self.uses_panel(ui);
        if self.panels.text_open && self.options.shows(Panel::Text) {
            let (panel, room) = if size.x > 700.0 {
                (egui::Panel::right(self.id.with("text right")), size.x)
            } else {
                (egui::Panel::bottom(self.id.with("text below")), ui.available_height())
            };
            let panel =
                panel.frame(panel_frame(ui, 0, 0)).resizable(true).default_size(room * 0.48);
            panel.size_range(room * 0.2..=room * 0.9).show(ui, |ui| self.text_ui(ui));
        }
        self.panels.canvas_rect = ui.available_rect_before_wrap();
        egui::CentralPanel::no_frame().show(ui, |ui| self.canvas_ui(ui));
    }
}
