//! Nodes whose code is written in the chain.

use alloc::boxed::Box;

use super::Builder;
use super::step::Closure;
use crate::document::{Expr, Node};
use crate::library::Answer;
use crate::{Action, Call, Context, Control, Library, Memory, Params};

/// A closure's place in the document until it has a name. No registered node is taken for one,
/// because only a step with a closure is looked at.
pub(super) const UNNAMED: &str = "";

/// Nodes with code of your own.
impl<C: Context + ?Sized> Builder<C> {
    /// A leaf that succeeds if `test` is true. It gets `&context`, so it cannot change anything.
    #[track_caller]
    pub fn condition(self, test: impl Fn(&C::Of<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.leaf(Node::new(UNNAMED)).asking(test)
    }

    /// A condition that is passed [variables or parameters](Params):
    /// `.condition_with(RANGE, |mob, range| mob.distance < range)`.
    #[track_caller]
    pub fn condition_with<P: Params>(
        self,
        params: P,
        test: impl Fn(&C::Of<'_>, P::Args) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.leaf(Node::new(UNNAMED))
            .hosting("condition", |library, name| library.condition_with(name, params, test))
    }

    /// A leaf that changes the context. It answers a [`Status`](crate::Status), or returns `()` to
    /// succeed at once.
    #[track_caller]
    pub fn action<R: Answer>(
        self,
        act: impl Fn(&mut C::Of<'_>) -> R + Send + Sync + 'static,
    ) -> Self {
        self.leaf(Node::new(UNNAMED)).hosting("action", |library, name| library.action(name, act))
    }

    /// An action that also gets a [`Call`], for the time step, variables, events and random numbers.
    #[track_caller]
    pub fn action_with<R: Answer>(
        self,
        act: impl Fn(&mut C::Of<'_>, &mut Call) -> R + Send + Sync + 'static,
    ) -> Self {
        self.leaf(Node::new(UNNAMED)).hosting("action", |library, name| {
            library.action_with(name, (), move |context, (), call| act(context, call))
        })
    }

    /// An [`Action`] with start, resume, halt and memory. Give its parameters with [`arg`](Self::arg).
    #[track_caller]
    pub fn stateful<P: Params, M: Memory, A>(self, params: P, action: A) -> Self
    where
        A: for<'a> Action<C::Of<'a>, Args = P::Args, Memory = M>,
    {
        self.leaf(Node::new(UNNAMED))
            .hosting("action", |library, name| library.stateful(name, params, action))
    }

    /// Opens a [`Control`] that takes one child.
    #[track_caller]
    pub fn decorator<P: Params, M: Memory, T>(self, params: P, control: T) -> Self
    where
        T: for<'a> Control<C::Of<'a>, Args = P::Args, Memory = M>,
    {
        self.parent(Node::new(UNNAMED))
            .hosting("decorator", |library, name| library.decorator(name, params, control))
    }

    /// Opens a [`Control`] that takes one child or more.
    #[track_caller]
    pub fn composite<P: Params, M: Memory, T>(self, params: P, control: T) -> Self
    where
        T: for<'a> Control<C::Of<'a>, Args = P::Args, Memory = M>,
    {
        self.parent(Node::new(UNNAMED))
            .hosting("composite", |library, name| library.composite(name, params, control))
    }

    /// Opens a decorator that fails unless `test` is true, and halts its child when that changes.
    /// See [`abort`](Self::abort).
    #[track_caller]
    pub fn guard(self, test: impl Fn(&C::Of<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.parent(Node::new("guard").with_arg(Expr::name(UNNAMED))).asking(test)
    }

    /// Takes two children: one to run while `test` is true, and the body, which waits meanwhile.
    #[track_caller]
    pub fn suspend(self, test: impl Fn(&C::Of<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.parent(Node::new("suspend").with_arg(Expr::name(UNNAMED))).asking(test)
    }

    /// A leaf that answers Running until `test` is true.
    #[track_caller]
    pub fn wait_until(self, test: impl Fn(&C::Of<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.leaf(Node::new("wait_until").with_arg(Expr::name(UNNAMED))).asking(test)
    }

    /// Declares a [query](Library::query), which the chain's expressions can ask by this name.
    pub fn query<P: Params, R: crate::Typed>(
        mut self,
        name: &str,
        params: P,
        answer: impl Fn(&C::Of<'_>, P::Args) -> R + Send + Sync + 'static,
    ) -> Self {
        self.library.get_or_insert_default().query(name, params, answer);
        self
    }

    /// Names the closure just added, in place of `action_3` or the like. Tools show the name,
    /// `.tw` text in the chain can use it, and it lets a save find the node after the chain has changed.
    #[track_caller]
    pub fn named(mut self, name: &str) -> Self {
        match self.steps.last_mut().and_then(|step| step.closure.as_mut()) {
            Some(closure) => {
                closure.name = Some(name.into());
                self
            }
            None => self.misplaced("named", "a closure"),
        }
    }

    pub(super) fn asking(self, test: impl Fn(&C::Of<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.hosting("condition", |library, name| library.condition(name, test))
    }

    fn hosting(
        mut self,
        stem: &'static str,
        add: impl for<'l> FnOnce(&'l mut Library<C>, &str) -> &'l mut Library<C> + Send + 'static,
    ) -> Self {
        if let Some(step) = self.steps.last_mut() {
            let register = Box::new(|library: &mut Library<C>, name: &str| _ = add(library, name));
            step.closure = Some(Closure { stem, name: None, register });
        }
        self
    }
}
