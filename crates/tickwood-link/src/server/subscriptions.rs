//! What one client has asked to have done on every tick. It all ends when the client goes.

use std::collections::BTreeMap;

use tickwood::AgentId;

use crate::{Breakpoint, Forced, Refusal, State};

/// The most watched agents, breakpoints, and forced leaves of one agent.
const MOST: usize = 64;

pub(super) struct Watched {
    pub group: String,
    pub id: AgentId,
    /// The two together: `ants/7`.
    pub name: String,
    pub forced: BTreeMap<String, bool>,
}

#[derive(Default)]
pub(super) struct Subscriptions {
    pub watched: Vec<Watched>,
    pub breakpoints: Vec<Breakpoint>,
}

impl Subscriptions {
    pub fn find(&mut self, group: &str, id: AgentId) -> Option<&mut Watched> {
        self.watched.iter_mut().find(|it| it.id == id && it.group == group)
    }

    pub fn watch(&mut self, group: &str, id: AgentId) -> Result<(), Refusal> {
        if self.find(group, id).is_none() {
            check_limit(self.watched.len(), "watched agents")?;
            let name = format!("{group}/{id}");
            self.watched.push(Watched { group: group.into(), id, name, forced: BTreeMap::new() });
        }
        Ok(())
    }

    pub fn force(
        &mut self,
        group: &str,
        id: AgentId,
        leaf: &str,
        answer: bool,
    ) -> Result<(), Refusal> {
        self.watch(group, id)?;
        let Some(Watched { forced, .. }) = self.find(group, id) else { return Ok(()) };
        if !forced.contains_key(leaf) {
            check_limit(forced.len(), "forced leaves in one agent")?;
        }
        forced.insert(leaf.into(), answer);
        Ok(())
    }

    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint) -> Result<(), Refusal> {
        if !self.breakpoints.contains(&breakpoint) {
            check_limit(self.breakpoints.len(), "breakpoints")?;
            self.breakpoints.push(breakpoint);
        }
        Ok(())
    }

    /// All of its breakpoints, if those in `group` were replaced.
    pub fn breakpoints_with(
        &self,
        group: &str,
        wanted: Vec<Breakpoint>,
    ) -> Result<Vec<Breakpoint>, Refusal> {
        let others = self.breakpoints.iter().filter(|it| it.group != group).cloned();
        let mut next = Self { watched: Vec::new(), breakpoints: others.collect() };
        for breakpoint in wanted {
            next.add_breakpoint(Breakpoint { group: group.into(), ..breakpoint })?;
        }
        Ok(next.breakpoints)
    }

    /// Stops watching the agents that `gone` picks, and says whether there were any.
    pub fn forget(&mut self, gone: impl Fn(&str, AgentId) -> bool) -> bool {
        self.watched.extract_if(.., |it| gone(&it.group, it.id)).count() > 0
    }

    pub fn added_to(&self, state: &State) -> State {
        let forced = self.watched.iter().flat_map(|agent| {
            agent.forced.iter().map(|(leaf, &answer)| Forced {
                agent: agent.name.clone(),
                leaf: leaf.clone(),
                answer,
            })
        });
        State {
            watched: self.watched.iter().map(|it| it.name.clone()).collect(),
            breakpoints: self.breakpoints.clone(),
            forced: forced.collect(),
            ..state.clone()
        }
    }
}

fn check_limit(count: usize, what: &str) -> Result<(), Refusal> {
    if count < MOST {
        Ok(())
    } else {
        Err(Refusal::new("too-many", format_args!("a client may have {MOST} {what}")))
    }
}
