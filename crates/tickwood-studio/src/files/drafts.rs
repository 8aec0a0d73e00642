//! Copies of unsaved work, which outlive a crash.

use serde::{Deserialize, Serialize};

use super::{Files, Tab, TabId};
use crate::host::Host;

const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Draft {
    version: u32,
    pub name: String,
    /// Whether `name` is the path of the file that it is a change to.
    has_file: bool,
    /// The digest of that file when the work began.
    base: Option<u64>,
    bundled: Vec<(String, String)>,
    text: String,
}

impl Draft {
    fn of(tab: &Tab) -> Self {
        Self {
            version: VERSION,
            name: tab.name.clone(),
            has_file: tab.path.is_some(),
            base: tab.base,
            bundled: tab.bundled.clone(),
            text: tab.editor.text().into(),
        }
    }
}

/// Where a tab's draft is stored.
pub struct StoredDraft {
    key: String,
    /// The editor's revision that it holds.
    revision: u64,
}

/// A draft that an earlier run left behind.
pub struct AbandonedDraft {
    key: String,
    pub draft: Draft,
}

/// A draft that cannot be read stays where it is: a later version may have written it.
pub fn abandoned(host: &Host) -> Vec<AbandonedDraft> {
    let read = |(key, text): (String, String)| {
        let draft: Draft = serde_json::from_str(&text).ok()?;
        (draft.version == VERSION).then_some(AbandonedDraft { key, draft })
    };
    host.abandoned_drafts().into_iter().filter_map(read).collect()
}

/// Whether the tab's draft is not as it should be.
fn is_stale(tab: &Tab) -> bool {
    let wanted = tab.editor.is_dirty().then(|| tab.editor.revision());
    tab.draft.as_ref().map(|stored| stored.revision) != wanted
}

impl Files {
    pub fn has_stale_drafts(&self) -> bool {
        self.tabs.iter().any(is_stale)
    }

    /// Stores a draft of each unsaved tab, and removes those of the others.
    pub fn store_drafts(&mut self) -> Result<(), String> {
        for tab in self.tabs.iter_mut().filter(|tab| is_stale(tab)) {
            if tab.editor.is_dirty() {
                let text = serde_json::to_string(&Draft::of(tab)).map_err(|it| it.to_string())?;
                let key = self.host.keep_draft(tab.id, &text)?;
                tab.draft = Some(StoredDraft { key, revision: tab.editor.revision() });
            } else if let Some(StoredDraft { key, .. }) = tab.draft.take() {
                self.host.remove_draft(&key);
            }
        }
        Ok(())
    }

    pub fn drop_draft(&mut self, id: TabId) {
        if let Some(StoredDraft { key, .. }) = self.get_mut(id).and_then(|tab| tab.draft.take()) {
            self.host.remove_draft(&key);
        }
    }

    /// Forgets the first abandoned draft.
    pub fn discard_abandoned(&mut self) {
        self.host.remove_draft(&self.abandoned.remove(0).key);
    }

    /// Opens the first abandoned draft, as an edit of its file that can be undone.
    pub fn recover_abandoned(&mut self) {
        let AbandonedDraft { key, draft } = self.abandoned.remove(0);
        let bytes = self.host.read(&draft.name).ok().filter(|_| draft.has_file);
        let file = bytes.and_then(|bytes| self.open(&draft.name, &bytes).ok());
        let shipped = self.tabs.iter().find(|tab| tab.is_borrowed && tab.name == draft.name);
        let untouched = |id: &TabId| self.get(*id).is_some_and(|tab| !tab.editor.is_dirty());
        let id = file.or(shipped.map(|tab| tab.id)).filter(untouched);
        self.active = id.unwrap_or_else(|| self.add(&draft.name, "", draft.bundled));
        let tab = self.active_mut();
        tab.editor.set_text(&draft.text);
        // If the file has changed since, saving must ask first.
        tab.base = draft.base;
        self.load_used();
        if self.store_drafts().is_ok() {
            self.host.remove_draft(&key);
        }
    }
}
