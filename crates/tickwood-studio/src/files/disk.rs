//! Saving, and keeping up with what others write.

use super::tab::digest;
use super::{Files, TabId, first_message};
use crate::host::{file_name, folder_of};

impl Files {
    /// Whether saving a tab to its own file would overwrite someone else's change.
    pub fn would_overwrite(&self, id: TabId) -> bool {
        let Some(tab) = self.get(id) else { return false };
        let on_disk = tab.path.as_ref().and_then(|path| self.host.read(path).ok());
        on_disk
            .is_some_and(|it| Some(digest(&it)) != tab.base && it != tab.editor.text().as_bytes())
    }

    /// Writes a tab to `path`, whatever is there, and makes that its file. Gives the paths of the
    /// files that were written beside it.
    pub fn save_as(&mut self, id: TabId, path: &str) -> Result<Vec<String>, String> {
        let path = self.locate(path);
        let Some(tab) = self.get(id) else { return Ok(Vec::new()) };
        let text = tab.editor.text().to_owned();
        let is_new_path = tab.path.as_ref() != Some(&path);
        self.host.write(&path, text.as_bytes())?;
        if is_new_path {
            // A tab of the file that was replaced would only be a twin now. One with edits stays.
            self.tabs.retain(|tab| tab.path.as_ref() != Some(&path) || tab.is_unsaved());
            self.at_mut(&path).into_iter().for_each(|twin| twin.detach());
        }
        let Some(tab) = self.get_mut(id) else { return Ok(Vec::new()) };
        tab.base = Some(digest(text.as_bytes()));
        tab.conflict = None;
        tab.editor.mark_saved();
        if is_new_path {
            tab.editor.set_name(&path);
            tab.name = path.clone();
            tab.path = Some(path.clone());
            tab.is_borrowed = false;
            tab.original = None;
        }
        self.learn_again(&path);
        let beside = self.write_bundled(id);
        if is_new_path {
            self.list_project();
            self.load_used();
        }
        beside
    }

    /// A world's file would not load from its new folder without those that it uses.
    fn write_bundled(&mut self, id: TabId) -> Result<Vec<String>, String> {
        let Some(tab) = self.tabs.iter().find(|tab| tab.id == id) else { return Ok(Vec::new()) };
        let uses = tab.uses();
        let mut written = Vec::new();
        for (name, text) in tab.bundled.iter().map(|(name, text)| (file_name(name), text)) {
            let beside = format!("{}{name}", folder_of(&tab.name));
            if uses.contains(&name) && !self.host.exists(&beside) {
                self.host.write(&beside, text.as_bytes())?;
                written.push(beside);
            }
        }
        written.iter().for_each(|path| self.learn(path));
        Ok(written)
    }

    /// Takes in what has changed on disk, where that loses nothing. Gives the titles of the tabs
    /// that were loaded again.
    pub fn follow_disk(&mut self) -> Vec<String> {
        let mut reloaded = Vec::new();
        for tab in &mut self.tabs {
            let Some(path) = &tab.path else { continue };
            let Ok(bytes) = self.host.read(path) else {
                if !self.host.exists(path) && tab.base.take().is_some() {
                    tab.conflict = None;
                    tab.editor.mark_unsaved();
                }
                continue;
            };
            tab.conflict = Some(digest(&bytes)).filter(|&found| Some(found) != tab.base);
            let loses_nothing = !tab.is_unsaved() || tab.editor.text().as_bytes() == bytes;
            if tab.conflict.is_some() && loses_nothing && tab.adopt(&bytes).is_ok() {
                reloaded.push(tab.title().into());
            }
        }
        if self.project.as_mut().is_some_and(|project| project.is_due()) {
            self.list_project();
        }
        for path in self.known.keys().cloned().collect::<Vec<_>>() {
            self.learn(&path);
        }
        self.load_used();
        reloaded
    }

    /// Replaces a tab's text with its file's. Undo brings the old text back.
    pub fn reload(&mut self, id: TabId) -> Result<(), String> {
        let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id == id) else { return Ok(()) };
        tab.adopt(&self.host.read(&tab.name)?).map_err(|error| first_message(&error))
    }
}
