//! Keeps the project in step with the editor's buffers and the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::Path;

use lsp_types::Uri;
use tickwood::syntax::Files;
use tickwood::{Catalog, Diagnostic, LoadError, Severity, Source, Span};
use tickwood_project::{Problem, Project};

use crate::buffer::{Buffer, Typed};
use crate::lines::{Encoding, Lines};
use crate::search::Search;
use crate::store::Store;
use crate::uri;

pub struct Workspace {
    pub project: Project,
    pub store: Store,
    pub encoding: Encoding,
    search: Search,
    /// What the last search found, as paths and by name.
    found: Vec<String>,
    listed: BTreeSet<String>,
    /// The files that are not in the project, as they are too large, no text or not there.
    unreadable: BTreeMap<String, LoadError>,
    /// The buffers whose edits the project has not been given yet.
    typed: BTreeSet<String>,
    /// The files that have been changed, opened, closed or dropped since this was last taken.
    pub changed: BTreeSet<String>,
}

impl Workspace {
    pub fn new(catalog: &Catalog, encoding: Encoding) -> Self {
        Self {
            project: Project::new(catalog.clone()),
            store: Store::default(),
            encoding,
            search: Search::default(),
            found: Vec::new(),
            listed: BTreeSet::new(),
            unreadable: BTreeMap::new(),
            typed: BTreeSet::new(),
            changed: BTreeSet::new(),
        }
    }

    pub fn lines(&self, source: &Source) -> Lines {
        let has_mark = self.store.buffer(source.name()).is_some_and(Buffer::has_mark);
        Lines::new(source, self.encoding, has_mark)
    }

    /// Whether the file is checked for its own sake, and not only as one that another uses.
    pub fn is_checked(&self, name: &str) -> bool {
        self.listed.contains(name) || self.store.buffer(name).is_some()
    }

    /// Whether it is a file that no search has found, so that neither may its users have been.
    pub fn is_outside(&self, name: &str) -> bool {
        !self.listed.contains(name) && Path::new(name).is_file()
    }

    /// What `tickwood check` reports, with every fix: the errors, or the lints if there are none.
    pub fn problems(&self, name: &str) -> impl Iterator<Item = &Problem> {
        let is_error = |problem: &Problem| problem.diagnostic().severity() == Severity::Error;
        let all = self.project.problems(name);
        let has_errors = all.iter().any(is_error);
        all.iter().filter(move |problem| is_error(problem) == has_errors)
    }

    /// The same without the fixes, or why the file cannot be read.
    pub fn diagnostics(&self, name: &str) -> Vec<&Diagnostic> {
        match self.unreadable.get(name) {
            _ if !self.is_checked(name) || self.store.is_missing(name) => Vec::new(),
            Some(error) => error.diagnostics().iter().collect(),
            None => self.project.first_problems(name).iter().map(Problem::diagnostic).collect(),
        }
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) {
        let name = self.store.name(&uri);
        self.store.take_buffer(&uri);
        self.store.buffers.push(Buffer { uri, name: name.clone(), version, text });
        self.reload(&name);
        self.changed.insert(name);
    }

    /// Says whether there is such a buffer.
    pub fn edit(&mut self, uri: &Uri, version: i32, edits: Vec<Typed>) -> bool {
        let Some(mut buffer) = self.store.take_buffer(uri) else { return false };
        edits.into_iter().for_each(|typed| buffer.apply(typed, self.encoding));
        self.store.buffers.push(Buffer { version, ..buffer });
        let name = self.store.name(uri);
        self.typed.insert(name.clone());
        self.changed.insert(name);
        true
    }

    /// Parses the edited buffers. That waits until now, so that many keys cost one parse.
    pub fn settle(&mut self) {
        for name in mem::take(&mut self.typed) {
            self.reload(&name);
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(Buffer { name, .. }) = self.store.take_buffer(uri) else { return };
        if uri::is_absolute(&name) || self.is_checked(&name) {
            self.reload(&name);
        } else {
            self.forget(&name);
        }
        self.changed.insert(name);
        self.forget_unused();
    }

    pub fn set_folders(&mut self, folders: Vec<String>) {
        self.store.folders = folders;
        self.search.start(&self.store.folders);
    }

    /// Takes in the changes to the files that it knows, and searches for new ones if that is due.
    pub fn look_at_disk(&mut self) {
        for name in self.store.changed() {
            self.reload(&name);
        }
        self.forget_unused();
        if self.search.is_due() {
            self.search.start(&self.store.folders);
        }
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_running()
    }

    /// Takes in what the search has found, if it has ended.
    pub fn follow_search(&mut self) {
        if self.search.has_ended() {
            self.finish_search();
        }
    }

    /// Waits for the search, for an answer that is about all files.
    pub fn finish_search(&mut self) {
        let Some(found) = self.search.finish().filter(|found| *found != self.found) else { return };
        let listed = found.iter().map(|path| self.store.identify(path)).collect();
        self.found = found;
        let before = mem::replace(&mut self.listed, listed);
        let come_or_gone: Vec<_> = self.listed.symmetric_difference(&before).cloned().collect();
        for name in come_or_gone {
            self.reload(&name);
            self.changed.insert(name);
        }
        self.forget_unused();
    }

    /// Takes in the disk as it is now, for edits that must miss no file.
    pub fn catch_up(&mut self) {
        self.search.start(&self.store.folders);
        self.look_at_disk();
        self.finish_search();
    }

    /// Gives the project the file's present text, and all that it uses.
    fn reload(&mut self, name: &str) {
        match self.read(name) {
            Ok(source) => {
                let was_unreadable = self.unreadable.remove(name).is_some();
                if !was_unreadable && self.project.source(name) == Some(&source) {
                    return;
                }
                // What keeps it from loading is among its problems.
                _ = self.project.load(&source, &mut self.store);
            }
            Err(error) if self.unreadable.get(name) == Some(&error) => return,
            Err(error) => {
                self.unreadable.insert(name.into(), error);
                self.project.remove(name);
                // The project learns the cause by asking for the file on behalf of a user.
                let users = self.project.dependents(name);
                if let Some(user) = users.iter().find_map(|it| self.project.source(it)).cloned() {
                    _ = self.project.load(&user, &mut self.store);
                }
            }
        }
        self.changed.insert(name.into());
    }

    fn read(&mut self, name: &str) -> Result<Source, LoadError> {
        self.store.unwatch(name);
        let bytes = self.store.read(name).map_err(|cause| {
            let error = Diagnostic::error("unreadable", format!("cannot read `{name}`: {cause}"));
            error.at(&Source::new(name, ""), Span::default())
        })?;
        Source::decode(name, &bytes)
    }

    /// Drops the files outside the folders that nothing uses any more.
    fn forget_unused(&mut self) {
        let is_unused = |name: &&String| {
            !self.is_checked(name)
                && !self.project.dependents(name).iter().any(|it| self.is_checked(it))
        };
        let unused: Vec<_> = self.store.watched().filter(is_unused).cloned().collect();
        for name in unused {
            self.forget(&name);
        }
    }

    fn forget(&mut self, name: &str) {
        self.project.remove(name);
        self.store.unwatch(name);
        self.unreadable.remove(name);
    }
}
