//! The files of a project, and which uses which.

use std::collections::{BTreeMap, BTreeSet};

use tickwood::catalog::Signature;
use tickwood::syntax::join_path;
use tickwood::{Catalog, Document, Source};

use crate::file::{Answers, File, Links};
use crate::loading::Failure;
use crate::shared::SharedCache;
use crate::view::View;
use crate::{Change, Refusal};

/// Texts by path, and what follows from them. See the [crate's example](crate).
///
/// A question about a path that it does not have gets an empty answer.
#[derive(Debug, Default)]
pub struct Project {
    pub(crate) host: Catalog,
    pub(crate) files: BTreeMap<String, File>,
    /// The used files that the host was asked for and could not give.
    pub(crate) failures: BTreeMap<String, Failure>,
    /// For each file, whether it is here or not, those that use it directly.
    users: BTreeMap<String, BTreeSet<String>>,
    pub(crate) shared: SharedCache,
}

impl Project {
    /// A project without files. `host` has what the game offers to all of them.
    pub fn new(host: Catalog) -> Self {
        Self { host, ..Self::default() }
    }

    /// Replaces what the game offers.
    pub fn set_catalog(&mut self, host: Catalog) {
        self.host = host;
        self.shared = SharedCache::default();
        for file in self.files.values_mut() {
            file.answers = Answers::default();
        }
    }

    /// Adds a file, or replaces its text. Paths are tidied as by [`join_path`].
    pub fn set_text(&mut self, path: &str, text: &str) {
        let source = Source::new(&self.name_of(path), text);
        let old = self.files.get(source.name());
        if old.is_some_and(|old| old.source == source) {
            return;
        }
        let file = File::parse(source.clone(), |used| {
            let known = old.and_then(|old| old.links.target(used));
            known.cloned().unwrap_or_else(|| join_path(source.name(), used))
        });
        self.insert(file);
    }

    /// Adds a document that is already loaded, such as an import, and its [used](Document::used)
    /// files. Each has the path of its source. One without a source of its own is formatted to get one.
    ///
    /// Gives the path of the document itself.
    #[doc(hidden)]
    pub fn set_document(&mut self, mut document: Document) -> String {
        let mut taken = BTreeSet::from_iter(document.source.iter().map(|it| it.name().to_owned()));
        let mut used = Vec::new();
        for mut file in std::mem::take(&mut document.used) {
            file.source.take_if(|source| !taken.insert(source.name().into()));
            let unnamed = format!("<used file {}>", used.len() + 1);
            used.push(self.insert_loaded(file, &unnamed, Vec::new()));
        }
        self.insert_loaded(document, "<document>", used)
    }

    fn insert_loaded(&mut self, document: Document, unnamed: &str, used: Vec<String>) -> String {
        let file = match document.source.clone() {
            Some(source) => File::loaded(source, document, used),
            None => {
                let source = Source::new(unnamed, &document.to_string());
                File { links: Links::Loaded(used), ..File::parse(source, str::to_owned) }
            }
        };
        let name = file.name().to_owned();
        self.insert(file);
        name
    }

    /// Forgets a file. Those that use it then have a problem, until it is given again.
    pub fn remove(&mut self, path: &str) {
        let name = self.name_of(path);
        self.relink(&name, Links::Loaded(Vec::new()));
        self.forget_answers(&name);
        self.files.remove(&name);
        self.failures.remove(&name);
    }

    /// Makes the edits of a fix or a rename: all, or none if a file has changed since.
    pub fn apply(&mut self, change: &Change) -> Result<(), Refusal> {
        let sources = change.sources();
        if let Some(stale) = sources.iter().find(|it| self.source(it.name()) != Some(it)) {
            return Err(Refusal::new(format!("{} has changed since", stale.name())));
        }
        for source in sources {
            self.set_text(source.name(), &change.applied_to(source));
        }
        Ok(())
    }

    /// The paths of its files, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The paths that `use` lines lead to, and that have not been given.
    pub fn missing(&self) -> impl Iterator<Item = &str> {
        let used = self.users.iter().filter(|(_, users)| !users.is_empty());
        used.map(|(path, _)| path.as_str()).filter(|path| !self.files.contains_key(*path))
    }

    /// The text of a file, as offsets count it.
    pub fn source(&self, path: &str) -> Option<&Source> {
        Some(&self.file(path)?.source)
    }

    /// A file with all that it uses, as far as they can be read. It is whole if the file has no
    /// error among its [problems](Self::problems).
    pub fn document(&self, path: &str) -> Option<Document> {
        Some(View::whole(self, self.file(path)?).document())
    }

    /// What the node with this name is in a file: its kind, parameters and description.
    pub fn signature(&self, path: &str, name: &str) -> Option<Signature> {
        let view = View::new(self, self.file(path)?, &[name]);
        self.host.with_document(&view.document()).get(name).cloned()
    }

    /// This file and those that use it, directly or not: all whose answers a change to it can reach.
    pub fn dependents(&self, path: &str) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        let mut pending = vec![self.name_of(path)];
        while let Some(name) = pending.pop() {
            if !found.contains(&name) {
                pending.extend(self.users.get(&name).into_iter().flatten().cloned());
                found.insert(name);
            }
        }
        found
    }

    pub(crate) fn file(&self, path: &str) -> Option<&File> {
        self.files.get(path).or_else(|| self.files.get(&join_path("", path)))
    }

    /// A file that was loaded keeps the name that it came with, tidy or not.
    fn name_of(&self, path: &str) -> String {
        let is_known = self.files.contains_key(path) || self.failures.contains_key(path);
        if is_known { path.into() } else { join_path("", path) }
    }

    pub(crate) fn user_count(&self, name: &str) -> usize {
        self.users.get(name).map_or(0, BTreeSet::len)
    }

    pub(crate) fn insert(&mut self, mut file: File) {
        let name = file.name().to_owned();
        let links = std::mem::replace(&mut file.links, Links::Loaded(Vec::new()));
        self.relink(&name, Links::Loaded(Vec::new()));
        self.failures.remove(&name);
        self.files.insert(name.clone(), file);
        self.relink(&name, links);
        self.forget_answers(&name);
    }

    /// Replaces the files that one uses, and says whether they differ.
    pub(crate) fn relink(&mut self, name: &str, links: Links) -> bool {
        let Some(file) = self.files.get_mut(name).filter(|file| file.links != links) else {
            return false;
        };
        for target in file.links.targets() {
            self.users.entry(target.clone()).or_default().remove(name);
        }
        for target in links.targets() {
            self.users.entry(target.clone()).or_default().insert(name.into());
        }
        file.links = links;
        true
    }

    /// Drops all that was worked out from this file.
    pub(crate) fn forget_answers(&mut self, name: &str) {
        self.shared.forget(name);
        for dependent in self.dependents(name) {
            if let Some(file) = self.files.get_mut(&dependent) {
                file.answers = Answers::default();
            }
        }
    }
}
