//! The nodes, variables and events that a host offers to its behaviors.
//!
//! What a game names is also at the crate's root. The other traits here only say which types fit.

mod action;
mod batched;
mod call;
mod control;
mod data;
mod definition;
mod dynamic;
mod dynamic_batch;
mod inlined;
mod memory;
mod notes;
mod params;
mod query;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;

pub use crate::context::Context;
use crate::ir::{HostDef, MemoryDef};
pub use crate::typed::ListItem;
pub use action::{Action, Answer};
pub(crate) use action::{halt_action, tick_action};
pub use batched::{BatchedAction, Calls, Question, Request};
pub use call::{Call, Handle};
pub use control::{Children, Control};
pub use dynamic::{Args, DynamicNode, RawMemory};
pub use dynamic_batch::DynamicBatch;
pub(crate) use inlined::InlinedSet;
#[cfg(feature = "generate")]
pub(crate) use inlined::{MEMORY_NOTE, NOTES_HEADING, NOTES_VERSION, VARIABLE_NOTE, VERSION_NOTE};
pub use memory::{Memory, memory_layout};
pub use notes::Notes;
pub(crate) use params::Evaluate;
pub use params::{Argument, Out, Param, ParamType, Params, param};

use crate::catalog::{Catalog, NodeKind, Signature};
use crate::engine::batching::{BatchedLeaf, Batching};
use crate::engine::{ErasedLeaf, Linked};
use crate::{Behavior, Document, LoadError, Text};

/// A node's definition, its code, and its code for many agents if it has any.
type Entry<C> = (HostDef, Arc<dyn ErasedLeaf<C>>, Option<Arc<dyn BatchedLeaf<C>>>);

/// The nodes that a host offers. Each is declared once, and that declaration serves the load
/// check, the editor's palette and the closure's argument types.
///
/// A name that is registered again replaces the earlier node.
///
/// ```
/// use std::time::Duration;
/// use tickwood::{Library, Status, param};
///
/// struct Mob { distance: f32 }
///
/// let mut library = Library::<Mob>::new();
/// library
///     .condition_with("Near", param::<f32>("range").default(2.0), |mob, range| mob.distance <= range)
///     .action("Step", |mob| mob.distance -= 1.0)
///     .doc("Takes one step toward the target.");
///
/// let behavior = library.compile(&"tree Main { selector { Near; Step } }".parse()?)?;
/// let mut mob = Mob { distance: 5.0 };
/// assert_eq!(behavior.spawn(0).tick(&mut mob, Duration::ZERO), Status::Success);
/// assert_eq!(mob.distance, 4.0);
/// # Ok::<(), tickwood::LoadError>(())
/// ```
pub struct Library<C: Context + ?Sized> {
    pub(crate) catalog: Catalog,
    nodes: BTreeMap<Text, Entry<C>>,
    last: String,
    pub(crate) inlined: Vec<Arc<InlinedSet<C>>>,
}

impl<C: Context + ?Sized> Library<C> {
    /// A library with only the built-in nodes.
    pub fn new() -> Self {
        Self {
            catalog: Catalog::new(),
            nodes: BTreeMap::new(),
            last: String::new(),
            inlined: Vec::new(),
        }
    }

    /// Adds a condition. It gets `&context`, so it cannot change anything.
    pub fn condition(
        &mut self,
        name: &str,
        test: impl Fn(&C::Of<'_>) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.condition_with(name, (), move |context, ()| test(context))
    }

    /// Adds a condition with [parameters](Params).
    pub fn condition_with<P: Params>(
        &mut self,
        name: &str,
        params: P,
        test: impl Fn(&C::Of<'_>, P::Args) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        let definition = HostDef::new(name, NodeKind::Condition, &params, None);
        self.add(definition, Arc::new(action::Condition(test, PhantomData::<P>)))
    }

    /// Adds a condition that [notes](Notes) the values that it compares, for recordings and "why".
    /// An agent that nobody observes pays nothing for them.
    ///
    /// ```
    /// use tickwood::{Library, observe::Trace, param};
    ///
    /// struct Mob { health: f32 }
    ///
    /// let mut library = Library::<Mob>::new();
    /// library.condition_noting("HealthBelow", param::<f32>("limit"), |mob, limit, notes| {
    ///     notes.note("health", mob.health) < limit
    /// });
    ///
    /// let mut agent = library.compile(&"tree Main { HealthBelow(35) }".parse()?)?.spawn(0);
    /// let mut noted = Vec::new();
    /// agent.tick_observed(&mut Mob { health: 80.5 }, Default::default(), &mut |trace: &Trace| {
    ///     if let Trace::Noted { name, value, .. } = trace {
    ///         noted.push(format!("{name} = {value}"));
    ///     }
    /// });
    /// assert_eq!(noted, ["health = 80.5"]);
    /// # Ok::<(), tickwood::LoadError>(())
    /// ```
    pub fn condition_noting<P: Params>(
        &mut self,
        name: &str,
        params: P,
        test: impl Fn(&C::Of<'_>, P::Args, &mut Notes) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        let definition = HostDef::new(name, NodeKind::Condition, &params, None);
        self.add(definition, Arc::new(notes::NotingCondition(test, PhantomData::<P>)))
    }

    /// Adds an action without memory. One that returns `()` is an instant action that succeeds.
    pub fn action<R: Answer>(
        &mut self,
        name: &str,
        act: impl Fn(&mut C::Of<'_>) -> R + Send + Sync + 'static,
    ) -> &mut Self {
        self.action_with(name, (), move |context, (), _| act(context))
    }

    /// Adds an action with [parameters](Params), and a [`Call`] for time, variables and events.
    pub fn action_with<P: Params, R: Answer>(
        &mut self,
        name: &str,
        params: P,
        act: impl Fn(&mut C::Of<'_>, P::Args, &mut Call) -> R + Send + Sync + 'static,
    ) -> &mut Self {
        let kind = if R::INSTANT { NodeKind::InstantAction } else { NodeKind::Action };
        let definition = HostDef::new(name, kind, &params, None);
        self.add(definition, Arc::new(action::Plain(act, PhantomData::<P>)))
    }

    /// Adds an [`Action`]: one with start, resume, halt and memory for each agent.
    pub fn stateful<P: Params, M: Memory, A>(
        &mut self,
        name: &str,
        params: P,
        action: A,
    ) -> &mut Self
    where
        A: for<'a> Action<C::Of<'a>, Args = P::Args, Memory = M>,
    {
        let definition = HostDef::new(name, NodeKind::Action, &params, Some(MemoryDef::of::<M>()));
        self.add(definition, Arc::new(action::Stateful(action, PhantomData::<fn(P, M)>)))
    }

    /// Adds a [`Control`] that takes exactly one child.
    pub fn decorator<P: Params, M: Memory, T>(
        &mut self,
        name: &str,
        params: P,
        control: T,
    ) -> &mut Self
    where
        T: for<'a> Control<C::Of<'a>, Args = P::Args, Memory = M>,
    {
        let definition =
            HostDef::new(name, NodeKind::Decorator, &params, Some(MemoryDef::of::<M>()));
        self.add(definition, Arc::new(control::Custom(control, PhantomData::<fn(P, M)>)))
    }

    /// Adds a [`Control`] that takes one child or more.
    pub fn composite<P: Params, M: Memory, T>(
        &mut self,
        name: &str,
        params: P,
        control: T,
    ) -> &mut Self
    where
        T: for<'a> Control<C::Of<'a>, Args = P::Args, Memory = M>,
    {
        let definition =
            HostDef::new(name, NodeKind::Composite, &params, Some(MemoryDef::of::<M>()));
        self.add(definition, Arc::new(control::Custom(control, PhantomData::<fn(P, M)>)))
    }

    /// Adds a [`DynamicNode`] with this signature. An action without `memory` is like a closure:
    /// it is not told of starts and halts. Calling the node allocates nothing, with up to 32 parameters.
    pub fn dynamic<N>(
        &mut self,
        signature: &Signature,
        memory: Option<RawMemory>,
        node: N,
    ) -> &mut Self
    where
        N: for<'a> DynamicNode<C::Of<'a>>,
    {
        let keeps_memory = memory.as_ref().is_some_and(|memory| memory.is_kept);
        let definition = HostDef::dynamic(signature, memory);
        let memory_size = definition.tracked.then_some(definition.memory.size);
        let kind = definition.kind;
        let is_leaf =
            matches!(kind, NodeKind::Condition | NodeKind::Action | NodeKind::InstantAction);
        let is_batched = is_leaf && node.is_batched();
        let leaf = Arc::new(dynamic::Dynamic { node, kind, memory_size, keeps_memory });
        self.add(definition, leaf.clone());
        if is_batched {
            self.add_batched(leaf);
        }
        self.doc(&signature.doc).category(&signature.category)
    }

    fn add(&mut self, definition: HostDef, node: Arc<dyn ErasedLeaf<C>>) -> &mut Self {
        self.last = (*definition.name).into();
        definition.params.iter().for_each(|param| self.catalog.insert_rust_enum(&param.ty()));
        self.catalog.insert(definition.signature());
        self.nodes.insert(definition.name.clone(), (definition, node, None));
        self
    }

    /// Gives the node added last its form for many agents.
    fn add_batched(&mut self, leaf: Arc<dyn BatchedLeaf<C>>) -> &mut Self {
        if let Some((_, _, batched)) = self.nodes.get_mut(self.last.as_str()) {
            *batched = Some(leaf);
        }
        self
    }

    /// Says what the node added last does, for palettes and manifests.
    pub fn doc(&mut self, doc: &str) -> &mut Self {
        if let Some(signature) = self.catalog.get_mut(&self.last) {
            signature.doc = doc.into();
        }
        self
    }

    /// Files the node added last under a heading of the palette.
    pub fn category(&mut self, category: &str) -> &mut Self {
        if let Some(signature) = self.catalog.get_mut(&self.last) {
            signature.category = category.into();
        }
        self
    }

    /// Promises that the action added last never answers Running, though it may fail. Only tools
    /// rely on it.
    pub fn instant(&mut self) -> &mut Self {
        if let Some(signature) =
            self.catalog.get_mut(&self.last).filter(|it| it.kind == NodeKind::Action)
        {
            signature.kind = NodeKind::InstantAction;
        }
        self
    }

    /// Adds all that `other` offers.
    pub fn include(&mut self, other: &Self) -> &mut Self {
        self.catalog.include(&other.catalog);
        self.nodes.extend(other.nodes.clone());
        self.inlined.extend_from_slice(&other.inlined);
        self
    }

    /// Describes the nodes on offer, for tools.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The declarations of everything on offer. Save its text as a `.tw` file and `use` that, and
    /// tools can check and run behaviors without the game.
    pub fn manifest(&self) -> Document {
        let mut manifest = self.catalog.manifest();
        let notes = if self.inlined.is_empty() { Vec::new() } else { self.notes_for_the_build() };
        if !notes.is_empty() {
            manifest.comments.closing = notes;
            manifest.comments.layout_mut().closing_gaps.push(0);
        }
        manifest
    }

    /// Checks and compiles a document, to run its [entry](Document::entry), usually its first tree.
    pub fn compile(&self, document: &Document) -> Result<Behavior<C>, LoadError> {
        self.compile_entry(document, None)
    }

    /// Checks and compiles a document, to run the tree with this name.
    pub fn compile_tree(&self, document: &Document, tree: &str) -> Result<Behavior<C>, LoadError> {
        self.compile_entry(document, Some(tree))
    }

    fn compile_entry(
        &self,
        document: &Document,
        tree: Option<&str>,
    ) -> Result<Behavior<C>, LoadError> {
        let find = |declared: &Signature| Some(self.nodes.get(declared.name.as_str())?.0.clone());
        let (mut program, code) = crate::compile::compile(document, &self.catalog, tree, &find)?;
        crate::snapshot::describe(&mut program);
        let batched = program.hosts.iter().map(|host| self.nodes[&host.name].2.clone()).collect();
        let batching = Batching::new(&program, &code[0], batched);
        let hosts = program.hosts.iter().map(|host| self.nodes[&host.name].1.clone()).collect();
        let generated = self.generated_for(&program, &code[0]);
        Ok(Behavior { linked: Arc::new(Linked::new(program, batching, code, hosts, generated)) })
    }
}

impl<C: Context + ?Sized> Default for Library<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Context + ?Sized> Clone for Library<C> {
    fn clone(&self) -> Self {
        Self {
            catalog: self.catalog.clone(),
            nodes: self.nodes.clone(),
            last: self.last.clone(),
            inlined: self.inlined.clone(),
        }
    }
}

impl<C: Context + ?Sized> core::fmt::Debug for Library<C> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Library").field(&self.nodes.keys()).finish()
    }
}
