//! The toolbar, with its menus and tabs.

use egui::{Align, Layout, Popup, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};
use tickwood_worlds::Kind;

use crate::actions::Action;
use crate::files::Tab;
use crate::look::{self, Glyph};
use crate::menus::Menu;
use crate::{Studio, capitalized};

const DRY_RUN: &str = "No game: you answer for its conditions and actions.";

impl Studio {
    pub(crate) fn toolbar(&mut self, ui: &mut Ui) -> Option<Action> {
        let mut chosen = None;
        let frame = look::panel(ui, 8, 0).fill(ui.visuals().extreme_bg_color);
        egui::Panel::top("toolbar").frame(frame).exact_size(40.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                self.menus(ui, &mut chosen);
                let room = ui.available_width() * if self.session.is_some() { 0.5 } else { 0.85 };
                ui.style_mut().always_scroll_the_only_direction = true;
                let strip = ScrollArea::horizontal().max_width(room).animated(false);
                strip.show(ui, |ui| self.tabs(ui, room, &mut chosen));
                if look::glyph_button(ui, Glyph::Plus, "New file").clicked() {
                    chosen = Some(Action::New);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.run_controls(ui, &mut chosen)
                });
            });
        });
        chosen
    }

    fn menus(&self, ui: &mut Ui, chosen: &mut Option<Action>) {
        if self.is_embedded {
            let file = look::drop_down(ui, "File", "File");
            Popup::menu(&file).show(|ui| self.embedded_file_menu(Menu { ui, chosen }));
            return;
        }
        look::logo(ui);
        let file = look::drop_down(ui, "File", "File");
        Popup::menu(&file).show(|ui| self.file_menu(Menu { ui, chosen }));
        let view = look::drop_down(ui, "View", "View");
        Popup::menu(&view).show(|ui| self.view_menu(Menu { ui, chosen }));
    }

    fn tabs(&mut self, ui: &mut Ui, room: f32, chosen: &mut Option<Action>) {
        let shown = self.files.active().id;
        let mut picked = None;
        let seeks = self.revealed.replace((shown, room)) != Some((shown, room));
        for tab in &self.files.tabs {
            let runs = self.session.as_ref().is_some_and(|session| session.runs(tab.id));
            let (body, closed) = tab_ui(ui, tab, self.files.label(tab), tab.id == shown, runs);
            if seeks && tab.id == shown {
                body.scroll_to_me(None);
            }
            if closed || body.middle_clicked() {
                *chosen = Some(Action::Close(tab.id));
            } else if body.clicked() {
                picked = Some(tab.id);
            }
        }
        picked.into_iter().for_each(|id| self.files.show(id));
    }

    fn run_controls(&mut self, ui: &mut Ui, chosen: &mut Option<Action>) {
        let opener = match &self.session {
            None => look::primary(ui, "Run…"),
            Some(session) => {
                let restarts = session.is_dry_run()
                    || session.live_world().is_some()
                    || session.game().is_some();
                for (glyph, label, action) in [
                    (Glyph::Stop, "Stop", Action::Stop),
                    (Glyph::Again, "Restart", Action::Restart),
                ]
                .into_iter()
                .take(1 + usize::from(restarts))
                {
                    if look::glyph_button(ui, glyph, label).clicked() {
                        *chosen = Some(action);
                    }
                }
                look::drop_down(ui, &session.source.title(), "Run…")
                    .on_hover_text("Run something else")
            }
        };
        Popup::menu(&opener).show(|ui| {
            let menu = Menu { ui, chosen };
            if self.is_embedded {
                embedded_run_menu(menu)
            } else {
                run_menu(menu, self.session.is_none())
            }
        });
        if let Some(session) = &mut self.session {
            session.behavior_ui(ui, &mut self.files);
        }
    }
}

fn run_menu(mut menu: Menu, is_idle: bool) {
    look::menu(menu.ui, 230.0);
    // With nothing to restart, that key starts a dry run.
    menu.row("Dry run of this file", if is_idle { Action::Restart } else { Action::DryRun })
        .on_hover_text(DRY_RUN);
    menu.rule();
    for kind in Kind::all() {
        menu.row(&capitalized(kind.name()), Action::RunWorld(kind)).on_hover_text(kind.about());
    }
    menu.rule();
    menu.row("A recording…", Action::Open);
    menu.row("A running game…", Action::AskAddress);
}

/// The engine runs the game, so there is no need for a built-in world.
fn embedded_run_menu(mut menu: Menu) {
    look::menu(menu.ui, 230.0);
    menu.row("Dry run of this file", Action::DryRun).on_hover_text(DRY_RUN);
    menu.row_with(None, "A recording…", "", Action::Open);
    menu.row("A running game…", Action::AskAddress);
}

/// Gives the tab's response, and whether its cross was clicked.
fn tab_ui(ui: &mut Ui, tab: &Tab, label: &str, on: bool, runs: bool) -> (egui::Response, bool) {
    let galley = look::fitted(ui, label, 13.0, 180.0);
    let lead = if runs { 24.0 } else { 11.0 };
    let body = look::clickable(
        ui,
        vec2(lead + galley.size().x + 29.0, 28.0),
        &format!("Tab {label}"),
        false,
    );
    let rect = body.rect;
    let visuals = ui.visuals();
    if on {
        ui.painter().rect(
            rect,
            6,
            visuals.faint_bg_color,
            look::border(ui),
            egui::StrokeKind::Inside,
        );
    }
    if runs {
        ui.painter().circle_filled(rect.left_center() + vec2(13.0, 0.0), 3.5, look::good(ui));
    }
    let weak = visuals.weak_text_color();
    look::write(
        ui,
        rect.left_center() + vec2(lead, 0.0),
        galley,
        if on { visuals.text_color() } else { weak },
    );
    let spot =
        egui::Rect::from_center_size(rect.right_center() - vec2(14.0, 0.0), vec2(18.0, 18.0));
    let cross = ui.interact(spot, body.id.with("close"), Sense::click());
    cross.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Close {label}")));
    if tab.is_unsaved() && !cross.hovered() {
        ui.painter().circle_filled(spot.center(), 3.5, visuals.warn_fg_color);
    } else {
        Glyph::Close.paint(ui.painter(), spot.center(), weak);
    }
    (body.on_hover_text(tab.path.as_deref().unwrap_or("Not saved in a file")), cross.clicked())
}
