//! Expressions and arguments.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;

use super::errors::{MINUS, shown};
use super::{Counted, Parsed, Parser, Reported, TokenKind, literal};
use crate::document::{Arg, Axis, BinaryOp, Comments, Expr, ExprKind, UnaryOp};
use crate::syntax::format::binding;
use crate::syntax::literal::BadNumber;
use crate::{Span, Value, limits};

/// An expression with what the next operator needs to know of it.
struct Operand {
    expr: Expr,
    /// The levels of its tree. A long chain such as `a + b + c` is as deep as it is long.
    height: usize,
    /// Where it stands, with any parentheses around it.
    outer: Span,
}

impl Parser<'_> {
    pub(in crate::syntax) fn lone_expr(&mut self) -> Parsed<Expr> {
        self.parens = 1;
        self.expr()
    }

    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        Ok(self.binary(0, 1)?.expr)
    }

    /// Reads a node's arguments, if it has any.
    pub(super) fn args(&mut self, args: &mut Vec<Arg>, comments: &mut Comments) -> Parsed {
        self.list(args, Some(comments), &mut |parser| parser.arg(1, &mut 0))
    }

    /// Reads the value after `=` in a declaration, if there is one.
    pub(super) fn initial_value(&mut self) -> Parsed<Option<Expr>> {
        if !self.eat(TokenKind::Assign) {
            return Ok(None);
        }
        self.expr().map(Some)
    }

    fn arg(&mut self, depth: usize, tallest: &mut usize) -> Parsed<Arg> {
        let mut name = None;
        if self.token.is_name() && self.peek().kind == TokenKind::Assign {
            name = Some(self.spelled());
            self.bump();
        }
        let Operand { expr: value, height, .. } = self.binary(0, depth)?;
        *tallest = height.max(*tallest);
        let (name, span) = name.unzip();
        Ok(Arg { name, span: span.unwrap_or(value.span), value })
    }

    /// Reads operands joined by operators that bind tighter than `floor`.
    fn binary(&mut self, floor: u8, depth: usize) -> Parsed<Operand> {
        let mut left = self.operand(depth)?;
        let mut compared = false;
        while let Some(op) = self.operator(floor) {
            if compared && op.is_comparison() {
                let help = "join two comparisons with `&&`, as in `a < b && b < c`";
                return Err(self.error(self.token.span(), "comparisons do not chain", help));
            }
            compared = op.is_comparison();
            self.bump();
            let right = self.binary(binding(op), depth + 1)?;
            left = self.join(op, left, right)?;
        }
        Ok(left)
    }

    fn operator(&self, floor: u8) -> Option<BinaryOp> {
        match self.token.kind {
            TokenKind::Operator(op) if self.continues() && binding(op) > floor => Some(op),
            _ => None,
        }
    }

    fn join(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Parsed<Operand> {
        let kind = ExprKind::Binary(op, Box::new(left.expr), Box::new(right.expr));
        self.term(kind, left.outer, left.height.max(right.height))
    }

    /// Makes a term that reaches from `start` to the last token, over terms `below` levels tall.
    fn term(&mut self, kind: ExprKind, start: Span, below: usize) -> Parsed<Operand> {
        self.count(Counted::Term)?;
        if below >= limits::DEPTH {
            return Err(self.expr_too_deep());
        }
        let span = start.to(self.previous.span());
        // A tree of operators can be as large as any list, and is dropped for the same reason.
        let dropped =
            self.allowance == 0 && matches!(kind, ExprKind::Binary(..) | ExprKind::Index(..));
        let kind = if dropped { ExprKind::Name("".into()) } else { kind };
        Ok(Operand { expr: Expr { kind, span }, height: below + 1, outer: span })
    }

    fn expr_too_deep(&mut self) -> Reported {
        self.too_deep("expressions", "keep a part of it in a variable, with `set`")
    }

    fn operand(&mut self, depth: usize) -> Parsed<Operand> {
        if depth > limits::DEPTH || self.parens > limits::DEPTH + 1 {
            return Err(self.expr_too_deep());
        }
        let operand = match self.token.kind {
            _ if !self.continues() => Err(self.expected("a value")),
            TokenKind::OpenParen => self.group(depth),
            TokenKind::OpenBracket => self.list_literal(depth),
            TokenKind::Not => self.unary(UnaryOp::Not, depth),
            MINUS if !self.at_negative_number() => self.unary(UnaryOp::Negate, depth),
            TokenKind::Word | TokenKind::Quoted if literal::word(self.word()).is_none() => {
                self.call(depth)
            }
            _ => self.literal(),
        };
        operand.and_then(|operand| self.suffixes(operand, depth))
    }

    /// Reads any `[index]` and `.x` after an operand.
    fn suffixes(&mut self, mut operand: Operand, depth: usize) -> Parsed<Operand> {
        while self.continues() {
            operand = match self.token.kind {
                TokenKind::OpenBracket => self.index(operand, depth)?,
                TokenKind::Dot if self.peek().kind != TokenKind::Number => self.part_of(operand)?,
                _ => break,
            };
        }
        Ok(operand)
    }

    fn index(&mut self, list: Operand, depth: usize) -> Parsed<Operand> {
        let open = self.bump().span();
        self.parens += 1;
        let index = self.binary(0, depth + 1)?;
        self.close_paren(open, "`]`")?;
        let kind = ExprKind::Index(Box::new(list.expr), Box::new(index.expr));
        self.term(kind, list.outer, list.height.max(index.height))
    }

    fn part_of(&mut self, vector: Operand) -> Parsed<Operand> {
        self.bump();
        let Some(axis) = Axis::named(self.word()).filter(|_| self.continues()) else {
            return Err(self.expected("`x`, `y` or `z`"));
        };
        self.bump();
        self.term(ExprKind::Part(Box::new(vector.expr), axis), vector.outer, vector.height)
    }

    fn list_literal(&mut self, depth: usize) -> Parsed<Operand> {
        let open = self.bump().span();
        self.parens += 1;
        let mut items = Vec::new();
        let mut tallest = 0;
        while !self.at(TokenKind::CloseBracket) {
            let item = self.binary(0, depth + 1)?;
            tallest = item.height.max(tallest);
            self.keep(&mut items, item.expr);
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.close_paren(open, "`,` or `]`")?;
        self.term(ExprKind::List(items), open, tallest)
    }

    fn at_negative_number(&self) -> bool {
        let next = self.peek();
        let is_number = next.kind == TokenKind::Number || self.written(next) == "float.inf";
        is_number && (self.parens > 0 || !next.starts_line)
    }

    fn group(&mut self, depth: usize) -> Parsed<Operand> {
        let open = self.bump().span();
        self.parens += 1;
        let mut inner = self.binary(0, depth)?;
        self.close_paren(open, "`)`")?;
        inner.outer = open.to(self.previous.span());
        Ok(inner)
    }

    fn unary(&mut self, op: UnaryOp, depth: usize) -> Parsed<Operand> {
        let start = self.bump().span();
        let operand = self.operand(depth + 1)?;
        self.term(ExprKind::Unary(op, Box::new(operand.expr)), start, operand.height)
    }

    fn call(&mut self, depth: usize) -> Parsed<Operand> {
        let (name, start) = self.spelled();
        if !(self.at(TokenKind::OpenParen) && self.continues()) {
            return self.term(ExprKind::Name(name), start, 0);
        }
        let mut tallest = 0;
        let mut args = Vec::new();
        self.list(&mut args, None, &mut |parser| parser.arg(depth + 1, &mut tallest))?;
        self.term(ExprKind::Call(name, args), start, tallest)
    }

    fn literal(&mut self) -> Parsed<Operand> {
        let start = self.token.span();
        let negative = self.eat(MINUS);
        let written = self.written(self.token);
        let value = match (self.token.kind, literal::word(written)) {
            (TokenKind::Text, _) => Value::Text(self.unquoted(self.token).into()),
            (TokenKind::Number, _) => {
                literal::number(written, negative).map_err(|BadNumber { fault, help }| {
                    self.error(self.token.span(), &format!("{} {fault}", shown(written)), help)
                })?
            }
            (_, Some(Value::Float(float))) if negative => Value::Float(-float),
            (_, Some(value)) => value,
            _ => return Err(self.expected("a value")),
        };
        self.bump();
        self.term(ExprKind::Literal(value), start, 0)
    }
}
