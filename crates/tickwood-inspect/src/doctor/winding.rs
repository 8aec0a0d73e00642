//! A `wind_down` that spends its time putting away what it never got to use.

use std::collections::BTreeMap;
use std::time::Duration;

use tickwood::catalog::BuiltinId;
use tickwood::program::{NodeId, Role};

use super::{Stretch, Symptom};
use crate::record::{Moment, Step};
use crate::words::{self, title};

/// This many outros are no coincidence.
const OUTROS: usize = 5;

#[derive(Default)]
struct Tally<'a> {
    in_body: Duration,
    in_outro: Duration,
    outros: usize,
    has_finished: bool,
    /// The tick in which the last outro started.
    last: Option<&'a Moment>,
}

pub(super) fn find<'a>(stretch: &Stretch<'a>) -> Vec<Symptom<'a>> {
    let mut tallies = BTreeMap::<NodeId, Tally>::new();
    for &moment in &stretch.moments {
        let part = |node| {
            let node = moment.version().node(node);
            let parent = node.parent().filter(|it| it.builtin() == Some(BuiltinId::WindDown))?;
            Some((parent.id(), node.role()))
        };
        for (wind_down, role) in moment.before.running.iter().filter_map(|&node| part(node)) {
            let tally = tallies.entry(wind_down).or_default();
            let time = if role == Role::Outro { &mut tally.in_outro } else { &mut tally.in_body };
            *time = time.saturating_add(moment.dt());
        }
        for step in moment.steps() {
            let Some((wind_down, role)) = step.node().and_then(part) else { continue };
            let tally = tallies.entry(wind_down).or_default();
            match (step, role) {
                (Step::Started { .. }, Role::Outro) => {
                    tally.outros += 1;
                    tally.last = Some(moment);
                }
                (Step::Finished { .. }, Role::Child) => tally.has_finished = true,
                _ => {}
            }
        }
    }
    tallies.into_iter().filter_map(|(node, tally)| symptom(node, &tally)).collect()
}

fn symptom<'a>(node: NodeId, tally: &Tally<'a>) -> Option<Symptom<'a>> {
    let moment = tally.last?;
    if tally.has_finished || tally.outros < OUTROS || tally.in_outro <= tally.in_body {
        return None;
    }
    let message = format!(
        "{} never finished: it ran for {} in all, and was wound down {} times, which took {}",
        title(words::gist(moment.version().node(node))),
        words::time(tally.in_body),
        tally.outros,
        words::time(tally.in_outro),
    );
    let help = "interrupt it less often, with a `latch` or `inertia`, or `commit` to a piece of \
                the work";
    let code = "fruitless-wind-down";
    Some(Symptom { code, moment, node, message, help: help.into(), explained: None })
}
