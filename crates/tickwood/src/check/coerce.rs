//! Lets a value take the type of its place: an `int` widens, and `none` and list literals adapt.

use alloc::format;
use alloc::string::String;

use super::{Checker, Outcome};
use crate::ir::{Function, Op, Term, TermId};
use crate::{Entity, FullType, Span, Type};

impl Checker<'_> {
    pub(super) fn coerce(&mut self, id: TermId, ty: &FullType, span: Span) -> Outcome<TermId> {
        let found = self.full_type(id).clone();
        if found == *ty {
            return Ok(id);
        }
        self.known_type(ty)?;
        let term = self.out.terms[id.index()].clone();
        let adapted = match (term.op.clone(), term.ty, ty.ty()) {
            (Op::Bits(bits), Type::Int, Type::Float) => {
                Term::leaf(Op::Bits((bits as i64 as f64).to_bits()), Type::Float)
            }
            (_, Type::Int, Type::Float) => {
                return self.apply(Op::Widen, Type::Float.into(), &[id], span);
            }
            (Op::Bits(bits), Type::Entity, _)
                if Entity(bits) == Entity::NONE && self.slot_of(ty).is_some() =>
            {
                Term::constant(None, self.zero(ty))
            }
            (Op::List(mut items), _, Type::List) if let Some(item_type) = ty.item() => {
                for item in &mut items {
                    *item = self.coerce(*item, &item_type, span)?;
                }
                Term::leaf(Op::List(items), Type::List)
            }
            (Op::Function(Function::If), Type::List, Type::List)
            | (Op::Function(Function::If), Type::Entity, Type::Enum) => {
                let [condition, a, b] = term.operands;
                let operands = [condition, self.coerce(a, ty, span)?, self.coerce(b, ty, span)?];
                Term { operands, ty: ty.ty(), ..term }
            }
            _ => {
                let help = self.conversion(&found, ty);
                return Err(self.error(
                    "wrong-type",
                    span,
                    format!("expected `{ty}`, found `{found}`"),
                    &help,
                ));
            }
        };
        self.out.terms[id.index()] = adapted;
        self.types[id.index()] = ty.clone();
        Ok(id)
    }

    fn conversion(&self, found: &FullType, wanted: &FullType) -> String {
        let advice = match (found.ty(), wanted.ty()) {
            (Type::Int | Type::Float, Type::Duration) => "give it a unit, as in `2s` or `x * 1s`",
            (Type::Float, Type::Int) => "use `floor`, `ceil` or `round`",
            (Type::Duration, Type::Float) => "`seconds(d)` gives a duration as a number",
            (Type::List, Type::List) => "a list keeps the type of its items; only a literal adapts",
            (Type::List, Type::Bool) => "ask for its length, as in `len(list) > 0`",
            (Type::List, _) => "take one item, as in `list[0]`",
            (_, Type::List) => "a list is written in brackets, as in `[a, b]`",
            (_, Type::Enum) => {
                return format!("write one of its members, such as `{}`", self.zero(wanted));
            }
            (_, Type::Bool) => "compare it with something, as in `x > 0`",
            _ => "only an `int` converts by itself, to a `float`",
        };
        advice.into()
    }

    /// The type that all of `terms` could take. If there is none, coercing them says so.
    pub(super) fn common_type(&self, terms: &[TermId]) -> Option<FullType> {
        terms.iter().map(|&term| self.full_type(term).clone()).reduce(|a, b| self.wider(a, b))
    }

    pub(super) fn wider(&self, a: FullType, b: FullType) -> FullType {
        match (a.ty(), b.ty()) {
            (Type::Int, Type::Float) => b,
            (Type::Entity, Type::Enum) if self.slot_of(&b).is_some() => b,
            (Type::List, Type::List) => match (a.item(), b.item()) {
                (Some(a), Some(b)) => self.wider(a, b).list(),
                (Some(_), None) => a,
                (None, _) => b,
            },
            _ => a,
        }
    }
}
