//! Which constant or tree a name stands for, once `override`s have replaced others.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

use crate::document::{Document, Item, Tree};
use crate::syntax::join_path;

/// Constants and trees have names of their own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key<'d> {
    Const(&'d str),
    Tree(&'d str),
}

fn key(item: &Item) -> Option<Key<'_>> {
    match item {
        Item::Const(constant) => Some(Key::Const(&constant.name)),
        Item::Tree(tree) => Some(Key::Tree(&tree.name)),
        _ => None,
    }
}

/// An item, and its file's position in [`Document::files`].
#[derive(Clone, Copy)]
pub(crate) struct Located<'d> {
    pub file: usize,
    pub item: &'d Item,
}

pub(crate) enum Problem<'d> {
    /// No file that its own uses has such an item, though this other one may.
    NothingToReplace { item: Located<'d>, elsewhere: Option<Located<'d>> },
    /// Neither's file uses the other's.
    Conflict { item: Located<'d>, other: Located<'d> },
}

#[derive(Default)]
pub(crate) struct Overrides<'d> {
    /// For each name that is overridden: all its items, the one that wins first.
    items: BTreeMap<Key<'d>, Vec<Located<'d>>>,
    /// By file: those on its `use` lines.
    uses: Vec<Vec<usize>>,
    pub problems: Vec<Problem<'d>>,
}

impl<'d> Overrides<'d> {
    pub fn new(document: &'d Document) -> Self {
        let all = || {
            let files = document.files().enumerate();
            files.flat_map(|(file, it)| it.items.iter().map(move |item| Located { file, item }))
        };
        let overridden: BTreeSet<_> =
            all().filter(|it| it.item.overrides()).filter_map(|it| key(it.item)).collect();
        if overridden.is_empty() {
            return Self::default();
        }
        let mut items = BTreeMap::<_, Vec<_>>::new();
        for located in all() {
            if let Some(key) = key(located.item).filter(|key| overridden.contains(key)) {
                items.entry(key).or_default().push(located);
            }
        }
        let mut overrides = Self { uses: uses(document), ..Self::default() };
        let mut reaches = BTreeMap::new();
        for namesakes in items.values_mut() {
            overrides.choose(namesakes, &mut reaches);
        }
        Self { items, ..overrides }
    }

    /// Moves the winner to the front. `reaches` keeps which files each file uses.
    fn choose(&mut self, items: &mut [Located<'d>], reaches: &mut BTreeMap<usize, Vec<bool>>) {
        let mut winner: Option<usize> = None;
        for (index, &item) in items.iter().enumerate().filter(|(_, it)| it.item.overrides()) {
            // A second one in a file reaches the same files.
            if index > 0 && items[index - 1].file == item.file && items[index - 1].item.overrides()
            {
                continue;
            }
            let reach = reaches.entry(item.file).or_insert_with(|| self.reach(item.file));
            if !items.iter().any(|other| reach[other.file]) {
                let elsewhere = items.iter().find(|other| !other.item.overrides()).copied();
                self.problems.push(Problem::NothingToReplace { item, elsewhere });
            }
            if winner.is_none_or(|winner| reach[items[winner].file]) {
                winner = Some(index);
            }
        }
        items[..=winner.unwrap_or(0)].rotate_right(1);
        let item = items[0];
        let is_rival = |other: &&Located| {
            (other.item.overrides() && !reaches[&item.file][other.file]) || other.file == item.file
        };
        if let Some(&other) = items[1..].iter().find(is_rival) {
            self.problems.push(Problem::Conflict { item, other });
        }
    }

    /// By file: whether `from` uses it, directly or not.
    fn reach(&self, from: usize) -> Vec<bool> {
        let mut reached = vec![false; self.uses.len()];
        let mut pending = self.uses[from].clone();
        while let Some(file) = pending.pop() {
            if !core::mem::replace(&mut reached[file], true) {
                pending.extend(&self.uses[file]);
            }
        }
        reached
    }

    /// The override that stands in place of `item`, unless that is the item itself.
    pub fn replacement(&self, item: &'d Item) -> Option<Located<'d>> {
        let winner = self.items.get(&key(item)?)?[0];
        (!core::ptr::eq(winner.item, item)).then_some(winner)
    }

    /// The name of the tree that `file` runs. `asked` marks the files that have no answer to add.
    fn entry(&self, files: &[&'d Document], file: usize, asked: &mut [bool]) -> Option<&'d str> {
        if core::mem::replace(&mut asked[file], true) {
            return None;
        }
        if let Some(own) = files[file].trees().find(|tree| !tree.overrides && tree.fills.is_none())
        {
            return Some(&own.name);
        }
        let first = files[file].items.iter().find(|item| item.overrides())?;
        let declared = self.items[&key(first)?].iter().find(|it| !it.item.overrides());
        let mut others =
            declared.map(|it| it.file).into_iter().chain(self.uses[file].iter().copied());
        others.find_map(|other| self.entry(files, other, asked))
    }
}

/// By file: the files on its `use` lines. It goes by names, which is all that a recording keeps.
fn uses(document: &Document) -> Vec<Vec<usize>> {
    let name = |file: &Document| file.source.as_ref().map(|source| join_path("", source.name()));
    let names: Vec<_> = document.files().map(name).collect();
    let mut by_name = BTreeMap::new();
    // A file that is reached through a linked folder has the name that it was first reached by.
    let mut by_last_part = BTreeMap::new();
    for (index, name) in names.iter().enumerate().rev() {
        if let Some(name) = name {
            by_name.insert(name.as_str(), index);
            by_last_part.insert(last_part(name), index);
        }
    }
    let mut uses = Vec::new();
    for (file, name) in document.files().zip(&names) {
        let used = file.items.iter().filter_map(|item| {
            let Item::Use(line) = item else { return None };
            let path = join_path(name.as_deref().unwrap_or(""), &line.path);
            by_name.get(path.as_str()).or(by_last_part.get(last_part(&path))).copied()
        });
        uses.push(used.collect::<Vec<_>>());
    }
    // No line can name a file that was built in code, and one that was built in code has no lines.
    let is_built = !document.items.iter().any(|item| matches!(item, Item::Use(_)))
        && document.source.as_ref().is_none_or(|source| source.text().is_empty());
    let unnamed = (1..names.len()).filter(|&file| is_built || names[file].is_none());
    uses[0].extend(unnamed);
    uses
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl Document {
    /// The tree with this name, here or in a used file; its `override`, if it has one.
    pub fn tree(&self, name: &str) -> Option<&Tree> {
        let mut named = self.files().flat_map(Self::trees).filter(|tree| tree.name == name);
        let first = named.next()?;
        if named.next().is_none() {
            return Some(first);
        }
        self.items_in_effect().find_map(|item| match item {
            Item::Tree(tree) if tree.name == name => Some(tree),
            _ => None,
        })
    }

    /// The tree that runs when none is named: this file's first that is no `override` and fills no
    /// slot. A file with overrides alone has the entry of the file that it overrides.
    pub fn entry(&self) -> Option<&Tree> {
        let files: Vec<_> = self.files().collect();
        self.tree(Overrides::new(self).entry(&files, 0, &mut vec![false; files.len()])?)
    }

    /// The items of this file and those that it uses, but for those that an `override` replaces.
    pub fn items_in_effect(&self) -> impl Iterator<Item = &Item> {
        let overrides = Overrides::new(self);
        let items = self.files().flat_map(|file| &file.items);
        items.filter(move |item| overrides.replacement(item).is_none())
    }

    /// The same behavior as one self-contained file: used files' items take the place of `use`.
    pub fn flattened(&self) -> Self {
        let in_effect = self.items_in_effect().filter(|item| !matches!(item, Item::Use(_)));
        let mut items: Vec<_> = in_effect.cloned().collect();
        for item in &mut items {
            match item {
                Item::Const(constant) => constant.overrides = false,
                Item::Tree(tree) => tree.overrides = false,
                _ => {}
            }
        }
        let position = |wanted: &dyn Fn(&Tree) -> bool| {
            items.iter().position(|item| matches!(item, Item::Tree(tree) if wanted(tree)))
        };
        let entry = self.entry().and_then(|entry| position(&|tree| tree.name == entry.name));
        if let (Some(first), Some(entry)) = (position(&|tree| tree.fills.is_none()), entry) {
            items[first.min(entry)..=entry].rotate_right(1);
        }
        Self { version: self.version, items, comments: self.comments.clone(), ..Self::default() }
    }

    /// Adds a file, with all that it uses, as a game does with a mod's. Its trees fill this
    /// document's slots, and its overrides replace what its own `use` lines reach. A file whose name
    /// is here already is not added again.
    ///
    /// ```
    /// use tickwood::{Document, Library, Source};
    ///
    /// let mut worker = Document::parse(&Source::new("worker.tw", "slot Job; var job: Job; tree Worker { job }"))?;
    /// worker.add_used(Document::parse(&Source::new("mod.tw", "tree Nap fills Job { wait(5s) }"))?);
    /// let behavior = Library::<()>::new().compile(&worker)?;
    /// assert_eq!(behavior.program().members("Job")[1].name(), "Nap");
    /// # Ok::<(), tickwood::LoadError>(())
    /// ```
    pub fn add_used(&mut self, mut file: Self) {
        let name = |file: &Self| file.source.as_ref().map(|source| join_path("", source.name()));
        let mut known: BTreeSet<_> = self.files().filter_map(name).collect();
        // Texts that came without a name all have the same one.
        known.remove(crate::syntax::UNNAMED);
        let used = core::mem::take(&mut file.used);
        let new = [file].into_iter().chain(used);
        self.used.extend(new.filter(|file| name(file).is_none_or(|name| !known.contains(&name))));
    }
}
