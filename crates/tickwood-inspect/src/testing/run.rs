//! Takes a test's steps.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use tickwood::document::Test;
use tickwood::observe::HostCall;
use tickwood::program::NodeId;
use tickwood::{Agent, Diagnostic, Status, Text};

use super::Failure;
use super::coverage::Reached;
use super::expect::Verb;
use super::plan::{Checked, Step, StepReader, split_opening};
use super::suite::Suite;
use crate::record::{self, History, Moment, Recorder};
use crate::replay::rerun::is_action;
use crate::script::{Asked, Script};
use crate::values::Occurrence;

/// How far back a failure's explanation can look.
const KEPT_TICKS: usize = 2048;

/// A test that is under way.
pub(super) struct TestRun {
    pub agent: Agent<Script>,
    script: Script,
    recorder: Recorder,
    pub seen: Seen,
}

/// Why a step ended its test.
pub(super) struct StepFailure {
    pub message: String,
    pub explanation: String,
}

/// What happened during the last `tick` or `advance` step.
#[derive(Default)]
pub(super) struct Seen {
    /// The last tick in which each node did each thing.
    pub nodes: BTreeMap<(Verb, NodeId), u64>,
    /// The calls of stand-ins, without those that repeat the tick before.
    pub calls: Vec<(u64, Vec<Asked>)>,
    /// The actions called, for each tick in which they changed.
    pub actions: Vec<(u64, Vec<Text>)>,
    /// The events that the agent sent to itself, for each tick in which they changed.
    pub emitted: Vec<(u64, Vec<Occurrence>)>,
}

/// Reads a test's steps, and takes none.
pub(super) fn check(test: &Test, suite: &Suite) -> Checked<()> {
    let (opening, steps) = split_opening(test);
    let compiled = suite.compile(opening.iter().rfind(|step| step.name == "run"))?;
    StepReader { suite, compiled: &compiled }.read(test, steps, |_, _| {})
}

/// Runs a test, and gives its first failure. The steps after that are still checked for errors.
pub(super) fn run(test: &Test, suite: &Suite, reached: &mut Reached) -> Checked<Option<Failure>> {
    let (opening, steps) = split_opening(test);
    let compiled = suite.compile(opening.iter().rfind(|step| step.name == "run"))?;
    let reader = StepReader { suite, compiled: &compiled };
    let mut test_run = TestRun {
        agent: reader.agent(opening)?,
        script: Script::new(),
        recorder: Recorder::ring_of(compiled.version.clone(), KEPT_TICKS),
        seen: Seen::default(),
    };
    test_run.script.keep_calls();
    let mut failure = None;
    reader.read(test, steps, |span, step| {
        if failure.is_none()
            && let Err(StepFailure { message, explanation }) =
                test_run.take(&step, &reader, reached)
        {
            let diagnostic = Diagnostic::error("test-failed", message);
            let diagnostic = diagnostic.at(&suite.document.source, span);
            failure = Some(Failure { diagnostic, explanation });
        }
    })?;
    Ok(failure)
}

impl TestRun {
    pub fn history(&self) -> Option<&History> {
        self.recorder.sink().histories().next()
    }

    fn take(
        &mut self,
        step: &Step,
        reader: &StepReader,
        reached: &mut Reached,
    ) -> Result<(), StepFailure> {
        let plain = |error: &dyn std::error::Error| StepFailure {
            message: error.to_string(),
            explanation: String::new(),
        };
        match step {
            Step::Set(values) => {
                let mut agent = self.agent.view_mut();
                values
                    .iter()
                    .try_for_each(|(name, value)| agent.set_value(name, value.clone()))
                    .map_err(|it| plain(&it))?;
            }
            Step::Send(events) => events
                .iter()
                .try_for_each(|occurrence| occurrence.send(&mut self.agent.view_mut()))
                .map_err(|it| plain(&it))?,
            Step::Answer { name, args, replies } => {
                self.script.answer_for(name, args.clone(), replies.clone())
            }
            Step::WhenHalted(name, effects) => {
                _ = self.script.when_halted.insert(name.clone(), effects.clone())
            }
            &Step::Tick { count, dt, last_dt } => {
                self.seen = Seen::default();
                (1..=count).for_each(|tick| self.tick(if tick == count { last_dt } else { dt }));
                let program = self.agent.behavior().program();
                self.seen
                    .nodes
                    .keys()
                    .filter_map(|&(_, id)| program.node(id))
                    .for_each(|it| reached.add(it));
            }
            Step::Expect(expectation) => return self.judge(expectation, reader),
        }
        self.recorder.error().map_or(Ok(()), |error| Err(plain(error)))
    }

    fn tick(&mut self, dt: Duration) {
        self.agent.tick_observed(&mut self.script, dt, &mut self.recorder);
        let moment = self.recorder.sink().histories().next().and_then(History::last);
        moment.into_iter().for_each(|moment| self.seen.add(moment, self.script.take_calls()));
    }
}

/// The scripted actions that a tick called, in order.
pub(super) fn actions(moment: &Moment, calls: &[Asked]) -> Vec<Text> {
    let called = moment.steps().iter().filter_map(|step| match step {
        record::Step::Called { name, how, .. } if *how != HostCall::Check => Some(name),
        _ => None,
    });
    let scripted: HashSet<&Text> = calls.iter().map(|call| &call.name).collect();
    called.filter(|name| scripted.contains(name)).cloned().collect()
}

impl Seen {
    fn add(&mut self, moment: &Moment, calls: Vec<Asked>) {
        let tick = moment.number();
        let mut note = |verb, node| _ = self.nodes.insert((verb, node), tick);
        moment.running().for_each(|node| note(Verb::Ran, node.id()));
        for step in moment.steps() {
            match *step {
                record::Step::Started { node }
                | record::Step::Called { node, how: HostCall::Resume, .. } => note(Verb::Ran, node),
                record::Step::Halted { node, .. } => note(Verb::Halted, node),
                record::Step::Suspended { node, .. } if is_action(moment, node) => {
                    note(Verb::Halted, node)
                }
                record::Step::Finished { node, status } => {
                    note(Verb::Ran, node);
                    note(
                        if status == Status::Success { Verb::Succeeded } else { Verb::Failed },
                        node,
                    );
                }
                _ => {}
            }
        }
        let actions = actions(moment, &calls);
        if self.actions.last().is_none_or(|(_, last)| *last != actions) {
            self.actions.push((tick, actions));
        }
        let emitted: Vec<_> = record::emitted(moment.steps()).collect();
        if self.emitted.last().is_none_or(|(_, last)| *last != emitted) {
            self.emitted.push((tick, emitted));
        }
        if self.calls.last().is_none_or(|(_, last)| *last != calls) {
            self.calls.push((tick, calls));
        }
    }
}
