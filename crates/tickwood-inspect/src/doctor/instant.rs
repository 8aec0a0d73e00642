//! Actions that are meant to take time, and never do.

use std::collections::{BTreeMap, BTreeSet};

use tickwood::Status;
use tickwood::catalog::NodeKind;
use tickwood::observe::HostCall;
use tickwood::program::{NodeId, NodeInfo, Role};

use super::{Stretch, Symptom};
use crate::record::{Moment, Step};
use crate::words::quoted;

/// This many ticks in a row is no coincidence.
const IN_A_ROW: usize = 20;

/// The names of the actions that answered Running for any agent.
pub(super) fn lasting<'a>(stretches: &[Stretch<'a>]) -> BTreeSet<&'a str> {
    let steps = stretches.iter().flat_map(|it| &it.moments).flat_map(|moment| moment.steps());
    let names = steps.filter_map(|step| match step {
        Step::Called { name, status: Status::Running, .. } => Some(&**name),
        _ => None,
    });
    names.collect()
}

fn hasty(moment: &Moment, lasting: &BTreeSet<&str>) -> BTreeSet<NodeId> {
    let nodes = moment.steps().iter().filter_map(|step| match step {
        Step::Called { node, name, how: HostCall::Start, status: Status::Success } => {
            let node = moment.version().node(*node);
            (node.kind() == NodeKind::Action && !lasting.contains(&**name) && !is_in_handler(node))
                .then_some(node.id())
        }
        _ => None,
    });
    nodes.collect()
}

/// A handler must finish at once.
fn is_in_handler(node: NodeInfo) -> bool {
    std::iter::successors(Some(node), |it| it.parent()).any(|it| it.role() == Role::Handler)
}

pub(super) fn find<'a>(stretch: &Stretch<'a>, lasting: &BTreeSet<&str>) -> Vec<Symptom<'a>> {
    let mut streaks = BTreeMap::new();
    let mut known = BTreeSet::new();
    let mut symptoms = Vec::new();
    for &moment in &stretch.moments {
        let longer = |node| (node, streaks.get(&node).map_or(1, |streak| streak + 1));
        streaks = hasty(moment, lasting).into_iter().map(longer).collect();
        let due =
            streaks.iter().filter(|&(&node, &streak)| streak == IN_A_ROW && known.insert(node));
        let nodes: Vec<_> = due.map(|(&node, _)| moment.version().node(node)).collect();
        let names: Vec<_> = nodes.iter().take(4).map(|it| quoted(it.name())).collect();
        let they = if names.len() == 1 { "it" } else { "they" };
        let names = match &names[..] {
            [] => continue,
            [only] => only.clone(),
            [first @ .., last] => format!("{} and {last}", first.join(", ")),
        };
        let message = format!(
            "{names} succeeded at once on {IN_A_ROW} ticks in a row, and {they} never answered Running"
        );
        let help = "answer Running until the work is done, or declare an `instant action`".into();
        symptoms.push(Symptom {
            code: "instant-success",
            moment,
            node: nodes[0].id(),
            message,
            help,
            explained: None,
        });
    }
    symptoms
}
