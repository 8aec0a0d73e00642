//! Tells the host what a restore or a reload kept, dropped and guessed.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// What a restore or a reload kept, dropped and guessed. It displays as a few lines for people.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Report {
    /// The lowest nodes that keep running.
    pub kept_nodes: Vec<NodeCount>,
    /// The highest running nodes that cannot go on. A reload has halted them and all below them.
    pub dropped_nodes: Vec<NodeCount>,
    /// The variables that keep their values.
    pub kept_variables: Vec<String>,
    /// The variables and events' fields that are gone, at one call site or all, or have another type now.
    pub dropped_variables: Vec<String>,
    /// The variables that begin at their starting values.
    pub added_variables: Vec<String>,
    /// The events that were waiting, and are no longer declared.
    pub dropped_events: Vec<String>,
    /// The counts, cooldowns, latches and other state that no node has taken over.
    #[cfg_attr(feature = "serde", serde(default))]
    pub dropped_state: Vec<DroppedState>,
    /// The state that a node has taken over, though it may have been another's.
    #[cfg_attr(feature = "serde", serde(default))]
    pub guesses: Vec<Guess>,
    /// The `ensure` cleanups and `exit` hooks that did not run, because what they follow was
    /// dropped without a halt. The game has to let go of what they would have released.
    #[cfg_attr(feature = "serde", serde(default))]
    pub skipped_cleanups: Vec<NodeCount>,
}

/// A node of the old behavior, and how many agents were running it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct NodeCount {
    /// The names from the root down to it, such as `selector / sequence "Flee" / Run`.
    pub path: String,
    /// How many agents this is true of.
    pub agents: usize,
}

/// Something that a node of the old behavior held, and that is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct DroppedState {
    /// `count`, `cooldown`, `latch`, `history`, the `last answer` of a watching guard, the `result`
    /// of a finished child, the `progress` of a running node, the `list` of a `for_each`, the `decision` of a node that waited, a call's
    /// `variables`, or a `value` with a member that is gone.
    pub what: String,
    /// The names from the root down to the node. Like siblings are numbered: `sequence / limit #2`.
    /// For a `value`, what held it and the member.
    pub path: String,
    /// How many agents had it.
    pub agents: usize,
}

/// Something that a node of the old behavior held, and that went to the likeliest new one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Guess {
    /// As in [`DroppedState::what`].
    pub what: String,
    /// The old node, as in [`DroppedState::path`].
    pub path: String,
    /// The node of the new behavior that has it.
    pub new_path: String,
    /// How many agents had it.
    pub agents: usize,
}

impl Report {
    /// Whether nothing was dropped or guessed.
    pub fn is_complete(&self) -> bool {
        self.dropped_nodes.is_empty()
            && self.dropped_variables.is_empty()
            && self.dropped_events.is_empty()
            && self.dropped_state.is_empty()
            && self.guesses.is_empty()
            && self.skipped_cleanups.is_empty()
    }

    /// Adds the report of other agents, for a game that moves its agents over one by one.
    pub fn merge(&mut self, other: Self) {
        let node_counts = [
            (&mut self.kept_nodes, other.kept_nodes),
            (&mut self.dropped_nodes, other.dropped_nodes),
            (&mut self.skipped_cleanups, other.skipped_cleanups),
        ];
        for (counts, more) in node_counts {
            add_up(counts, more, |a, b| a.path == b.path, |it| &mut it.agents);
        }
        let is_same_loss =
            |a: &DroppedState, b: &DroppedState| a.what == b.what && a.path == b.path;
        add_up(&mut self.dropped_state, other.dropped_state, is_same_loss, |it| &mut it.agents);
        let is_same_guess =
            |a: &Guess, b: &Guess| a.what == b.what && a.path == b.path && a.new_path == b.new_path;
        add_up(&mut self.guesses, other.guesses, is_same_guess, |it| &mut it.agents);

        let name_lists = [
            (&mut self.kept_variables, other.kept_variables),
            (&mut self.dropped_variables, other.dropped_variables),
            (&mut self.added_variables, other.added_variables),
            (&mut self.dropped_events, other.dropped_events),
        ];
        for (names, mut more) in name_lists {
            if *names != more {
                more.retain(|name| !names.contains(name));
                names.extend(more);
            }
        }
    }
}

fn add_up<T>(
    list: &mut Vec<T>,
    more: Vec<T>,
    is_same: fn(&T, &T) -> bool,
    agents: fn(&mut T) -> &mut usize,
) {
    for mut item in more {
        match list.iter_mut().find(|known| is_same(known, &item)) {
            Some(known) => *agents(known) += *agents(&mut item),
            None => list.push(item),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::new();
        let mut add = |line: String, agents: usize| {
            lines.push(if agents == 1 { line } else { format!("{line} ({agents} agents)") });
        };
        let node_counts = [
            ("kept running", &self.kept_nodes),
            ("stopped", &self.dropped_nodes),
            ("cleanup not run", &self.skipped_cleanups),
        ];
        for (what, nodes) in node_counts {
            for NodeCount { path, agents } in nodes {
                add(format!("{what}: {path}"), *agents);
            }
        }
        for DroppedState { what, path, agents } in &self.dropped_state {
            add(format!("dropped: the {what} of {path}"), *agents);
        }
        for Guess { what, path, new_path, agents } in &self.guesses {
            add(format!("guessed: the {what} of {path} went to {new_path}"), *agents);
        }
        let name_lists = [
            ("variables kept", &self.kept_variables),
            ("variables dropped", &self.dropped_variables),
            ("variables added", &self.added_variables),
            ("waiting events dropped", &self.dropped_events),
        ];
        for (what, names) in name_lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            lines.push(format!("{what}: {}", names.join(", ")));
        }
        if lines.is_empty() {
            return f.write_str("nothing to carry over");
        }
        f.write_str(&lines.join("\n"))
    }
}
