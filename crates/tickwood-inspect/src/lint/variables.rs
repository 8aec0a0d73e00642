//! Each variable's type, and how the file moves it.

use std::collections::HashMap;
use std::ops::Range;

use tickwood::catalog::{Accepts, BuiltinId};
use tickwood::document::{BinaryOp, Expr, ExprKind, Item, VarDecl};
use tickwood::{FullType, Type};

use super::constants::number;
use super::events::any_within;
use super::model::{Id, Model};
use super::names::{is_described_as_one_way, says_one_way};
use crate::vocabulary::{is_bounding_function, is_clock_function};

/// How a quantity behaves near a limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    /// A level that can go up and down in small steps.
    Wavers,
    /// It creeps over the limit in one direction only.
    OneWay,
    /// A whole count, a time, a constant, or something that cannot be told.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key<'a> {
    /// The tree that declares it, if one does.
    tree: Option<usize>,
    name: &'a str,
}

#[derive(Default)]
pub(super) struct Variables<'a>(HashMap<Key<'a>, Variable<'a>>);

pub(super) struct Variable<'a> {
    pub ty: Type,
    /// The enum or slot that it holds a member of.
    pub enum_name: Option<&'a str>,
    /// The game can write it by name.
    pub is_global: bool,
    pub is_shared: bool,
    pub is_parameter: bool,
    /// It is given a starting value.
    pub has_start: bool,
    is_described_as_one_way: bool,
    start: f64,
    is_raised: bool,
    is_lowered: bool,
    /// The nodes that write it, in order.
    writers: Vec<Id>,
}

/// What an assignment does to its variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    Raises,
    Lowers,
    /// It gives a fixed value.
    Resets,
    Unknown,
}

impl<'a> Variables<'a> {
    /// The variables, as though nothing wrote them.
    pub fn declared(model: &Model<'a>) -> Self {
        let mut variables = Self::default();
        for variable in model.catalog.variables() {
            variables.declare(model, None, variable);
        }
        for item in model.document.files().flat_map(|file| &file.items) {
            if let Item::Var(variable) = item {
                variables.declare(model, None, variable);
            }
        }
        for (index, entry) in model.trees.iter().enumerate() {
            for variable in &entry.tree.vars {
                variables.declare(model, Some(index), variable);
            }
            for param in &entry.tree.params {
                let key = Key { tree: Some(index), name: &param.name };
                let variable = Variable::new(param.ty, param.detail.as_ref());
                variables.0.insert(key, Variable { is_parameter: true, ..variable });
            }
        }
        variables
    }

    /// Adds what the nodes do to them.
    pub fn with_changes(mut self, model: &Model<'a>) -> Self {
        for id in 0..model.entries.len() {
            self.note_assignments(model, id);
            self.note_arguments(model, id);
        }
        self
    }

    fn declare(&mut self, model: &Model<'a>, tree: Option<usize>, declared: &'a VarDecl) {
        let key = Key { tree, name: &declared.name };
        let new = || Variable::new(declared.ty, declared.detail.as_ref());
        let variable = self.0.entry(key).or_insert_with(new);
        variable.is_global = tree.is_none();
        variable.is_shared = declared.shared;
        variable.has_start |= declared.value.is_some();
        variable.is_described_as_one_way |= is_described_as_one_way(declared);
        let start = declared.value.as_ref().and_then(|value| model.values.of(tree, value));
        if let Some(start) = start.as_ref().and_then(number) {
            variable.start = start;
        }
    }

    fn note_assignments(&mut self, model: &Model<'a>, id: Id) {
        let entry = &model[id];
        if !entry.is(BuiltinId::Set) {
            return;
        }
        for arg in &entry.node.args {
            if let Some(name) = &arg.name {
                self.note_write(
                    entry.tree,
                    name,
                    id,
                    Change::of(model, entry.tree, name, &arg.value),
                );
            }
        }
    }

    /// An `out` argument or an item is written, and a tree's parameter moves if its argument may.
    fn note_arguments(&mut self, model: &Model<'a>, id: Id) {
        const MOST_PARAMETERS: usize = 32;
        let entry = &model[id];
        let Some(signature) = entry.signature else { return };
        for param in signature.params.iter().take(MOST_PARAMETERS) {
            let Some(value) = entry.argument(&param.name) else { continue };
            if let (Accepts::Out(_) | Accepts::Item, Some(name)) = (param.accepts, value.as_name())
            {
                self.note_write(entry.tree, name, id, Change::Unknown);
            }
            let has_callee = entry.callees().next().is_some();
            if !has_callee || self.motion(model, entry.tree, value, None) != Motion::Wavers {
                continue;
            }
            for callee in entry.callees() {
                let key = Key { tree: Some(model[callee].tree), name: &param.name };
                if let Some(fed) = self.0.get_mut(&key) {
                    fed.is_raised = true;
                    fed.is_lowered = true;
                }
            }
        }
    }

    fn note_write(&mut self, tree: usize, name: &'a str, writer: Id, change: Change) {
        let Some(variable) = self.key(tree, name).and_then(|key| self.0.get_mut(&key)) else {
            return;
        };
        variable.is_raised |= matches!(change, Change::Raises | Change::Unknown);
        variable.is_lowered |= matches!(change, Change::Lowers | Change::Unknown);
        variable.writers.push(writer);
    }

    /// What `name`, or the `pos` of `pos.x`, means in this tree.
    fn key(&self, tree: usize, name: &'a str) -> Option<Key<'a>> {
        let vector = name.rsplit_once('.').map(|(vector, _)| vector);
        let names = std::iter::once(name).chain(vector);
        let mut keys = names.flat_map(|name| [Some(tree), None].map(|tree| Key { tree, name }));
        keys.find(|key| self.0.contains_key(key))
    }

    pub fn get(&self, tree: usize, name: &'a str) -> Option<&Variable<'a>> {
        self.0.get(&self.key(tree, name)?)
    }

    /// Whether `name` is a parameter or variable of this tree, and so means nothing in another.
    pub fn is_local(&self, tree: usize, name: &'a str) -> bool {
        self.key(tree, name).is_some_and(|key| key.tree.is_some())
    }

    /// The variables that `expr` reads.
    pub fn read_by(&self, tree: usize, expr: &'a Expr) -> impl Iterator<Item = &Variable<'a>> {
        expr.walk().filter_map(Expr::as_name).filter_map(move |name| self.get(tree, name))
    }

    /// How `expr` behaves. `limit` is the number that its one variable is compared with, if any.
    pub fn motion(
        &self,
        model: &Model<'a>,
        tree: usize,
        expr: &'a Expr,
        limit: Option<f64>,
    ) -> Motion {
        let of_term = |term: &'a Expr| match &term.kind {
            ExprKind::Name(name) => Some(match self.get(tree, name) {
                Some(variable) => variable.motion(limit),
                None => motion_of_answer(model, name),
            }),
            ExprKind::Call(name, _) => Some(motion_of_answer(model, name)),
            _ => None,
        };
        let motions: Vec<_> = expr.walk().filter_map(of_term).collect();
        let mut by_precedence = [Motion::OneWay, Motion::Wavers].into_iter();
        by_precedence.find(|motion| motions.contains(motion)).unwrap_or(Motion::Other)
    }
}

/// How the answer of a query or a function behaves.
fn motion_of_answer(model: &Model, name: &str) -> Motion {
    let Some(signature) = model.catalog.get(name) else {
        return if is_clock_function(name) { Motion::OneWay } else { Motion::Other };
    };
    match &signature.result {
        Some(_) if says_one_way(&signature.doc) => Motion::OneWay,
        Some(result) if can_waver(result.ty()) => Motion::Wavers,
        _ => Motion::Other,
    }
}

fn can_waver(ty: Type) -> bool {
    matches!(ty, Type::Float | Type::Vec2 | Type::Vec3)
}

impl<'a> Variable<'a> {
    fn new(ty: Type, detail: Option<&'a FullType>) -> Self {
        Self {
            ty,
            enum_name: detail.and_then(FullType::enum_name).filter(|_| ty == Type::Enum),
            is_shared: false,
            is_parameter: false,
            has_start: false,
            is_global: false,
            is_described_as_one_way: false,
            start: 0.0,
            is_raised: false,
            is_lowered: false,
            writers: Vec::new(),
        }
    }

    fn motion(&self, limit: Option<f64>) -> Motion {
        // Steps that lead away from the limit only make sense if the game moves it back.
        let is_one_way = match (self.is_raised, self.is_lowered) {
            (true, false) => !self.is_global || limit.is_none_or(|limit| self.start <= limit),
            (false, true) => !self.is_global || limit.is_none_or(|limit| self.start >= limit),
            _ => false,
        };
        let moves = self.is_global || self.is_raised || self.is_lowered;
        if is_one_way || self.is_described_as_one_way {
            Motion::OneWay
        } else if moves && can_waver(self.ty) {
            Motion::Wavers
        } else {
            Motion::Other
        }
    }

    pub fn is_written(&self) -> bool {
        !self.writers.is_empty()
    }

    pub fn is_written_in(&self, nodes: Range<Id>) -> bool {
        any_within(&self.writers, nodes)
    }
}

impl Change {
    /// What `name = value` does. A step that is not constant is taken to be positive.
    pub fn of(model: &Model, tree: usize, name: &str, value: &Expr) -> Self {
        let is_itself = |side: &Expr| side.as_name() == Some(name);
        let by_step = |step: &Expr, adds: bool| {
            let is_negative = model.values.number(tree, step).is_some_and(|step| step < 0.0);
            if adds == is_negative { Self::Lowers } else { Self::Raises }
        };
        match &value.kind {
            _ if model.values.of(Some(tree), value).is_some() => Self::Resets,
            ExprKind::Binary(BinaryOp::Add, left, step) if is_itself(left) => by_step(step, true),
            ExprKind::Binary(BinaryOp::Add, step, right) if is_itself(right) => by_step(step, true),
            ExprKind::Binary(BinaryOp::Subtract, left, step) if is_itself(left) => {
                by_step(step, false)
            }
            ExprKind::Call(function, args) if is_bounding_function(function) => {
                let mut changes = args.iter().map(|arg| Self::of(model, tree, name, &arg.value));
                changes.find(|change| change.is_step()).unwrap_or(Self::Unknown)
            }
            _ => Self::Unknown,
        }
    }

    pub fn is_step(self) -> bool {
        matches!(self, Self::Raises | Self::Lowers)
    }
}
