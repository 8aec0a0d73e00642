//! An agent as it stands between two ticks, in the form that a debugger's panels read.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tickwood::program::{NodeId, Program};
use tickwood::{Catalog, Status, Value};

use super::{History, Moment, Start, Tick, Version};

/// An agent that nobody recorded. For Tickwood's own crates: it may change in any release.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Standing {
    /// Its name, such as `ants/7`.
    pub agent: String,
    /// The game's last tick.
    pub tick: u64,
    /// What its root last answered.
    pub status: Option<Status>,
    /// The nodes that are running.
    pub running: Vec<NodeId>,
    /// Each variable's value, in the order of the program's variables.
    pub variables: Vec<Value>,
}

impl Standing {
    /// A history of one moment in which nothing happens, unless the agent does not fit `program`.
    pub fn into_history(self, program: &Arc<Program>, catalog: &Catalog) -> Option<History> {
        let Self { agent, tick, status, running, variables } = self;
        let start = Start { behavior: 0, running, variables, snapshot: Vec::new(), follows: false };
        let tick = Tick {
            agent: agent.into(),
            number: tick,
            previous: 0,
            dt: Duration::ZERO,
            start: Some(Box::new(start)),
            written: Vec::new(),
            steps: Arc::default(),
            status: status.unwrap_or(Status::Running),
        };
        let agent = tick.agent.clone();
        let version = Arc::new(Version::of_running(program, catalog));
        let moments = VecDeque::from([Moment::new(tick, version, None).ok()?]);
        Some(History { agent, moments, past: Vec::new(), lead_in: None, is_standing: true })
    }
}

impl History {
    /// Whether it was made from a [`Standing`], and so cannot tell what happened in its tick.
    #[doc(hidden)]
    pub fn is_standing(&self) -> bool {
        self.is_standing
    }
}
