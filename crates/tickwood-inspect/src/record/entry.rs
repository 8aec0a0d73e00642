//! What a recorder makes: plain data, free of the game's types.
//!
//! Frozen: files hold every field and variant here by its position, and the link's JSON by its
//! name. Never reorder, rename or remove one. A new kind of step goes at the end of [`Step`], raises
//! [`FORMAT_VERSION`](super::FORMAT_VERSION) and gets a golden file. If a behavior that an older
//! client can compile makes it, it travels beside the old kinds in `text.rs`. The `every-step` and
//! `data` files in `tests/it/files` pin both forms.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickwood::observe::{HostCall, Trace, Verdict};
use tickwood::program::{NodeId, TermId, VariableId};
use tickwood::{FaultCause, Halt, Status, Text, Value};

use super::{Blueprint, RecordError, same, text, wire};

/// One item of a recording, to store or send with serde: a tick of one agent, or a version of a
/// behavior, which comes before the first tick that runs it. To look inside, give them in order to
/// [`Recording::push`](super::Recording::push).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Entry(pub(super) Item);

impl Entry {
    /// The name of the agent whose tick this is. An entry without one concerns every agent.
    pub fn agent(&self) -> Option<&str> {
        self.as_tick().map(|tick| &*tick.agent)
    }

    /// The number of that tick.
    pub fn tick(&self) -> Option<u64> {
        self.as_tick().map(|tick| tick.number)
    }

    fn as_tick(&self) -> Option<&Tick> {
        if let Item::Tick(tick) = &self.0 { Some(tick) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Item {
    Behavior(Arc<Blueprint>),
    Tick(#[serde(with = "text")] Tick),
}

/// What one agent did in one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tick {
    /// The agent's id, after its group's name if it has one: `7`, `ants/7`.
    pub agent: Text,
    /// The game's tick.
    pub number: u64,
    /// The number of this agent's tick before. Without a `start`, this one builds on it.
    pub previous: u64,
    /// The time since this agent's last turn.
    pub dt: Duration,
    /// The agent's whole state before this tick, now and then.
    pub start: Option<Box<Start>>,
    /// The variables that changed since its last tick ended.
    #[serde(with = "wire")]
    pub written: Vec<(VariableId, Value)>,
    /// What happened, in order.
    pub steps: Arc<[Step]>,
    /// What the root answered.
    pub status: Status,
}

/// An agent's whole state as a tick begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Start {
    /// The id of its behavior's blueprint.
    pub behavior: u32,
    /// The nodes that are running.
    #[serde(with = "wire")]
    pub running: Vec<NodeId>,
    /// Each variable's value, in the order of the program's variables.
    #[serde(with = "wire")]
    pub variables: Vec<Value>,
    /// Its snapshot, with the clock already advanced, for replays. May be empty.
    #[serde(with = "wire::bytes")]
    pub snapshot: Vec<u8>,
    /// Whether the earlier ticks lead to this state, with nothing unseen in between.
    pub follows: bool,
}

/// One step of a tick: a [`Trace`], owned. Term ids are those of the recorded game, so pass them
/// to [`Version::expression`](super::Version::expression), not to a program. A query's answer is
/// the `Evaluated` of its term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and field is that of `Trace`")]
#[rustfmt::skip]
pub enum Step {
    Received { event: Text },
    Started { #[serde(with = "wire")] node: NodeId },
    Finished { #[serde(with = "wire")] node: NodeId, status: Status },
    Halted { #[serde(with = "wire")] node: NodeId, why: Halt },
    Called {
        #[serde(with = "wire")] node: NodeId,
        name: Text,
        #[serde(with = "wire")] how: HostCall,
        status: Status,
    },
    Evaluated {
        #[serde(with = "wire")] node: NodeId,
        #[serde(with = "wire")] term: TermId,
        #[serde(with = "wire")] value: Value,
    },
    Assigned {
        #[serde(with = "wire")] node: NodeId,
        #[serde(with = "wire")] variable: VariableId,
        #[serde(with = "wire")] value: Value,
    },
    Emitted { #[serde(with = "wire")] node: NodeId, event: Text },
    Drew { #[serde(with = "wire")] node: NodeId },
    TimeLeft { #[serde(with = "wire")] node: NodeId, left: Duration },
    RunsLeft { #[serde(with = "wire")] node: NodeId, left: u64 },
    Watched { #[serde(with = "wire")] node: NodeId, was: bool, is: bool },
    Tried {
        #[serde(with = "wire")] owner: NodeId,
        index: usize,
        #[serde(with = "wire")] verdict: Verdict,
    },
    Fault { #[serde(with = "wire")] node: NodeId, #[serde(with = "wire")] cause: FaultCause },
    /// The condition that the next step names took this long. Only slow calls are noted, and only
    /// by a recorder that [times conditions](super::Recorder::time_conditions).
    Took { #[serde(with = "wire")] node: NodeId, time: Duration },
    Noted {
        #[serde(with = "wire")] node: NodeId,
        name: Text,
        #[serde(with = "wire")] value: Value,
    },
    Field { name: Text, #[serde(with = "wire")] value: Value },
    Scored {
        #[serde(with = "wire")] node: NodeId,
        #[serde(with = "wire")] item: Value,
        #[serde(with = "wire")] score: Option<f64>,
    },
    Handling { #[serde(with = "wire")] node: NodeId, occurrence: usize },
    Stopping { #[serde(with = "wire")] node: NodeId, #[serde(with = "wire")] by: NodeId, why: Halt },
    Suspended { #[serde(with = "wire")] node: NodeId, #[serde(with = "wire")] by: NodeId },
    SuspensionEnded { #[serde(with = "wire")] node: NodeId, after: Duration },
    /// The weight is a `float`.
    Weighed {
        #[serde(with = "wire")] node: NodeId,
        #[serde(with = "wire")] weight: Value,
        is_marked: bool,
    },
}

impl Step {
    /// `None` for a trace that the next one repeats. `share` makes the text for a name, so that
    /// equal names can share it.
    ///
    /// `Trace` is non-exhaustive, so the compiler cannot ask for a new variant here. Clippy does,
    /// and an engine that is newer than this crate stops the recording with an error.
    #[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
    pub(crate) fn of(
        trace: &Trace,
        mut share: impl FnMut(&str) -> Text,
    ) -> Result<Option<Self>, RecordError> {
        Ok(Some(match *trace {
            Trace::Received { event } => Self::Received { event: share(event) },
            Trace::Started { node } => Self::Started { node },
            Trace::Finished { node, status } => Self::Finished { node, status },
            Trace::Halted { node, why } => Self::Halted { node, why },
            Trace::Called { node, name, how, status } => {
                Self::Called { node, name: share(name), how, status }
            }
            Trace::Evaluated { node, term, value } => {
                Self::Evaluated { node, term, value: value.clone() }
            }
            Trace::Assigned { node, variable, value } => {
                Self::Assigned { node, variable, value: value.clone() }
            }
            Trace::Emitted { node, event } => Self::Emitted { node, event: share(event) },
            Trace::Drew { node } => Self::Drew { node },
            Trace::TimeLeft { node, left } => Self::TimeLeft { node, left },
            Trace::RunsLeft { node, left } => Self::RunsLeft { node, left },
            Trace::Watched { node, was, is } => Self::Watched { node, was, is },
            Trace::Tried { owner, index, verdict } => Self::Tried { owner, index, verdict },
            Trace::Fault { node, cause } => Self::Fault { node, cause },
            Trace::Noted { node, name, value } => {
                Self::Noted { node, name: share(name), value: value.clone() }
            }
            Trace::Field { name, value } => Self::Field { name: share(name), value: value.clone() },
            Trace::Queried { .. } => return Ok(None),
            Trace::Scored { node, item, score } => Self::Scored { node, item: item.clone(), score },
            Trace::Handling { node, occurrence } => Self::Handling { node, occurrence },
            Trace::Stopping { node, by, why } => Self::Stopping { node, by, why },
            Trace::Suspended { node, by } => Self::Suspended { node, by },
            Trace::SuspensionEnded { node, after } => Self::SuspensionEnded { node, after },
            Trace::Weighed { node, weight, is_marked } => {
                Self::Weighed { node, weight: weight.into(), is_marked }
            }
            _ => return Err(RecordError::NewerEngine),
        }))
    }

    /// The node that it concerns. An event's arrival has none, and nor has a field.
    pub fn node(&self) -> Option<NodeId> {
        match *self {
            Self::Received { .. } | Self::Field { .. } => None,
            Self::Started { node }
            | Self::Finished { node, .. }
            | Self::Halted { node, .. }
            | Self::Called { node, .. }
            | Self::Evaluated { node, .. }
            | Self::Assigned { node, .. }
            | Self::Emitted { node, .. }
            | Self::Drew { node }
            | Self::TimeLeft { node, .. }
            | Self::RunsLeft { node, .. }
            | Self::Watched { node, .. }
            | Self::Tried { owner: node, .. }
            | Self::Took { node, .. }
            | Self::Noted { node, .. }
            | Self::Scored { node, .. }
            | Self::Handling { node, .. }
            | Self::Stopping { node, .. }
            | Self::Suspended { node, .. }
            | Self::SuspensionEnded { node, .. }
            | Self::Weighed { node, .. }
            | Self::Fault { node, .. } => Some(node),
        }
    }

    /// Equality that tells the two zeros apart.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        match (self, other) {
            // `same` knows a shared list without reading it.
            (
                Self::Evaluated { node, term, value },
                Self::Evaluated { node: other_node, term: other_term, value: other_value },
            ) => node == other_node && term == other_term && same(value, other_value),
            (Self::Scored { score: a, .. }, Self::Scored { score: b, .. })
                if a.map(f64::to_bits) != b.map(f64::to_bits) =>
            {
                false
            }
            _ => self == other && self.value().zip(other.value()).is_none_or(|(a, b)| same(a, b)),
        }
    }

    pub(super) fn value(&self) -> Option<&Value> {
        match self {
            Self::Evaluated { value, .. }
            | Self::Assigned { value, .. }
            | Self::Noted { value, .. }
            | Self::Field { value, .. }
            | Self::Weighed { weight: value, .. }
            | Self::Scored { item: value, .. } => Some(value),
            _ => None,
        }
    }

    pub(super) fn value_mut(&mut self) -> Option<&mut Value> {
        match self {
            Self::Evaluated { value, .. }
            | Self::Assigned { value, .. }
            | Self::Noted { value, .. }
            | Self::Field { value, .. }
            | Self::Weighed { weight: value, .. }
            | Self::Scored { item: value, .. } => Some(value),
            _ => None,
        }
    }
}
