//! Errors and warnings about a document, each with a place and a remedy.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{boxed::Box, vec};
use core::fmt;

use unicode_width::UnicodeWidthChar;

use crate::plumbing::{visible, visible_char};
use crate::{Source, Span};

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The document cannot run.
    Error,
    /// It runs, but probably not as meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// One finding. It displays with its source line and a caret, safe for a terminal.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    code: &'static str,
    severity: Severity,
    message: String,
    help: Option<String>,
    place: Option<(Source, Span)>,
}

impl Diagnostic {
    /// An error. `code` is a short stable name such as `unknown-node`.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        Self(Box::new(Details { code, severity, message, help: None, place: None }))
    }

    /// A warning.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        let mut warning = Self::error(code, message);
        warning.0.severity = Severity::Warning;
        warning
    }

    /// Adds the remedy.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds the place, if there is a source to point into.
    pub fn at<'a>(mut self, source: impl Into<Option<&'a Source>>, span: Span) -> Self {
        self.0.place = source.into().map(|source| (source.clone(), span));
        self
    }

    /// The kind of finding, such as `unknown-node`.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The file and the bytes that it is about.
    pub fn place(&self) -> Option<(&Source, Span)> {
        self.0.place.as_ref().map(|(source, span)| (source, *span))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity(), self.code(), visible(self.message()))?;
        if let Some((source, span)) = self.place() {
            write!(f, "\n --> {}", visible(source.name()))?;
            let (line, column) = source.position(span.start);
            if !source.text().is_empty() {
                write!(f, ":{line}:{column}")?;
            }
            if let Some(text) =
                source.text().lines().nth(line - 1).filter(|it| !it.trim().is_empty())
            {
                excerpt(f, text, column - 1, span)?;
            }
        }
        match self.help() {
            Some(help) => write!(f, "\n  = help: {}", visible(help)),
            None => Ok(()),
        }
    }
}

/// Writes the part of a line around `column`, with carets under the span.
fn excerpt(f: &mut fmt::Formatter<'_>, line: &str, column: usize, span: Span) -> fmt::Result {
    const REACH: usize = 60;
    let skipped = column.saturating_sub(REACH);
    let shown: String = line.chars().skip(skipped).take(2 * REACH).collect();
    let (before, rest) =
        shown.split_at(shown.char_indices().nth(column - skipped).map_or(shown.len(), |it| it.0));
    let marked = &rest[..rest.floor_char_boundary(span.end.saturating_sub(span.start) as usize)];
    let width =
        |text: &str| text.chars().map(|c| visible_char(c).width().unwrap_or(1)).sum::<usize>();
    let (indent, carets) = (width(before), width(marked).max(1));
    write!(f, "\n  | {}\n  | {:indent$}{:^<carets$}", visible(&shown), "", "")
}

/// Why a document could not be read, built or compiled: one or more [`Diagnostic`]s.
#[derive(Clone, PartialEq)]
pub struct LoadError(Vec<Diagnostic>);

impl LoadError {
    /// The findings, in the order of the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for LoadError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl From<Vec<Diagnostic>> for LoadError {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self(diagnostics)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.0.iter().enumerate() {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n\n" })?;
        }
        Ok(())
    }
}

// `unwrap` and `?` in `main` print with `Debug`, and should be as readable.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl core::error::Error for LoadError {}

/// The candidate that `typed` is most likely a misspelling of, for "did you mean".
pub fn suggest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Both caps keep a huge file with many mistakes quick to refuse.
    const LONGEST: usize = 64;
    const COMPARED: usize = 500;
    if typed.len() > LONGEST {
        return None;
    }
    let lower = |name: &str| name.to_lowercase().chars().collect::<Vec<_>>();
    let wanted = lower(typed);
    let allowed = (wanted.len() / 3).max(1);
    let near = candidates.into_iter().take(COMPARED);
    near.filter(|name| name.len().abs_diff(typed.len()) <= 2 * allowed)
        .map(|name| (edit_distance(&wanted, &lower(name)), name))
        .filter(|&(distance, _)| distance <= allowed && distance < wanted.len())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// Counts insertions, deletions, replacements and swaps of neighbors.
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let mut last: Vec<usize> = (0..=b.len()).collect();
    let (mut older, mut row) = (last.clone(), last.clone());
    for i in 0..a.len() {
        row[0] = i + 1;
        for j in 0..b.len() {
            let mut best = (last[j] + usize::from(a[i] != b[j])).min(last[j + 1].min(row[j]) + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                best = best.min(older[j - 1] + 1);
            }
            row[j + 1] = best;
        }
        (older, last, row) = (last, row, older);
    }
    last[b.len()]
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    fn shown(text: &str, marked: &str) -> String {
        let start = text.find(marked).unwrap();
        let span = Span::new(start, start + marked.len());
        Diagnostic::error("code", "message").at(&Source::new("a.tw", text), span).to_string()
    }

    #[test]
    fn carets_stand_under_their_text_after_tabs_and_wide_characters() {
        let expected = "error[code]: message\n --> a.tw:1:5\n  |  巡回 敵x\n  |       ^^^";
        assert_eq!(shown("\t巡回 敵x", "敵x"), expected);
    }

    #[test]
    fn text_cannot_steer_the_terminal() {
        assert!(shown("\u{1b}\u{202e}x", "x").ends_with("| \u{fffd}\u{fffd}x\n  |   ^"));
    }

    #[test]
    fn an_empty_file_has_no_line() {
        assert_eq!(shown("", ""), "error[code]: message\n --> a.tw");
    }
}
