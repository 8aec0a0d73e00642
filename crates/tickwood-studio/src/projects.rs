//! What the user does with a project and its files.

use tickwood_editor::{Location, Template};

use crate::dialogs::{Dialog, Naming};
use crate::host::{below, file_name, folder_of, inside};
use crate::preferences::Preferences;
use crate::{Studio, listed};

impl Studio {
    /// Opens what was last worked on, and says whether there was anything.
    pub fn resume(&mut self) -> bool {
        self.files.resume()
    }

    /// The folders that were open before, the latest first.
    pub(crate) fn recent_projects(&self) -> Vec<String> {
        let host = &self.files.host;
        let mut recent = Preferences::read(host).recent;
        // There is no other way to those that a browser holds.
        #[cfg(target_arch = "wasm32")]
        for folder in host.folders() {
            if !recent.contains(&folder) {
                recent.push(folder);
            }
        }
        recent.retain(|folder| Some(&**folder) != self.files.root() && host.is_folder(folder));
        recent
    }

    pub(crate) fn turn_to_project(&mut self, root: Option<&str>) {
        if self.files.root() != root {
            self.stop();
            self.files.set_project(root);
        }
    }

    /// Opens a folder as it was left, or else at the outermost file that no other uses.
    pub(crate) fn open_project(&mut self, root: &str) {
        self.turn_to_project(Some(root));
        self.looks.shows_files = true;
        let mut open = self.files.tabs.iter().filter_map(|tab| tab.path.as_ref());
        if open.any(|path| below(root, path).is_some()) {
            return;
        }
        let files = self.files.project.iter().flat_map(|project| &project.files);
        let rank = |path: &String| (!self.files.users(path).is_empty(), path.matches('/').count());
        if let Some(first) = files.map(|file| inside(root, file)).min_by_key(rank) {
            // If it cannot be read, a click on it says why.
            let _ = self.files.open_path(&first);
        }
    }

    pub(crate) fn create_project(&mut self, root: &str) -> Result<(), String> {
        let failed = |why| format!("{root} cannot be created: {why}");
        self.files.host.make_folder(root).map_err(failed)?;
        if self.files.host.list(root).paths.is_empty() {
            self.files.host.write(&inside(root, "main.tw"), b"").map_err(failed)?;
        }
        self.open(root)
    }

    /// In a project a file has a name from the start, so that others can use it.
    pub(crate) fn new_file(&mut self, template: Option<&'static Template>) {
        let stem = template.map_or("untitled".into(), |it| it.name().to_lowercase());
        let name = format!("{}.tw", stem.replace(' ', "-"));
        let text = template.map_or("", Template::text);
        if let Some(root) = self.files.root() {
            let folder = below(root, &self.files.active().name).map_or("", folder_of);
            let suggested = format!("{folder}{name}");
            self.ask_name(Naming::File(text), &suggested);
        } else if template.is_some() {
            let id = self.files.add(&name, text, Vec::new());
            self.files.show(id);
        } else {
            self.files.add_blank();
        }
    }

    pub(crate) fn create(&mut self, path: &str, text: &str) -> Result<(), String> {
        let created = self.files.create(path, text).map(drop);
        created.map_err(|why| format!("{} cannot be created: {why}", self.files.shortened(path)))
    }

    pub(crate) fn go_to(&mut self, location: &Location) -> Result<(), String> {
        let path = location.path();
        self.files.open_path(path).map_err(|why| format!("{path} cannot be opened: {why}"))?;
        self.files.active_mut().editor.go_to(location);
        Ok(())
    }

    pub(crate) fn ask_to_rename(&mut self, path: String) {
        let root = self.files.root().filter(|root| below(root, &path).is_some());
        let base = root.unwrap_or(folder_of(&path)).to_owned();
        let name = below(&base, &path).unwrap_or(file_name(&path)).to_owned();
        self.ask_name_in(base, Naming::Again(path), &name);
    }

    pub(crate) fn rename(&mut self, from: &str, to: &str) -> Result<(), String> {
        if from == to {
            return Ok(());
        }
        let failed = |why| format!("{} cannot be renamed: {why}", file_name(from));
        let mended = self.files.rename(from, to).map_err(failed)?;
        let mended: Vec<_> = mended.iter().map(|path| self.files.shortened(path)).collect();
        let mut news = format!("Renamed to {}.", self.files.shortened(to));
        if !mended.is_empty() {
            news += &format!(" The use lines of {} follow.", listed(&mended));
        }
        self.tell(news);
        Ok(())
    }

    pub(crate) fn ask_to_delete(&mut self, path: String) {
        self.dialog = Some(Dialog::Delete { users: self.files.users(&path), path });
    }

    pub(crate) fn delete(&mut self, path: &str) -> Result<(), String> {
        let tab = self.files.at(path).map(|tab| tab.id);
        self.files
            .delete(path)
            .map_err(|why| format!("{} cannot be deleted: {why}", file_name(path)))?;
        self.session.take_if(|it| it.is_dry_run() && tab.is_some_and(|id| it.runs(id)));
        Ok(())
    }

    /// Opens the first abandoned draft, in its own project.
    pub(crate) fn recover(&mut self) {
        if let Some(root) = self.files.abandoned_project() {
            self.turn_to_project(Some(&root));
        }
        self.files.recover_abandoned();
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn remove_project(&mut self) -> Result<(), String> {
        let Some(root) = self.files.root().map(str::to_owned) else { return Ok(()) };
        self.turn_to_project(None);
        let paths = self.files.host.list(&root).paths;
        paths.iter().try_for_each(|path| self.files.host.remove(path))
    }
}
