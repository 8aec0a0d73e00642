//! The last step: fills in the placeholders and lays the items out.

use tickwood::document::{Comments, HostKind, Item, Tree};
use tickwood::{Diagnostic, Document, LoadError};

use super::hosts::Host;
use super::{Output, Placeholder, UnfinishedTree, renamed, size};
use crate::Result;

impl Output {
    /// The document and its warnings. `entry` is how the importer ended: with the first tree.
    pub fn finish(
        mut self,
        entry: Result<usize>,
    ) -> Result<(Document, Vec<Diagnostic>), LoadError> {
        self.close(0);
        let entry = match entry {
            Ok(entry) if !self.report.has_errors() => entry,
            ended => return Err(self.report.into_error(ended.err())),
        };
        if let Err(error) = size::check(&self.trees, &self.source) {
            return Err(self.report.into_error(Some(error)));
        }
        for host in &mut self.hosts {
            let span = host.declaration.span;
            host.finish_parameters(|warning| self.report.warn(warning.at(&self.source, span)));
        }
        // Trees are named last, since the game knows its nodes by name but not the trees.
        let mut names = Vec::new();
        for UnfinishedTree { tree, .. } in &self.trees {
            let name = self.names.claim(&tree.name, |name| format!("{name}Tree"));
            if name != tree.name {
                self.report.warn(renamed(&tree.name, &name).at(&self.source, tree.span));
            }
            names.push(name);
        }
        let unfinished_trees = self.trees.into_iter().zip(&names);
        let mut trees: Vec<_> = unfinished_trees
            .map(|(unfinished, name)| unfinished.finish(name, &names, &self.hosts))
            .collect();
        trees[..=entry].rotate_right(1);

        let mut document = Document::default();
        document.items = self.items;
        let declarations = self.hosts.into_iter().map(|host| host.declaration);
        document.items.extend(declarations.map(Item::Declaration));
        document.items.extend(trees.into_iter().map(Item::Tree));
        lay_out(&mut document.items);
        document.source = Some(self.source);
        Ok((document, self.report.into_warnings()))
    }
}

impl UnfinishedTree {
    fn finish(mut self, name: &str, trees: &[String], hosts: &[Host]) -> Tree {
        self.tree.name = name.into();
        let mut placeholders = self.placeholders.into_iter().peekable();
        let mut pending = Vec::from_iter(&mut self.tree.root);
        let mut position = 0;
        while let Some(node) = pending.pop() {
            match placeholders.next_if(|&(at, _)| at == position) {
                Some((_, Placeholder::Callee(tree))) => node.name.clone_from(&trees[tree]),
                Some((_, Placeholder::Args(host, values))) => node.args = hosts[host].args(&values),
                None => {}
            }
            for arg in &mut node.args {
                arg.span = node.span;
                arg.value.span = node.span;
            }
            position += 1;
            pending.extend(node.children.iter_mut().rev());
        }
        self.tree
    }
}

/// Groups the items by kind, with an empty line between groups and around described items.
fn lay_out(items: &mut [Item]) {
    items.sort_by_key(section);
    let mut previous_section = None;
    let mut previous_stands_apart = false;
    for item in items {
        let section = section(item);
        let Some(comments) = comments(item) else { continue };
        let stands_apart = section == Section::Trees || !comments.above.is_empty();
        let needs_gap = |previous| stands_apart || previous_stands_apart || previous != section;
        comments.gap = previous_section.is_some_and(needs_gap);
        previous_section = Some(section);
        previous_stands_apart = stands_apart;
    }
}

/// The sections of a document, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Data,
    Conditions,
    Actions,
    Parents,
    Trees,
}

fn section(item: &Item) -> Section {
    match item {
        Item::Var(_) | Item::Event(_) => Section::Data,
        Item::Declaration(declaration) => match declaration.kind {
            HostKind::Condition => Section::Conditions,
            HostKind::Action | HostKind::InstantAction => Section::Actions,
            _ => Section::Parents,
        },
        _ => Section::Trees,
    }
}

fn comments(item: &mut Item) -> Option<&mut Comments> {
    match item {
        Item::Var(var) => Some(&mut var.comments),
        Item::Event(event) => Some(&mut event.comments),
        Item::Declaration(declaration) => Some(&mut declaration.comments),
        Item::Tree(tree) => Some(&mut tree.comments),
        _ => None,
    }
}
