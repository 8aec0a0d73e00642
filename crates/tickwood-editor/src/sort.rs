//! The sorts of thing that a button can declare, and the fields that can take one.
//!
//! A new sort is one variant here. The compiler asks for its arms, and [`Sort::fitting`] says which
//! fields offer it.

use tickwood::catalog::Signature;
use tickwood::document::{
    ConstDecl, Declaration, EnumDecl, EventDecl, Expr, HostKind, Item, SlotDecl, Tree, VarDecl,
};
use tickwood::{FullType, Type};

use crate::edit::Edit;
use crate::look::Look;
use crate::{ItemRef, NodeRef, Panel, TransitionRef};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Sort {
    Node(HostKind),
    Tree,
    Variable(FullType),
    /// A variable of the tree with this name.
    Local(String, Type),
    Event,
    Constant(FullType),
    Query(FullType),
    Enum,
    Slot,
}

impl Sort {
    pub const ACTION: Self = Self::Node(HostKind::Action);
    pub const CONDITION: Self = Self::Node(HostKind::Condition);

    /// The sorts whose name is a good value of a type, the likeliest first.
    pub fn fitting(ty: &FullType) -> Vec<Self> {
        match ty.ty() {
            Type::Bool => vec![Self::CONDITION, Self::Variable(ty.clone())],
            Type::List if ty.item().is_none() => Vec::new(),
            _ => [Self::Variable, Self::Constant, Self::Query].map(|sort| sort(ty.clone())).into(),
        }
    }

    /// A variable of each type, the most usual first.
    pub fn variables() -> Vec<Self> {
        let mut types = Type::ALL.to_vec();
        types.sort_by_key(|ty| *ty != Type::Float);
        types.into_iter().map(|ty| Self::Variable(ty.into())).collect()
    }

    /// What to call it after "New".
    pub fn noun(&self) -> String {
        match self {
            Self::Node(kind) => kind.keyword().into(),
            Self::Tree => "tree".into(),
            Self::Variable(ty) => format!("{ty} variable"),
            Self::Local(_, ty) => format!("local {ty} variable"),
            Self::Event => "event".into(),
            Self::Constant(ty) => format!("{ty} constant"),
            Self::Query(ty) => format!("{ty} query"),
            Self::Enum => "enum".into(),
            Self::Slot => "slot".into(),
        }
    }

    /// What it is for, to someone who does not know the language.
    pub fn about(&self) -> &'static str {
        match self {
            Self::Node(HostKind::Condition) => "A question that the game answers with yes or no.",
            Self::Node(HostKind::InstantAction) => "Something that the game does within one tick.",
            Self::Node(HostKind::Action) => "Something that the game does, which may take a while.",
            Self::Node(HostKind::Query) | Self::Query(_) => {
                "A question that the game answers with a value."
            }
            Self::Constant(_) => "A value with a name, which can be tuned while the game runs.",
            Self::Enum => "A type whose values are a few names.",
            Self::Slot => "A kind of tree, chosen for each agent while the game runs.",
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
            Self::Constant(_) => "constant",
            Self::Query(_) => "NewQuery",
            Self::Enum => "NewEnum",
            Self::Slot => "NewSlot",
        }
    }

    pub fn look(&self) -> Look {
        match self {
            Self::Node(kind) => Look::of(Some(&Signature::from(&Declaration::new(*kind, "")))),
            Self::Tree => Look::TREE,
            Self::Variable(_) | Self::Local(..) => Look::VARIABLE,
            Self::Event => Look::EVENT,
            Self::Constant(_) => Look::CONSTANT,
            Self::Query(_) => Self::Node(HostKind::Query).look(),
            Self::Enum => Look::ENUM,
            Self::Slot => Look::SLOT,
        }
    }

    /// The panel that lists such things. A host that hides it does not want them declared.
    pub fn panel(&self) -> Panel {
        match self {
            Self::Node(_) => Panel::Palette,
            Self::Tree => Panel::Trees,
            Self::Variable(_) | Self::Local(..) => Panel::Variables,
            Self::Event => Panel::Events,
            Self::Constant(_) | Self::Query(_) | Self::Enum => Panel::Variables,
            Self::Slot => Panel::Trees,
        }
    }

    pub fn reference(&self, name: &str) -> ItemRef {
        let name = name.to_owned();
        match self {
            Self::Node(_) | Self::Tree | Self::Query(_) => ItemRef::Node(name),
            Self::Constant(_) => ItemRef::Constant(name),
            Self::Enum | Self::Slot => ItemRef::Type(name),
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
            Self::Variable(ty) => Item::Var(VarDecl::new(name, ty.ty()).with_type(ty.clone())),
            Self::Constant(ty) => {
                Item::Const(ConstDecl::new(name, ty.clone(), Expr::literal(ty.ty().zero())))
            }
            Self::Query(ty) => {
                let mut query = Declaration::new(HostKind::Query, name);
                query.result = Some(ty.clone());
                Item::Declaration(query)
            }
            Self::Enum => Item::Enum(EnumDecl::new(name, ["First", "Second"])),
            Self::Slot => Item::Slot(SlotDecl::new(name)),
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
