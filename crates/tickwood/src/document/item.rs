//! The top-level parts of a file.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Comments, Expr, Node};
use crate::{Span, Type};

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
        }
    }

    /// The name that it declares. A `use` line and a test declare none.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Var(variable) => Some(&variable.name),
            Self::Event(event) => Some(&event.name),
            Self::Declaration(declaration) => Some(&declaration.name),
            Self::Tree(tree) => Some(&tree.name),
            Self::Use(_) | Self::Test(_) => None,
        }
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
    /// The type after the colon.
    pub ty: Type,
    /// The literal that it starts at.
    pub value: Option<Expr>,
    /// Whether a whole group of agents has one value.
    pub shared: bool,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
}

impl VarDecl {
    /// `var name: ty`
    pub fn new(name: impl Into<String>, ty: Type) -> Self {
        Self {
            name: name.into(),
            ty,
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
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
}

impl EventDecl {
    /// `event name`
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), comments: Comments::default(), span: Span::default() }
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
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
}

impl Declaration {
    /// A node without parameters.
    pub fn new(kind: HostKind, name: impl Into<String>) -> Self {
        Self {
            kind,
            name: name.into(),
            params: Vec::new(),
            comments: Comments::default(),
            span: Span::default(),
        }
    }
}

/// A parameter of a tree or of a host's node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// The name that it declares, without backticks.
    pub name: String,
    /// The type after the colon.
    pub ty: Type,
    /// Whether it takes a variable, to write to.
    pub out: bool,
    /// The literal used when no argument is given.
    pub default: Option<Expr>,
    /// Where the name stands.
    pub span: Span,
}

impl Param {
    /// `name: ty`
    pub fn new(name: impl Into<String>, ty: Type) -> Self {
        Self { name: name.into(), ty, out: false, default: None, span: Span::default() }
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
