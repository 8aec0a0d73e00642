//! Types, constants, enums and slots.

use alloc::vec::Vec;

use super::{Counted, Parsed, Parser, TokenKind};
use crate::document::{Comments, ConstDecl, EnumDecl, Expr, Item, MemberDecl, SlotDecl};
use crate::{FullType, Span};

pub(super) const A_TYPE: &str = "`:` and a type, as in `health: float`";

impl Parser<'_> {
    /// Reads `: type`, and gives where its name stands too. `what` is for a missing colon.
    pub(super) fn ty(&mut self, what: &str) -> Parsed<(FullType, Span)> {
        if !self.eat(TokenKind::Colon) {
            return Err(self.expected(what));
        }
        self.bare_type()
    }

    pub(in crate::syntax) fn lone_type(&mut self) -> Parsed<FullType> {
        self.token.starts_line = false;
        self.bare_type().map(|(ty, _)| ty)
    }

    fn bare_type(&mut self) -> Parsed<(FullType, Span)> {
        let open = self.token.span();
        if !self.eat(TokenKind::OpenBracket) {
            let (name, span) = self.name("a type")?;
            if self.at(TokenKind::OpenBracket) && self.continues() {
                let help = "a list's type goes inside the brackets, as in `[int]`";
                return Err(self.unexpected("the end of the type", Some(help)));
            }
            return Ok((FullType::named(&name), span));
        }
        self.parens += 1;
        if self.at(TokenKind::OpenBracket) {
            let help = "keep a list of entities or numbers, and let a query give each one's list";
            return Err(self.error(self.token.span(), "a list cannot hold lists", help));
        }
        let (name, span) = self.name("the type of the list's items")?;
        self.close_paren(open, "`]`")?;
        Ok((FullType::named(&name).list(), span))
    }

    pub(super) fn constant(
        &mut self,
        comments: Comments,
        overrides: bool,
        items: &mut Vec<Item>,
    ) -> Parsed {
        let (name, span) = self.name("the constant's name")?;
        let (ty, type_span) = self.ty(A_TYPE)?;
        // Until it has a value, tools take it for zero.
        let zero = Expr::literal(ty.ty().zero());
        let mut constant =
            ConstDecl { overrides, comments, span, type_span, ..ConstDecl::new(name, ty, zero) };
        let value = self
            .initial_value()
            .and_then(|value| value.ok_or_else(|| self.expected("`=` and its value")));
        let result =
            self.end_after(value.map(|value| constant.value = value), &mut constant.comments);
        self.keep(items, Item::Const(constant));
        result
    }

    pub(super) fn slot(&mut self, comments: Comments, items: &mut Vec<Item>) -> Parsed {
        let (name, span) = self.name("the slot's name")?;
        let mut slot = SlotDecl { comments, span, ..SlotDecl::new(name) };
        let result = self.params(&mut slot.params, &mut slot.comments);
        let result = self.end_after(result, &mut slot.comments);
        self.keep(items, Item::Slot(slot));
        result
    }

    pub(super) fn enumeration(&mut self, mut comments: Comments, items: &mut Vec<Item>) -> Parsed {
        let (name, span) = self.name("the enum's name")?;
        let mut members = Vec::new();
        let result = self.block(Ok(()), &mut comments, &mut |parser| parser.members(&mut members));
        let result = self.end_after(result, &mut comments);
        self.keep(items, Item::Enum(EnumDecl { name, members, comments, span }));
        result
    }

    /// Reads the members on one line.
    fn members(&mut self, members: &mut Vec<MemberDecl>) -> Parsed {
        loop {
            self.count(Counted::Declaration)?;
            if !self.token.is_name() {
                return Err(self.unexpected("a member's name", None));
            }
            let mut comments = self.leading();
            let (name, span) = self.spelled();
            let has_comma = self.eat(TokenKind::Comma);
            let goes_on = self.continues() && self.token.is_name();
            self.end_part(&mut comments);
            self.keep(members, MemberDecl { name, comments, span });
            if !has_comma && (goes_on || self.at(TokenKind::Assign) && self.continues()) {
                let help = "members are bare names, with commas or line ends between them";
                return Err(self.unexpected("`,` or `}`", Some(help)));
            }
            if !goes_on {
                return Ok(());
            }
        }
    }
}
