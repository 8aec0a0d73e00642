//! Decorators around the wrong node.

use tickwood::catalog::BuiltinId;
use tickwood::document::Node;

use super::{Fix, Id, Model, Report};

pub(super) fn clock_on_condition<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let child = model[id].only_child().filter(|&child| model[child].facts.is_question)?;
    match model[id].builtin? {
        BuiltinId::Cooldown => {
            let message = format!(
                "this `cooldown` starts when {} is true, whether or not the work gets done",
                model[child].title()
            );
            let help =
                "put it around the action; to ask a costly question less often, use a `sensor`";
            Some(Report::new(model, id, message, help).fixed_by(move_to_steps(model, id, child)))
        }
        BuiltinId::Timeout => {
            let condition = model[child].title();
            let message =
                format!("this `timeout` never runs out, because {condition} answers at once");
            let help = "put it around the action that may take too long";
            let remove = || Fix::new("Remove the `timeout`", [model.lift(id, child)]);
            let fix = move_to_steps(model, id, child).or_else(remove);
            Some(Report::new(model, id, message, help).fixed_by(fix))
        }
        _ => None,
    }
}

/// Moves a decorator from a sequence's condition to the steps that follow the conditions.
fn move_to_steps(model: &Model, id: Id, child: Id) -> Option<Fix> {
    const MOST_SIBLINGS: usize = 100;
    let parent = &model[model[id].parent?];
    if !parent.is_sequence() || parent.below.len() > MOST_SIBLINGS {
        return None;
    }
    let mut later = parent.below.iter().copied().filter(|&sibling| sibling > id);
    let first = later.find(|&sibling| model[sibling].facts.action.is_some())?;
    let last = later.next_back().unwrap_or(first);
    let sequence = Node::from(parent.builtin?);
    let mut wrappers = vec![model[id].node];
    if first != last {
        wrappers.push(&sequence);
    }
    let title = format!("Move the `{}` to the action", model[id].builtin?);
    Fix::new(title, [model.lift(id, child), model.wrap(first, last, &wrappers)])
}

pub(super) fn inverted_work<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    // The limit ends a tree that calls itself.
    const MOST_WRAPPERS: usize = 16;
    let child = model[id].only_child().filter(|_| model[id].is(BuiltinId::Invert))?;
    // Around one action, `invert` has no other node that it could have been meant for.
    let wrapped = std::iter::successors(Some(model.through(child)), |entry| {
        entry.only_child().filter(|_| entry.predicate.is_none()).map(|only| model.through(only))
    });
    let wrapped: Vec<_> = wrapped.take(MOST_WRAPPERS).collect();
    let is_branch = !wrapped.last()?.below.is_empty();
    // Around a loop, counted or not, it is the usual way to say "until this fails".
    let is_loop = wrapped.iter().any(|entry| entry.builtin.is_some_and(BuiltinId::repeats));
    let is_suspect = is_branch && !is_loop && model[child].facts.may_succeed;
    let action = model[child].facts.action.filter(|_| is_suspect)?;
    let message = format!(
        "this `invert` flips the result of the whole branch: {} runs just as it would without it, \
         and its success becomes a failure",
        model[action].title(),
    );
    let help = "put `invert` around the condition alone; to ignore a result, use `force_success` \
                or `force_failure`";
    let is_question = |step: Id| model[step].facts.is_question;
    let fix = match model[child].below[..] {
        [first, second, ..]
            if model[child].is_sequence() && is_question(first) && !is_question(second) =>
        {
            Fix::new("Invert only the condition", [model.move_down(id, first)])
        }
        _ => None,
    };
    Some(Report::new(model, id, message, help).fixed_by(fix))
}
