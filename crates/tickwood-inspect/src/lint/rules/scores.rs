//! A `utility_selector` that never looks at its scores again.

use std::time::Duration;

use tickwood::catalog::BuiltinId;
use tickwood::document::{Arg, Expr};

use super::{Fix, Id, Model, Report};

pub(super) fn stale<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    let selector = &model[id];
    let is_ended_from_above = selector.usage.is_timed || selector.usage.runs_once;
    if selector.argument("every").is_some() {
        return Vec::new();
    }
    if !selector.is(BuiltinId::UtilitySelector) || selector.below.len() < 2 || is_ended_from_above {
        return Vec::new();
    }
    let can_change = |&child: &Id| {
        let child = model.through(child);
        child.is(BuiltinId::Weight) && child.amount.is_none()
    };
    if !selector.below.iter().any(can_change) {
        return Vec::new();
    }
    let report = |&child: &Id| {
        let facts = &model[child].facts;
        let endless = facts.endless?;
        let unless = if facts.may_fail { " unless it fails" } else { "" };
        let message = format!(
            "{} does not end{unless}, so once this branch is chosen, the `utility_selector` does \
             not look at its scores again",
            model[endless].title(),
        );
        let help = "the scores are taken only at the start; give it an `every`, or let each \
                    branch finish and put the `repeat` around the selector";
        let report = Report::new(model, child, message, help).about(model, [endless]);
        Some(
            report
                .fixed_by(remove_loop(model, id, child, endless).or_else(|| add_every(model, id))),
        )
    };
    selector.below.iter().filter_map(report).collect()
}

fn add_every(model: &Model, selector: Id) -> Option<Fix> {
    let every = Arg::named("every", Expr::literal(Duration::from_secs(1)));
    Fix::new("Score again every second", [model.add_argument(selector, every)])
}

/// Removes a branch's `repeat`, if the selector is itself started again when it finishes.
fn remove_loop(model: &Model, selector: Id, branch: Id, endless: Id) -> Option<Fix> {
    let repeat = &model[endless];
    let body = repeat.only_child().filter(|&body| model[body].facts.endless.is_none())?;
    let is_whole_branch =
        endless == branch || (repeat.parent == Some(branch) && model[branch].is(BuiltinId::Weight));
    let is_restarted = model[selector].usage.is_root || model[selector].usage.is_repeated;
    let is_plain = repeat.is(BuiltinId::Repeat) && repeat.node.label.is_none();
    if !(is_whole_branch && is_restarted && is_plain) {
        return None;
    }
    Fix::new("Remove the `repeat`, so that each run is scored", [model.lift(endless, body)])
}
