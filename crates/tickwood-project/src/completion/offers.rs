//! What the grammar allows at a cursor.

use tickwood::catalog::{Accepts, NodeKind, Origin};
use tickwood::document::{Machine, Tree};
use tickwood::{FullType, Type};

use super::cursor::{Block, Cursor, Paren};
use super::scope::{Scope, functions};
use super::{Call, Completion, CompletionKind, Wanted};
use crate::file::spelled;
use crate::test_blocks::NODE_FORMS;
use crate::vocabulary::{self, Word};

const ITEMS: [&str; 16] = [
    "tree",
    "var",
    "shared",
    "const",
    "enum",
    "slot",
    "override",
    "event",
    "query",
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
/// The functions that have no value in a constant.
const NEED_AN_AGENT: [&str; 8] =
    ["random", "chance", "received", "latch", "dt", "age", "time_in_state", "in_state"];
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

/// The same, each with what `lookup` says of it.
fn described(words: &[&str], lookup: fn(&str) -> Option<&'static Word>) -> Vec<Completion> {
    let mut offers = keywords(words);
    for offer in &mut offers {
        offer.doc = lookup(&offer.name).map_or("", |word| word.doc).into();
    }
    offers
}

impl Offers<'_> {
    pub fn all(&self) -> Vec<Completion> {
        let cursor = self.cursor;
        let block = cursor.block();
        if block == Block::Members {
            return Vec::new();
        }
        if cursor.line.is_empty() {
            return self.line_starts();
        }
        // A part of a vector that is no bare name, as in `route[0].x`.
        if cursor.last_word() == "." {
            return keywords(&["x", "y", "z"]);
        }
        if self.typed == "." {
            return keywords(&[".x", ".y", ".z"]);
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

    /// That of the name which the value is assigned to or compared with, or else of its parameter.
    pub fn wanted_type(&self) -> Option<FullType> {
        let cursor = self.cursor;
        let of_param = self.call.as_ref().and_then(|call| {
            let param = &call.signature.params[call.param?];
            param.full_type().filter(|_| cursor.starts_argument() || cursor.last_word() == "=")
        });
        of_param.or_else(|| {
            let is_compared = matches!(cursor.last_word(), "=" | "==" | "!=");
            let name = spelled(cursor.word(cursor.line.len().checked_sub(2)?));
            let mut values = self.scope.names(Wanted::Value).into_iter();
            values.find(|it| is_compared && it.name == name)?.full_type
        })
    }

    fn line_starts(&self) -> Vec<Completion> {
        let nodes = || self.scope.names(Wanted::Node);
        match self.cursor.block() {
            Block::File => described(&ITEMS, vocabulary::keyword),
            Block::Tree => [nodes(), keywords(&["var"])].concat(),
            Block::Members => Vec::new(),
            Block::Nodes => nodes(),
            Block::Machine(_) => keywords(&["state", "any"]),
            Block::State => [keywords(&["to", "enter", "exit"]), nodes()].concat(),
            Block::Test => described(&STEPS, vocabulary::step),
            Block::Effects => keywords(&["set", "emit", "draw"]),
        }
    }

    fn in_declaration(&self) -> Vec<Completion> {
        let cursor = self.cursor;
        if cursor.wants_type() {
            return self.scope.names(Wanted::Type);
        }
        if cursor.is_in_value() && cursor.wants_value() {
            return self.constant_values();
        }
        let is_first = cursor.line.len() == 1;
        let overrides = cursor.word(0) == "override";
        let keyword = usize::from(overrides);
        let is_after_tree_name = cursor.word(keyword) == "tree"
            && cursor.line.len() > keyword + 1
            && cursor.parens.is_empty();
        match cursor.last_word() {
            "shared" if is_first => keywords(&["var"]),
            "instant" if is_first => keywords(&["action"]),
            "override" if is_first => keywords(&["const", "tree"]),
            word if overrides && cursor.line.len() == 2 => self.scope.overridable(word == "tree"),
            "fills" if is_after_tree_name && cursor.line.len() > keyword + 2 => self.scope.slots(),
            word if is_after_tree_name && (word == ")" || cursor.line.len() == keyword + 2) => {
                keywords(&["fills"])
            }
            _ => Vec::new(),
        }
    }

    fn constant_values(&self) -> Vec<Completion> {
        let constants = self.with_parts(self.scope.names(Wanted::Constant));
        [keywords(&LITERALS), constants, pure_functions()].concat()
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
            _ => described(&["on", "after", "when", "force"], vocabulary::keyword),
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
                Some("in_state") => self.scope.tree.into_iter().flat_map(states_in).collect(),
                _ => self.values(),
            };
        };
        let starts_argument = self.cursor.starts_argument();
        if signature.params.first().is_some_and(|it| it.accepts == Accepts::Assignments) {
            let variables = || as_arguments(self.scope.names(Wanted::Variable));
            return if starts_argument { variables() } else { self.values() };
        }
        let param = param.map(|position| &signature.params[position]);
        let variables = || self.scope.names(Wanted::Variable).into_iter();
        let mut offers = match param.map(|param| param.accepts) {
            Some(Accepts::Word(words)) => keywords(words),
            Some(Accepts::Children) => keywords(&["all"]),
            Some(Accepts::Event) => self.scope.names(Wanted::Event),
            Some(Accepts::Out(_)) => {
                let ty = param.and_then(|param| param.full_type());
                variables().filter(|variable| variable.full_type == ty).collect()
            }
            Some(Accepts::Item) => variables().filter(|it| it.ty != Some(Type::List)).collect(),
            None if starts_argument => Vec::new(),
            _ => self.values(),
        };
        if starts_argument {
            offers.extend(signature.params.iter().map(|param| {
                Completion::new(&param.name, CompletionKind::Argument).of_type(param.full_type())
            }));
        }
        offers
    }

    fn in_step(&self, paren: &Paren) -> Vec<Completion> {
        let leaves = || self.scope.nodes(|it| it.origin == Origin::Host && it.max_children == 0);
        let all_states = || self.scope.trees().flat_map(states_in).collect();
        let is_first = paren.position == 0;
        match paren.callee.as_deref().unwrap_or_default() {
            "run" => self.scope.nodes(|node| node.kind == NodeKind::Call),
            "send" | "emit" | "emitted" => self.scope.names(Wanted::Event),
            "set" if self.cursor.starts_argument() => as_arguments(self.scope.test_variables()),
            "set" => self.constant_values(),
            "answer" if is_first => leaves(),
            "when_halted" | "actions" => self.scope.nodes(|it| {
                let is_action = matches!(it.kind, NodeKind::Action | NodeKind::InstantAction);
                it.origin == Origin::Host && is_action
            }),
            "answer" if self.answers(NodeKind::Query) => self.constant_values(),
            "answer" if self.answers(NodeKind::Condition) => keywords(&["true", "false"]),
            "answer" if self.answers(NodeKind::InstantAction) => keywords(&["success", "failure"]),
            "answer" => keywords(&["success", "failure", "running"]),
            "then" => keywords(&["success", "failure", "running", "true", "false"]),
            "tick" | "advance" if self.cursor.starts_argument() => as_arguments(keywords(&["dt"])),
            "tick" | "advance" | "seed" | "resume" => Vec::new(),
            "in_state" => all_states(),
            form if NODE_FORMS.contains(&form) => {
                let queries = self.scope.nodes(|it| form == "ran" && it.kind == NodeKind::Query);
                [self.scope.names(Wanted::Node), queries, all_states()].concat()
            }
            "expect" => {
                let mut values = self.scope.names(Wanted::Value);
                values.retain(|it| {
                    use CompletionKind::{Constant, Field, Member};
                    matches!(it.kind, Constant | Member | Field)
                });
                let values = self.with_parts([self.scope.test_variables(), values].concat());
                let others = keywords(&["actions", "emitted", "success", "failure"]);
                [described(&NODE_FORMS, vocabulary::step), others, values, pure_functions()]
                    .concat()
            }
            _ => self.in_arguments(paren),
        }
    }

    /// Whether the step is `answer` for a leaf of this kind.
    fn answers(&self, kind: NodeKind) -> bool {
        let leaf = spelled(self.cursor.word(2));
        !self.scope.nodes(|it| it.kind == kind && it.name == leaf).is_empty()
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
        offers.extend(axes.iter().map(|axis| {
            let part = Completion::new(&format!("{stem}.{axis}"), CompletionKind::Variable);
            part.of_type(Some(Type::Float.into()))
        }));
        offers
    }
}

fn pure_functions() -> Vec<Completion> {
    let mut functions = functions();
    functions.retain(|function| !NEED_AN_AGENT.contains(&function.name.as_str()));
    functions
}

fn states_in(tree: &Tree) -> impl Iterator<Item = Completion> {
    tree.nodes().filter_map(|node| node.machine.as_deref()).flat_map(states)
}

fn states(machine: &Machine) -> impl Iterator<Item = Completion> {
    machine.states.iter().map(|state| Completion::new(&state.name, CompletionKind::State))
}

/// The same names, each to be followed by `=`.
fn as_arguments(names: Vec<Completion>) -> Vec<Completion> {
    names.into_iter().map(|name| Completion { kind: CompletionKind::Argument, ..name }).collect()
}
