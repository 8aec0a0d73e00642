//! What the lints need to know of a predicate.

use tickwood::Value;
use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::document::{BinaryOp, Expr, ExprKind, UnaryOp};

use super::model::{Id, Model};
use super::threshold::Threshold;
use crate::vocabulary::{RECEIVED, is_random_function};
use crate::words;

/// The most names and thresholds kept, so that a predicate is cheap at each of many call sites.
const MOST_KEPT: usize = 8;
/// A predicate with more terms is not taken apart.
const MOST_TERMS: usize = 64;

#[derive(Default)]
pub(super) struct Predicate<'a> {
    /// How a message shows it.
    pub title: String,
    pub names: Vec<&'a str>,
    /// It rolls dice, so asking again is not the same as watching it.
    pub is_random: bool,
    /// It asks for an event, which is visible for one tick only.
    pub is_event: bool,
    /// It is false in any tick without an event.
    pub needs_event: bool,
    /// A condition in it that is described as costly.
    pub costly: Option<&'a str>,
    /// Thresholds that are crossed whenever it is true.
    pub thresholds: Vec<Threshold<'a>>,
    /// Whether the whole predicate is one threshold, so that its opposite is one too.
    pub is_simple: bool,
    /// It is too long to be taken apart.
    pub is_long: bool,
}

impl<'a> Predicate<'a> {
    pub fn of_node(model: &Model<'a>, id: Id) -> Option<Self> {
        let entry = &model[id];
        if let Some(BuiltinId::Check | BuiltinId::Guard | BuiltinId::WaitUntil) = entry.builtin {
            return Some(Self::of(model, entry.tree, entry.first_argument()?));
        }
        if entry.kind()? != NodeKind::Condition {
            return None;
        }
        let node = entry.node;
        let mut predicate = Self { title: words::quoted(words::call(node)), ..Self::default() };
        predicate.note_name(model, &node.name);
        for arg in &node.args {
            predicate.scan(model, &arg.value);
        }
        let threshold = Threshold::of_condition(model, entry.tree, &node.name, &node.args);
        predicate.is_simple = threshold.is_some();
        predicate.thresholds.extend(threshold);
        Some(predicate)
    }

    pub fn of(model: &Model<'a>, tree: usize, expr: &'a Expr) -> Self {
        let mut predicate = Self { title: words::quoted(expr), ..Self::default() };
        predicate.scan(model, expr);
        predicate.is_long = terms(expr).nth(MOST_TERMS).is_some();
        if predicate.is_long {
            return predicate;
        }
        predicate.needs_event = predicate.is_event && needs_event(expr);
        if !predicate.is_random {
            predicate.find_thresholds(model, tree, expr);
        }
        predicate
    }

    fn find_thresholds(&mut self, model: &Model<'a>, tree: usize, whole: &'a Expr) {
        self.is_simple = true;
        // Each part, and what it has to be for the whole to be true.
        let mut pending = vec![(whole, true)];
        while let Some((expr, holds)) = pending.pop() {
            match (&expr.kind, holds) {
                (ExprKind::Unary(UnaryOp::Not, inner), _) => pending.push((inner, !holds)),
                (ExprKind::Binary(BinaryOp::And, left, right), true)
                | (ExprKind::Binary(BinaryOp::Or, left, right), false) => {
                    self.is_simple = false;
                    pending.push((right, holds));
                    pending.push((left, holds));
                }
                _ => {
                    let threshold = Threshold::of(model, tree, expr);
                    self.thresholds.extend(threshold.map(|it| it.when(holds)));
                }
            }
        }
        self.thresholds.truncate(MOST_KEPT);
    }

    /// Notes the names and functions in `expr`.
    fn scan(&mut self, model: &Model<'a>, expr: &'a Expr) {
        for term in terms(expr) {
            match &term.kind {
                ExprKind::Name(name) => self.note_name(model, name),
                ExprKind::Call(name, _) if model.is_host_condition(name) => {
                    self.note_name(model, name);
                }
                ExprKind::Call(name, _) => {
                    self.is_random |= is_random_function(name);
                    self.is_event |= name == RECEIVED;
                }
                _ => {}
            }
        }
    }

    fn note_name(&mut self, model: &Model<'a>, name: &'a str) {
        if self.names.len() < MOST_KEPT {
            self.names.push(name);
        }
        self.costly = self.costly.or(model.costly.get(name).copied());
    }
}

fn needs_event(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Call(name, _) => name == RECEIVED,
        ExprKind::Binary(BinaryOp::And, left, right) => needs_event(left) || needs_event(right),
        ExprKind::Binary(BinaryOp::Or, left, right) => needs_event(left) && needs_event(right),
        _ => false,
    }
}

/// A literal number, or a duration in nanoseconds.
pub(super) fn number(expr: &Expr) -> Option<f64> {
    match expr.kind {
        ExprKind::Literal(Value::Int(int) | Value::Duration(int)) => Some(int as f64),
        ExprKind::Literal(Value::Float(float)) => Some(float),
        _ => None,
    }
}

/// An expression and all its parts.
pub(super) fn terms(expr: &Expr) -> impl Iterator<Item = &Expr> {
    let mut pending = vec![expr];
    std::iter::from_fn(move || {
        let expr = pending.pop()?;
        match &expr.kind {
            ExprKind::Call(_, args) => pending.extend(args.iter().rev().map(|arg| &arg.value)),
            ExprKind::Unary(_, inner) => pending.push(inner),
            ExprKind::Binary(_, left, right) => pending.extend([&**right, &**left]),
            _ => {}
        }
        Some(expr)
    })
}
