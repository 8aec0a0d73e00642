//! The sorts of nodes and of their parameters, which both the catalog and the IR speak of.

use alloc::string::String;

use crate::Type;
use crate::document::Expr;

/// The broad sort of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// Has one child or more.
    Composite,
    /// Has a fixed number of children: one, or two for `sensor` and `ensure`.
    Decorator,
    /// A leaf that changes nothing and never answers Running.
    Condition,
    /// A leaf that may answer Running.
    Action,
    /// A leaf that always finishes in the tick it starts.
    InstantAction,
    /// A state machine.
    Machine,
    /// One state of a machine. Only a compiled behavior counts states as nodes.
    State,
    /// A call of a tree.
    Call,
}

/// Describes one parameter of a node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParamSpec {
    /// The name that an argument can give for it.
    pub name: String,
    /// What an argument may be.
    pub accepts: Accepts,
    /// What stands in for a missing argument.
    pub default: Option<Expr>,
    /// Whether an argument must be given.
    pub required: bool,
}

/// What an argument may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Accepts {
    /// An expression of this type.
    Value(Type),
    /// A variable of this type, to write to.
    Out(Type),
    /// An event's name.
    Event,
    /// One of these words.
    Word(&'static [&'static str]),
    /// A number of children, or `all`.
    Children,
    /// Any number of `variable = expression` arguments.
    Assignments,
}
