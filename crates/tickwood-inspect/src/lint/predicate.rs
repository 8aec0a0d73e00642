//! What the lints need to know of a predicate.

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::document::{BinaryOp, Expr, ExprKind, UnaryOp};

use super::model::{Id, Model};
use super::threshold::Threshold;
use crate::vocabulary::{RECEIVED, is_random_function, is_state_function};
use crate::words;

/// The most names and thresholds kept, so that a predicate is cheap at each of many call sites.
const MOST_KEPT: usize = 8;
/// A predicate with more terms is not taken apart.
const MOST_TERMS: usize = 64;

#[derive(Default)]
pub(super) struct Predicate<'a> {
    /// How a message shows it.
    pub title: String,
    /// The variables, conditions and queries that it reads.
    pub names: Vec<&'a str>,
    /// It has one value for good.
    pub is_constant: bool,
    /// It asks about a machine's state, so a transition changes its answer.
    pub is_about_states: bool,
    /// It rolls dice, so asking again is not the same as watching it.
    pub is_random: bool,
    /// It asks for an event, which is visible for one tick only.
    pub is_event: bool,
    /// The first event that it asks for.
    pub event: Option<&'a str>,
    /// It is false in any tick without an event.
    pub needs_event: bool,
    /// A condition or query in it that is described as costly.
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
            predicate.scan(model, entry.tree, &arg.value);
        }
        let threshold = Threshold::of_condition(model, entry.tree, &node.name, &node.args);
        predicate.is_simple = threshold.is_some();
        predicate.thresholds.extend(threshold);
        Some(predicate)
    }

    pub fn of(model: &Model<'a>, tree: usize, expr: &'a Expr) -> Self {
        let mut predicate = Self { title: words::quoted(expr), ..Self::default() };
        predicate.scan(model, tree, expr);
        predicate.is_constant =
            expr.as_literal().is_none() && model.values.of(Some(tree), expr).is_some();
        predicate.is_long = expr.walk().nth(MOST_TERMS).is_some();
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
    fn scan(&mut self, model: &Model<'a>, tree: usize, expr: &'a Expr) {
        for term in expr.walk() {
            match &term.kind {
                ExprKind::Name(name) if model.values.is_constant(Some(tree), name) => {}
                ExprKind::Name(name) => self.note_name(model, name),
                ExprKind::Call(name, _) if model.is_asked(name) => {
                    self.note_name(model, name);
                }
                ExprKind::Call(name, args) if name == RECEIVED => {
                    self.is_event = true;
                    self.event = self.event.or(args.first().and_then(|arg| arg.value.as_name()));
                }
                ExprKind::Call(name, _) => {
                    self.is_random |= is_random_function(name);
                    self.is_about_states |= is_state_function(name);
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
