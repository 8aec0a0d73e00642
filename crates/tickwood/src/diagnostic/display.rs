//! Lays a diagnostic out as text, with its source line and carets.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use unicode_width::UnicodeWidthChar;

use super::Diagnostic;
use crate::plumbing::{visible, visible_char};
use crate::{Source, Span};

/// What a piece of a displayed [`Diagnostic`] is, for a terminal to color it by.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Highlight {
    /// The severity and the code, as in `error[syntax]`.
    Label,
    /// The rest of the first line.
    Message,
    /// The marks that begin each later line.
    Margin,
    /// The carets, with the space before them.
    Carets,
    /// The place, the source line, the help and the line ends.
    Plain,
}

type Pieces = Vec<(Highlight, String)>;

impl Diagnostic {
    /// The text that it displays as, in pieces.
    #[doc(hidden)]
    pub fn highlighted(&self) -> Vec<(Highlight, String)> {
        let mut pieces = vec![
            (Highlight::Label, format!("{}[{}]", self.severity(), self.code())),
            (Highlight::Message, format!(": {}", visible(self.message()))),
        ];
        if let Some((source, span)) = self.place() {
            add_place(&mut pieces, source, span);
        }
        if let Some(help) = self.help() {
            add_line(&mut pieces, "  = ", Highlight::Plain, format!("help: {}", visible(help)));
        }
        pieces
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.highlighted().iter().try_for_each(|(_, text)| f.write_str(text))
    }
}

fn add_line(pieces: &mut Pieces, margin: &str, highlight: Highlight, text: String) {
    pieces.push((Highlight::Plain, "\n".into()));
    pieces.push((Highlight::Margin, margin.into()));
    pieces.push((highlight, text));
}

fn add_place(pieces: &mut Pieces, source: &Source, span: Span) {
    let (line, column) = source.position(span.start);
    let position =
        if source.text().is_empty() { String::new() } else { format!(":{line}:{column}") };
    add_line(pieces, " -->", Highlight::Plain, format!(" {}{position}", visible(source.name())));
    let text = source.text().lines().nth(line - 1).unwrap_or_default();
    if !text.trim().is_empty() {
        add_excerpt(pieces, text, column - 1, span);
    }
}

/// Adds the part of a line around `column`, with carets under the span.
fn add_excerpt(pieces: &mut Pieces, line: &str, column: usize, span: Span) {
    const REACH: usize = 60;
    let skipped = column.saturating_sub(REACH);
    let shown: String = line.chars().skip(skipped).take(2 * REACH).collect();
    let start = shown.char_indices().nth(column - skipped).map_or(shown.len(), |(at, _)| at);
    let (before, rest) = shown.split_at(start);
    let marked = &rest[..rest.floor_char_boundary(span.range().len())];
    let carets = " ".repeat(width(before)) + &"^".repeat(width(marked).max(1));
    add_line(pieces, "  | ", Highlight::Plain, visible(&shown).to_string());
    add_line(pieces, "  | ", Highlight::Carets, carets);
}

fn width(text: &str) -> usize {
    text.chars().map(|c| visible_char(c).width().unwrap_or(1)).sum()
}

#[cfg(test)]
mod tests {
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
    fn the_pieces_do_not_depend_on_what_the_texts_hold() {
        let source = Source::new("a.tw", "^ | x");
        let error = Diagnostic::error("code", "a: b").at(&source, Span::new(4, 5)).with_help("c");
        let of = |wanted| -> Vec<_> {
            let pieces = error.highlighted().into_iter();
            pieces.filter(|(highlight, _)| *highlight == wanted).map(|(_, text)| text).collect()
        };
        assert_eq!(of(Highlight::Label), ["error[code]"]);
        assert_eq!(of(Highlight::Message), [": a: b"]);
        assert_eq!(of(Highlight::Margin), [" -->", "  | ", "  | ", "  = "]);
        assert_eq!(of(Highlight::Carets), ["    ^"]);
    }

    #[test]
    fn an_empty_file_has_no_line() {
        assert_eq!(shown("", ""), "error[code]: message\n --> a.tw");
    }
}
