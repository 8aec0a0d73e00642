//! The sorts of thing that a button can declare, and the fields that can take one.
//!
//! A new sort is one variant here. The compiler asks for its arms, and [`Sort::fitting`] says which
//! fields offer it.

use tickwood::Type;
use tickwood::catalog::{Accepts, Signature};
use tickwood::document::{Declaration, EventDecl, HostKind, Item, Tree, VarDecl};

use crate::edit::Edit;
use crate::look::Look;
use crate::{ItemRef, NodeRef, Panel, TransitionRef};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Sort {
    Node(HostKind),
    Tree,
    Variable(Type),
    /// A variable of the tree with this name.
    Local(String, Type),
    Event,
}

impl Sort {
    pub const ACTION: Self = Self::Node(HostKind::Action);
    pub const CONDITION: Self = Self::Node(HostKind::Condition);

    /// The sorts whose name is a good argument for a parameter, the likeliest first.
    pub fn fitting(accepts: Accepts) -> Vec<Self> {
        match accepts {
            Accepts::Value(Type::Bool) => vec![Self::CONDITION, Self::Variable(Type::Bool)],
            Accepts::Value(ty) | Accepts::Out(ty) => vec![Self::Variable(ty)],
            Accepts::Event => vec![Self::Event],
            Accepts::Assignments => Self::variables(),
            _ => Vec::new(),
        }
    }

    /// A variable of each type, the most usual first.
    pub fn variables() -> Vec<Self> {
        let mut types = Type::ALL.to_vec();
        types.sort_by_key(|ty| *ty != Type::Float);
        types.into_iter().map(Self::Variable).collect()
    }

    /// What to call it after "New".
    pub fn noun(&self) -> String {
        match self {
            Self::Node(kind) => kind.keyword().into(),
            Self::Tree => "tree".into(),
            Self::Variable(ty) => format!("{ty} variable"),
            Self::Local(_, ty) => format!("local {ty} variable"),
            Self::Event => "event".into(),
        }
    }

    /// What it is for, to someone who does not know the language.
    pub fn about(&self) -> &'static str {
        match self {
            Self::Node(HostKind::Condition) => "A question that the game answers with yes or no.",
            Self::Node(HostKind::InstantAction) => "Something that the game does within one tick.",
            Self::Node(HostKind::Action) => "Something that the game does, which may take a while.",
            Self::Node(_) => "A node of the game's that runs the nodes below it.",
            Self::Tree => "A branch with a name, which other trees can call.",
            Self::Variable(_) | Self::Local(..) => "A value that each agent remembers.",
            Self::Event => "A signal that the game or the agent itself sends.",
        }
    }

    /// The name that it has until the user gives it one.
    pub fn stem(&self) -> &'static str {
        match self {
            Self::Node(HostKind::Condition) => "NewCondition",
            Self::Node(_) => "NewAction",
            Self::Tree => "NewTree",
            Self::Variable(_) => "variable",
            Self::Local(..) => "local",
            Self::Event => "signal",
        }
    }

    pub fn look(&self) -> Look {
        match self {
            Self::Node(kind) => Look::of(Some(&Signature::from(&Declaration::new(*kind, "")))),
            Self::Tree => Look::TREE,
            Self::Variable(_) | Self::Local(..) => Look::VARIABLE,
            Self::Event => Look::EVENT,
        }
    }

    /// The panel that lists such things. A host that hides it does not want them declared.
    pub fn panel(&self) -> Panel {
        match self {
            Self::Node(_) => Panel::Palette,
            Self::Tree => Panel::Trees,
            Self::Variable(_) | Self::Local(..) => Panel::Variables,
            Self::Event => Panel::Events,
        }
    }

    pub fn reference(&self, name: &str) -> ItemRef {
        let name = name.to_owned();
        match self {
            Self::Node(_) | Self::Tree => ItemRef::Node(name),
            Self::Variable(_) => ItemRef::Var { tree: None, name },
            Self::Local(tree, _) => ItemRef::Var { tree: Some(tree.clone()), name },
            Self::Event => ItemRef::Event(name),
        }
    }

    /// The edit that declares one.
    pub fn declaration(&self, name: &str) -> Edit {
        Edit::AddItem(match self {
            Self::Node(kind) => Item::Declaration(Declaration::new(*kind, name)),
            Self::Tree => Item::Tree(Tree::new(name, None)),
            Self::Variable(ty) => Item::Var(VarDecl::new(name, *ty)),
            Self::Local(tree, ty) => return Edit::AddLocal(tree.clone(), VarDecl::new(name, *ty)),
            Self::Event => Item::Event(EventDecl::new(name)),
        })
    }
}

/// A field of the inspector that a name or an expression can be put in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Argument {
        node: NodeRef,
        param: String,
    },
    /// The value in one of the assignments of a `set` node.
    Assigned {
        node: NodeRef,
        index: usize,
    },
    /// The variable of an assignment that a `set` node is to get.
    NewAssignment(NodeRef),
    On(TransitionRef),
    After(TransitionRef),
    When(TransitionRef),
}
