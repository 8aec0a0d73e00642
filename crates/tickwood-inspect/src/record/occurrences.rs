//! The events among a tick's steps, each with the fields that follow it.

use super::Step;
use crate::values::Occurrence;

/// What the step at this position receives or emits.
pub(crate) fn occurrence_at(steps: &[Step], position: usize) -> Option<Occurrence> {
    let (Step::Received { event } | Step::Emitted { event, .. }) = steps.get(position)? else {
        return None;
    };
    let fields = steps[position + 1..].iter().map_while(|step| match step {
        Step::Field { name, value } => Some((name.clone(), value.clone())),
        _ => None,
    });
    Some(Occurrence { event: event.clone(), fields: fields.collect() })
}

/// The steps that say which events are visible. They come first.
pub(super) fn arrivals(steps: &[Step]) -> &[Step] {
    let is_arrival = |step: &&Step| matches!(step, Step::Received { .. } | Step::Field { .. });
    &steps[..steps.iter().take_while(is_arrival).count()]
}

/// The occurrences that are visible in the tick, in order.
pub(crate) fn received(steps: &[Step]) -> impl Iterator<Item = Occurrence> {
    let arrivals = arrivals(steps);
    (0..arrivals.len()).filter_map(|position| occurrence_at(arrivals, position))
}

/// Those that the agent sent to itself.
pub(crate) fn emitted(steps: &[Step]) -> impl Iterator<Item = Occurrence> {
    (arrivals(steps).len()..steps.len()).filter_map(|position| occurrence_at(steps, position))
}
