//! The project and the open files.

mod disk;
mod drafts;
mod layout;
mod project;
mod tab;
mod uses;

use std::collections::BTreeMap;

use tickwood::{Catalog, LoadError};
use tickwood_editor::Workspace;

use self::drafts::{AbandonedDraft, Draft};
use self::layout::{Layout, Marks};
use self::project::Deleted;
pub(crate) use self::project::Project;
#[cfg(target_arch = "wasm32")]
pub(crate) use self::tab::text_of;
pub(crate) use self::tab::{Tab, TabId, first_message};
use self::uses::KnownFile;
use crate::host::Host;

pub struct Files {
    pub host: Host,
    pub project: Option<Project>,
    /// Never empty.
    pub tabs: Vec<Tab>,
    active: TabId,
    last_id: TabId,
    /// Ties together the tabs that have a file, and the files that are not open.
    workspace: Workspace,
    /// The files that the workspace has been given as they are saved.
    known: BTreeMap<String, KnownFile>,
    /// Each tab's revision when what it uses was last loaded.
    loaded: BTreeMap<TabId, u64>,
    /// What the closed files that had breakpoints get back when they are opened, by path.
    closed: BTreeMap<String, Marks>,
    /// The file that was last deleted, while that can be undone.
    pub deleted: Option<Deleted>,
    /// What windows that are gone left unsaved.
    pub abandoned: Vec<AbandonedDraft>,
    /// Whether a later release has left a draft, which this one cannot read.
    pub has_newer_draft: bool,
    /// What this window last stored.
    stored_draft: Option<Draft>,
    stored_layout: Layout,
}

impl Files {
    pub fn new(host: Host) -> Self {
        let mut files = Self {
            host,
            project: None,
            tabs: Vec::new(),
            active: 0,
            last_id: 0,
            workspace: Workspace::new(),
            known: BTreeMap::new(),
            loaded: BTreeMap::new(),
            closed: BTreeMap::new(),
            deleted: None,
            abandoned: Vec::new(),
            has_newer_draft: false,
            stored_draft: None,
            stored_layout: Layout::default(),
        };
        files.look_for_drafts();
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

    /// The tab of the file at `path`.
    pub fn at(&self, path: &str) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.path.as_deref() == Some(path))
    }

    fn at_mut(&mut self, path: &str) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.path.as_deref() == Some(path))
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Tab> {
        self.tabs.iter().filter(|tab| tab.is_unsaved())
    }

    /// A tab's title, with as many folders before it as tell it from the others.
    pub fn label<'a>(&self, tab: &'a Tab) -> &'a str {
        let Some(path) = &tab.path else { return tab.title() };
        let others = || self.tabs.iter().filter(|other| other.id != tab.id);
        let is_own =
            |end: &&str| !others().filter_map(|it| it.path.as_ref()).any(|it| it.ends_with(end));
        let mut ends = path.rmatch_indices('/').map(|(slash, _)| &path[slash..]);
        ends.find(is_own).map_or(path, |end| &end[1..])
    }

    fn next_id(&mut self) -> TabId {
        self.last_id += 1;
        self.last_id
    }

    /// Adds a tab, in place of any that is blank. What it uses is still to be loaded.
    fn insert(&mut self, tab: Tab) -> TabId {
        let id = tab.id;
        self.tabs.retain(|tab| !tab.is_blank());
        self.tabs.push(tab);
        id
    }

    fn push(&mut self, tab: Tab) -> TabId {
        let id = self.insert(tab);
        self.load_used();
        id
    }

    fn tab_without_file(&mut self, name: &str, text: &str, bundled: Vec<(String, String)>) -> Tab {
        let tab = Tab::new(self.next_id(), name, text, Catalog::new());
        Tab { bundled, original: Some(text.into()), ..tab }
    }

    /// Adds a tab for a text that is in no file.
    pub fn add(&mut self, name: &str, text: &str, bundled: Vec<(String, String)>) -> TabId {
        let tab = self.tab_without_file(name, text, bundled);
        self.push(tab)
    }

    /// The tab for a file of a world, a recording or a game, which is added unless it is there.
    pub fn borrow(&mut self, name: &str, text: &str, bundled: Vec<(String, String)>) -> TabId {
        let found = self.tabs.iter().find(|tab| tab.is_borrowed && tab.name == name);
        found.map(|tab| tab.id).unwrap_or_else(|| {
            let tab = self.tab_without_file(name, text, bundled);
            self.push(Tab { is_borrowed: true, ..tab })
        })
    }

    /// Leaves every tab as if nothing had run. One that came with it stays if it has breakpoints.
    pub fn give_back(&mut self) {
        for tab in &mut self.tabs {
            tab.editor.set_overlay(None);
        }
        let is_untouched = |tab: &Tab| !tab.is_unsaved() && tab.debugger.breakpoint_count() == 0;
        self.close_all(|tab| tab.is_borrowed && is_untouched(tab));
    }

    pub fn add_blank(&mut self) {
        let mut name = "untitled.tw".to_owned();
        for number in 2.. {
            if !self.tabs.iter().any(|tab| tab.name == name && !tab.is_blank()) {
                break;
            }
            name = format!("untitled-{number}.tw");
        }
        self.active = self.add(&name, "", Vec::new());
    }

    /// The one name of a file. One of the project keeps the name that the project knows it by.
    pub fn locate(&self, path: &str) -> String {
        if self.known.contains_key(path) { path.into() } else { self.host.locate(path) }
    }

    /// Shows the file at `path`, whose contents are `bytes`.
    pub fn open(&mut self, path: &str, bytes: &[u8]) -> Result<TabId, LoadError> {
        self.active = match self.at(path) {
            Some(tab) => tab.id,
            None => {
                let tab = Tab::of_file(self.next_id(), path, bytes, Catalog::new(), &self.host)?;
                self.push(tab)
            }
        };
        Ok(self.active)
    }

    /// Shows the tree file at `path`, which need not be saved if it is open.
    pub fn open_path(&mut self, path: &str) -> Result<TabId, String> {
        let bytes = if self.at(path).is_some() { Vec::new() } else { self.host.read(path)? };
        self.open(path, &bytes).map_err(|error| first_message(&error))
    }

    /// Closes a tab, saved or not.
    pub fn close(&mut self, id: TabId) {
        self.close_all(|tab| tab.id == id);
    }

    fn close_all(&mut self, goes: impl Fn(&Tab) -> bool) {
        for tab in self.tabs.extract_if(.., |tab| goes(tab)) {
            if let Some(path) = &tab.path
                && tab.debugger.breakpoint_count() > 0
            {
                self.closed.insert(path.clone(), Marks::of_view(&tab));
            }
        }
        if self.tabs.is_empty() {
            self.add_blank();
        }
        self.load_used();
    }
}
