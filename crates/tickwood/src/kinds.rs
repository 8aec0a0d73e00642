//! The sorts of nodes and of their parameters, which both the catalog and the IR speak of.

use alloc::string::String;

use crate::document::Expr;
use crate::{FullType, Type};

/// The broad sort of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// Has one child or more.
    Composite,
    /// Has a fixed number of children: one, or two for some, such as `ensure` and `suspend`.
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
    /// A game's function with a result. It stands in expressions, and is no node.
    Query,
    /// A call of whichever tree a variable of a slot's type names.
    SlotCall,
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
    /// For an enum or a list, all of the type. [`full_type`](Self::full_type) reads it.
    #[doc(hidden)]
    pub detail: Option<FullType>,
}

impl ParamSpec {
    /// The type of the value or variable that it takes, unless it takes something else.
    pub fn full_type(&self) -> Option<FullType> {
        let (Accepts::Value(ty) | Accepts::Out(ty)) = self.accepts else { return None };
        Some(FullType::with_detail(ty, self.detail.as_ref()))
    }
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
    /// A variable that is given each item of a list in turn.
    Item,
    /// A list of that variable's type.
    Items,
}
