//! Records errors, and finds a remedy for the common slips.

use alloc::format;
use alloc::string::String;

use super::{Parser, Reported, TokenKind};
use crate::document::BinaryOp;
use crate::{Diagnostic, Span, limits};

impl Parser<'_> {
    pub(super) fn report(&mut self, span: Span, error: Diagnostic) -> Reported {
        if !self.stopped && self.last_error != Some(self.token.start) {
            self.last_error = Some(self.token.start);
            if !self.keeps_broken_parts {
                self.allowance = 0;
            }
            self.errors.push(error.at(self.source, span));
            if self.errors.len() >= limits::DIAGNOSTICS {
                self.skip_to_end();
            }
        }
        Reported
    }

    pub(super) fn error(&mut self, span: Span, message: &str, help: &str) -> Reported {
        self.report(span, Diagnostic::error("syntax", message).with_help(help))
    }

    /// Reports that the current token is not `what`, but most likely a slip for `meant`.
    pub(super) fn misspelled(&mut self, what: &str, meant: &str) -> Reported {
        if self.remedy().is_some() {
            return self.unexpected(what, None);
        }
        let span = self.token.span();
        let message = format!("expected {what}, found {}", shown(self.written(self.token)));
        self.report(span, Diagnostic::error("syntax", message).did_you_mean(span, meant))
    }

    /// Reports an error at the current token, and reads no further.
    pub(super) fn stop(&mut self, error: Diagnostic) -> Reported {
        self.last_error = None;
        self.report(self.token.span(), error);
        self.skip_to_end()
    }

    pub(super) fn skip_to_end(&mut self) -> Reported {
        self.stopped = true;
        self.token.kind = TokenKind::End;
        Reported
    }

    pub(super) fn too_deep(&mut self, what: &str, help: &str) -> Reported {
        let message = format!("{what} nest past the limit of {} levels", limits::DEPTH);
        self.stop(Diagnostic::error("too-deep", message).with_help(help))
    }

    /// Reports that `what` should have continued the line.
    pub(super) fn expected(&mut self, what: &str) -> Reported {
        if self.continues() && !self.at(TokenKind::End) {
            return self.unexpected(what, None);
        }
        let end = if self.at(TokenKind::End) { "text" } else { "line" };
        let message = format!("expected {what}, found the end of the {end}");
        let mut error = Diagnostic::error("syntax", message);
        if matches!(self.previous.kind, TokenKind::Operator(_)) && !self.at(TokenKind::End) {
            error = error.with_help("an expression can span lines inside parentheses");
        }
        self.report(Span::new(self.previous.end, self.previous.end), error)
    }

    /// Reports that the current token is not `what`. A remedy for that token wins over `help`.
    pub(super) fn unexpected(&mut self, what: &str, help: Option<&str>) -> Reported {
        let span = self.token.span();
        let written = self.written(self.token);
        if self.at(TokenKind::Unclosed) {
            let (what, mark) =
                if written.starts_with('"') { ("string", "quote") } else { ("name", "backtick") };
            let help = format!("add the closing {mark} on the same line");
            return self.error(span, &format!("this {what} is never closed"), &help);
        }
        let found = match self.token.kind {
            TokenKind::End => "the end of the text".into(),
            _ => shown(written),
        };
        let error = Diagnostic::error("syntax", format!("expected {what}, found {found}"));
        match self.remedy().or(help) {
            Some(help) => self.report(span, error.with_help(help)),
            None => self.report(span, error),
        }
    }

    /// Advice for habits from other languages.
    fn remedy(&self) -> Option<&'static str> {
        let after = &self.text[self.token.end..];
        let touches =
            self.previous.end == self.token.start && self.previous.kind == TokenKind::Word;
        Some(match self.written(self.token) {
            "#" => "a comment starts with `//`",
            "/" if after.starts_with('*') => "a comment starts with `//` and ends with its line",
            "'" | "“" | "”" | "‘" | "’" => "text goes in straight double quotes",
            "&" | "and" => "write `&&`",
            "|" | "or" => "write `||`",
            "=" if self.previous.end == self.token.start
                && matches!(self.written(self.previous), "+" | "-" | "*" | "/") =>
            {
                "write the assignment out, as in `set(x = x + 1)`"
            }
            "=" if self.parens > 0 => "`==` compares; `set(x = 1)` assigns",
            ":" if self.parens > 0 => "an argument is named with `=`, as in `speed = 2`",
            "." if after.starts_with(|c: char| c.is_ascii_digit()) => {
                "a number starts with a digit, as in `0.5`"
            }
            "," if self.parens == 0 => "a line end or `;` separates nodes",
            "h" | "min" | "s" | "ms" if self.previous.kind == TokenKind::Number => {
                "a unit follows its number without a space, as in `2s`"
            }
            _ if self.written(self.previous) == "not" => "write `!` for `not`",
            _ if touches
                && matches!(self.token.kind, TokenKind::Stray | TokenKind::Dot | MINUS) =>
            {
                "a name that is not an identifier goes in backticks"
            }
            _ => return None,
        })
    }
}

pub(super) const EXPRESSION_AS_NODE: &str =
    "an expression is not a node; test it with `check(...)`, as in `check(!Sees && hp < 30)`";

pub(super) const MINUS: TokenKind = TokenKind::Operator(BinaryOp::Subtract);

/// A token as a message quotes it, cut short if it is long.
pub(super) fn shown(written: &str) -> String {
    let head = &written[..written.floor_char_boundary(40)];
    format!("`{}{}`", head.trim_matches('`'), if head.len() < written.len() { "…" } else { "" })
}
