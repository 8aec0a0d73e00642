//! Sentences about a machine's parts.

use tickwood::Value;
use tickwood::document::{Expr, Machine, State, Target, Transition, Trigger};

use super::code;
use crate::parts::HookKind;
use crate::words::quoted;

pub(super) fn machine(machine: &Machine, history: Option<&Expr>, settles: bool) -> String {
    let Some(first) = machine.states.first().map(|state| quoted(&state.name)) else {
        return "A state machine without states.".into();
    };
    let resumes = format!("{first}, or in the state where it was last halted");
    let start = match (history, history.and_then(Expr::as_literal)) {
        (_, Some(Value::Bool(true))) => resumes,
        (Some(condition), None) => format!("{resumes} if {} is true", code(condition)),
        _ => first,
    };
    let mut all = machine.states.iter().flat_map(|state| &state.transitions).chain(&machine.any);
    let end = if all.any(|transition| !matches!(transition.to, Target::State(_))) {
        "It runs until a transition makes it succeed or fail."
    } else {
        "It never finishes by itself."
    };
    let settling = if settles {
        " It follows a chain of transitions in one tick, and only the last state's work starts."
    } else {
        ""
    };
    format!(
        "Is in one state at a time, starting in {start}. Each tick it tries its transitions in \
         the order below, those on events first.{settling} {end}"
    )
}

pub(super) fn state(state: &State) -> String {
    let body = match &state.body[..] {
        [] => "Does nothing but wait.".into(),
        [node] => format!("Runs {}, and waits if that finishes.", super::node::title(node)),
        nodes => format!("Runs its {} nodes together, each until it finishes.", nodes.len()),
    };
    if state.transitions.is_empty() { body + " It has no way out of its own." } else { body }
}

pub(super) fn hook(hook: HookKind) -> String {
    let when = match hook {
        HookKind::Enter => "On entering the state",
        HookKind::Exit => "On leaving the state, or when the machine is halted in it",
    };
    format!("{when}, gives each of these one tick and ignores its result.")
}

pub(super) fn transition(transition: &Transition, from: Option<&State>) -> String {
    let on = transition.on.iter().map(|trigger| match trigger {
        Trigger::Done => "the state's work has finished".into(),
        Trigger::Success => "the state's work has succeeded".into(),
        Trigger::Failure => "the state's work has finished with a failure".into(),
        event => format!("the event {} arrives", quoted(event.name())),
    });
    let after = transition
        .after
        .iter()
        .map(|it| format!("{} has passed since entering the state", code(it)));
    let when = transition.when.iter().map(|it| format!("{} is true", code(it)));
    let when = match on.chain(after).chain(when).collect::<Vec<_>>().join(" and ").as_str() {
        "" => "at once".into(),
        clauses => format!("when {clauses}"),
    };
    let mut text = match (&transition.to, from) {
        (Target::State(to), None) => {
            format!("From any other state, goes to {} {when}.", quoted(to))
        }
        (Target::State(to), Some(from)) if *to == from.name => {
            format!("Leaves this state and enters it anew {when}.")
        }
        (Target::State(to), _) => format!("Goes to {} {when}.", quoted(to)),
        (end, None) => format!("From any state, ends the machine in {} {when}.", end.name()),
        (end, _) => format!("Ends the machine in {} {when}.", end.name()),
    };
    if transition.force {
        text += " It waits for no `commit` or `wind_down`.";
    }
    if !transition.block.is_empty() {
        text += " On the way, gives each of these one tick and ignores its result.";
    }
    text
}
