//! The toolbar, with its menus and tabs.

use egui::{
    Align, Layout, ModifierNames, Popup, ScrollArea, Sense, Theme, Ui, WidgetInfo, WidgetType, vec2,
};
use tickwood_editor::Template;
use tickwood_worlds::Kind;

use crate::actions::Action;
use crate::files::Tab;
use crate::host::IS_WEB;
use crate::look::{self, Glyph};
use crate::{Studio, capitalized};

/// Collects the action of the row that is clicked.
struct Menu<'a> {
    ui: &'a mut Ui,
    chosen: &'a mut Option<Action>,
}

impl Menu<'_> {
    fn row(&mut self, text: &str, action: Action) -> egui::Response {
        let keys = action.keys(self.ui.ctx());
        let row = look::row(self.ui, None, text, &keys, false);
        if row.clicked() {
            *self.chosen = Some(action);
        }
        row
    }

    fn rule(&mut self) {
        self.ui.add(egui::Separator::default().spacing(9.0));
    }
}

impl Studio {
    pub(crate) fn toolbar(&mut self, ui: &mut Ui) -> Option<Action> {
        let mut chosen = None;
        let frame = look::panel(ui, 8, 0).fill(ui.visuals().extreme_bg_color);
        egui::Panel::top("toolbar").frame(frame).exact_size(40.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                look::logo(ui);
                let file = look::drop_down(ui, "File", "File");
                Popup::menu(&file).show(|ui| self.file_menu(Menu { ui, chosen: &mut chosen }));
                let view = look::drop_down(ui, "View", "View");
                Popup::menu(&view).show(view_menu);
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

    fn file_menu(&self, mut menu: Menu) {
        look::menu(menu.ui, 270.0);
        let shown = self.files.active().id;
        menu.row("New", Action::New);
        for template in Template::ALL {
            let text = format!("New from \"{}\"", template.name());
            menu.row(&text, Action::NewFrom(template)).on_hover_text(template.about());
        }
        menu.rule();
        menu.row("Open…", Action::Open)
            .on_hover_text("A .tw, Behavior3 or Olympe file, or a recording");
        if IS_WEB {
            menu.row("Download", Action::Save(shown));
        } else {
            menu.row("Save file", Action::Save(shown));
            menu.row("Save as…", Action::SaveAs(shown));
        }
        menu.rule();
        menu.row("Export a picture (SVG)…", Action::ExportPicture);
        if self.session.is_some() {
            menu.row("Export the recorded ticks…", Action::ExportRecording);
        }
        menu.rule();
        menu.row("Close file", Action::Close(shown));
    }

    fn tabs(&mut self, ui: &mut Ui, room: f32, chosen: &mut Option<Action>) {
        let shown = self.files.active().id;
        let mut picked = None;
        let seeks = self.revealed.replace((shown, room)) != Some((shown, room));
        for tab in &self.files.tabs {
            let runs = self.session.as_ref().is_some_and(|session| session.runs(tab.id));
            let (body, closed) = tab_ui(ui, tab, tab.id == shown, runs);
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
        Popup::menu(&opener).show(|ui| run_menu(Menu { ui, chosen }, self.session.is_none()));
        if let Some(session) = &mut self.session {
            session.behavior_ui(ui, &mut self.files);
        }
    }
}

fn view_menu(ui: &mut Ui) {
    use egui::gui_zoom::{kb_shortcuts, zoom_in, zoom_out};
    look::menu(ui, 220.0);
    let context = ui.ctx().clone();
    for (theme, name) in [(Theme::Dark, "Dark"), (Theme::Light, "Light")] {
        let mark = (context.theme() == theme).then_some(Glyph::Check);
        if look::row(ui, mark, name, "", false).clicked() {
            context.set_theme(theme);
        }
    }
    // A browser has its own zoom.
    if IS_WEB {
        return;
    }
    ui.add(egui::Separator::default().spacing(9.0));
    let keys = |it: egui::KeyboardShortcut| it.format(&ModifierNames::NAMES, context.os().is_mac());
    if look::row(ui, None, "Larger", &keys(kb_shortcuts::ZOOM_IN), false).clicked() {
        zoom_in(&context);
    }
    if look::row(ui, None, "Smaller", &keys(kb_shortcuts::ZOOM_OUT), false).clicked() {
        zoom_out(&context);
    }
}

fn run_menu(mut menu: Menu, is_idle: bool) {
    look::menu(menu.ui, 230.0);
    // With nothing to restart, that key starts a dry run.
    menu.row("Dry run of this file", if is_idle { Action::Restart } else { Action::DryRun })
        .on_hover_text("No game: you answer for its conditions and actions.");
    menu.rule();
    for kind in Kind::all() {
        menu.row(&capitalized(kind.name()), Action::RunWorld(kind)).on_hover_text(kind.about());
    }
    menu.rule();
    menu.row("A recording…", Action::Open);
    menu.row("A running game…", Action::AskAddress);
}

/// Gives the tab's response, and whether its cross was clicked.
fn tab_ui(ui: &mut Ui, tab: &Tab, on: bool, runs: bool) -> (egui::Response, bool) {
    let galley = look::fitted(ui, tab.title(), 13.0, 180.0);
    let lead = if runs { 24.0 } else { 11.0 };
    let body = look::clickable(
        ui,
        vec2(lead + galley.size().x + 29.0, 28.0),
        &format!("Tab {}", tab.title()),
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
    cross.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, true, format!("Close {}", tab.title()))
    });
    if tab.editor.is_dirty() && !cross.hovered() {
        ui.painter().circle_filled(spot.center(), 3.5, visuals.warn_fg_color);
    } else {
        Glyph::Close.paint(ui.painter(), spot.center(), weak);
    }
    (body.on_hover_text(tab.path.as_deref().unwrap_or("Not saved in a file")), cross.clicked())
}
