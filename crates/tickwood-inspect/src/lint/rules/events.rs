//! Mistakes with events, which are visible for one tick only.

use std::collections::HashSet;

use tickwood::catalog::BuiltinId;
use tickwood::document::Item;

use super::checklist::remember_from;
use super::{Fix, Id, Model, Report, occurrences};
use crate::vocabulary::Abort;
use crate::words::quoted;

/// A guard that needs an event to keep its child running.
pub(super) fn fleeting_guard<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let guard = &model[id];
    let abort = guard.abort().filter(|abort| abort.own && !guard.usage.runs_once)?;
    let predicate = guard.predicate.as_ref().filter(|predicate| predicate.needs_event)?;
    let running = model[guard.only_child()?].facts.running?;
    let message = format!(
        "{} is halted in its second tick, because {} is true only in the tick of the event",
        model[running].title(),
        predicate.title,
    );
    // Without `lower`, a `selector` would not notice the event while a later branch runs.
    let is_before_another = guard.parent.is_some_and(|parent| {
        model[parent].is(BuiltinId::Selector) && model[parent].below.last() != Some(&id)
    });
    let mended = Abort { own: false, lower: abort.lower || is_before_another };
    let help = format!("write `abort = {}`, which lets the child finish", mended.word());
    let fix = Fix::new(format!("Use `abort = {}`", mended.word()), [model.set_abort(id, mended)]);
    Some(Report::new(model, id, message, help).fixed_by(fix))
}

/// The same mistake as a condition of a `reactive_sequence`.
pub(super) fn fleeting_check<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let entry = &model[id];
    if !entry.is(BuiltinId::ReactiveSequence) || entry.usage.runs_once {
        return None;
    }
    let children = &entry.below;
    let held = children.iter().position(|&child| model[child].facts.running.is_some())?;
    let event_in = |child: Id| {
        let needed = model[child].facts.gates.iter().filter(|gate| gate.needs == Some(true));
        needed.filter_map(|gate| model[gate.id].predicate.as_ref()).find(|it| it.needs_event)
    };
    let position = children[..held].iter().position(|&child| event_in(child).is_some())?;
    let check = children[position];
    let message = format!(
        "{} is halted in its second tick, because this `reactive_sequence` asks {} again, which \
         is true only in the tick of the event",
        model[model[children[held]].facts.running?].title(),
        event_in(check)?.title,
    );
    let help = "put the check and the steps in a `sequence`, which asks only once";
    // Whatever stands between them is meant to be asked on every tick.
    let fix = remember_from(model, id, position).filter(|_| position + 1 == held);
    Some(Report::new(model, id, message, help).fixed_by(fix).about(model, [check]))
}

/// A loop that waits for an event, and does not listen while it deals with one.
pub(super) fn missed<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let entry = &model[id];
    if !entry.is(BuiltinId::Sequence) || !entry.facts.may_succeed || !is_in_loop(model, id) {
        return None;
    }
    let mut slow = entry.below.iter().filter_map(|&child| model[child].facts.running);
    let wait = slow.next().filter(|&first| model[first].is(BuiltinId::WaitFor))?;
    let event = model[wait].first_argument()?.as_name()?;
    let steps: Vec<Id> = slow.collect();
    // With a second wait it is a dialogue, such as `open` and then `close`, that listens in turns.
    if steps.iter().any(|&step| model[step].is(BuiltinId::WaitFor)) {
        return None;
    }
    let mut later = entry.below.iter().skip_while(|&&it| model[it].facts.running != Some(wait));
    let waiting = *later.next().filter(|&&child| model[child].target == wait)?;
    let listens = |&child: &Id| {
        model.readers.is_heard_in(event, model[child].target..model.through(child).end)
    };
    if later.any(listens) || occurrences::is_reported(model, id) {
        return None;
    }
    let message = format!(
        "the event {} is lost if it arrives while {} is running, because this loop does not wait \
         for it then",
        quoted(event),
        model[*steps.first()?].title(),
    );
    let help = format!(
        "to start over on each one, use a state with a transition to itself `on {}`; to deal with \
         each in turn, count them in the handler of an `on_event`",
        tickwood::syntax::name(event),
    );
    Some(Report::new(model, waiting, message, help).about(model, [id, steps[0]]))
}

/// Whether a `repeat` starts this node again, with at most a few decorators between them.
pub(super) fn is_in_loop(model: &Model, id: Id) -> bool {
    const MOST_WRAPPERS: usize = 4;
    let wrappers = std::iter::successors(Some(id), |&inner| {
        model[inner].parent.filter(|&parent| model[parent].only_child().is_some())
    });
    wrappers.take(MOST_WRAPPERS).any(|node| model[node].usage.is_repeated)
}

/// Reports the file's own events, when its first node is looked at. A manifest has no nodes.
pub(super) fn unread<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    if id != 0 {
        return Vec::new();
    }
    let events = |items: &'a [Item]| {
        items.iter().filter_map(|item| match item {
            Item::Event(event) => Some(event),
            _ => None,
        })
    };
    let used = model.document.used.iter().flat_map(|file| events(&file.items));
    let shared: HashSet<_> =
        used.map(|it| it.name.as_str()).chain(model.catalog.events()).collect();
    let mut reports = Vec::new();
    for event in events(&model.document.items) {
        if model.readers.is_read(&event.name) || shared.contains(event.name.as_str()) {
            continue;
        }
        let message =
            format!("nothing reads the event {}, so sending it has no effect", quoted(&event.name));
        let help = "read it with a transition's `on`, `on_event`, `wait_for` or `received`; or remove it, if \
                    the game does not send it";
        let report = Report::new(model, id, message, help);
        reports.push(Report { span: event.span, related: vec![&event.comments], ..report });
    }
    reports
}
