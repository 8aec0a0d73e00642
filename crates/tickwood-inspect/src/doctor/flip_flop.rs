//! Two branches or states that keep interrupting each other.

use std::collections::BTreeMap;
use std::time::Duration;

use tickwood::catalog::{NodeKind, Origin};
use tickwood::program::{NodeId, NodeInfo};

use super::{Sign, Stretch};
use crate::record::{Change, Moment, Step};
use crate::why::{self, Reason};
use crate::words::{self, quoted};

/// There and back four times.
const HANDOVERS: usize = 8;
/// A stay is too brief to get anything done if it is no longer than either of these.
const BRIEF: Duration = Duration::from_millis(500);
const BRIEF_TICKS: usize = 2;

/// One child of `parent` was interrupted, and another ran in its place.
struct Handover<'a> {
    parent: NodeInfo<'a>,
    /// The two children, and what ran in each.
    from: (NodeId, NodeInfo<'a>),
    to: NodeId,
}

impl Handover<'_> {
    /// The branch whose condition decides.
    fn higher(&self) -> NodeId {
        self.from.0.min(self.to)
    }
}

struct Streak<'a> {
    last: Handover<'a>,
    count: usize,
    began: &'a Moment,
    /// The position and time of the last handover.
    at: (usize, Duration),
}

fn handovers(moment: &Moment) -> Vec<Handover<'_>> {
    let node = |id| moment.version().node(id);
    // A transition on an event or a timer is meant to happen when it does.
    let mut all: Vec<_> = moment
        .changes()
        .iter()
        .filter_map(|change| match *change {
            Change::Entered { state, from: Some(from), by: Some((owner, index)), .. }
                if state != from =>
            {
                let taken = node(owner).transitions().nth(index)?;
                let by_level =
                    taken.on().is_none() && taken.after().is_none() && taken.when().is_some();
                Some(Handover {
                    parent: node(state).parent().filter(|_| by_level)?,
                    from: (from, node(from)),
                    to: state,
                })
            }
            _ => None,
        })
        .collect();
    for step in moment.steps() {
        let &Step::Halted { node: id, .. } = step else { continue };
        let mut path = std::iter::successors(Some(node(id)), |it| it.parent());
        let Some(branch) = path.find(|it| it.parent().is_some_and(|it| moment.is_running(it.id())))
        else {
            continue;
        };
        let is_selector =
            |it: &NodeInfo| it.origin() == Origin::Builtin && it.name().ends_with("selector");
        let Some(parent) = branch.parent().filter(is_selector) else { continue };
        let to = parent.children().find(|it| it.id() != branch.id() && moment.is_running(it.id()));
        if node(id).kind() == NodeKind::Action && all.iter().all(|it| it.parent.id() != parent.id())
        {
            all.extend(to.map(|to| Handover {
                parent,
                from: (branch.id(), node(id)),
                to: to.id(),
            }));
        }
    }
    all
}

pub(super) fn find<'a>(stretch: &Stretch<'a>) -> Vec<Sign<'a>> {
    let (mut streaks, mut signs) = (BTreeMap::<NodeId, Streak>::new(), BTreeMap::new());
    for (position, &moment) in stretch.moments.iter().enumerate() {
        for next in handovers(moment) {
            let parent = next.parent.id();
            let goes_on = streaks.remove(&parent).filter(|Streak { last, at, .. }| {
                let is_brief =
                    position - at.0 <= BRIEF_TICKS || moment.time().saturating_sub(at.1) <= BRIEF;
                is_brief && (last.from.0, last.to) == (next.to, next.from.0)
            });
            if let Some(streak) = goes_on.as_ref().filter(|it| it.count + 1 == HANDOVERS) {
                // One for each branch, so that a silenced one hides no other.
                signs.entry(next.higher()).or_insert_with(|| sign(stretch, moment, streak, &next));
            }
            let (count, began) = goes_on.map_or((1, moment), |it| (it.count + 1, it.began));
            streaks
                .insert(parent, Streak { last: next, count, began, at: (position, moment.time()) });
        }
    }
    signs.into_values().collect()
}

fn sign<'a>(
    stretch: &Stretch<'a>,
    moment: &'a Moment,
    streak: &Streak,
    next: &Handover,
) -> Sign<'a> {
    let why = why::explain(stretch.history, moment.number(), next.from.1.id());
    let causes = why.iter().flat_map(|why| why.causes());
    let mut deciding =
        causes.filter(|it| !it.inputs().is_empty() && !matches!(it.reason(), Reason::Weight(_)));
    let cause =
        deciding.next_back().map(|it| format!(", last as {}", it.text())).unwrap_or_default();
    let mut both = [next.from.1, streak.last.from.1];
    both.sort_by_key(|it| it.id());
    let ([a, b], time) =
        (both.map(quoted), words::time(moment.time().saturating_sub(streak.began.time())));
    let message = format!("{a} and {b} interrupted each other {HANDOVERS} times in {time}{cause}");
    let help = match next.parent.kind() {
        NodeKind::Machine => {
            "leave a gap between the threshold there and the one back, or add an `after`"
        }
        _ => "use one threshold to start and another to stop: `latch(start, stop)`",
    };
    Sign { code: "flip-flop", moment, node: next.higher(), message, help: help.into() }
}
