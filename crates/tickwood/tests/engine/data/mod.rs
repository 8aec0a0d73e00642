//! Constants, enums, queries, lists, events with values and slots, as a game uses them from Rust.

mod allocating;
mod limits;
mod overriding;
mod saving;
mod sending;
mod typed;

use tickwood::{Agent, Behavior, FaultCause, Library};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stance {
    #[default]
    Calm,
    Wary,
    Hostile,
}

tickwood::map_enum!(Stance { Calm, Wary, Hostile });
tickwood::slot!(Job);

#[track_caller]
fn compile_with<C: 'static>(library: &Library<C>, text: &str) -> Behavior<C> {
    library.compile(&text.parse().unwrap()).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn spawn(text: &str) -> Agent<()> {
    compile_with(&Library::new(), text).spawn(0)
}

/// The variable's value as `.tw` text.
#[track_caller]
fn shown<C: 'static>(agent: &Agent<C>, name: &str) -> String {
    agent.view().value(name).unwrap().to_string()
}

fn fault<C: 'static>(agent: &mut Agent<C>) -> Option<FaultCause> {
    agent.take_fault().map(|fault| fault.cause())
}
