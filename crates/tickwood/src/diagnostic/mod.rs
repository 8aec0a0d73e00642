//! Errors and warnings about a document, each with a place and a remedy.

mod display;
mod suggest;

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{boxed::Box, vec};
use core::fmt;

pub use display::Highlight;
pub use suggest::suggest;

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
    suggestions: Vec<Suggestion>,
    related: Vec<Related>,
}

/// Text that would probably mend a [`Diagnostic`], in the file that it points into.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The bytes to replace.
    pub span: Span,
    /// What takes their place.
    pub text: String,
}

/// Another place that a [`Diagnostic`] is about, such as the first of two declarations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Related {
    /// The file, which need not be the diagnostic's own.
    pub source: Source,
    /// The bytes in that file.
    pub span: Span,
    /// What stands there, in a few words.
    pub label: String,
}

impl Diagnostic {
    /// An error. `code` is a short stable name such as `unknown-node`.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            code,
            severity: Severity::Error,
            message: message.into(),
            help: None,
            place: None,
            suggestions: Vec::new(),
            related: Vec::new(),
        }))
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

    /// Adds text that would probably mend it, in place of `span`. Say so in the help too.
    pub(crate) fn with_suggestion(mut self, span: Span, text: impl Into<String>) -> Self {
        self.0.suggestions.push(Suggestion { span, text: text.into() });
        self
    }

    /// Adds another place that it is about, if there is a source to point into.
    pub(crate) fn with_related<'a>(
        mut self,
        source: impl Into<Option<&'a Source>>,
        span: Span,
        label: impl Into<String>,
    ) -> Self {
        if let Some(source) = source.into() {
            self.0.related.push(Related { source: source.clone(), span, label: label.into() });
        }
        self
    }

    /// Suggests `word` in place of `span`, as data and as the help.
    pub(crate) fn did_you_mean(self, span: Span, word: &str) -> Self {
        self.with_help(alloc::format!("did you mean `{word}`?")).with_suggestion(span, word)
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

    /// The texts that would probably mend it, the likeliest first.
    pub fn suggestions(&self) -> &[Suggestion] {
        &self.0.suggestions
    }

    /// The other places that it is about. They are not displayed.
    pub fn related(&self) -> &[Related] {
        &self.0.related
    }

    /// The file and the bytes that it is about.
    pub fn place(&self) -> Option<(&Source, Span)> {
        self.0.place.as_ref().map(|(source, span)| (source, *span))
    }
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
