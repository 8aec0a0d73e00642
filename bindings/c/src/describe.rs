//! Lists what a library, a document, a behavior or an agent holds.

use std::collections::BTreeSet;
use std::ptr;

use bumpalo::Bump;
use tickwood::catalog::{Accepts, NodeKind, Origin, Signature};
use tickwood::document::{Comments, Item};
use tickwood::program::{NodeInfo, Program, VariableInfo};
use tickwood::{AgentRef, Catalog, Document, FullType, Value};

use crate::agents::{Compiled, Target};
use crate::error::{Error, Result, tw_result};
use crate::objects::{Object, wrong_kind};
use crate::pointers::{Str, required};
use crate::population::tw_id;
use crate::runtime::{Runtime, tw_handle, tw_runtime};
use crate::value::tw_value;

/// One of the TW_LISTING_ constants. Each says which fields of a tw_info it fills besides `name`.
pub type tw_listing = u32;

/// The game's nodes that a library has or a document declares: `kind`, `doc`, a query's `type`, and
/// as `text` the declaration. The children are the parameters, with their defaults as `text`.
pub const TW_LISTING_DECLARATIONS: tw_listing = 1;
/// The files of a document, a behavior or agents.
pub const TW_LISTING_FILES: tw_listing = 2;
/// The variables of a behavior or agents: `type`, `flags`, and as `value` the starting one, or for
/// one agent the present one.
pub const TW_LISTING_VARIABLES: tw_listing = 3;
/// Their events. The children are the fields, with `type`, and the default as `value`.
pub const TW_LISTING_EVENTS: tw_listing = 4;
/// Their enums and slots. The children are the members, with `value`. A variable starts at the first.
pub const TW_LISTING_ENUMS: tw_listing = 5;
/// Their constants: `value`.
pub const TW_LISTING_CONSTANTS: tw_listing = 6;
/// Their nodes and states, parents first: `kind`, `node`, `parent`, and as `text` the name with
/// its arguments and label.
pub const TW_LISTING_NODES: tw_listing = 7;
/// The same for what one agent is running.
pub const TW_LISTING_RUNNING: tw_listing = 8;

/// A sort of node: one of the TW_KIND_ constants. Later versions may add kinds.
pub type tw_node_kind = u32;

/// Not a node, or a call of a tree.
pub const TW_KIND_OTHER: tw_node_kind = 0;
/// A leaf that changes nothing.
pub const TW_KIND_CONDITION: tw_node_kind = 1;
/// A leaf that may answer TW_RUNNING.
pub const TW_KIND_ACTION: tw_node_kind = 2;
/// A leaf that always finishes in the tick it starts.
pub const TW_KIND_INSTANT_ACTION: tw_node_kind = 3;
/// A function for expressions.
pub const TW_KIND_QUERY: tw_node_kind = 4;
/// A node with a fixed number of children.
pub const TW_KIND_DECORATOR: tw_node_kind = 5;
/// A node with one child or more.
pub const TW_KIND_COMPOSITE: tw_node_kind = 6;
/// A state machine.
pub const TW_KIND_MACHINE: tw_node_kind = 7;
/// One of its states.
pub const TW_KIND_STATE: tw_node_kind = 8;

/// A `shared var`.
pub const TW_INFO_SHARED: u32 = 1;
/// A tree's own variable, which is named `Tree.name`.
pub const TW_INFO_LOCAL: u32 = 2;
/// An `out` parameter.
pub const TW_INFO_OUT: u32 = 4;

/// One entry of a listing. Texts that the listing does not fill are "".
#[repr(C)]
pub struct tw_info {
    size: usize,
    /// NULL after the last.
    next: *const tw_info,
    children: *const tw_info,
    name: Str<'static>,
    /// As in `.tw` text, but without backticks: "float", "Stance", "[entity]".
    r#type: Str<'static>,
    text: Str<'static>,
    doc: Str<'static>,
    value: tw_value,
    kind: tw_node_kind,
    /// TW_INFO_ flags. Later versions may add some.
    flags: u32,
    node: u32,
    /// The root is its own.
    parent: u32,
}

/// Gives the first entry of a listing, or NULL if it is empty. `id` is only read for agents. A
/// listing lasts until this thread asks for the same kind again.
#[unsafe(no_mangle)]
pub extern "C" fn tw_describe(
    runtime: Runtime,
    object: tw_handle,
    id: tw_id,
    what: tw_listing,
    first: Option<&mut *const tw_info>,
) -> tw_result {
    const LISTINGS: [&str; 8] =
        ["declarations", "files", "variables", "events", "enums", "constants", "nodes", "running"];
    runtime.run(|runtime| {
        let first = required(first, "first")?;
        *first = ptr::null();
        let unknown = || Error::argument(format!("{what} is not a listing"));
        let listing = LISTINGS.get(what.wrapping_sub(1) as usize).ok_or_else(unknown)?;
        let entries = list(runtime, object, id, what)?;
        *first = runtime.give(listing, |arena| keep(arena, &entries));
        Ok(())
    })
}

#[derive(Default)]
struct Entry {
    name: String,
    ty: String,
    text: String,
    doc: String,
    value: Option<Value>,
    kind: tw_node_kind,
    flags: u32,
    node: u32,
    parent: u32,
    children: Vec<Entry>,
}

fn named(name: &str) -> Entry {
    Entry { name: name.into(), ..Entry::default() }
}

fn keep(arena: &Bump, entries: &[Entry]) -> *const tw_info {
    entries.iter().rev().fold(ptr::null(), |next, entry| {
        let children = keep(arena, &entry.children);
        arena.alloc(tw_info {
            size: size_of::<tw_info>(),
            next,
            children,
            name: Str::keep(arena, &entry.name),
            r#type: Str::keep(arena, &entry.ty),
            text: Str::keep(arena, &entry.text),
            doc: Str::keep(arena, &entry.doc),
            value: entry.value.as_ref().map_or(tw_value::NONE, |it| tw_value::keep(arena, it)),
            kind: entry.kind,
            flags: entry.flags,
            node: entry.node,
            parent: entry.parent,
        })
    })
}

fn list(
    runtime: &tw_runtime,
    object: tw_handle,
    id: tw_id,
    what: tw_listing,
) -> Result<Vec<Entry>> {
    match (runtime.objects.unchanging(object)?, what) {
        (Some(Object::Library(library)), TW_LISTING_DECLARATIONS) => {
            Ok(declarations(library.catalog()))
        }
        (Some(Object::Document(it)), TW_LISTING_DECLARATIONS) => {
            Ok(declarations(&Catalog::from_manifest(&it.document)))
        }
        (Some(Object::Document(it)), TW_LISTING_FILES) => Ok(files(&it.document)),
        (Some(Object::Behavior(compiled)), _) => of_behavior(&compiled, None, what),
        (Some(other), _) => Err(other.is_not("what this listing is of")),
        (None, _) => {
            let mut agents = runtime.objects.agents(object)?;
            let compiled = agents.compiled();
            match agents.target(id)? {
                Target::All(_) => of_behavior(&compiled, None, what),
                one => of_behavior(&compiled, Some(one.view()?), what),
            }
        }
    }
}

fn of_behavior(
    compiled: &Compiled,
    agent: Option<AgentRef>,
    what: tw_listing,
) -> Result<Vec<Entry>> {
    let program = compiled.behavior.program();
    let constant = |(name, value): (_, &Value)| Entry { value: Some(value.clone()), ..named(name) };
    Ok(match (what, agent) {
        (TW_LISTING_DECLARATIONS, _) => declarations(compiled.library.catalog()),
        (TW_LISTING_FILES, _) => files(program.document()),
        (TW_LISTING_VARIABLES, Some(agent)) => {
            agent.variables().map(|(it, now)| variable(it, now)).collect()
        }
        (TW_LISTING_VARIABLES, None) => {
            program.variables().map(|it| variable(it, it.initial().clone())).collect()
        }
        (TW_LISTING_EVENTS, _) => program.events().map(|name| event(program, name)).collect(),
        (TW_LISTING_ENUMS, _) => enums(program, compiled.library.catalog()),
        (TW_LISTING_CONSTANTS, _) => program.constants().map(constant).collect(),
        (TW_LISTING_NODES, _) => program.nodes().map(node).collect(),
        (_, Some(agent)) => agent.running().map(node).collect(),
        (_, None) => return Err(wrong_kind("a behavior or a whole population", "one agent")),
    })
}

fn declarations(catalog: &Catalog) -> Vec<Entry> {
    catalog.iter().filter(|it| it.origin == Origin::Host).map(declaration).collect()
}

fn declaration(signature: &Signature) -> Entry {
    let line = signature.declaration().map(|mut declaration| {
        declaration.comments = Comments::default();
        Item::Declaration(declaration).to_string()
    });
    let params = signature.params.iter().map(|param| Entry {
        ty: param.full_type().as_ref().map(type_name).unwrap_or_default(),
        text: param.default.as_ref().map(ToString::to_string).unwrap_or_default(),
        flags: if matches!(param.accepts, Accepts::Out(_)) { TW_INFO_OUT } else { 0 },
        ..named(&param.name)
    });
    Entry {
        ty: signature.result.as_ref().map(type_name).unwrap_or_default(),
        text: line.unwrap_or_default().trim_end().into(),
        doc: signature.doc.clone(),
        kind: kind_code(signature.kind),
        children: params.collect(),
        ..named(&signature.name)
    }
}

fn files(document: &Document) -> Vec<Entry> {
    document.files().filter_map(|file| Some(named(file.source.as_ref()?.name()))).collect()
}

fn variable(variable: VariableInfo, value: Value) -> Entry {
    let shared = if variable.is_shared() { TW_INFO_SHARED } else { 0 };
    let local = if variable.is_local() { TW_INFO_LOCAL } else { 0 };
    let ty = type_name(variable.full_type());
    Entry { ty, value: Some(value), flags: shared | local, ..named(variable.name()) }
}

fn event(program: &Program, name: &str) -> Entry {
    let fields = program.event_fields(name).map(|field| Entry {
        ty: type_name(field.full_type()),
        value: Some(field.default().clone()),
        ..named(field.name())
    });
    Entry { children: fields.collect(), ..named(name) }
}

fn enums(program: &Program, catalog: &Catalog) -> Vec<Entry> {
    let items = program.document().files().flat_map(|file| &file.items).chain(catalog.types());
    let types = items.filter(|item| matches!(item, Item::Enum(_) | Item::Slot(_)));
    let names: BTreeSet<_> = types.filter_map(Item::name).collect();
    let member =
        |it: &tickwood::Member| Entry { value: Some(it.clone().into()), ..named(it.name()) };
    let entry = |name| Entry {
        children: program.members(name).iter().map(member).collect(),
        ..named(name)
    };
    names.into_iter().map(entry).collect()
}

fn node(node: NodeInfo) -> Entry {
    Entry {
        text: node.to_string(),
        kind: kind_code(node.kind()),
        node: node.id().index() as u32,
        parent: node.parent().unwrap_or(node).id().index() as u32,
        ..named(node.name())
    }
}

fn type_name(ty: &FullType) -> String {
    match ty.item() {
        Some(item) => format!("[{}]", type_name(&item)),
        None => ty.enum_name().unwrap_or(ty.ty().name()).into(),
    }
}

pub(crate) fn kind_code(kind: NodeKind) -> tw_node_kind {
    match kind {
        NodeKind::Condition => TW_KIND_CONDITION,
        NodeKind::Action => TW_KIND_ACTION,
        NodeKind::InstantAction => TW_KIND_INSTANT_ACTION,
        NodeKind::Query => TW_KIND_QUERY,
        NodeKind::Decorator => TW_KIND_DECORATOR,
        NodeKind::Composite => TW_KIND_COMPOSITE,
        NodeKind::Machine => TW_KIND_MACHINE,
        NodeKind::State => TW_KIND_STATE,
        _ => TW_KIND_OTHER,
    }
}
