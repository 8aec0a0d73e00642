//! Where a cursor stands: in which block, on what kind of line, and in whose arguments.
//!
//! The part that is being typed is just what the parser could not keep, so this goes by the tokens
//! before the cursor.

use tickwood::Span;
use tickwood::syntax::{self, Token, TokenKind};

use crate::file::{File, spelled};

/// What a pair of braces holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Block {
    /// No braces at all.
    File,
    /// Those of an enum.
    Members,
    Tree,
    Nodes,
    /// With the byte at which the word `machine` starts.
    Machine(u32),
    State,
    Test,
    /// What a scripted leaf does, in a test.
    Effects,
}

/// An open parenthesis or bracket.
pub(super) struct Paren {
    /// The name before it, unless it only groups.
    pub callee: Option<String>,
    /// The position of the argument that the cursor is in.
    pub position: usize,
    /// That argument's name, if it has one.
    pub argument: Option<String>,
}

pub(super) struct Cursor<'t> {
    text: &'t str,
    /// The name that is being typed. It is empty where none has been begun.
    pub typed: Span,
    /// The open blocks, the outermost first.
    pub blocks: Vec<Block>,
    /// The tokens of the current part, up to the typed name.
    pub line: Vec<Token>,
    pub parens: Vec<Paren>,
    /// Whether a comment, a string or a number is being typed.
    pub in_literal: bool,
}

impl<'t> Cursor<'t> {
    pub fn new(file: &'t File, offset: u32) -> Self {
        let whole = file.source.text();
        let offset = whole.floor_char_boundary(offset as usize);
        // Mistakes in earlier items do not matter.
        let item = file.item_at(offset as u32);
        let start = item.map_or(0, |item| file.line_start(item.span().start)).min(offset);
        let mut cursor = Self::read(&whole[start..], offset - start);
        let shift = start as u32;
        cursor.typed = Span { start: cursor.typed.start + shift, end: cursor.typed.end + shift };
        for block in &mut cursor.blocks {
            if let Block::Machine(at) = block {
                *at += shift;
            }
        }
        cursor
    }

    fn read(text: &'t str, offset: usize) -> Self {
        let begun = syntax::tokens(text).take_while(|token| token.span().range().start < offset);
        let mut tokens: Vec<_> = begun.collect();
        let mut cursor = Self {
            text,
            typed: Span::new(offset, offset),
            blocks: Vec::new(),
            line: Vec::new(),
            parens: Vec::new(),
            in_literal: false,
        };
        cursor.take_typed(&mut tokens, offset);
        let last_end = tokens.last().map_or(0, |last| last.span().range().end);
        // The last token may reach past the cursor.
        let between = text.get(last_end..cursor.typed.range().start).unwrap_or_default();
        let starts_line = between.contains('\n');
        cursor.in_literal |=
            !starts_line && tokens.last().is_some_and(|it| it.kind() == TokenKind::Comment);
        for token in tokens {
            cursor.pass(token);
        }
        if starts_line && cursor.parens.is_empty() {
            cursor.line.clear();
        }
        cursor
    }

    /// Takes the name that reaches the cursor off the end of `tokens`.
    fn take_typed(&mut self, tokens: &mut Vec<Token>, offset: usize) {
        let Some(&last) = tokens.last().filter(|last| last.span().range().end >= offset) else {
            return;
        };
        let written = self.written(last);
        if last.is_name() || written.starts_with('`') || written == "." {
            tokens.pop();
            // A dot joins a name only once a letter follows it.
            let is_stem = |it: &mut Token| it.is_name() && it.span().end == last.span().start;
            let stem = if written == "." { tokens.pop_if(is_stem) } else { None };
            self.typed = stem.unwrap_or(last).span().to(last.span());
            let is_digits =
                |it: &Token| it.kind() == TokenKind::Number && it.span().end == last.span().start;
            self.in_literal =
                written == "." && stem.is_none() && tokens.last().is_some_and(is_digits);
        } else {
            self.in_literal = match last.kind() {
                TokenKind::Text => offset < last.span().range().end,
                kind => matches!(kind, TokenKind::Number | TokenKind::Unclosed),
            };
        }
    }

    fn pass(&mut self, token: Token) {
        let kind = token.kind();
        if token.starts_line() && self.parens.is_empty() && kind != TokenKind::OpenBrace {
            self.line.clear();
        }
        let name_before = self.line.last().filter(|last| last.is_name());
        let name_before = name_before.map(|&name| self.written(name));
        match (kind, self.parens.last_mut()) {
            (TokenKind::Comment, _) => return,
            (TokenKind::OpenBrace, _) => self.blocks.push(self.opened_block()),
            (TokenKind::CloseBrace, _) => _ = self.blocks.pop(),
            (TokenKind::OpenParen, _) => {
                let callee = name_before.map(spelled);
                self.parens.push(Paren { callee, position: 0, argument: None });
            }
            (TokenKind::OpenBracket, _) => {
                self.parens.push(Paren { callee: None, position: 0, argument: None });
            }
            (TokenKind::CloseParen | TokenKind::CloseBracket, _) => _ = self.parens.pop(),
            (TokenKind::Comma, Some(paren)) => {
                paren.position += 1;
                paren.argument = None;
            }
            (TokenKind::Assign, Some(paren)) => paren.argument = name_before.map(spelled),
            _ => {}
        }
        self.line.push(token);
        if matches!(kind, TokenKind::OpenBrace | TokenKind::CloseBrace | TokenKind::Semicolon) {
            self.line.clear();
            self.parens.clear();
        }
    }

    /// What a `{` after the current line would open.
    fn opened_block(&self) -> Block {
        match (self.block(), self.word(0)) {
            (Block::File, "test") => Block::Test,
            (Block::File, "enum") => Block::Members,
            (Block::File, _) => Block::Tree,
            (Block::Test | Block::Effects, _) => Block::Effects,
            (Block::Machine(_), "any") => Block::Nodes,
            (Block::Machine(_), _) => Block::State,
            (_, "machine") => Block::Machine(self.line[0].span().start),
            _ => Block::Nodes,
        }
    }

    pub fn block(&self) -> Block {
        self.blocks.last().copied().unwrap_or(Block::File)
    }

    fn written(&self, token: Token) -> &'t str {
        &self.text[token.span().range()]
    }

    /// The token at this position of the line, or nothing.
    pub fn word(&self, position: usize) -> &'t str {
        self.line.get(position).map_or("", |&token| self.written(token))
    }

    pub fn last_word(&self) -> &'t str {
        self.line.last().map_or("", |&token| self.written(token))
    }

    /// Whether a type is written here: after a colon, or after the bracket that follows one.
    pub fn wants_type(&self) -> bool {
        let mut before = self.line.iter().rev().map(|token| token.kind());
        before.find(|&kind| kind != TokenKind::OpenBracket) == Some(TokenKind::Colon)
    }

    /// Whether a declaration's value is written here, and not its name or its type.
    pub fn is_in_value(&self) -> bool {
        let mut before = self.line.iter().rev().map(|token| token.kind());
        let last = before.find(|kind| matches!(kind, TokenKind::Colon | TokenKind::Assign));
        let depth = usize::from(
            !matches!(self.word(0), "var" | "shared" | "const") && self.word(1) != "const",
        );
        // In a list of parameters, a comma ends a default.
        let ends_value = self.last_word() == "," && self.parens.len() <= depth;
        last == Some(TokenKind::Assign) && !ends_value
    }

    pub fn has_passed_assign(&self) -> bool {
        self.line.iter().any(|token| token.kind() == TokenKind::Assign)
    }

    /// The name before the parenthesis around the innermost one, as `emit` is in `emit(hit(`.
    pub fn outer_callee(&self) -> Option<&str> {
        self.parens.iter().rev().nth(1)?.callee.as_deref()
    }

    /// Whether the innermost parenthesis could be a node's. A declaration's and a step's are not.
    pub fn takes_arguments(&self) -> bool {
        match self.block() {
            Block::File => false,
            Block::Test | Block::Effects => self.parens.len() > 1,
            _ => true,
        }
    }

    /// Whether an argument begins here.
    pub fn starts_argument(&self) -> bool {
        matches!(self.last_word(), "(" | ",")
    }

    /// Whether the last token needs a value after it.
    pub fn wants_value(&self) -> bool {
        let kind = self.line.last().map(|token| token.kind());
        self.starts_argument()
            || matches!(
                kind,
                Some(
                    TokenKind::OpenBracket
                        | TokenKind::Operator(_)
                        | TokenKind::Not
                        | TokenKind::Assign
                )
            )
    }
}
