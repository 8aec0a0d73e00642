//! Large files that several others use. They are checked together once, and indexed by name, so
//! that each user needs only the items that concern it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use tickwood::document::{HostKind, Item};
use tickwood::{Catalog, Diagnostic, Document, limits, suggest};

use crate::file::File;
use crate::written::{assigned_in, names_in, slot_filled_by};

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
    /// The items in which each name is written, whatever it means there.
    mentioning: HashMap<String, Vec<ItemId>>,
    /// The trees that assign to each name.
    writing: HashMap<String, Vec<ItemId>>,
    /// The trees that fill each slot.
    filling: HashMap<String, Vec<ItemId>>,
    /// The `use` lines, which say what an `override` reaches.
    use_lines: Vec<ItemId>,
    /// The items that give each file its entry, which a file with only overrides takes over.
    entries: Vec<ItemId>,
    /// The items that have an error when these files are checked alone. `None` if the check gave up.
    faulty: Option<Vec<ItemId>>,
    /// The names of all members and fields.
    parts: BTreeSet<String>,
    /// The declared names, in a list for each sort that a misspelling is compared with.
    sorts: [BTreeSet<String>; 6],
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
            let items = &contents.document.items;
            let entry = items.iter().position(can_be_entry);
            let entry = entry.or_else(|| items.iter().position(Item::overrides));
            shared.entries.extend(entry.map(|item| ItemId { file, item }));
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
        if let Item::Use(_) = item {
            self.use_lines.push(id);
        }
        let Some(name) = item.name() else { return };
        if let Some(slot) = slot_filled_by(item) {
            self.filling.entry(slot.into()).or_default().push(id);
            self.parts.insert(name.into());
        }
        match item {
            Item::Enum(it) => self.parts.extend(it.members.iter().map(|it| it.name.clone())),
            Item::Event(it) => self.parts.extend(it.fields.iter().map(|it| it.name.clone())),
            _ => {}
        }
        self.declaring.entry(name.into()).or_default().push(id);
        for mentioned in names_in(item) {
            self.mentioning.entry(mentioned.into()).or_default().push(id);
        }
        for written in assigned_in(item, catalog) {
            self.writing.entry(written.into()).or_default().push(id);
        }
        let [variables, events, nodes, asked, constants, types] = &mut self.sorts;
        if let Item::Declaration(node) = item
            && matches!(node.kind, HostKind::Condition | HostKind::Query)
        {
            asked.insert(name.into());
        }
        let sort = match item {
            Item::Var(_) => variables,
            Item::Event(_) => events,
            Item::Const(_) => constants,
            Item::Enum(_) | Item::Slot(_) => types,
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
        let mut has_override = false;
        for other in others {
            needed.extend(names_in(other));
            changed.extend(names_given_by(other));
            has_override |= other.overrides();
        }
        if has_override {
            needed.extend(self.entries.iter().filter_map(|&id| item(id).name()));
        }
        // A name declared elsewhere can change what an item means, and so what its callers mean.
        let mut selected = BTreeSet::from_iter(self.faulty.as_ref()?.iter().copied());
        changed.extend(selected.iter().flat_map(|&id| names_given_by(item(id))));
        selected.extend(&self.use_lines);
        let mut followed = BTreeSet::new();
        while let Some(name) = changed.pop() {
            if followed.insert(name) {
                needed.push(name);
                let callers = lookup(&self.mentioning, name);
                changed.extend(callers.flat_map(|id| names_given_by(item(id))));
            }
        }
        let mentioning = |name| lookup(&self.mentioning, name).map(item);
        let declaring = wanted.iter().flat_map(|name| lookup(&self.declaring, name));
        let slots = declaring.filter_map(|id| slot_filled_by(item(id)));
        for name in wanted.iter().copied().chain(slots) {
            needed.push(name);
            for user in mentioning(name) {
                needed.extend(user.name());
                // A call of a slot's variable names the slot's parameters, and not the slot.
                if let Item::Var(variable) = user {
                    needed.extend(mentioning(&variable.name).filter_map(Item::name));
                }
            }
        }
        followed.clear();
        while let Some(name) = needed.pop() {
            if followed.insert(name) {
                // The lints judge a variable by all that is done to it.
                needed.extend(lookup(&self.writing, name).filter_map(|id| item(id).name()));
                needed.extend(lookup(&self.filling, name).filter_map(|id| item(id).name()));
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

    /// Whether `unknown` may be a member or a field that lacks what stands before its dot.
    pub fn has_part(&self, unknown: &str) -> bool {
        self.parts.contains(unknown)
    }
}

/// The names whose meaning an item has a part in: its own, and that of the slot that it fills.
fn names_given_by(item: &Item) -> impl Iterator<Item = &str> {
    item.name().into_iter().chain(slot_filled_by(item))
}

fn can_be_entry(item: &Item) -> bool {
    matches!(item, Item::Tree(tree) if !tree.overrides && tree.fills.is_none())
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
