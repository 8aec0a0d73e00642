//! The texts of a workspace, which all its editors read and write.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tickwood::Catalog;
use tickwood::syntax::join_path;
use tickwood_project::{Change, Project};

use super::merge;
use super::shared_step::{Rewrite, SharedStep};

/// A change to a file that its editor has yet to take in.
#[derive(Debug)]
pub(crate) struct Delivery {
    pub rewrite: Rewrite,
    pub step: Option<SharedStep>,
    /// The file that the change was made in.
    pub origin: String,
}

/// The present text of each file, open or not. Paths are tidy.
#[derive(Debug, Default)]
pub(crate) struct Store {
    /// With the byte-order marks and line ends that the project drops.
    texts: BTreeMap<String, Arc<str>>,
    project: Project,
    /// What the project was last told that the game offers. Each editor has its own.
    catalog: Option<Catalog>,
    /// Where files went, for the steps of undo that know them by an earlier path.
    moved: BTreeMap<String, String>,
    pub deliveries: Vec<Delivery>,
    /// Grows whenever a text changes.
    pub revision: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SharedStore(Arc<Mutex<Store>>);

impl SharedStore {
    pub fn lock(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The one spelling of a path that a store knows it by.
pub(crate) fn tidy(path: &str) -> String {
    join_path("", path)
}

impl Store {
    pub fn text(&self, path: &str) -> Option<&str> {
        self.texts.get(path).map(|text| &**text)
    }

    pub fn set_text(&mut self, path: &str, text: &str) {
        if self.text(path) != Some(text) {
            self.texts.insert(path.into(), text.into());
            self.project.set_text(path, text);
            self.revision += 1;
        }
    }

    pub fn remove(&mut self, path: &str) {
        if self.texts.remove(path).is_some() {
            self.project.remove(path);
            self.revision += 1;
        }
    }

    pub fn move_file(&mut self, from: &str, to: &str) {
        let Some(text) = self.texts.get(from).cloned() else { return };
        self.remove(from);
        self.set_text(to, &text);
        let paths = self.deliveries.iter_mut().map(|delivery| &mut delivery.rewrite.path);
        for path in paths.chain(self.moved.values_mut()).filter(|path| *path == from) {
            *path = to.into();
        }
        self.moved.insert(from.into(), to.into());
    }

    /// For questions that the game's nodes have no part in.
    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn project_for(&mut self, host: &Catalog) -> &Project {
        if self.catalog.as_ref() != Some(host) {
            self.catalog = Some(host.clone());
            self.project.set_catalog(host.clone());
        }
        &self.project
    }

    /// What `change` makes of each file that it edits.
    pub fn rewrites(&self, change: &Change) -> Vec<Rewrite> {
        let by_file = change.edits().chunk_by(|a, b| a.source.name() == b.source.name());
        let rewrites = by_file.filter_map(|edits| {
            let source = &edits[0].source;
            let before = self.texts.get(source.name())?.clone();
            let after = merge::with_line_ends(&before, &change.applied_to(source)).into();
            Some(Rewrite { path: source.name().into(), before, after })
        });
        rewrites.collect()
    }

    /// Changes a text here, and leaves word for its editor.
    pub fn send(&mut self, delivery: Delivery) {
        self.set_text(&delivery.rewrite.path, &delivery.rewrite.after);
        self.deliveries.push(delivery);
    }

    /// Takes `step` in each file but `origin` that is still as the step expects.
    pub fn spread(&mut self, step: &SharedStep, origin: &str) {
        for rewrite in self.still_to_do(step, origin) {
            if self.text(&rewrite.path) == Some(&rewrite.before) {
                self.send(Delivery { rewrite, step: Some(step.clone()), origin: origin.into() });
            }
        }
    }

    /// The files that `step` cannot be spread to, as they have changed since.
    pub fn changed_since(&self, step: &SharedStep, origin: &str) -> Vec<String> {
        let mut rewrites = self.still_to_do(step, origin);
        rewrites.retain(|rewrite| self.text(&rewrite.path) != Some(&rewrite.before));
        rewrites.into_iter().map(|rewrite| rewrite.path).collect()
    }

    fn still_to_do(&self, step: &SharedStep, origin: &str) -> Vec<Rewrite> {
        let rewrites = step.rewrites().filter_map(|mut rewrite| {
            if !self.texts.contains_key(&rewrite.path) {
                rewrite.path = self.moved.get(&rewrite.path)?.clone();
            }
            let is_done = *self.text(&rewrite.path)? == *rewrite.after;
            (rewrite.path != origin && !is_done).then_some(rewrite)
        });
        rewrites.collect()
    }
}

/// The widest project that a file is known to be in: its workspace, or else the file itself with
/// those that it uses.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub own: &'a Project,
    pub store: Option<&'a SharedStore>,
    pub host: &'a Catalog,
}

impl Surroundings<'_> {
    pub fn ask<T>(&self, question: impl FnOnce(&Project) -> T) -> T {
        match self.store {
            Some(store) => question(store.lock().project_for(self.host)),
            None => question(self.own),
        }
    }
}
