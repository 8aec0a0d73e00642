//! Whether predicates can be true together, found by trying the values that matter.

use tickwood::document::{BinaryOp, Expr, ExprKind, UnaryOp};
use tickwood::{Type, Value};

use super::constants::number;
use super::model::Model;
use super::threshold::LevelCondition;

/// With more combinations of values than this, the answer is left open.
const MOST_TRIES: usize = 512;

/// A predicate over the unknowns of one [`Unknowns`].
pub(super) enum Formula {
    Constant(bool),
    /// An unknown, by its index, against a number.
    Compare(usize, BinaryOp, f64),
    Not(Box<Formula>),
    And(Box<[Formula; 2]>),
    Or(Box<[Formula; 2]>),
}

/// A quantity that predicates compare with numbers, or a part of one that is only true or false.
struct Unknown {
    text: String,
    is_flag: bool,
    /// A value for each stretch between the numbers that it is compared with.
    values: Vec<f64>,
    /// Each text that it is compared with stands for its index here.
    texts: Vec<String>,
}

pub(super) struct Unknowns<'m, 'a> {
    model: &'m Model<'a>,
    tree: usize,
    all: Vec<Unknown>,
}

impl<'m, 'a> Unknowns<'m, 'a> {
    pub fn new(model: &'m Model<'a>, tree: usize) -> Self {
        Self { model, tree, all: Vec::new() }
    }

    /// `expr` must be short, since this recurses.
    pub fn formula(&mut self, expr: &'a Expr) -> Formula {
        if let Some(Value::Bool(value)) = self.model.values.of(Some(self.tree), expr) {
            return Formula::Constant(value);
        }
        let comparison = match &expr.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => {
                return Formula::Not(self.formula(inner).into());
            }
            ExprKind::Binary(BinaryOp::And, left, right) => {
                return Formula::And([self.formula(left), self.formula(right)].into());
            }
            ExprKind::Binary(BinaryOp::Or, left, right) => {
                return Formula::Or([self.formula(left), self.formula(right)].into());
            }
            ExprKind::Binary(op, left, right) if op.is_comparison() => self
                .comparison(left, *op, right)
                .or_else(|| self.comparison(right, mirrored(*op), left)),
            ExprKind::Call(name, args) => LevelCondition::of(self.model, self.tree, name, args)
                .map(|level| {
                    let op = if level.is_below { BinaryOp::Less } else { BinaryOp::Greater };
                    self.compare(name, op, level.value, false)
                }),
            _ => None,
        };
        comparison.unwrap_or_else(|| {
            let index = self.index(&expr.to_string());
            self.all[index].is_flag = true;
            self.all[index].values = vec![0.0, 1.0];
            Formula::Compare(index, BinaryOp::Equal, 1.0)
        })
    }

    fn comparison(&mut self, subject: &'a Expr, op: BinaryOp, limit: &Expr) -> Option<Formula> {
        let text = subject.to_string();
        let limit = self.model.values.of(Some(self.tree), limit)?;
        if let Value::Text(word) = &limit {
            let index = self.index(&text);
            let texts = &mut self.all[index].texts;
            texts.push(word.to_string());
            let position = texts.iter().position(|known| **known == **word)?;
            return Some(self.compare(&text, op, position as f64, true));
        }
        let limit = number(&limit)?;
        // A list may be read for its length. In doubt, fewer values raise fewer findings.
        let mut variables = self.model.variables.read_by(self.tree, subject);
        let is_whole = variables.all(|it| matches!(it.ty, Type::Int | Type::List));
        Some(self.compare(&text, op, limit, is_whole))
    }

    fn compare(&mut self, subject: &str, op: BinaryOp, limit: f64, is_whole: bool) -> Formula {
        let around = if is_whole {
            [limit.ceil() - 1.0, limit.round(), limit.floor() + 1.0]
        } else {
            [limit.next_down(), limit, limit.next_up()]
        };
        let index = self.index(subject);
        let values = &mut self.all[index].values;
        values.extend(around);
        values.sort_by(f64::total_cmp);
        values.dedup();
        Formula::Compare(index, op, limit)
    }

    fn index(&mut self, text: &str) -> usize {
        self.all.iter().position(|unknown| unknown.text == text).unwrap_or_else(|| {
            let text = text.into();
            self.all.push(Unknown { text, is_flag: false, values: Vec::new(), texts: Vec::new() });
            self.all.len() - 1
        })
    }

    /// Whether values were found for which `test` is true.
    pub fn can(&self, test: impl Fn(&[f64]) -> bool) -> bool {
        let mut counts = self.all.iter().map(|unknown| unknown.values.len());
        let tries = counts.try_fold(1, usize::checked_mul).filter(|&tries| tries <= MOST_TRIES);
        let mut values = Vec::new();
        (0..tries.unwrap_or(0)).any(|mut combination| {
            values.clear();
            for unknown in &self.all {
                values.push(unknown.values[combination % unknown.values.len()]);
                combination /= unknown.values.len();
            }
            test(&values)
        })
    }

    /// Whether `formula` depends on a flag that `other` does not.
    pub fn has_own_flag(&self, formula: &Formula, other: &Formula) -> bool {
        let mut flags = (0..self.all.len()).filter(|&index| self.all[index].is_flag);
        flags.any(|flag| formula.mentions(flag) && !other.mentions(flag))
    }
}

impl Formula {
    /// `values` has one for each unknown.
    pub fn holds(&self, values: &[f64]) -> bool {
        match self {
            Self::Constant(value) => *value,
            Self::Compare(index, op, limit) => match op {
                BinaryOp::Less => values[*index] < *limit,
                BinaryOp::LessOrEqual => values[*index] <= *limit,
                BinaryOp::Greater => values[*index] > *limit,
                BinaryOp::GreaterOrEqual => values[*index] >= *limit,
                BinaryOp::Equal => values[*index] == *limit,
                _ => values[*index] != *limit,
            },
            Self::Not(inner) => !inner.holds(values),
            Self::And(sides) => sides.iter().all(|side| side.holds(values)),
            Self::Or(sides) => sides.iter().any(|side| side.holds(values)),
        }
    }

    fn mentions(&self, unknown: usize) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Compare(index, ..) => *index == unknown,
            Self::Not(inner) => inner.mentions(unknown),
            Self::And(sides) | Self::Or(sides) => sides.iter().any(|side| side.mentions(unknown)),
        }
    }
}

/// The comparison that says the same with its sides swapped.
fn mirrored(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Less => BinaryOp::Greater,
        BinaryOp::LessOrEqual => BinaryOp::GreaterOrEqual,
        BinaryOp::Greater => BinaryOp::Less,
        BinaryOp::GreaterOrEqual => BinaryOp::LessOrEqual,
        op => op,
    }
}

/// The plainest way to say that `expr` is false.
pub(super) fn negated(expr: &Expr) -> Expr {
    let (op, left, right) = match &expr.kind {
        ExprKind::Unary(UnaryOp::Not, inner) => return (**inner).clone(),
        ExprKind::Binary(op, left, right) if op.is_comparison() => (op, left, right),
        _ => return Expr::unary(UnaryOp::Not, expr.clone()),
    };
    let opposite = match op {
        BinaryOp::Less => BinaryOp::GreaterOrEqual,
        BinaryOp::LessOrEqual => BinaryOp::Greater,
        BinaryOp::Greater => BinaryOp::LessOrEqual,
        BinaryOp::GreaterOrEqual => BinaryOp::Less,
        BinaryOp::Equal => BinaryOp::NotEqual,
        _ => BinaryOp::Equal,
    };
    Expr::binary(opposite, (**left).clone(), (**right).clone())
}
