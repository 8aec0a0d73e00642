//! Two branches or states that keep interrupting each other.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use tickwood::Status;
use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::program::{NodeId, NodeInfo};

use super::{Stretch, Symptom};
use crate::record::{Change, Moment, Step};
use crate::words::{self, quoted};

/// There and back four times.
const HANDOVERS: usize = 8;
/// A stay is too brief to get anything done if it is no longer than either of these.
const BRIEF: Duration = Duration::from_millis(500);
const BRIEF_TICKS: usize = 2;

/// One child of `parent` was interrupted, and another ran in its place.
struct Handover<'a> {
    parent: NodeInfo<'a>,
    from: NodeId,
    to: NodeId,
    /// What ran in `from`: an action, or the state itself.
    interrupted: NodeInfo<'a>,
}

impl Handover<'_> {
    /// The branch whose condition decides.
    fn higher(&self) -> NodeId {
        self.from.min(self.to)
    }
}

struct Streak<'a> {
    last: Handover<'a>,
    count: usize,
    began: &'a Moment,
    /// Where in the stretch the last handover was, and when.
    position: usize,
    time: Duration,
}

fn between_states<'a>(moment: &'a Moment, change: &Change) -> Option<Handover<'a>> {
    let Change::Entered { state, from: Some(from), by: Some((owner, index)), .. } = *change else {
        return None;
    };
    let node = |id| moment.version().node(id);
    let taken = node(owner).transitions().nth(index)?;
    // A transition on an event or a timer is meant to happen when it does.
    let by_level = taken.on().is_none() && taken.after().is_none() && taken.when().is_some();
    let parent = node(state).parent().filter(|_| by_level && state != from)?;
    Some(Handover { parent, from, to: state, interrupted: node(from) })
}

fn between_branches(moment: &Moment) -> Vec<Handover<'_>> {
    let is_selector =
        |it: &NodeInfo| it.builtin().and_then(BuiltinId::goes_on_after) == Some(Status::Failure);
    let mut handovers = Vec::new();
    let mut parents = BTreeSet::new();
    for step in moment.steps() {
        let &Step::Halted { node, .. } = step else { continue };
        let interrupted = moment.version().node(node);
        if interrupted.kind() != NodeKind::Action {
            continue;
        }
        let mut path = std::iter::successors(Some(interrupted), |it| it.parent());
        let Some(branch) = path.find(|it| it.parent().is_some_and(|it| moment.is_running(it.id())))
        else {
            continue;
        };
        let Some(parent) = branch.parent().filter(is_selector) else { continue };
        if !parents.insert(parent.id()) {
            continue;
        }
        let from = branch.id();
        let to =
            parent.children().map(NodeInfo::id).find(|&it| it != from && moment.is_running(it));
        handovers.extend(to.map(|to| Handover { parent, from, to, interrupted }));
    }
    handovers
}

fn loops_that_moved_on(moment: &Moment) -> BTreeSet<NodeId> {
    let assigning = moment.steps().iter().filter_map(|step| match *step {
        Step::Assigned { node, .. } => Some(node),
        _ => None,
    });
    assigning
        .filter(|&it| moment.version().node(it).builtin() == Some(BuiltinId::ForEach))
        .collect()
}

pub(super) fn find<'a>(stretch: &Stretch<'a>) -> Vec<Symptom<'a>> {
    let mut streaks = BTreeMap::<NodeId, Streak>::new();
    let mut symptoms = BTreeMap::new();
    for (position, &moment) in stretch.moments.iter().enumerate() {
        let time = moment.time();
        let of_states = moment.changes().iter().filter_map(|it| between_states(moment, it));
        // A loop that goes on to another item decides afresh, and so goes back to nothing.
        let loops = loops_that_moved_on(moment);
        let is_afresh = |node: NodeInfo| {
            !loops.is_empty()
                && std::iter::successors(Some(node), |it| it.parent())
                    .any(|it| loops.contains(&it.id()))
        };
        if !loops.is_empty() {
            streaks.retain(|_, streak| !is_afresh(streak.last.parent));
        }
        for next in of_states.chain(between_branches(moment)).filter(|it| !is_afresh(it.parent)) {
            let parent = next.parent.id();
            let goes_on = streaks.remove(&parent).filter(|streak| {
                let is_brief = position - streak.position <= BRIEF_TICKS
                    || time.saturating_sub(streak.time) <= BRIEF;
                is_brief && streak.last.from == next.to && streak.last.to == next.from
            });
            if let Some(streak) = goes_on.as_ref().filter(|it| it.count + 1 == HANDOVERS) {
                // One for each branch, so that a silenced one hides no other.
                symptoms.entry(next.higher()).or_insert_with(|| symptom(moment, streak, &next));
            }
            let count = goes_on.as_ref().map_or(1, |streak| streak.count + 1);
            let began = goes_on.map_or(moment, |streak| streak.began);
            streaks.insert(parent, Streak { last: next, count, began, position, time });
        }
    }
    symptoms.into_values().collect()
}

fn symptom<'a>(moment: &'a Moment, streak: &Streak, next: &Handover) -> Symptom<'a> {
    let mut both = [next.interrupted, streak.last.interrupted];
    both.sort_by_key(|it| it.id());
    let [first, second] = both.map(quoted);
    let time = words::time(moment.time().saturating_sub(streak.began.time()));
    let help = match next.parent.kind() {
        NodeKind::Machine => {
            "leave a gap between the threshold there and the one back, or add an `after`"
        }
        _ if next.parent.builtin() == Some(BuiltinId::UtilitySelector) => {
            "give the `utility_selector` more `inertia`"
        }
        _ => "use one threshold to start and another to stop: `latch(start, stop)`",
    };
    Symptom {
        code: "flip-flop",
        moment,
        node: next.higher(),
        message: format!("{first} and {second} interrupted each other {HANDOVERS} times in {time}"),
        help: help.into(),
        explained: Some(next.interrupted.id()),
    }
}
