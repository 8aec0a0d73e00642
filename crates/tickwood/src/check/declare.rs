//! Collects the names that the files and the host declare. Their [values](super::values) follow
//! once all are known, since any may use a constant that is declared later.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::scope::{Entry, Global};
use super::{CheckedTree, Checker, Variable};
use crate::catalog::{Catalog, NodeKind, Origin, ParamSpec, Signature};
use crate::document::{Declaration, Document, Item, Param, Tree, VarDecl};
use crate::ir::NodeImpl;
use crate::overrides::Overrides;
use crate::{Span, Text, nodes};

/// What is needed only while the items are read.
struct Reading<'d, 'c> {
    document: &'d Document,
    catalog: &'c Catalog,
    overrides: Overrides<'d>,
    /// The trees and nodes that the files declare.
    named: BTreeSet<&'d str>,
    /// Where each tree that an `override` replaces is declared.
    replaced: BTreeMap<&'d str, super::scope::Place>,
}

impl<'d> Checker<'d> {
    pub(super) fn declare(&mut self, document: &'d Document, catalog: &Catalog) {
        for builtin in nodes::ALL {
            self.define(builtin.signature(), NodeImpl::Builtin(builtin), Span::default());
        }
        let overrides = Overrides::new(document);
        self.check_overrides(document, &overrides);
        self.declare_types(document, catalog, &overrides);
        let mut reading = Reading {
            document,
            catalog,
            overrides,
            named: BTreeSet::new(),
            replaced: BTreeMap::new(),
        };
        for file in document.files() {
            self.source = file.source.as_ref();
            for item in &file.items {
                self.note_declared(item);
                self.item(item, &mut reading);
            }
        }
        self.source = None;
        for signature in catalog.iter().filter(|signature| signature.origin == Origin::Host) {
            if !reading.named.contains(signature.name.as_str()) {
                self.define_host(signature.clone(), Span::default());
            }
        }
        for variable in catalog.variables() {
            if !self.scope.globals.contains_key(variable.name.as_str()) {
                self.global(variable);
            }
        }
        for event in catalog.event_declarations() {
            if !self.scope.events.contains_key(event.name.as_str()) {
                self.event(event);
            }
        }
        self.work_out_constants();
        self.work_out_values(document, catalog, &reading.overrides);
    }

    fn item(&mut self, item: &'d Item, reading: &mut Reading<'d, '_>) {
        if self.stopped {
            return;
        }
        self.params(item.params());
        let is_replaced = reading.overrides.replacement(item).is_some();
        match item {
            Item::Use(line) if reading.document.used.is_empty() => {
                let message = format!("`{}` has not been loaded", line.path);
                let help = "read files that have `use` lines with `Document::load`";
                self.error("missing-file", line.span, message, help);
            }
            Item::Var(variable) => {
                self.compare_with_hosts_variable(variable, reading.catalog);
                self.global(variable);
            }
            Item::Event(event) => {
                self.compare_with_hosts_event(event, reading.catalog);
                self.event(event);
            }
            Item::Declaration(declaration) => {
                let first = reading.named.insert(&declaration.name);
                self.declaration(declaration, first, reading.catalog);
            }
            Item::Tree(tree) => self.declare_tree(tree, is_replaced, reading),
            Item::Const(constant) => self.declare_constant(constant, is_replaced),
            Item::Use(_) | Item::Test(_) | Item::Enum(_) | Item::Slot(_) => {}
        }
    }

    fn declare_tree(&mut self, tree: &'d Tree, is_replaced: bool, reading: &mut Reading<'d, '_>) {
        let name = tree.name.as_str();
        if !is_replaced {
            if !reading.named.insert(name) {
                self.duplicate(name, tree.span, self.scope.nodes[name].place.clone());
            }
            self.define(tree.into(), NodeImpl::Call(self.out.trees.len() as u32), tree.span);
        } else if !tree.overrides
            && let Some(earlier) = reading.replaced.insert(name, self.here(tree.span))
        {
            self.duplicate(name, tree.span, earlier);
        }
        self.out.trees.push(CheckedTree {
            tree,
            source: self.source,
            locals: Vec::new(),
            templates: 0..0,
            defaults: Vec::new(),
            asked_states: Vec::new(),
            is_replaced,
        });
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
        if let Some(result) = &signature.result {
            self.check_type(result, declaration.type_span);
        } else if signature.kind == NodeKind::Query {
            let message = format!("the query `{}` has no type", declaration.name);
            self.error("unknown-type", declaration.span, message, "give it a `result`");
        }
        if !first {
            // Two files may each declare a node that both need.
            let earlier = &self.scope.nodes[signature.name.as_str()];
            if !same_shape(&earlier.signature, &signature) {
                self.duplicate(&declaration.name, declaration.span, earlier.place.clone());
            }
            return;
        }
        let out = declaration.params.iter().find(|param| param.out);
        if let (NodeKind::Condition | NodeKind::Query, Some(param)) = (signature.kind, out) {
            let message =
                format!("a {} cannot write to `{}`", declaration.kind.keyword(), param.name);
            self.error("bad-parameter", param.span, message, "declare an `instant action` instead");
        }
        let host = catalog.get(&signature.name).filter(|host| host.origin == Origin::Host);
        if let Some(host) = host.filter(|host| !fits(&signature, host)) {
            let message = format!("`{}` differs from the host's node of that name", host.name);
            let help =
                format!("the host has `{}`", describe(host.declaration().map(Item::Declaration)));
            self.error("host-mismatch", declaration.span, message, &help);
        }
        self.define_host(signature, declaration.span);
    }

    fn params(&mut self, params: &[Param]) {
        let mut seen = BTreeMap::new();
        for param in params {
            self.check_type(&param.full_type(), param.type_span);
            if let Some(earlier) = seen.insert(&param.name, param.span) {
                self.duplicate(&param.name, param.span, self.here(earlier));
            }
            if let Some(default) = param.default.as_ref().filter(|_| param.out) {
                let message = format!("the `out` parameter `{}` has a default", param.name);
                self.error("bad-parameter", default.span, message, "remove the default");
            }
        }
    }

    fn compare_with_hosts_variable(&mut self, variable: &VarDecl, catalog: &Catalog) {
        let host = catalog.variables().find(|host| host.name == variable.name);
        let differs = |host: &&VarDecl| {
            host.full_type() != variable.full_type() || host.shared != variable.shared
        };
        if let Some(host) = host.filter(differs) {
            let keyword = if host.shared { "shared var" } else { "var" };
            let message = format!("the host has `{keyword} {}: {}`", host.name, host.full_type());
            self.error("host-mismatch", variable.span, message, "declare it the same way");
        }
    }

    /// Whether two declarations of one variable agree is seen when they get their values.
    fn global(&mut self, declared: &VarDecl) {
        let name = Text::from(declared.name.as_str());
        let variable = self.variable(declared, name.clone());
        if !self.scope.globals.contains_key(&name) {
            let global =
                Global { index: self.out.globals.len() as u32, place: self.here(declared.span) };
            self.scope.globals.insert(name, global);
            self.out.globals.push(variable);
        }
    }

    /// It starts at zero, for now.
    pub(super) fn variable(&mut self, declared: &VarDecl, name: Text) -> Variable {
        let ty = declared.full_type();
        self.check_type(&ty, declared.type_span);
        Variable { name, initial: self.zero(&ty), ty, shared: declared.shared }
    }
}

/// Whether two lists of parameters agree in all but their defaults.
pub(super) fn same_params(a: &[ParamSpec], b: &[ParamSpec]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_param(a, b))
}

fn same_param(a: &ParamSpec, b: &ParamSpec) -> bool {
    a.name == b.name && a.accepts == b.accepts && a.full_type() == b.full_type()
}

fn same_shape(a: &Signature, b: &Signature) -> bool {
    a.kind == b.kind && a.result == b.result && same_params(&a.params, &b.params)
}

/// Whether every call that `declared` allows can be passed on to `host`.
fn fits(declared: &Signature, host: &Signature) -> bool {
    let is_action = |kind| matches!(kind, NodeKind::Action | NodeKind::InstantAction);
    let offered = |wanted: &ParamSpec| host.params.iter().any(|param| same_param(param, wanted));
    let given = |name: &str| declared.params.iter().any(|param| param.name == name);
    (declared.kind == host.kind || is_action(declared.kind) && is_action(host.kind))
        && declared.result == host.result
        && declared.params.iter().all(offered)
        && host.params.iter().all(|param| !param.required || given(&param.name))
}

/// A declaration's text on one line, without its comments.
pub(super) fn describe(item: Option<Item>) -> String {
    let text = item.map(|item| format!("{item}")).unwrap_or_default();
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    lines.collect::<Vec<_>>().join(" ")
}
