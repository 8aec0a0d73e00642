//! Properties of random runs of random trees that use every built-in.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tickwood::catalog::NodeKind;
use tickwood::observe::Trace;
use tickwood::program::{NodeId, NodeInfo, Program};
use tickwood::{Agent, Catalog, Library, Value};
use tickwood_inspect::record::{Entry, Moment, Outcome, Recorder, Recording};
use tickwood_inspect::script::Script;
use tickwood_inspect::why::{self, Cause, Input, Reason, Why};
use tickwood_inspect::{replay, testing};

use crate::author::{Author, authors};
use crate::run::{DT, Run, document, log};

/// The agent and its world just before a tick.
#[derive(Clone)]
struct Before(Agent<Script>, Script);

impl Before {
    /// What the engine itself reports of `node` and its children in the next tick.
    fn decision(&self, node: NodeInfo) -> Vec<String> {
        let (Self(mut agent, mut script), mut seen) = (self.clone(), Vec::new());
        let near = |id: NodeId| id == node.id() || node.children().any(|it| it.id() == id);
        agent.tick_observed(&mut script, DT, &mut |trace: &Trace| match *trace {
            Trace::Started { node }
            | Trace::Finished { node, .. }
            | Trace::Halted { node, .. }
            | Trace::Watched { node, .. }
            | Trace::Scored { node, .. }
            | Trace::Fault { node, .. }
            | Trace::Tried { owner: node, .. }
                if near(node) =>
            {
                seen.push(format!("{trace:?}"));
            }
            _ => {}
        });
        seen
    }

    fn why(&self, node: NodeId) -> Why {
        let (Self(mut agent, mut script), mut recorder) =
            (self.clone(), Recorder::ring(&Catalog::new(), 1));
        agent.tick_observed(&mut script, DT, &mut recorder);
        why::explain(recorder.sink().history("0").unwrap(), 0, node).unwrap()
    }
}

/// The name and value of an input that only the world changes.
fn outer(input: &Input, program: &Program) -> Option<(String, Value)> {
    match input {
        Input::Condition(name, holds) => Some((name.clone(), Value::Bool(*holds))),
        Input::Variable(id, value) => Some((program.variable(*id)?.name().into(), value.clone())),
        _ => None,
    }
    .filter(|(name, _)| !name.starts_with('n'))
}

/// `&&` and `||` stop early, so a flip may only uncover another operand, which is then blamed.
fn flipping_changes_the_decision(
    before: &Before,
    asked: NodeId,
    cause: &Cause,
    first: &Input,
    program: &Program,
) -> bool {
    let node = program.node(cause.node()).unwrap();
    let (mut flipped, mut done, mut next) =
        (before.clone(), BTreeSet::new(), outer(first, program));
    while let Some((name, value)) = next {
        match value {
            Value::Bool(holds) => _ = flipped.1.answer(&name, !holds),
            other => flipped
                .0
                .view_mut()
                .set_value(&name, Value::Int(if other == Value::Int(0) { 9 } else { 0 }))
                .unwrap(),
        }
        if flipped.decision(node) != before.decision(node) {
            return true;
        }
        done.insert(name);
        let why = flipped.why(asked);
        let again = why
            .causes()
            .iter()
            .chain(why.way_in())
            .filter(|it| it.node() == cause.node() && it.reason() == cause.reason());
        let inputs: Vec<_> = again.flat_map(Cause::inputs).collect();
        if inputs.iter().any(|it| outer(it, program).is_none()) {
            return true;
        }
        next = inputs
            .iter()
            .filter_map(|it| outer(it, program))
            .find(|(name, _)| !done.contains(name));
    }
    false
}

/// The decider of a node that ran is in it, and that of one that did not is in or above the lowest
/// node above it that did.
fn decider_fits(moment: &Moment, node: NodeInfo, why: &Why) -> bool {
    let decider = moment.program().node(why.decider()).unwrap();
    let mut path = std::iter::successors(Some(node), |it| it.parent());
    let (lowest, outcome) = path.find_map(|it| Some((it, moment.outcome(it.id())?))).unwrap();
    match outcome {
        Outcome::Answered(_) if node.kind() == NodeKind::State && lowest.id() == node.id() => {
            node.parent().unwrap().id() == decider.id()
        }
        Outcome::Answered(_) => lowest.contains(decider.id()),
        _ if lowest.id() == node.id() => decider.contains(node.id()) && decider.id() != node.id(),
        _ => decider.contains(lowest.id()) || lowest.contains(decider.id()),
    }
}

proptest! {
    #![proptest_config(crate::seeded(std::env::var("TICKWOOD_CASES").map_or(150, |it| it.parse().unwrap())))]

    #[test]
    fn why_names_the_decider_and_inputs_that_matter(rng in authors()) {
        let mut author = Author::new(rng).sometimes_with_data();
        let text = author.file();
        let mut run = Run::new(&text);
        for tick in 0..12 {
            let holding = author.stir(&mut run);
            let before = Before(run.agent.clone(), run.script.clone());
            let history = run.tick(1).history();
            let (moment, mut tried) = (history.last().unwrap(), BTreeSet::new());
            let program = moment.program();
            for node in program.nodes() {
                let why = why::explain(history, tick, node.id()).unwrap();
                prop_assert!(why.outcome() == moment.outcome(node.id()), "{why}\n{text}");
                prop_assert!(why.causes().first().is_some_and(|it| it.reason() != Reason::NotTicked), "{why:?}\n{text}");
                prop_assert!(decider_fits(moment, node, &why), "{why}\n{text}");
                for cause in why.causes().iter().chain(why.way_in()).filter(|it| it.tick() == tick) {
                    prop_assert!(!matches!(cause.reason(), Reason::Predicate(_)) || !cause.inputs().is_empty(), "{why}\n{text}");
                    for input in cause.inputs() {
                        let Some((name, value)) = outer(input, program) else { continue };
                        let truth = before.0.view().value(&name).unwrap_or(Value::Bool(holding.contains(&name)));
                        prop_assert!(value == truth, "{why}\n{text}");
                        // A weight changes the odds, and not always the outcome.
                        if !matches!(cause.reason(), Reason::Weight(_)) && tried.insert(name) {
                            prop_assert!(flipping_changes_the_decision(&before, node.id(), cause, input, program), "{input:?}\n{why}\n{text}");
                        }
                    }
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(std::env::var("TICKWOOD_CASES").map_or(60, |it| it.parse().unwrap())))]

    #[test]
    fn a_run_watched_from_its_middle_is_stored_replayed_and_saved_as_a_test(rng in authors()) {
        let mut author = Author::new(rng).sometimes_with_data();
        let text = author.file();
        let mut run = Run::new(&text);
        for tick in 0..14 {
            author.stir(&mut run);
            if tick < 3 {
                run.agent.tick(&mut run.script, DT);
                continue;
            }
            run.tick(1);
            let (last, agent) = (run.history().last().unwrap(), run.agent.view());
            prop_assert!(last.running().map(NodeInfo::id).eq(agent.running().map(NodeInfo::id)), "{text}");
            prop_assert!(last.variables().map(|it| it.1.clone()).eq(agent.variables().map(|it| it.1)));
        }
        let mut bytes = Vec::new();
        run.recorder.sink().write(&mut bytes).unwrap();
        let read = Recording::read(&bytes[..]).unwrap();
        prop_assert!(read.entries().eq(run.recorder.sink().entries()));
        for entry in read.entries() {
            let json = serde_json::to_string(&entry).unwrap();
            prop_assert!(serde_json::from_str::<Entry>(&json).unwrap() == entry, "{json}");
        }
        let history = read.history("0").unwrap();
        prop_assert_eq!(log(history), log(run.history()));

        let replay = replay::run(history, &document(&text), &Library::new()).unwrap();
        prop_assert!(replay.ticks_alike() == 11, "{replay}\n{text}");
        for ticks in [0..=3, 4..=10] {
            let test = testing::from_recording(history, ticks, "saved", &Library::new());
            prop_assert!(test.is_ok(), "{test:?}\n{text}");
            let test = tickwood::document::Item::Test(test.unwrap());
            testing::assert_passes(&document(&format!("{text}\n{test}")), &Catalog::new());
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn entries_with_wrong_numbers_never_cause_a_panic(rng in authors()) {
        let mut author = Author::new(rng).sometimes_with_data();
        let text = author.file();
        let (mut run, mut garbled) = (Run::new(&text), Recording::new());
        for _ in 0..6 {
            author.stir(&mut run);
            run.tick(1);
        }
        for (position, entry) in run.recorder.sink().entries().enumerate() {
            let mut json = serde_json::to_vec(&entry).unwrap();
            // The behavior and the first tick stay whole, so that there is something to build on.
            for digit in json.iter_mut().skip(50).filter(|it| it.is_ascii_digit() && position > 1) {
                *digit = if author.below(12) == 0 { b'1' + author.below(3) as u8 } else { *digit };
            }
            _ = serde_json::from_slice(&json).map(|entry| garbled.push(entry));
        }
        tickwood_inspect::doctor::check(&garbled);
        let history = garbled.history("0").unwrap();
        prop_assert!(!log(history).is_empty());
        for moment in history.moments() {
            prop_assert!(!tickwood_inspect::draw::moment(moment, |_, text| text.into()).is_empty());
            prop_assert!(moment.program().nodes().all(|it| why::explain(history, moment.number(), it.id()).is_some()));
        }
        prop_assert!(replay::run(history, &document(&text), &Library::new()).unwrap().ticks_alike() >= 1);
    }
}
