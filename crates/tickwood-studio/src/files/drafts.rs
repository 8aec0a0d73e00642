//! A copy of a window's unsaved work, which outlives a crash.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tickwood::Catalog;

use super::layout::{Layout, Marks};
use super::tab::{digest, text_of};
use super::{Files, Tab, TabId};
use crate::host::{DraftFile, file_name, with_extension};

const VERSION: u64 = 2;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    version: u64,
    layout: Layout,
    files: Vec<UnsavedFile>,
}

/// A draft of version 1 is one of these, without the fields that have a default.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct UnsavedFile {
    name: String,
    /// Whether `name` is the path of the file that it is a change to.
    has_file: bool,
    /// The digest of that file when the work began.
    base: Option<u64>,
    bundled: Vec<(String, String)>,
    text: String,
    /// Without a file, the text that undo goes back to.
    #[serde(default)]
    original: Option<String>,
    /// Its view has the text that was still in a field.
    #[serde(default)]
    marks: Marks,
}

/// All that one window left behind.
#[derive(Default)]
pub struct AbandonedDraft {
    keys: Vec<String>,
    draft: Draft,
}

impl UnsavedFile {
    fn of(tab: &Tab) -> Self {
        Self {
            name: tab.name.clone(),
            has_file: tab.path.is_some(),
            base: tab.base,
            bundled: tab.bundled.clone(),
            text: tab.editor.text().into(),
            original: tab.original.clone(),
            marks: Marks::of(tab, tab.editor.view_state()),
        }
    }
}

impl Draft {
    /// A draft that cannot be read stays where it is: a later release may have written it.
    fn read(text: &str) -> Option<Self> {
        let json: Json = serde_json::from_str(text).ok()?;
        match json["version"].as_u64()? {
            1 => Some(Self { files: vec![serde_json::from_value(json).ok()?], ..Self::default() }),
            VERSION => serde_json::from_value(json).ok(),
            _ => None,
        }
    }

    fn is_newer(text: &str) -> bool {
        let json: Json = serde_json::from_str(text).unwrap_or_default();
        json["version"].as_u64().is_some_and(|version| version > VERSION)
    }
}

impl AbandonedDraft {
    pub fn titles(&self) -> Vec<&str> {
        self.draft.files.iter().map(|file| file_name(&file.name)).collect()
    }
}

impl Files {
    /// Stores the unsaved work if it has changed, or removes the draft if there is none.
    pub fn store_draft(&mut self) -> Result<(), String> {
        let files: Vec<_> = self.unsaved().map(UnsavedFile::of).collect();
        if files.is_empty() {
            self.drop_draft();
            return Ok(());
        }
        let mut layout = self.layout();
        layout.shown = self.active().name.clone();
        let draft = Draft { version: VERSION, layout, files };
        if self.stored_draft.as_ref() != Some(&draft) || !self.host.store.has_draft() {
            let text = serde_json::to_string(&draft).map_err(|error| error.to_string())?;
            self.host.store.keep_draft(&text)?;
            self.stored_draft = Some(draft);
        }
        Ok(())
    }

    pub fn drop_draft(&mut self) {
        if self.stored_draft.take().is_some() {
            self.host.store.drop_draft();
        }
    }

    /// Finds what windows that are gone left unsaved.
    pub fn look_for_drafts(&mut self) {
        let mut by_owner = BTreeMap::<_, AbandonedDraft>::new();
        for DraftFile { owner, key, text } in self.host.store.abandoned_drafts() {
            let Some(draft) = Draft::read(&text) else {
                self.has_newer_draft |= Draft::is_newer(&text);
                continue;
            };
            let found = by_owner.entry(owner).or_default();
            found.keys.push(key);
            found.draft.layout = draft.layout;
            found.draft.files.extend(draft.files);
        }
        self.abandoned = by_owner.into_values().collect();
    }

    /// Forgets the first abandoned draft.
    pub fn discard_abandoned(&mut self) {
        for key in self.abandoned.remove(0).keys {
            self.host.store.remove_abandoned(&key);
        }
    }

    /// The project that recovering the first abandoned draft turns to.
    pub fn abandoned_project(&self) -> Option<String> {
        let root = self.abandoned.first()?.draft.layout.project.clone();
        root.filter(|root| self.host.is_folder(root))
    }

    /// Opens the first abandoned draft, each file as an edit that can be undone.
    pub fn recover_abandoned(&mut self) {
        let AbandonedDraft { keys, draft } = self.abandoned.remove(0);
        self.restore_layout(&draft.layout);
        let tabs: Vec<_> = draft.files.iter().map(|file| self.recover(file)).collect();
        // A view can be of a tree in another of the files, so they all come first.
        self.load_used();
        let mut shown = self.at(&draft.layout.shown).map(|tab| tab.id).or(tabs.last().copied());
        for (file, id) in draft.files.iter().zip(tabs) {
            self.get_mut(id).into_iter().for_each(|tab| file.marks.put_on(tab));
            if file.name == draft.layout.shown {
                shown = Some(id);
            }
        }
        shown.into_iter().for_each(|id| self.show(id));
        if self.store_draft().is_ok() {
            keys.iter().for_each(|key| self.host.store.remove_abandoned(key));
        }
    }

    fn recover(&mut self, file: &UnsavedFile) -> TabId {
        if !file.has_file {
            return self.recover_without_file(&file.name, file);
        }
        let path = self.locate(&file.name);
        if self.at(&path).is_some_and(Tab::is_unsaved) {
            let copy = format!("{} (recovered).tw", with_extension(&path, ""));
            return self.recover_without_file(&copy, file);
        }
        let bytes = self.host.read(&path).ok();
        let saved = bytes.as_ref().and_then(|bytes| text_of(&path, bytes).ok());
        // If the file has changed since, saving must ask first.
        let is_saved = saved.as_ref() == Some(&file.text);
        let base = if is_saved { bytes.as_deref().map(digest) } else { file.base };
        let open = self.at(&path).map(|tab| tab.id);
        let id = self.put_back(open, &path, saved.as_deref(), file);
        if let Some(tab) = self.get_mut(id) {
            tab.path = Some(path);
            tab.base = base;
        }
        id
    }

    fn recover_without_file(&mut self, name: &str, file: &UnsavedFile) -> TabId {
        let is_its_own = |tab: &&Tab| tab.is_borrowed && tab.name == name && !tab.is_unsaved();
        let running = self.tabs.iter().find(is_its_own);
        let original = running.map(|tab| tab.editor.text().to_owned()).or(file.original.clone());
        // An empty text that counted as saved would look like the loss of the work.
        let original = original.filter(|text| !text.is_empty());
        let id = self.put_back(running.map(|tab| tab.id), name, original.as_deref(), file);
        self.get_mut(id).into_iter().for_each(|tab| tab.original = original.clone());
        id
    }

    /// Puts the text in the `open` tab, or else in a new one.
    fn put_back(
        &mut self,
        open: Option<TabId>,
        name: &str,
        saved: Option<&str>,
        file: &UnsavedFile,
    ) -> TabId {
        let id = open.unwrap_or_else(|| {
            let tab = Tab::new(self.next_id(), name, "", Catalog::new());
            self.insert(Tab { bundled: file.bundled.clone(), ..tab })
        });
        if let Some(tab) = self.get_mut(id) {
            tab.editor.recover(name, saved, &file.text);
            tab.was_edited = true;
        }
        id
    }
}
