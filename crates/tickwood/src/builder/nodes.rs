//! The built-in nodes.

use core::time::Duration;

use super::ListOperand;
use super::{Builder, Operand};
use crate::Enum;
use crate::document::{Arg, Expr, Node};
use crate::library::ListItem;
use crate::{Context, Typed, Var};

/// What a guard halts when its predicate changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Abort {
    /// Nothing: the predicate is only asked at the start.
    None,
    /// Its own child, when the predicate turns false. This is the default; `self` in `.tw` text.
    #[doc(alias = "self")]
    Own,
    /// A later child of its `selector`, when the predicate turns true.
    Lower,
    /// Either.
    Both,
}

/// Defines the methods for nodes that are written as their name and their positional arguments.
macro_rules! nodes {
    ($add:ident: $($(#[$doc:meta])* $name:ident($($arg:ident: $ty:ty),*);)*) => {$(
        $(#[$doc])*
        #[track_caller]
        #[allow(unused_mut)]
        pub fn $name(mut self $(, $arg: impl Operand<$ty>)*) -> Self {
            let node = Node::new(stringify!($name))$(.with_arg(self.expr($arg)))*;
            self.$add(node)
        }
    )*};
}

/// Composites. Each takes one child or more, and then an [`end`](Self::end).
impl<C: Context + ?Sized> Builder<C> {
    nodes! { parent:
        /// Ticks its children in order until one does not succeed. It resumes at the running one.
        sequence();
        /// Ticks its children in order until one does not fail. It resumes at the running one.
        #[doc(alias = "fallback")]
        selector();
        /// A sequence that begins at its first child on every tick.
        reactive_sequence();
        /// A selector that begins at its first child on every tick, so earlier ones interrupt.
        reactive_selector();
        /// Runs its children together. It succeeds when all have, and fails when one does.
        parallel();
        /// Runs its children together, and answers as the first to finish.
        race();
        /// A sequence in an order drawn by [`weight`](Self::weight).
        random_sequence();
        /// A selector in an order drawn by [`weight`](Self::weight).
        random_selector();
        /// A selector that tries the child with the highest [`weight`](Self::weight) first.
        utility_selector();
    }

    /// A [`parallel`](Self::parallel) that finishes once this many children have succeeded, or this
    /// many have failed.
    #[track_caller]
    pub fn parallel_until(self, successes: u32, failures: u32) -> Self {
        self.parallel().arg("success", successes).arg("failure", failures)
    }
}

/// Decorators. Each takes one child, unless it says two, and then an [`end`](Self::end).
impl<C: Context + ?Sized> Builder<C> {
    nodes! { parent:
        /// Swaps Success and Failure.
        #[doc(alias = "inverter")]
        invert();
        /// Succeeds however its child finishes.
        #[doc(alias = "succeeder")]
        force_success();
        /// Fails however its child finishes.
        force_failure();
        /// Runs its child `count` times, each from a new tick, or until a run fails.
        repeat(count: u32);
        /// Runs its child again on the next tick after a failure, `count` runs at most.
        retry(count: u32);
        /// Fails without ticking its child for `duration` after the child succeeds.
        cooldown(duration: Duration);
        /// Halts its child and fails once `duration` has passed.
        timeout(duration: Duration);
        /// Fails without ticking its child once `count` runs have finished.
        limit(count: u32);
        /// Gives a child of a random or utility composite its weight.
        weight(weight: f32);
        /// Takes two children: a probe to run once per `every`, and the body.
        sensor(every: Duration);
        /// Takes two children: the body, and a cleanup to run once however the body ends.
        ensure();
        /// Lets its child finish when it is interrupted.
        commit();
        /// Takes two children: the body, and an outro to run to its end when that is interrupted.
        wind_down();
        /// Is as though it and its child were not written.
        disabled();
    }

    /// Runs its child again and again, until a run fails.
    #[track_caller]
    pub fn repeat_forever(self) -> Self {
        self.parent(Node::new("repeat"))
    }

    /// Runs its child again and again, until a run succeeds.
    #[track_caller]
    pub fn retry_forever(self) -> Self {
        self.parent(Node::new("retry"))
    }

    /// A [`guard`](Self::guard) whose predicate is a variable or an expression.
    #[track_caller]
    pub fn guard_expr(mut self, predicate: impl Operand<bool>) -> Self {
        let predicate = self.expr(predicate);
        self.parent(Node::new("guard").with_arg(predicate))
    }

    /// Runs its child once for each item of `list`, with the item in a variable.
    #[track_caller]
    pub fn for_each<T: ListItem>(mut self, item: Var<T>, list: impl ListOperand<T>) -> Self {
        let list = self.written(list.written());
        self.parent(Node::new("for_each").with_arg(Expr::name(item.name())).with_arg(list))
    }

    /// Takes two children: a handler to run once for each occurrence of the event, and the body.
    #[track_caller]
    pub fn on_event(self, event: &str) -> Self {
        self.parent(Node::new("on_event").with_arg(Expr::name(event)))
    }

    /// A [`suspend`](Self::suspend) whose predicate is a variable or an expression.
    #[track_caller]
    pub fn suspend_expr(mut self, predicate: impl Operand<bool>) -> Self {
        let predicate = self.expr(predicate);
        self.parent(Node::new("suspend").with_arg(predicate))
    }

    /// Makes the `utility_selector` just added score again this often, and change to a child that
    /// leads by more than `inertia`.
    #[track_caller]
    pub fn every(mut self, every: impl Operand<Duration>, inertia: impl Operand<f32>) -> Self {
        let args =
            [Arg::named("every", self.expr(every)), Arg::named("inertia", self.expr(inertia))];
        self.amend_node("every", Some("utility_selector"), |node| node.args.extend(args))
    }

    /// Says what the guard just added interrupts.
    #[track_caller]
    pub fn abort(self, abort: Abort) -> Self {
        let word = match abort {
            Abort::None => "none",
            Abort::Own => "self",
            Abort::Lower => "lower",
            Abort::Both => "both",
        };
        self.amend_node("abort", Some("guard"), option("abort", word))
    }

    /// Makes the `repeat` or `for_each` just added count a failed run, and go on.
    #[track_caller]
    pub fn continue_on_failure(self) -> Self {
        let last = self.steps.last().map(|step| &step.part);
        let is_for_each =
            matches!(last, Some(super::step::Part::Parent(node)) if node.name == "for_each");
        let name = if is_for_each { "for_each" } else { "repeat" };
        self.amend_node("continue_on_failure", Some(name), option("on_failure", "continue"))
    }

    /// Makes the `cooldown` just added start after a failure as well.
    #[track_caller]
    pub fn also_after_failure(self) -> Self {
        self.amend_node("also_after_failure", Some("cooldown"), option("from", "finish"))
    }
}

/// Built-in leaves.
impl<C: Context + ?Sized> Builder<C> {
    nodes! { leaf:
        /// Succeeds if a variable or an expression is true: `.check("health < 30")`.
        check(predicate: bool);
        /// Succeeds once `duration` has passed.
        wait(duration: Duration);
        /// Always succeeds.
        succeed();
        /// Always fails.
        fail();
        /// Always answers Running.
        hold();
    }

    /// Waits for a time drawn between `shortest` and `longest`.
    #[track_caller]
    pub fn wait_between(
        mut self,
        shortest: impl Operand<Duration>,
        longest: impl Operand<Duration>,
    ) -> Self {
        let node = Node::new("wait").with_arg(self.expr(shortest)).with_arg(self.expr(longest));
        self.leaf(node)
    }

    /// Answers Running until a variable or an expression is true.
    #[track_caller]
    pub fn wait_until_expr(mut self, predicate: impl Operand<bool>) -> Self {
        let predicate = self.expr(predicate);
        self.leaf(Node::new("wait_until").with_arg(predicate))
    }

    /// Answers Running until the [event](Self::event) arrives.
    #[track_caller]
    pub fn wait_for(self, event: &str) -> Self {
        self.leaf(Node::new("wait_for").with_arg(Expr::name(event)))
    }

    /// Sends the [event](Self::event) to this agent, for its next tick.
    #[track_caller]
    pub fn emit(self, event: &str) -> Self {
        self.leaf(Node::new("emit").with_arg(Expr::name(event)))
    }

    /// Leaves in `item` the one of `list` with the highest `score`, or fails if there is none.
    /// [`arg_expr`](Self::arg_expr) can add a `where`.
    #[track_caller]
    pub fn pick_best<T: ListItem>(
        mut self,
        item: Var<T>,
        list: impl ListOperand<T>,
        score: impl Operand<f32>,
    ) -> Self {
        let list = self.written(list.written());
        let score = Arg::named("score", self.expr(score));
        self.leaf(
            Node::new("pick_best").with_arg(Expr::name(item.name())).with_arg(list).with_arg(score),
        )
    }

    /// Sends an event with values, which are expressions: `.emit_with("hit", ["hp / 2", "none"])`.
    #[track_caller]
    pub fn emit_with<'v>(mut self, event: &str, values: impl IntoIterator<Item = &'v str>) -> Self {
        let mut args = alloc::vec::Vec::new();
        for value in values {
            args.push(self.expr::<()>(value).into());
        }
        self.leaf(Node::new("emit").with_arg(Expr::call(event, args)))
    }

    /// Runs the tree that a variable of a [slot's](crate::slot) type names.
    #[track_caller]
    pub fn call<S: Enum>(self, slot: Var<S>) -> Self {
        self.leaf(Node::new(slot.name()))
    }

    /// Assigns to a variable: `.set(AMMO, 6)` or `.set(AMMO, "ammo - 1")`.
    #[track_caller]
    pub fn set<T: Typed>(mut self, var: Var<T>, value: impl Operand<T>) -> Self {
        let value = self.expr(value);
        self.leaf(Node::new("set").with_arg(Arg::named(var.name(), value)))
    }
}

fn option(name: &'static str, word: &'static str) -> impl FnOnce(&mut Node) {
    move |node| node.args.push(Arg::named(name, Expr::name(word)))
}
