//! The one way in for every command that reads a tree.

use std::borrow::Cow;
use std::path::Path;

use tickwood::document::Tree;
use tickwood::{Catalog, Context, Diagnostic, Document, Library, LoadError, Source};

use crate::error::Error;
use crate::{files, terminal};

/// A tree file and the files that it uses.
pub struct Loaded {
    pub document: Document,
    /// What was guessed or dropped in reading another tool's format.
    pub warnings: Vec<Diagnostic>,
}

/// Reads any tree file, or standard input for `-`, and prints its warnings on standard error.
pub fn document(path: &Path) -> Result<Document, LoadError> {
    let Loaded { document, warnings } = quietly(path)?;
    terminal::report(&warnings);
    Ok(document)
}

/// Reads any tree file, and leaves its warnings to the caller.
pub fn quietly(path: &Path) -> Result<Loaded, LoadError> {
    let source = files::read_source(path)?;
    if !tickwood_import::is_foreign(&source) {
        return Ok(Loaded { document: Document::load_at(&source, path)?, warnings: Vec::new() });
    }
    import(&source)
}

/// Converts a file in another tool's format.
pub fn import(source: &Source) -> Result<Loaded, LoadError> {
    let opened = tickwood_import::open(source, files::read_named)?;
    Ok(Loaded { document: opened.document, warnings: opened.warnings })
}

/// The tree that `--tree` names.
pub fn tree<'a>(document: &'a Document, name: &str) -> Result<&'a Tree, Error> {
    document.tree(name).ok_or_else(|| {
        let names = document.files().flat_map(Document::trees).map(|tree| tree.name.as_str());
        Error::input(terminal::unknown("tree", name, &names.collect::<Vec<_>>()))
    })
}

/// A file that only overrides constants has no tree to show, so it stands for all that it makes.
pub fn with_trees(document: &Document) -> Cow<'_, Document> {
    if document.trees().next().is_none() && document.entry().is_some() {
        Cow::Owned(document.flattened())
    } else {
        Cow::Borrowed(document)
    }
}

/// The nodes that the command knows without a declaration.
pub fn catalog() -> Catalog {
    library::<()>().catalog().clone()
}

/// A library of those nodes.
pub fn library<C: Context + ?Sized>() -> Library<C> {
    let mut library = Library::new();
    tickwood_import::add_packs(&mut library);
    library
}
