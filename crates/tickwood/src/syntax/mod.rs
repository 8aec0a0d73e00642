//! The `.tw` text form: tokens, parser, formatter and loading of `use`d files.
//!
//! Text becomes a [`Document`] with [`Document::parse`] or [`str::parse`], and a document, or any
//! part of one, displays as formatted text.
//!
//! ```
//! let document: tickwood::Document = "tree Main{sequence{Aim;Fire(shots=3)}}".parse()?;
//! assert_eq!(
//!     document.to_string(),
//!     "tree Main {\n  sequence {\n    Aim\n    Fire(shots = 3)\n  }\n}\n"
//! );
//! # Ok::<(), tickwood::LoadError>(())
//! ```

#[cfg(feature = "std")]
mod disk;
mod format;
mod lexer;
mod literal;
mod load;
mod parser;

use alloc::borrow::Cow;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::str::FromStr;

use crate::document::{Expr, Node, Transition};
use crate::{Diagnostic, Document, FullType, LoadError, Source};
#[cfg(feature = "std")]
pub use disk::Disk;
pub(crate) use format::Clauses;
pub use lexer::{Token, TokenKind, tokens};
pub use load::{Files, join_path};
use parser::Parser;

/// What messages call text that came without a name.
pub(crate) const UNNAMED: &str = "<text>";

impl Document {
    /// Reads one file's text, without following its `use` lines.
    ///
    /// Only the syntax is checked; names and types are checked when it is compiled.
    pub fn parse(source: &Source) -> Result<Self, LoadError> {
        Parser::run(source, |parser| Ok(parser.document()))
    }

    /// Reads all that can be made out of a file's text, and gives the errors of [`parse`](Self::parse)
    /// beside it. This is for text that is being typed: with errors, the document lacks the parts
    /// that could not be read, so it must not be run or written back.
    ///
    /// ```
    /// use tickwood::{Document, Source};
    ///
    /// let (document, errors) = Document::parse_partial(&Source::new("a.tw", "tree Main { wait("));
    /// assert_eq!(document.tree("Main").unwrap().nodes().count(), 1);
    /// assert_eq!(errors[0].code(), "syntax");
    /// ```
    pub fn parse_partial(source: &Source) -> (Self, Vec<Diagnostic>) {
        Parser::run_partial(source)
    }
}

impl FromStr for Document {
    type Err = LoadError;

    fn from_str(text: &str) -> Result<Self, LoadError> {
        Self::parse(&Source::new(UNNAMED, text))
    }
}

impl FromStr for Expr {
    type Err = LoadError;

    fn from_str(text: &str) -> Result<Self, LoadError> {
        Parser::run(&Source::new(UNNAMED, text), |parser| parser.lone_expr())
    }
}

impl FromStr for FullType {
    type Err = LoadError;

    fn from_str(text: &str) -> Result<Self, LoadError> {
        Parser::run(&Source::new(UNNAMED, text), |parser| parser.lone_type())
    }
}

impl FromStr for Transition {
    type Err = LoadError;

    fn from_str(text: &str) -> Result<Self, LoadError> {
        Parser::run(&Source::new(UNNAMED, text), |parser| parser.lone_transition())
    }
}

/// Reads any number of nodes, written as they are between a composite's braces.
///
/// ```
/// let nodes = tickwood::syntax::parse_nodes("Aim; retry(3) { Fire }")?;
/// assert_eq!(nodes[1].children[0].name, "Fire");
/// # Ok::<(), tickwood::LoadError>(())
/// ```
pub fn parse_nodes(text: &str) -> Result<Vec<Node>, LoadError> {
    Parser::run(&Source::new(UNNAMED, text), |parser| Ok(parser.lone_nodes()))
}

/// A name as it can be written anywhere in `.tw` text: in backticks, if it needs them.
///
/// ```
/// assert_eq!(tickwood::syntax::name("b3.wait"), "b3.wait");
/// assert_eq!(tickwood::syntax::name("Is Door Locked?"), "`Is Door Locked?`");
/// ```
pub fn name(name: &str) -> Cow<'_, str> {
    let reserved = literal::word(name).is_some() || matches!(name, "machine" | "enter" | "exit");
    match literal::Name::unless(reserved, name) {
        written if written.is_bare() => name.into(),
        written => written.to_string().into(),
    }
}
