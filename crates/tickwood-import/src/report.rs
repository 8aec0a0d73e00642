//! The errors and warnings of one import.

use std::collections::HashSet;
use std::fmt;

use tickwood::{Diagnostic, LoadError, limits};

use crate::Result;
use crate::json::Json;
use crate::property::Property;

/// Warnings about how the file was read as a whole. They are shown beside errors too, since the
/// guess may be the cause.
const SHOWN_WITH_ERRORS: [&str; 3] = ["nested-wrapper", "pin-links", "guessed-root"];

#[derive(Default)]
pub(crate) struct Report {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// Whether a warning came past the limit.
    overflowed: bool,
    /// The messages that `warn_once` has given.
    warned_once: HashSet<String>,
}

impl Report {
    /// Notes an error that reading can go on from. Fails when there are too many to go on.
    pub fn error(&mut self, error: Diagnostic) -> Result<()> {
        if self.errors.len() + 1 >= limits::DIAGNOSTICS {
            return Err(error);
        }
        self.errors.push(error);
        Ok(())
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.overflowed |= self.warnings.len() + 1 >= limits::DIAGNOSTICS;
        if self.has_room() {
            self.warnings.push(warning);
        }
    }

    /// Warns unless the same words have been said of another place.
    pub fn warn_once(&mut self, warning: Diagnostic) {
        if self.has_room() && self.warned_once.insert(warning.message().into()) {
            self.warn(warning);
        }
    }

    /// Warns if the value of `key` was written as text, and reading it lost its spelling.
    pub fn warn_if_respelled(&mut self, value: &Property, key: &str, at: Json) {
        if let Some(respelling) = value.respelling() {
            self.warn_once(at.warning("guessed-number", format!("{} {respelling}", Quoted(key))));
        }
    }

    /// Whether a further warning is worth the making.
    pub fn has_room(&self) -> bool {
        !self.overflowed
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Every error, with the one that ended the import, if one did.
    pub fn into_error(mut self, last: Option<Diagnostic>) -> LoadError {
        self.warnings.retain(|warning| SHOWN_WITH_ERRORS.contains(&warning.code()));
        let errors = self.errors.into_iter().chain(last);
        errors.chain(self.warnings).take(limits::DIAGNOSTICS).collect::<Vec<_>>().into()
    }

    pub fn into_warnings(mut self) -> Vec<Diagnostic> {
        if self.overflowed {
            let message = "there are more warnings than are listed";
            self.warnings.push(Diagnostic::warning("too-many-warnings", message));
        }
        self.warnings
    }
}

/// A file's text in a message: in backticks, and cut short if it is long.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_CHARS: usize = 100;
        match self.0.char_indices().nth(MOST_CHARS) {
            Some((end, _)) => write!(f, "`{}...`", &self.0[..end]),
            None => write!(f, "`{}`", self.0),
        }
    }
}

/// The first few of `count` items, for a message.
pub(crate) fn list_some(items: impl Iterator<Item = String>, count: usize) -> String {
    const LISTED: usize = 8;
    let listed = items.take(LISTED).collect::<Vec<_>>().join(", ");
    match count.saturating_sub(LISTED) {
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}
