//! Costly conditions that are asked on every tick.

use tickwood::catalog::BuiltinId;

use super::{Id, Model, Report};
use crate::lint::predicate::Predicate;
use crate::words::quoted;

fn report<'a>(model: &Model<'a>, id: Id, name: &str) -> Report<'a> {
    let message =
        format!("{} is described as costly, and is asked here on every tick", quoted(name));
    let help = "ask it in the probe of a `sensor`, keep the answer in a variable, and test that";
    Report::new(model, id, message, help)
}

pub(super) fn node<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let entry = &model[id];
    let name = entry.predicate.as_ref()?.costly?;
    let polls = entry.is(BuiltinId::WaitUntil)
        || entry.abort().is_some_and(|abort| abort.own || abort.lower);
    ((polls || entry.usage.is_polled) && !entry.usage.runs_once).then(|| report(model, id, name))
}

pub(super) fn transitions<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    let mut reports = Vec::new();
    if model.costly.is_empty() {
        return reports;
    }
    for (state, transition) in model[id].transitions() {
        if transition.on.is_none()
            && let Some(when) = &transition.when
            && let Some(name) = Predicate::of(model, model[id].tree, when).costly
        {
            let report = report(model, id, name).at_transition(state, transition);
            reports.push(Report { span: when.span, ..report });
        }
    }
    reports
}
