//! A claim that is taken on every tick, and given back once.

use tickwood::catalog::BuiltinId;

use super::checklist::remember_from;
use super::{Id, Model, Report};
use crate::lint::entry::Entry;
use crate::lint::names::{is_claim, is_refresh};
use crate::lint::variables::Change;

pub(super) fn repeated<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let entry = &model[id];
    if !entry.is(BuiltinId::ReactiveSequence) || entry.usage.runs_once {
        return None;
    }
    let children = &entry.below;
    // After a step that takes time, the finding is `restarting-checklist`.
    let held = children.iter().position(|&child| model[child].facts.running.is_some())?;
    let inner = model[children[held]].facts.ensure;
    let ensure = inner.or_else(|| ensure_above(model, id))?;
    let cleanup = *model[ensure].below.get(1)?;
    let release = model[cleanup].facts.action?;

    let claim_in = |child: Id| {
        // `selector { HasToken; TakeToken }` takes it once.
        let action = model[child].facts.action.filter(|_| !is_skippable(model, child))?;
        let is_taken = match model[action].builtin {
            Some(BuiltinId::Set) => counts_against(model, &model[action], cleanup),
            Some(_) => false,
            None if inner.is_some() => !is_refresh(&model[action].node.name),
            // Inside the `ensure` it may be any part of the work, so its name has to tell.
            None => is_claim(&model[action].node.name),
        };
        is_taken.then_some(action)
    };
    let position = children[..held].iter().position(|&child| claim_in(child).is_some())?;
    let claim = claim_in(children[position])?;
    let message = format!(
        "{} runs again on every tick while {} is running, but the `ensure` runs {} only once",
        model[claim].title(),
        model[model[children[held]].facts.running?].title(),
        model[release].title(),
    );
    let help = "a `reactive_sequence` begins at its first child on every tick; put the claim and \
                the work in a `sequence`";
    // Whatever else stands between them is meant to be done on every tick.
    let can_fix = children[position..held].iter().all(|&child| claim_in(child).is_some());
    let fix = remember_from(model, id, position).filter(|_| can_fix);
    Some(Report::new(model, id, message, help).fixed_by(fix).about(model, [claim]))
}

/// The nearest `ensure` whose body `id` is in.
fn ensure_above(model: &Model, id: Id) -> Option<Id> {
    const MOST_LEVELS: usize = 8;
    let path = std::iter::successors(Some(id), |&below| model[below].parent);
    path.take(MOST_LEVELS).find_map(|child| {
        let parent = model[child].parent.filter(|&parent| model[parent].is(BuiltinId::Ensure))?;
        (model[parent].below[0] == child).then_some(parent)
    })
}

/// Whether a step may do nothing and still succeed. A sequence's conditions only make it fail.
fn is_skippable(model: &Model, step: Id) -> bool {
    model[step].facts.asks && !model.through(step).is_sequence()
}

/// Whether a `set` counts a variable up or down that `cleanup` writes too.
fn counts_against<'a>(model: &Model<'a>, set: &Entry<'a>, cleanup: Id) -> bool {
    const MOST_ASSIGNMENTS: usize = 8;
    let cleanup = model[cleanup].target;
    set.node.args.iter().take(MOST_ASSIGNMENTS).any(|arg| {
        let Some(name) = &arg.name else { return false };
        let variable = model.variables.get(set.tree, name);
        Change::of(model, set.tree, name, &arg.value).is_step()
            && variable.is_some_and(|it| it.is_written_in(cleanup..model[cleanup].end))
    })
}
