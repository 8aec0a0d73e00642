//! The game's nodes, variables and events.

use std::ffi::c_void;
use std::mem::offset_of;
use std::sync::Arc;

use tickwood::catalog::{NodeKind, Signature};
use tickwood::document::{Declaration, Expr, Item};
use tickwood::library::RawMemory;
use tickwood::{Catalog, Diagnostic, Document, LoadError, Source};

use crate::agents::Library;
use crate::batch::BatchedLeaf;
use crate::call::{tw_batch, tw_call, tw_status};
use crate::error::{Error, Result, tw_result};
use crate::leaf::Leaf;
use crate::objects::Object;
use crate::pointers::{Str, User, array, required, sized};
use crate::runtime::{Runtime, tw_handle, tw_runtime};

/// A node's code. `context` is the agent's.
pub type tw_node_fn =
    Option<extern "C" fn(context: *mut c_void, call: *const tw_call) -> tw_status>;

/// A leaf's code for many agents at once.
pub type tw_batch_fn = Option<extern "C" fn(batch: *const tw_batch)>;

/// Tells the game that a `user` pointer is no longer needed.
pub type tw_release_fn = Option<extern "C" fn(user: *mut c_void)>;

/// The action is told of its starts. A `halt`, a `reacquire` or memory implies this.
pub const TW_NODE_STATEFUL: u32 = 1;
/// The start after a suspension gets the memory as `halt` left it.
pub const TW_NODE_KEEPS_MEMORY_WHEN_SUSPENDED: u32 = 2;

/// One of the game's nodes or queries.
#[repr(C)]
pub struct tw_node {
    size: usize,
    /// Its line of `.tw`, such as "condition Near(range: float = 5)", "action Dig(out found: int)",
    /// "instant action Beep", "query Covers: [entity]", "decorator Quietly" or "composite Vote".
    declaration: Str<'static>,
    /// Optional: what it does, for the studio's palette and the manifest.
    doc: Str<'static>,
    /// Optional: its heading in the palette.
    category: Str<'static>,
    /// Asks, starts or resumes it. A condition must not answer TW_RUNNING. A query calls
    /// tw_call_return and answers TW_SUCCESS; anything else is a fault.
    tick: tw_node_fn,
    /// Optional: it was running, and will not be resumed. The answer is ignored.
    halt: tw_node_fn,
    /// Optional: it was running when the agent was saved; see tw_reacquire. The answer is ignored.
    reacquire: tw_node_fn,
    /// Optional: called in place of `tick` with TW_TICK_BATCHED, wherever the engine can gather
    /// agents. For conditions, and actions that are not stateful.
    tick_batched: tw_batch_fn,
    /// Passed on in each call.
    user: *mut c_void,
    /// Optional: called once, by the thread that frees the last object that has this node. Not
    /// called if tw_library_add fails.
    release: tw_release_fn,
    /// A save's memory is read back only if this is the same. Change it with the bytes' meaning.
    memory_layout: u64,
    /// Where the memory holds entities, in bytes from its start, for tw_remap_entities.
    entity_offsets: *const u16,
    entity_count: usize,
    /// How many bytes it keeps for each agent while it runs: at most 65,535.
    memory_size: u32,
    /// TW_NODE_ flags.
    flags: u32,
}

/// Where the struct ended in version 1.
const FIRST_NODE_SIZE: usize = offset_of!(tw_node, flags) + size_of::<u32>();

/// Makes a library with only the built-in nodes.
#[unsafe(no_mangle)]
pub extern "C" fn tw_library_new(runtime: Runtime, library: Option<&mut tw_handle>) -> tw_result {
    runtime.make(library, "library", |_| Ok(Object::Library(Arc::default())))
}

/// Adds a node, or replaces the one of its name. Behaviors that are compiled already stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_library_add(
    runtime: Runtime,
    library: tw_handle,
    node: *const tw_node,
) -> tw_result {
    runtime.run(|runtime| {
        // SAFETY: C's struct, in which zero is valid for every field.
        let node = unsafe { sized(node, FIRST_NODE_SIZE, "node") }?;
        let tick = required(node.tick, "node->tick")?;
        let signature = node.signature()?;
        let memory = node.memory(&signature)?;
        let replaces = |library: &Library| library.catalog().get(&signature.name).is_some();
        change(runtime, library, replaces, |library| {
            let user = Arc::new(User { pointer: node.user, release: node.release });
            let leaf = Leaf {
                name: signature.name.clone(),
                result: signature.result.clone(),
                tick,
                halt: node.halt,
                reacquire: node.reacquire,
                user: User { pointer: node.user, release: None },
                _owner: user.clone(),
                is_stateful: memory.is_some(),
                memory_size: node.memory_size as usize,
            };
            leaf.add_to(library, &signature, memory);
            if let Some(tick_batched) = node.tick_batched {
                library.dynamic_batch(BatchedLeaf {
                    name: signature.name.clone(),
                    tick_batched,
                    user,
                });
            }
        })
    })
}

/// Gives every behavior of the library the variables, events, enums and slots in this `.tw` text,
/// such as "var hp: float = 100; event hit(by: entity)". Their defaults can use its constants.
#[unsafe(no_mangle)]
pub extern "C" fn tw_library_declare(runtime: Runtime, library: tw_handle, text: Str) -> tw_result {
    runtime.run(|runtime| {
        let document = parse(text.required("text")?)?;
        let is_data = |item: &&Item| {
            matches!(
                item,
                Item::Var(_) | Item::Event(_) | Item::Enum(_) | Item::Slot(_) | Item::Const(_)
            )
        };
        if let Some(other) = document.items.iter().find(|item| !is_data(item)) {
            let message = "only variables, events, enums, slots and constants can be declared here";
            let error = Diagnostic::error("declaration", message);
            return Err(error.at(&document.source, other.span()).into());
        }
        change(runtime, library, |_| false, |library| _ = library.declare(&document))
    })
}

/// Adds all that `other` offers.
#[unsafe(no_mangle)]
pub extern "C" fn tw_library_include(
    runtime: Runtime,
    library: tw_handle,
    other: tw_handle,
) -> tw_result {
    runtime.run(|runtime| {
        let other = runtime.objects.library(other)?;
        change(runtime, library, |_| true, |library| _ = library.include(&other))
    })
}

/// Changes a library, or a copy if a behavior shares it. `replaces` says if a node may be dropped.
fn change(
    runtime: &tw_runtime,
    library: tw_handle,
    replaces: impl FnOnce(&Library) -> bool,
    edit: impl FnOnce(&mut Library),
) -> Result {
    let before = runtime.objects.with(library, |object| {
        let Object::Library(library) = object else { return Err(object.is_not("a library")) };
        let before = replaces(library).then(|| library.clone());
        edit(Arc::make_mut(library));
        Ok(before)
    });
    // Only here, outside the table's lock, may a node's `release` run.
    before.map(drop)
}

fn parse(text: &str) -> Result<Document> {
    Ok(Document::parse(&Source::new("<declaration>", text))?)
}

/// Finds what is wrong whatever the library and the behaviors declare. The compiler trusts a host's node.
fn check_params(document: &Document, declaration: &Declaration) -> Result {
    let defaults = declaration.params.iter().filter_map(|param| param.default.as_ref());
    let has_names = defaults.flat_map(Expr::walk).any(|expr| expr.as_name().is_some());
    let mut errors = tickwood::check(document, &Catalog::new());
    errors.retain(|error| match error.code() {
        "bad-parameter" | "duplicate-name" => true,
        "wrong-type" => !has_names,
        _ => false,
    });
    if errors.is_empty() { Ok(()) } else { Err(LoadError::from(errors).into()) }
}

impl tw_node {
    fn signature(&self) -> Result<Signature> {
        let document = parse(self.declaration.required("node->declaration")?)?;
        let [Item::Declaration(declaration)] = &document.items[..] else {
            let span = document.items.last().map(Item::span).unwrap_or_default();
            let error = Diagnostic::error("declaration", "this must declare exactly one node")
                .with_help("write a line such as `action Chase(speed: float = 2)`");
            return Err(error.at(&document.source, span).into());
        };
        check_params(&document, declaration)?;
        let mut signature = Signature::from(declaration);
        // A manifest has both in a comment, which any line end would close.
        if let Some(doc) = self.doc.optional("node->doc")? {
            signature.doc = doc.replace("\r\n", "\n").replace('\r', "\n");
        }
        if let Some(category) = self.category.optional("node->category")? {
            signature.category = category.replace(['\r', '\n'], " ");
        }
        Ok(signature)
    }

    /// `None` unless it is stateful.
    fn memory(&self, signature: &Signature) -> Result<Option<RawMemory>> {
        let refuse = |what: &str| Err(Error::argument(format!("`{}` {what}", signature.name)));
        if self.flags & !(TW_NODE_STATEFUL | TW_NODE_KEEPS_MEMORY_WHEN_SUSPENDED) != 0 {
            return refuse("has an unknown flag");
        }
        let Ok(size) = u16::try_from(self.memory_size) else {
            return refuse("has more than 65,535 bytes of memory");
        };
        // SAFETY: C's pointer, with its count.
        let entities = unsafe { array(self.entity_offsets, self.entity_count, "entity_offsets") }?;
        if entities.iter().any(|&offset| usize::from(offset) + size_of::<u64>() > size.into()) {
            return refuse("has an entity outside its memory");
        }
        let is_stateful = matches!(signature.kind, NodeKind::Composite | NodeKind::Decorator)
            || self.flags != 0
            || size > 0
            || self.halt.or(self.reacquire).is_some();
        if is_stateful && matches!(signature.kind, NodeKind::Condition | NodeKind::Query) {
            return refuse("never runs, so it cannot have memory, `halt` or `reacquire`");
        }
        if self.tick_batched.is_some() && (is_stateful || signature.kind == NodeKind::Query) {
            return refuse(
                "cannot have `tick_batched`, which is for conditions and stateless actions",
            );
        }
        let mut memory = RawMemory::new(size).with_layout(self.memory_layout);
        if self.flags & TW_NODE_KEEPS_MEMORY_WHEN_SUSPENDED != 0 {
            memory = memory.kept_when_suspended();
        }
        Ok(is_stateful.then(|| entities.iter().copied().fold(memory, RawMemory::with_entity_at)))
    }
}
