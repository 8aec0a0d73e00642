//! What the tests of one file share, and how each gets its behavior.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use tickwood::document::{Item, Node, Tree};
use tickwood::program::NodeId;
use tickwood::{Behavior, Catalog, Diagnostic, Document, Library, LoadError, Span};

use super::excerpt::Items;
use super::plan::{Checked, call, only_argument};
use crate::record::Version;
use crate::script::{self, Script};
use crate::words::{self, quoted};

/// The name of the tree that calls the one under test with its arguments.
const CALLER: &str = "<test>";

pub(super) struct Suite<'a> {
    pub document: &'a Document,
    /// What the game and `base` offer.
    offered: &'a Catalog,
    /// That, and what the document declares.
    pub catalog: Catalog,
    /// The nodes that run for real.
    pub base: &'a Library<Script>,
    /// Compiles the expressions that are expected to hold.
    pub built_ins: Library<()>,
    entry: Option<&'a Tree>,
    items: Items<'a>,
    /// By name, the trees that have been run without arguments.
    compiled: RefCell<HashMap<String, Rc<Compiled>>>,
}

/// A tree that is ready for tests.
pub(super) struct Compiled {
    pub behavior: Behavior<Script>,
    pub version: Arc<Version>,
    pub nodes_by_name: BTreeMap<String, Vec<NodeId>>,
    pub nodes_by_label: BTreeMap<String, Vec<NodeId>>,
    pub events: HashSet<String>,
}

impl Compiled {
    fn new(behavior: Behavior<Script>, offered: &Catalog) -> Self {
        let program = behavior.program();
        let mut nodes_by_name: BTreeMap<String, Vec<NodeId>> = BTreeMap::new();
        let mut nodes_by_label: BTreeMap<String, Vec<NodeId>> = BTreeMap::new();
        for node in program.nodes() {
            nodes_by_name.entry(node.name().into()).or_default().push(node.id());
            if let Some(label) = node.label() {
                nodes_by_label.entry(label.into()).or_default().push(node.id());
            }
        }
        let events = program.events().map(String::from).collect();
        let version = Arc::new(Version::of_running(program, offered));
        Self { behavior, version, nodes_by_name, nodes_by_label, events }
    }
}

impl<'a> Suite<'a> {
    pub fn new(document: &'a Document, offered: &'a Catalog, base: &'a Library<Script>) -> Self {
        Self {
            document,
            offered,
            catalog: offered.with_document(document),
            base,
            built_ins: Library::new(),
            entry: document.entry(),
            items: Items::new(document),
            compiled: RefCell::default(),
        }
    }

    /// The tree that a `run` step picks, or else the file's entry.
    pub fn compile(&self, run: Option<&Node>) -> Checked<Rc<Compiled>> {
        let Some(run) = run else {
            return match self.entry {
                Some(tree) => self.compile_once(&tree.name),
                // This gives the compiler's own error for a file without a tree.
                None => self.compile_document(self.document, None),
            };
        };
        let misused =
            || self.error(run.span, "`run` takes one tree", "such as `run(Fight(reach = 40))`");
        let expr = only_argument(run).ok_or_else(misused)?;
        let (name, args) = call(expr).ok_or_else(misused)?;
        let Some(tree) = self.items.trees(name).next() else {
            let trees = self.document.files().flat_map(Document::trees);
            return Err(self.unknown(expr.span, "tree", name, trees.map(|tree| &*tree.name)));
        };
        if args.is_empty() && tree.params.is_empty() {
            return self.compile_once(name);
        }
        let mut node = Node::new(name);
        node.args = args.to_vec();
        node.span = expr.span;
        let mut document = self.items.excerpt(&node);
        let mut caller = Document::default();
        caller.items.push(Item::Tree(Tree::new(CALLER, node)));
        caller.source.clone_from(&self.document.source);
        document.used.push(caller);
        self.compile_document(&document, Some(CALLER))
    }

    fn compile_once(&self, tree: &str) -> Checked<Rc<Compiled>> {
        if let Some(compiled) = self.compiled.borrow().get(tree) {
            return Ok(compiled.clone());
        }
        let compiled = self.compile_document(&self.items.excerpt(&Node::new(tree)), Some(tree))?;
        self.compiled.borrow_mut().insert(tree.into(), compiled.clone());
        Ok(compiled)
    }

    fn compile_document(&self, document: &Document, tree: Option<&str>) -> Checked<Rc<Compiled>> {
        let behavior = script::compile(document, tree, self.offered, self.base)?;
        Ok(Rc::new(Compiled::new(behavior, self.offered)))
    }

    /// An error in a test's steps.
    pub fn error(
        &self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> LoadError {
        let error = Diagnostic::error("bad-test", message).with_help(help);
        error.at(&self.document.source, span).into()
    }

    /// The error for a `name` that is none of those `known`.
    pub fn unknown<'n>(
        &self,
        span: Span,
        kind: &str,
        name: &str,
        known: impl Iterator<Item = &'n str>,
    ) -> LoadError {
        let help = words::remedy(name, known);
        self.error(span, format!("there is no {kind} named {}", quoted(name)), help)
    }
}
