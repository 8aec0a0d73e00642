//! What the game tells of agents that nobody need be watching.

use serde::{Deserialize, Serialize};
use tickwood::Status;

/// Some of a group's agents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Page {
    /// The group's name.
    pub group: String,
    /// Those that passed the filter.
    pub agents: Vec<AgentInfo>,
    /// Where the next page begins, unless this is the last.
    pub next: Option<usize>,
}

/// One line of a [`Page`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentInfo {
    /// Its name, such as `ants/7`.
    pub agent: String,
    /// What its root last answered.
    pub status: Option<Status>,
    /// Its states and running leaves, such as `Hunt / Chase`.
    pub doing: String,
}

/// One agent between two ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentState {
    /// Its name, and what it is doing.
    #[serde(flatten)]
    pub info: AgentInfo,
    /// The [index](tickwood::program::NodeId::index) of each running node, parents first.
    pub running: Vec<usize>,
    /// Its variables, shared ones included.
    pub variables: Vec<Variable>,
}

/// A variable and its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variable {
    /// Its name. A tree's own is `Tree.name`.
    pub name: String,
    /// Its value as `.tw` text, which [`values::read`](tickwood_inspect::values::read) takes.
    pub value: String,
}
