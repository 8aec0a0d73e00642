//! The File and View menus.

use egui::{ModifierNames, ScrollArea, Theme, Ui};
use tickwood_editor::Template;

use crate::Studio;
use crate::actions::Action;
use crate::host::{IS_WEB, file_name, folder_of};
use crate::look::{self, Glyph};

const OPENS: &str = "A .tw, Behavior3 or Olympe file, or a recording";

/// Collects the action of the row that is clicked.
pub struct Menu<'a> {
    pub ui: &'a mut Ui,
    pub chosen: &'a mut Option<Action>,
}

impl Menu<'_> {
    pub fn row(&mut self, text: &str, action: Action) -> egui::Response {
        let keys = action.keys(self.ui.ctx());
        self.row_with(None, text, &keys, action)
    }

    pub fn row_with(
        &mut self,
        glyph: Option<Glyph>,
        text: &str,
        note: &str,
        action: Action,
    ) -> egui::Response {
        let row = look::row(self.ui, glyph, text, note, false);
        if row.clicked() {
            *self.chosen = Some(action);
        }
        row
    }

    pub fn rule(&mut self) {
        self.ui.add(egui::Separator::default().spacing(9.0));
    }

    /// A row that opens another menu beside this one.
    fn more(&mut self, text: &str, rows: impl FnOnce(Menu)) {
        let row = look::row(self.ui, None, text, "", false);
        let arrow = row.rect.right_center() - egui::vec2(12.0, 0.0);
        Glyph::Right.paint(self.ui.painter(), arrow, self.ui.visuals().weak_text_color());
        egui::containers::menu::SubMenu::new().show(self.ui, &row, |ui| {
            look::menu(ui, 280.0);
            ScrollArea::vertical().show(ui, |ui| rows(Menu { ui, chosen: self.chosen }));
        });
    }
}

impl Studio {
    pub(crate) fn file_menu(&self, mut menu: Menu) {
        look::menu(menu.ui, 270.0);
        menu.row("New", Action::New);
        menu.more("New from a template", template_menu);
        menu.row("New project…", Action::NewProject);
        menu.rule();
        menu.row("Open…", Action::Open).on_hover_text(OPENS);
        menu.row("Open folder…", Action::OpenFolder);
        menu.more("Recent projects", |menu| self.recent_menu(menu));
        menu.rule();
        let shown = self.files.active();
        menu.row(if IS_WEB { "Save and download" } else { "Save file" }, Action::Save(shown.id));
        menu.row("Save as…", Action::SaveAs(shown.id));
        menu.row("Save all", Action::SaveAll);
        if let Some(path) = &shown.path {
            menu.row("Rename file…", Action::AskRename(path.clone()));
            menu.row("Delete file…", Action::AskDelete(path.clone()));
        }
        menu.rule();
        self.export_rows(&mut menu);
        #[cfg(target_arch = "wasm32")]
        if self.files.project.is_some() {
            menu.row("Download the project (zip)", Action::DownloadProject);
        }
        menu.rule();
        menu.row("Close file", Action::Close(shown.id));
        if self.files.project.is_some() {
            menu.row("Close project", Action::CloseProject);
            #[cfg(target_arch = "wasm32")]
            menu.row("Remove project from this browser…", Action::AskRemoveProject);
        }
    }

    /// The engine has the project, most keys, and the renaming of files, which its scenes refer to.
    pub(crate) fn embedded_file_menu(&self, mut menu: Menu) {
        look::menu(menu.ui, 250.0);
        let shown = self.files.active().id;
        menu.row_with(None, "New", "", Action::New);
        menu.more("New from a template", template_menu);
        menu.row_with(None, "Open…", "", Action::Open).on_hover_text(OPENS);
        menu.rule();
        menu.row("Save file", Action::Save(shown));
        menu.row_with(None, "Save as…", "", Action::SaveAs(shown));
        menu.row_with(None, "Save all", "", Action::SaveAll);
        menu.rule();
        self.export_rows(&mut menu);
        menu.rule();
        menu.row("Close file", Action::Close(shown));
    }

    fn export_rows(&self, menu: &mut Menu) {
        menu.row("Export a picture (SVG)…", Action::ExportPicture);
        if self.session.is_some() {
            menu.row("Export the recorded ticks…", Action::ExportRecording);
        }
    }

    fn recent_menu(&self, mut menu: Menu) {
        let recent = self.recent_projects();
        if recent.is_empty() {
            menu.ui
                .add_enabled(false, |ui: &mut Ui| look::row(ui, None, "No others yet", "", false));
        }
        for folder in &recent {
            let parent = file_name(folder_of(folder).trim_end_matches('/'));
            let open = Action::OpenPath(folder.clone());
            menu.row_with(Some(Glyph::Folder), file_name(folder), parent, open)
                .on_hover_text(folder);
        }
    }

    pub(crate) fn view_menu(&self, mut menu: Menu) {
        look::menu(menu.ui, 220.0);
        let context = menu.ui.ctx().clone();
        if self.files.project.is_some() {
            let mark = self.looks.shows_files.then_some(Glyph::Check);
            let keys = Action::ToggleFiles.keys(&context);
            menu.row_with(mark, "Project files", &keys, Action::ToggleFiles);
            menu.rule();
        }
        for (theme, name) in [(Theme::Dark, "Dark"), (Theme::Light, "Light")] {
            let mark = (context.theme() == theme).then_some(Glyph::Check);
            if look::row(menu.ui, mark, name, "", false).clicked() {
                context.set_theme(theme);
            }
        }
        menu.rule();
        #[cfg(target_arch = "wasm32")]
        menu.row("Pick a font…", Action::PickFonts)
            .on_hover_text("For Chinese, Japanese, Korean and other letters");
        // A browser has its own zoom.
        if !IS_WEB {
            zoom_rows(menu.ui);
        }
    }
}

fn template_menu(mut menu: Menu) {
    for template in Template::ALL {
        menu.row(template.name(), Action::NewFrom(template)).on_hover_text(template.about());
    }
}

fn zoom_rows(ui: &mut Ui) {
    use egui::gui_zoom::{kb_shortcuts, zoom_in, zoom_out};
    let context = ui.ctx().clone();
    let keys = |it: egui::KeyboardShortcut| it.format(&ModifierNames::NAMES, context.os().is_mac());
    if look::row(ui, None, "Larger", &keys(kb_shortcuts::ZOOM_IN), false).clicked() {
        zoom_in(&context);
    }
    if look::row(ui, None, "Smaller", &keys(kb_shortcuts::ZOOM_OUT), false).clicked() {
        zoom_out(&context);
    }
}
