//! What each node name means: the one description behind checks, palettes and reference pages.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::document::{
    Comments, Declaration, Document, EventDecl, Expr, HostKind, Item, Node, Param, Tree, VarDecl,
};
use crate::ir::Builtin;
pub use crate::kinds::{Accepts, NodeKind, ParamSpec};
pub use crate::nodes::BuiltinId;

/// The nodes that a document can name: built-ins, a host's nodes and trees.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalog {
    signatures: Vec<Signature>,
    by_name: BTreeMap<String, usize>,
    variables: Vec<VarDecl>,
    events: Vec<String>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self::new()
    }
}

impl Catalog {
    /// The built-in nodes.
    pub fn new() -> Self {
        let mut catalog = Self {
            signatures: Vec::new(),
            by_name: BTreeMap::new(),
            variables: Vec::new(),
            events: Vec::new(),
        };
        crate::nodes::ALL.iter().for_each(|builtin| catalog.insert(builtin.signature()));
        catalog
    }

    /// This catalog plus the declarations and trees of `document` and the files it uses.
    pub fn with_document(&self, document: &Document) -> Self {
        let mut catalog = self.clone();
        for item in document.files().flat_map(|file| &file.items) {
            let mut signature = match item {
                Item::Declaration(declaration) => Signature::from(declaration),
                Item::Tree(tree) => Signature::from(tree),
                _ => continue,
            };
            // A bare declaration of a node that the host describes keeps the description.
            if let Some(host) = self.get(&signature.name)
                && host.origin == signature.origin
                && signature.doc.is_empty()
            {
                signature.doc = host.doc.clone();
                signature.category = host.category.clone();
            }
            catalog.insert(signature);
        }
        catalog
    }

    /// What a node with this name is. A host's or a file's name shadows a built-in.
    pub fn get(&self, name: &str) -> Option<&Signature> {
        self.by_name.get(name).map(|&index| &self.signatures[index])
    }

    /// Which built-in a document's node is, unless the host or a file has taken its name.
    ///
    /// The catalog should [include](Self::with_document) the node's document.
    pub fn builtin(&self, node: &Node) -> Option<BuiltinId> {
        // The grammar makes a machine, so no name can shadow it.
        if node.machine.is_some() {
            return Some(BuiltinId::Machine);
        }
        self.get(&node.name)?.builtin
    }

    /// Every node: the built-ins, then the rest in the order they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Signature> {
        self.signatures.iter()
    }

    /// The variables that the host gives every behavior.
    pub fn variables(&self) -> impl Iterator<Item = &VarDecl> {
        self.variables.iter()
    }

    /// The events that the host gives every behavior.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.events.iter().map(String::as_str)
    }

    /// The nodes, variables and events that a host's manifest declares, as that host would offer them.
    pub fn from_manifest(manifest: &Document) -> Self {
        let mut catalog = Self::new();
        for item in manifest.files().flat_map(|file| &file.items) {
            match item {
                Item::Declaration(declaration) => catalog.insert(declaration.into()),
                item => catalog.insert_data(item),
            }
        }
        catalog
    }

    /// The declarations of all that the host offers; see [`Library::manifest`](crate::Library::manifest).
    pub fn manifest(&self) -> Document {
        let variables = self.variables().cloned().map(Item::Var);
        let events = self.events().map(|event| Item::Event(EventDecl::new(event)));
        let nodes = self.iter().filter_map(Signature::declaration).map(|mut declaration| {
            declaration.comments.gap = !declaration.comments.above.is_empty();
            Item::Declaration(declaration)
        });
        Document { items: variables.chain(events).chain(nodes).collect(), ..Document::default() }
    }

    pub(crate) fn include(&mut self, other: &Self) {
        other.iter().filter(|it| it.origin == Origin::Host).for_each(|it| self.insert(it.clone()));
        other.variables().for_each(|variable| self.insert_variable(variable.clone()));
        other.events().for_each(|event| self.insert_event(event));
    }

    /// Takes any declaration but a node's.
    pub(crate) fn insert_data(&mut self, item: &Item) {
        match item {
            Item::Var(variable) => self.insert_variable(variable.clone()),
            Item::Event(event) => self.insert_event(&event.name),
            _ => {}
        }
    }

    pub(crate) fn insert_variable(&mut self, variable: VarDecl) {
        self.variables.retain(|known| known.name != variable.name);
        self.variables.push(variable);
    }

    pub(crate) fn insert_event(&mut self, event: &str) {
        self.events.retain(|known| known != event);
        self.events.push(event.into());
    }

    pub(crate) fn insert(&mut self, signature: Signature) {
        let next = self.signatures.len();
        let index = *self.by_name.entry(signature.name.clone()).or_insert(next);
        match self.signatures.get_mut(index) {
            Some(shadowed) => *shadowed = signature,
            None => self.signatures.push(signature),
        }
    }

    pub(crate) fn get_mut(&mut self, name: &str) -> Option<&mut Signature> {
        self.signatures.get_mut(*self.by_name.get(name)?)
    }
}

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
            _ => HostKind::Action,
        };
        let mut declaration = Declaration::new(kind, &self.name);
        for spec in &self.params {
            let (Accepts::Value(ty) | Accepts::Out(ty)) = spec.accepts else { continue };
            let out = spec.accepts == Accepts::Out(ty);
            let default = spec.default.clone();
            declaration.params.push(Param { out, default, ..Param::new(&spec.name, ty) });
        }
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
        }
    }
}

impl From<&Declaration> for Signature {
    fn from(declaration: &Declaration) -> Self {
        Self::new(&declaration.name, declaration.kind.into(), Origin::Host)
            .described(&declaration.params, &declaration.comments)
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
        }
    }
}
