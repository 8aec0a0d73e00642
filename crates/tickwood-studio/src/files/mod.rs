//! The open files: opening, saving, and keeping up with the disk.

mod drafts;
mod tab;

use drafts::AbandonedDraft;
pub(crate) use tab::{Tab, TabId, first_message};

use tickwood::{Catalog, Document, LoadError, Source};

use self::tab::{digest, text_of};
use crate::host::{Host, file_name};

/// Why a file was not saved.
pub enum Unsaved {
    /// Someone else has changed it since it was read.
    Conflict,
    Failed(String),
}

pub struct Files {
    pub host: Host,
    /// Never empty.
    pub tabs: Vec<Tab>,
    active: TabId,
    last_id: TabId,
    /// What earlier runs left unsaved.
    pub abandoned: Vec<AbandonedDraft>,
}

impl Files {
    pub fn new(host: Host) -> Self {
        let abandoned = drafts::abandoned(&host);
        let mut files = Self { host, tabs: Vec::new(), active: 0, last_id: 0, abandoned };
        files.add_blank();
        files
    }

    fn position(&self) -> usize {
        self.tabs.iter().position(|tab| tab.id == self.active).unwrap_or(self.tabs.len() - 1)
    }

    pub fn active(&self) -> &Tab {
        &self.tabs[self.position()]
    }

    pub fn active_mut(&mut self) -> &mut Tab {
        let position = self.position();
        &mut self.tabs[position]
    }

    pub fn show(&mut self, id: TabId) {
        self.active = id;
    }

    pub fn get(&self, id: TabId) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.id == id)
    }

    pub fn get_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id == id)
    }

    fn next_id(&mut self) -> TabId {
        self.last_id += 1;
        self.last_id
    }

    /// Adds a tab, in place of any that is blank.
    fn push(&mut self, tab: Tab) -> TabId {
        let id = tab.id;
        self.tabs.retain(|tab| !tab.is_blank() || tab.draft.is_some());
        self.tabs.push(tab);
        self.load_used();
        id
    }

    /// Adds a tab for a text that is in no file.
    pub fn add(&mut self, name: &str, text: &str, bundled: Vec<(String, String)>) -> TabId {
        let tab = Tab::new(self.next_id(), name, text, Catalog::new());
        self.push(Tab { bundled, ..tab })
    }

    /// The tab for a file of a world, a recording or a game, which is added unless it is there.
    pub fn borrow(&mut self, name: &str, text: &str, bundled: Vec<(String, String)>) -> TabId {
        let found = self.tabs.iter().find(|tab| tab.is_borrowed && tab.name == name);
        found.map(|tab| tab.id).unwrap_or_else(|| {
            let tab = Tab::new(self.next_id(), name, text, Catalog::new());
            self.push(Tab { bundled, is_borrowed: true, ..tab })
        })
    }

    /// Leaves every tab as if nothing had run.
    pub fn give_back(&mut self) {
        for tab in &mut self.tabs {
            tab.editor.set_overlay(None);
        }
        let unchanged = self.tabs.iter().filter(|tab| tab.is_borrowed && !tab.editor.is_dirty());
        for id in unchanged.map(|tab| tab.id).collect::<Vec<_>>() {
            self.close(id);
        }
    }

    pub fn add_blank(&mut self) {
        self.active = self.add("untitled.tw", "", Vec::new());
    }

    /// Shows the file at `path`, whose contents are `bytes`.
    pub fn open(&mut self, path: &str, bytes: &[u8]) -> Result<TabId, LoadError> {
        self.active = match self.tabs.iter().find(|tab| tab.path.as_deref() == Some(path)) {
            Some(tab) => tab.id,
            None => {
                let tab = Tab::of_file(self.next_id(), path, bytes, Catalog::new(), &self.host)?;
                self.push(tab)
            }
        };
        Ok(self.active)
    }

    /// Closes a tab, saved or not.
    pub fn close(&mut self, id: TabId) {
        self.drop_draft(id);
        self.tabs.retain(|tab| tab.id != id);
        if self.tabs.is_empty() {
            self.add_blank();
        }
        self.load_used();
    }

    /// Loads what each tab uses. A file that is open counts as it stands in its editor.
    pub fn load_used(&mut self) {
        for index in 0..self.tabs.len() {
            let tab = &self.tabs[index];
            let loaded = if tab.uses().is_empty() {
                Ok(Vec::new())
            } else {
                self.load(tab).map(|document| document.used)
            };
            self.tabs[index].set_used(loaded);
        }
    }

    /// The tab's text as a document, with the files that it uses.
    pub fn load(&self, tab: &Tab) -> Result<Document, LoadError> {
        Document::load_with(&Source::new(&tab.name, tab.editor.text()), |path| {
            if let Some(open) = self.tabs.iter().find(|open| open.path.as_deref() == Some(path)) {
                return Ok(open.editor.text().into());
            }
            let named =
                |same: &dyn Fn(&str) -> bool| tab.bundled.iter().find(|(name, _)| same(name));
            match named(&|it| it == path).or_else(|| named(&|it| file_name(it) == file_name(path)))
            {
                Some((_, text)) if tab.path.is_none() || !self.host.exists(path) => {
                    Ok(text.clone().into())
                }
                _ => self.host.read(path),
            }
        })
    }

    /// Writes a tab to its own file, unless that would overwrite someone else's change.
    pub fn save(&mut self, id: TabId, path: &str) -> Result<(), Unsaved> {
        let base = self.get(id).and_then(|tab| tab.base);
        match self.host.read(path) {
            Ok(bytes) if Some(digest(&bytes)) != base => Err(Unsaved::Conflict),
            _ => self.save_as(id, path).map_err(Unsaved::Failed),
        }
    }

    /// Writes a tab to `path`, whatever is there, and makes that its file.
    pub fn save_as(&mut self, id: TabId, path: &str) -> Result<(), String> {
        let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id == id) else { return Ok(()) };
        let text = tab.editor.text().as_bytes();
        self.host.write(path, text)?;
        let path = self.host.locate(path);
        tab.base = Some(digest(text));
        tab.conflict = None;
        tab.editor.mark_saved();
        tab.name = path.clone();
        tab.path = Some(path.clone());
        tab.is_borrowed = false;
        // A world's file would not load from its new folder without those that it uses.
        let folder = path.strip_suffix(file_name(&path)).unwrap_or_default();
        let uses = tab.uses();
        for (name, text) in tab.bundled.iter().map(|(name, text)| (file_name(name), text)) {
            let beside = format!("{folder}{name}");
            if uses.contains(&name) && !self.host.exists(&beside) {
                self.host.write(&beside, text.as_bytes())?;
            }
        }
        self.drop_draft(id);
        // A tab of the file that was replaced would only be a twin now. One with edits stays.
        let twin =
            |tab: &&Tab| tab.id != id && tab.path.as_ref() == Some(&path) && !tab.editor.is_dirty();
        self.tabs.iter().find(twin).map(|tab| tab.id).into_iter().for_each(|twin| self.close(twin));
        self.load_used();
        Ok(())
    }

    /// Takes in what has changed on disk, where that loses nothing. Gives the files' titles.
    pub fn follow_disk(&mut self) -> Vec<String> {
        let mut reloaded = Vec::new();
        for tab in &mut self.tabs {
            let Some(path) = &tab.path else { continue };
            let Ok(bytes) = self.host.read(path) else {
                if !self.host.exists(path) && tab.base.take().is_some() {
                    tab.editor.mark_unsaved();
                }
                continue;
            };
            tab.conflict = Some(digest(&bytes)).filter(|&found| Some(found) != tab.base);
            let loses_nothing = !tab.editor.is_dirty() || tab.editor.text().as_bytes() == bytes;
            if tab.conflict.is_some() && loses_nothing && adopt(tab, &bytes).is_ok() {
                reloaded.push(tab.title().into());
            }
        }
        self.load_used();
        reloaded
    }

    /// Replaces a tab's text with its file's. Undo brings the old text back.
    pub fn reload(&mut self, id: TabId) -> Result<(), String> {
        let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id == id) else { return Ok(()) };
        adopt(tab, &self.host.read(&tab.name)?).map_err(|error| first_message(&error))
    }
}

fn adopt(tab: &mut Tab, bytes: &[u8]) -> Result<(), LoadError> {
    tab.editor.set_text(&text_of(&tab.name, bytes)?);
    tab.editor.mark_saved();
    tab.base = Some(digest(bytes));
    tab.conflict = None;
    Ok(())
}
