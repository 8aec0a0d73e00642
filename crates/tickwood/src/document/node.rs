//! Nodes, and the states and transitions of a machine.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::{Arg, Comments, Expr};
use crate::Span;

/// A built-in, a host's node or a call of a tree: all have this one shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// What it is, such as `sequence` or `Attack`.
    pub name: String,
    /// Its arguments, in written order.
    pub args: Vec<Arg>,
    /// The author's name for this one node.
    pub label: Option<String>,
    /// Its children. A machine has none.
    pub children: Vec<Node>,
    /// The states, if this is a `machine`.
    pub machine: Option<Box<Machine>>,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
    /// From the name to the end of the node.
    pub extent: Span,
}

impl Node {
    /// A node without arguments or children.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            args: Vec::new(),
            label: None,
            children: Vec::new(),
            machine: None,
            comments: Comments::default(),
            span: Span::default(),
            extent: Span::default(),
        }
    }

    /// A `machine` node.
    pub fn from_machine(machine: Machine) -> Self {
        Self { machine: Some(Box::new(machine)), ..Self::new("machine") }
    }

    /// Adds an argument.
    pub fn with_arg(mut self, arg: impl Into<Arg>) -> Self {
        self.args.push(arg.into());
        self
    }

    /// Adds children.
    pub fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// The nodes directly below: its children, or each state's [nodes](State::nodes) and then those of
    /// the [transitions'](Machine::transitions) blocks.
    pub fn below(&self) -> impl DoubleEndedIterator<Item = &Self> {
        let states = self.machine.iter().flat_map(|machine| &machine.states);
        let transitions = self.machine.iter().flat_map(|machine| machine.transitions());
        let blocks = transitions.flat_map(|transition| &transition.block);
        self.children.iter().chain(states.flat_map(State::nodes)).chain(blocks)
    }

    /// This node and all [below](Self::below) it, parents first.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        core::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.below().rev());
            Some(node)
        })
    }
}

/// The inside of a `machine` node.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Machine {
    /// Transitions out of every state.
    pub any: Vec<Transition>,
    /// The states. It starts in the first.
    pub states: Vec<State>,
}

impl Machine {
    /// The `any` transitions, and then each state's.
    pub fn transitions(&self) -> impl DoubleEndedIterator<Item = &Transition> {
        self.any.iter().chain(self.states.iter().flat_map(|state| &state.transitions))
    }
}

/// One state of a machine.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct State {
    /// What transitions call it. No two states of a machine have the same.
    pub name: String,
    /// Its place in the editor.
    pub at: Option<[f64; 2]>,
    /// The ways out, in the order they are tried.
    pub transitions: Vec<Transition>,
    /// Runs once on entering.
    pub enter: Option<Hook>,
    /// Runs once on leaving.
    pub exit: Option<Hook>,
    /// The nodes that run together while the machine is here.
    pub body: Vec<Node>,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
}

impl State {
    /// An empty state.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            at: None,
            transitions: Vec::new(),
            enter: None,
            exit: None,
            body: Vec::new(),
            comments: Comments::default(),
            span: Span::default(),
        }
    }

    /// The nodes of `enter`, then of `exit`, then of the body.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.enter.iter().chain(&self.exit).flat_map(|hook| &hook.nodes).chain(&self.body)
    }
}

/// An `enter` or `exit` block.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hook {
    /// Each is run once, in order.
    pub nodes: Vec<Node>,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
}

/// `to Target on trigger after duration when predicate force { block }`
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// Where it leads.
    pub to: Target,
    /// The `on` clause.
    pub on: Option<Trigger>,
    /// The `after` clause.
    pub after: Option<Expr>,
    /// The `when` clause.
    pub when: Option<Expr>,
    /// Whether it halts the state's body at once, and waits for no `commit` or `wind_down`.
    pub force: bool,
    /// Each is run once, after `exit` and before `enter`.
    pub block: Vec<Node>,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the target stands.
    pub span: Span,
    /// Where the name after `on` stands.
    pub on_span: Span,
}

impl Transition {
    /// A transition without clauses, which always holds.
    pub fn new(to: Target) -> Self {
        Self {
            to,
            on: None,
            after: None,
            when: None,
            force: false,
            block: Vec::new(),
            comments: Comments::default(),
            span: Span::default(),
            on_span: Span::default(),
        }
    }
}

/// Where a transition leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// To the state with this name.
    State(String),
    /// The machine succeeds.
    Success,
    /// The machine fails.
    Failure,
}

impl Target {
    /// What `to name` means.
    pub fn named(name: &str) -> Self {
        match name {
            "success" => Self::Success,
            "failure" => Self::Failure,
            state => Self::State(state.into()),
        }
    }

    /// The word after `to`.
    pub fn name(&self) -> &str {
        match self {
            Self::State(name) => name,
            Self::Success => "success",
            Self::Failure => "failure",
        }
    }
}

/// What a transition's `on` waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// The event with this name.
    Event(String),
    /// Every node of the state's body has finished.
    Done,
    /// All have succeeded.
    Success,
    /// All have finished, and one or more failed.
    Failure,
}

impl Trigger {
    /// What `on name` means.
    pub fn named(name: &str) -> Self {
        match name {
            "done" => Self::Done,
            "success" => Self::Success,
            "failure" => Self::Failure,
            event => Self::Event(event.into()),
        }
    }

    /// The word after `on`.
    pub fn name(&self) -> &str {
        match self {
            Self::Event(name) => name,
            Self::Done => "done",
            Self::Success => "success",
            Self::Failure => "failure",
        }
    }
}
