//! Large files that several others use. They are checked together once, and indexed by name, so
//! that each user needs only the items that concern it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use tickwood::catalog::Accepts;
use tickwood::document::{Arg, Expr, ExprKind, HostKind, Item, Node, Trigger};
use tickwood::{Catalog, Diagnostic, Document, limits, suggest};

use crate::file::File;

/// An item of one of the shared files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ItemId {
    /// The file's position among the shared ones.
    pub file: usize,
    pub item: usize,
}

/// The index of each list of shared files that has been needed.
#[derive(Debug, Default)]
pub(crate) struct SharedCache(Mutex<BTreeMap<Vec<String>, Arc<Shared>>>);

impl SharedCache {
    pub fn get(&self, files: &[&File], host: &Catalog) -> Arc<Shared> {
        let names = files.iter().map(|file| file.name().to_owned()).collect();
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        cache.entry(names).or_insert_with(|| Arc::new(Shared::new(files, host))).clone()
    }

    pub fn forget(&mut self, name: &str) {
        let cache = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        cache.retain(|names, _| names.iter().all(|shared| shared != name));
    }
}

#[derive(Debug, Default)]
pub(crate) struct Shared {
    /// The items that declare each name.
    declaring: HashMap<String, Vec<ItemId>>,
    /// The trees in which each name is written, whatever it means there.
    mentioning: HashMap<String, Vec<ItemId>>,
    /// The trees that assign to each name.
    writing: HashMap<String, Vec<ItemId>>,
    /// The items that have an error when these files are checked alone. `None` if the check gave up.
    faulty: Option<Vec<ItemId>>,
    /// The declared names, in a list for each sort that a misspelling is compared with.
    sorts: [BTreeSet<String>; 4],
}

impl Shared {
    fn new(files: &[&File], host: &Catalog) -> Self {
        let mut together = Document::default();
        together.used = files.iter().map(|file| file.document.clone()).collect();
        let catalog = host.with_document(&together);
        let mut shared = Self::default();
        for (file, contents) in files.iter().enumerate() {
            for (item, written) in contents.document.items.iter().enumerate() {
                shared.index(ItemId { file, item }, written, &catalog);
            }
        }
        let errors = tickwood::check(&together, host);
        let positions: HashMap<_, _> = files.iter().map(|file| file.name()).zip(0..).collect();
        let culprit = |error: &Diagnostic| {
            let (source, span) = error.place()?;
            let file: usize = *positions.get(source.name())?;
            Some(ItemId { file, item: files[file].item_index(span.start)? })
        };
        if !gave_up(&errors) {
            shared.faulty = errors.iter().map(culprit).collect();
        }
        shared
    }

    fn index(&mut self, id: ItemId, item: &Item, catalog: &Catalog) {
        let Some(name) = item.name() else { return };
        self.declaring.entry(name.into()).or_default().push(id);
        for mentioned in names_in(item) {
            self.mentioning.entry(mentioned.into()).or_default().push(id);
        }
        for written in assigned_in(item, catalog) {
            self.writing.entry(written.into()).or_default().push(id);
        }
        let [variables, events, nodes, conditions] = &mut self.sorts;
        if matches!(item, Item::Declaration(node) if node.kind == HostKind::Condition) {
            conditions.insert(name.into());
        }
        let sort = match item {
            Item::Var(_) => variables,
            Item::Event(_) => events,
            _ => nodes,
        };
        sort.insert(name.into());
    }

    /// The items that must be checked along with the items `others` of other files, to get the
    /// problems that all would give, and every mention of the names `wanted`. `None` means all.
    pub fn select<'a>(
        &self,
        files: &[&'a File],
        others: impl Iterator<Item = &'a Item>,
        wanted: &[&'a str],
    ) -> Option<BTreeSet<ItemId>> {
        let item = |id: ItemId| &files[id.file].document.items[id.item];
        let mut needed = Vec::new();
        let mut changed = Vec::new();
        for other in others {
            needed.extend(names_in(other));
            changed.extend(other.name());
        }
        // A name declared elsewhere can change what an item means, and so what its callers mean.
        let mut selected = BTreeSet::from_iter(self.faulty.as_ref()?.iter().copied());
        changed.extend(selected.iter().filter_map(|&id| item(id).name()));
        let mut followed = BTreeSet::new();
        while let Some(name) = changed.pop() {
            if followed.insert(name) {
                needed.push(name);
                let callers = lookup(&self.mentioning, name);
                changed.extend(callers.filter_map(|id| item(id).name()));
            }
        }
        for name in wanted {
            needed.push(name);
            needed.extend(lookup(&self.mentioning, name).filter_map(|id| item(id).name()));
        }
        followed.clear();
        while let Some(name) = needed.pop() {
            if followed.insert(name) {
                // The lints judge a variable by all that is done to it.
                needed.extend(lookup(&self.writing, name).filter_map(|id| item(id).name()));
                for id in lookup(&self.declaring, name) {
                    selected.insert(id);
                    needed.extend(names_in(item(id)));
                }
            }
        }
        Some(selected)
    }

    /// The declared names that `unknown` may be a misspelling of.
    pub fn near<'a>(&'a self, unknown: &'a str) -> impl Iterator<Item = &'a str> {
        self.sorts.iter().filter_map(|sort| suggest(unknown, sort.iter().map(String::as_str)))
    }
}

fn lookup<'a>(
    index: &'a HashMap<String, Vec<ItemId>>,
    name: &str,
) -> impl Iterator<Item = ItemId> + use<'a> {
    index.get(name).into_iter().flatten().copied()
}

/// Whether a check stopped before the end, at a limit or at too many errors.
pub(crate) fn gave_up(errors: &[Diagnostic]) -> bool {
    errors.len() >= limits::DIAGNOSTICS || errors.iter().any(is_past_a_limit)
}

pub(crate) fn is_past_a_limit(error: &Diagnostic) -> bool {
    matches!(error.code(), "too-deep" | "too-large")
}

/// The names that a tree sets, or passes to an `out` parameter, other than its own.
fn assigned_in<'a>(item: &'a Item, catalog: &Catalog) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    let Item::Tree(tree) = item else { return names };
    for node in tree.nodes() {
        let Some(signature) = catalog.get(&node.name) else { continue };
        for param in &signature.params {
            match param.accepts {
                Accepts::Assignments => {
                    names.extend(node.args.iter().filter_map(|arg| arg.name.as_deref()))
                }
                Accepts::Out(_) => names
                    .extend(signature.argument(&node.args, &param.name).and_then(Expr::as_name)),
                _ => {}
            }
        }
    }
    for own in tree.vars.iter().map(|it| &it.name).chain(tree.params.iter().map(|it| &it.name)) {
        names.remove(own.as_str());
    }
    names
}

/// Every name written in a tree's nodes or a test's steps. It errs on the side of too many.
fn names_in(item: &Item) -> BTreeSet<&str> {
    let roots = match item {
        Item::Tree(tree) => tree.root.as_slice(),
        Item::Test(test) => &test.steps,
        _ => &[],
    };
    let mut names = BTreeSet::new();
    for node in roots.iter().flat_map(Node::walk) {
        names.insert(node.name.as_str());
        names_in_args(&node.args, &mut names);
        let Some(machine) = &node.machine else { continue };
        let own = machine.states.iter().flat_map(|state| &state.transitions);
        for transition in own.chain(&machine.any) {
            if let Some(Trigger::Event(event)) = &transition.on {
                names.insert(event);
            }
            for clause in transition.after.iter().chain(&transition.when) {
                names_in_expr(clause, &mut names);
            }
        }
    }
    // `pos.x` may mean `pos`, and in a test `Fight.combo` needs `Fight`.
    let stems: Vec<_> = names.iter().filter_map(|name| name.rsplit_once('.')).collect();
    names.extend(stems.into_iter().map(|(stem, _)| stem));
    names
}

fn names_in_args<'a>(args: &'a [Arg], names: &mut BTreeSet<&'a str>) {
    for arg in args {
        names.extend(arg.name.as_deref());
        names_in_expr(&arg.value, names);
    }
}

fn names_in_expr<'a>(expr: &'a Expr, names: &mut BTreeSet<&'a str>) {
    match &expr.kind {
        ExprKind::Name(name) => _ = names.insert(name),
        ExprKind::Call(name, args) => {
            names.insert(name);
            names_in_args(args, names);
        }
        ExprKind::Unary(_, operand) => names_in_expr(operand, names),
        ExprKind::Binary(_, left, right) => {
            names_in_expr(left, names);
            names_in_expr(right, names);
        }
        _ => {}
    }
}
