//! Values and events as a user writes them, in a `test` block or for a running game.
//!
//! ```
//! use tickwood::{FullType, Library};
//! use tickwood_inspect::values;
//!
//! let text = "enum Stance { Calm, Wary }; const reach: float = 2
//!     event seen(range: float, mood: Stance); tree Main { hold }";
//! let behavior = Library::<()>::new().compile(&text.parse()?)?;
//! let program = behavior.program();
//!
//! let floats = FullType::named("float").list();
//! assert_eq!(values::read("[1, reach * 2]", &floats, program)?.to_string(), "[1.0, 4.0]");
//! let seen = values::read_event("seen(mood = Stance.Wary)", program)?;
//! seen.send(&mut behavior.spawn(0).view_mut())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use tickwood::document::{Arg, Expr, ExprKind};
use tickwood::names::Constants;
use tickwood::program::Program;
use tickwood::{AccessError, AgentMut, Catalog, FullType, LoadError, Span, Text, Value, limits};

use crate::scope;
use crate::words::{self, quoted};

/// Reads a literal, a member, or an expression of those and the program's constants, as a `ty`.
pub fn read(text: &str, ty: &FullType, program: &Program) -> Result<Value, ValueError> {
    evaluate(&parse(text, "a value", &format!("`{}`", example(ty, program)))?, ty, program)
}

/// Reads an event's name, or that with values as `emit` takes them: `damaged(5, by = entity(7))`.
pub fn read_event(text: &str, program: &Program) -> Result<Occurrence, ValueError> {
    if program.events().any(|event| event == text) {
        return Ok(Occurrence { event: text.into(), fields: Vec::new() });
    }
    occurrence(&parse(text, "an event", "`damaged(amount = 5)`")?, program)
}

/// A value for people, safe to print. A long list or text is cut short, and says so.
#[doc(hidden)]
pub fn brief(value: &Value) -> String {
    words::visible(&words::value(value))
}

/// An event, with values for some of its fields. It displays in brief.
#[derive(Clone, Debug, PartialEq)]
pub struct Occurrence {
    pub(crate) event: Text,
    pub(crate) fields: Vec<(Text, Value)>,
}

impl Occurrence {
    /// Sends it. The other fields have their defaults.
    pub fn send(&self, agent: &mut AgentMut) -> Result<(), AccessError> {
        agent.send_with(&*self.event, &self.fields[..])
    }

    /// As `send` and `emit` take it.
    pub(crate) fn to_expr(&self) -> Expr {
        if self.fields.is_empty() {
            return Expr::name(&*self.event);
        }
        let field =
            |(name, value): &(Text, Value)| Arg::named(&**name, Expr::literal(value.clone()));
        Expr::call(&*self.event, self.fields.iter().map(field))
    }

    /// Without the values that an edited behavior's event cannot take.
    pub(crate) fn fitted_to(&self, program: &Program) -> Self {
        let fields = program.event_fields(&self.event).filter_map(|field| {
            let (name, value) = self.fields.iter().find(|(name, _)| **name == *field.name())?;
            Some((name.clone(), program.fit(value.clone(), field.full_type()).ok()?))
        });
        Self { event: self.event.clone(), fields: fields.collect() }
    }
}

impl fmt::Display for Occurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words::visible(&words::with_values(&self.event, &self.fields)))
    }
}

/// What is wrong with a value or an event, and the remedy. It displays as a sentence, safe to print.
#[derive(Clone, Debug, PartialEq)]
pub struct ValueError {
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help: String,
}

impl ValueError {
    fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: help.into() }
    }

    fn unknown<'n>(
        span: Span,
        message: String,
        name: &str,
        known: impl Iterator<Item = &'n str>,
    ) -> Self {
        Self::new(span, message, words::remedy(name, known))
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words::visible(&format!("{}; {}", self.message, self.help)))
    }
}

impl std::error::Error for ValueError {}

fn parse(text: &str, what: &str, example: &str) -> Result<Expr, ValueError> {
    text.parse().map_err(|_| {
        let message = format!("{} is not {what}", quoted(text));
        ValueError::new(Span::default(), message, format!("write one such as {example}"))
    })
}

fn example(ty: &FullType, program: &Program) -> String {
    match ty.item() {
        Some(item) => format!("[{}]", program.zero(&item)),
        None => program.zero(ty).to_string(),
    }
}

pub(crate) fn evaluate(expr: &Expr, ty: &FullType, program: &Program) -> Result<Value, ValueError> {
    let literal = expr.as_literal();
    if let Some(value) = literal.clone().and_then(|value| program.fit(value, ty).ok()) {
        return Ok(value);
    }
    let mut names: BTreeSet<&str> = scope::names_in(expr).chain(ty.enum_name()).collect();
    let work_out = |names: &BTreeSet<&str>| {
        let document = scope::declarations(program, names, &BTreeMap::new());
        Constants::new(&document, &Catalog::new()).value(expr, Some(ty), None)
    };
    let worked_out = work_out(&names).or_else(|_| {
        // The error's "did you mean" should know every constant.
        names.extend(program.constants().map(|(name, _)| name));
        work_out(&names)
    });
    worked_out.map_err(|error| {
        let such_as = format!("such as `{}`", example(ty, program));
        match scope::names_in(expr).find(|name| program.variable_named(name).is_some()) {
            _ if literal.is_some() && expr.operands().len() <= limits::LIST_ITEMS => {
                ValueError::new(expr.span, format!("expected a literal of type `{ty}`"), such_as)
            }
            Some(variable) => {
                let message = format!("a value cannot read the variable {}", quoted(variable));
                ValueError::new(
                    expr.span,
                    message,
                    format!("use literals and constants, {such_as}"),
                )
            }
            None => from_checker(expr.span, &error, format!("write a value {such_as}")),
        }
    })
}

/// The checker's advice to declare what is unknown does not apply here, so `usual` replaces it.
fn from_checker(span: Span, error: &LoadError, usual: String) -> ValueError {
    let first = error.diagnostics().first();
    let message = first.map_or("this has no value", |it| it.message());
    let guess = first.and_then(|it| it.help()).filter(|help| help.starts_with("did you mean"));
    let message = message.replace("variable or condition", "constant");
    ValueError::new(span, message, guess.map_or(usual, String::from))
}

pub(crate) fn occurrence(expr: &Expr, program: &Program) -> Result<Occurrence, ValueError> {
    let (event, args) = match &expr.kind {
        ExprKind::Name(event) => (event, &[][..]),
        ExprKind::Call(event, args) => (event, &args[..]),
        _ => return Err(ValueError::new(expr.span, "expected an event", "write its name")),
    };
    let declared: Vec<_> = program.event_fields(event).collect();
    if declared.is_empty() && program.events().all(|it| it != event) {
        let message = format!("there is no event named {}", quoted(event));
        return Err(ValueError::unknown(expr.span, message, event, program.events()));
    }
    let mut fields: Vec<(Text, Value)> = Vec::new();
    for (position, arg) in args.iter().enumerate() {
        let field = match &arg.name {
            Some(name) => declared.iter().find(|it| it.name() == name).ok_or_else(|| {
                let message = format!("{} has no field named {}", quoted(event), quoted(name));
                ValueError::unknown(arg.span, message, name, declared.iter().map(|it| it.name()))
            }),
            None => declared.get(position).ok_or_else(|| {
                let count = words::counted(declared.len(), "field");
                ValueError::new(
                    arg.span,
                    format!("{} has {count}", quoted(event)),
                    "remove this value",
                )
            }),
        }?;
        if fields.iter().any(|(name, _)| **name == *field.name()) {
            let message = format!("{} is given twice", quoted(field.name()));
            return Err(ValueError::new(arg.span, message, "remove one of them"));
        }
        fields.push((field.name().into(), evaluate(&arg.value, field.full_type(), program)?));
    }
    Ok(Occurrence { event: event.as_str().into(), fields })
}
