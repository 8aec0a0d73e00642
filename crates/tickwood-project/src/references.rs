//! Finds every mention of one thing, in whichever files.
//!
//! A symbol holds only within one file and those that it uses: two enemies may each have a `hp` of
//! their own. Mentions belong together when some file sees them as one symbol.

use std::collections::{BTreeMap, BTreeSet};

use tickwood::Text;
use tickwood::names::{Mention, Symbol, Usage};

use crate::view::View;
use crate::{Project, mentions};

/// Where a symbol's name is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    file: String,
    token: u32,
    offset: usize,
}

impl Place {
    pub fn of(mention: &Mention) -> Option<Self> {
        let file = mention.source.as_ref()?.name().into();
        Some(Self { file, token: mention.span.start, offset: mention.offset })
    }
}

/// The names as one file sees them.
pub(crate) struct Context<'p> {
    pub view: View<'p>,
    pub mentions: Vec<Mention>,
    /// What the thing that is looked for is here.
    pub symbols: BTreeSet<Symbol>,
    /// The places in tests that mean several things at once.
    pub ambiguous: BTreeSet<Place>,
    /// The slot that each tree fills.
    slots: BTreeMap<&'p str, &'p str>,
}

/// All the mentions of one thing, and each file that sees one of them.
#[derive(Default)]
pub(crate) struct Search<'p> {
    pub found: BTreeMap<Place, Mention>,
    pub contexts: BTreeMap<String, Context<'p>>,
}

impl Project {
    /// Where `symbol`, as the file at `path` means it, is declared. Files may agree on a declaration,
    /// so there can be several. What the language or the game provides has none.
    pub fn definitions(&self, path: &str, symbol: &Symbol) -> Vec<Mention> {
        let Some(file) = self.file(path) else { return Vec::new() };
        let mut found = if let Symbol::Unknown(_) = symbol {
            // The files that use this one may declare it.
            self.references(path, symbol)
        } else {
            let view = View::new(self, file, &[item_name(symbol)]);
            let mut mentions = tickwood::names::resolve(&view.document(), &self.host);
            mentions.retain(|mention| mention.symbol == *symbol);
            mentions
        };
        found.retain(|mention| mention.usage == Usage::Declare);
        found
    }

    /// Every mention in the project of `symbol`, as the file at `path` means it, declarations
    /// included. They come by file, and then in the order of the text.
    pub fn references(&self, path: &str, symbol: &Symbol) -> Vec<Mention> {
        self.search(path, symbol, &[item_name(symbol)]).found.into_values().collect()
    }

    /// Each context's view has all the items that hold one of the names `wanted`.
    pub(crate) fn search(&self, path: &str, symbol: &Symbol, wanted: &[&str]) -> Search<'_> {
        let mut search = Search::default();
        let Some(first) = self.file(path) else { return search };
        let mut start = Context::new(View::new(self, first, wanted), self);
        start.symbols.insert(symbol.clone());
        search.contexts.insert(first.name().into(), start);
        let mut searched = BTreeSet::new();
        let mut linking = BTreeSet::new();
        let mut count = None;
        while count != Some(search.found.len()) {
            count = Some(search.found.len());
            for context in search.contexts.values_mut() {
                context.collect(&mut search.found, &mut linking);
            }
            let files: BTreeSet<_> = search.found.keys().map(|place| place.file.clone()).collect();
            for name in files.difference(&searched).flat_map(|file| self.dependents(file)) {
                let Some(file) = self.files.get(&name) else { continue };
                let context = || Context::new(View::new(self, file, wanted), self);
                search.contexts.entry(name).or_insert_with(context);
            }
            searched = files;
        }
        search
    }
}

impl<'p> Context<'p> {
    fn new(view: View<'p>, project: &Project) -> Self {
        let mentions = mentions::resolve(view.document(), &project.host);
        let mut seen = BTreeSet::new();
        let places = mentions.iter().filter_map(Place::of);
        let ambiguous = places.filter(|place| !seen.insert(place.clone())).collect();
        let trees = view.files().flat_map(|file| file.document.trees());
        let slots = trees.filter_map(|it| Some((&*it.name, it.fills.as_deref()?))).collect();
        Self { view, mentions, symbols: BTreeSet::new(), ambiguous, slots }
    }

    /// The parameter of a slot that `symbol` has to agree with, or else `symbol` itself.
    pub fn in_slot(&self, symbol: &Symbol) -> Symbol {
        match symbol {
            Symbol::Param { owner, name } if self.slots.contains_key(&**owner) => {
                Symbol::Param { owner: Text::from(self.slots[&**owner]), name: name.clone() }
            }
            _ => symbol.clone(),
        }
    }

    /// A slot's parameter and those of the trees that fill it are one thing.
    fn join_slot_parameters(&mut self) {
        let in_slots = self.symbols.iter().map(|symbol| self.in_slot(symbol));
        let in_slots: BTreeSet<_> = in_slots.chain(self.symbols.iter().cloned()).collect();
        let symbols = self.mentions.iter().map(|mention| &mention.symbol);
        let params = symbols.filter(|symbol| matches!(symbol, Symbol::Param { .. }));
        let joined =
            params.filter(|it| in_slots.contains(it) || in_slots.contains(&self.in_slot(it)));
        let joined: Vec<_> = joined.cloned().collect();
        self.symbols.extend(joined);
    }

    /// Adds the mentions of whatever the `linking` places mean here. Those link further in turn,
    /// unless they are ambiguous.
    fn collect(&mut self, found: &mut BTreeMap<Place, Mention>, linking: &mut BTreeSet<Place>) {
        for mention in &self.mentions {
            let is_linked = Place::of(mention).is_some_and(|place| linking.contains(&place));
            if is_linked && !matches!(mention.symbol, Symbol::Unknown(_)) {
                self.symbols.insert(mention.symbol.clone());
            }
        }
        self.join_slot_parameters();
        for mention in self.mentions.iter().filter(|it| self.symbols.contains(&it.symbol)) {
            let Some(place) = Place::of(mention) else { continue };
            if !self.ambiguous.contains(&place) {
                linking.insert(place.clone());
            }
            found.entry(place).or_insert_with(|| mention.clone());
        }
    }
}

/// The name of the top-level item that declares `symbol`.
pub(crate) fn item_name(symbol: &Symbol) -> &str {
    match symbol {
        Symbol::Local { tree, .. } | Symbol::State { tree, .. } => tree,
        Symbol::Param { owner, .. } => owner,
        Symbol::Member { enum_name, .. } => enum_name,
        Symbol::Field { event, .. } => event,
        _ => symbol.name(),
    }
}
