//! The declarations that copied nodes need.
//!
//! They follow the nodes on the clipboard as comments, so that the text is still `.tw` nodes
//! wherever it is pasted.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tickwood::document::{Expr, Item, VarDecl};
use tickwood::names::{self, Mention, Symbol, Usage};
use tickwood::{Catalog, Document, FullType};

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

/// A copy of `item` for another file, where it does or does not override.
pub(crate) fn copied(item: &Item, overrides: bool) -> Item {
    let mut item = without_heading(item);
    match &mut item {
        Item::Const(constant) => constant.overrides = overrides,
        Item::Tree(tree) => tree.overrides = overrides,
        _ => {}
    }
    item
}

/// The types, constants and slots' trees that a declaration may name, outside any nodes.
fn needed_by(item: &Item) -> Vec<Symbol> {
    let mut types: Vec<_> = item.params().iter().map(|param| param.full_type()).collect();
    let mut values: Vec<_> = item.params().iter().flat_map(|param| &param.default).collect();
    let vars = match item {
        Item::Var(var) => std::slice::from_ref(var),
        Item::Tree(tree) => &tree.vars,
        _ => &[],
    };
    types.extend(vars.iter().map(VarDecl::full_type));
    values.extend(vars.iter().flat_map(|var| &var.value));
    match item {
        Item::Const(constant) => {
            types.push(constant.ty.clone());
            values.push(&constant.value);
        }
        Item::Declaration(node) => types.extend(node.result.clone()),
        Item::Tree(tree) => types.extend(tree.fills.as_deref().map(FullType::named)),
        _ => {}
    }
    let types = types.iter().filter_map(FullType::enum_name);
    let mut symbols: Vec<_> = types.map(|name| Symbol::Type(name.into())).collect();
    for name in values.into_iter().flat_map(Expr::walk).filter_map(Expr::as_name) {
        symbols.push(Symbol::Constant(name.into()));
        if let Some((head, tail)) = name.rsplit_once('.') {
            symbols.push(Symbol::Constant(head.into()));
            symbols.push(Symbol::Type(head.into()));
            symbols.push(Symbol::Node(tail.into()));
        }
    }
    symbols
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
        let manifest = host.manifest();
        let items: Vec<_> = outline.items().chain(&manifest.items).collect();
        let symbol_of = |item: &Item| Some(ItemRef::of(item)?.symbol());
        let declared: BTreeMap<_, _> =
            items.iter().rev().filter_map(|&item| Some((symbol_of(item)?, item))).collect();
        let mut pending: Vec<_> = pending.iter().map(|mention| mention.symbol.clone()).collect();
        pending.extend(needs.locals.iter().flat_map(|var| needed_by(&Item::Var(var.clone()))));
        let mut symbols = BTreeSet::new();
        while let Some(symbol) = pending.pop() {
            if !symbols.insert(symbol.clone()) {
                continue;
            }
            pending.extend(declared.get(&symbol).into_iter().flat_map(|item| needed_by(item)));
            if let Symbol::Node(name) = &symbol {
                pending.extend(in_tree(name).map(|mention| mention.symbol.clone()));
            }
        }
        for item in items {
            if symbol_of(item).is_some_and(|symbol| symbols.remove(&symbol)) {
                needs.items.push(copied(item, false));
            }
        }
        needs
    }

    fn add_local(&mut self, mention: &Mention, outline: &Outline) {
        let local = match (&mention.symbol, mention.full_type.clone()) {
            (Symbol::Local { tree, name }, _) => outline.var(Some(tree), name).cloned(),
            (Symbol::Param { name, .. }, Some(ty)) if mention.usage != Usage::Argument => {
                Some(VarDecl::new(&**name, ty.ty()).with_type(ty))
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
