//! The top-level parts of a file.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Comments, ConstDecl, EnumDecl, Expr, Node, SlotDecl};
use crate::{FullType, Span, Type};

/// A top-level part of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Item {
    /// `use "other.tw"`
    Use(Use),
    /// `var health: float = 100`
    Var(VarDecl),
    /// `event stomped`
    Event(EventDecl),
    /// `action Attack(range: float)`
    Declaration(Declaration),
    /// `tree Main { ... }`
    Tree(Tree),
    /// `test "flees when hurt" { ... }`
    Test(Test),
    /// `const courage: float = 30`
    Const(ConstDecl),
    /// `enum Stance { Calm, Wary }`
    Enum(EnumDecl),
    /// `slot Job(site: entity)`
    Slot(SlotDecl),
}

impl Item {
    /// Where its name stands, or the path of a `use` line.
    pub fn span(&self) -> Span {
        match self {
            Self::Use(line) => line.span,
            Self::Var(variable) => variable.span,
            Self::Event(event) => event.span,
            Self::Declaration(declaration) => declaration.span,
            Self::Tree(tree) => tree.span,
            Self::Test(test) => test.span,
            Self::Const(constant) => constant.span,
            Self::Enum(declared) => declared.span,
            Self::Slot(slot) => slot.span,
        }
    }

    /// The name that it declares. A `use` line and a test declare none.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Var(variable) => Some(&variable.name),
            Self::Event(event) => Some(&event.name),
            Self::Declaration(declaration) => Some(&declaration.name),
            Self::Tree(tree) => Some(&tree.name),
            Self::Const(constant) => Some(&constant.name),
            Self::Enum(declared) => Some(&declared.name),
            Self::Slot(slot) => Some(&slot.name),
            Self::Use(_) | Self::Test(_) => None,
        }
    }

    /// The parameters of a tree, node or slot, or the fields of an event.
    pub fn params(&self) -> &[Param] {
        match self {
            Self::Declaration(declaration) => &declaration.params,
            Self::Tree(tree) => &tree.params,
            Self::Event(event) => &event.fields,
            Self::Slot(slot) => &slot.params,
            Self::Use(_) | Self::Var(_) | Self::Test(_) | Self::Const(_) | Self::Enum(_) => &[],
        }
    }

    /// Whether it is an `override`.
    pub fn overrides(&self) -> bool {
        matches!(
            self,
            Self::Const(ConstDecl { overrides: true, .. })
                | Self::Tree(Tree { overrides: true, .. })
        )
    }
}

/// Brings in another file's items.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Use {
    /// Relative to the file that holds this line.
    pub path: String,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the path stands.
    pub span: Span,
}

impl Use {
    /// `use "path"`
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), comments: Comments::default(), span: Span::default() }
    }
}

/// Declares a variable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VarDecl {
    /// The name that it declares, without backticks.
    pub name: String,
    /// The type after the colon. Of an enum or a list, [`full_type`](Self::full_type) tells more.
    pub ty: Type,
    /// For an enum or a list, all of the type. [`full_type`](Self::full_type) reads the two together.
    #[doc(hidden)]
    pub detail: Option<FullType>,
    /// Where the type's name stands.
    pub type_span: Span,
    /// The constant expression that it starts at.
    pub value: Option<Expr>,
    /// Whether a whole group of agents has one value.
    pub shared: bool,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
}

impl VarDecl {
    /// Its type, with the name of an enum and the type of a list's items.
    pub fn full_type(&self) -> FullType {
        FullType::with_detail(self.ty, self.detail.as_ref())
    }

    /// The same with another type, which may be an enum or a list.
    pub fn with_type(self, ty: FullType) -> Self {
        Self { ty: ty.ty(), detail: ty.detail(), ..self }
    }

    /// `var name: ty`
    pub fn new(name: impl Into<String>, ty: Type) -> Self {
        Self {
            name: name.into(),
            ty,
            detail: None,
            type_span: Span::default(),
            value: None,
            shared: false,
            comments: Comments::default(),
            span: Span::default(),
        }
    }
}

/// Declares an event.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EventDecl {
    /// The name that it declares, without backticks.
    pub name: String,
    /// The values that each occurrence carries.
    pub fields: Vec<Param>,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
}

impl EventDecl {
    /// `event name`
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            fields: Vec::new(),
            comments: Comments::default(),
            span: Span::default(),
        }
    }
}

/// The kinds of node that a host can provide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HostKind {
    /// Reads the context and answers Success or Failure.
    Condition,
    /// May change the context, and may run for long.
    Action,
    /// An action that always finishes in the tick it starts.
    InstantAction,
    /// Has one child.
    Decorator,
    /// Has one child or more.
    Composite,
    /// Reads the context and gives a value, in an expression.
    Query,
}

impl HostKind {
    /// The words that declare it in `.tw` text.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Condition => "condition",
            Self::Action => "action",
            Self::InstantAction => "instant action",
            Self::Decorator => "decorator",
            Self::Composite => "composite",
            Self::Query => "query",
        }
    }
}

/// Declares one of the host's nodes, so that tools work without the game.
///
/// The comment above it is its doc line, and may begin with a category: `// [Combat] Swings.`
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Declaration {
    /// The keyword that declares it.
    pub kind: HostKind,
    /// The name that it declares, without backticks.
    pub name: String,
    /// Its parameters, in the order that arguments without a name take.
    pub params: Vec<Param>,
    /// The type of a query's answer.
    pub result: Option<FullType>,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
    /// Where the name of the result's type stands.
    pub type_span: Span,
}

impl Declaration {
    /// A node without parameters.
    pub fn new(kind: HostKind, name: impl Into<String>) -> Self {
        Self {
            kind,
            name: name.into(),
            params: Vec::new(),
            result: None,
            type_span: Span::default(),
            comments: Comments::default(),
            span: Span::default(),
        }
    }
}

/// A parameter of a tree, a slot or a host's node, or a field of an event.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// The name that it declares, without backticks.
    pub name: String,
    /// The type after the colon. Of an enum or a list, [`full_type`](Self::full_type) tells more.
    pub ty: Type,
    /// For an enum or a list, all of the type. [`full_type`](Self::full_type) reads the two together.
    #[doc(hidden)]
    pub detail: Option<FullType>,
    /// Where the type's name stands.
    pub type_span: Span,
    /// Whether it takes a variable, to write to.
    pub out: bool,
    /// The constant expression used when no argument is given.
    pub default: Option<Expr>,
    /// Where the name stands.
    pub span: Span,
}

impl Param {
    /// Its type, with the name of an enum and the type of a list's items.
    pub fn full_type(&self) -> FullType {
        FullType::with_detail(self.ty, self.detail.as_ref())
    }

    /// The same with another type, which may be an enum or a list.
    pub fn with_type(self, ty: FullType) -> Self {
        Self { ty: ty.ty(), detail: ty.detail(), ..self }
    }

    /// `name: ty`
    pub fn new(name: impl Into<String>, ty: Type) -> Self {
        Self {
            name: name.into(),
            ty,
            detail: None,
            type_span: Span::default(),
            out: false,
            default: None,
            span: Span::default(),
        }
    }
}

/// A named tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tree {
    /// The name that it declares, without backticks.
    pub name: String,
    /// Its parameters, in the order that arguments without a name take.
    pub params: Vec<Param>,
    /// Whether it replaces the tree of this name in the files that its own uses.
    pub overrides: bool,
    /// The slot that it fills.
    pub fills: Option<String>,
    /// Where that slot's name stands.
    pub fills_span: Span,
    /// Variables that belong to each call site.
    pub vars: Vec<VarDecl>,
    /// Its node. A half-built tree has none.
    pub root: Option<Node>,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
}

impl Tree {
    /// A tree without parameters or variables.
    pub fn new(name: impl Into<String>, root: impl Into<Option<Node>>) -> Self {
        Self {
            name: name.into(),
            params: Vec::new(),
            overrides: false,
            fills: None,
            fills_span: Span::default(),
            vars: Vec::new(),
            root: root.into(),
            comments: Comments::default(),
            span: Span::default(),
        }
    }

    /// Every node of the tree, in the order of [`Node::walk`].
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.root.iter().flat_map(Node::walk)
    }
}

/// A scenario that tools run. The engine ignores it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Test {
    /// What it shows.
    pub name: String,
    /// Its steps, which are written like nodes.
    pub steps: Vec<Node>,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
}

impl Test {
    /// A test without steps.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            steps: Vec::new(),
            comments: Comments::default(),
            span: Span::default(),
        }
    }
}
