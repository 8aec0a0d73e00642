//! Finds the files that a tree names as its subtrees.

use std::collections::{HashMap, VecDeque};

use tickwood::{Source, Span, limits};

use crate::json::Json;
use crate::output::{Output, tree_name};
use crate::report::Quoted;
use crate::{ReadFile, Result};

/// The most different paths that one import looks for.
pub(crate) const MOST_PATHS: usize = 1_000;
/// How far above a file its project's root may lie.
const MOST_LEVELS: usize = 6;

pub(crate) struct Subtrees<'f> {
    read_file: ReadFile<'f>,
    /// The format's word for a subtree.
    noun: &'static str,
    /// Each path's tree, or `None` if its file is absent.
    known: HashMap<String, Option<usize>>,
    bytes: usize,
    /// The way up to the project's root, such as `../../`, if it is known.
    pub project_root: Option<String>,
    /// Files found and not yet imported.
    pub waiting: VecDeque<SubtreeFile>,
}

#[derive(Clone)]
pub(crate) struct SubtreeFile {
    pub source: Source,
    pub tree: usize,
    /// The path that named it.
    pub path: String,
    /// Whether nothing was at that path, so that a file of the same name was taken.
    pub found_by_name: bool,
    /// The place in the first file that leads here.
    pub span: Span,
}

impl<'f> Subtrees<'f> {
    pub fn new(read_file: ReadFile<'f>, noun: &'static str, first: &Source) -> Self {
        Self {
            read_file,
            noun,
            known: HashMap::new(),
            bytes: first.text().len(),
            project_root: None,
            waiting: VecDeque::new(),
        }
    }

    /// The tree in the file at `path`, which is named at `at` and sought from `from`.
    pub fn tree(
        &mut self,
        from: &Source,
        path: &str,
        at: Json,
        output: &mut Output,
    ) -> Result<Option<usize>> {
        let noun = self.noun;
        let parts = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        let path = parts.collect::<Vec<_>>().join("/");
        if let Some(&tree) = self.known.get(&path) {
            return Ok(tree);
        }
        if self.known.len() >= MOST_PATHS {
            let message = format!("the tree is past the limit of 1,000 {noun} files");
            return Err(at.error("too-large", message));
        }
        let in_project = self.read_in_project(from, &path);
        let found_by_name = in_project.is_none();
        let Some(source) = in_project.or_else(|| self.read_by_name(from, &path)) else {
            self.known.insert(path, None);
            return Ok(None);
        };
        let source = source?;
        self.bytes += source.text().len();
        if self.bytes > limits::FILE_BYTES {
            let message = format!("with its {noun}s, the file is past the limit of 16 MiB");
            return Err(at.error("too-large", message));
        }
        let tree = output.new_tree(tree_name(file_stem(&path), "Subgraph"), at)?;
        self.known.insert(path.clone(), Some(tree));
        let span = output.span(at);
        self.waiting.push_back(SubtreeFile { source, tree, path, found_by_name, span });
        Ok(Some(tree))
    }

    /// Paths start at the project's root, which may be any folder above the file.
    fn read_in_project(&mut self, from: &Source, path: &str) -> Option<Result<Source>> {
        let mut folders = self.project_root.clone().into_iter().chain(folders_above());
        folders.find_map(|folder| self.read(from, &format!("{folder}{path}")))
    }

    /// For trees that were copied out of their project into one folder.
    fn read_by_name(&mut self, from: &Source, path: &str) -> Option<Result<Source>> {
        if !path.contains('/') {
            return None;
        }
        self.read(from, file_name(path))
    }

    fn read(&mut self, from: &Source, path: &str) -> Option<Result<Source>> {
        let has_extension = file_name(path).contains('.');
        let extensions: &[&str] = if has_extension { &[""] } else { &[".bt.json", ".json"] };
        let mut paths = extensions.iter().map(|extension| format!("{path}{extension}"));
        paths.find_map(|path| (self.read_file)(from, &path))
    }
}

/// The way to a file's own folder, and then to each one above it.
pub(crate) fn folders_above() -> impl Iterator<Item = String> {
    (0..=MOST_LEVELS).map(|levels| "../".repeat(levels))
}

/// The end of a warning about a file that was not found.
pub(crate) fn absent(path: &str, action: &str) -> String {
    format!("uses {}, which is absent; it becomes the action {}", Quoted(path), Quoted(action))
}

/// A file's name without its folders and extensions.
pub(crate) fn file_stem(path: &str) -> &str {
    file_name(path).split('.').next().unwrap_or_default()
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
