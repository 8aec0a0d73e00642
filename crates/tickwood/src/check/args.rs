//! Matches arguments to parameters.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::scope::Entry;
use super::{Checker, Mention, Outcome, Remedy, Reported, Usage};
use crate::catalog::{Accepts, Origin, ParamSpec};
use crate::document::{Arg, Expr};
use crate::ir::{NodeImpl, Op, Term, TermId};
use crate::{Diagnostic, FullType, Span, Type, Value, nodes};

impl Checker<'_> {
    /// One term for each parameter, in the parameters' order.
    pub(super) fn arguments(
        &mut self,
        entry: &Entry,
        args: &[Arg],
        span: Span,
        children: usize,
        depth: usize,
    ) -> Outcome<Box<[TermId]>> {
        let params = &entry.signature.params;
        if params.first().is_some_and(|param| param.accepts == Accepts::Assignments) {
            return self.assignments(args, span);
        }
        let mut terms = vec![None; params.len()];
        let mut outcome = Ok(());
        // In written order, so that terms are numbered in the order they are to be evaluated.
        for index in 0..args.len() {
            self.note_argument(entry, &args[index]);
            let Ok(position) = self.position(entry, args, index, &terms) else {
                self.note_skipped_expr(&args[index].value, depth);
                outcome = Err(Reported);
                continue;
            };
            let term = match params[position].accepts {
                _ if must_be_constant(entry, position) => {
                    self.constant_argument(&params[position], &args[index].value)
                }
                Accepts::Event if sends(entry) => self.occurrence(&args[index].value, depth),
                _ => self.argument(&params[position], &args[index].value, children, depth),
            };
            terms[position] = Some(*term.as_ref().unwrap_or(&TermId::NONE));
            outcome = outcome.and(term.map(drop));
        }
        outcome?;
        let filled = |(position, term): (usize, Option<TermId>)| {
            term.map_or_else(|| self.absent(entry, position, span, children), Ok)
        };
        let mut terms = terms.into_iter().enumerate().map(filled).collect::<Outcome<Box<_>>>()?;
        if params.first().is_some_and(|param| param.accepts == Accepts::Item) {
            let span =
                entry.signature.argument(args, &params[1].name).map_or(span, |list| list.span);
            terms[1] = self.coerce(terms[1], &self.full_type(terms[0]).clone().list(), span)?;
        }
        Ok(terms)
    }

    fn note_argument(&mut self, entry: &Entry, arg: &Arg) {
        let Some(name) = arg.name.as_deref() else { return };
        self.note(|| {
            let Some(&position) = entry.positions.get(name) else {
                return Mention::unknown(name, arg.span).used_to(Usage::Argument);
            };
            let mention = Mention::new(entry.param_symbol(name), arg.span).used_to(Usage::Argument);
            entry.signature.params[position].full_type().iter().fold(mention, Mention::of_full_type)
        });
    }

    /// The position of the parameter that the argument at `index` is for.
    fn position(
        &mut self,
        entry: &Entry,
        args: &[Arg],
        index: usize,
        taken: &[Option<TermId>],
    ) -> Outcome<usize> {
        if self.stopped {
            return Err(Reported);
        }
        let arg = &args[index];
        let node = &entry.name;
        let (message, help) = match &arg.name {
            Some(name) => match entry.positions.get(name) {
                Some(&position) if taken[position].is_none() => return Ok(position),
                Some(_) => (format!("`{name}` is given twice"), "remove one".into()),
                None => return Err(self.unknown_parameter(entry, name, arg.span)),
            },
            None if index >= taken.len() => {
                (format!("too many arguments for `{node}`"), takes(entry))
            }
            None if index > 0 && args[index - 1].name.is_some() || taken[index].is_some() => {
                ("an argument without a name follows a named one".into(), "name it too".into())
            }
            None => return Ok(index),
        };
        Err(self.error("bad-argument", arg.span, message, &help))
    }

    fn unknown_parameter(&mut self, entry: &Entry, name: &str, span: Span) -> Reported {
        // As in `guard(hp = 3)`.
        let remedy = if self.lookup(name).is_some() && takes_a_test(entry) {
            Remedy::Advice(format!("to compare, write `{name} == ...`"))
        } else {
            self.remedy(name, entry.positions.keys().map(String::as_str), takes(entry))
        };
        let message = format!("`{}` has no parameter named `{name}`", entry.name);
        self.unknown("bad-argument", span, message, remedy)
    }

    fn absent(
        &mut self,
        entry: &Entry,
        position: usize,
        span: Span,
        children: usize,
    ) -> Outcome<TermId> {
        let param = &entry.signature.params[position];
        match (&param.default, param.accepts) {
            (Some(default), Accepts::Value(_)) => {
                let ty = param.full_type().ok_or(Reported)?;
                let known =
                    entry.defaults.get().and_then(|defaults| defaults.get(position)?.clone());
                // A default of the wrong type is reported where it is declared.
                let value = known.or_else(|| default.as_literal()?.widened(ty.ty()));
                match value.unwrap_or_else(|| self.zero(&ty)) {
                    value @ (Value::Enum(_) | Value::List(_)) => {
                        self.push_as(Term::constant(None, value), ty, span)
                    }
                    value => self.constant(&value, span),
                }
            }
            (Some(default), Accepts::Word(_) | Accepts::Children) => {
                self.argument(param, default, children.max(1), 0)
            }
            _ if !param.required => Ok(TermId::NONE),
            _ => {
                let message = format!("`{}` needs an argument for `{}`", entry.name, param.name);
                let error = Diagnostic::error("missing-argument", message)
                    .with_help(takes(entry))
                    .with_related(&entry.place.source, entry.place.span, "its declaration");
                Err(self.report(span, error))
            }
        }
    }

    fn argument(
        &mut self,
        param: &ParamSpec,
        value: &Expr,
        children: usize,
        depth: usize,
    ) -> Outcome<TermId> {
        match (param.accepts, param.full_type()) {
            (Accepts::Value(_), Some(ty)) => self.typed(value, &ty, depth),
            (Accepts::Out(_), Some(ty)) => self.out_argument(value, &ty, depth),
            (Accepts::Item, _) => self.item_argument(value, depth),
            (Accepts::Items, _) => self.expr(value, depth),
            _ => self.special(param, value, children),
        }
    }

    fn constant_argument(&mut self, param: &ParamSpec, value: &Expr) -> Outcome<TermId> {
        let known = self.constant_value(value, param.full_type().as_ref())?;
        self.constant(&known, value.span)
    }

    fn item_argument(&mut self, value: &Expr, depth: usize) -> Outcome<TermId> {
        let help = "declare a `var` of the items' type, and name it here";
        let Some(name) = value.as_name() else {
            self.note_skipped_expr(value, depth);
            return Err(self.error(
                "bad-argument",
                value.span,
                "expected a variable for the item".into(),
                help,
            ));
        };
        let term = self.writable(name, value.span)?;
        if self.ty(term) == Type::List {
            let message = format!("`{name}` is a list, and the variable for the item comes first");
            return Err(self.error("wrong-type", value.span, message, help));
        }
        Ok(term)
    }

    fn special(&mut self, param: &ParamSpec, value: &Expr, children: usize) -> Outcome<TermId> {
        let name = &param.name;
        let span = value.span;
        let (bits, wanted) = match param.accepts {
            Accepts::Event => return self.received(value),
            Accepts::Word(words) => {
                let position = words.iter().position(|word| value.as_name() == Some(word));
                (position, words.iter().map(|w| format!("`{w}`")).collect::<Vec<_>>().join(" or "))
            }
            _ => {
                let is_constant = |it: &Expr| {
                    it.as_name().is_some_and(|it| self.scope.constants.contains_key(it))
                };
                let known = if value.as_name() != Some("all") && value.walk().any(is_constant) {
                    Some(self.constant_value(value, None)?)
                } else {
                    value.as_literal()
                };
                let count = match known {
                    Some(Value::Int(count)) => usize::try_from(count).ok(),
                    _ => (value.as_name() == Some("all")).then_some(children),
                };
                let wanted =
                    format!("`all` or a number from 1 to {children}, the number of children");
                (count.filter(|count| (1..=children).contains(count)), wanted)
            }
        };
        let Some(bits) = bits else {
            let message = format!("`{name}` cannot have this value");
            return Err(self.error("bad-argument", span, message, &format!("write {wanted}")));
        };
        self.push(Term::leaf(Op::Bits(bits as u64), Type::Int), span)
    }

    fn out_argument(&mut self, value: &Expr, ty: &FullType, depth: usize) -> Outcome<TermId> {
        let Some(name) = value.as_name() else {
            self.note_skipped_expr(value, depth);
            let message = "an `out` parameter takes a variable".into();
            let help = "name the one to write to";
            return Err(self.error("bad-argument", value.span, message, help));
        };
        let term = self.writable(name, value.span);
        self.note_wanted(value, ty);
        let term = term?;
        if self.full_type(term) != ty {
            self.known_type(ty)?;
            let message =
                format!("expected a variable of type `{ty}`, found `{}`", self.full_type(term));
            let help = "an `out` parameter takes a variable of exactly its type";
            return Err(self.error("wrong-type", value.span, message, help));
        }
        Ok(term)
    }

    /// A variable and its new value, for each argument of `set`.
    fn assignments(&mut self, args: &[Arg], span: Span) -> Outcome<Box<[TermId]>> {
        let help = "write `set(variable = value)`";
        if args.is_empty() {
            return Err(self.error("missing-argument", span, "`set` assigns nothing".into(), help));
        }
        let mut terms = Ok(Vec::new());
        for arg in args {
            let variable = match &arg.name {
                Some(name) => self.writable(name, arg.span),
                None => {
                    Err(self.error("bad-argument", arg.span, "no variable is named".into(), help))
                }
            };
            if variable.is_err() {
                self.note_skipped_expr(&arg.value, 0);
            }
            let pair = variable
                .and_then(|to| Ok([to, self.typed(&arg.value, &self.full_type(to).clone(), 0)?]));
            match (&mut terms, pair) {
                (Ok(terms), Ok(pair)) => terms.extend(pair),
                _ => terms = Err(Reported),
            }
        }
        terms.map(Vec::into)
    }
}

fn must_be_constant(entry: &Entry, position: usize) -> bool {
    matches!(entry.implementation, NodeImpl::Builtin(it) if it.params.get(position).is_some_and(|it| it.is_constant))
}

fn sends(entry: &Entry) -> bool {
    matches!(entry.implementation, NodeImpl::Builtin(it) if it.name == nodes::EMIT.name)
}

fn takes_a_test(entry: &Entry) -> bool {
    let first = entry.signature.params.first().map(|param| param.accepts);
    entry.signature.origin == Origin::Builtin && first == Some(Accepts::Value(Type::Bool))
}

fn takes(entry: &Entry) -> String {
    let params = entry.signature.params.iter().take(12).map(|param| {
        match (param.accepts, param.full_type()) {
            (Accepts::Out(_), Some(ty)) => format!("out {}: {ty}", param.name),
            (_, Some(ty)) => format!("{}: {ty}", param.name),
            _ => param.name.clone(),
        }
    });
    match params.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => format!("`{}` takes no arguments", entry.name),
        list => format!("it is `{}({list})`", entry.name),
    }
}
