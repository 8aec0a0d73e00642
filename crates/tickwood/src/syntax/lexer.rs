//! Cuts text into tokens, one at a time, so that no list of them is ever held.

use unicode_ident::{is_xid_continue, is_xid_start};

use crate::Span;
use crate::document::BinaryOp;

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// An identifier, or several joined by dots. Whether it is a keyword depends on where it stands.
    Word,
    /// A name in backticks, which is never a keyword.
    Quoted,
    /// Digits, with whatever letters cling to them: a number or a duration.
    Number,
    /// A string in double quotes.
    Text,
    /// A string or a name in backticks that its line does not close.
    Unclosed,
    /// From `//` to the last visible character of its line.
    Comment,
    /// An infix operator. A minus sign is always [`BinaryOp::Subtract`].
    Operator(BinaryOp),
    /// `!`
    Not,
    /// `=`
    Assign,
    /// `:`
    Colon,
    /// `,`
    Comma,
    /// `;`
    Semicolon,
    /// `(`
    OpenParen,
    /// `)`
    CloseParen,
    /// `{`
    OpenBrace,
    /// `}`
    CloseBrace,
    /// `[`
    OpenBracket,
    /// `]`
    CloseBracket,
    /// A `.` that is part of no name or number.
    Dot,
    /// A character that the language has no use for.
    Stray,
    /// The end of the text, where [`tokens`] stops.
    #[doc(hidden)]
    End,
}

/// One word, mark, literal or comment of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub(super) kind: TokenKind,
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) starts_line: bool,
}

impl Token {
    /// What it is.
    pub fn kind(self) -> TokenKind {
        self.kind
    }

    /// Where it stands.
    pub fn span(self) -> Span {
        Span::new(self.start, self.end)
    }

    /// Whether it is the first token of its line.
    pub fn starts_line(self) -> bool {
        self.starts_line
    }

    /// Whether it is a name, bare or in backticks.
    pub fn is_name(self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Quoted)
    }
}

/// Cuts any text into tokens, as the parser does. Only white space lies between them.
///
/// The text may have mistakes, a byte-order mark and any line ends.
///
/// ```
/// use tickwood::syntax::{TokenKind, tokens};
///
/// let text = "wait(2s) // Rests.";
/// let last = tokens(text).last().unwrap();
/// assert_eq!(last.kind(), TokenKind::Comment);
/// assert_eq!(&text[last.span().range()], "// Rests.");
/// ```
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut from = 0;
    core::iter::from_fn(move || {
        let token = token_or_comment(text, from);
        from = token.end;
        (token.kind != TokenKind::End).then_some(token)
    })
}

/// The first token at or after `from`, past spaces and comments.
pub(super) fn token(text: &str, from: usize) -> Token {
    let mut token = token_or_comment(text, from);
    while token.kind == TokenKind::Comment {
        let starts_line = token.starts_line;
        token = token_or_comment(text, token.end);
        token.starts_line |= starts_line;
    }
    token
}

fn token_or_comment(text: &str, from: usize) -> Token {
    let bytes = text.as_bytes();
    let mut start = from;
    let mut starts_line = from == 0;
    while start < bytes.len() {
        match bytes[start] {
            b' ' | b'\t' => start += 1,
            b'\n' | b'\r' => {
                start += 1;
                starts_line = true;
            }
            b'!'..=b'~' => break,
            _ => match char_at(text, start) {
                c if c.is_whitespace() || c == '\u{feff}' => start += c.len_utf8(),
                _ => break,
            },
        }
    }
    let (kind, end) = scan(text, start);
    Token { kind, start, end, starts_line }
}

/// Whether `name` reads as one [`TokenKind::Word`].
pub(super) fn is_word(name: &str) -> bool {
    scan(name, 0) == (TokenKind::Word, name.len())
}

fn scan(text: &str, at: usize) -> (TokenKind, usize) {
    use BinaryOp::*;
    let (kind, length) = match text.as_bytes()[at..] {
        [] => (TokenKind::End, 0),
        [b'0'..=b'9', ..] => return (TokenKind::Number, number_end(text, at)),
        [b'"', ..] => return quoted(text, at, TokenKind::Text),
        [b'`', ..] => return quoted(text, at, TokenKind::Quoted),
        [b'/', b'/', ..] => (TokenKind::Comment, text[at..line_end(text, at)].trim_end().len()),
        [b'|', b'|', ..] => (TokenKind::Operator(Or), 2),
        [b'&', b'&', ..] => (TokenKind::Operator(And), 2),
        [b'=', b'=', ..] => (TokenKind::Operator(Equal), 2),
        [b'!', b'=', ..] => (TokenKind::Operator(NotEqual), 2),
        [b'<', b'=', ..] => (TokenKind::Operator(LessOrEqual), 2),
        [b'>', b'=', ..] => (TokenKind::Operator(GreaterOrEqual), 2),
        [b'<', ..] => (TokenKind::Operator(Less), 1),
        [b'>', ..] => (TokenKind::Operator(Greater), 1),
        [b'+', ..] => (TokenKind::Operator(Add), 1),
        [b'-', ..] => (TokenKind::Operator(Subtract), 1),
        [b'*', ..] => (TokenKind::Operator(Multiply), 1),
        [b'/', ..] => (TokenKind::Operator(Divide), 1),
        [b'%', ..] => (TokenKind::Operator(Remainder), 1),
        [b'!', ..] => (TokenKind::Not, 1),
        [b'=', ..] => (TokenKind::Assign, 1),
        [b':', ..] => (TokenKind::Colon, 1),
        [b',', ..] => (TokenKind::Comma, 1),
        [b';', ..] => (TokenKind::Semicolon, 1),
        [b'(', ..] => (TokenKind::OpenParen, 1),
        [b')', ..] => (TokenKind::CloseParen, 1),
        [b'{', ..] => (TokenKind::OpenBrace, 1),
        [b'}', ..] => (TokenKind::CloseBrace, 1),
        [b'[', ..] => (TokenKind::OpenBracket, 1),
        [b']', ..] => (TokenKind::CloseBracket, 1),
        [b'.', ..] => (TokenKind::Dot, 1),
        _ => match char_at(text, at) {
            c if starts_word(c) => return (TokenKind::Word, word_end(text, at)),
            c => (TokenKind::Stray, c.len_utf8()),
        },
    };
    (kind, at + length)
}

/// The character at `at`, or a line end past the last.
fn char_at(text: &str, at: usize) -> char {
    match text.as_bytes().get(at) {
        Some(&byte) if byte.is_ascii() => byte as char,
        _ => text[at..].chars().next().unwrap_or('\n'),
    }
}

pub(super) fn line_end(text: &str, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    while at < bytes.len() && !ends_line(bytes[at]) {
        at += 1;
    }
    at
}

fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn starts_word(c: char) -> bool {
    c == '_' || is_xid_start(c)
}

fn word_end(text: &str, mut at: usize) -> usize {
    loop {
        match char_at(text, at) {
            '.' if starts_word(char_at(text, at + 1)) => at += 1,
            c if is_xid_continue(c) => at += c.len_utf8(),
            _ => return at,
        }
    }
}

fn number_end(text: &str, mut at: usize) -> usize {
    loop {
        match char_at(text, at) {
            'e' | 'E' if matches!(char_at(text, at + 1), '+' | '-') => at += 2,
            c if c == '.' || is_xid_continue(c) => at += c.len_utf8(),
            _ => return at,
        }
    }
}

fn quoted(text: &str, start: usize, kind: TokenKind) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    let mut at = start + 1;
    while at < bytes.len() && !ends_line(bytes[at]) {
        if bytes[at] == bytes[start] {
            return (kind, at + 1);
        }
        let escapes = bytes[at] == b'\\' && bytes.get(at + 1).is_some_and(|&next| !ends_line(next));
        at += if escapes { 2 } else { 1 };
    }
    (TokenKind::Unclosed, at)
}
