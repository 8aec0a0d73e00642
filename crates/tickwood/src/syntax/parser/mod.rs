//! A recursive-descent parser that recovers at the next line, to report many errors in one go.
//!
//! Parts that nest are filled in through `&mut`, which keeps each level's stack frame small.

mod block;
mod comments;
mod data;
mod errors;
mod expr;
mod item;
mod machine;
mod node;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::lexer::{self, Token, TokenKind};
use super::literal;
use crate::{Diagnostic, Document, LoadError, Source, Span, limits};

/// Says that an error has been recorded.
pub(super) struct Reported;

pub(super) type Parsed<T = ()> = Result<T, Reported>;

/// What a file can hold only so many of.
#[derive(Clone, Copy)]
enum Counted {
    Node,
    Term,
    Declaration,
    Comment,
}

/// Past this much memory, the rest of a file is only checked, and read again if it proves sound.
const TRIAL_BYTES: usize = 80 << 20;

pub(super) struct Parser<'a> {
    source: &'a Source,
    text: &'a str,
    token: Token,
    previous: Token,
    /// The indentation of the current token's line.
    indent: usize,
    /// Whether an empty line stands just above the current token.
    gap: bool,
    /// The comments passed and not yet given to a part.
    pending: Vec<comments::Pending<'a>>,
    /// Open parentheses and brackets, within which a line end is a space.
    parens: usize,
    /// Open nodes.
    depth: usize,
    /// The brace most likely to be the unclosed one, going by indentation.
    suspect: Option<Span>,
    counts: [usize; 4],
    /// Roughly how many more bytes may be spent on parts. At zero, parts are dropped.
    allowance: usize,
    /// Whether parts are kept after an error, for a tool that works on the rest.
    keeps_broken_parts: bool,
    errors: Vec<Diagnostic>,
    /// The token at which the last error was found. A second one there would be its echo.
    last_error: Option<usize>,
    stopped: bool,
}

impl<'a> Parser<'a> {
    /// Reads the whole of `source` by `rule`.
    pub fn run<T>(
        source: &'a Source,
        rule: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Result<T, LoadError> {
        let mut allowance = TRIAL_BYTES;
        loop {
            let mut parser = Self::new(source, allowance);
            let result = rule(&mut parser);
            if result.is_ok() && !parser.at(TokenKind::End) {
                parser.expected("the end of the text");
            }
            match result {
                Ok(_) if parser.errors.is_empty() && parser.allowance == 0 => {
                    allowance = usize::MAX;
                }
                Ok(parsed) if parser.errors.is_empty() => return Ok(parsed),
                _ => return Err(parser.into_errors().into()),
            }
        }
    }

    /// Reads a file, and keeps all that can be made out in spite of its errors.
    pub fn run_partial(source: &'a Source) -> (Document, Vec<Diagnostic>) {
        let mut parser = Self::new(source, usize::MAX);
        parser.keeps_broken_parts = true;
        let document = parser.document();
        (document, parser.into_errors())
    }

    fn into_errors(mut self) -> Vec<Diagnostic> {
        self.errors.sort_by_key(|error| error.place().map(|(_, span)| span.start));
        self.errors
    }

    fn new(source: &'a Source, allowance: usize) -> Self {
        let token = Token { kind: TokenKind::End, start: 0, end: 0, starts_line: true };
        let mut parser = Self {
            source,
            text: source.text(),
            token,
            previous: token,
            indent: 0,
            gap: false,
            pending: Vec::new(),
            parens: 0,
            depth: 0,
            suspect: None,
            counts: [0; 4],
            allowance,
            keeps_broken_parts: false,
            errors: Vec::new(),
            last_error: None,
            stopped: false,
        };
        if parser.text.len() > limits::FILE_BYTES {
            parser.stop(Diagnostic::error("too-large", "the file is past the limit of 16 MiB"));
        }
        parser.bump();
        parser
    }

    /// Moves on by one token, and gives the one passed.
    fn bump(&mut self) -> Token {
        if self.stopped {
            return self.token;
        }
        self.previous = self.token;
        self.token = self.peek();
        self.gap = false;
        if self.token.starts_line || self.at(TokenKind::End) {
            self.read_between();
        }
        self.previous
    }

    fn peek(&self) -> Token {
        lexer::token(self.text, self.token.end)
    }

    fn written(&self, token: Token) -> &'a str {
        &self.text[token.start..token.end]
    }

    fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Whether the current token can continue what came before it.
    fn continues(&self) -> bool {
        self.parens > 0 || !self.token.starts_line
    }

    /// The current token, if it could be a keyword.
    fn word(&self) -> &'a str {
        if self.at(TokenKind::Word) { self.written(self.token) } else { "" }
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind) && self.continues();
        if found {
            self.bump();
        }
        found
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word && self.eat(TokenKind::Word)
    }

    /// Reads a name that continues the line. `what` is for the error.
    fn name(&mut self, what: &str) -> Parsed<(String, Span)> {
        if self.token.is_name() && self.continues() {
            return Ok(self.spelled());
        }
        Err(self.expected(what))
    }

    fn string(&mut self, what: &str) -> Parsed<(String, Span)> {
        if self.at(TokenKind::Text) && self.continues() {
            return Ok(self.spelled());
        }
        Err(self.expected(what))
    }

    /// Passes the current name or string, and gives what it spells.
    fn spelled(&mut self) -> (String, Span) {
        let token = self.token;
        let text = match token.kind {
            TokenKind::Quoted | TokenKind::Text => self.unquoted(token),
            _ => self.written(token).into(),
        };
        self.bump();
        (text, token.span())
    }

    fn unquoted(&mut self, token: Token) -> String {
        let inside = token.start + 1;
        literal::unescape(&self.text[inside..token.end - 1]).unwrap_or_else(|bad| {
            let span = Span::new(inside + bad.start, inside + bad.end);
            let help = r#"write `\\` for a backslash; the others are \n \r \t \" \` and \u{1f41c}"#;
            self.error(span, "this is not an escape", help);
            String::new()
        })
    }

    /// Counts one more part, and stops at the limit.
    fn count(&mut self, what: Counted) -> Parsed {
        let (most, bytes, name) = match what {
            Counted::Node => (limits::NODES, 280, "250,000 nodes"),
            Counted::Term => (limits::TERMS, 160, "1,000,000 expression terms"),
            Counted::Declaration => {
                (limits::NODES, 440, "250,000 declarations, states and transitions")
            }
            Counted::Comment => (limits::TERMS, 120, "1,000,000 comments"),
        };
        self.allowance = self.allowance.saturating_sub(bytes);
        self.counts[what as usize] += 1;
        if self.counts[what as usize] <= most {
            return Ok(());
        }
        let message = format!("the file is past the limit of {name}");
        Err(self.stop(Diagnostic::error("too-large", message)))
    }

    /// Whether arguments can be judged by what was kept of them. None are kept for a file that is refused.
    fn has_all_arguments(&self) -> bool {
        self.allowance > 0 && self.errors.is_empty()
    }

    /// Adds a part to its list, unless the result is going to be thrown away.
    fn keep<T>(&self, list: &mut Vec<T>, part: T) {
        if self.allowance > 0 {
            // Many lists hold one part, and a `Vec` would start with room for four.
            if list.is_empty() {
                list.reserve_exact(1);
            }
            list.push(part);
        }
    }
}

/// Whether a part with this span for its name got as far as having one.
fn is_named(span: Span) -> bool {
    span != Span::default()
}
