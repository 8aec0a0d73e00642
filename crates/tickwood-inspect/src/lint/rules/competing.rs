//! `any` transitions that are true together. The one to the current state is skipped, so the other
//! is taken, and the two take turns.

use std::collections::HashMap;
use std::ops::Range;

use tickwood::document::{BinaryOp, Expr, Target, Transition};

use super::{Fix, Id, Model, Report};
use crate::lint::overlap::{Formula, Unknowns, negated};
use crate::lint::predicate::Predicate;
use crate::words::{self, quoted};

/// Each transition is compared with this many before it.
const MOST_RIVALS: usize = 8;

pub(super) fn any_transitions<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    let lasting = lasting_transitions(model, id);
    let mut reports = Vec::new();
    for (position, &later) in lasting.iter().enumerate() {
        let earlier = lasting[position.saturating_sub(MOST_RIVALS)..position].iter().copied();
        let rivals: Vec<_> = earlier.filter(|it| compete(model, id, it, later)).collect();
        let Some(first) = rivals.first() else { continue };
        let when = match (&first.when, &later.when) {
            (Some(a), Some(b)) => format!(" while {} and {} both hold", quoted(a), quoted(b)),
            (Some(only), None) | (None, Some(only)) => format!(" while {} holds", quoted(only)),
            (None, None) => String::new(),
        };
        let message = format!(
            "the machine switches between {} and {} on every tick{when}",
            quoted(first.to.name()),
            quoted(later.to.name()),
        );
        let help = "an `any` transition to the current state is skipped, so the next one is taken; \
                    make their conditions exclude each other";
        let mut report = Report::new(model, id, message, help).at_transition(None, later);
        report.related.push(&first.comments);
        // If the later one is the special case, it is the earlier one that has to make room.
        let fix = narrow(model, id, later, &rivals).or_else(|| match rivals[..] {
            [only] => narrow(model, id, only, &[later]),
            _ => None,
        });
        reports.push(report.fixed_by(fix));
    }
    reports
}

/// The `any` transitions to a state that can stay true from one tick to the next.
fn lasting_transitions<'a>(model: &Model<'a>, id: Id) -> Vec<&'a Transition> {
    let entry = &model[id];
    let Some(machine) = &entry.node.machine else { return Vec::new() };
    let nodes_of: HashMap<&str, Range<Id>> = entry
        .states()
        .map(|state| {
            let start = state.nodes.first().map_or(0, |&first| first);
            let end = state.nodes.last().map_or(0, |&last| model[last].end);
            (state.written.name.as_str(), start..end)
        })
        .collect();
    let lasts = |transition: &&'a Transition| {
        let Transition { to: Target::State(to), on: None, after: None, when, .. } = transition
        else {
            return false;
        };
        let Some(nodes) = nodes_of.get(to.as_str()) else { return false };
        let Some(when) = when else { return true };
        let predicate = Predicate::of(model, entry.tree, when);
        // A state that writes what led to it, as in `enter { set(wants_jump = false) }`, uses it up.
        let mut variables = model.variables.read_by(entry.tree, when);
        let is_used_up = variables.any(|variable| variable.is_written_in(nodes.clone()));
        let is_used_up = is_used_up || predicate.is_about_states;
        !(predicate.is_long || predicate.is_random || predicate.is_event || is_used_up)
    };
    machine.any.iter().filter(lasts).collect()
}

fn formula<'a>(unknowns: &mut Unknowns<'_, 'a>, transition: &'a Transition) -> Formula {
    transition.when.as_ref().map_or(Formula::Constant(true), |when| unknowns.formula(when))
}

fn compete<'a>(model: &Model<'a>, id: Id, first: &'a Transition, second: &'a Transition) -> bool {
    if first.to == second.to {
        return false;
    }
    let mut unknowns = Unknowns::new(model, model[id].tree);
    let first = formula(&mut unknowns, first);
    let second = formula(&mut unknowns, second);
    // Only the game knows whether `IsDay` and `IsNight` can be true together.
    let is_in_doubt =
        unknowns.has_own_flag(&first, &second) && unknowns.has_own_flag(&second, &first);
    !is_in_doubt && unknowns.can(|values| first.holds(values) && second.holds(values))
}

/// Adds to a transition's condition that its rivals' are false, if it can still be taken then.
fn narrow<'a>(
    model: &Model<'a>,
    id: Id,
    transition: &'a Transition,
    rivals: &[&'a Transition],
) -> Option<Fix> {
    let old = transition.when.as_ref()?;
    let mut unknowns = Unknowns::new(model, model[id].tree);
    let own = unknowns.formula(old);
    let others: Vec<_> = rivals.iter().map(|rival| formula(&mut unknowns, rival)).collect();
    let is_alone = |values: &[f64]| own.holds(values) && !others.iter().any(|it| it.holds(values));
    if !unknowns.can(is_alone) {
        return None;
    }
    let mut new = old.clone();
    for (index, rival) in rivals.iter().enumerate() {
        // Of `hp < 30` and `hp < 60`, ruling out the second is enough.
        let later = &others[index + 1..];
        let adds = |values: &[f64]| {
            others[index].holds(values) && !later.iter().any(|it| it.holds(values))
        };
        if unknowns.can(adds) {
            new = Expr::binary(BinaryOp::And, new, negated(rival.when.as_ref()?));
        }
    }
    let title = format!("Use `{}`", words::clip(&new.to_string(), 60));
    Fix::new(title, [model.replace(id, old, &new)])
}
