//! States whose body and transitions disagree on whether it ends.

use std::collections::HashMap;

use tickwood::document::{Machine, Target, Transition, Trigger};

use super::{Fix, Id, Model, Report};
use crate::lint::entry::StateEntry;
use crate::lint::predicate::Predicate;
use crate::words::quoted;

/// How a state's body can end.
struct Ending {
    /// A node that never finishes.
    endless: Option<Id>,
    /// A node that never succeeds.
    unsuccessful: Option<Id>,
    may_fail: bool,
}

impl Ending {
    fn of(model: &Model, state: &StateEntry) -> Self {
        let body = || state.body().iter().copied();
        Self {
            endless: body().find(|&node| !model[node].facts.may_finish()),
            unsuccessful: body().find(|&node| !model[node].facts.may_succeed),
            may_fail: body().any(|node| model[node].facts.may_fail),
        }
    }

    /// Why the body never meets this trigger, if it never does.
    fn obstacle(&self, model: &Model, trigger: &Trigger) -> Option<String> {
        match (trigger, self.endless) {
            (Trigger::Done | Trigger::Success | Trigger::Failure, Some(node)) => {
                Some(format!("{} never finishes", model[node].title()))
            }
            (Trigger::Success, None) => {
                self.unsuccessful.map(|node| format!("{} never succeeds", model[node].title()))
            }
            (Trigger::Failure, None) if !self.may_fail => {
                Some("nothing in the state's body fails".into())
            }
            _ => None,
        }
    }
}

pub(super) fn never_done<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    let endings: Vec<_> = model[id].states().map(|state| Ending::of(model, &state)).collect();
    if endings.is_empty() {
        return Vec::new();
    }
    let mut met_nowhere = vec![Trigger::Done, Trigger::Success, Trigger::Failure];
    met_nowhere.retain(|trigger| endings.iter().all(|it| it.obstacle(model, trigger).is_some()));

    let mut reports = Vec::new();
    for (state, transition) in model[id].transitions() {
        let Some(trigger) = &transition.on else { continue };
        let obstacle = match state {
            Some(state) => endings[state].obstacle(model, trigger),
            None => met_nowhere.contains(trigger).then(|| "no state's body ends that way".into()),
        };
        let Some(obstacle) = obstacle else { continue };
        let message = format!(
            "the transition to {} `on {}` is never taken, because {obstacle}",
            quoted(transition.to.name()),
            trigger.name(),
        );
        let help = "let the body end that way, or leave the state with `when`, `after` or an event";
        reports.push(Report::new(model, id, message, help).at_transition(state, transition));
    }
    reports
}

/// A transition into a state, and the index of the state that it leaves.
type WayIn<'a> = (Option<usize>, &'a Transition);

pub(super) fn dead_ends<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    let Some(machine) = &model[id].node.machine else { return Vec::new() };
    let Some(last_stop) = last_stop(machine) else { return Vec::new() };
    let mut ways_in = HashMap::<&str, Vec<WayIn>>::new();
    for (from, transition) in model[id].transitions() {
        ways_in.entry(transition.to.name()).or_default().push((from, transition));
    }
    let mut reports = Vec::new();
    for state in model[id].states().filter(|state| state.written.transitions.is_empty()) {
        let name = state.written.name.as_str();
        let ways_in = ways_in.get(name).map_or(&[][..], Vec::as_slice);
        let body = state.body();
        if last_stop.name == Some(name) || Ending::of(model, &state).endless.is_some() {
            continue;
        }
        let Some(&node) = body.iter().find(|&&node| is_reactive(model, id, node, ways_in)) else {
            continue;
        };
        let except = last_stop.name.map(|it| format!(" but to {}", quoted(it))).unwrap_or_default();
        let message = format!(
            "the state {} does nothing more once its {} has ended, and has no way out{except}",
            quoted(name),
            model[node].title(),
        );
        let help = "a state's body runs once; add a transition `on done`, or put the body in \
                    `repeat(on_failure = continue)`";
        let report = Report::new(model, id, message, help).about(model, [node]);
        let report = Report { state: Some(state.index), span: state.written.span, ..report };
        reports.push(report.fixed_by(go_back(model, id, &state, ways_in)));
    }
    reports
}

/// Where a machine's `any` transitions lead, if that is no way on for its other states.
struct LastStop<'a> {
    /// `None` if it has no `any` transition.
    name: Option<&'a str>,
}

/// `any to Dead` leaves every state, but rescues none: `Dead` has no transitions of its own.
fn last_stop(machine: &Machine) -> Option<LastStop<'_>> {
    let Some(first) = machine.any.first() else { return Some(LastStop { name: None }) };
    let state = machine.states.iter().find(|state| state.name == first.to.name())?;
    let is_last = state.transitions.is_empty() && machine.any.iter().all(|it| it.to == first.to);
    is_last.then_some(LastStop { name: Some(&state.name) })
}

/// Whether a node of a body is written to follow its conditions, and not to do one job and stop.
fn is_reactive<'a>(model: &Model<'a>, machine: Id, node: Id, ways_in: &[WayIn<'a>]) -> bool {
    const MOST_BRANCHES: usize = 8;
    const MOST_WAYS_IN: usize = 8;
    let entry = model.through(node);
    if entry.facts.running.is_none() || !entry.facts.asks {
        return false;
    }
    let mut branches = entry.below.iter().take(MOST_BRANCHES);
    if entry.is_reactive() || branches.any(|&branch| model.through(branch).watches()) {
        return true;
    }
    // `guard(HasLoot) { DropLoot }` is a last job, unless the guard asks what led to the state.
    let kept = entry.facts.gates.iter().filter(|gate| gate.is_kept);
    let predicates = kept.filter_map(|gate| model[gate.id].predicate.as_ref());
    let watched: Vec<_> = predicates.flat_map(|predicate| &predicate.names).collect();
    let mut conditions = ways_in.iter().take(MOST_WAYS_IN).filter_map(|(_, it)| it.when.as_ref());
    !watched.is_empty()
        && conditions.any(|when| {
            let names = Predicate::of(model, model[machine].tree, when).names;
            names.iter().any(|name| watched.contains(&name))
        })
}

/// Adds a transition to the state that the machine came from, if there is just one.
fn go_back(model: &Model, id: Id, state: &StateEntry, ways_in: &[WayIn]) -> Option<Fix> {
    let &(from, _) = ways_in.first()?;
    if ways_in.iter().any(|&(other, _)| other != from) {
        return None;
    }
    let origin = &model[id].node.machine.as_ref()?.states[from?].name;
    let mut transition = Transition::new(Target::State(origin.clone()));
    transition.on = Some(Trigger::Done);
    let edit = model.add_transition(id, state.written, &transition);
    Fix::new(format!("Go back to {} when it ends", quoted(origin)), [edit])
}
