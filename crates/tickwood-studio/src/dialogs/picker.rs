//! Chooses a file or a folder, without a system library.

use std::path::{Path, PathBuf};

use egui::{Align, Key, Layout, ScrollArea, TextEdit, Ui, vec2};

use super::{Answer, Purpose};
use crate::actions::Action;
use crate::look::{self, Glyph};

#[derive(Clone, Copy)]
pub enum Wanted {
    FileToOpen,
    FileToWrite(Purpose),
    Folder,
    NewFolder,
}

pub struct Picker {
    folder: PathBuf,
    /// Each name, after whether it is a file: folders sort first.
    entries: Result<Vec<(bool, String)>, String>,
    name: String,
    wanted: Wanted,
    /// The existing file that the user must agree to replace.
    replacing: Option<PathBuf>,
    wants_focus: bool,
}

impl Wanted {
    fn heading(self) -> &'static str {
        match self {
            Self::FileToOpen => "Open a tree file or a recording",
            Self::FileToWrite(Purpose::Save(_)) => "Save as",
            Self::FileToWrite(Purpose::Picture) => "Export a picture",
            Self::FileToWrite(Purpose::Recording) => "Export the recorded ticks",
            Self::Folder => "Open a folder as a project",
            Self::NewFolder => "New project",
        }
    }

    fn extension(self) -> Option<&'static str> {
        if let Self::FileToWrite(purpose) = self { Some(purpose.extension()) } else { None }
    }

    fn is_folder(self) -> bool {
        matches!(self, Self::Folder | Self::NewFolder)
    }

    fn action(self, path: &Path) -> Action {
        let path = path.to_string_lossy().into();
        match self {
            Self::FileToOpen | Self::Folder => Action::OpenPath(path),
            Self::FileToWrite(purpose) => Action::Write(purpose, path),
            Self::NewFolder => Action::CreateProject(path),
        }
    }
}

impl Picker {
    /// Starts in the folder of `near`. For writing, it suggests that file's name.
    pub fn new(near: &str, wanted: Wanted) -> Self {
        let near = std::path::absolute(near).unwrap_or_default();
        let suggested = wanted.extension().map(|extension| near.with_extension(extension));
        let name = suggested.as_deref().and_then(Path::file_name).unwrap_or_default();
        let name = name.to_string_lossy().into();
        let folder = near.parent().unwrap_or(&near).into();
        let entries = list(&folder);
        Self { folder, entries, name, wanted, replacing: None, wants_focus: true }
    }

    fn enter(&mut self, folder: PathBuf) {
        self.folder = std::fs::canonicalize(&folder).unwrap_or(folder);
        self.entries = list(&self.folder);
        self.wants_focus = true;
    }

    pub fn ui(&mut self, ui: &mut Ui) -> Answer {
        ui.set_width(520.0);
        ui.heading(self.wanted.heading());
        ui.horizontal(|ui| {
            if look::glyph_button(ui, Glyph::Up, "Parent folder").clicked() {
                self.enter(self.folder.join(".."));
            }
            ui.add(egui::Label::new(self.folder.to_string_lossy()).truncate());
        });
        let mut accepted = look::well(ui).show(ui, |ui| self.list_ui(ui)).inner;
        let hint = match self.wanted {
            Wanted::NewFolder => "The name of its folder",
            _ => "A name, or a whole path",
        };
        let field = TextEdit::singleline(&mut self.name).hint_text(hint);
        let field = ui.add(field.margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY));
        look::name(&field, "File name");
        accepted |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        let typed = self.path();
        self.replacing.take_if(|path| *path != typed);
        let buttons = ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.buttons(ui)).inner
        });
        buttons.inner.or_else(|| accepted.then(|| self.accept()).flatten().map(Some))
    }

    fn buttons(&mut self, ui: &mut Ui) -> Answer {
        let verb = match self.wanted {
            _ if self.replacing.is_some() => "Replace",
            Wanted::FileToWrite(_) => "Save here",
            Wanted::FileToOpen => "Open",
            Wanted::Folder => "Open this folder",
            Wanted::NewFolder => "Create",
        };
        if look::primary(ui, verb).clicked() {
            let replaced = self.replacing.as_deref().map(|path| self.wanted.action(path));
            return replaced.or_else(|| self.accept()).map(Some);
        }
        if ui.button("Cancel").clicked() {
            return Some(None);
        }
        if self.replacing.is_some() {
            ui.colored_label(ui.visuals().warn_fg_color, "A file with this name already exists.");
        }
        None
    }

    /// Says whether a file was double-clicked.
    fn list_ui(&mut self, ui: &mut Ui) -> bool {
        let height = (ui.ctx().content_rect().height() - 300.0).clamp(80.0, 320.0);
        ui.set_min_size(vec2(ui.available_width(), height));
        ui.spacing_mut().item_spacing.y = 0.0;
        let entries = match &self.entries {
            Ok(entries) => entries,
            Err(error) => {
                ui.weak(format!("This folder cannot be read: {error}"));
                return false;
            }
        };
        let mut clicked = None;
        let area = ScrollArea::vertical().id_salt(&self.folder).max_height(height);
        area.auto_shrink(false).show_rows(ui, look::ROW, entries.len(), |ui, rows| {
            for (is_file, name) in &entries[rows] {
                let glyph = if *is_file { Glyph::File } else { Glyph::Folder };
                let row = |ui: &mut Ui| look::row(ui, Some(glyph), name, "", *name == self.name);
                let row = ui.add_enabled(!(*is_file && self.wanted.is_folder()), row);
                if row.clicked() {
                    clicked = Some((*is_file, name.clone(), row.double_clicked()));
                }
            }
        });
        let Some((is_file, name, twice)) = clicked else { return false };
        if is_file {
            self.name = name;
        } else {
            self.enter(self.folder.join(name));
        }
        is_file && twice
    }

    fn path(&self) -> PathBuf {
        let path = self.folder.join(self.name.trim());
        match self.wanted.extension().filter(|_| path.extension().is_none() && !path.is_dir()) {
            Some(extension) => path.with_extension(extension),
            None => path,
        }
    }

    fn accept(&mut self) -> Option<Action> {
        let path = self.path();
        if path.is_dir() && !self.wanted.is_folder() {
            self.name.clear();
            self.enter(path);
        } else if matches!(self.wanted, Wanted::NewFolder) && self.name.trim().is_empty() {
            self.wants_focus = true;
        } else if self.wanted.extension().is_some() && path.exists() {
            self.replacing = Some(path);
        } else {
            return Some(self.wanted.action(&path));
        }
        None
    }
}

fn list(folder: &PathBuf) -> Result<Vec<(bool, String)>, String> {
    let found = std::fs::read_dir(folder).map_err(|error| error.to_string())?.flatten();
    let named = found.map(|it| (!it.path().is_dir(), it.file_name().to_string_lossy().into()));
    let mut entries: Vec<(bool, String)> = named.collect();
    entries.retain(|(_, name)| !name.starts_with('.'));
    entries.sort_by_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    Ok(entries)
}
