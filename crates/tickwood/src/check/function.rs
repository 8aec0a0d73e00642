//! The types of the built-in functions.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use super::{Checker, Outcome, Reported, Symbol};
use crate::document::Arg;
use crate::ir::{Function, Op, Slot, Term, TermId};
use crate::{FullType, Span, Type};

/// What the name of a function stands for.
#[derive(Clone, Copy)]
enum Callee {
    Plain(Function),
    /// It takes an event's name, and no value.
    Received,
    /// It has a memory.
    Latch,
    Age,
    TimeInState,
    /// It takes a state's name.
    InState,
}

struct Known {
    callee: Callee,
    name: &'static str,
    argument_count: usize,
}

fn known() -> impl Iterator<Item = Known> {
    let plain = Function::ALL.iter().map(|&(function, name, argument_count)| Known {
        callee: Callee::Plain(function),
        name,
        argument_count,
    });
    plain.chain([
        Known { callee: Callee::Received, name: "received", argument_count: 1 },
        Known { callee: Callee::Latch, name: "latch", argument_count: 2 },
        Known { callee: Callee::Age, name: "age", argument_count: 0 },
        Known { callee: Callee::TimeInState, name: "time_in_state", argument_count: 0 },
        Known { callee: Callee::InState, name: "in_state", argument_count: 1 },
    ])
}

/// The names of the built-in functions.
#[doc(hidden)]
pub fn functions() -> impl Iterator<Item = &'static str> {
    known().map(|function| function.name)
}

impl Checker<'_> {
    pub(super) fn function(
        &mut self,
        name: &str,
        args: &[Arg],
        span: Span,
        depth: usize,
    ) -> Outcome<TermId> {
        let Some(function) = known().find(|function| function.name == name) else {
            self.note_callee(Symbol::Unknown(name.into()), None, span);
            self.note_skipped(args, depth);
            return Err(self.unknown_function(name, span));
        };
        let term = self.function_call(&function, args, span, depth);
        if self.only_resolves() {
            let ty = term.as_ref().ok().map(|&term| self.ty(term));
            self.note_callee(Symbol::Function(name.into()), ty, span);
        }
        term
    }

    fn unknown_function(&mut self, name: &str, span: Span) -> Reported {
        let names = known().map(|function| function.name).chain(self.conditions());
        let declare = format!(
            "if the game provides it, declare it: `condition {name}`, or `query {name}: float`"
        );
        let remedy = self.remedy(name, names, declare);
        let message = format!("there is no function, condition or query named `{name}`");
        self.unknown("unknown-name", span, message, remedy)
    }

    fn function_call(
        &mut self,
        function: &Known,
        args: &[Arg],
        span: Span,
        depth: usize,
    ) -> Outcome<TermId> {
        self.count_arguments(function, args, span)
            .inspect_err(|_| self.note_skipped(args, depth))?;
        let plain = match function.callee {
            Callee::Received => return self.received(&args[0].value),
            Callee::Plain(plain) => Some(plain),
            Callee::Latch => None,
            Callee::Age => {
                return self.push(Term::leaf(Op::Age(Slot::default()), Type::Duration), span);
            }
            Callee::TimeInState => return self.time_in_state(span),
            Callee::InState => return self.in_state(&args[0].value),
        };
        let mut operands = [TermId::NONE; 3];
        for (index, arg) in args.iter().enumerate() {
            let operand = self.expr(&arg.value, depth);
            operands[index] =
                operand.inspect_err(|_| self.note_skipped(&args[index + 1..], depth))?;
        }
        self.applied(plain, &mut operands[..args.len()], args, span)
    }

    fn count_arguments(&mut self, function: &Known, args: &[Arg], span: Span) -> Outcome<()> {
        let Known { name, argument_count: count, .. } = *function;
        // A latch reads best with its two sides named.
        let misnamed = args.iter().zip(["on", "off", ""]).find(|(arg, side)| {
            arg.name.as_ref().is_some_and(|given| name != "latch" || given != side)
        });
        if let Some((arg, _)) = misnamed {
            let message = format!("`{name}` takes its arguments by position");
            return Err(self.error("bad-argument", arg.span, message, "remove the name"));
        }
        if args.len() != count {
            let message = format!("`{name}` is given {} argument(s)", args.len());
            return Err(self.error("bad-argument", span, message, &format!("it takes {count}")));
        }
        Ok(())
    }

    /// Applies a plain function, or without one, `latch`.
    fn applied(
        &mut self,
        function: Option<Function>,
        operands: &mut [TermId],
        args: &[Arg],
        span: Span,
    ) -> Outcome<TermId> {
        let op = function.map_or(Op::Latch(Slot::default()), Op::Function);
        let (inputs, ty) = match function {
            Some(function) => self
                .function_types(function, operands)
                .ok_or_else(|| self.unfit(function, operands[0], span))?,
            None => (vec![Type::Bool.into(); 2], Type::Bool.into()),
        };
        for ((operand, input), arg) in operands.iter_mut().zip(&inputs).zip(args) {
            *operand = self.coerce(*operand, input, arg.value.span)?;
        }
        self.apply(op, ty, operands, span)
    }

    /// The type that each argument must have, and that of the result.
    fn function_types(
        &self,
        function: Function,
        operands: &[TermId],
    ) -> Option<(Vec<FullType>, FullType)> {
        let float = || FullType::from(Type::Float);
        let list = || Some(self.full_type(operands[0]).clone()).filter(|it| it.ty() == Type::List);
        Some(match function {
            Function::If => {
                let side = self.common_type(&operands[1..])?;
                (vec![Type::Bool.into(), side.clone(), side.clone()], side)
            }
            Function::Lerp => {
                let end = self.wider(self.common_type(&operands[..2])?, float());
                let blends =
                    matches!(end.ty(), Type::Float | Type::Duration | Type::Vec2 | Type::Vec3);
                blends.then(|| (vec![end.clone(), end.clone(), float()], end))?
            }
            Function::Curve => (vec![float(), FullType::from(Type::Vec2).list()], float()),
            Function::Len => (vec![list()?], Type::Int.into()),
            Function::Contains => {
                let wanted = self.full_type(operands[1]).clone().list();
                let is_literal = matches!(self.out.terms[operands[0].index()].op, Op::List(_));
                let list = if is_literal { self.wider(list()?, wanted) } else { list()? };
                let item = list.item()?;
                (vec![list, item], Type::Bool.into())
            }
            Function::Dt => (Vec::new(), Type::Duration.into()),
            _ => {
                let found: Vec<_> = operands.iter().map(|&operand| self.ty(operand)).collect();
                let (input, ty) = plain_types(function, &found)?;
                (vec![input.into(); found.len()], ty.into())
            }
        })
    }

    fn unfit(&mut self, function: Function, first: TermId, span: Span) -> Reported {
        let message = format!("`{}` does not work on `{}`", function.name(), self.full_type(first));
        let help = match function {
            Function::Distance | Function::Length => "it takes `vec2` or `vec3`; a list has `len`",
            Function::Len | Function::Contains => "it takes a list; a vector has `length`",
            Function::Lerp => "it takes two numbers, durations or vectors, and how far to go",
            _ => "it takes numbers or durations",
        };
        self.error("wrong-type", span, message, help)
    }
}

/// For a function whose arguments have one type: that, and the type of the result.
fn plain_types(function: Function, found: &[Type]) -> Option<(Type, Type)> {
    use Function as F;
    let widens = found[0] == Type::Int && found.contains(&Type::Float);
    let common = if widens { Type::Float } else { found[0] };
    Some(match function {
        F::Min | F::Max | F::Abs | F::Clamp | F::Random => {
            matches!(common, Type::Int | Type::Float | Type::Duration)
                .then_some((common, common))?
        }
        F::Distance | F::Length => {
            matches!(common, Type::Vec2 | Type::Vec3).then_some((common, Type::Float))?
        }
        F::Chance => (Type::Float, Type::Bool),
        F::Sqrt | F::Pow | F::Exp => (Type::Float, Type::Float),
        F::Floor | F::Ceil | F::Round => (Type::Float, Type::Int),
        F::Seconds => (Type::Duration, Type::Float),
        F::Vec2 => (Type::Float, Type::Vec2),
        F::Vec3 => (Type::Float, Type::Vec3),
        F::Entity => (Type::Int, Type::Entity),
        F::If | F::Lerp | F::Curve | F::Len | F::Contains | F::Dt => return None,
    })
}
