//! Conditions and queries that cost much, and are asked on every tick.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use tickwood::observe::HostCall;
use tickwood::program::NodeId;

use super::{Stretch, Symptom};
use crate::lint::is_costly;
use crate::record::{Moment, Step, Version};
use crate::words::quoted;

/// One slow call may be the system's doing. This many ticks in a row is not.
const IN_A_ROW: usize = 20;

/// Each suspect call of a tick, with the time that it took if that was measured.
fn suspects<'a>(
    moment: &'a Moment,
    costly: &BTreeSet<String>,
) -> BTreeMap<(NodeId, &'a str), Option<Duration>> {
    let mut suspects = BTreeMap::new();
    let mut took = None;
    for step in moment.steps() {
        if let Some((name, _)) = moment.version().query_answer(step)
            && let Some(node) = step.node().filter(|_| costly.contains(&**name))
        {
            suspects.insert((node, &**name), None);
        }
        match step {
            Step::Took { time, .. } => took = Some(*time),
            Step::Called { node, name, how: HostCall::Check, .. }
                if took.is_some() || costly.contains(&**name) =>
            {
                suspects.insert((*node, &**name), took.take());
            }
            _ => {}
        }
    }
    suspects
}

/// For each version, the names of the conditions that are described as costly.
pub(super) type Costly = BTreeMap<*const Version, BTreeSet<String>>;

pub(super) fn costly_conditions(stretches: &[Stretch]) -> Costly {
    let mut costly = Costly::new();
    for version in stretches.iter().map(|stretch| stretch.moments[0].version()) {
        costly.entry(Arc::as_ptr(version)).or_insert_with(|| {
            let catalog = version.catalog().with_document(version.document());
            catalog.iter().filter(|it| is_costly(it)).map(|it| it.name.clone()).collect()
        });
    }
    costly
}

/// The ticks in a row in which a condition was a suspect.
#[derive(Clone, Copy)]
struct Streak {
    ticks: usize,
    /// Its shortest call, if all were measured.
    least: Option<Duration>,
}

pub(super) fn find<'a>(stretch: &Stretch<'a>, costly: &Costly) -> Vec<Symptom<'a>> {
    let costly = &costly[&Arc::as_ptr(stretch.moments[0].version())];
    let mut streaks = BTreeMap::<_, Streak>::new();
    let mut symptoms = BTreeMap::new();
    for &moment in &stretch.moments {
        let before = std::mem::take(&mut streaks);
        for ((node, name), time) in suspects(moment, costly) {
            let streak = match before.get(&(node, name)) {
                Some(streak) => Streak { ticks: streak.ticks + 1, least: streak.least.min(time) },
                None => Streak { ticks: 1, least: time },
            };
            streaks.insert((node, name), streak);
            if streak.ticks == IN_A_ROW {
                symptoms.entry(node).or_insert_with(|| symptom(moment, node, name, streak));
            }
        }
    }
    symptoms.into_values().collect()
}

fn symptom<'a>(moment: &'a Moment, node: NodeId, name: &str, streak: Streak) -> Symptom<'a> {
    let cost = match streak.least {
        Some(time) => format!("took at least {:.1} ms each time", time.as_secs_f64() * 1e3),
        None => "is described as costly".into(),
    };
    let message = format!("{} was asked on {IN_A_ROW} ticks in a row, and {cost}", quoted(name));
    let help = "ask it in the probe of a `sensor`, keep the answer in a variable, and test that";
    Symptom { code: "slow-condition", moment, node, message, help: help.into(), explained: None }
}
