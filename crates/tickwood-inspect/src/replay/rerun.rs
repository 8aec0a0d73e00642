//! Runs a recorded behavior again on stand-ins. That gives each call's arguments, which a
//! recording does not hold, and proves that the recording has all that the behavior depended on.

use std::collections::BTreeMap;
use std::sync::Arc;

use tickwood::catalog::{NodeKind, Origin};
use tickwood::program::NodeId;
use tickwood::{Agent, Behavior, Library, LoadError, Text};

use crate::record::{History, Moment, Recorder, Step, Version, occurrence_at, received};
use crate::script::{self, Asked, Effect, Reply, Script};
use crate::values::Occurrence;

/// An agent that runs on stand-ins, with its recent ticks.
pub(crate) struct StandInAgent {
    pub agent: Agent<Script>,
    recorder: Recorder,
}

impl StandInAgent {
    /// The agent just before `moment`, if that has a snapshot.
    pub fn before(
        moment: &Moment,
        behavior: &Behavior<Script>,
        recorder: Recorder,
    ) -> Option<Self> {
        let (mut agent, _) = behavior.restore_loosely(moment.snapshot()?).ok()?;
        // The snapshot was taken inside the tick.
        agent.turn_back_clock(moment.dt());
        Some(Self { agent, recorder })
    }

    /// Gives its calls of stand-ins.
    pub fn tick(&mut self, mut script: Script, like: &Moment) -> Vec<Asked> {
        let recorder = self.recorder.set_tick(like.number());
        self.agent.tick_observed(script.keep_calls(), like.dt(), recorder);
        script.take_calls()
    }

    pub fn history(&self) -> Option<&History> {
        self.recorder.sink().histories().next()
    }
}

pub(crate) struct Rerun<'a> {
    base: &'a Library<Script>,
    compiled: Option<(Arc<Version>, Behavior<Script>)>,
    pub stand_in: Option<StandInAgent>,
}

/// What the game did to the agent before a tick.
pub(crate) struct Prepared {
    /// Whether it was restored from the tick's snapshot, which holds the rest.
    pub is_restored: bool,
    pub sent: Vec<Occurrence>,
}

impl<'a> Rerun<'a> {
    pub fn new(base: &'a Library<Script>) -> Self {
        Self { base, compiled: None, stand_in: None }
    }

    /// Brings the agent to where `moment` begins, unless that is not known.
    pub fn prepare(&mut self, moment: &Moment) -> Result<Option<Prepared>, LoadError> {
        let version = moment.version();
        if let Some(stand_in) = self.stand_in.as_mut().filter(|_| moment.follows()) {
            let mut agent = stand_in.agent.view_mut();
            for (variable, value) in moment.program().variables().zip(&*moment.before.values) {
                _ = agent.set_variable(variable.id(), value.clone());
            }
            // What it emitted itself is waiting already.
            let waiting = agent.view().events().count();
            let sent: Vec<_> = received(moment.steps()).skip(waiting).collect();
            sent.iter().for_each(|occurrence| _ = occurrence.send(&mut agent));
            return Ok(Some(Prepared { is_restored: false, sent }));
        }
        let catalog = script::offered(version.catalog(), self.base);
        let behavior = match self.compiled.take().filter(|(it, _)| Arc::ptr_eq(it, version)) {
            Some((_, behavior)) => behavior,
            None => script::compile(
                version.document(),
                Some(version.program().entry()),
                version.catalog(),
                self.base,
            )?,
        };
        self.stand_in = StandInAgent::before(moment, &behavior, Recorder::ring(&catalog, 1));
        self.compiled = Some((version.clone(), behavior));
        Ok(self.stand_in.is_some().then_some(Prepared { is_restored: true, sent: Vec::new() }))
    }

    /// Ticks with the recorded answers, and gives the calls, unless it went another way.
    pub fn tick(&mut self, moment: &Moment) -> Option<Vec<Asked>> {
        let stand_in = self.stand_in.as_mut()?;
        let Answers { replies, when_halted } = Answers::of(moment);
        let mut script = Script::new();
        script.when_halted = when_halted;
        replies
            .into_iter()
            .for_each(|(name, replies)| script.answer_for(&name, Vec::new(), replies));
        let asked = stand_in.tick(script, moment);
        let again = stand_in.history()?.last()?;
        course(again).eq(course(moment)).then_some(asked)
    }
}

fn course(moment: &Moment) -> impl Iterator<Item = &Step> {
    let counts = |it: &&Step| {
        matches!(
            it,
            Step::Started { .. }
                | Step::Finished { .. }
                | Step::Halted { .. }
                | Step::Suspended { .. }
        )
    };
    moment.steps().iter().filter(counts)
}

/// Whether the game's own action is what `node` calls.
pub(crate) fn is_action(moment: &Moment, node: NodeId) -> bool {
    let node = moment.version().node(node);
    node.origin() == Origin::Host
        && matches!(node.kind(), NodeKind::Action | NodeKind::InstantAction)
}

/// What the game's leaves and queries did in one tick, by name.
#[derive(Default)]
pub(crate) struct Answers {
    pub replies: BTreeMap<Text, Vec<Reply>>,
    pub when_halted: BTreeMap<Text, Vec<Effect>>,
}

impl Answers {
    pub fn of(moment: &Moment) -> Self {
        let mut answers = Self::default();
        let mut effects = Vec::new();
        let steps = moment.steps();
        for (position, step) in steps.iter().enumerate() {
            if let Some((query, answer)) = moment.version().query_answer(step) {
                answers.replies.entry(query.clone()).or_default().push(answer.clone().into());
            }
            let acts = step.node().is_some_and(|node| is_action(moment, node));
            match step {
                Step::Assigned { variable, value, .. } if acts => {
                    let name = moment.program().variable(*variable).map_or("", |it| it.name());
                    effects.push(Effect::Set(name.into(), value.clone()));
                }
                Step::Emitted { .. } if acts => {
                    effects.extend(occurrence_at(steps, position).map(Effect::Emit))
                }
                Step::Drew { .. } if acts => effects.push(Effect::Draw),
                Step::Called { name, status, .. } => {
                    let reply = Reply {
                        value: None,
                        status: *status,
                        effects: std::mem::take(&mut effects),
                    };
                    answers.replies.entry(name.clone()).or_default().push(reply);
                }
                Step::Halted { node, .. } | Step::Suspended { node, .. } if acts => {
                    let name = moment.version().node(*node).name();
                    answers.when_halted.insert(name.into(), std::mem::take(&mut effects));
                }
                _ => {}
            }
        }
        answers
    }
}
