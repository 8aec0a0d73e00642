//! The one way in for any tree file.

use std::fmt::{self, Display};

use tickwood::{Diagnostic, Document, LoadError, Source, Span, limits, syntax};

use crate::json::Json;
use crate::output::Output;
use crate::shape::{Layers, SUPPORTED_FORMATS};
use crate::{ReadFile, Result, behavior3, nested, olympe};

/// The kinds of tree file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Tickwood's own `.tw` text.
    Tickwood,
    /// A tree or project from the Behavior3 editor.
    Behavior3,
    /// A tree from Olympe Engine.
    Olympe,
    /// A tree in the nested Behavior3 format, which behavior3lua and behavior3-ts run.
    Behavior3Nested,
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tickwood => "Tickwood",
            Self::Behavior3 => "Behavior3",
            Self::Olympe => "Olympe",
            Self::Behavior3Nested => "nested Behavior3",
        })
    }
}

/// A tree file, read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// Its trees, with the declarations that they need. It displays as `.tw` text.
    ///
    /// An imported document's `source` is the JSON, so later errors point into the user's file.
    pub document: Document,
    /// What was guessed or dropped.
    pub warnings: Vec<Diagnostic>,
    /// What the file turned out to be. Save an import under a new name, not over its JSON.
    pub format: Format,
}

/// Opens a `.tw`, Behavior3 or Olympe file, whatever its name.
///
/// `read` fetches the files that it refers to, as for [`Document::load_with`]. It may be asked
/// for several paths in the search for a subtree, or for the `node-config.b3-setting` of a nested
/// Behavior3 tree; an error there means "not here".
///
/// ```
/// use tickwood::Source;
/// use tickwood_import::{Format, open};
///
/// let json = r#"{"rootNodeId": 1, "nodes": [{"id": 1, "type": "BT_Idle"}]}"#;
/// let opened = open(&Source::new("idle.ats", json), |_| Err::<&[u8], _>("no other files"))?;
/// assert_eq!(opened.format, Format::Olympe);
/// assert_eq!(opened.document.to_string(), "instant action Idle\n\ntree Main {\n  Idle\n}\n");
/// # Ok::<(), tickwood::LoadError>(())
/// ```
pub fn open<B: Into<Vec<u8>>, E: Display>(
    source: &Source,
    read: impl FnMut(&str) -> Result<B, E>,
) -> Result<Opened, LoadError> {
    Options::new().open(source, read)
}

/// Whether the text begins as JSON or XML does, and so is for [`open`] and not the `.tw` parser.
pub fn is_foreign(source: &Source) -> bool {
    after_comments(source).starts_with(['{', '[', '<'])
}

/// The text after leading comments, so that a commented JSON file is refused as JSON.
fn after_comments(source: &Source) -> &str {
    let mut text = source.text().trim_start();
    while text.starts_with("//") {
        text = text.split_once('\n').map_or("", |(_, rest)| rest).trim_start();
    }
    text
}

/// How to import. [`open`] uses the defaults.
#[derive(Clone, Debug, Default)]
pub struct Options {
    native: bool,
}

impl Options {
    /// Options that keep each node's own rules, with the `b3.` nodes where no built-in has them.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether Behavior3's timers and loops become the nearest built-ins, with a warning for each
    /// difference, in place of the [`b3`](crate::b3) pack's exact copies.
    pub fn with_native(self, native: bool) -> Self {
        Self { native }
    }

    /// [`open`] with these options.
    pub fn open<B: Into<Vec<u8>>, E: Display>(
        &self,
        source: &Source,
        mut read: impl FnMut(&str) -> Result<B, E>,
    ) -> Result<Opened, LoadError> {
        if after_comments(source).starts_with('<') {
            let error = Diagnostic::error("not-a-tree", "this file is XML, which is not imported");
            return Err(error.with_help(SUPPORTED_FORMATS).at(source, Span::default()).into());
        } else if !is_foreign(source) {
            let document = Document::load_with(source, read)?;
            return Ok(Opened { document, warnings: Vec::new(), format: Format::Tickwood });
        }
        self.import(source, &mut |from, path| {
            // With `./`, even a path that looks like `C:/x` stays below the file's folder.
            let path = syntax::join_path(from.name(), &format!("./{path}"));
            let decoded = Source::decode(&path, &read(&path).ok()?.into());
            Some(decoded.map_err(|error| error.diagnostics()[0].clone()))
        })
    }

    fn import(&self, source: &Source, read_file: ReadFile) -> Result<Opened, LoadError> {
        if source.text().len() > limits::FILE_BYTES {
            let error = Diagnostic::error("too-large", "the file is past the limit of 16 MiB");
            return Err(error.at(source, Span::default()).into());
        }
        let layers = Layers::read(Json::parse(source)?)?;
        let format = layers.format()?;
        let mut output = Output::new(source);
        let entry = match format {
            Format::Olympe => olympe::import(source, &layers, read_file, &mut output),
            Format::Behavior3Nested => {
                nested::import(source, &layers, self.native, read_file, &mut output)
            }
            _ => behavior3::import(&layers, self.native, &mut output),
        };
        let (document, warnings) = output.finish(entry)?;
        Ok(Opened { document, warnings, format })
    }
}
