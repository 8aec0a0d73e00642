//! What the grammar allows at a cursor.

use tickwood::Type;
use tickwood::catalog::{Accepts, NodeKind, Origin};
use tickwood::document::{Machine, Tree};

use super::cursor::{Block, Cursor, Paren};
use super::scope::Scope;
use super::{Call, Completion, CompletionKind, Wanted};
use crate::test_blocks::NODE_FORMS;

const ITEMS: [&str; 11] = [
    "tree",
    "var",
    "shared",
    "event",
    "condition",
    "action",
    "instant",
    "decorator",
    "composite",
    "use",
    "test",
];
const STEPS: [&str; 10] =
    ["run", "seed", "set", "send", "answer", "then", "when_halted", "tick", "advance", "expect"];
const LITERALS: [&str; 3] = ["true", "false", "none"];

pub(super) struct Offers<'a> {
    pub cursor: &'a Cursor<'a>,
    pub scope: Scope<'a>,
    /// The call whose parenthesis the cursor stands directly in.
    pub call: Option<Call>,
    /// What has been typed of the word.
    pub typed: &'a str,
}

fn keywords(words: &[&str]) -> Vec<Completion> {
    words.iter().map(|word| Completion::new(word, CompletionKind::Keyword)).collect()
}

impl Offers<'_> {
    pub fn all(&self) -> Vec<Completion> {
        let cursor = self.cursor;
        let block = cursor.block();
        if cursor.line.is_empty() {
            return self.line_starts();
        }
        if block == Block::File || block == Block::Tree && cursor.word(0) == "var" {
            return self.in_declaration();
        }
        match (cursor.parens.last(), block) {
            (Some(_), _) if !cursor.wants_value() => Vec::new(),
            (Some(paren), Block::Test | Block::Effects) => self.in_step(paren),
            (Some(paren), _) => self.in_arguments(paren),
            (None, Block::Machine(_)) if cursor.word(0) == "any" => self.in_transition(1),
            (None, Block::State) if cursor.word(0) == "to" => self.in_transition(0),
            (None, _) => Vec::new(),
        }
    }

    fn line_starts(&self) -> Vec<Completion> {
        let nodes = || self.scope.names(Wanted::Node);
        match self.cursor.block() {
            Block::File => keywords(&ITEMS),
            Block::Tree => [nodes(), keywords(&["var"])].concat(),
            Block::Nodes => nodes(),
            Block::Machine(_) => keywords(&["state", "any"]),
            Block::State => [keywords(&["to", "enter", "exit"]), nodes()].concat(),
            Block::Test => keywords(&STEPS),
            Block::Effects => keywords(&["set", "emit", "draw"]),
        }
    }

    fn in_declaration(&self) -> Vec<Completion> {
        let is_first = self.cursor.line.len() == 1;
        match self.cursor.last_word() {
            "shared" if is_first => keywords(&["var"]),
            "instant" if is_first => keywords(&["action"]),
            ":" => keywords(&Vec::from_iter(Type::ALL.iter().map(|ty| ty.name()))),
            "=" => keywords(&LITERALS),
            _ => Vec::new(),
        }
    }

    /// `to` is the position of that word on the line.
    fn in_transition(&self, to: usize) -> Vec<Completion> {
        let cursor = self.cursor;
        match (cursor.line.len() - to, cursor.last_word()) {
            (0, _) => keywords(&["to"]),
            (1, _) => {
                let states = self.machine().into_iter().flat_map(states);
                states.chain(keywords(&["success", "failure"])).collect()
            }
            (3.., "on") => {
                [self.scope.names(Wanted::Event), keywords(&["done", "success", "failure"])]
                    .concat()
            }
            (3.., "after" | "when") => self.values(),
            _ if cursor.wants_value() => self.values(),
            _ => keywords(&["on", "after", "when"]),
        }
    }

    /// The innermost machine around the cursor.
    fn machine(&self) -> Option<&Machine> {
        let start = self.cursor.blocks.iter().rev().find_map(|block| match block {
            Block::Machine(start) => Some(*start),
            _ => None,
        })?;
        self.scope.tree?.nodes().find(|node| node.span.start == start)?.machine.as_deref()
    }

    fn in_arguments(&self, paren: &Paren) -> Vec<Completion> {
        let Some(Call { signature, param }) = &self.call else {
            return match paren.callee.as_deref() {
                Some("received") => self.scope.names(Wanted::Event),
                _ => self.values(),
            };
        };
        let starts_argument = self.cursor.starts_argument();
        if signature.params.first().is_some_and(|it| it.accepts == Accepts::Assignments) {
            let variables = || as_arguments(self.scope.names(Wanted::Variable));
            return if starts_argument { variables() } else { self.values() };
        }
        let mut offers = match param.map(|position| signature.params[position].accepts) {
            Some(Accepts::Word(words)) => keywords(words),
            Some(Accepts::Children) => keywords(&["all"]),
            Some(Accepts::Event) => self.scope.names(Wanted::Event),
            Some(Accepts::Out(ty)) => {
                let variables = self.scope.names(Wanted::Variable).into_iter();
                variables.filter(|variable| variable.ty == Some(ty)).collect()
            }
            None if starts_argument => Vec::new(),
            _ => self.values(),
        };
        if starts_argument {
            offers.extend(signature.params.iter().map(|param| {
                let ty = match param.accepts {
                    Accepts::Value(ty) | Accepts::Out(ty) => Some(ty),
                    _ => None,
                };
                Completion { ty, ..Completion::new(&param.name, CompletionKind::Argument) }
            }));
        }
        offers
    }

    fn in_step(&self, paren: &Paren) -> Vec<Completion> {
        let leaves = || self.scope.nodes(|it| it.origin == Origin::Host && it.max_children == 0);
        let all_states = || {
            let machines =
                self.scope.trees().flat_map(Tree::nodes).filter_map(|it| it.machine.as_deref());
            machines.flat_map(states).collect()
        };
        let is_first = paren.position == 0;
        match paren.callee.as_deref().unwrap_or_default() {
            "run" => self.scope.nodes(|node| node.kind == NodeKind::Call),
            "send" | "emit" => self.scope.names(Wanted::Event),
            "set" if self.cursor.starts_argument() => as_arguments(self.scope.test_variables()),
            "set" => keywords(&LITERALS),
            "answer" | "when_halted" if is_first => leaves(),
            "answer" | "then" => keywords(&["success", "failure", "running", "true", "false"]),
            "tick" | "advance" if self.cursor.starts_argument() => as_arguments(keywords(&["dt"])),
            "tick" | "advance" | "seed" | "resume" => Vec::new(),
            "actions" => leaves(),
            "in_state" => all_states(),
            form if NODE_FORMS.contains(&form) => {
                [self.scope.names(Wanted::Node), all_states()].concat()
            }
            "expect" => {
                let variables = self.with_parts(self.scope.test_variables());
                [keywords(&NODE_FORMS), keywords(&["actions", "success", "failure"]), variables]
                    .concat()
            }
            _ => self.in_arguments(paren),
        }
    }

    fn values(&self) -> Vec<Completion> {
        [self.with_parts(self.scope.names(Wanted::Value)), keywords(&LITERALS)].concat()
    }

    /// Adds `pos.x` and its like, once a dot has been typed.
    fn with_parts(&self, mut offers: Vec<Completion>) -> Vec<Completion> {
        let Some((stem, _)) = self.typed.trim_matches('`').rsplit_once('.') else { return offers };
        let axes: &[&str] = match offers.iter().find(|it| it.name == stem).and_then(|it| it.ty) {
            Some(Type::Vec2) => &["x", "y"],
            Some(Type::Vec3) => &["x", "y", "z"],
            _ => &[],
        };
        offers.extend(axes.iter().map(|axis| Completion {
            ty: Some(Type::Float),
            ..Completion::new(&format!("{stem}.{axis}"), CompletionKind::Variable)
        }));
        offers
    }
}

fn states(machine: &Machine) -> impl Iterator<Item = Completion> {
    machine.states.iter().map(|state| Completion::new(&state.name, CompletionKind::State))
}

/// The same names, each to be followed by `=`.
fn as_arguments(names: Vec<Completion>) -> Vec<Completion> {
    names.into_iter().map(|name| Completion { kind: CompletionKind::Argument, ..name }).collect()
}
