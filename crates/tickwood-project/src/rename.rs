//! Renames one thing in every file.
//!
//! No rule here says which names hide which. The edits are made on a copy, its names are resolved
//! again, and each must still stand for what it did.

use std::collections::{BTreeMap, BTreeSet};

use tickwood::catalog::Origin;
use tickwood::document::{Item, Param};
use tickwood::names::{Mention, Symbol, Usage};
use tickwood::{Catalog, Source, Text, syntax};

use crate::file::File;
use crate::references::{Context, Place, Search, item_name};
use crate::shared::is_past_a_limit;
use crate::{Change, Edit, Project, Refusal, mentions};

type Verdict = Result<(), Refusal>;
/// A variant of [`Symbol`] that has only a name.
type Sort = fn(Text) -> Symbol;

fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new(reason))
}

impl Project {
    /// The edits that give `symbol`, as the file at `path` means it, another name in all the
    /// project. `new_name` is without backticks; they are written where it needs them.
    ///
    /// It is refused if any name would then stand for something else, if the game or the language
    /// owns the old name, or if a syntax error or a missing file may hide a mention.
    pub fn rename(&self, path: &str, symbol: &Symbol, new_name: &str) -> Result<Change, Refusal> {
        let old_name = symbol.name();
        let title = format!("Rename {old_name} to {new_name}");
        if new_name.is_empty() {
            return refuse("A name cannot be empty");
        }
        if **old_name == *new_name {
            return Ok(Change::new(title, Vec::new()));
        }
        let search = self.search(path, symbol, &[item_name(symbol), new_name]);
        let new_name = Text::from(new_name);
        for context in search.contexts.values() {
            check_owner(context, &self.host, &new_name)?;
            check_tests(context)?;
        }
        check_readable(&search, [old_name, &new_name])?;
        if search.found.values().all(|mention| mention.usage != Usage::Declare) {
            return refuse(format!("\"{old_name}\" is not declared in this project"));
        }
        let edits = search.found.values().filter_map(|mention| respell(mention, &new_name));
        let mut change = Change::new(title, edits.collect());
        let trial = Trial::new(&change, &self.host, new_name)?;
        for context in search.contexts.values() {
            trial.check(context)?;
        }
        change.warnings = search.contexts.values().filter_map(snapshot_warning).collect();
        Ok(change)
    }
}

/// Writes the mention's token anew, with its other parts as they are.
fn respell(mention: &Mention, new_name: &str) -> Option<Edit> {
    let source = mention.source.as_ref()?;
    let before = &mention.written[..mention.offset];
    let after = &mention.written[mention.offset + mention.symbol.name().len()..];
    let written = format!("{before}{new_name}{after}");
    let token = syntax::name(&written);
    // A name in backticks may touch a word, which a bare one would merge with.
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let space = |touches| if touches { " " } else { "" };
    let left = space(source.text().get(..mention.span.start as usize)?.ends_with(is_word));
    let right = space(source.text().get(mention.span.end as usize..)?.starts_with(is_word));
    Some(Edit::new(source, mention.span, format!("{left}{token}{right}")))
}

/// Refuses to change a name that is not the project's, or to take one that is in use.
fn check_owner(context: &Context, host: &Catalog, new_name: &Text) -> Verdict {
    let declared = context.mentions.iter().filter(|it| it.usage == Usage::Declare);
    let declared: BTreeSet<_> = declared.map(|mention| &mention.symbol).collect();
    let is_tree = |name: &str| context.view.files().any(|file| file.document.tree(name).is_some());
    for symbol in &context.symbols {
        let name = symbol.name();
        let is_own_tree =
            matches!(symbol, Symbol::Node(_) | Symbol::Param { .. }) && is_tree(item_name(symbol));
        let in_slot = context.in_slot(symbol);
        if is_hosts(symbol, host) && !is_own_tree || in_slot != *symbol && is_hosts(&in_slot, host)
        {
            return refuse(format!("The game knows \"{name}\" by that name, so it must keep it"));
        }
        if !declared.contains(symbol) && !matches!(symbol, Symbol::Unknown(_)) {
            return refuse(format!("\"{name}\" is a part of the language"));
        }
        let renamed = with_name(symbol, new_name);
        if declared.contains(&renamed) || is_hosts(&renamed, host) {
            return refuse(format!("The name \"{new_name}\" is taken"));
        }
    }
    Ok(())
}

fn is_hosts(symbol: &Symbol, host: &Catalog) -> bool {
    let node = |name: &str| host.get(name).filter(|node| node.origin == Origin::Host);
    let ty = |name: &str| host.types().find(|item| item.name() == Some(name));
    let has = |params: &[Param], name: &str| params.iter().any(|param| param.name == name);
    match symbol {
        Symbol::Node(name) => node(name).is_some(),
        Symbol::Param { owner, name } => {
            node(owner).is_some_and(|node| node.params.iter().any(|param| param.name == **name))
                || ty(owner).is_some_and(|slot| has(slot.params(), name))
        }
        Symbol::Type(name) => ty(name).is_some(),
        Symbol::Member { enum_name, name } => match ty(enum_name) {
            Some(Item::Enum(it)) => it.members.iter().any(|member| member.name == **name),
            _ => false,
        },
        Symbol::Field { event, name } => {
            host.event_declarations().any(|it| it.name == **event && has(&it.fields, name))
        }
        Symbol::Variable(name) => host.variables().any(|variable| variable.name == **name),
        Symbol::Event(name) => host.events().any(|event| *event == **name),
        _ => false,
    }
}

/// Refuses if a test means the symbol and something else by one name, so that neither name would do.
fn check_tests(context: &Context) -> Verdict {
    for mention in context.mentions.iter().filter(|it| context.symbols.contains(&it.symbol)) {
        if Place::of(mention).is_some_and(|place| context.ambiguous.contains(&place)) {
            let name = mention.symbol.name();
            let place = describe(mention);
            return refuse(format!("The test at {place} means more than one thing by \"{name}\""));
        }
    }
    Ok(())
}

/// Refuses if one of the `names` may stand in text that could not be read.
fn check_readable(search: &Search, names: [&Text; 2]) -> Verdict {
    if let Some(error) = search.contexts.values().find_map(|it| it.view.load_errors.first()) {
        return refuse(format!("Not all files can be searched: {}", error.message()));
    }
    let files = search.contexts.values().flat_map(|context| context.view.files());
    let broken = files.filter(|file| !file.syntax_errors.is_empty());
    let broken: BTreeMap<_, _> = broken.map(|file| (file.name(), file.source.text())).collect();
    for (file, text) in broken {
        // Escapes can spell a name in many ways.
        if text.contains('\\') || names.iter().any(|name| text.contains(&***name)) {
            return refuse(format!("{file} has a syntax error. Fix that first"));
        }
    }
    Ok(())
}

fn snapshot_warning(context: &Context) -> Option<String> {
    let root = context.view.root;
    let resumes = |item: &Item| match item {
        Item::Test(test) => test.steps.iter().any(|step| step.name == "resume"),
        _ => false,
    };
    (!context.symbols.is_empty() && root.document.items.iter().any(resumes)).then(|| {
        format!("A test in {} resumes from a snapshot, which keeps the old name", root.name())
    })
}

/// `file:line`
fn describe(mention: &Mention) -> String {
    let Some(source) = &mention.source else { return String::new() };
    let (line, _) = source.position(mention.span.start);
    format!("{}:{line}", source.name())
}

fn with_name(symbol: &Symbol, new_name: &Text) -> Symbol {
    let mut renamed = symbol.clone();
    if let Symbol::Node(name)
    | Symbol::Variable(name)
    | Symbol::Event(name)
    | Symbol::Constant(name)
    | Symbol::Type(name)
    | Symbol::Member { name, .. }
    | Symbol::Field { name, .. }
    | Symbol::Local { name, .. }
    | Symbol::Param { name, .. }
    | Symbol::State { name, .. } = &mut renamed
    {
        name.clone_from(new_name);
    }
    renamed
}

/// The files as they would be after a rename.
struct Trial<'a> {
    host: &'a Catalog,
    new_name: Text,
    edited: BTreeMap<&'a str, File>,
    /// For each edited file, where its tokens start now and where they started before.
    old_starts: BTreeMap<&'a str, BTreeMap<u32, u32>>,
}

/// What each token stands for, by its file and its start before the rename.
type Meanings<'m> = BTreeMap<(&'m str, u32), Meaning<'m>>;

struct Meaning<'m> {
    symbols: BTreeSet<Symbol>,
    mention: &'m Mention,
}

impl<'a> Trial<'a> {
    fn new(change: &'a Change, host: &'a Catalog, new_name: Text) -> Result<Self, Refusal> {
        let mut trial =
            Self { host, new_name, edited: BTreeMap::new(), old_starts: BTreeMap::new() };
        let starts = |source: &Source| -> Vec<_> {
            syntax::tokens(source.text()).map(|token| token.span().start).collect()
        };
        for old in change.sources() {
            let new = File::parse(Source::new(old.name(), &change.applied_to(old)), str::to_owned);
            if let Some(error) = new.syntax_errors.first() {
                return refuse(format!(
                    "{} could not be read then: {}",
                    old.name(),
                    error.message()
                ));
            }
            let pairs = starts(&new.source).into_iter().zip(starts(old));
            trial.old_starts.insert(old.name(), pairs.collect());
            trial.edited.insert(old.name(), new);
        }
        Ok(trial)
    }

    fn check(&self, context: &Context) -> Verdict {
        let after = context.view.document_with(&self.edited);
        let new_errors = tickwood::check(&after, self.host);
        if let Some(limit) = new_errors.iter().find(|error| is_past_a_limit(error)) {
            return refuse(format!("Not all names can be followed, as {}", limit.message()));
        }
        let old_errors = tickwood::check(&context.view.document(), self.host);
        let count = |errors: &[tickwood::Diagnostic], code| {
            errors.iter().filter(|error| error.code() == code).count()
        };
        let is_new = |code| count(&new_errors, code) > count(&old_errors, code);
        let new_name = &self.new_name;
        if is_new("duplicate-name") {
            return refuse(format!("The name \"{new_name}\" is taken"));
        }
        if is_new("reserved-name") {
            let is_event = context.symbols.iter().any(|it| matches!(it, Symbol::Event(_)));
            let is_state = context.symbols.iter().any(|it| matches!(it, Symbol::State { .. }));
            let owner = if is_event || is_state { "for transitions" } else { "by the language" };
            return refuse(format!("\"{new_name}\" is reserved {owner}"));
        }
        if let Some(place) = self.changed_meaning(context, &mentions::resolve(after, self.host)) {
            return refuse(format!(
                "With the name \"{new_name}\", the name at {place} would mean something else"
            ));
        }
        match new_errors.first().filter(|_| old_errors.is_empty()) {
            Some(error) => refuse(format!("With the name \"{new_name}\", {}", error.message())),
            None => Ok(()),
        }
    }

    /// The place of a token that does not stand for what it did. One that was unknown may be found.
    fn changed_meaning(&self, context: &Context, after: &[Mention]) -> Option<String> {
        let expected =
            meanings(&context.mentions, |_, start| start, |it| self.renamed(it, context));
        let old_start = |file: &str, start| {
            self.old_starts.get(file).and_then(|starts| starts.get(&start)).map_or(start, |it| *it)
        };
        let mut found = meanings(after, old_start, |it| self.with_new_owner(it, context));
        for (token, Meaning { symbols, mention }) in &expected {
            let now = found.remove(token);
            let was_unknown = matches!(mention.symbol, Symbol::Unknown(_));
            if !was_unknown && now.is_none_or(|now| now.symbols != *symbols) {
                return Some(describe(mention));
            }
        }
        // What is left was a keyword before, as `running` is in a test.
        found.values().next().map(|meaning| describe(meaning.mention))
    }

    /// What `symbol` should be after the rename, which may be that of what it belongs to.
    fn renamed(&self, symbol: &Symbol, context: &Context) -> Symbol {
        if context.symbols.contains(symbol) {
            return with_name(symbol, &self.new_name);
        }
        self.with_new_owner(symbol, context)
    }

    /// A tree and a slot may share a name, and their parameters then share symbols. So this is done
    /// to what is found after the rename too.
    fn with_new_owner(&self, symbol: &Symbol, context: &Context) -> Symbol {
        let mut renamed = symbol.clone();
        let (owner, sorts): (_, &[Sort]) = match &mut renamed {
            Symbol::Local { tree, .. } | Symbol::State { tree, .. } => (tree, &[Symbol::Node]),
            Symbol::Param { owner, .. } => (owner, &[Symbol::Node, Symbol::Type]),
            Symbol::Member { enum_name, .. } => (enum_name, &[Symbol::Type]),
            Symbol::Field { event, .. } => (event, &[Symbol::Event]),
            _ => return renamed,
        };
        if sorts.iter().any(|sort| context.symbols.contains(&sort(owner.clone()))) {
            owner.clone_from(&self.new_name);
        }
        renamed
    }
}

fn meanings<'m>(
    mentions: &'m [Mention],
    old_start: impl Fn(&str, u32) -> u32,
    symbol: impl Fn(&Symbol) -> Symbol,
) -> Meanings<'m> {
    let mut meanings = Meanings::new();
    for mention in mentions {
        let Some(file) = mention.source.as_ref().map(Source::name) else { continue };
        let token = (file, old_start(file, mention.span.start));
        let meaning =
            meanings.entry(token).or_insert(Meaning { symbols: BTreeSet::new(), mention });
        meaning.symbols.insert(symbol(&mention.symbol));
    }
    meanings
}
