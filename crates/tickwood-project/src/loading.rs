//! Follows `use` lines: through the host's files, or through those that the project has.

use tickwood::syntax::{Files, join_path};
use tickwood::{Diagnostic, Document, LoadError, Source};

use crate::Project;
use crate::file::{File, Links};

/// Why a used file is not in the project.
#[derive(Debug)]
pub(crate) enum Failure {
    Unreadable(String),
    NotText(LoadError),
}

impl Project {
    /// Adds a file under the name of its source, and fetches from `files` each file that it uses
    /// and that has not been given or asked for yet.
    ///
    /// The error is the one that [`Document::load_with`] would give. The files are added all the same.
    pub fn load(&mut self, source: &Source, files: &mut dyn Files) -> Result<(), LoadError> {
        let name = source.name();
        if self.files.get(name).is_none_or(|old| old.source != *source) {
            self.insert(File::parse(source.clone(), |path| files.locate(name, path)));
        }
        let mut fetcher = Fetcher { project: self, files };
        if let Some(Ok(mut use_lines)) = fetcher.parsed(name) {
            use_lines.load_used(&mut fetcher);
        }
        let errors = &self.files[name].syntax_errors;
        if !errors.is_empty() {
            return Err(errors.clone().into());
        }
        self.load_error(name).map_or(Ok(()), Err)
    }

    /// Why the files that this one uses cannot all be loaded: one is missing, has a syntax error, or
    /// leads back to its user.
    pub fn load_error(&self, path: &str) -> Option<LoadError> {
        let mut use_lines = self.file(path)?.use_lines.clone();
        let errors = use_lines.load_used(&mut Stored { project: self, strict: true });
        (!errors.is_empty()).then(|| errors.into())
    }

    /// The files that this one uses, directly or not, as far as they can be read.
    #[doc(hidden)]
    pub fn used(&self, path: &str) -> Vec<&Document> {
        let Some(root) = self.file(path) else { return Vec::new() };
        let (used, _) = self.used_by(root);
        used.into_iter().map(|file| &file.document).collect()
    }

    /// The files that `root` uses, in the order of [`Document::used`], and the errors in finding them.
    pub(crate) fn used_by(&self, root: &File) -> (Vec<&File>, Vec<Diagnostic>) {
        if let Links::Loaded(names) = &root.links {
            return (names.iter().filter_map(|name| self.files.get(name)).collect(), Vec::new());
        }
        let mut use_lines = root.use_lines.clone();
        let errors = use_lines.load_used(&mut Stored { project: self, strict: false });
        let sources = use_lines.used.iter().filter_map(|used| used.source.as_ref());
        (sources.map(|source| &self.files[source.name()]).collect(), errors)
    }
}

/// The files that a project has.
struct Stored<'p> {
    project: &'p Project,
    /// Whether a file with a syntax error is refused.
    strict: bool,
}

impl Files for Stored<'_> {
    fn locate(&mut self, user: &str, path: &str) -> String {
        let known = self.project.files.get(user).and_then(|user| user.links.target(path));
        known.cloned().unwrap_or_else(|| join_path(user, path))
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        match self.project.failures.get(name) {
            Some(Failure::Unreadable(cause)) => Err(cause.clone()),
            _ => Err("there is no such file".into()),
        }
    }

    fn parsed(&mut self, name: &str) -> Option<Result<Document, LoadError>> {
        if let Some(Failure::NotText(error)) = self.project.failures.get(name) {
            return Some(Err(error.clone()));
        }
        let file = self.project.files.get(name)?;
        if self.strict && !file.syntax_errors.is_empty() {
            return Some(Err(file.syntax_errors.clone().into()));
        }
        Some(Ok(file.use_lines.clone()))
    }
}

/// Puts each of the host's files that is asked for in the project.
struct Fetcher<'a> {
    project: &'a mut Project,
    files: &'a mut dyn Files,
}

impl Fetcher<'_> {
    fn fetch(&mut self, name: &str) {
        let bytes = self.files.read(name).map_err(Failure::Unreadable);
        match bytes.and_then(|bytes| Source::decode(name, &bytes).map_err(Failure::NotText)) {
            Ok(source) => {
                self.project.insert(File::parse(source, |path| self.files.locate(name, path)));
            }
            Err(failure) => {
                self.project.failures.insert(name.into(), failure);
                self.project.forget_answers(name);
            }
        }
    }

    fn stored(&self) -> Stored<'_> {
        Stored { project: self.project, strict: false }
    }
}

impl Files for Fetcher<'_> {
    fn locate(&mut self, user: &str, path: &str) -> String {
        self.stored().locate(user, path)
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        self.stored().read(name)
    }

    fn parsed(&mut self, name: &str) -> Option<Result<Document, LoadError>> {
        match self.project.files.get(name) {
            // Through links, where a path leads can depend on the file that loading began with.
            Some(file) => {
                let links = file.locate_uses(|path| self.files.locate(name, path));
                if self.project.relink(name, links) {
                    self.project.forget_answers(name);
                }
            }
            None if self.project.failures.contains_key(name) => {}
            None => self.fetch(name),
        }
        self.stored().parsed(name)
    }
}
