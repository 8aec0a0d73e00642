//! Scripts as a behavior's leaves: finding them, compiling with them and calling them.

mod action;
mod advice;
mod classes;
mod comments;
mod leaf;
mod node;
mod reflect;
mod types;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use godot::classes::Script;
use godot::prelude::*;
use tickwood::catalog::{NodeKind, Signature};
use tickwood::document::{Declaration, EnumDecl, HostKind, Item};
use tickwood::library::RawMemory;
use tickwood::program::Program;
use tickwood::{Behavior, Catalog, Document, FullType, Library, LoadError};

pub use action::Runs;
use advice::Adviser;
pub use classes::{classes, remember_classes};
use leaf::Leaf;
pub use node::{Actor, Host, Objects, Scene};
use reflect::Offer;
pub use reflect::load_compiled;

use crate::values::Enums;

/// A behavior, linked with one actor script.
pub struct Compiled {
    pub behavior: Behavior<Host>,
    pub catalog: Catalog,
    pub enums: Enums,
    /// The names of all its states.
    pub states: BTreeSet<String>,
    /// The faults that have been printed.
    pub reported: RefCell<HashSet<String>>,
    leaves: Vec<Linked>,
}

struct Linked {
    leaf: Leaf,
    /// A query's type.
    result: Option<FullType>,
}

impl Compiled {
    pub fn program(&self) -> &Program {
        self.behavior.program()
    }
}

/// Compiles the tree with this name, or else the document's entry.
pub fn compile(
    document: &Document,
    tree: Option<&str>,
    actor: Option<&Gd<Script>>,
) -> Result<Compiled, LoadError> {
    let Provided { library, leaves, enums, refused } = provide(Offer::of(actor), document);
    let compiled = match tree {
        Some(tree) => library.compile_tree(document, tree),
        None => library.compile(document),
    };
    let adviser = Adviser { actor, refused: &refused };
    let behavior = compiled.map_err(|error| {
        error.diagnostics().iter().map(|it| adviser.improve(it)).collect::<Vec<_>>()
    })?;
    let catalog = library.catalog().clone();
    let states = behavior.program().nodes().filter(|it| it.kind() == NodeKind::State);
    let states = states.map(|it| it.name().into()).collect();
    Ok(Compiled { behavior, catalog, enums, states, reported: RefCell::default(), leaves })
}

/// The built-ins, the leaf classes, and the methods, enums and signals of `actor`.
#[allow(dead_code, reason = "a build without the editor has no use for it")]
pub fn catalog(actor: Option<&Gd<Script>>) -> Catalog {
    provide(Offer::of(actor), &Document::default()).library.catalog().clone()
}

/// The declarations of the same. What a script without text cannot tell comes from `described`.
pub fn manifest(actor: Option<&Gd<Script>>, described: &Catalog) -> Document {
    let mut offer = Offer::of(actor);
    for leaf in offer.leaves.values_mut().filter(|leaf| !leaf.has_text) {
        let Some(known) = described.get(&leaf.name) else { continue };
        leaf.is_instant = known.kind == NodeKind::InstantAction;
        leaf.doc = known.declaration().map(|it| it.comments.above.join("")).unwrap_or_default();
    }
    provide(offer, &Document::default()).library.manifest()
}

struct Provided {
    library: Library<Host>,
    leaves: Vec<Linked>,
    enums: Enums,
    /// Why each other method or class is no node.
    refused: BTreeMap<String, String>,
}

fn provide(offer: Offer, document: &Document) -> Provided {
    let Offer { leaves: offered, mut enums, events, mut refused } = offer;
    let items: Vec<&Item> = document.files().flat_map(|file| &file.items).collect();
    let declared = declarations(&items);
    let mut library = Library::new();
    let mut leaves = Vec::new();
    let mut needed_types = HashSet::new();
    for (name, mut leaf) in offered {
        // A file may also declare a method by its own name.
        if let leaf::Code::Method(method) = &leaf.code
            && declared.contains_key(method.name.to_string().as_str())
        {
            leaf.name = method.name.to_string();
        }
        let declaration = match leaf.declare(declared.get(leaf.name.as_str()).copied(), &enums) {
            Ok(declaration) => declaration,
            Err(cause) => {
                refused.insert(leaf.name, format!("the script's `{name}` is no node: {cause}"));
                continue;
            }
        };
        let types =
            declaration.params.iter().map(|it| it.full_type()).chain(declaration.result.clone());
        needed_types.extend(types.filter_map(|ty| ty.enum_name().map(String::from)));
        let memory = (leaf.kind == HostKind::Action).then(action::memory);
        add(&mut library, &declaration, memory, leaves.len());
        if leaf.is_instant {
            library.instant();
        }
        leaves.push(Linked { leaf, result: declaration.result });
    }

    // The file's own events win over signals, and its enums over those that no leaf needs.
    let mut data = Document::default();
    let is_in_file =
        |name: &str| items.iter().any(|it| matches!(it, Item::Event(it) if it.name == name));
    let events: Vec<_> = events.into_iter().filter(|event| !is_in_file(&event.name)).collect();
    let fields = events.iter().flat_map(|event| &event.fields);
    needed_types.extend(fields.filter_map(|it| it.full_type().enum_name().map(String::from)));
    enums
        .0
        .retain(|name, members| needed_types.contains(name) || !is_hidden(name, members, &items));
    for (name, members) in &enums.0 {
        data.items.push(Item::Enum(EnumDecl::new(name, members.iter().map(|(name, _)| name))));
    }
    data.items.extend(events.into_iter().map(Item::Event));
    library.declare(&data);
    Provided { library, leaves, enums, refused }
}

fn add(
    library: &mut Library<Host>,
    declared: &Declaration,
    memory: Option<RawMemory>,
    index: usize,
) {
    library.dynamic(&Signature::from(declared), memory, node::ScriptNode(index));
}

fn declarations<'a>(items: &[&'a Item]) -> BTreeMap<&'a str, &'a Declaration> {
    let declaration = |item: &&'a Item| match item {
        Item::Declaration(it) => Some((it.name.as_str(), it)),
        _ => None,
    };
    items.iter().filter_map(declaration).collect()
}

/// Whether a file declares another type with the name of this enum.
fn is_hidden(name: &str, members: &[(String, i64)], items: &[&Item]) -> bool {
    items.iter().filter(|item| item.name() == Some(name)).any(|item| match item {
        Item::Enum(own) => {
            !own.members.iter().map(|it| &it.name).eq(members.iter().map(|it| &it.0))
        }
        item => matches!(item, Item::Slot(_)),
    })
}
