//! One tick of one agent, with its state before and after.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tickwood::catalog::NodeKind;
use tickwood::program::{NodeId, NodeInfo, Program, VariableId, VariableInfo};
use tickwood::{Halt, Status, Value};

use super::{Change, RecordError, Start, Step, Tick, Version, change, count_work, same};

/// How a node came out of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It answered this.
    Answered(Status),
    /// It was running, and was stopped.
    Halted(Halt),
}

impl Outcome {
    /// The answer, unless it was halted.
    pub fn status(self) -> Option<Status> {
        if let Self::Answered(status) = self { Some(status) } else { None }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answered(status) => status.fmt(f),
            Self::Halted(why) => write!(f, "halted ({why})"),
        }
    }
}

/// What runs, in rising order, and what the variables hold. Moments share what has not changed.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub running: Arc<[NodeId]>,
    pub values: Arc<[Value]>,
}

/// One tick of one agent: what it did, and how that left it.
#[derive(Clone, Debug)]
pub struct Moment {
    pub(crate) tick: Tick,
    version: Arc<Version>,
    time: Duration,
    pub(crate) before: State,
    pub(crate) after: State,
    earlier: Earlier,
    /// Worked out when first asked for, since most moments of a game's ring never are.
    changes: OnceLock<Vec<Change>>,
}

/// As much of the agent's tick before as it takes to tell what has changed.
#[derive(Clone, Debug)]
pub(super) enum Earlier {
    Unknown,
    OtherVersion(Arc<[Step]>),
    Known(Arc<[Step]>, State),
}

impl Earlier {
    pub fn steps(&self) -> &[Step] {
        match self {
            Self::Unknown => &[],
            Self::OtherVersion(steps) | Self::Known(steps, _) => steps,
        }
    }
}

impl Moment {
    /// Checks that `tick` fits `version`, so that nothing later has to.
    pub(super) fn new(
        mut tick: Tick,
        version: Arc<Version>,
        last: Option<&Self>,
    ) -> Result<Self, RecordError> {
        let mut before = match (&tick.start, last) {
            (Some(start), _) => State::at(start, &version)?,
            (None, Some(last)) if last.number() == tick.previous => last.after.clone(),
            (None, _) => return Err(RecordError::Gap),
        };
        for (variable, value) in &tick.written {
            before.assign(&version, *variable, value)?;
        }
        let after = before.after(&tick.steps, &version)?;
        if let Some(last) = last {
            let old = &last.tick.steps;
            if old.len() == tick.steps.len()
                && old.iter().zip(&*tick.steps).all(|(a, b)| a.repeats(b))
            {
                tick.steps = old.clone();
            }
        }
        let time = last.map_or(Duration::ZERO, Self::time).saturating_add(tick.dt);
        let earlier = match last {
            None => Earlier::Unknown,
            Some(last) if Arc::ptr_eq(&last.version, &version) => {
                Earlier::Known(last.tick.steps.clone(), last.after.clone())
            }
            Some(last) => Earlier::OtherVersion(last.tick.steps.clone()),
        };
        Ok(Self { tick, version, time, before, after, earlier, changes: OnceLock::new() })
    }

    /// The game's tick.
    pub fn number(&self) -> u64 {
        self.tick.number
    }

    /// The time since this agent's last turn.
    pub fn dt(&self) -> Duration {
        self.tick.dt
    }

    /// The sum of this agent's recorded `dt`s, this one included.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The behavior that it ran. The moments between two reloads share one `Arc`.
    pub fn version(&self) -> &Arc<Version> {
        &self.version
    }

    /// That behavior's nodes and variables.
    pub fn program(&self) -> &Program {
        self.version.program()
    }

    /// What the root answered.
    pub fn status(&self) -> Status {
        self.tick.status
    }

    /// Everything that happened, in order.
    pub fn steps(&self) -> &[Step] {
        count_work(self.tick.steps.len());
        &self.tick.steps
    }

    /// What differs from the agent's tick before.
    pub fn changes(&self) -> &[Change] {
        let changes = self.changes.get_or_init(|| change::between(&self.earlier, self));
        count_work(changes.len());
        changes
    }

    /// How a node came out of this tick, if it had any part in it.
    pub fn outcome(&self, node: NodeId) -> Option<Outcome> {
        if self.is_running(node) {
            return Some(Outcome::Answered(Status::Running));
        }
        endings(self.steps()).rev().find(|(ended, _)| *ended == node).map(|(_, outcome)| outcome)
    }

    /// The same for every node at once, by [`NodeId::index`].
    pub fn outcomes(&self) -> Vec<Option<Outcome>> {
        let mut outcomes = vec![None; self.program().nodes().len()];
        self.after
            .outcomes(self.steps())
            .for_each(|(node, outcome)| outcomes[node.index()] = Some(outcome));
        outcomes
    }

    /// The nodes that run on after this tick, parents first.
    pub fn running(&self) -> impl DoubleEndedIterator<Item = NodeInfo<'_>> {
        self.after.running.iter().map(|&id| self.version.node(id))
    }

    /// Whether this node runs on after this tick.
    pub fn is_running(&self, node: NodeId) -> bool {
        count_work(1);
        self.after.running.binary_search(&node).is_ok()
    }

    /// The current state of each running machine, outermost first.
    pub fn states(&self) -> impl Iterator<Item = NodeInfo<'_>> {
        self.running().filter(|node| node.kind() == NodeKind::State)
    }

    /// Every variable, with its value after this tick.
    pub fn variables(&self) -> impl Iterator<Item = (VariableInfo<'_>, &Value)> {
        self.program().variables().zip(&*self.after.values)
    }

    /// A variable's value after this tick.
    pub fn value(&self, variable: VariableId) -> Option<&Value> {
        self.after.values.get(self.version.slot(variable)?)
    }

    /// Whether a variable changed in this tick, or just before it.
    pub fn changed(&self, variable: VariableId) -> bool {
        let is_it =
            |it: &Change| matches!(it, Change::Variable { variable: it, .. } if *it == variable);
        self.changes().iter().any(is_it)
    }

    pub(crate) fn value_before(&self, variable: VariableId) -> Option<&Value> {
        self.before.values.get(self.version.slot(variable)?)
    }

    pub(crate) fn was_running(&self, node: NodeId) -> bool {
        self.before.running.binary_search(&node).is_ok()
    }

    /// The agent's snapshot as this tick began, if it was stored.
    pub(crate) fn snapshot(&self) -> Option<&[u8]> {
        self.tick.start.as_ref().map(|start| &start.snapshot[..]).filter(|it| !it.is_empty())
    }

    /// Whether nothing unseen happened between the moment before and this one.
    pub(crate) fn follows(&self) -> bool {
        self.tick.start.as_ref().is_none_or(|start| start.follows)
    }

    /// The steps of the agent's tick before, if that led straight to this one.
    pub(crate) fn steps_before(&self) -> &[Step] {
        if self.follows() { self.earlier.steps() } else { &[] }
    }

    /// Only these steps and what was running, for "why" to look back to.
    pub(super) fn excerpt(&self, steps: Arc<[Step]>) -> Self {
        let running_only =
            |state: &State| State { running: state.running.clone(), values: Arc::default() };
        let agent = self.tick.agent.clone();
        Self {
            tick: Tick { agent, start: None, written: Vec::new(), steps, ..self.tick },
            version: self.version.clone(),
            time: self.time,
            before: running_only(&self.before),
            after: running_only(&self.after),
            earlier: Earlier::Unknown,
            changes: OnceLock::new(),
        }
    }

    /// The tick in a form that builds on no other.
    pub(super) fn standing_alone(&self) -> Tick {
        let start = self.tick.start.clone().unwrap_or_else(|| {
            Box::new(Start {
                behavior: self.version.blueprint.id,
                running: self.before.running.to_vec(),
                variables: self.before.values.to_vec(),
                snapshot: Vec::new(),
                follows: false,
            })
        });
        Tick { start: Some(start), written: Vec::new(), ..self.tick.clone() }
    }

    /// Roughly the bytes that it does not share with `last`.
    pub(super) fn weight(&self, last: Option<&Self>) -> usize {
        fn own<T>(part: &Arc<[T]>, other: Option<&Arc<[T]>>) -> usize {
            if other.is_some_and(|it| Arc::ptr_eq(it, part)) { 0 } else { size_of_val(&**part) }
        }
        size_of::<Self>()
            + own(&self.tick.steps, last.map(|it| &it.tick.steps))
            + own(&self.before.values, last.map(|it| &it.after.values))
            + own(&self.after.values, Some(&self.before.values))
            + own(&self.after.running, Some(&self.before.running))
    }
}

fn endings(steps: &[Step]) -> impl DoubleEndedIterator<Item = (NodeId, Outcome)> {
    steps.iter().filter_map(|step| match *step {
        Step::Finished { node, status } => Some((node, Outcome::Answered(status))),
        Step::Halted { node, why } => Some((node, Outcome::Halted(why))),
        _ => None,
    })
}

impl State {
    /// How nodes came out of the `steps` that led here. If one comes twice, the last counts.
    pub(super) fn outcomes(&self, steps: &[Step]) -> impl Iterator<Item = (NodeId, Outcome)> {
        let running = self.running.iter();
        endings(steps).chain(running.map(|&node| (node, Outcome::Answered(Status::Running))))
    }

    fn at(start: &Start, version: &Version) -> Result<Self, RecordError> {
        let program = version.program();
        let running = BTreeSet::from_iter(start.running.clone());
        let types = program.variables().map(VariableInfo::ty);
        if !types.eq(start.variables.iter().map(Value::ty))
            || running.iter().any(|&node| program.node(node).is_none())
        {
            return Err(RecordError::Misfit);
        }
        Ok(Self { running: running.into_iter().collect(), values: start.variables.clone().into() })
    }

    fn assign(
        &mut self,
        version: &Version,
        id: VariableId,
        value: &Value,
    ) -> Result<(), RecordError> {
        let slot = version.slot(id).filter(|&slot| self.values[slot].ty() == value.ty());
        let slot = slot.ok_or(RecordError::Misfit)?;
        if !same(&self.values[slot], value) {
            Arc::make_mut(&mut self.values)[slot] = value.clone();
        }
        Ok(())
    }

    fn after(&self, steps: &[Step], version: &Version) -> Result<Self, RecordError> {
        let mut after = self.clone();
        let mut running = BTreeSet::from_iter(self.running.to_vec());
        for step in steps {
            let Some(id) = step.node() else { continue };
            let node = version.program().node(id).ok_or(RecordError::Misfit)?;
            match step {
                Step::Started { .. } => _ = running.insert(id),
                Step::Finished { .. } | Step::Halted { .. } => _ = running.remove(&id),
                Step::Assigned { variable, value, .. } => {
                    after.assign(version, *variable, value)?
                }
                Step::Evaluated { term, .. } if version.term(*term).is_none() => {
                    return Err(RecordError::Misfit);
                }
                Step::Stopping { by, .. } | Step::Suspended { by, .. }
                    if version.program().node(*by).is_none() =>
                {
                    return Err(RecordError::Misfit);
                }
                Step::Tried { index, .. } if *index >= node.transitions().len() => {
                    return Err(RecordError::Misfit);
                }
                _ => {}
            }
        }
        if !running.iter().eq(&*self.running) {
            after.running = running.into_iter().collect();
        }
        Ok(after)
    }
}
