//! The edited behavior's side of a replay.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::Arc;

use tickwood::catalog::NodeKind;
use tickwood::program::{NodeInfo, Program, VariableId, VariableInfo};
use tickwood::{Behavior, Document, Library, LoadError};

use super::effects::{Effect, EffectKind, effects};
use super::rerun::{Answers, Prepared, StandInAgent};
use super::{Stop, StopKind};
use crate::record::{Change, History, Moment, Recorder, Version, same};
use crate::script::{self, Asked, Script};
use crate::why::{self, Why};
use crate::words::{self, quoted};

/// How far back an explanation of the edited behavior can look.
const MEMORY: usize = 1024;

pub(super) struct Edited<'a> {
    document: &'a Document,
    base: &'a Library<Script>,
    compiled: Option<(Arc<Version>, Behavior<Script>)>,
    stand_in: Option<StandInAgent>,
    pairs: Vec<VariablePair>,
}

/// A variable that both behaviors have.
struct VariablePair {
    recorded: VariableId,
    edited: VariableId,
}

/// Pairs variables by name and type, and those of a tree by the order of its call sites.
fn pairs<'p>(recorded: &'p Program, edited: &'p Program) -> Vec<VariablePair> {
    let key = |it: VariableInfo<'p>| (it.name(), it.full_type().to_string());
    let mut waiting = BTreeMap::<_, VecDeque<_>>::new();
    for variable in edited.variables() {
        waiting.entry(key(variable)).or_default().push_back(variable.id());
    }
    let pairs = recorded.variables().filter_map(|variable| {
        let edited = waiting.get_mut(&key(variable))?.pop_front()?;
        Some(VariablePair { recorded: variable.id(), edited })
    });
    pairs.collect()
}

impl<'a> Edited<'a> {
    pub fn new(document: &'a Document, base: &'a Library<Script>) -> Self {
        Self { document, base, compiled: None, stand_in: None, pairs: Vec::new() }
    }

    pub fn prepare(
        &mut self,
        moment: &Moment,
        before: Option<&Moment>,
        prepared: &Prepared,
    ) -> Result<(), LoadError> {
        if prepared.is_restored {
            return self.restore(moment);
        }
        let (Some(stand_in), Some(before)) = (&mut self.stand_in, before) else { return Ok(()) };
        let mut agent = stand_in.agent.view_mut();
        for pair in &self.pairs {
            if let Some(was) = before.value(pair.recorded)
                && let Some(is) = moment.value_before(pair.recorded)
                && !same(was, is)
            {
                _ = agent.set_variable(pair.edited, is.clone());
            }
        }
        // An event that the edit has removed is lost, as it would be in the game.
        for occurrence in &prepared.sent {
            _ = occurrence.fitted_to(agent.view().program()).send(&mut agent);
        }
        Ok(())
    }

    fn restore(&mut self, moment: &Moment) -> Result<(), LoadError> {
        let version = moment.version();
        let old = moment.program();
        // The edit may lean on nodes that only the recorded files declare.
        let catalog = version.catalog().with_document(version.document());
        let behavior = match self.compiled.take().filter(|(it, _)| Arc::ptr_eq(it, version)) {
            Some((_, behavior)) => behavior,
            None => {
                let entry = Some(old.entry()).filter(|it| self.document.tree(it).is_some());
                script::compile(self.document, entry, &catalog, self.base)?
            }
        };
        let recorder = Recorder::ring(&script::offered(&catalog, self.base), MEMORY);
        self.stand_in = StandInAgent::before(moment, &behavior, recorder);
        self.pairs = pairs(old, behavior.program());
        // A variable that still has its starting value takes the edited one.
        for pair in &self.pairs {
            if let Some(old) = old.variable(pair.recorded)
                && let Some(new) = behavior.program().variable(pair.edited)
                && let Some(stand_in) = &mut self.stand_in
                && moment.value_before(pair.recorded).is_some_and(|it| same(it, old.initial()))
            {
                _ = stand_in.agent.view_mut().set_variable(pair.edited, new.initial().clone());
            }
        }
        self.compiled = Some((version.clone(), behavior));
        Ok(())
    }

    /// Ticks with the answers that the recorded behavior got, which made the calls in `asked`.
    pub fn compare(&mut self, history: &History, moment: &Moment, asked: &[Asked]) -> Option<Stop> {
        let number = moment.number();
        let mut script = Script::repeating(asked);
        script.when_halted = Answers::of(moment).when_halted;
        let own_calls = self.stand_in.as_mut().map(|it| it.tick(script, moment));
        let own_history = self.stand_in.as_ref().and_then(StandInAgent::history);
        let now = own_history.and_then(|it| it.at(number));
        let (Some(own_calls), Some(own_history), Some(now)) = (own_calls, own_history, now) else {
            let text = "the edited behavior cannot take over the agent";
            return Some(Stop::new(number, StopKind::NotReproduced, text));
        };
        let old = effects(moment, asked);
        let new = effects(now, &own_calls);
        let alike = old.iter().zip(&new).take_while(|(a, b)| a.is_like(b)).count();
        if alike < old.len().max(new.len()) {
            let recorded = Side { history, effect: old.get(alike) };
            let edited = Side { history: own_history, effect: new.get(alike) };
            return Some(differing(number, recorded, edited));
        }
        let text = self.other_difference(moment, now)?;
        Some(Stop::new(number, StopKind::Differs, &text))
    }

    fn other_difference(&self, old: &Moment, new: &Moment) -> Option<String> {
        match [state_only_in(old, new), state_only_in(new, old)] {
            [None, None] => {}
            states => {
                let [was, is] = states.map(|it| it.map_or("another state".into(), quoted));
                return Some(format!("the recording is in {was}, and the edit in {is}"));
            }
        }
        let changed_in_old = changed_variables(old);
        let changed_in_new = changed_variables(new);
        for pair in &self.pairs {
            if !changed_in_old.contains(&pair.recorded) && !changed_in_new.contains(&pair.edited) {
                continue;
            }
            let was = old.value(pair.recorded)?;
            let is = new.value(pair.edited)?;
            if !same(was, is) {
                let name = quoted(old.program().variable(pair.recorded)?.name());
                let [was, is] = words::contrasted(was, is);
                return Some(format!("the recording leaves {name} at {was}, and the edit at {is}"));
            }
        }
        let was = old.status();
        let is = new.status();
        (was != is).then(|| format!("the recording answers {was}, and the edit {is}"))
    }
}

/// A current state of `own` that the behavior of `other` has too, but is not in.
fn state_only_in<'a>(own: &'a Moment, other: &Moment) -> Option<&'a str> {
    let current: HashSet<_> = other.states().map(NodeInfo::name).collect();
    let mut missed = own.states().map(NodeInfo::name).filter(|it| !current.contains(it)).peekable();
    missed.peek()?;
    let states = other.program().nodes().filter(|it| it.kind() == NodeKind::State);
    let known: HashSet<_> = states.map(NodeInfo::name).collect();
    missed.find(|name| known.contains(name))
}

fn changed_variables(moment: &Moment) -> HashSet<VariableId> {
    let variables = moment.changes().iter().filter_map(|change| match change {
        Change::Variable { variable, .. } => Some(*variable),
        _ => None,
    });
    variables.collect()
}

/// The recording or the edit, and the first thing that it did differently.
#[derive(Clone, Copy)]
struct Side<'a> {
    history: &'a History,
    effect: Option<&'a Effect>,
}

fn differing(tick: u64, recorded: Side, edited: Side) -> Stop {
    if let Some(new) = edited.effect.filter(|it| it.kind == EffectKind::Unanswered) {
        let text = format!("the edit {}, which the recording cannot answer", new.describe());
        return Stop::new(tick, StopKind::Unanswered, &text);
    }
    let [was, is] = [recorded, edited]
        .map(|side| side.effect.map_or("does nothing more".into(), Effect::describe));
    let mut text = format!("the recording {was}, and the edit {is}");
    // What a sentence has room for can be the same.
    if was == is
        && let Some((old, new)) = recorded.effect.zip(edited.effect)
        && let Some([was, is]) = old.first_other_argument(new)
    {
        text += &format!(", but with {is} in place of {was}");
    }
    let mut stop = Stop::new(tick, StopKind::Differs, &text);
    // The most telling answer is why the other side did not do the same.
    let in_recording = counterpart(tick, edited, recorded.history);
    let in_edit = counterpart(tick, recorded, edited.history)
        .or_else(|| why::explain(edited.history, tick, edited.effect?.node));
    stop.why.extend(in_recording.map(|why| ("In the recording", why)));
    stop.why.extend(in_edit.map(|why| ("In the edit", why)));
    stop
}

/// Explains, in `other`, the node that is written like the one that made the difference in `side`.
fn counterpart(tick: u64, side: Side, other: &History) -> Option<Why> {
    let own = side.history.at(tick)?.program();
    let program = other.at(tick)?.program();
    let node = own.node(side.effect?.node)?;
    let rank =
        own.nodes().filter(|it| it.name() == node.name()).position(|it| it.id() == node.id())?;
    let alike = program.nodes().filter(|it| it.name() == node.name()).take(rank + 1).last()?;
    why::explain(other, tick, alike.id())
}
