//! The project's files, as a tree beside the editor.

use egui::{Align, Layout, Popup, Response, RichText, ScrollArea, Ui, vec2};

use crate::Studio;
use crate::actions::Action;
use crate::files::{Project, Tab};
use crate::host::{file_name, folder_of, inside};
use crate::look::{self, Glyph};
use crate::menus::Menu;

const ROW: f32 = 24.0;
const INDENT: f32 = 12.0;

/// The paths of the rows in view, from the root. A folder's ends in a slash.
fn rows(project: &Project) -> Vec<&str> {
    let mut rows = Vec::new();
    let mut previous = "";
    for file in &project.files {
        let folders = file.match_indices('/').map(|(slash, _)| &file[..=slash]);
        for path in folders.chain([&**file]) {
            if path == file || !previous.starts_with(path) {
                rows.push(path);
            }
            if project.folded.contains(path) {
                break;
            }
        }
        previous = file;
    }
    rows
}

impl Studio {
    pub(crate) fn file_tree(&mut self, ui: &mut Ui) -> Option<Action> {
        let project = self.files.project.as_ref().filter(|_| self.looks.shows_files)?;
        let mut chosen = None;
        let mut toggled = None;
        let frame = look::panel(ui, 6, 6).fill(ui.visuals().extreme_bg_color);
        let panel = egui::Panel::left("files").frame(frame).default_size(168.0);
        panel.size_range(120.0..=420.0).show(ui, |ui| {
            heading(ui, project, &mut chosen);
            ui.spacing_mut().item_spacing.y = 0.0;
            let rows = rows(project);
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                ROW,
                rows.len(),
                |ui, shown| {
                    for &path in &rows[shown] {
                        if !path.ends_with('/') {
                            self.file_row(ui, &inside(&project.root, path), path, &mut chosen);
                        } else if folder_row(ui, project, path, &mut chosen) {
                            toggled = Some(path.to_owned());
                        }
                    }
                },
            );
        });
        if let Some((folder, project)) = toggled.zip(self.files.project.as_mut())
            && !project.folded.remove(&folder)
        {
            project.folded.insert(folder);
        }
        chosen
    }

    fn file_row(&self, ui: &mut Ui, path: &str, from_root: &str, chosen: &mut Option<Action>) {
        let tab = self.files.at(path);
        let is_shown = tab.is_some_and(|tab| tab.id == self.files.active().id);
        let row = row(ui, Glyph::File, from_root, &format!("File {from_root}"), is_shown);
        if tab.is_some_and(Tab::is_unsaved) {
            let spot = row.rect.right_center() - vec2(9.0, 0.0);
            ui.painter().circle_filled(spot, 3.5, ui.visuals().warn_fg_color);
        }
        if row.clicked() {
            *chosen = Some(Action::OpenPath(path.into()));
        }
        Popup::context_menu(&row).show(|ui| {
            look::menu(ui, 190.0);
            let mut menu = Menu { ui, chosen };
            menu.row("New file here…", Action::NewIn(folder_of(from_root).into()));
            menu.row("Rename or move…", Action::AskRename(path.into()));
            menu.row("Delete…", Action::AskDelete(path.into()));
        });
    }
}

fn heading(ui: &mut Ui, project: &Project, chosen: &mut Option<Action>) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if look::glyph_button(ui, Glyph::Plus, "New file in the project").clicked() {
                *chosen = Some(Action::NewIn(String::new()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let icon = ui.allocate_space(vec2(16.0, ROW)).1.center() + vec2(3.0, 0.0);
                Glyph::Folder.paint(ui.painter(), icon, look::accent(ui));
                let name = egui::Label::new(RichText::new(project.name()).strong());
                ui.add(name.truncate().selectable(false)).on_hover_text(&project.root);
            });
        });
    });
    if project.is_cut_short {
        let warning = "This folder is too large to list whole. Open one inside it.";
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    } else if project.files.is_empty() {
        ui.weak("No .tw file yet.");
    }
}

/// Says whether it was clicked.
fn folder_row(ui: &mut Ui, project: &Project, path: &str, chosen: &mut Option<Action>) -> bool {
    let glyph = if project.folded.contains(path) { Glyph::Right } else { Glyph::Down };
    let name = path.trim_end_matches('/');
    let row = row(ui, glyph, name, &format!("Folder {name}"), false);
    Popup::context_menu(&row).show(|ui| {
        look::menu(ui, 190.0);
        Menu { ui, chosen }.row("New file here…", Action::NewIn(path.into()));
    });
    row.clicked()
}

fn row(ui: &mut Ui, glyph: Glyph, path: &str, label: &str, on: bool) -> Response {
    let size = vec2(ui.available_width(), ROW);
    let response = ui.push_id(path, |ui| look::clickable(ui, size, label, on)).inner;
    let depth = path.matches('/').count() as f32;
    let start = response.rect.left_center() + vec2(11.0 + depth * INDENT, 0.0);
    glyph.paint(ui.painter(), start, ui.visuals().weak_text_color());
    let name = look::fitted(ui, file_name(path), 13.0, response.rect.right() - start.x - 28.0);
    let is_cut = name.elided;
    look::write(ui, start + vec2(12.0, 0.0), name, ui.visuals().text_color());
    if is_cut { response.on_hover_text(path) } else { response }
}
