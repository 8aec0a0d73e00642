//! Output for people: colors when they are wanted, and users' text made harmless.
//!
//! `println!` panics on a closed pipe. Write to `io::stdout()` with `?`, or use these.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, RgbColor, Style};
use serde::Serialize;
use tickwood::plumbing::visible_json;
pub use tickwood::plumbing::{counted, visible as safe};
use tickwood::{Diagnostic, Highlight, Severity, Status};
use tickwood_inspect::colors::Color;

use crate::error::{Error, Result};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

/// Colors text, unless the stream is no terminal or `NO_COLOR` is set.
#[derive(Clone, Copy)]
pub struct Paint(bool);

impl Paint {
    pub fn stdout() -> Self {
        Self(AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi)
    }

    pub fn stderr() -> Self {
        Self(AutoStream::auto(io::stderr()).current_choice() == ColorChoice::AlwaysAnsi)
    }

    pub fn styled(self, style: Style, text: impl Display) -> String {
        if self.0 { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// Paints with one of the drawing colors.
    pub fn colored(self, Color(red, green, blue): Color, text: &str) -> String {
        self.styled(RgbColor(red, green, blue).on_default(), text)
    }

    pub fn status(self, status: Status, text: impl Display) -> String {
        let style = match status {
            Status::Success => GREEN,
            Status::Failure => RED,
            Status::Running => YELLOW,
        };
        self.styled(style, text)
    }

    /// A finding with its source line and caret.
    pub fn diagnostic(self, diagnostic: &Diagnostic) -> String {
        let accent = if diagnostic.severity() == Severity::Error { RED } else { YELLOW }.bold();
        let paint = |(highlight, text): (Highlight, String)| match highlight {
            Highlight::Label | Highlight::Carets => self.styled(accent, text),
            Highlight::Message => self.styled(BOLD, text),
            Highlight::Margin => self.styled(CYAN, text),
            _ => text,
        };
        diagnostic.highlighted().into_iter().map(paint).collect()
    }
}

/// A value as a line of JSON, with nothing in it that could steer a terminal.
pub fn json_line(value: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(value).map_err(Error::input)?;
    Ok(visible_json(json) + "\n")
}

/// Writes text to standard output as it is.
pub fn print(text: impl Display) -> Result {
    let mut out = io::stdout().lock();
    write!(out, "{text}")?;
    Ok(out.flush()?)
}

/// Like [`print()`], but a closed pipe does not end the command: its exit code or files still matter.
pub fn offer(text: impl Display) -> Result {
    match print(text) {
        Err(Error::Closed) => Ok(()),
        result => result,
    }
}

/// Writes a file's text to standard output: exact in a pipe, harmless on a terminal.
pub fn print_file(text: &str) -> Result {
    if !io::stdout().is_terminal() {
        return print(text);
    }
    print(text.split('\n').map(safe).collect::<Vec<_>>().join("\n"))
}

/// Writes a line to standard error. If that is closed, there is nowhere to say so.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn error(message: &str) {
    labeled(RED, "error", message);
}

pub fn warning(message: &str) {
    labeled(YELLOW, "warning", message);
}

fn labeled(style: Style, label: &str, message: &str) {
    let lines: Vec<_> = message.lines().map(safe).collect();
    note(format_args!("{}: {}", Paint::stderr().styled(style.bold(), label), lines.join("\n  ")));
}

/// Writes findings to standard error.
pub fn report<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    let paint = Paint::stderr();
    for diagnostic in diagnostics {
        note(format_args!("{}\n", paint.diagnostic(diagnostic)));
    }
}

/// Says that there is no such `kind` of thing, with the nearest of those `known` or else a few.
pub fn unknown(kind: &str, name: &str, known: &[&str]) -> String {
    const LISTED: usize = 8;
    let remedy = match tickwood::suggest(name, known.iter().copied()) {
        Some(meant) => format!("; did you mean `{meant}`?"),
        None if known.is_empty() => String::new(),
        None => {
            let more = if known.len() > LISTED { " and more" } else { "" };
            format!("; there is `{}`{more}", known[..known.len().min(LISTED)].join("`, `"))
        }
    };
    format!("there is no {kind} named `{name}`{remedy}")
}
