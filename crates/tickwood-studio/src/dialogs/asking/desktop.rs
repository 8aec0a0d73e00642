//! Asks for paths on a disk.

use super::picker::{Picker, Wanted};
use super::{Dialog, Purpose};
use crate::Studio;
use crate::files::Tab;
use crate::host::{folder_of, inside};

impl Studio {
    pub(crate) fn ask_to_open(&mut self) {
        self.pick(self.near(self.files.active()), Wanted::FileToOpen);
    }

    pub(crate) fn ask_for_folder(&mut self) {
        self.pick(self.beside_project(), Wanted::Folder);
    }

    pub(crate) fn ask_for_new_project(&mut self) {
        self.pick(self.beside_project(), Wanted::NewFolder);
    }

    /// Asks for the path to write to.
    pub(crate) fn ask_where(&mut self, purpose: Purpose) -> Result<(), String> {
        let tab = if let Purpose::Save(id) = purpose { self.files.get(id) } else { None };
        self.pick(self.near(tab.unwrap_or(self.files.active())), Wanted::FileToWrite(purpose));
        Ok(())
    }

    fn pick(&mut self, near: String, wanted: Wanted) {
        self.dialog = Some(Dialog::Pick(Picker::new(&near, wanted)));
    }

    /// Where a tab's file is, or would belong.
    fn near(&self, tab: &Tab) -> String {
        match self.files.root() {
            Some(root) if folder_of(&tab.name).is_empty() => inside(root, &tab.name),
            _ => tab.name.clone(),
        }
    }

    fn beside_project(&self) -> String {
        self.files.root().unwrap_or(&self.files.active().name).into()
    }
}
