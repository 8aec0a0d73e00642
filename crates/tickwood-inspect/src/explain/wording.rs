//! What each built-in does, in words. A test fails for a built-in that has no sentence here.

use tickwood::Value;
use tickwood::catalog::{BuiltinId, Origin};
use tickwood::document::{Expr, ExprKind};

use super::code;
use super::node::Subject;
use crate::words::{self, quoted};

const NEEDS_ALL: &str = "Fails as soon as one fails, and succeeds when all have.";
const NEEDS_ONE: &str = "Succeeds as soon as one succeeds, and fails when all have.";
const PASSES: &str = "Otherwise the answer passes unchanged.";

/// `None` if the node lacks an argument that its sentence needs.
pub(super) fn sentences(builtin: BuiltinId, subject: &Subject) -> Option<String> {
    let child = subject.child(0);
    Some(match builtin {
        BuiltinId::Sequence => format!(
            "Does these in order. {NEEDS_ALL} It resumes at the running step, and does not check \
             earlier ones again."
        ),
        BuiltinId::ReactiveSequence => format!(
            "Does these in order, from the first on every tick. {NEEDS_ALL} A running step is \
             halted when an earlier one stops succeeding."
        ),
        BuiltinId::Selector => {
            format!("Tries these in order. {NEEDS_ONE} {}", interruptions(subject))
        }
        BuiltinId::ReactiveSelector => format!(
            "Tries these in order, from the first on every tick. {NEEDS_ONE} An earlier branch \
             that does not fail takes over: it starts, and then the running one is halted."
        ),
        BuiltinId::RandomSequence => {
            format!("Does these in a random order, drawn by weight at the start. {NEEDS_ALL}")
        }
        BuiltinId::RandomSelector => {
            format!("Tries these in a random order, drawn by weight at the start. {NEEDS_ONE}")
        }
        BuiltinId::UtilitySelector if subject.argument("every").is_some() => format!(
            "Tries these from the highest weight down. Scores them again every {}, and changes to one that leads by more than {}. {NEEDS_ONE}",
            subject.shown("every")?,
            subject.shown("inertia").unwrap_or("0".into())
        ),
        BuiltinId::UtilitySelector => format!(
            "Tries these from the highest weight down, scored once at the start. {NEEDS_ONE}"
        ),
        BuiltinId::Race => "Runs these together. The first to finish gives the result, and the \
                            rest are halted."
            .into(),
        BuiltinId::Parallel => format!(
            "Runs these together. Succeeds when {} succeeded. Fails when {} failed, or too few \
             are left to succeed. Either way it halts the rest.",
            how_many_have(subject, "success")?,
            how_many_have(subject, "failure")?,
        ),
        BuiltinId::Invert => format!(
            "Turns the success of {child} into failure, and its failure into success. Running \
             passes unchanged."
        ),
        BuiltinId::ForceSuccess => format!(
            "Turns the failure of {child} into success. Success and running pass unchanged."
        ),
        BuiltinId::ForceFailure => format!(
            "Turns the success of {child} into failure. Failure and running pass unchanged."
        ),
        BuiltinId::Repeat if subject.has_word("on_failure", "continue") => {
            repeats(subject, "success or failure", "succeeds", "It never fails.")
        }
        BuiltinId::Repeat => {
            repeats(subject, "success", "succeeds", "Failure passes unchanged, and ends it.")
        }
        BuiltinId::Retry => {
            repeats(subject, "failure", "fails", "Success passes unchanged, and ends it.")
        }
        BuiltinId::Guard => guard(subject)?,
        BuiltinId::Cooldown if subject.has_word("from", "finish") => {
            cooldown(subject, "succeeds or fails", "A halt")?
        }
        BuiltinId::Cooldown => cooldown(subject, "succeeds", "A failure or a halt")?,
        BuiltinId::Timeout => format!(
            "Turns running into failure, and halts {child}, once that has run for {}. {PASSES}",
            subject.shown("duration")?,
        ),
        BuiltinId::Limit => format!(
            "Fails without running {child} once that has finished {}, until the agent is reset. \
             {PASSES}",
            times(&subject.shown("count")?),
        ),
        BuiltinId::Weight => format!(
            "Gives {child} the weight {}; zero or less leaves it out. It changes no result.",
            subject.shown("weight")?,
        ),
        BuiltinId::Sensor => format!(
            "Gives {child} one tick at the start and then every {}, ignoring its result. Runs {} \
             on every tick, whose answer passes unchanged.",
            subject.shown("every")?,
            subject.child(1),
        ),
        BuiltinId::Ensure => format!(
            "Runs {child}, whose answer passes unchanged. When that finishes or is halted, gives \
             {} one tick and ignores its result.",
            subject.child(1),
        ),
        BuiltinId::Check => {
            format!("Succeeds if {} is true, and fails if not.", subject.shown("condition")?)
        }
        BuiltinId::Set => format!("Sets {}, and succeeds.", assignments(subject)),
        BuiltinId::Wait => {
            let time = subject.shown("duration")?;
            match subject.shown("max") {
                Some(max) => format!("Runs for a random time from {time} to {max}, then succeeds."),
                None => format!("Runs for {time}, then succeeds."),
            }
        }
        BuiltinId::WaitUntil => {
            format!("Runs until {} is true, then succeeds.", subject.shown("condition")?)
        }
        BuiltinId::WaitFor => {
            format!("Runs until the event {} arrives, then succeeds.", subject.shown("event")?)
        }
        BuiltinId::Emit => emit(subject)?,
        BuiltinId::ForEach if subject.has_word("on_failure", "continue") => {
            for_each(subject, "Passes over a failed run")?
        }
        BuiltinId::ForEach => for_each(subject, "Fails as soon as a run fails")?,
        BuiltinId::PickBest => pick_best(subject)?,
        BuiltinId::OnEvent => format!(
            "Gives {child} one tick for each {} that arrives, ignoring its result. Then runs {} on \
             every tick, whose answer passes unchanged.",
            subject.shown("event")?,
            subject.child(1)
        ),
        BuiltinId::Commit => format!(
            "Runs {child}, whose answer passes unchanged. If it is interrupted, it lets that finish first."
        ),
        BuiltinId::WindDown => format!(
            "Runs {child}, whose answer passes unchanged. If it is interrupted, it stops that and then runs {} to its end.",
            subject.child(1)
        ),
        BuiltinId::Suspend => format!(
            "While {} is true, pauses {} and runs {child} once. Otherwise that goes on where it was, and its answer passes unchanged.",
            subject.shown("condition")?,
            subject.child(1)
        ),
        BuiltinId::Disabled => format!("Leaves {child} out, as though it were not written."),
        BuiltinId::Succeed => "Succeeds at once.".into(),
        BuiltinId::Fail => "Fails at once.".into(),
        BuiltinId::Hold => "Never finishes: runs until it is halted.".into(),
        _ => return None,
    })
}

fn how_many_have(parallel: &Subject, parameter: &str) -> Option<String> {
    if parallel.has_word(parameter, "all") {
        return Some("all have".into());
    }
    let count = parallel.shown(parameter)?;
    Some(if count == "1" { "one has".into() } else { format!("{count} have") })
}

/// Which of a selector's branches can take over from a later one.
fn interruptions(selector: &Subject) -> String {
    let earlier = selector.node.children.split_last().map_or(&[][..], |(_, earlier)| earlier);
    let mut watching = Vec::new();
    let mut has_calls = false;
    for (index, node) in earlier.iter().enumerate() {
        let Some(signature) = selector.catalog.get(&node.name) else { continue };
        let child = Subject { node, signature, ..*selector };
        has_calls |= signature.origin == Origin::Tree;
        if child.abort().is_some_and(|abort| abort.lower) {
            watching.push((index + 1).to_string());
        }
    }
    if watching.is_empty() && !has_calls {
        return "It stays on a running branch, and does not check earlier ones again.".into();
    }
    let called = "a called tree whose root is a guard with `abort = lower` or `both`";
    let guards = format!("the guard of branch {}", watching.join(" or "));
    let who = if watching.is_empty() {
        called.into()
    } else if has_calls {
        format!("{guards}, or {called},")
    } else {
        guards
    };
    format!("It stays on a running branch; only {who} can interrupt a later one.")
}

/// It runs its child again after `caught`, and `ends` when its count is used up.
fn repeats(subject: &Subject, caught: &str, ends: &str, otherwise: &str) -> String {
    let child = subject.child(0);
    let literal = subject.argument("count").and_then(Expr::as_literal);
    let count = subject.shown("count").filter(|_| !matches!(literal, Some(Value::Int(..0))));
    let until = match count.as_deref() {
        Some("0") => return format!("Never runs {child}, and {ends} at once."),
        Some(count) => format!("It {ends} when that has happened {}.", times(count)),
        None => format!("It never {ends}."),
    };
    format!(
        "Turns the {caught} of {child} into running, and starts it again on the next tick. \
         {until} {otherwise}"
    )
}

fn guard(subject: &Subject) -> Option<String> {
    let abort = subject.abort()?;
    let later = if abort.own {
        "If it turns false later, halts that and fails."
    } else {
        "Once that has started, a change does not stop it."
    };
    let mut text = format!(
        "Fails without running {} if {} is false. {later} {PASSES}",
        subject.child(0),
        subject.shown("condition")?,
    );
    if abort.lower {
        text += " Directly in a `selector`, it halts a later branch and takes over when this \
                 turns true.";
    }
    Some(text)
}

fn cooldown(subject: &Subject, starts_it: &str, does_not: &str) -> Option<String> {
    Some(format!(
        "For {} after {} {starts_it}, fails without running it. {does_not} does not start that \
         time. {PASSES}",
        subject.shown("duration")?,
        subject.child(0),
    ))
}

fn emit(subject: &Subject) -> Option<String> {
    let event = match &subject.argument("event")?.kind {
        ExprKind::Call(name, values) if !values.is_empty() => {
            format!("{}, with {},", quoted(name), code(words::arguments(values)))
        }
        _ => subject.shown("event")?,
    };
    Some(format!("Sends the event {event} to this agent for its next tick, and succeeds."))
}

fn for_each(subject: &Subject, on_failure: &str) -> Option<String> {
    Some(format!(
        "Runs {} once for each item that {} has at the start, with the item in {}. {on_failure}, \
         and succeeds after the last, or at once if there is none.",
        subject.child(0),
        subject.shown("list")?,
        subject.shown("item")?
    ))
}

fn pick_best(subject: &Subject) -> Option<String> {
    let filter = subject.argument("where").filter(|it| it.as_literal() != Some(Value::Bool(true)));
    let among = filter.map(|it| format!(", among those for which {} is true", code(it)));
    Some(format!(
        "Sets {} to the item of {} with the highest {}{}, and succeeds. With no such item it \
         fails, and changes nothing.",
        subject.shown("item")?,
        subject.shown("list")?,
        subject.shown("score")?,
        among.unwrap_or_default(),
    ))
}

fn assignments(set: &Subject) -> String {
    let each =
        set.node.args.iter().filter_map(|arg| {
            Some(format!("{} to {}", quoted(arg.name.as_ref()?), code(&arg.value)))
        });
    each.collect::<Vec<_>>().join(", then ")
}

fn times(count: &str) -> String {
    if count == "1" { "once".into() } else { format!("{count} times") }
}
