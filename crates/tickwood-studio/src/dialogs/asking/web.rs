//! Asks for paths in a browser, which has its own pickers and decides where downloads go.

use super::{Naming, Purpose};
use crate::Studio;
use crate::host::with_extension;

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
        // The files that come with it could clash with another world's.
        let name = match tab.bundled.is_empty() || tab.path.is_some() {
            true => tab.title().to_owned(),
            false => format!("{}/{}", with_extension(tab.title(), ""), tab.title()),
        };
        self.ask_name(Naming::Copy(id), &name);
        Ok(())
    }
}
