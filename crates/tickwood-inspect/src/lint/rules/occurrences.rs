//! An event's fields, read where only the last occurrence of a tick is seen.

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::document::Node;
use tickwood::syntax;

use super::events::is_in_loop;
use super::{Fix, Id, Model, Report};
use crate::lint::entry::Entry;
use crate::words::quoted;

/// The most steps, and the most readers in each, that are looked at for one finding.
const MOST_LOOKED_AT: usize = 16;

/// A loop that waits for an event, and then reads its fields.
pub(super) fn after_wait<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let entry = &model[id];
    let restarts = is_in_loop(model, id) || entry.usage.is_root;
    if !entry.is(BuiltinId::Sequence) || !entry.facts.may_succeed || !restarts {
        return None;
    }
    let mut steps = entry.below.iter().take(MOST_LOOKED_AT).enumerate();
    steps.find_map(|(position, &wait)| {
        let waiting = Some(model.through(wait)).filter(|it| it.is(BuiltinId::WaitFor))?;
        let event = waiting.first_argument()?.as_name()?;
        let reader = reader(model, id, event, &entry.below[position + 1..], |_| true)?;
        let report = report(model, wait, event, reader).about(model, [id]);
        Some(report.fixed_by(use_on_event(model, id, position)))
    })
}

/// A branch that starts on `received`, and counts up or passes on what it reads. One that only
/// heads for the latest place or target loses nothing.
pub(super) fn under_received<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let entry = &model[id];
    let event = entry.predicate.as_ref().filter(|it| it.needs_event)?.event?;
    let steps = if entry.is(BuiltinId::Guard) {
        &entry.below[..]
    } else {
        let siblings = &model[entry.parent.filter(|&it| model[it].is_sequence())?].below;
        &siblings[siblings.partition_point(|&sibling| sibling <= id)..]
    };
    let reader = reader(model, id, event, steps, counts_each)?;
    (!entry.usage.runs_once).then(|| report(model, id, event, reader))
}

/// Whether a node does something that adds up when it is done twice.
fn counts_each(entry: &Entry) -> bool {
    match entry.builtin {
        Some(BuiltinId::Set) => entry.node.args.iter().any(|arg| {
            arg.name.is_some() && arg.value.walk().any(|it| it.as_name() == arg.name.as_deref())
        }),
        Some(builtin) => builtin == BuiltinId::Emit,
        None => entry.kind() == Some(NodeKind::InstantAction),
    }
}

/// The first node among `steps` that reads a field of the last occurrence, and `matters`.
fn reader(
    model: &Model,
    at: Id,
    event: &str,
    steps: &[Id],
    matters: fn(&Entry) -> bool,
) -> Option<Id> {
    let steps = steps.iter().take(MOST_LOOKED_AT).flat_map(|&step| [step, model[step].target]);
    let mut readers = steps.flat_map(|step| {
        model.readers.of_fields_in(event, step..model[step].end).iter().take(MOST_LOOKED_AT)
    });
    // A machine's transitions and hooks see each occurrence in turn.
    let &reader = readers.find(|&&reader| {
        let entry = &model[reader];
        entry.node.machine.is_none() && !entry.usage.runs_once && matters(entry)
    })?;
    (!is_handled(model, at, event) && !is_handled(model, reader, event)).then_some(reader)
}

/// Whether an `on_event` above this node already deals with each occurrence.
fn is_handled(model: &Model, id: Id, event: &str) -> bool {
    let mut above = std::iter::successors(model[id].parent, |&below| model[below].parent);
    above.any(|it| {
        model[it].is(BuiltinId::OnEvent)
            && model[it].first_argument().and_then(|it| it.as_name()) == Some(event)
    })
}

/// Whether `missed-occurrence` has more to say about this sequence than `missed-event`.
pub(super) fn is_reported(model: &Model, id: Id) -> bool {
    after_wait(model, id).is_some()
}

fn report<'a>(model: &Model<'a>, id: Id, event: &str, reader: Id) -> Report<'a> {
    let message = format!(
        "when several {} arrive in one tick, {} reads only the last, and the others are lost",
        quoted(event),
        model[reader].title(),
    );
    let help = format!(
        "read the fields in the handler of `on_event({})`, which runs once for each",
        syntax::name(event)
    );
    Report::new(model, id, message, help).about(model, [reader])
}

/// Turns `repeat { sequence { wait_for(e); steps } }` into `on_event(e) { steps; hold }`.
fn use_on_event(model: &Model, sequence: Id, position: usize) -> Option<Fix> {
    let (&wait, steps) = model[sequence].below.split_first().filter(|_| position == 0)?;
    let repeat = model[sequence].parent.filter(|&it| model[it].is(BuiltinId::Repeat))?;
    let is_plain = model[repeat].first_argument().is_none()
        && model[wait].is(BuiltinId::WaitFor)
        && [repeat, sequence, wait].iter().all(|&it| model[it].node.label.is_none());
    if !is_plain || steps.iter().any(|&step| model[step].facts.may_run) {
        return None;
    }
    let on_event = Node::from(BuiltinId::OnEvent).with_arg(model[wait].first_argument()?.clone());
    Fix::new("Use `on_event`", [model.replace_by_handler(repeat, &on_event, steps)])
}
