//! The last step: fills in the blanks and lays the items out.

use tickwood::document::{Comments, HostKind, Item, Tree};
use tickwood::{Diagnostic, Document, LoadError};

use super::hosts::Host;
use super::{Blank, Draft, Output, renamed, size};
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
        if let Err((error, span)) = size::check(&self.trees) {
            return Err(self.report.into_error(Some(error.at(&self.source, span))));
        }
        for host in &mut self.hosts {
            let span = host.declaration.span;
            host.settle(|warning| self.report.warn(warning.at(&self.source, span)));
        }
        // Trees are named last, since the game knows its nodes by name but not the trees.
        let mut names = Vec::new();
        for Draft { tree, .. } in &self.trees {
            let name = self.names.claim(&tree.name, |name| format!("{name}Tree"));
            if name != tree.name {
                self.report.warn(renamed(&tree.name, &name).at(&self.source, tree.span));
            }
            names.push(name);
        }
        let drafts = self.trees.into_iter().zip(&names);
        let mut trees: Vec<_> =
            drafts.map(|(draft, name)| draft.filled(name, &names, &self.hosts)).collect();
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

impl Draft {
    fn filled(mut self, name: &str, trees: &[String], hosts: &[Host]) -> Tree {
        self.tree.name = name.into();
        let mut blanks = self.blanks.into_iter().peekable();
        let mut pending = Vec::from_iter(&mut self.tree.root);
        let mut position = 0;
        while let Some(node) = pending.pop() {
            match blanks.next_if(|blank| blank.0 == position) {
                Some((_, Blank::Callee(tree))) => node.name.clone_from(&trees[tree]),
                Some((_, Blank::Args(host, values))) => node.args = hosts[host].args(&values),
                None => {}
            }
            for arg in &mut node.args {
                (arg.span, arg.value.span) = (node.span, node.span);
            }
            position += 1;
            pending.extend(node.children.iter_mut().rev());
        }
        self.tree
    }
}

/// Groups the items by kind, with an empty line between groups and around described items.
fn lay_out(items: &mut [Item]) {
    items.sort_by_key(group);
    let mut before = None;
    for item in items {
        let (group, tree) = (group(item), matches!(item, Item::Tree(_)));
        let Some(comments) = comments(item) else { continue };
        let apart = tree || !comments.above.is_empty();
        comments.gap = before.is_some_and(|before| apart || before != (group, false));
        before = Some((group, apart));
    }
}

fn group(item: &Item) -> u8 {
    match item {
        Item::Var(_) | Item::Event(_) => 0,
        Item::Declaration(declaration) => match declaration.kind {
            HostKind::Condition => 1,
            HostKind::Action | HostKind::InstantAction => 2,
            _ => 3,
        },
        _ => 4,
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
