//! The names that a file has at hand.

use std::collections::BTreeSet;

use tickwood::catalog::{NodeKind, Origin, Signature};
use tickwood::document::{Comments, Item, Tree, VarDecl};
use tickwood::{Catalog, names};

use super::{Completion, CompletionKind, Wanted};
use crate::file::File;

pub(super) struct Scope<'p> {
    pub host: &'p Catalog,
    /// The file, and those that it uses.
    pub files: Vec<&'p File>,
    pub tree: Option<&'p Tree>,
}

impl<'p> Scope<'p> {
    /// The names of one sort. One that hides another comes in its place.
    pub fn names(&self, wanted: Wanted) -> Vec<Completion> {
        let mut names = match wanted {
            Wanted::Node => self.nodes(|_| true),
            Wanted::Variable => self.variables(),
            Wanted::Event => self.events(),
            Wanted::Value => self.values(),
        };
        let mut seen = BTreeSet::new();
        names.retain(|completion| seen.insert(completion.name.clone()));
        names
    }

    fn items(&self) -> impl Iterator<Item = &'p Item> {
        self.files.iter().flat_map(|file| &file.document.items)
    }

    pub fn trees(&self) -> impl Iterator<Item = &'p Tree> {
        self.files.iter().flat_map(|file| file.document.trees())
    }

    pub fn nodes(&self, suits: impl Fn(&Signature) -> bool) -> Vec<Completion> {
        let declared = self.items().filter_map(|item| match item {
            Item::Declaration(declaration) => Some(Signature::from(declaration)),
            Item::Tree(tree) => Some(Signature::from(tree)),
            _ => None,
        });
        let mut seen = BTreeSet::new();
        let all = declared.chain(self.host.iter().cloned());
        let visible = all.filter(|node| seen.insert(node.name.clone()) && suits(node));
        let completions = visible.map(|node| {
            let kind = match node.origin {
                Origin::Tree => CompletionKind::Tree,
                _ => CompletionKind::Node,
            };
            Completion { doc: node.doc, ..Completion::new(&node.name, kind) }
        });
        completions.collect()
    }

    fn variables(&self) -> Vec<Completion> {
        let params = self.tree.iter().flat_map(|tree| &tree.params).map(|param| Completion {
            ty: Some(param.ty),
            ..Completion::new(&param.name, CompletionKind::Variable)
        });
        let globals = self.items().filter_map(|item| match item {
            Item::Var(variable) => Some(variable),
            _ => None,
        });
        let locals = self.tree.iter().flat_map(|tree| &tree.vars);
        let declared = locals.chain(globals).chain(self.host.variables());
        params.chain(declared.map(|it| variable(&it.name, it))).collect()
    }

    /// The variables as a test names them.
    pub fn test_variables(&self) -> Vec<Completion> {
        let mut variables = self.names(Wanted::Variable);
        for tree in self.trees() {
            let locals = tree.vars.iter();
            variables.extend(locals.map(|it| variable(&format!("{}.{}", tree.name, it.name), it)));
        }
        variables
    }

    fn events(&self) -> Vec<Completion> {
        let event = |name: &str| Completion::new(name, CompletionKind::Event);
        let declared = self.items().filter_map(|item| match item {
            Item::Event(it) => Some(Completion { doc: doc(&it.comments), ..event(&it.name) }),
            _ => None,
        });
        declared.chain(self.host.events().map(event)).collect()
    }

    fn values(&self) -> Vec<Completion> {
        let mut values = self.variables();
        values.extend(self.nodes(|it| it.kind == NodeKind::Condition && it.origin == Origin::Host));
        values.extend(names::functions().map(|it| Completion::new(it, CompletionKind::Function)));
        values
    }
}

fn variable(name: &str, declared: &VarDecl) -> Completion {
    let plain = Completion::new(name, CompletionKind::Variable);
    Completion { ty: Some(declared.ty), doc: doc(&declared.comments), ..plain }
}

fn doc(comments: &Comments) -> String {
    let lines = comments.above.iter().chain(&comments.beside);
    lines.map(|line| line.trim()).collect::<Vec<_>>().join(" ")
}
