//! Collects what the files and the host declare.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::{CheckedTree, Checker, Symbol, Variable};
use crate::catalog::{Accepts, Catalog, NodeKind, Origin, ParamSpec, Signature};
use crate::document::{Declaration, Document, EventDecl, Expr, Item, Param, Trigger, VarDecl};
use crate::ir::{NodeImpl, Op};
use crate::{Diagnostic, Source, Span, Text, Type, Value, nodes};

#[derive(Default)]
pub(super) struct Scope {
    pub nodes: BTreeMap<Text, Rc<Entry>>,
    pub globals: BTreeMap<Text, u32>,
    pub events: BTreeMap<Text, u32>,
    /// Where each of the `globals` is declared, by its number.
    global_places: Vec<Place>,
}

/// Where something is declared. What a host offers is in no source.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub source: Option<Source>,
    pub span: Span,
}

/// What a node's name stands for.
pub(super) struct Entry {
    pub name: Text,
    pub signature: Signature,
    pub implementation: NodeImpl,
    pub positions: BTreeMap<String, usize>,
    pub place: Place,
}

impl Entry {
    fn new(signature: Signature, implementation: NodeImpl, place: Place) -> Self {
        let positions = signature.params.iter().map(|param| param.name.clone()).zip(0..).collect();
        Self { name: signature.name.as_str().into(), signature, implementation, positions, place }
    }

    pub fn builtin(builtin: &'static crate::ir::Builtin) -> Self {
        Self::new(builtin.signature(), NodeImpl::Builtin(builtin), Place::default())
    }

    pub fn symbol(&self) -> Symbol {
        match self.signature.origin {
            Origin::Builtin => Symbol::Builtin(self.name.clone()),
            _ => Symbol::Node(self.name.clone()),
        }
    }
}

/// A variable or parameter of the tree being checked.
#[derive(Clone)]
pub(super) struct Local {
    pub op: Op,
    pub ty: Type,
    pub writable: bool,
    /// Where it is declared, if that is in the tree.
    pub span: Span,
}

impl<'d> Checker<'d> {
    pub(super) fn declare(&mut self, document: &'d Document, catalog: &Catalog) {
        for builtin in nodes::ALL {
            self.define(builtin.signature(), NodeImpl::Builtin(builtin), Span::default());
        }
        let mut named = BTreeSet::new();
        for file in document.files() {
            self.source = file.source.as_ref();
            for item in &file.items {
                self.note_declared(item);
                self.item(item, &mut named, catalog, document);
            }
        }
        self.source = None;
        for signature in catalog.iter().filter(|signature| signature.origin == Origin::Host) {
            if !named.contains(signature.name.as_str()) {
                self.define_host(signature.clone(), Span::default());
            }
        }
        for variable in catalog.variables() {
            if !self.scope.globals.contains_key(variable.name.as_str()) {
                self.global(variable);
            }
        }
        catalog.events().for_each(|event| self.event(&EventDecl::new(event)));
    }

    fn item(
        &mut self,
        item: &'d Item,
        named: &mut BTreeSet<&'d str>,
        catalog: &Catalog,
        document: &Document,
    ) {
        match item {
            _ if self.stopped => {}
            Item::Use(line) if document.used.is_empty() => {
                let message = format!("`{}` has not been loaded", line.path);
                let help = "read files that have `use` lines with `Document::load`";
                self.error("missing-file", line.span, message, help);
            }
            Item::Var(variable) => {
                let host = catalog.variables().find(|host| host.name == variable.name);
                let differs =
                    |host: &&VarDecl| host.ty != variable.ty || host.shared != variable.shared;
                if let Some(VarDecl { name, ty, shared, .. }) = host.filter(differs) {
                    let keyword = if *shared { "shared var" } else { "var" };
                    let message = format!("the host has `{keyword} {name}: {ty}`");
                    self.error("host-mismatch", variable.span, message, "declare it the same way");
                }
                self.global(variable);
            }
            Item::Event(event) => self.event(event),
            Item::Declaration(declaration) => {
                let first = named.insert(&declaration.name);
                self.declaration(declaration, first, catalog);
            }
            Item::Tree(tree) => {
                if !named.insert(&tree.name) {
                    self.duplicate(
                        &tree.name,
                        tree.span,
                        self.scope.nodes[tree.name.as_str()].place.clone(),
                    );
                }
                self.params(&tree.params);
                self.define(tree.into(), NodeImpl::Call(self.out.trees.len() as u32), tree.span);
                self.out.trees.push(CheckedTree {
                    tree,
                    source: self.source,
                    locals: Vec::new(),
                    templates: 0..0,
                });
            }
            Item::Use(_) | Item::Test(_) => {}
        }
    }

    /// A place in the file being checked.
    pub(super) fn here(&self, span: Span) -> Place {
        Place { source: self.source.cloned(), span }
    }

    fn define(&mut self, signature: Signature, implementation: NodeImpl, span: Span) {
        let entry = Entry::new(signature, implementation, self.here(span));
        self.scope.nodes.insert(entry.name.clone(), Rc::new(entry));
    }

    fn define_host(&mut self, signature: Signature, span: Span) {
        self.define(signature.clone(), NodeImpl::Host(self.out.hosts.len() as u32), span);
        self.out.hosts.push(signature);
    }

    fn declaration(&mut self, declaration: &Declaration, first: bool, catalog: &Catalog) {
        let signature = Signature::from(declaration);
        if !first {
            // Two files may each declare a node that both need.
            let earlier = &self.scope.nodes[signature.name.as_str()];
            if !same_shape(&earlier.signature, &signature) {
                self.duplicate(&declaration.name, declaration.span, earlier.place.clone());
            }
            return;
        }
        self.params(&declaration.params);
        let out = declaration.params.iter().find(|param| param.out);
        if let (NodeKind::Condition, Some(param)) = (signature.kind, out) {
            let message = format!("a condition cannot write to `{}`", param.name);
            self.error("bad-parameter", param.span, message, "declare an `instant action` instead");
        }
        let host = catalog.get(&signature.name).filter(|host| host.origin == Origin::Host);
        if let Some(host) = host.filter(|host| !fits(&signature, host)) {
            let message = format!("`{}` differs from the host's node of that name", host.name);
            let help = format!("the host has `{}`", describe(host));
            self.error("host-mismatch", declaration.span, message, &help);
        }
        self.define_host(signature, declaration.span);
    }

    fn params(&mut self, params: &[Param]) {
        let mut seen = BTreeMap::new();
        for param in params {
            if let Some(earlier) = seen.insert(&param.name, param.span) {
                self.duplicate(&param.name, param.span, self.here(earlier));
            }
            match &param.default {
                Some(default) if param.out => {
                    let message = format!("the `out` parameter `{}` has a default", param.name);
                    self.error("bad-parameter", default.span, message, "remove the default");
                }
                default => _ = self.initial(default.as_ref(), param.ty),
            }
        }
    }

    fn global(&mut self, declared: &VarDecl) {
        let variable = self.variable(declared, declared.name.as_str().into());
        let Some(&index) = self.scope.globals.get(&variable.name) else {
            self.scope.globals.insert(variable.name.clone(), self.out.globals.len() as u32);
            self.scope.global_places.push(self.here(declared.span));
            self.out.globals.push(variable);
            return;
        };
        let earlier = &self.out.globals[index as usize];
        if earlier.initial != variable.initial || earlier.shared != variable.shared {
            let place = self.scope.global_places[index as usize].clone();
            self.duplicate(&declared.name, declared.span, place);
        }
    }

    pub(super) fn variable(&mut self, declared: &VarDecl, name: Text) -> Variable {
        let initial = self.initial(declared.value.as_ref(), declared.ty);
        Variable { name, initial, shared: declared.shared }
    }

    fn initial(&mut self, literal: Option<&Expr>, ty: Type) -> Value {
        let Some(literal) = literal else { return ty.zero() };
        literal.as_literal().and_then(|value| value.widened(ty)).unwrap_or_else(|| {
            let message = format!("expected a literal of type `{ty}`");
            self.error("wrong-type", literal.span, message, &format!("such as `{}`", ty.zero()));
            ty.zero()
        })
    }

    fn event(&mut self, event: &EventDecl) {
        if !matches!(Trigger::named(&event.name), Trigger::Event(_)) {
            let message = format!("an event cannot be named `{}`", event.name);
            let help = "`on done`, `on success` and `on failure` ask about a state's body";
            self.error("reserved-name", event.span, message, help);
        } else if !self.scope.events.contains_key(event.name.as_str()) {
            let name = Text::from(event.name.as_str());
            self.scope.events.insert(name.clone(), self.out.events.len() as u32);
            self.out.events.push(name);
        }
    }

    pub(super) fn duplicate(&mut self, name: &str, span: Span, earlier: Place) {
        let error = Diagnostic::error("duplicate-name", format!("`{name}` is declared twice"))
            .with_help("rename one")
            .with_related(&earlier.source, earlier.span, "the other declaration");
        self.report(span, error);
    }
}

fn same_shape(a: &Signature, b: &Signature) -> bool {
    let default = |param: &ParamSpec| param.default.as_ref().map(Expr::as_literal);
    let agree = |(a, b): (&ParamSpec, &ParamSpec)| {
        a.name == b.name && a.accepts == b.accepts && default(a) == default(b)
    };
    a.kind == b.kind
        && a.params.len() == b.params.len()
        && a.params.iter().zip(&b.params).all(agree)
}

/// Whether every call that `declared` allows can be passed on to `host`.
fn fits(declared: &Signature, host: &Signature) -> bool {
    let is_action = |kind| matches!(kind, NodeKind::Action | NodeKind::InstantAction);
    let offered = |name: &str, accepts: Accepts| {
        host.params.iter().any(|param| param.name == name && param.accepts == accepts)
    };
    let given = |name: &str| declared.params.iter().any(|param| param.name == name);
    (declared.kind == host.kind || is_action(declared.kind) && is_action(host.kind))
        && declared.params.iter().all(|param| offered(&param.name, param.accepts))
        && host.params.iter().all(|param| !param.required || given(&param.name))
}

fn describe(host: &Signature) -> String {
    let mut document = Document::default();
    document.items.extend(host.declaration().map(|mut declaration| {
        declaration.comments = Default::default();
        Item::Declaration(declaration)
    }));
    format!("{document}").trim().into()
}
