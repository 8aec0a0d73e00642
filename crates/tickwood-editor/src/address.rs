//! Ways to point at a part of a document.

use serde::{Deserialize, Serialize};
use tickwood::document::Item;
use tickwood::names::Symbol;

/// A node: its tree, and its position in [`Tree::nodes`](tickwood::document::Tree::nodes).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NodeRef {
    /// The tree's name.
    pub tree: String,
    /// The position, from 0 for the root.
    pub index: usize,
}

impl NodeRef {
    /// Node number `index` of `tree`.
    pub fn new(tree: impl Into<String>, index: usize) -> Self {
        Self { tree: tree.into(), index }
    }

    /// State number `index` of this node, which is a machine.
    pub fn state(&self, index: usize) -> StateRef {
        StateRef { machine: self.clone(), index }
    }
}

/// A state of a machine.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StateRef {
    /// The `machine` node.
    pub machine: NodeRef,
    /// The position among its states.
    pub index: usize,
}

/// A node or a state: what can have a status or a breakpoint.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Part {
    /// A node.
    Node(NodeRef),
    /// A state.
    State(StateRef),
}

impl Part {
    /// The node itself, or the state's machine.
    pub fn node(&self) -> &NodeRef {
        match self {
            Self::Node(node) => node,
            Self::State(state) => &state.machine,
        }
    }
}

impl From<NodeRef> for Part {
    fn from(node: NodeRef) -> Self {
        Self::Node(node)
    }
}

impl From<StateRef> for Part {
    fn from(state: StateRef) -> Self {
        Self::State(state)
    }
}

/// A transition of a machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TransitionRef {
    /// The `machine` node.
    pub machine: NodeRef,
    /// The position of the state that it leaves, or `None` for an `any` transition.
    pub from: Option<usize>,
    /// The position among that state's transitions.
    pub index: usize,
}

/// Something that a document declares by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ItemRef {
    /// A tree, or a declared node of the game.
    Node(String),
    /// An event.
    Event(String),
    /// A variable.
    Var {
        /// The tree that it belongs to, if it is not the file's.
        tree: Option<String>,
        /// Its name.
        name: String,
    },
    /// A parameter.
    Param {
        /// The tree, declared node or slot that it belongs to.
        owner: String,
        /// Its name.
        name: String,
    },
    /// A constant.
    Constant(String),
    /// An enum or a slot.
    Type(String),
    /// A member of an enum.
    Member {
        /// The enum.
        enum_name: String,
        /// Its name.
        name: String,
    },
    /// A field of an event.
    Field {
        /// The event.
        event: String,
        /// Its name.
        name: String,
    },
}

impl ItemRef {
    /// The name itself.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Node(name) | Self::Event(name) | Self::Constant(name) | Self::Type(name) => name,
            Self::Var { name, .. }
            | Self::Param { name, .. }
            | Self::Member { name, .. }
            | Self::Field { name, .. } => name,
        }
    }

    /// The name that a top-level item declares.
    pub(crate) fn of(item: &Item) -> Option<Self> {
        match item {
            Item::Tree(tree) => Some(Self::Node(tree.name.clone())),
            Item::Declaration(declaration) => Some(Self::Node(declaration.name.clone())),
            Item::Event(event) => Some(Self::Event(event.name.clone())),
            Item::Var(var) => Some(Self::Var { tree: None, name: var.name.clone() }),
            Item::Const(constant) => Some(Self::Constant(constant.name.clone())),
            Item::Enum(_) | Item::Slot(_) => Some(Self::Type(item.name()?.into())),
            _ => None,
        }
    }

    /// Whether `item` declares it, as a whole or as one of its parts.
    pub(crate) fn belongs_to(&self, item: &Item) -> bool {
        match (self, item) {
            (Self::Var { tree: Some(owner), .. }, Item::Tree(tree)) => tree.name == *owner,
            (Self::Param { owner, .. }, Item::Tree(_) | Item::Declaration(_) | Item::Slot(_))
            | (Self::Member { enum_name: owner, .. }, Item::Enum(_))
            | (Self::Field { event: owner, .. }, Item::Event(_)) => item.name() == Some(owner),
            _ => item.name() == Some(self.as_str()) && Self::of(item).as_ref() == Some(self),
        }
    }

    /// What the project calls it.
    pub(crate) fn symbol(&self) -> Symbol {
        let name = self.as_str().into();
        match self {
            Self::Node(_) => Symbol::Node(name),
            Self::Event(_) => Symbol::Event(name),
            Self::Var { tree: None, .. } => Symbol::Variable(name),
            Self::Var { tree: Some(tree), .. } => {
                Symbol::Local { tree: tree.as_str().into(), name }
            }
            Self::Param { owner, .. } => Symbol::Param { owner: owner.as_str().into(), name },
            Self::Constant(_) => Symbol::Constant(name),
            Self::Type(_) => Symbol::Type(name),
            Self::Member { enum_name, .. } => {
                Symbol::Member { enum_name: enum_name.as_str().into(), name }
            }
            Self::Field { event, .. } => Symbol::Field { event: event.as_str().into(), name },
        }
    }

    /// The same thing under another name.
    pub(crate) fn renamed(&self, to: &str) -> Self {
        let mut renamed = self.clone();
        match &mut renamed {
            Self::Node(name) | Self::Event(name) | Self::Constant(name) | Self::Type(name) => {
                *name = to.into()
            }
            Self::Var { name, .. }
            | Self::Param { name, .. }
            | Self::Member { name, .. }
            | Self::Field { name, .. } => *name = to.into(),
        }
        renamed
    }
}

/// What the user has picked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Selection {
    /// Nothing.
    #[default]
    Nothing,
    /// One node or more.
    Nodes(Vec<NodeRef>),
    /// A state.
    State(StateRef),
    /// A transition.
    Transition(TransitionRef),
    /// Something that the document declares.
    Item(ItemRef),
}

impl Selection {
    /// The selected nodes.
    pub fn nodes(&self) -> &[NodeRef] {
        match self {
            Self::Nodes(nodes) => nodes,
            _ => &[],
        }
    }

    /// The node, if exactly one is selected.
    pub fn node(&self) -> Option<&NodeRef> {
        match self.nodes() {
            [node] => Some(node),
            _ => None,
        }
    }

    /// The node or state, if exactly one is selected.
    pub fn part(&self) -> Option<Part> {
        match self {
            Self::State(state) => Some(state.clone().into()),
            _ => self.node().cloned().map(Part::Node),
        }
    }

    /// The first node, or the machine of the state or transition.
    pub(crate) fn anchor(&self) -> Option<&NodeRef> {
        match self {
            Self::State(StateRef { machine, .. }) => Some(machine),
            Self::Transition(TransitionRef { machine, .. }) => Some(machine),
            _ => self.nodes().first(),
        }
    }

    pub(crate) fn of(nodes: Vec<NodeRef>) -> Self {
        if nodes.is_empty() { Self::Nothing } else { Self::Nodes(nodes) }
    }
}

impl From<NodeRef> for Selection {
    fn from(node: NodeRef) -> Self {
        Self::Nodes(vec![node])
    }
}

impl From<StateRef> for Selection {
    fn from(state: StateRef) -> Self {
        Self::State(state)
    }
}

impl From<Part> for Selection {
    fn from(part: Part) -> Self {
        match part {
            Part::Node(node) => node.into(),
            Part::State(state) => state.into(),
        }
    }
}
