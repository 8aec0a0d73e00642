//! The values of the expressions that never change.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;

use tickwood::document::{Expr, ExprKind, Item};
use tickwood::names::Constants;
use tickwood::{Catalog, Document, Value};

use crate::vocabulary::is_constant_function;

pub(super) struct Values<'a> {
    document: &'a Document,
    catalog: &'a Catalog,
    /// The names of constants, enums and slots.
    names: HashSet<&'a str>,
    /// The variables and parameters, which hide those. A tree's own have its index.
    variables: HashSet<(Option<usize>, &'a str)>,
    /// Made when the first is asked for.
    checker: OnceCell<RefCell<Constants<'a>>>,
}

impl<'a> Values<'a> {
    pub fn new(document: &'a Document, catalog: &'a Catalog) -> Self {
        let mut names = HashSet::new();
        let mut variables: HashSet<_> = catalog.variables().map(|it| (None, &*it.name)).collect();
        for item in document.files().flat_map(|file| &file.items).chain(catalog.types()) {
            match item {
                Item::Const(_) | Item::Enum(_) | Item::Slot(_) => names.extend(item.name()),
                Item::Var(variable) => _ = variables.insert((None, &variable.name)),
                _ => {}
            }
        }
        Self { document, catalog, names, variables, checker: OnceCell::new() }
    }

    /// Notes a variable or parameter of the tree with this index.
    pub fn hide(&mut self, tree: usize, name: &'a str) {
        self.variables.insert((Some(tree), name));
    }

    /// Whether `name` is a constant, a part of one, or a member.
    pub fn is_constant(&self, tree: Option<usize>, name: &str) -> bool {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let is_variable =
            |name| [tree, None].iter().any(|&tree| self.variables.contains(&(tree, name)));
        (self.names.contains(name) || self.names.contains(stem))
            && !is_variable(name)
            && !is_variable(stem)
    }

    /// The value of an expression of this tree, or of none, if it is constant. An `override` counts.
    pub fn of(&self, tree: Option<usize>, expr: &Expr) -> Option<Value> {
        if let Some(literal) = expr.as_literal() {
            return Some(literal);
        }
        // The checker would refuse any other too, but only after a search for what was meant.
        let is_constant = |term: &Expr| match &term.kind {
            ExprKind::Name(name) => self.is_constant(tree, name),
            ExprKind::Call(name, _) => is_constant_function(name),
            _ => true,
        };
        if !expr.walk().all(is_constant) {
            return None;
        }
        let new = || RefCell::new(Constants::new(self.document, self.catalog));
        self.checker.get_or_init(new).borrow_mut().value(expr, None, None).ok()
    }

    /// The same for a number, or a duration in nanoseconds.
    pub fn number(&self, tree: usize, expr: &Expr) -> Option<f64> {
        number(&self.of(Some(tree), expr)?)
    }
}

pub(super) fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Int(int) | Value::Duration(int) => Some(int as f64),
        Value::Float(float) => Some(float),
        _ => None,
    }
}
