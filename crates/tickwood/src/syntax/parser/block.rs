//! Braces, parentheses and line ends, and getting back in step after an error.

use alloc::vec::Vec;

use super::errors::EXPRESSION_AS_NODE;
use super::{Parsed, Parser, TokenKind};
use crate::Span;
use crate::document::{Comments, ListComments};

impl Parser<'_> {
    /// Reads `{ ... }`, calling `part` at the start of each part inside.
    ///
    /// `head` is how reading the line so far went: after an error there, the inside is still read.
    pub(super) fn block(
        &mut self,
        head: Parsed,
        comments: &mut Comments,
        part: &mut dyn FnMut(&mut Self) -> Parsed,
    ) -> Parsed {
        let (open, indent) = self.open_block(head, comments)?;
        let mut any = false;
        while !self.at(TokenKind::CloseBrace) {
            if self.at(TokenKind::End) || self.at_item() {
                return self.unclosed(open);
            }
            any |= self.part(part);
        }
        self.close_block(open, indent, any, comments);
        Ok(())
    }

    fn open_block(&mut self, head: Parsed, comments: &mut Comments) -> Parsed<(Span, usize)> {
        if head.is_ok() && !self.at(TokenKind::OpenBrace) {
            self.expected("`{`");
        }
        self.skip_head();
        if !self.at(TokenKind::OpenBrace) {
            return Err(super::Reported);
        }
        let opening = (self.token.span(), self.indent);
        comments.beside = self.trailing();
        self.bump();
        self.end_line(comments);
        Ok(opening)
    }

    fn close_block(&mut self, open: Span, indent: usize, any: bool, comments: &mut Comments) {
        if self.token.starts_line && self.indent < indent {
            self.suspect.get_or_insert(open);
        }
        self.closing(comments, any);
        let close = self.bump();
        if let Some(comment) = self.trailing() {
            let one_line = !self.text[open.end as usize..close.start].contains('\n');
            if one_line && comments.beside.is_none() {
                comments.beside = Some(comment);
            } else {
                comments.layout_mut().after = Some(comment);
            }
        }
    }

    fn unclosed(&mut self, open: Span) -> Parsed {
        let open = self.suspect.take().unwrap_or(open);
        Err(self.error(open, "this `{` is never closed", "add a `}` where the block ends"))
    }

    /// Reads one part, or an empty `;`, and says which. Always moves on.
    pub(super) fn part(&mut self, part: &mut dyn FnMut(&mut Self) -> Parsed) -> bool {
        let start = self.token.start;
        if self.at(TokenKind::Semicolon) {
            self.bump();
            return false;
        }
        if part(self).and_then(|()| self.separator()).is_err() {
            self.skip_part(start);
        }
        true
    }

    fn separator(&mut self) -> Parsed {
        if self.at_separator()
            || self.previous.kind == TokenKind::CloseBrace && self.token.is_name()
        {
            return Ok(());
        }
        let help = match self.token.kind {
            _ if matches!(self.written(self.previous), "on" | "when" | "after") => {
                Some("a transition names its target first: `to Hurt on hit`")
            }
            TokenKind::Word if self.previous.kind == TokenKind::CloseParen => Some(
                "a child goes in braces, as in `guard(Sees) { Walk }`; `;` separates two nodes",
            ),
            TokenKind::Word => {
                Some("put `;` between two nodes, or backticks around a name with spaces")
            }
            TokenKind::Operator(_) => Some(EXPRESSION_AS_NODE),
            TokenKind::Number => Some("arguments go in parentheses"),
            TokenKind::Assign => Some("`==` compares; `set(x = 1)` assigns"),
            TokenKind::OpenParen => Some("arguments come before the label"),
            _ => None,
        };
        Err(self.unexpected("the end of the line", help))
    }

    fn at_separator(&self) -> bool {
        !self.continues()
            || matches!(
                self.token.kind,
                TokenKind::Semicolon | TokenKind::CloseBrace | TokenKind::End
            )
    }

    /// Ends a part that has no braces.
    pub(super) fn end_part(&mut self, comments: &mut Comments) {
        // A `;` may stand between a part and its comment, but not between it and another part.
        if self.at(TokenKind::Semicolon) && self.continues() && self.peek().starts_line {
            self.bump();
        }
        self.end_line(comments);
    }

    /// Ends a part, unless reading it has failed.
    pub(super) fn end_after(&mut self, result: Parsed, comments: &mut Comments) -> Parsed {
        result.map(|()| self.end_part(comments))
    }

    /// Whether the word that is the current token has a name after it, which no node's name has.
    pub(super) fn at_keyword(&self) -> bool {
        let next = self.peek();
        next.is_name() && !next.starts_line
    }

    /// Whether an item starts here at the left margin, as after a missing `}`.
    fn at_item(&self) -> bool {
        self.token.starts_line && self.indent == 0 && self.at_item_keyword()
    }

    pub(super) fn at_item_keyword(&self) -> bool {
        let keywords = [
            "tree",
            "event",
            "condition",
            "action",
            "instant",
            "decorator",
            "composite",
            "query",
            "const",
            "enum",
            "slot",
            "override",
        ];
        keywords.contains(&self.word()) && self.at_keyword()
    }

    /// Skips to a brace or to the end of the line.
    fn skip_head(&mut self) {
        while !(self.at_separator() || self.at(TokenKind::OpenBrace) || self.at_item()) {
            match self.bump().kind {
                TokenKind::OpenParen | TokenKind::OpenBracket => self.parens += 1,
                TokenKind::CloseParen | TokenKind::CloseBracket => {
                    self.parens = self.parens.saturating_sub(1)
                }
                // It has swallowed the rest of its line, with any `)` there.
                TokenKind::Unclosed => self.parens = 0,
                _ => {}
            }
        }
        self.parens = 0;
    }

    /// Skips the rest of the part that began at `start`, with its block.
    fn skip_part(&mut self, start: usize) {
        if self.token.start == start && !self.at(TokenKind::OpenBrace) {
            self.bump();
        }
        self.skip_head();
        // An unclosed string has swallowed its line's `{` too.
        let swallowed = self.previous.kind == TokenKind::Unclosed
            && self.written(self.previous).trim_end().ends_with('{');
        let mut depth = usize::from(swallowed);
        while (depth > 0 || self.at(TokenKind::OpenBrace))
            && !self.at(TokenKind::End)
            && !self.at_item()
        {
            match self.bump().kind {
                TokenKind::OpenBrace => depth += 1,
                TokenKind::CloseBrace => depth -= 1,
                _ => {}
            }
        }
    }

    /// Reads `( a, b, )` into `entries`, if it is here. Comments inside go to `comments`, if it is given.
    pub(super) fn list<T>(
        &mut self,
        entries: &mut Vec<T>,
        mut comments: Option<&mut Comments>,
        entry: &mut dyn FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed {
        let open = self.token.span();
        if !self.eat(TokenKind::OpenParen) {
            return Ok(());
        }
        self.parens += 1;
        while !self.at(TokenKind::CloseParen) {
            let index = entries.len();
            let parsed = entry(self)?;
            self.keep(entries, parsed);
            let more = self.eat(TokenKind::Comma);
            self.list_comments(comments.as_deref_mut(), index, true);
            if !more {
                break;
            }
        }
        self.close_paren(open, "`,` or `)`")?;
        self.list_comments(comments, entries.len(), false);
        entries.shrink_to_fit();
        Ok(())
    }

    fn list_comments(&mut self, comments: Option<&mut Comments>, index: usize, is_entry: bool) {
        let Some(comments) = comments.filter(|_| !self.pending.is_empty()) else { return };
        let above = self.passed();
        let beside = is_entry.then(|| self.trailing()).flatten();
        if !above.is_empty() || beside.is_some() {
            self.keep(&mut comments.layout_mut().list, ListComments { index, above, beside });
        }
    }

    /// Reads the `)` or `]` that closes the one at `open`.
    pub(super) fn close_paren(&mut self, open: Span, what: &str) -> Parsed {
        let is_bracket = self.text[open.range()] == *"[";
        if self.eat(if is_bracket { TokenKind::CloseBracket } else { TokenKind::CloseParen }) {
            self.parens -= 1;
            return Ok(());
        }
        let ended = matches!(
            self.token.kind,
            TokenKind::OpenBrace | TokenKind::CloseBrace | TokenKind::End
        );
        if ended || self.token.starts_line {
            let [left, right] = if is_bracket { ['[', ']'] } else { ['(', ')'] };
            let help = alloc::format!("add the `{right}`, or a `,` if the list goes on");
            return Err(self.error(open, &alloc::format!("this `{left}` is not closed"), &help));
        }
        Err(self.unexpected(what, None))
    }
}
