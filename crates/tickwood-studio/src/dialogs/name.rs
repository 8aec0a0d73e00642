//! Asks for the name of a file in the project.

use egui::text::{CCursor, CCursorRange};
use egui::{Key, TextEdit, Ui, vec2};

use super::{Answer, Dialog, buttons};
use crate::actions::Action;
use crate::files::Files;
use crate::host::{folder_of, inside, is_left_out, is_tree_file};
use crate::{Studio, look};

/// What Windows refuses in a name. A project should open on every system.
const REFUSED: [char; 7] = ['<', '>', ':', '"', '|', '?', '*'];

/// What a name is wanted for.
pub enum Naming {
    /// A new file with this text.
    File(&'static str),
    /// The file at this path.
    Again(String),
    /// The file that a tab is to be saved in.
    #[cfg(target_arch = "wasm32")]
    Copy(crate::files::TabId),
    #[cfg(target_arch = "wasm32")]
    Project,
}

pub struct NameField {
    naming: Naming,
    /// The folder that the name counts from.
    base: String,
    name: String,
    wants_focus: bool,
    /// Why the name was refused, until it is changed.
    refusal: Option<String>,
}

impl Studio {
    pub(crate) fn ask_name(&mut self, naming: Naming, suggested: &str) {
        let loose = self.files.locate("loose.tw");
        self.ask_name_in(self.files.root().unwrap_or(folder_of(&loose)).into(), naming, suggested);
    }

    pub(crate) fn ask_name_in(&mut self, base: String, naming: Naming, suggested: &str) {
        let field =
            NameField { naming, base, name: suggested.into(), wants_focus: true, refusal: None };
        self.dialog = Some(Dialog::Name(field));
    }
}

impl NameField {
    pub fn ui(&mut self, ui: &mut Ui, files: &Files) -> Answer {
        const FOLDERS: &str = "Write folder/name to put it in a folder.";
        let [heading, hint, verb] = match self.naming {
            Naming::File(_) => ["New file", FOLDERS, "Create"],
            Naming::Again(_) => {
                ["Rename or move", "The use lines that lead to it follow.", "Rename"]
            }
            #[cfg(target_arch = "wasm32")]
            Naming::Copy(_) => ["Save as", FOLDERS, "Save here"],
            #[cfg(target_arch = "wasm32")]
            Naming::Project => ["New project", "It is kept in this browser.", "Create"],
        };
        ui.heading(heading);
        let is_entered = self.field_ui(ui);
        match &self.refusal {
            Some(why) => ui.colored_label(ui.visuals().warn_fg_color, why),
            None => ui.weak(hint),
        };
        let clicked = buttons(ui, [(verb, true), ("Cancel", false)]);
        if !(is_entered || clicked?) {
            return Some(None);
        }
        let action = self.action(files);
        self.refusal = action.as_ref().err().cloned();
        self.wants_focus = true;
        action.ok().map(Some)
    }

    /// Says whether Enter was pressed in it.
    fn field_ui(&mut self, ui: &mut Ui) -> bool {
        let id = ui.id().with("name");
        // A dialog's first frame only measures it.
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            let start = folder_of(&self.name).chars().count();
            let end = self.name.trim_end_matches(".tw").chars().count();
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let stem = CCursorRange::two(CCursor::new(start), CCursor::new(end));
            state.cursor.set_char_range(Some(stem));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(&mut self.name).id(id).margin(vec2(8.0, 6.0));
        let field = ui.add(field.desired_width(f32::INFINITY));
        look::name(&field, "File name");
        if field.changed() {
            self.refusal = None;
        }
        field.lost_focus() && ui.input_mut(|it| it.consume_key(egui::Modifiers::NONE, Key::Enter))
    }

    /// What the name asks for, or why it cannot be had.
    fn action(&self, files: &Files) -> Result<Action, String> {
        let name = checked(&self.name)?;
        let ending = if is_tree_file(&name) { "" } else { ".tw" };
        let path = inside(&self.base, &format!("{name}{ending}"));
        let is_own =
            matches!(&self.naming, Naming::Again(from) if from.eq_ignore_ascii_case(&path));
        if files.is_taken(&path) && !is_own {
            return Err("A file with this name already exists.".into());
        }
        match &self.naming {
            Naming::File(text) => Ok(Action::Create(path, text)),
            Naming::Again(from) => Ok(Action::Rename { from: from.clone(), to: path }),
            #[cfg(target_arch = "wasm32")]
            Naming::Copy(id) => Ok(Action::Write(super::Purpose::Save(*id), path)),
            #[cfg(target_arch = "wasm32")]
            Naming::Project if name.contains('/') || files.host.is_folder(&name) => {
                Err("Choose a name without a slash that no other project has.".into())
            }
            #[cfg(target_arch = "wasm32")]
            Naming::Project => Ok(Action::CreateProject(name)),
        }
    }
}

/// The name with `/` between its parts, if a project can hold it.
fn checked(name: &str) -> Result<String, String> {
    let name = name.trim().replace('\\', "/");
    if let Some(refused) = name.chars().find(|it| REFUSED.contains(it) || it.is_control()) {
        return Err(format!("A name cannot have {refused:?} in it."));
    }
    for part in name.split('/') {
        if part.is_empty() {
            return Err("Write a name, such as enemies/bat.".into());
        } else if part == ".." {
            return Err("The file has to stay inside the project.".into());
        } else if is_left_out(part) {
            return Err(format!("A project does not show what is named {part}."));
        }
    }
    Ok(name)
}
