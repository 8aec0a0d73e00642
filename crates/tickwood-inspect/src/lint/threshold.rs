//! A comparison with a limit, in a form that can be matched with another.

use tickwood::catalog::Accepts;
use tickwood::document::{Arg, BinaryOp, Expr, ExprKind, UnaryOp};
use tickwood::{Type, Value, syntax};

use super::constants::number;
use super::model::Model;
use super::names::holds_below;
use super::variables::Motion;
use crate::vocabulary::LATCH;
use crate::words::{self, quoted};

/// Longer text is cut, so that a threshold is cheap to copy.
const LONGEST: usize = 500;

/// A quantity on one side of a limit.
#[derive(Clone)]
pub(super) struct Threshold<'a> {
    pub subject: Subject,
    /// Empty for a host's condition whose limit cannot be told from its other arguments.
    pub limit: String,
    /// The limit as it is written, if it is a constant number.
    pub number: Option<&'a Expr>,
    value: Option<f64>,
    pub is_below: bool,
    pub motion: Motion,
    /// The expression that says just this, if there is one.
    pub comparison: Option<&'a Expr>,
    /// The call of the host's condition that does the comparing, if one does.
    condition: Option<String>,
}

/// What is compared.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Subject {
    text: String,
    /// Its tree, if the text means something else in another.
    tree: Option<usize>,
}

impl Subject {
    fn new<'a>(
        model: &Model<'a>,
        tree: usize,
        text: &str,
        parts: impl IntoIterator<Item = &'a Expr>,
    ) -> Self {
        let mut names = parts.into_iter().flat_map(Expr::walk).filter_map(Expr::as_name);
        let is_local = names.any(|name| model.variables.is_local(tree, name));
        Self { text: words::clip(text, LONGEST), tree: is_local.then_some(tree) }
    }
}

/// A host's condition that compares a level with a number, such as `HealthBelow(30)`.
pub(super) struct LevelCondition<'a> {
    pub limit: &'a Expr,
    pub value: f64,
    pub is_below: bool,
}

impl<'a> LevelCondition<'a> {
    pub fn of(model: &Model, tree: usize, name: &str, args: &'a [Arg]) -> Option<Self> {
        let [Arg { value: limit, .. }] = args else { return None };
        let param = model.catalog.get(name)?.params.first()?;
        let is_below =
            holds_below(name).filter(|_| param.accepts == Accepts::Value(Type::Float))?;
        Some(Self { limit, value: model.values.number(tree, limit)?, is_below })
    }
}

impl<'a> Threshold<'a> {
    /// The threshold that is crossed when `expr` is true.
    pub fn of(model: &Model<'a>, tree: usize, expr: &'a Expr) -> Option<Self> {
        let (mut is_below, mut left, mut right) = match &expr.kind {
            ExprKind::Binary(BinaryOp::Less | BinaryOp::LessOrEqual, a, b) => (true, a, b),
            ExprKind::Binary(BinaryOp::Greater | BinaryOp::GreaterOrEqual, a, b) => (false, a, b),
            ExprKind::Call(name, args) if model.is_asked(name) => {
                let threshold = Self::of_condition(model, tree, name, args)?;
                return Some(Self { comparison: Some(expr), ..threshold });
            }
            _ => return None,
        };
        let constant = |side: &Expr| model.values.of(Some(tree), side);
        // `a < b` and `b > a` get one form, with a number on the right.
        let order = |side: &Expr| (constant(side).is_some(), side.to_string());
        if order(left) > order(right) {
            std::mem::swap(&mut left, &mut right);
            is_below = !is_below;
        }
        let value = constant(right).as_ref().and_then(number);
        // "Some left" against "none left" is a fact, not a level that wavers.
        if value == Some(0.0) || constant(right) == Some(Value::Int(1)) {
            return None;
        }
        // A constant does not move, and an event's field changes only with the next occurrence.
        let is_field = |name| model.readers.event_of_field(model, tree, name).is_some();
        if constant(left).is_some() || left.as_name().is_some_and(is_field) {
            return None;
        }
        let limit = match value {
            Some(limit) => limit.to_string(),
            None => words::clip(&right.to_string(), LONGEST),
        };
        Some(Self {
            subject: Subject::new(model, tree, &left.to_string(), [expr]),
            limit,
            number: value.and(Some(right)),
            value,
            is_below,
            motion: model.variables.motion(model, tree, expr, left.as_name().and(value)),
            comparison: Some(expr),
            condition: None,
        })
    }

    /// The threshold of a host's condition that is given a number.
    pub fn of_condition(
        model: &Model<'a>,
        tree: usize,
        name: &str,
        args: &'a [Arg],
    ) -> Option<Self> {
        let limit = args.iter().find_map(|arg| model.values.number(tree, &arg.value))?;
        let call = format!("{}({})", syntax::name(name), words::arguments(args));
        let opaque = Self {
            subject: Subject::new(model, tree, &call, args.iter().map(|arg| &arg.value)),
            limit: String::new(),
            number: None,
            value: None,
            is_below: true,
            motion: Motion::Other,
            comparison: None,
            condition: Some(words::clip(&call, LONGEST)),
        };
        Some(match LevelCondition::of(model, tree, name, args).filter(|_| limit != 0.0) {
            Some(level) => Self {
                subject: Subject::new(model, tree, name, []),
                limit: limit.to_string(),
                number: Some(level.limit),
                value: Some(level.value),
                is_below: level.is_below,
                motion: Motion::Wavers,
                ..opaque
            },
            None => opaque,
        })
    }

    /// Itself, or its opposite if its comparison has to be false.
    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self { is_below: !self.is_below, comparison: None, ..self } }
    }

    /// Whether it holds right up to the limit of `other`, which has the same subject.
    pub fn reaches(&self, other: &Self) -> bool {
        match (self.value, other.value) {
            (Some(own), Some(other)) if self.is_below => own >= other,
            (Some(own), Some(other)) => own <= other,
            _ => self.limit == other.limit,
        }
    }

    /// Where it is, for a message: "while `health` is near 30".
    pub fn place(&self) -> String {
        let subject = quoted(&self.subject.text);
        match (&self.condition, self.number) {
            (Some(call), _) => format!("at the edge of {}", quoted(call)),
            (None, Some(constant)) if constant.as_literal().is_none() => {
                format!("while {subject} is near {}", quoted(constant))
            }
            (None, Some(number)) => format!("while {subject} is near {number}"),
            (None, None) => format!("while {subject} is near {}", quoted(&self.limit)),
        }
    }

    /// Its limit moved by a fifth: up if it holds below the limit, or else down.
    pub fn loosened(&self) -> Option<Expr> {
        let sign = if self.is_below { 1 } else { -1 };
        let whole = |limit: i64| limit.checked_add(sign * (limit / 5).abs().max(1));
        let Some(literal) = self.number?.as_literal() else {
            // It has to follow the constant when that is tuned.
            let factor = if self.is_below == (self.value? > 0.0) { 1.2 } else { 0.8 };
            let limit = self.number?.clone();
            return Some(Expr::binary(BinaryOp::Multiply, limit, Expr::literal(factor)));
        };
        Some(Expr::literal(match literal {
            Value::Int(int) => Value::Int(whole(int)?),
            Value::Duration(nanos) => Value::Duration(whole(nanos)?),
            Value::Float(float) => {
                let rounded = format!("{:.3e}", float + sign as f64 * float.abs() / 5.0);
                Value::Float(rounded.parse().ok().filter(|it: &f64| it.is_finite())?)
            }
            _ => return None,
        }))
    }

    /// A `latch` that turns true at this threshold, and false at the [loosened](Self::loosened) one.
    pub fn latch(&self) -> Option<Expr> {
        let start = self.comparison?;
        let limit = self.loosened()?;
        let stop = match &start.kind {
            ExprKind::Call(name, _) => Expr::unary(UnaryOp::Not, Expr::call(name, [limit.into()])),
            ExprKind::Binary(_, left, right) => {
                let subject = if std::ptr::eq(&**right, self.number?) { left } else { right };
                let beyond = if self.is_below { BinaryOp::Greater } else { BinaryOp::Less };
                Expr::binary(beyond, (**subject).clone(), limit)
            }
            _ => return None,
        };
        Some(Expr::call(LATCH, [start.clone().into(), stop.into()]))
    }
}
