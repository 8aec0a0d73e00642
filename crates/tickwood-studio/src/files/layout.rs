//! Which files of a project were open, and how they were left.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tickwood::Catalog;
use tickwood_editor::ViewState;
use tickwood_editor::debug::SavedBreakpoints;

use super::tab::digest;
use super::{Files, Tab};
use crate::preferences::Preferences;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub project: Option<String>,
    folded: BTreeSet<String>,
    tabs: Vec<OpenFile>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    closed: BTreeMap<String, Marks>,
    /// The name of the tab in view.
    pub shown: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct OpenFile {
    path: String,
    marks: Marks,
}

/// What a tab has beside its text. It is kept as plain JSON, so that a part that cannot be read
/// costs only itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    view: Json,
    breakpoints: Json,
}

impl Marks {
    pub fn of(tab: &Tab, view: ViewState) -> Self {
        let breakpoints = tab.debugger.save_breakpoints(&tab.editor);
        Self {
            view: serde_json::to_value(view).unwrap_or_default(),
            breakpoints: serde_json::to_value(breakpoints).unwrap_or_default(),
        }
    }

    /// Without what is being typed, which only a draft keeps.
    pub fn of_view(tab: &Tab) -> Self {
        Self::of(tab, tab.editor.view_state().without_typing())
    }

    pub fn put_on(&self, tab: &mut Tab) {
        tab.catch_up();
        if let Ok(view) = ViewState::deserialize(&self.view) {
            tab.editor.set_view_state(&view);
        }
        if let Ok(breakpoints) = SavedBreakpoints::deserialize(&self.breakpoints) {
            tab.debugger.restore_breakpoints(&mut tab.editor, &breakpoints);
        }
    }
}

/// The number is the version of the format.
fn key(project: Option<&str>) -> String {
    format!("layout-1-{:016x}", digest(project.unwrap_or_default().as_bytes()))
}

impl Files {
    pub(super) fn layout(&self) -> Layout {
        let open_file = |tab: &Tab| {
            let path = tab.path.clone()?;
            Some(OpenFile { path, marks: Marks::of_view(tab) })
        };
        Layout {
            project: self.root().map(str::to_owned),
            folded: self.project.as_ref().map(|it| it.folded.clone()).unwrap_or_default(),
            tabs: self.tabs.iter().filter_map(open_file).collect(),
            closed: self.closed.clone(),
            shown: self.active().path.clone().unwrap_or_default(),
        }
    }

    /// Stores the layout, if it has changed.
    pub fn store_layout(&mut self) -> Result<(), String> {
        let layout = self.layout();
        if layout == self.stored_layout {
            return Ok(());
        }
        let project = layout.project.as_deref();
        let text = serde_json::to_string(&layout).map_err(|error| error.to_string())?;
        self.host.store.set_setting(&key(project), &text)?;
        Preferences::change(&mut self.host, |it| it.set_project(project))?;
        self.stored_layout = layout;
        Ok(())
    }

    /// Opens the project and the files that were last worked on, and says whether there were any.
    pub fn resume(&mut self) -> bool {
        match Preferences::read(&self.host).project {
            Some(root) if self.host.is_folder(&root) => self.set_project(Some(&root)),
            Some(_) => {}
            None => self.recall_layout(),
        }
        self.project.is_some() || self.tabs.iter().any(|tab| tab.path.is_some())
    }

    pub(super) fn recall_layout(&mut self) {
        let text = self.host.store.setting(&key(self.root())).unwrap_or_default();
        self.restore_layout(&serde_json::from_str(&text).unwrap_or_default());
    }

    /// Opens those of its files that still exist. One that is open already is left as it is.
    pub(super) fn restore_layout(&mut self, layout: &Layout) {
        if let Some(project) = &mut self.project {
            project.folded = layout.folded.clone();
        }
        self.closed.extend(layout.closed.clone());
        let reopened: Vec<_> = layout.tabs.iter().filter(|file| self.reopen(&file.path)).collect();
        self.load_used();
        for file in reopened {
            self.at_mut(&file.path).into_iter().for_each(|tab| file.marks.put_on(tab));
        }
        if let Some(tab) = self.at(&layout.shown) {
            self.active = tab.id;
        }
    }

    /// Gives each file that is open again the breakpoints that it was closed with.
    pub(super) fn put_back_marks(&mut self) {
        for tab in &mut self.tabs {
            if let Some(marks) = tab.path.as_ref().and_then(|path| self.closed.remove(path)) {
                marks.put_on(tab);
            }
        }
    }

    /// Says whether it added a tab.
    fn reopen(&mut self, path: &str) -> bool {
        let bytes = self.host.read(path).ok().filter(|_| self.at(path).is_none());
        let id = self.next_id();
        let tab = bytes.and_then(|it| Tab::of_file(id, path, &it, Catalog::new(), &self.host).ok());
        tab.map(|tab| self.insert(tab)).is_some()
    }
}
