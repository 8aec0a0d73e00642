//! One file of a project, parsed once.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use tickwood::document::{Comments, Item};
use tickwood::names::Mention;
use tickwood::{Diagnostic, Document, Source};

use crate::Problem;

#[derive(Debug)]
pub(crate) struct File {
    pub source: Source,
    /// All that could be read of it, without its used files.
    pub document: Document,
    pub syntax_errors: Vec<Diagnostic>,
    /// Only its `use` lines, so that following them costs nothing for the rest.
    pub use_lines: Document,
    pub links: Links,
    pub answers: Answers,
}

/// The files that a file uses.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Links {
    /// The file that each path on a `use` line leads to.
    ByPath(BTreeMap<String, String>),
    /// All that it uses, directly or not, as the host has loaded them.
    Loaded(Vec<String>),
}

/// What has been worked out from a file and those that it uses.
#[derive(Debug, Default)]
pub(crate) struct Answers {
    pub problems: OnceLock<Vec<Problem>>,
    pub first_problems: OnceLock<Vec<Problem>>,
    pub mentions: OnceLock<Vec<Mention>>,
}

impl Links {
    pub fn targets(&self) -> Vec<&String> {
        match self {
            Self::ByPath(targets) => targets.values().collect(),
            Self::Loaded(targets) => targets.iter().collect(),
        }
    }

    pub fn target(&self, path: &str) -> Option<&String> {
        match self {
            Self::ByPath(targets) => targets.get(path),
            Self::Loaded(_) => None,
        }
    }
}

impl File {
    /// `locate` gives the file that a path on a `use` line leads to.
    pub fn parse(source: Source, locate: impl FnMut(&str) -> String) -> Self {
        let (document, syntax_errors) = Document::parse_partial(&source);
        let mut file = Self { syntax_errors, ..Self::loaded(source, document, Vec::new()) };
        file.links = file.locate_uses(locate);
        file
    }

    pub fn loaded(source: Source, document: Document, used: Vec<String>) -> Self {
        let mut use_lines = Document::default();
        use_lines.source = Some(source.clone());
        let lines = document.items.iter().filter(|item| matches!(item, Item::Use(_)));
        use_lines.items = lines.cloned().collect();
        Self {
            source,
            document,
            syntax_errors: Vec::new(),
            use_lines,
            links: Links::Loaded(used),
            answers: Answers::default(),
        }
    }

    pub fn name(&self) -> &str {
        self.source.name()
    }

    pub fn locate_uses(&self, mut locate: impl FnMut(&str) -> String) -> Links {
        let targets = self.use_lines.items.iter().filter_map(|item| match item {
            Item::Use(line) => Some((line.path.clone(), locate(&line.path))),
            _ => None,
        });
        Links::ByPath(targets.collect())
    }

    /// The position of the last item whose name starts at or before this byte.
    pub fn item_index(&self, offset: u32) -> Option<usize> {
        self.document.items.partition_point(|item| item.span().start <= offset).checked_sub(1)
    }

    pub fn item_at(&self, offset: u32) -> Option<&Item> {
        self.document.items.get(self.item_index(offset)?)
    }

    /// The first byte of the line that holds this byte.
    pub fn line_start(&self, offset: u32) -> usize {
        let text = self.source.text();
        let before = &text[..text.floor_char_boundary(offset as usize)];
        before.rfind('\n').map_or(0, |line_end| line_end + 1)
    }
}

/// The name that a token spells, without backticks and escapes.
pub(crate) fn spelled(token: &str) -> String {
    let name = token.parse::<tickwood::document::Expr>().ok();
    name.as_ref().and_then(|name| name.as_name()).unwrap_or(token).into()
}

/// The description that comments give to what they stand above or beside.
pub(crate) fn doc(comments: &Comments) -> String {
    let lines = comments.above.iter().chain(&comments.beside);
    lines.map(|line| line.trim()).collect::<Vec<_>>().join(" ")
}
