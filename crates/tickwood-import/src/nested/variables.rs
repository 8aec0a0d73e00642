//! The blackboard as variables. The files give no types, so each is worked out from its uses.

use std::collections::HashMap;

use tickwood::Type;
use tickwood::document::{Expr, ExprKind, Item, UnaryOp, VarDecl};

use super::formula;
use super::read::{NodeData, TreeFile};
use super::standard::Standard;
use crate::Result;
use crate::json::Json;
use crate::output::Output;
use crate::report::Quoted;

/// The runtimes' nodes that take values of any type, and so say nothing of a variable's.
const GENERIC_NODES: [&str; 11] = [
    "Concat",
    "Filter",
    "ForEach",
    "GetField",
    "Includes",
    "Index",
    "Listen",
    "Log",
    "Push",
    "RandomIndex",
    "SetField",
];

/// A variable whose name ends in one of these words is taken for a number.
const NUMBER_WORDS: [&str; 12] = [
    "count", "damage", "dist", "distance", "health", "hp", "index", "level", "mp", "num", "speed",
    "time",
];

pub(super) struct Variable {
    /// Its name in the document.
    pub name: String,
    pub ty: Type,
}

/// One set for the whole import, since a subtree works on its caller's blackboard.
pub(super) struct Variables(HashMap<String, Variable>);

impl Variables {
    /// Declares each variable that the files list, or that a running node uses.
    pub fn declare(files: &[TreeFile], output: &mut Output) -> Result<Self> {
        let mut inference = Inference::default();
        for declared in files.iter().flat_map(|file| &file.variables) {
            let index = inference.index(&declared.name.name, declared.name.at);
            inference.entries[index].description = &declared.description;
        }
        let nodes = || files.iter().flat_map(TreeFile::running_nodes);
        let nodes = || nodes().filter(|node| node.path.is_none());
        for node in nodes() {
            inference.note_node(node);
        }
        inference.join_by_port(nodes());
        inference.declare(output)
    }

    /// The variable that the files call `name`.
    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.0.get(name)
    }
}

/// Sorts variables into groups that must have one type.
#[derive(Default)]
struct Inference<'a> {
    entries: Vec<Entry<'a>>,
    by_name: HashMap<String, usize>,
}

struct Entry<'a> {
    name: String,
    at: Json<'a>,
    description: &'a str,
    /// Another of its group, nearer to the group's leader. The leader names itself.
    leader: usize,
    /// The type that a use requires. Only the leader's counts.
    ty: Option<Type>,
    /// Whether a formula asks if it is true, which in Lua also asks if it is set.
    is_tested: bool,
    /// Whether it is handed to one of the game's nodes.
    is_passed: bool,
}

impl<'a> Inference<'a> {
    fn index(&mut self, name: &str, at: Json<'a>) -> usize {
        if let Some(&index) = self.by_name.get(name) {
            return index;
        }
        let index = self.entries.len();
        self.by_name.insert(name.into(), index);
        self.entries.push(Entry {
            name: name.into(),
            at,
            description: "",
            leader: index,
            ty: None,
            is_tested: false,
            is_passed: false,
        });
        index
    }

    fn leader(&mut self, mut index: usize) -> usize {
        while self.entries[index].leader != index {
            // Skipping a step each time keeps later searches short.
            let above = self.entries[self.entries[index].leader].leader;
            self.entries[index].leader = above;
            index = above;
        }
        index
    }

    /// The first requirement counts. A node with another is left to the game.
    fn require(&mut self, index: usize, ty: Option<Type>) {
        let leader = self.leader(index);
        self.entries[leader].ty = self.entries[leader].ty.or(ty);
    }

    /// Gives two variables one type, unless they are known to differ.
    fn join(&mut self, first: usize, second: usize) {
        let first = self.leader(first);
        let second = self.leader(second);
        let ty = self.entries[second].ty;
        if ty.is_none() || self.entries[first].ty.is_none() {
            self.entries[second].leader = first;
            self.require(first, ty);
        }
    }

    fn note_node(&mut self, node: &NodeData<'a>) {
        for port in node.inputs.iter().chain(&node.outputs).flatten() {
            self.index(&port.name, port.at);
        }
        let input = node.first_input().map(|port| self.index(&port.name, port.at));
        let output = node.first_output().map(|port| self.index(&port.name, port.at));
        let value = node.args.get("value");
        let formula = || formula::parse(&value?.text);
        match (node.standard(), input, output) {
            (Some(standard), Some(input), _) if standard.takes_a_number() => {
                self.require(input, Some(Type::Float));
            }
            (Some(Standard::Let), Some(input), Some(output)) => self.join(input, output),
            (Some(Standard::Let), None, Some(output)) => {
                self.require(output, value.and_then(|value| value.ty()));
            }
            (Some(Standard::Check), ..) if let Some(formula) = formula() => {
                self.note_formula(&formula, Some(Type::Bool), node.at);
            }
            (Some(Standard::Cmp), ..) if let Some(formula) = formula() => {
                self.note_formula(&formula, Some(Type::Float), node.at);
            }
            (Some(Standard::Calculate), _, Some(output)) if let Some(formula) = formula() => {
                self.require(output, formula::evident_type(&formula));
                if let Some(copied) = self.note_formula(&formula, None, node.at) {
                    self.join(copied, output);
                }
            }
            _ => {}
        }
    }

    /// Notes that `expr` has to be a `wanted`. Gives the variable, if it is only that.
    fn note_formula(&mut self, expr: &Expr, wanted: Option<Type>, at: Json<'a>) -> Option<usize> {
        if let Some(name) = formula::variable(expr) {
            let index = self.index(name, at);
            if wanted == Some(Type::Bool) {
                self.entries[index].is_tested = true;
            } else {
                self.require(index, wanted);
            }
            return Some(index);
        }
        match &expr.kind {
            ExprKind::Unary(operator, operand) => {
                let ty = if *operator == UnaryOp::Not { Type::Bool } else { Type::Float };
                self.note_formula(operand, Some(ty), at);
            }
            ExprKind::Binary(operator, left, right) => {
                let ty = formula::operand_type(*operator);
                let left_variable = self.note_formula(left, ty, at);
                let right_variable = self.note_formula(right, ty, at);
                match (ty, left_variable, right_variable) {
                    (None, Some(left), Some(right)) => self.join(left, right),
                    (None, Some(left), None) => self.require(left, formula::evident_type(right)),
                    (None, None, Some(right)) => self.require(right, formula::evident_type(left)),
                    _ => {}
                }
            }
            _ => {}
        }
        None
    }

    /// Variables at the same port of the same node of the game's are of one type.
    fn join_by_port(&mut self, nodes: impl Iterator<Item = &'a NodeData<'a>>) {
        let mut first_at_port = HashMap::new();
        for node in nodes {
            if node.standard().is_some() || GENERIC_NODES.contains(&&*node.name) {
                continue;
            }
            for (is_output, ports) in [(false, &node.inputs), (true, &node.outputs)] {
                for (position, port) in ports.iter().enumerate() {
                    let Some(port) = port else { continue };
                    let index = self.index(&port.name, port.at);
                    self.entries[index].is_passed |= !is_output;
                    let key = (&node.name, is_output, position);
                    self.join(*first_at_port.entry(key).or_insert(index), index);
                }
            }
        }
    }

    fn declare(mut self, output: &mut Output) -> Result<Variables> {
        let leaders: Vec<_> = (0..self.entries.len()).map(|index| self.leader(index)).collect();
        let mut guesses = HashMap::new();
        for (entry, &leader) in self.entries.iter().zip(&leaders) {
            if let Some(ty) = entry.suggested_type() {
                guesses.entry(leader).or_insert(ty);
            }
        }
        let mut variables = HashMap::new();
        for (entry, leader) in self.entries.iter().zip(&leaders) {
            let required = self.entries[*leader].ty;
            let ty = required.or(guesses.get(leader).copied()).unwrap_or(Type::Entity);
            if required.is_none() {
                let name = Quoted(&entry.name);
                let message = format!("no use shows the type of {name}, so `{ty}` is assumed");
                output.report.warn(entry.at.warning("guessed-variable", message));
            }
            let name = declare(&entry.name, ty, entry.description, entry.at, output)?;
            variables.insert(entry.name.clone(), Variable { name, ty });
        }
        Ok(Variables(variables))
    }
}

impl Entry<'_> {
    fn suggested_type(&self) -> Option<Type> {
        if self.is_tested && !self.is_passed {
            return Some(Type::Bool);
        }
        let name = self.name.trim_end_matches(|c: char| c.is_ascii_digit());
        let starts_word = |c: char| c == '_' || c.is_uppercase();
        let last_word = name[name.rfind(starts_word).unwrap_or(0)..].trim_start_matches('_');
        let is_number = NUMBER_WORDS.iter().any(|word| word.eq_ignore_ascii_case(last_word));
        is_number.then_some(Type::Float)
    }
}

/// Adds a variable to the document, and gives the name that it has there.
pub(super) fn declare(
    wanted: &str,
    ty: Type,
    description: &str,
    at: Json,
    output: &mut Output,
) -> Result<String> {
    let name = output.name(wanted, |name| format!("{name}_"), at)?;
    let mut declaration = VarDecl::new(&name, ty);
    declaration.comments.above = output.comment(description);
    declaration.span = output.root_span(at);
    output.items.push(Item::Var(declaration));
    Ok(name)
}
