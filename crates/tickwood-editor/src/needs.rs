//! The declarations that copied nodes need.
//!
//! They follow the nodes on the clipboard as comments, so that the text is still `.tw` nodes
//! wherever it is pasted.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tickwood::document::{Item, VarDecl};
use tickwood::names::{self, Mention, Symbol, Usage};
use tickwood::{Catalog, Document};

use crate::ItemRef;
use crate::edit::without_heading;
use crate::outline::Outline;

const ITEMS: &str = "\n// These nodes need:\n";
const LOCALS: &str = "\n// Their tree needs:\n";

/// Some bytes of a tree's text.
pub(crate) struct Extent {
    pub tree: String,
    pub bytes: Range<u32>,
}

#[derive(Default)]
pub(crate) struct Needs {
    pub items: Vec<Item>,
    /// The variables and parameters of the tree that the nodes stood in.
    pub locals: Vec<VarDecl>,
}

impl Needs {
    /// What is mentioned within `extents`, and in the trees that are called from there.
    pub fn of(extents: &[Extent], outline: &Outline, host: &Catalog) -> Self {
        let mut by_tree: BTreeMap<String, Vec<Mention>> = BTreeMap::new();
        for mention in names::resolve(&outline.document, host) {
            if let Some(tree) = mention.tree.as_ref().filter(|_| mention.usage != Usage::Declare) {
                by_tree.entry(tree.to_string()).or_default().push(mention);
            }
        }
        let in_tree = |tree: &str| by_tree.get(tree).into_iter().flatten();
        let mut pending = Vec::new();
        for Extent { tree, bytes } in extents {
            pending.extend(in_tree(tree).filter(|mention| bytes.contains(&mention.span.start)));
        }
        let mut needs = Self::default();
        pending.iter().for_each(|mention| needs.add_local(mention, outline));
        let mut symbols = BTreeSet::new();
        while let Some(mention) = pending.pop() {
            if symbols.insert(mention.symbol.clone())
                && let Symbol::Node(name) = &mention.symbol
            {
                pending.extend(in_tree(name));
            }
        }
        let manifest = host.manifest();
        for item in outline.items().chain(&manifest.items) {
            if ItemRef::of(item).is_some_and(|name| symbols.remove(&name.symbol())) {
                needs.items.push(without_heading(item));
            }
        }
        needs
    }

    fn add_local(&mut self, mention: &Mention, outline: &Outline) {
        let local = match (&mention.symbol, mention.ty) {
            (Symbol::Local { tree, name }, _) => outline.var(Some(tree), name).cloned(),
            (Symbol::Param { name, .. }, Some(ty)) if mention.usage != Usage::Argument => {
                Some(VarDecl::new(&**name, ty))
            }
            _ => None,
        };
        let is_new = |local: &VarDecl| self.locals.iter().all(|known| known.name != local.name);
        let local = local.filter(is_new);
        self.locals.extend(local);
    }

    /// The comments to put after the nodes.
    pub fn written(&self) -> String {
        let locals: Vec<_> = self.locals.iter().cloned().map(Item::Var).collect();
        let mut text = String::new();
        for (heading, items) in [(ITEMS, &self.items), (LOCALS, &locals)] {
            if !items.is_empty() {
                text += heading;
            }
            for item in items {
                for line in item.to_string().trim().lines() {
                    text += format!("//   {line}").trim_end();
                    text.push('\n');
                }
            }
        }
        text
    }

    /// What the comments at the end of `text` declare. Nothing, where they have been garbled.
    pub fn read(text: &str) -> Self {
        let text = text.replace("\r\n", "\n");
        let items_under = |heading| {
            let (_, block) = text.rsplit_once(heading)?;
            let lines = block.lines().map_while(|line| line.strip_prefix("//"));
            Some(Vec::from_iter(lines).join("\n").parse::<Document>().ok()?.items)
        };
        let locals = items_under(LOCALS).into_iter().flatten().filter_map(|item| match item {
            Item::Var(var) => Some(var),
            _ => None,
        });
        Self { items: items_under(ITEMS).unwrap_or_default(), locals: locals.collect() }
    }

    /// `text` without those comments.
    pub fn strip(text: &str) -> String {
        let text = text.replace("\r\n", "\n");
        let starts = [ITEMS, LOCALS].into_iter().filter_map(|heading| text.rfind(heading));
        let ends_it =
            |start: &usize| text[*start..].lines().all(|it| it.is_empty() || it.starts_with("//"));
        text[..starts.filter(ends_it).min().unwrap_or(text.len())].into()
    }
}
