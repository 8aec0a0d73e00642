//! Two branches or states that hand over to each other at one threshold.

use std::collections::HashMap;

use tickwood::document::{Target, Transition};

use super::{Fix, Id, Model, Report};
use crate::lint::facts::Gate;
use crate::lint::predicate::Predicate;
use crate::lint::threshold::{Subject, Threshold};
use crate::lint::variables::Motion;
use crate::vocabulary::LATCH;
use crate::words::quoted;

/// A threshold that must be crossed for a branch to start.
struct Entrance<'a> {
    branch: Id,
    gate: Gate,
    threshold: Threshold<'a>,
}

fn entrances<'a>(model: &Model<'a>, branch: Id) -> Vec<Entrance<'a>> {
    let mut all = Vec::new();
    for &gate in model[branch].facts.gates.iter().filter(|gate| !gate.is_throttled) {
        let Some(predicate) = &model[gate.id].predicate else { continue };
        let Some(needs) = gate.needs.filter(|&needs| needs || predicate.is_simple) else {
            continue;
        };
        for threshold in predicate.thresholds.iter().filter(|it| it.motion != Motion::OneWay) {
            all.push(Entrance { branch, gate, threshold: threshold.clone().when(needs) });
        }
    }
    all
}

pub(super) fn branches<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    if !model[id].is_selector() {
        return Vec::new();
    }
    match opposite_branches(model, id) {
        Some(report) => vec![report],
        None => fallback_branches(model, id),
    }
}

/// A lower branch that spells out the opposite of a higher one's threshold.
fn opposite_branches<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let key = |it: &Threshold, is_below| (it.subject.clone(), it.limit.clone(), is_below);
    let mut higher = HashMap::<_, Entrance>::new();
    for &branch in model[id].below.iter().filter(|&&it| model[it].facts.long.is_some()) {
        let entrances = entrances(model, branch);
        for Entrance { gate, threshold, .. } in &entrances {
            if let Some(opposite) = higher.get(&key(threshold, !threshold.is_below)) {
                return Some(flip_flop(model, opposite, branch).about(model, [gate.id]));
            }
        }
        let is_kept = model[branch].facts.gates.iter().any(|gate| gate.is_kept);
        if model[id].is_reactive() || is_kept || model.through(branch).watches() {
            for entrance in entrances {
                let threshold = &entrance.threshold;
                higher.entry(key(threshold, threshold.is_below)).or_insert(entrance);
            }
        }
    }
    None
}

/// Branches that both take over and give up at one threshold of a level that wavers, so that
/// whatever runs otherwise is their opposite.
fn fallback_branches<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    const MOST_FALLBACKS: usize = 16;
    let selector = &model[id];
    if selector.usage.runs_once {
        return Vec::new();
    }
    let children = &selector.below;
    let last = children.iter().position(|&child| !model[child].facts.may_fail);
    let reached = children.iter().take(last.map_or(children.len(), |last| last + 1));
    let works = |&child: &Id| model[child].facts.long.and(model[child].facts.action).is_some();
    let working: Vec<Id> = reached.copied().filter(works).collect();

    let mut reports = Vec::new();
    for (position, &branch) in working.iter().enumerate() {
        let switches = |entrance: &&Entrance| {
            let gate = entrance.gate;
            let is_watched = gate.id == model[branch].target && model[gate.id].watches();
            gate.is_kept
                && (selector.is_reactive() || is_watched)
                && entrance.threshold.motion == Motion::Wavers
        };
        reports.extend(entrances(model, branch).iter().filter(switches).find_map(|entrance| {
            let mut later = working[position + 1..].iter().take(MOST_FALLBACKS);
            let lower = later.find(|&&lower| can_start_at(model, lower, &entrance.threshold))?;
            Some(flip_flop(model, entrance, *lower))
        }));
    }
    reports
}

/// Whether a branch leaves no gap between its own thresholds and this one.
fn can_start_at(model: &Model, branch: Id, threshold: &Threshold) -> bool {
    let entrances = entrances(model, branch);
    let mut same_subject = entrances.iter().filter(|it| it.threshold.subject == threshold.subject);
    same_subject.all(|entrance| entrance.threshold.reaches(threshold))
}

fn flip_flop<'a>(model: &Model<'a>, higher: &Entrance<'a>, lower: Id) -> Report<'a> {
    let work = |branch: Id| model[model[branch].facts.long.unwrap_or(branch)].title();
    let threshold = &higher.threshold;
    let message = format!(
        "{} and {} keep interrupting each other {}",
        work(higher.branch),
        work(lower),
        threshold.place()
    );
    let latch = threshold.latch();
    let shown = latch.as_ref().map_or("latch(start, stop)".into(), ToString::to_string);
    let help =
        format!("give the higher branch one threshold to start and another to stop: `{shown}`");
    let edit = latch
        .filter(|_| model.catalog.get(LATCH).is_none())
        .and_then(|latch| model.replace(higher.gate.id, threshold.comparison?, &latch));
    Report::new(model, higher.branch, message, help)
        .fixed_by(Fix::new(format!("Use `{shown}`"), [edit]))
        .about(model, [higher.gate.id, lower])
}

/// A transition that depends on a threshold and on no event or delay.
struct Crossing<'a> {
    /// The state that it leaves; `None` for `any`.
    from: Option<usize>,
    transition: &'a Transition,
    threshold: Threshold<'a>,
}

/// What a [`Crossing`] is looked up by.
#[derive(PartialEq, Eq, Hash)]
struct Route<'a> {
    from: Option<&'a str>,
    to: &'a str,
    subject: Subject,
    is_below: bool,
}

pub(super) fn states<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    let Some(machine) = &model[id].node.machine else { return Vec::new() };
    let mut seen = HashMap::<Route, Crossing>::new();
    let mut reports = Vec::new();
    for (from, transition) in model[id].transitions() {
        let Transition { to: Target::State(to), on: None, after: None, when: Some(when), .. } =
            transition
        else {
            continue;
        };
        let here = from.map(|state| machine.states[state].name.as_str());
        let mut found = None;
        let Predicate { thresholds, is_about_states, .. } =
            Predicate::of(model, model[id].tree, when);
        // `time_in_state() > 2s` holds a transition back as `after` does.
        if is_about_states {
            continue;
        }
        for threshold in thresholds.into_iter().filter(|it| it.motion != Motion::OneWay) {
            let back = Crossing { from, transition, threshold };
            let Threshold { ref subject, is_below, .. } = back.threshold;
            let route = |from, to, is_below| Route { from, to, subject: subject.clone(), is_below };
            if let Some(here) = here.filter(|here| here != to) {
                let ways_here = [Some(to.as_str()), None].map(|from| route(from, here, !is_below));
                let mut ways_here = ways_here.iter().filter_map(|route| seen.get(route));
                let there = ways_here.find(|there| there.threshold.reaches(&back.threshold));
                found = found.or_else(|| Some(switching(model, id, there?, &back)));
            }
            seen.entry(route(here, to, is_below)).or_insert(back);
        }
        reports.extend(found);
    }
    reports
}

fn switching<'a>(
    model: &Model<'a>,
    id: Id,
    there: &Crossing<'a>,
    back: &Crossing<'a>,
) -> Report<'a> {
    let message = format!(
        "the machine keeps switching between {} and {} {}",
        quoted(back.transition.to.name()),
        quoted(there.transition.to.name()),
        back.threshold.place()
    );
    let help = "leave a gap between the two thresholds, as `latch` does in a tree, or add an \
                `after` to one transition";
    let fix = back.threshold.number.zip(there.threshold.loosened()).and_then(|(old, new)| {
        Fix::new(format!("Go back at {new}"), [model.replace(id, old, &new)])
    });
    let mut report = Report::new(model, id, message, help).fixed_by(fix);
    report.related.push(&there.transition.comments);
    report.at_transition(back.from, back.transition)
}
