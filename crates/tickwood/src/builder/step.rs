//! What one call of the chain adds, and where in the Rust source it stands.

use alloc::boxed::Box;
use alloc::string::String;
use core::panic::Location;

use crate::document::{Hook, Item, Node, State, Transition};
use crate::{Context, Diagnostic, Library, Source, Span};

pub(super) struct Step<C: Context + ?Sized> {
    pub caller: Caller,
    pub part: Part,
    pub closure: Option<Closure<C>>,
}

pub(super) enum Part {
    Leaf(Node),
    Parent(Node),
    State(State),
    Enter(Hook),
    Exit(Hook),
    /// That of the transition before it.
    Block(Hook),
    Transition(Transition),
    AnyTransition(Transition),
    Item(Item),
    End,
}

pub(super) type Register<C> = Box<dyn FnOnce(&mut Library<C>, &str) + Send>;

/// The host's code for a step. It gets its name last, so that attached branches never collide.
pub(super) struct Closure<C: Context + ?Sized> {
    /// The start of the name that it gets if the user gives none.
    pub stem: &'static str,
    pub name: Option<String>,
    pub register: Register<C>,
}

#[derive(Clone, Copy)]
pub(super) struct Caller(&'static Location<'static>);

impl Caller {
    #[track_caller]
    pub fn here() -> Self {
        Self(Location::caller())
    }

    pub fn error(self, message: &str, help: &str) -> Diagnostic {
        self.locate(Diagnostic::error("builder", message).with_help(help))
    }

    /// An error of the same kind as `found`, at this call.
    pub fn restate(self, found: &Diagnostic, message: String, help: Option<&str>) -> Diagnostic {
        self.locate(
            help.into_iter().fold(Diagnostic::error(found.code(), message), Diagnostic::with_help),
        )
    }

    /// The Rust file's text is not at hand, so a blank one of the right shape stands in for it.
    pub fn locate(self, error: Diagnostic) -> Diagnostic {
        let before = |count: u32| count.saturating_sub(1) as usize;
        let text = "\n".repeat(before(self.0.line())) + &" ".repeat(before(self.0.column()));
        error.at(&Source::new(self.0.file(), &text), Span::new(text.len(), text.len()))
    }
}
