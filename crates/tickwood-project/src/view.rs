//! A file with as much of its used files as concerns it.
//!
//! The checker and the lints see an ordinary document. It lacks only those items of
//! [shared](crate::shared) files that neither reach the file, nor are reached from it, nor write
//! its variables.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tickwood::document::Item;
use tickwood::{Diagnostic, Document};

use crate::Project;
use crate::file::{File, Links};
use crate::shared::Shared;

/// A file of fewer bytes is quicker to check again than to index.
const LARGE: usize = 2000;

pub(crate) struct View<'p> {
    pub root: &'p File,
    pub used: Vec<&'p File>,
    /// The errors in following `use` lines.
    pub load_errors: Vec<Diagnostic>,
    /// The positions of the items to keep, for each file that is not kept whole.
    kept: BTreeMap<&'p str, Vec<usize>>,
    /// The index of those files, if there are any.
    pub shared: Option<Arc<Shared>>,
}

impl<'p> View<'p> {
    pub fn whole(project: &'p Project, root: &'p File) -> Self {
        let (used, load_errors) = project.used_by(root);
        Self { root, used, load_errors, kept: BTreeMap::new(), shared: None }
    }

    /// It also has every item that declares or mentions one of the names `wanted`.
    pub fn new(project: &'p Project, root: &'p File, wanted: &[&str]) -> Self {
        let mut view = Self::whole(project, root);
        let names = shared_names(project, &view.used);
        if names.is_empty() || matches!(root.links, Links::Loaded(_)) {
            return view;
        }
        let (files, others): (Vec<&File>, Vec<&File>) =
            view.files().partition(|file| names.contains(file.name()));
        let shared = project.shared.get(&files, &project.host);
        let others = others.iter().flat_map(|file| &file.document.items);
        let Some(selected) = shared.select(&files, others, wanted) else { return view };
        view.kept = files.iter().map(|file| (file.name(), Vec::new())).collect();
        for id in selected {
            view.kept.entry(files[id.file].name()).or_default().push(id.item);
        }
        view.shared = Some(shared);
        view
    }

    pub fn files(&self) -> impl Iterator<Item = &'p File> + use<'_, 'p> {
        std::iter::once(self.root).chain(self.used.iter().copied())
    }

    pub fn document(&self) -> Document {
        self.document_with(&BTreeMap::new())
    }

    /// The same without a copy, for a file that uses no other.
    pub fn lend_document(&self) -> Cow<'p, Document> {
        if self.used.is_empty() && self.load_errors.is_empty() {
            return Cow::Borrowed(&self.root.document);
        }
        Cow::Owned(self.document())
    }

    /// The same, with other versions of some files. Their items must be in the same positions.
    pub fn document_with(&self, replaced: &BTreeMap<&str, File>) -> Document {
        let mut documents = self.files().map(|file| {
            let whole = &replaced.get(file.name()).unwrap_or(file).document;
            let Some(kept) = self.kept.get(file.name()) else { return whole.clone() };
            let mut part = Document::default();
            part.source.clone_from(&whole.source);
            part.items = kept.iter().filter_map(|&index| whole.items.get(index)).cloned().collect();
            part
        });
        let mut document = documents.next().unwrap_or_default();
        document.used = documents.collect();
        // The load errors say why nothing is there. The checker would only say it again.
        if document.used.is_empty() && !self.load_errors.is_empty() {
            document.items.retain(|item| !matches!(item, Item::Use(_)));
        }
        document
    }
}

/// The large files among `used` that several files lead to, with all that those use in turn.
fn shared_names<'p>(project: &Project, used: &[&'p File]) -> BTreeSet<&'p str> {
    let by_name: BTreeMap<_, _> = used.iter().map(|&file| (file.name(), file)).collect();
    let with_their_uses = |mut pending: Vec<&'p str>| {
        let mut found = BTreeSet::new();
        while let Some(name) = pending.pop() {
            if let Some(file) = by_name.get(name).filter(|_| found.insert(name)) {
                pending.extend(file.links.targets().into_iter().map(String::as_str));
            }
        }
        found
    };
    let popular = by_name.keys().copied().filter(|name| project.user_count(name) > 1);
    let popular = with_their_uses(popular.collect());
    let large = popular.into_iter().filter(|name| by_name[name].source.text().len() >= LARGE);
    with_their_uses(large.collect())
}
