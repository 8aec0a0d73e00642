//! What a group's agents did, as lines of text.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use tickwood::observe::{Observer, Trace};
use tickwood::program::Program;
use tickwood::{AgentId, AgentRef};
use tickwood_worlds::{Watch, World};

pub struct Story {
    program: Arc<Program>,
    tick: u64,
    agent: usize,
    /// By agent: the tick, and a line such as `start Chase` or `mood = "flee"`.
    pub lines: BTreeMap<usize, Vec<(u64, String)>>,
    /// The host's nodes that were called.
    pub called: BTreeSet<String>,
}

impl Story {
    /// Runs the world while watching all of a group.
    pub fn of(world: &mut dyn World, group: usize, ticks: u64) -> Self {
        let agents = world.group(group).unwrap();
        let ids = Vec::<AgentId>::from_iter(agents.ids());
        let program = agents.program().clone();
        let mut story =
            Self { program, tick: 0, agent: 0, lines: BTreeMap::new(), called: BTreeSet::new() };
        for _ in 0..ticks {
            story.tick = world.ticks();
            world.step_observed(&mut [Watch::new(group, &ids, &mut story)]);
        }
        story
    }

    /// Whether one agent's story has these lines in this order, with any others between.
    pub fn tells(&self, plot: &[&str]) -> bool {
        self.lines.values().any(|lines| {
            let mut lines = lines.iter();
            plot.iter().all(|wanted| lines.any(|(_, line)| line == wanted))
        })
    }
}

impl Observer for Story {
    fn begin(&mut self, agent: AgentRef<'_>, _: Duration) {
        self.agent = agent.id().index();
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        let name = |node| self.program.node(node).unwrap().name();
        let line = match *trace {
            Trace::Received { event } => format!("receive {event}"),
            Trace::Started { node } => format!("start {}", name(node)),
            Trace::Finished { node, status } => format!("{} {status}", name(node)),
            Trace::Halted { node, why } => format!("halt {}: {why}", name(node)),
            Trace::Assigned { variable, value, .. } => {
                format!("{} = {value}", self.program.variable(variable).unwrap().name())
            }
            Trace::Called { name, .. } => {
                self.called.insert(name.into());
                return;
            }
            Trace::Fault { node, cause } => panic!("{cause} in {}", name(node)),
            _ => return,
        };
        self.lines.entry(self.agent).or_default().push((self.tick, line));
    }
}
