//! A behavior as text.

use serde::{Deserialize, Serialize};
use tickwood::document::Item;
use tickwood::{Catalog, Document, LoadError, Source};

/// One `.tw` file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct File {
    /// Its path, which `use` lines and errors go by.
    pub name: String,
    /// All of its `.tw` text.
    pub text: String,
}

impl File {
    /// A file.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// A document's own file, then those that it uses.
    pub fn all_of(document: &Document) -> Vec<Self> {
        let overrides = document.files().flat_map(|file| &file.items).any(Item::overrides);
        // What an override replaces goes by files' names, which one that was built in code lacks.
        if overrides && document.files().any(|file| file.source.is_none()) {
            return vec![Self::of(&document.flattened())];
        }
        Self::each_of(document)
    }

    pub(crate) fn each_of(document: &Document) -> Vec<Self> {
        document.files().map(Self::of).collect()
    }

    /// The author's text, unless the document was built, imported or changed since.
    pub(crate) fn of(document: &Document) -> Self {
        let says_it = |source| Document::parse(source).is_ok_and(|it| it.items == document.items);
        match &document.source {
            Some(source) if says_it(source) => Self::new(source.name(), source.text()),
            Some(source) => Self::new(source.name(), document.to_string()),
            None => Self::new("behavior.tw", document.to_string()),
        }
    }

    pub(crate) fn source(&self) -> Source {
        Source::new(&self.name, &self.text)
    }
}

/// The behavior that a group runs, and what the game offers it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sources {
    /// The group's name.
    pub group: String,
    /// The [revision](crate::GroupInfo::revision) that these files are.
    pub revision: u64,
    /// The tree that its agents run.
    pub entry: String,
    /// The main file, then those that it uses.
    pub files: Vec<File>,
    /// The game's nodes, queries, variables, events, enums and slots, as `.tw` declarations.
    pub manifest: String,
}

impl Sources {
    /// The files as one document.
    pub fn document(&self) -> Result<Document, LoadError> {
        let mut files = self.files.iter().map(|file| Document::parse(&file.source()));
        let mut document = files.next().transpose()?.unwrap_or_default();
        document.used = files.collect::<Result<_, _>>()?;
        Ok(document)
    }

    /// What the game offers, for a palette or a check.
    pub fn catalog(&self) -> Result<Catalog, LoadError> {
        Ok(Catalog::from_manifest(&Document::parse(&Source::new("<manifest>", &self.manifest))?))
    }
}
