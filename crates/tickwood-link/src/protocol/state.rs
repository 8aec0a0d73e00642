//! The state of the game, and of one client's watches and breakpoints in it.

use std::fmt;

use serde::{Deserialize, Serialize};
use tickwood::Status;

/// How the game stands, as one client sees it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    /// How many ticks have run. They are numbered from 0.
    pub ticks: u64,
    /// Whether any client has paused the game.
    pub paused: bool,
    /// How many ticks a paused game has still to run.
    pub steps: u32,
    /// The breakpoint that paused it, if one did.
    pub hit: Option<Hit>,
    /// Its groups of agents.
    pub groups: Vec<GroupInfo>,
    /// The agents that this client watches.
    pub watched: Vec<String>,
    /// This client's breakpoints.
    pub breakpoints: Vec<Breakpoint>,
    /// The answers that this client forces.
    pub forced: Vec<Forced>,
}

/// The agents that share a behavior.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GroupInfo {
    /// What requests call it, and what its agents' names begin with: `ants` in `ants/7`.
    pub name: String,
    /// How many agents it has.
    pub agents: usize,
    /// A number that rises when its behavior is replaced.
    pub revision: u64,
}

/// A leaf that answers as a client says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forced {
    /// The agent's name.
    pub agent: String,
    /// The name of the game's condition or action.
    pub leaf: String,
    /// True for Success, false for Failure.
    pub answer: bool,
}

/// Pauses the game after a tick in which a watched agent does a certain thing.
///
/// A game of release 0.1.0 knows only the first three fields. Give a breakpoint that has others to
/// [`Client::set_breakpoints`](crate::Client::set_breakpoints), which such a game refuses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Breakpoint {
    /// The group whose behavior it is in.
    pub group: String,
    /// The node or state.
    pub place: Place,
    /// What it waits for.
    pub on: On,
    /// With [`On::Finish`], the only answer that counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// Whether it passes over a node that only answers as it did in the tick before, and over the
    /// start of one that fails at once and is no action.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub only_new: bool,
    /// Whether it is for every agent of the group. The client then watches the one that trips it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub any_agent: bool,
    /// An expression over the agent's variables, which must hold as the tick ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
}

impl Breakpoint {
    /// A breakpoint.
    pub fn new(group: impl Into<String>, place: Place, on: On) -> Self {
        Self {
            group: group.into(),
            place,
            on,
            status: None,
            only_new: false,
            any_agent: false,
            condition: None,
        }
    }
}

/// Names nodes or states. It is looked up again when the behavior is replaced.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// All with this label, or else this name, or else the first on this line.
    Named(String),
    /// The one written here, at every call of its tree.
    #[non_exhaustive]
    Written {
        /// The tree's name.
        tree: String,
        /// The node's place in [`Tree::nodes`](tickwood::document::Tree::nodes).
        node: usize,
        /// One state of that node, which is then a machine.
        state: Option<usize>,
    },
}

impl Place {
    /// [`Place::Named`].
    pub fn named(text: impl Into<String>) -> Self {
        Self::Named(text.into())
    }

    /// [`Place::Written`].
    pub fn written(tree: impl Into<String>, node: usize, state: Option<usize>) -> Self {
        Self::Written { tree: tree.into(), node, state }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(text) => f.write_str(text),
            Self::Written { tree, node, state } => {
                state.iter().try_for_each(|state| write!(f, "state {state} of "))?;
                write!(f, "node {node} of {tree}")
            }
        }
    }
}

/// What a [`Breakpoint`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum On {
    /// The node is ticked while not running.
    Start,
    /// It answers Success or Failure.
    Finish,
    /// It is stopped while running. For a state, that is leaving it.
    Halt,
    /// The state is entered.
    Enter,
}

impl fmt::Display for On {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::Finish => "finish",
            Self::Halt => "halt",
            Self::Enter => "enter",
        })
    }
}

/// The thing that a [`Breakpoint`] waited for. It displays as `ants/7 entered Flee`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// The agent's name.
    pub agent: String,
    /// The tick in which it happened.
    pub tick: u64,
    /// The [index](tickwood::program::NodeId::index) of the node or state.
    pub node: usize,
    /// That node or state, as written.
    pub text: String,
    /// What it did.
    pub on: On,
}

impl fmt::Display for Hit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let did = match self.on {
            On::Start => "started",
            On::Finish => "finished",
            On::Halt => "halted",
            On::Enter => "entered",
        };
        write!(f, "{} {did} {}", self.agent, self.text)
    }
}
