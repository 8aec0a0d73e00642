//! Asks for paths in a browser, which has its own pickers and decides where downloads go.

use super::{Naming, Purpose};
use crate::Studio;
use crate::host::{below, inside, with_extension};

impl Studio {
    pub(crate) fn ask_to_open(&mut self) {
        self.files.host.pick_files();
    }

    pub(crate) fn ask_for_folder(&mut self) {
        self.files.host.pick_folder();
    }

    pub(crate) fn ask_for_new_project(&mut self) {
        self.ask_name(Naming::Project, "");
    }

    /// Asks for the name of a tree file. Anything else is named after the file in view.
    pub(crate) fn ask_where(&mut self, purpose: Purpose) -> Result<(), String> {
        let Purpose::Save(id) = purpose else {
            let name = with_extension(&self.files.active().name, purpose.extension());
            return self.write(purpose, &name);
        };
        let Some(tab) = self.files.get(id) else { return Ok(()) };
        let in_project = self.files.root().and_then(|root| below(root, &tab.name));
        let mut name = in_project.unwrap_or(tab.title()).to_owned();
        // The files that come with it could clash with another world's.
        if tab.path.is_none() && !tab.bundled.is_empty() {
            name = inside(&with_extension(&name, ""), &name);
        }
        self.ask_name(Naming::Copy(id), &name);
        Ok(())
    }
}
