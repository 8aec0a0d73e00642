//! Follows `use` lines.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::Display;

use crate::document::{Item, Use};
use crate::{Diagnostic, Document, LoadError, Source, limits};

/// Where used files come from, for [`Document::load_used`].
pub trait Files {
    /// The one name of the file that the file named `user` calls `path`.
    fn locate(&mut self, user: &str, path: &str) -> String {
        join_path(user, path)
    }

    /// The bytes of a located file, or why there are none.
    fn read(&mut self, name: &str) -> Result<Vec<u8>, String>;

    /// What a located file parses to, if that is known. It is then not read.
    #[doc(hidden)]
    fn parsed(&mut self, _name: &str) -> Option<Result<Document, LoadError>> {
        None
    }
}

struct Resolver<'a, F> {
    root: &'a str,
    read: F,
}

impl<F: FnMut(&str) -> Result<Vec<u8>, String>> Files for Resolver<'_, F> {
    fn locate(&mut self, user: &str, path: &str) -> String {
        let name = join_path(user, path);
        if name == join_path("", self.root) { self.root.into() } else { name }
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        (self.read)(name)
    }
}

impl Document {
    /// Parses `source` and every file that it uses, which `read` fetches from wherever they are.
    ///
    /// `read` is asked once for each file. It gets the path on the `use` line joined to the using
    /// file's folder, with `/` between the parts and `.` and `..` resolved.
    ///
    /// ```
    /// use tickwood::{Document, Source};
    ///
    /// let main = Source::new("ai/guard.tw", "use \"../moves.tw\"\ntree Guard { Patrol }");
    /// let document = Document::load_with(&main, |path| match path {
    ///     "moves.tw" => Ok("tree Patrol { wait(2s) }"),
    ///     _ => Err("it is not in the archive"),
    /// })?;
    /// assert!(document.tree("Patrol").is_some());
    /// # Ok::<(), tickwood::LoadError>(())
    /// ```
    pub fn load_with<B: Into<Vec<u8>>, E: Display>(
        source: &Source,
        mut read: impl FnMut(&str) -> Result<B, E>,
    ) -> Result<Self, LoadError> {
        let read = |name: &str| read(name).map(Into::into).map_err(|error| error.to_string());
        load(source, &mut Resolver { root: source.name(), read })
    }

    /// Fills in [`used`](Self::used) with each file that can be loaded, and gives the errors of
    /// the others.
    pub fn load_used(&mut self, files: &mut dyn Files) -> Vec<Diagnostic> {
        self.used.clear();
        let root = Open::new(self.source.as_ref().map_or("", Source::name), self);
        let mut places_in_chain = BTreeMap::from([(root.name.clone(), 0)]);
        let mut chain = vec![root];
        let mut seen = BTreeSet::new();
        let mut errors = Vec::new();
        while errors.len() < limits::DIAGNOSTICS
            && let Some(user) = chain.last_mut()
        {
            let Some(line) = user.lines.next() else {
                places_in_chain.remove(&user.name);
                chain.pop();
                continue;
            };
            let name = files.locate(&user.name, &line.path);
            let source = user.source.clone();
            let at_line = |error: Diagnostic| LoadError::from(error.at(&source, line.span));
            let opened = match places_in_chain.get(&name) {
                Some(&place) => Err(at_line(cycle(&chain[place..], &name))),
                None if !seen.insert(name.clone()) => continue,
                None if chain.len() >= limits::DEPTH => Err(at_line(too_deep())),
                None => open(&name, files, at_line),
            };
            match opened {
                Ok(used) => {
                    places_in_chain.insert(name.clone(), chain.len());
                    chain.push(Open::new(&name, &used));
                    self.used.push(used);
                }
                Err(error) => errors.extend_from_slice(error.diagnostics()),
            }
        }
        errors.truncate(limits::DIAGNOSTICS);
        errors
    }
}

/// A file whose `use` lines are being followed.
struct Open {
    name: String,
    source: Option<Source>,
    lines: vec::IntoIter<Use>,
}

impl Open {
    fn new(name: &str, document: &Document) -> Self {
        let mut paths = BTreeSet::new();
        let lines = document.items.iter().filter_map(|item| match item {
            Item::Use(line) if paths.insert(&line.path) => Some(line.clone()),
            _ => None,
        });
        let lines: Vec<_> = lines.collect();
        Self { name: name.into(), source: document.source.clone(), lines: lines.into_iter() }
    }
}

pub(super) fn load(source: &Source, files: &mut dyn Files) -> Result<Document, LoadError> {
    let mut document = Document::parse(source)?;
    let errors = document.load_used(files);
    if errors.is_empty() { Ok(document) } else { Err(errors.into()) }
}

/// `at_line` puts an error at the `use` line that asks for the file.
fn open(
    name: &str,
    files: &mut dyn Files,
    at_line: impl Fn(Diagnostic) -> LoadError,
) -> Result<Document, LoadError> {
    if let Some(parsed) = files.parsed(name) {
        return parsed;
    }
    let bytes = files.read(name).map_err(|cause| {
        let help = "the path is relative to the file that holds this line";
        at_line(unreadable(name, &cause).with_help(help))
    })?;
    Document::parse(&Source::decode(name, &bytes)?)
}

pub(super) fn unreadable(name: &str, cause: &str) -> Diagnostic {
    let name = &name[..name.floor_char_boundary(1024)];
    Diagnostic::error("unreadable", format!("cannot read `{name}`: {cause}"))
}

fn cycle(chain: &[Open], name: &str) -> Diagnostic {
    let names: Vec<_> = chain.iter().map(|open| open.name.as_str()).chain([name]).collect();
    Diagnostic::error("use-cycle", format!("a file uses itself: {}", names.join(" -> ")))
        .with_help("move what the files share into one that uses neither")
}

fn too_deep() -> Diagnostic {
    let message = format!("`use` lines chain past the limit of {} files", limits::DEPTH);
    Diagnostic::error("too-deep", message)
}

const SLASHES: [char; 2] = ['/', '\\'];

/// The parts of the path on a `use` line. Either slash separates them, on every system.
pub(super) fn path_parts(path: &str) -> impl Iterator<Item = &str> {
    path.split(SLASHES)
}

/// `path` as seen from the folder of the file `user`, with `/` between its parts and without `.`
/// and inner `..` parts. This is what the path on a `use` line means.
///
/// ```
/// assert_eq!(tickwood::syntax::join_path("ai/guard.tw", r"..\lib\moves.tw"), "lib/moves.tw");
/// ```
pub fn join_path(user: &str, path: &str) -> String {
    let absolute = path.starts_with(SLASHES) || path.get(1..2) == Some(":");
    let folder = if absolute { "" } else { user.trim_end_matches(|c| !SLASHES.contains(&c)) };
    let whole = format!("{folder}{path}");
    // A scheme such as `res://` is kept as it is, like a leading slash.
    let slashes = whole.len() - whole.trim_start_matches(SLASHES).len();
    let (root, rest) = whole.split_at(whole.find("://").map_or(slashes, |scheme| scheme + 3));
    // Nothing is above a drive such as `C:`.
    let is_folder = |part: &str| part != ".." && !part.ends_with(':');
    let mut parts: Vec<&str> = Vec::new();
    for part in path_parts(rest) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| is_folder(last)) => _ = parts.pop(),
            part => parts.push(part),
        }
    }
    format!("{root}{}", parts.join("/"))
}
