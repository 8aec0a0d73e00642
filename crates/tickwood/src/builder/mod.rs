//! Writing a behavior in Rust, as a chain of calls.
//!
//! ```
//! use std::time::Duration;
//! use tickwood::{Behavior, Status};
//!
//! struct Goblin { loot: u32 }
//!
//! let goblin = Behavior::<Goblin>::builder()
//!     .reactive_selector()
//!         .sequence()
//!             .condition(|g| g.loot >= 2)
//!             .action(|_| Status::Running).named("SneakHome")
//!         .end()
//!         .cooldown(Duration::from_secs(2))
//!             .action(|g| g.loot += 1)
//!         .end()
//!     .end()
//!     .build()?;
//!
//! let (mut agent, mut grub) = (goblin.spawn(7), Goblin { loot: 0 });
//! for _ in 0..10 {
//!     agent.tick(&mut grub, Duration::from_secs(1));
//! }
//! assert_eq!(grub.loot, 2);
//! # Ok::<(), tickwood::LoadError>(())
//! ```
//!
//! The chain makes a [`Document`] and a [`Library`] of its closures, so a built behavior follows the
//! same rules as a `.tw` file, and works with the same tools.

mod assemble;
mod closures;
mod machine;
mod nodes;
mod operand;
mod step;

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

pub use nodes::Abort;
pub use operand::{ListOperand, Operand};
use step::{Caller, Part, Step};

use crate::document::{Arg, ConstDecl, EventDecl, Expr, Item, Node};
use crate::typed::{full_type, literal};
use crate::{Behavior, Context, Diagnostic, Document, Library, LoadError, Typed, Value, Var};
use crate::{limits, syntax};

/// A behavior, or a branch of one, in the making. Start with [`Behavior::builder`].
///
/// A composite, decorator, machine, state or hook takes what follows it, up to its
/// [`end`](Self::end). An option such as [`label`](Self::label) comes right after its node's call.
/// No call panics: [`build`](Self::build) reports a mistake, with the file and line of its call.
#[must_use = "a builder does nothing until `build` is called"]
pub struct Builder<C: Context + ?Sized> {
    /// Flat, so that no depth of nesting can overflow the stack.
    steps: Vec<Step<C>>,
    /// The calls that wait for their `end`, each with the number of nodes open at that point.
    open: Vec<(Caller, usize)>,
    /// The deepest nesting of nodes so far.
    height: usize,
    library: Option<Library<C>>,
    used: Vec<Document>,
    /// The first mistake. What follows one would mostly be its echo.
    mistake: Option<Diagnostic>,
}

impl<C: Context + ?Sized> Behavior<C> {
    /// Starts a chain of calls that describes a behavior. See [the module](crate::builder).
    pub fn builder() -> Builder<C> {
        Builder {
            steps: Vec::new(),
            open: Vec::new(),
            height: 0,
            library: None,
            used: Vec::new(),
            mistake: None,
        }
    }
}

impl<C: Context + ?Sized> Builder<C> {
    /// Closes the composite, decorator, machine, state or hook that was opened last.
    #[track_caller]
    pub fn end(mut self) -> Self {
        match self.open.pop() {
            Some(_) => self.step(Part::End),
            None => {
                self.refuse("this `end()` has nothing to close", "remove it; a leaf needs none")
            }
        }
    }

    /// Labels the node just added, for tools and for matching it up after a reload.
    #[track_caller]
    pub fn label(self, label: &str) -> Self {
        self.amend_node("label", None, |node| node.label = Some(label.into()))
    }

    /// Passes a value to the node just added.
    #[track_caller]
    pub fn arg(self, name: &str, value: impl Into<Value>) -> Self {
        self.amend_node("arg", None, |node| node.args.push(Arg::named(name, Expr::literal(value))))
    }

    /// Passes an expression, as `.tw` text, to the node just added.
    #[track_caller]
    pub fn arg_expr(mut self, name: &str, expr: &str) -> Self {
        let value = self.expr::<()>(expr);
        self.amend_node("arg_expr", None, |node| node.args.push(Arg::named(name, value)))
    }

    /// Adds nodes written as `.tw` text, which can name a [library's](Self::library) nodes and a
    /// [document's](Self::document) trees: `.node("Chase(speed = 2)")`.
    #[track_caller]
    pub fn node(mut self, text: &str) -> Self {
        for node in self.parsed(text, syntax::parse_nodes(text)).unwrap_or_default() {
            self = self.leaf(node);
        }
        self
    }

    /// Opens a composite or decorator written as `.tw` text: `.begin("vote(quorum = 2)")`.
    #[track_caller]
    pub fn begin(mut self, text: &str) -> Self {
        let nodes = self.parsed(text, syntax::parse_nodes(text)).unwrap_or_default();
        match <[Node; 1]>::try_from(nodes) {
            Ok([node]) => self.parent(node),
            Err(_) => self.refuse("`begin` takes one node", "write its name and its arguments"),
        }
    }

    /// Adds a branch that was built elsewhere, with its variables and events. A function that
    /// returns one can be used in many places, and each has its own state.
    ///
    /// ```
    /// use tickwood::{Behavior, builder::Builder};
    ///
    /// fn say(word: &'static str) -> Builder<String> {
    ///     Behavior::<String>::builder().limit(1).action(move |said| said.push_str(word)).end()
    /// }
    ///
    /// let behavior = Behavior::builder().selector().attach(say("Hi")).attach(say("!")).end().build()?;
    /// let (mut agent, mut said) = (behavior.spawn(0), String::new());
    /// for _ in 0..3 {
    ///     agent.tick(&mut said, Default::default());
    /// }
    /// assert_eq!(said, "Hi!");
    /// # Ok::<(), tickwood::LoadError>(())
    /// ```
    #[track_caller]
    pub fn attach(mut self, mut branch: Self) -> Self {
        self.mistake = self.mistake.or(branch.balanced().err());
        self.reach(self.depth() + branch.height);
        if self.mistake.is_none() {
            self.steps.append(&mut branch.steps);
        }
        branch.used.iter().for_each(|file| self.use_file(file));
        branch.library.iter().fold(self, Self::library)
    }

    /// Makes a library's nodes, variables and events available to [`node`](Self::node),
    /// [`begin`](Self::begin) and expressions.
    pub fn library(mut self, library: &Library<C>) -> Self {
        self.library.get_or_insert_default().include(library);
        self
    }

    /// Makes a document's trees, variables and events available, as a `use` line does.
    pub fn document(mut self, document: &Document) -> Self {
        document.files().for_each(|file| self.use_file(file));
        self
    }

    /// Declares a variable of each agent.
    #[track_caller]
    pub fn var<T: Typed>(self, var: Var<T>, initial: T) -> Self {
        self.using::<T>().step(Part::Item(Item::Var(var.declaration(initial, false))))
    }

    /// Declares a variable that a group of agents shares.
    #[track_caller]
    pub fn shared_var<T: Typed>(self, var: Var<T>, initial: T) -> Self {
        self.using::<T>().step(Part::Item(Item::Var(var.declaration(initial, true))))
    }

    /// Declares an event.
    #[track_caller]
    pub fn event(self, name: &str) -> Self {
        self.step(Part::Item(Item::Event(EventDecl::new(name))))
    }

    /// Declares an event with fields, which are written as [parameters](crate::Params) are.
    pub fn event_with(mut self, name: &str, fields: impl crate::Params) -> Self {
        self.library.get_or_insert_default().event_with(name, fields);
        self
    }

    /// Declares a constant, for the chain's expressions. It overrides any that a
    /// [document](Self::document) added before has.
    #[track_caller]
    pub fn constant<T: Typed>(self, name: &str, value: T) -> Self {
        let mut known = self.used.iter().flat_map(|file| &file.items);
        let overrides = known.any(|item| matches!(item, Item::Const(it) if it.name == name));
        let declared = ConstDecl::new(name, full_type::<T>(), literal(value));
        self.using::<T>().step(Part::Item(Item::Const(ConstDecl { overrides, ..declared })))
    }

    /// Checks and compiles the behavior.
    #[track_caller]
    pub fn build(self) -> Result<Behavior<C>, LoadError> {
        let assembled = self.assemble()?;
        assembled.try_stage(|document| assembled.library.compile(document)).map(|(_, built)| built)
    }

    /// Checks the behavior, and gives its document and the library to compile that with. The
    /// document can be printed, linted or edited first. Its tree is `Main`, if that name is free.
    #[track_caller]
    pub fn into_parts(self) -> Result<(Document, Library<C>), LoadError> {
        let assembled = self.assemble()?;
        let (document, _) = assembled.try_stage(|document| assembled.library.compile(document))?;
        Ok((document, assembled.library))
    }
}

impl<C: Context + ?Sized> Builder<C> {
    /// Declares the Rust enum that `T` is or holds, if there is one.
    fn using<T: Typed>(mut self) -> Self {
        if !T::MEMBERS.is_empty() {
            self.library.get_or_insert_default().catalog.insert_rust_enum(&full_type::<T>());
        }
        self
    }

    #[track_caller]
    fn step(mut self, part: Part) -> Self {
        if self.mistake.is_none() {
            self.steps.push(Step { caller: Caller::here(), part, closure: None });
        }
        self
    }

    #[track_caller]
    fn leaf(mut self, node: Node) -> Self {
        self.reach(self.depth() + 1);
        self.step(Part::Leaf(node))
    }

    #[track_caller]
    fn parent(self, node: Node) -> Self {
        self.opening(Part::Parent(node), 1)
    }

    /// Adds a part that waits for an `end`, and is `levels` of nodes deep: a state is none.
    #[track_caller]
    fn opening(mut self, part: Part, levels: usize) -> Self {
        let depth = self.depth() + levels;
        self.reach(depth);
        self.open.push((Caller::here(), depth));
        self.step(part)
    }

    fn depth(&self) -> usize {
        self.open.last().map_or(0, |&(_, depth)| depth)
    }

    #[track_caller]
    fn reach(&mut self, depth: usize) {
        self.height = self.height.max(depth);
        if depth > limits::DEPTH && self.mistake.is_none() {
            let message = format!("nodes nest past the limit of {} levels", limits::DEPTH);
            let error = Diagnostic::error("too-deep", message).with_help("is an `end()` missing?");
            self.mistake = Some(Caller::here().locate(error));
        }
    }

    #[track_caller]
    fn refuse(mut self, message: &str, help: &str) -> Self {
        let caller = Caller::here();
        self.mistake.get_or_insert_with(|| caller.error(message, help));
        self
    }

    /// The first mistake, counting a missing `end`.
    fn balanced(&mut self) -> Result<(), Diagnostic> {
        let unclosed = self.open.last().map(|(caller, _)| {
            caller.error(
                "an `end()` is missing for this or for something in it",
                "decorators need one too",
            )
        });
        self.mistake.take().or(unclosed).map_or(Ok(()), Err)
    }

    /// Changes the node just added, which must have the name `only`, if that is given.
    #[track_caller]
    fn amend_node(mut self, call: &str, only: Option<&str>, amend: impl FnOnce(&mut Node)) -> Self {
        match self.steps.last_mut().map(|step| &mut step.part) {
            Some(Part::Leaf(node) | Part::Parent(node))
                if only.is_none_or(|it| it == node.name) =>
            {
                amend(node);
                self
            }
            _ => self.misplaced(call, &only.map_or("a node".into(), |name| format!("`{name}`"))),
        }
    }

    #[track_caller]
    fn misplaced(self, call: &str, wanted: &str) -> Self {
        let help = "put it directly after the call that it is about, before any children";
        self.refuse(&format!("`{call}` does not follow {wanted}"), help)
    }

    /// What `text` was read as. A syntax error in it is the caller's mistake.
    #[track_caller]
    fn parsed<T>(&mut self, text: &str, result: Result<T, LoadError>) -> Option<T> {
        if let Some(found) = result.as_ref().err().and_then(|error| error.diagnostics().first()) {
            let message =
                format!("{}, in `{}`", found.message(), &text[..text.floor_char_boundary(80)]);
            let caller = Caller::here();
            self.mistake.get_or_insert_with(|| caller.restate(found, message, found.help()));
        }
        result.ok()
    }

    fn use_file(&mut self, file: &Document) {
        if !self.used.iter().any(|known| known.items == file.items) {
            let items = file.items.clone();
            let source = file.source.clone();
            self.used.push(Document { items, source, ..Document::default() });
        }
    }
}

impl<C: Context + ?Sized> fmt::Debug for Builder<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut builder = f.debug_struct("Builder");
        builder.field("open", &self.open.len()).field("mistake", &self.mistake);
        builder.finish_non_exhaustive()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/first-tree.md")]
#[doc = include_str!("../../../../docs/custom-nodes.md")]
struct Manual;
