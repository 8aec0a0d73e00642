//! Edits to the texts of a project.

use tickwood::document::Item;
use tickwood::{Source, Span};

/// Edits that belong together, in one file or several: a fix, or a rename.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    title: String,
    edits: Vec<Edit>,
    pub(crate) declaration: Option<Item>,
    pub(crate) warnings: Vec<String>,
}

/// Replaces some bytes of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The file, with the text that the edit was made for.
    pub source: Source,
    /// The bytes to replace.
    pub span: Span,
    /// What takes their place.
    pub text: String,
}

/// Why a change cannot be made, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    reason: String,
}

impl Refusal {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into() }
    }
}

impl Edit {
    pub(crate) fn new(source: &Source, span: Span, text: impl Into<String>) -> Self {
        Self { source: source.clone(), span, text: text.into() }
    }
}

impl Change {
    pub(crate) fn new(title: impl Into<String>, mut edits: Vec<Edit>) -> Self {
        edits.sort_by(|a, b| (a.source.name(), a.span.start).cmp(&(b.source.name(), b.span.start)));
        Self { title: title.into(), edits, declaration: None, warnings: Vec::new() }
    }

    /// What it does, short enough for a button.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its edits, by file and then in the order of the text. They do not overlap.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// The item that it adds to the file, if that is all it does.
    #[doc(hidden)]
    pub fn declaration(&self) -> Option<&Item> {
        self.declaration.as_ref()
    }

    /// What it could not follow, as sentences for the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The text of `source` after the edits that were made for it.
    pub fn applied_to(&self, source: &Source) -> String {
        let first = self.edits.partition_point(|edit| edit.source.name() < source.name());
        let old = source.text();
        let mut new = String::with_capacity(old.len());
        let mut done = 0;
        for edit in self.edits[first..].iter().take_while(|edit| edit.source == *source) {
            new += old.get(done..edit.span.start as usize).unwrap_or_default();
            new += &edit.text;
            done = edit.span.end as usize;
        }
        new + old.get(done..).unwrap_or_default()
    }

    /// The files that it edits, once each.
    pub(crate) fn sources(&self) -> Vec<&Source> {
        let mut sources: Vec<_> = self.edits.iter().map(|edit| &edit.source).collect();
        sources.dedup();
        sources
    }
}
