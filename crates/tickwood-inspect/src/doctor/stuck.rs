//! An action that should have finished long ago. One that may well run forever is left alone.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tickwood::Status;
use tickwood::catalog::{BuiltinId, NodeKind, Origin};
use tickwood::observe::HostCall;
use tickwood::program::{NodeId, NodeInfo};

use super::{Stretch, Symptom};
use crate::record::{Moment, Step, Version};
use crate::words::{self, quoted};

const LONG: Duration = Duration::from_secs(30);
/// How many times its longest finished run an action must have taken.
const TIMES_USUAL: u32 = 10;

pub(super) type Longest = BTreeMap<(*const Version, NodeId), Duration>;

/// Calls `finished` with the length of each run that ends in an answer, and gives the time at which
/// each node that still runs began.
fn runs(
    stretch: &Stretch,
    mut finished: impl FnMut(NodeId, Duration),
) -> BTreeMap<NodeId, Duration> {
    let mut began = BTreeMap::new();
    for moment in &stretch.moments {
        let now = moment.time();
        moment.before.running.iter().for_each(|&node| _ = began.entry(node).or_insert(now));
        for step in moment.steps() {
            match *step {
                // A suspended action starts again without a step of its own.
                Step::Started { node } | Step::Called { node, how: HostCall::Start, .. } => {
                    _ = began.insert(node, now)
                }
                Step::Finished { node, .. } => {
                    finished(node, now.saturating_sub(began.remove(&node).unwrap_or(now)))
                }
                _ => {}
            }
        }
    }
    began
}

pub(super) fn longest_runs(stretches: &[Stretch]) -> Longest {
    let mut longest = Longest::new();
    for stretch in stretches {
        let version = Arc::as_ptr(stretch.moments[0].version());
        runs(stretch, |node, time| {
            _ = longest.entry((version, node)).and_modify(|it| *it = time.max(*it)).or_insert(time)
        });
    }
    longest
}

/// Whether it does its steps in the order in which they are written.
fn is_sequence(node: &NodeInfo) -> bool {
    node.builtin()
        .is_some_and(|id| id.goes_on_after() == Some(Status::Success) && !id.is_weighted())
}

/// The step of a sequence that cannot start until `node` has finished.
fn waiting_on(node: NodeInfo<'_>) -> Option<NodeInfo<'_>> {
    let passes_up = |it: &NodeInfo| is_sequence(it) || it.kind() == NodeKind::Call;
    let mut path = std::iter::successors(Some(node), |it| it.parent().filter(passes_up));
    path.find_map(|step| {
        step.parent().filter(is_sequence)?.children().find(|it| it.id() > step.id())
    })
}

pub(super) fn find<'a>(stretch: &Stretch<'a>, longest: &Longest) -> Vec<Symptom<'a>> {
    let Some(&moment) = stretch.moments.last() else { return Vec::new() };
    let began = runs(stretch, |_, _| {});
    let actions =
        moment.running().filter(|it| it.origin() == Origin::Host && it.kind() == NodeKind::Action);
    let is_suspended = |node| {
        std::iter::successors(Some(node), |it: &NodeInfo| it.parent()).any(|it| moment.is_held(it))
    };
    let symptom = |node: NodeInfo| {
        let time = moment.time().saturating_sub(*began.get(&node.id())?);
        symptom(
            moment,
            node,
            time,
            longest.get(&(Arc::as_ptr(moment.version()), node.id())).copied(),
        )
    };
    actions.filter(|&it| !is_suspended(it)).filter_map(symptom).collect()
}

fn symptom<'a>(
    moment: &'a Moment,
    node: NodeInfo,
    time: Duration,
    usual: Option<Duration>,
) -> Option<Symptom<'a>> {
    let mut above = std::iter::successors(node.parent(), |it| it.parent());
    if time < LONG || above.any(|it| it.builtin() == Some(BuiltinId::Timeout)) {
        return None;
    }
    let evidence = match usual.filter(|it| !it.is_zero()) {
        Some(usual) if time < usual.saturating_mul(TIMES_USUAL) => return None,
        Some(usual) => format!("it otherwise finishes within {}", words::time(usual)),
        None => format!("{} is waiting for it", words::title(waiting_on(node)?)),
    };
    let message =
        format!("{} has been running for {}, and {evidence}", quoted(node), words::time(time));
    let help = "make it fail when it cannot finish, or put a `timeout` around it".into();
    Some(Symptom { code: "stuck", moment, node: node.id(), message, help, explained: None })
}
