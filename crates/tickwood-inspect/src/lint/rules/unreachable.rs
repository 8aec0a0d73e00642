//! Nodes and states that can never run.

use std::collections::HashMap;

use tickwood::Value;
use tickwood::catalog::BuiltinId;
use tickwood::document::{Expr, Machine, Target, Transition, Trigger};

use super::{Fix, Id, Model, Report};
use crate::lint::facts::Facts;
use crate::words::quoted;

pub(super) fn node<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    shut_in(model, id).or_else(|| blocked(model, id))
}

/// The child of a decorator whose argument never lets it run.
fn shut_in<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let entry = &model[id];
    let is_shut = match entry.builtin? {
        BuiltinId::Repeat | BuiltinId::Retry | BuiltinId::Limit => {
            entry.literal_amount() == Some(0.0)
        }
        BuiltinId::Weight => entry.literal_amount().is_some_and(|weight| weight <= 0.0),
        BuiltinId::Guard => entry.is_always(false),
        _ => false,
    };
    let &child = entry.below.first().filter(|_| is_shut)?;
    let message = format!("{} can never run inside {}", model[child].title(), entry.title());
    Some(Report::new(model, child, message, "change that argument, or remove the branch"))
}

/// The child of a composite after one that it never gets past.
fn blocked<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    struct Blockage {
        is_blocker: fn(&Facts) -> bool,
        reason: &'static str,
        help: &'static str,
    }
    let entry = &model[id];
    let blockage = if entry.is_sequence() {
        Blockage {
            is_blocker: |facts| !facts.may_succeed,
            reason: "never succeeds",
            help: "give that step a way to succeed, or move it to the end",
        }
    } else if entry.is_selector() {
        Blockage {
            is_blocker: |facts| !facts.may_fail,
            reason: "never fails",
            help: "give that branch a condition, or move it to the end",
        }
    } else if entry.is(BuiltinId::Race) {
        Blockage {
            is_blocker: |facts| !facts.may_run,
            reason: "always finishes in its first tick",
            help: "to wait for a condition, use `wait_until`",
        }
    } else {
        return None;
    };
    let position = entry.below.iter().position(|&it| (blockage.is_blocker)(&model[it].facts))?;
    let blocker = entry.below[position];
    let later = &entry.below[position + 1..];
    let next = *later.first()?;
    let cause = model[blocker].title();
    let message = format!(
        "{} can never run, because {cause} before it {}",
        model[next].title(),
        blockage.reason
    );
    let mut report = Report::new(model, next, message, blockage.help).about(model, [blocker]);
    if entry.is_selector()
        && later.iter().all(|&child| model[child].facts.may_fail)
        && let Some(edits) = model.move_last(blocker, next, *later.last()?)
    {
        report.fix = Fix::new(format!("Move {cause} to the end"), edits.map(Some));
    }
    Some(report)
}

pub(super) fn states<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    let Some(machine) = &model[id].node.machine else { return Vec::new() };
    let reached = reached(machine).unwrap_or_default();
    let report = |index: usize| {
        let state = &machine.states[index];
        let message = format!(
            "no transition that can be taken leads from {} to the state {}",
            quoted(&machine.states[0].name),
            quoted(&state.name)
        );
        let help = "add a transition to it, ahead of any that has no clause, or remove the state";
        Report { state: Some(index), span: state.span, ..Report::new(model, id, message, help) }
    };
    (0..reached.len()).filter(|&index| !reached[index]).map(report).collect()
}

/// Which states can be entered. `None` if a misspelled target makes that a guess.
fn reached(machine: &Machine) -> Option<Vec<bool>> {
    let indices: HashMap<_, _> =
        machine.states.iter().enumerate().map(|(index, state)| (&state.name, index)).collect();
    let mut reached = vec![false; machine.states.len()];
    let mut pending = vec![&machine.any, &machine.states.first()?.transitions];
    reached[0] = true;
    while let Some(transitions) = pending.pop() {
        let is_any = std::ptr::eq(transitions, &machine.any);
        let mut is_shadowed = false;
        for Transition { to, on, after, when, .. } in transitions {
            let is_never = when.as_ref().and_then(Expr::as_literal) == Some(Value::Bool(false));
            if is_never || is_shadowed && !matches!(on, Some(Trigger::Event(_))) {
                continue;
            }
            is_shadowed |= !is_any && on.is_none() && after.is_none() && when.is_none();
            if let Target::State(name) = to {
                let &index = indices.get(name)?;
                if !std::mem::replace(&mut reached[index], true) {
                    pending.push(&machine.states[index].transitions);
                }
            }
        }
    }
    Some(reached)
}
