//! When to stop.

use serde::{Deserialize, Serialize};
use tickwood::Status;
use tickwood::program::NodeInfo;
use tickwood_inspect::breakpoint::{self, Happening};

use super::places::Places;
use crate::Part;

/// What a breakpoint waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trigger {
    /// The node starts, or the state is entered.
    Start,
    /// The node succeeds.
    Success,
    /// The node fails.
    Failure,
    /// The node is halted, or the state is left.
    Halt,
}

impl Trigger {
    fn happening(self) -> Happening {
        match self {
            Self::Start => Happening::Start,
            Self::Success => Happening::Finish(Status::Success),
            Self::Failure => Happening::Finish(Status::Failure),
            Self::Halt => Happening::Halt,
        }
    }
}

/// "Flee started"
pub(super) fn what_happened(node: NodeInfo, on: Happening) -> String {
    let is_state = node.kind() == tickwood::catalog::NodeKind::State;
    let did = match on {
        Happening::Start if is_state => "was entered",
        Happening::Start => "started",
        Happening::Finish(Status::Success) => "succeeded",
        Happening::Finish(_) => "failed",
        Happening::Halt if is_state => "was left",
        Happening::Halt => "was halted",
    };
    format!("{} {did}", node.label().unwrap_or(node.name()))
}

#[derive(Debug)]
pub(super) struct Breakpoint {
    pub part: Part,
    /// What stood there when it was last looked at.
    pub head: Option<String>,
    pub settings: Settings,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub on: Vec<Trigger>,
    pub any_agent: bool,
    pub condition: String,
}

impl Breakpoint {
    pub fn new(part: Part) -> Self {
        let settings = Settings { on: vec![Trigger::Start], ..Settings::default() };
        Self { part, head: None, settings }
    }

    /// Why it cannot trip in the program that `places` is for.
    pub fn why_off(&self, places: Option<&mut Places>) -> Option<String> {
        if self.settings.on.is_empty() {
            return Some("It is off, as it waits for nothing.".into());
        }
        let places = places?;
        let Some(&node) = places.nodes(&self.part).first() else {
            return Some("It is off, as the behavior that runs does not have this.".into());
        };
        let error = places.condition(node, &self.settings.condition).err()?;
        Some(format!("It is off: {error}"))
    }

    /// One for each node and trigger. With a condition that does not compile there is none.
    pub fn compiled(&self, places: &mut Places) -> Vec<breakpoint::Breakpoint> {
        let Settings { on, any_agent, condition } = &self.settings;
        let mut compiled = Vec::new();
        for node in places.nodes(&self.part).to_vec() {
            let Ok(condition) = places.condition(node, condition) else { continue };
            compiled.extend(on.iter().map(|trigger| breakpoint::Breakpoint {
                node,
                on: trigger.happening(),
                only_new: true,
                any_agent: *any_agent,
                condition: condition.clone(),
            }));
        }
        compiled
    }
}
