//! Two rounds for each of five seeds, traced once and shared by the tests.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use tickwood::observe::{HostCall, Observer, Trace};
use tickwood::program::{NodeId, NodeInfo, Program};
use tickwood::{AgentRef, Halt, Status, Value};
use tickwood_worlds::{Settings, Watch};

use crate::{create, figure};

pub const FIGHTERS: usize = 0;
pub const BOSS: usize = 2;

pub static FIGHTS: LazyLock<Vec<Fight>> = LazyLock::new(|| (1..=5).map(Fight::run).collect());

/// The part of a trace that the tests read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum What {
    Started,
    Finished(Status),
    Halted(Halt),
    /// One of the world's actions was called.
    Acted(HostCall),
    /// Its `damage` argument had this value.
    Damage(i64),
    /// It lowered `health` by this much, for a hit by this entity.
    Lost {
        health: i64,
        by: u64,
    },
    Answered(i64),
    Stopping,
    Suspended,
    Resumed,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub tick: u64,
    pub agent: usize,
    pub node: NodeId,
    pub what: What,
}

/// All that one group did, in order.
pub struct Log {
    pub program: Arc<Program>,
    pub steps: Vec<Step>,
    tick: u64,
    agent: usize,
    health: i64,
    /// Who dealt each of this tick's hits, and which of those is being handled.
    attackers: Vec<u64>,
    handled: usize,
}

pub struct Fight {
    pub seed: u64,
    pub logs: Vec<Log>,
    pub ticks: u64,
    /// The first tick after each round was decided.
    pub breaks: Vec<u64>,
    pub figures: BTreeMap<&'static str, f64>,
    pub checksum: u64,
}

impl Fight {
    fn run(seed: u64) -> Self {
        let mut world = create("skirmish", &Settings::new(seed));
        let groups = [0, 1, 2].map(|group| world.group(group).unwrap());
        let ids = groups.map(|group| Vec::from_iter(group.ids()));
        let mut logs = Vec::from(groups.map(|group| Log::new(group.program())));
        let mut breaks = Vec::new();
        // It runs on into the break, so that the last hits arrive.
        while breaks.get(1).is_none_or(|end| world.ticks() < end + 40) {
            assert!(world.ticks() < 6000, "seed {seed}: two rounds take over five minutes");
            logs.iter_mut().for_each(|log| log.tick = world.ticks());
            let watched = logs.iter_mut().zip(&ids).enumerate();
            let watches = watched.map(|(group, (log, ids))| Watch::new(group, ids, log));
            world.step_observed(&mut Vec::from_iter(watches));
            if figure(&*world, "squad_wins") + figure(&*world, "boss_wins") > breaks.len() as f64 {
                breaks.push(world.ticks());
            }
        }
        let figures = world.figures().iter().map(|it| (it.name, it.value)).collect();
        Self { seed, logs, ticks: world.ticks(), breaks, figures, checksum: world.checksum() }
    }
}

impl Log {
    fn new(program: &Arc<Program>) -> Self {
        Self {
            program: program.clone(),
            steps: Vec::new(),
            tick: 0,
            agent: 0,
            health: 0,
            attackers: Vec::new(),
            handled: 0,
        }
    }

    pub fn node(&self, step: &Step) -> NodeInfo<'_> {
        self.program.node(step.node).unwrap()
    }

    pub fn name(&self, step: &Step) -> &str {
        self.node(step).name()
    }

    /// Each agent's own steps.
    pub fn by_agent(&self) -> impl Iterator<Item = Vec<Step>> {
        let mut agents = BTreeMap::<usize, Vec<Step>>::new();
        self.steps.iter().for_each(|step| agents.entry(step.agent).or_default().push(*step));
        agents.into_values()
    }

    pub fn has(&self, name: &str, what: What) -> bool {
        self.steps.iter().any(|step| step.what == what && self.name(step) == name)
    }

    fn push(&mut self, node: NodeId, what: What) {
        self.steps.push(Step { tick: self.tick, agent: self.agent, node, what });
    }
}

impl Observer for Log {
    fn begin(&mut self, agent: AgentRef<'_>, _: Duration) {
        self.agent = agent.id().index();
        self.health = agent.get(tickwood::Var::new("health")).unwrap();
        self.attackers.clear();
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        match *trace {
            Trace::Started { node } => self.push(node, What::Started),
            Trace::Finished { node, status } => self.push(node, What::Finished(status)),
            Trace::Halted { node, why } => self.push(node, What::Halted(why)),
            Trace::Stopping { node, .. } => self.push(node, What::Stopping),
            Trace::Suspended { node, .. } => self.push(node, What::Suspended),
            Trace::SuspensionEnded { node, .. } => self.push(node, What::Resumed),
            Trace::Called { node, how, .. } if how != HostCall::Check => {
                self.push(node, What::Acted(how));
            }
            Trace::Queried { node, name: "TokensOut", value: &Value::Int(out) } => {
                self.push(node, What::Answered(out));
            }
            Trace::Evaluated { node, term, value: &Value::Int(damage) } => {
                let argument = self.program.node(node).unwrap().argument("damage");
                if argument.is_some_and(|it| it.id() == term) {
                    self.push(node, What::Damage(damage));
                }
            }
            Trace::Field { name: "by", value: Value::Entity(by) } => self.attackers.push(by.0),
            Trace::Handling { occurrence, .. } => self.handled = occurrence,
            Trace::Assigned { node, variable, value: &Value::Int(value) }
                if self.program.variable(variable).unwrap().name() == "health" =>
            {
                if value < self.health {
                    let by = self.attackers[self.handled];
                    self.push(node, What::Lost { health: self.health - value, by });
                }
                self.health = value;
            }
            Trace::Fault { node, cause } => {
                panic!("{cause} in {}", self.program.node(node).unwrap())
            }
            _ => {}
        }
    }
}
