//! A sequence of the wrong kind: one that restarts, or one that never looks again.

use tickwood::catalog::BuiltinId;

use super::priority::as_expression;
use super::{Fix, Id, Model, Report};
use crate::lint::edits::guard;
use crate::vocabulary::Abort;

pub(super) fn restarting<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    if !model[id].is(BuiltinId::ReactiveSequence) {
        return None;
    }
    let children = &model[id].below;
    let finishes =
        |&child: &Id| model[child].facts.step.is_some() && model[child].facts.may_succeed;
    let position = children.iter().position(finishes)?;
    let first = children[position];
    // Steps that finish at once never see another tick, so nothing restarts for them.
    let mut later = children[position + 1..].iter().map(|&child| &model[child].facts);
    let later = later.find_map(|facts| facts.step.or(facts.long))?;
    let step = &model[model[first].facts.step?];
    let message = format!(
        "{} starts over whenever {} is running, because a `reactive_sequence` begins at its first \
         child on every tick",
        step.title(),
        model[later].title(),
    );
    let remedy = if position == 0 { "use `sequence`" } else { "put the steps in a `sequence`" };
    let mut help = format!("{remedy}, which resumes at the running step");
    if step.builtin.is_none() {
        help += &format!(
            "; or declare {} an `instant action` if it always finishes at once",
            step.title()
        );
    }
    let report = Report::new(model, id, message, help);
    Some(report.fixed_by(remember_from(model, id, position)).about(model, [first]))
}

/// Makes a `reactive_sequence` resume its children from this position on.
pub(super) fn remember_from(model: &Model, id: Id, position: usize) -> Option<Fix> {
    if position == 0 {
        return Fix::new("Use `sequence`", [model.rename(id, BuiltinId::Sequence)]);
    }
    let children = &model[id].below;
    let edit = model.wrap(children[position], *children.last()?, &[&BuiltinId::Sequence.into()]);
    Fix::new("Put the steps in a `sequence`", [edit])
}

pub(super) fn stale_guard<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    if !model[id].is(BuiltinId::Sequence) || model[id].usage.runs_once {
        return None;
    }
    let children = &model[id].below;
    let position = children.iter().position(|&child| model[child].facts.endless.is_some())?;
    let before = &children[..position];
    let body = children[position];
    let endless = &model[model[body].facts.endless?];
    let only_asks = before.iter().all(|&child| model[child].facts.is_question);
    // "If dead: fall over, then hold" is a last stop, and meant to be.
    if endless.is(BuiltinId::Hold) && model[body].facts.action.is_none() && !only_asks {
        return None;
    }
    let mut questions = before.iter().filter(|&&child| model[child].facts.is_question);
    let (question, predicate) = questions.find_map(|&child| {
        let predicate = model[model[child].facts.gates.first()?.id].predicate.as_ref()?;
        (!predicate.is_random && !predicate.is_event && !predicate.is_constant)
            .then_some((child, predicate))
    })?;
    let message = format!(
        "{} is checked once and never again, because this `sequence` then stays in {}, which does \
         not end",
        predicate.title,
        endless.title(),
    );
    let report = if only_asks {
        let help = "use `reactive_sequence`, which checks it on every tick";
        let edit = model.rename(id, BuiltinId::ReactiveSequence);
        Report::new(model, id, message, help).fixed_by(Fix::new("Use `reactive_sequence`", [edit]))
    } else {
        let help =
            "put that step in a `guard` on the same condition, which halts it when that changes";
        let edit = as_expression(model, question)
            .and_then(|predicate| model.wrap(body, body, &[&guard(predicate, Abort::DEFAULT)]));
        let fix = Fix::new("Guard the step that does not end", [edit]);
        Report::new(model, id, message, help).fixed_by(fix)
    };
    Some(report.about(model, [question]))
}
