//! The description of one node.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Accepts, BuiltinId, NodeKind, ParamSpec};
use crate::FullType;
use crate::document::{Comments, Declaration, EventDecl, Expr, HostKind, Param, Tree};
use crate::ir::Builtin;

/// Who provides a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// The language.
    Builtin,
    /// The game.
    Host,
    /// A `tree` of the document.
    Tree,
    /// A variable of a slot's type, which is called like a tree.
    Slot,
}

/// Describes a node: its name, kind, parameters and purpose.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Signature {
    /// What documents call it.
    pub name: String,
    /// Whether it is a composite, an action or another sort of node.
    pub kind: NodeKind,
    /// Who provides it.
    pub origin: Origin,
    /// Which built-in it is, if the language provides it.
    pub builtin: Option<BuiltinId>,
    /// Its heading in a palette; may be empty.
    pub category: String,
    /// What it does; may be empty.
    pub doc: String,
    /// Its parameters, in positional order.
    pub params: Vec<ParamSpec>,
    /// The type of a query's answer.
    pub result: Option<FullType>,
    /// The fewest children it takes.
    pub min_children: usize,
    /// The most children it takes.
    pub max_children: usize,
}

impl Signature {
    pub(crate) fn new(name: &str, kind: NodeKind, origin: Origin) -> Self {
        let (min_children, max_children) = match kind {
            NodeKind::Composite => (1, usize::MAX),
            NodeKind::Decorator => (1, 1),
            _ => (0, 0),
        };
        Self {
            name: name.into(),
            kind,
            origin,
            builtin: None,
            category: String::new(),
            doc: String::new(),
            params: Vec::new(),
            result: None,
            min_children,
            max_children,
        }
    }

    /// The line that declares this node in a file, if it is a host's.
    pub fn declaration(&self) -> Option<Declaration> {
        let kind = match self.kind {
            _ if self.origin != Origin::Host => return None,
            NodeKind::Condition => HostKind::Condition,
            NodeKind::InstantAction => HostKind::InstantAction,
            NodeKind::Decorator => HostKind::Decorator,
            NodeKind::Composite => HostKind::Composite,
            NodeKind::Query => HostKind::Query,
            _ => HostKind::Action,
        };
        let mut declaration = Declaration::new(kind, &self.name);
        declaration.params = self.params.iter().filter_map(ParamSpec::declaration).collect();
        declaration.result.clone_from(&self.result);
        let doc = match self.category.as_str() {
            "" => self.doc.clone(),
            category => format!("[{category}] {}", self.doc),
        };
        declaration.comments.above = doc.lines().map(|l| format!(" {}", l.trim_end())).collect();
        Some(declaration)
    }

    /// The argument that `args` give for the parameter `name`, by name or by position.
    pub fn argument<'a>(&self, args: &'a [crate::document::Arg], name: &str) -> Option<&'a Expr> {
        let named = args.iter().find(|arg| arg.name.as_deref() == Some(name));
        let positional = || {
            let index = self.params.iter().position(|param| param.name == name)?;
            args.get(index).filter(|arg| arg.name.is_none())
        };
        named.or_else(positional).map(|arg| &arg.value)
    }

    /// That of a call of the variable `name`.
    pub(crate) fn of_slot(name: &str, slot: &crate::document::SlotDecl) -> Self {
        Self::new(name, NodeKind::SlotCall, Origin::Slot).described(&slot.params, &slot.comments)
    }

    /// An event's fields, as parameters that may all be left out.
    pub(crate) fn of_event(event: &EventDecl) -> Self {
        let signature = Self::new(&event.name, NodeKind::InstantAction, Origin::Host);
        let mut signature = signature.described(&event.fields, &event.comments);
        for param in &mut signature.params {
            param.default = None;
            param.required = false;
        }
        signature
    }

    fn described(mut self, params: &[Param], comments: &Comments) -> Self {
        self.params = params.iter().map(ParamSpec::from).collect();
        let lines = comments.above.iter().chain(&comments.beside);
        let doc = lines.map(|line| line.trim()).collect::<Vec<_>>().join(" ");
        let (category, doc) =
            doc.strip_prefix('[').and_then(|rest| rest.split_once(']')).unwrap_or(("", &doc));
        self.category = category.into();
        self.doc = doc.trim().into();
        self
    }
}

impl ParamSpec {
    pub(crate) fn declaration(&self) -> Option<Param> {
        let ty = self.full_type()?;
        let out = matches!(self.accepts, Accepts::Out(_));
        Some(Param {
            out,
            default: self.default.clone(),
            ..Param::new(&self.name, ty.ty()).with_type(ty)
        })
    }
}

impl Builtin {
    pub fn signature(&self) -> Signature {
        let mut signature = Signature::new(self.name, self.kind, Origin::Builtin);
        signature.builtin = self.id();
        signature.doc = self.doc.into();
        signature.category = match self.kind {
            NodeKind::Composite | NodeKind::Machine => "Composites",
            NodeKind::Decorator => "Decorators",
            _ => "Leaves",
        }
        .into();
        if !self.roles.is_empty() {
            signature.min_children = self.roles.len();
            signature.max_children = self.roles.len();
        }
        signature.params.extend(self.params.iter().map(|param| ParamSpec {
            name: param.name.into(),
            accepts: param.accepts,
            default: match param.accepts {
                Accepts::Word(words) => Some(Expr::name(words[0])),
                _ => param.default.map(|default| default()),
            },
            required: param.required,
            detail: None,
        }));
        signature
    }
}

impl From<HostKind> for NodeKind {
    fn from(kind: HostKind) -> Self {
        match kind {
            HostKind::Condition => Self::Condition,
            HostKind::Action => Self::Action,
            HostKind::InstantAction => Self::InstantAction,
            HostKind::Decorator => Self::Decorator,
            HostKind::Composite => Self::Composite,
            HostKind::Query => Self::Query,
        }
    }
}

impl From<&Declaration> for Signature {
    fn from(declaration: &Declaration) -> Self {
        let result = declaration.result.clone().filter(|_| declaration.kind == HostKind::Query);
        let signature = Self::new(&declaration.name, declaration.kind.into(), Origin::Host);
        Self { result, ..signature.described(&declaration.params, &declaration.comments) }
    }
}

impl From<&Tree> for Signature {
    fn from(tree: &Tree) -> Self {
        Self::new(&tree.name, NodeKind::Call, Origin::Tree).described(&tree.params, &tree.comments)
    }
}

impl From<&Param> for ParamSpec {
    fn from(param: &Param) -> Self {
        Self {
            name: param.name.clone(),
            accepts: if param.out { Accepts::Out(param.ty) } else { Accepts::Value(param.ty) },
            default: param.default.clone(),
            required: param.default.is_none(),
            detail: param.full_type().detail(),
        }
    }
}
