//! Waits that last for good, or that should not happen at all.

use std::collections::HashSet;

use tickwood::catalog::BuiltinId;
use tickwood::document::{State, Trigger};

use super::{Fix, Id, Model, Report};
use crate::words::quoted;

pub(super) fn endless_commit<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let child = model[id].only_child().filter(|_| model[id].is(BuiltinId::Commit))?;
    let facts = &model[child].facts;
    let endless = facts.endless?;
    let mut above = std::iter::successors(model[id].parent, |&it| model[it].parent);
    if model[id].usage.runs_once || above.any(|it| model[it].can_force()) {
        return None;
    }
    let unless = if facts.may_fail { " unless it fails" } else { "" };
    let message = format!(
        "{} does not end{unless}, so whatever interrupts this `commit` waits for good",
        model[endless].title()
    );
    let help = "commit to one step at a time, with the `repeat` around the `commit`";
    let repeat = &model[child];
    let step = repeat.only_child().filter(|_| endless == child && repeat.is(BuiltinId::Repeat));
    let step = step.filter(|&it| model[it].facts.endless.is_none());
    let fix = step.and_then(|it| Fix::new("Commit to each run", [model.move_down(id, it)]));
    Some(Report::new(model, id, message, help).fixed_by(fix).about(model, [endless]))
}

/// A last state that is named for dying.
fn is_death(state: &State) -> bool {
    let name = state.name.to_lowercase();
    let words = ["dead", "death", "die", "died", "dying", "killed", "defeated"];
    state.transitions.is_empty() && words.contains(&name.as_str())
}

pub(super) fn slow_death<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    let machine = &model[id];
    let states = || machine.states().map(|state| state.written);
    let deaths: HashSet<_> = states().filter(|it| is_death(it)).map(|it| &*it.name).collect();
    let slow_in: Vec<_> = machine
        .states()
        .map(|state| {
            let slow = state.body().iter().find_map(|&node| model[node].facts.slow);
            slow.filter(|_| !is_death(state.written))
        })
        .collect();
    let anywhere = slow_in.iter().find_map(|&slow| slow);
    let mut reports = Vec::new();
    for (from, transition) in machine.transitions() {
        let on_body = matches!(&transition.on, Some(it) if !matches!(it, Trigger::Event(_)));
        if transition.force || on_body || !deaths.contains(transition.to.name()) {
            continue;
        }
        let Some(slow) = from.map_or(anywhere, |from| slow_in[from]) else { continue };
        let message = format!(
            "the transition to {} waits for {}, so the agent acts on until that has ended",
            quoted(transition.to.name()),
            model[slow].title(),
        );
        let report = Report::new(model, id, message, "add `force`, which halts at once");
        let fix = Fix::new("Add `force`", [model.force(id, transition)]);
        reports.push(report.at_transition(from, transition).fixed_by(fix));
    }
    reports
}
