//! Faults at run time, such as a division by zero. They fail a node and never panic.

use alloc::format;
use alloc::sync::Arc;
use core::fmt;

pub use crate::ir::FaultCause;
use crate::ir::{NodeId, Program};
use crate::program::NodeInfo;
use crate::{Diagnostic, Span};

/// The first fault since the host last asked, and how many there were.
#[derive(Clone, Debug)]
pub struct Fault {
    program: Arc<Program>,
    first: Incident,
    count: u64,
}

#[derive(Clone, Copy, Debug)]
struct Incident {
    agent: usize,
    node: NodeId,
    cause: FaultCause,
}

impl Fault {
    /// The index of the agent in its population; 0 for a lone agent.
    pub fn agent_index(&self) -> usize {
        self.first.agent
    }

    /// The node that failed, or whose predicate was false.
    pub fn node(&self) -> NodeInfo<'_> {
        NodeInfo::new(&self.program, self.first.node)
    }

    /// What went wrong there.
    pub fn cause(&self) -> FaultCause {
        self.first.cause
    }

    /// How many faults there were, this one included.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn then(self, later: Self) -> Self {
        Self { count: self.count + later.count, ..self }
    }

    /// The fault as a warning at its node.
    pub fn diagnostic(&self) -> Diagnostic {
        let (source, span) = self.node().place().unzip();
        Diagnostic::warning("fault", format!("{} in `{}`", self.cause(), self.node()))
            .at(source, span.unwrap_or(Span::default()))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic().fmt(f)
    }
}

impl core::error::Error for Fault {}

/// Keeps one fault and a count, so that recording never allocates.
#[derive(Clone, Copy, Default)]
pub(crate) struct Faults {
    first: Option<Incident>,
    count: u64,
}

impl Faults {
    pub fn record(&mut self, agent: usize, node: NodeId, cause: FaultCause) {
        *self = self.then(Self { first: Some(Incident { agent, node, cause }), count: 1 });
    }

    pub fn then(self, later: Self) -> Self {
        Self { first: self.first.or(later.first), count: self.count + later.count }
    }

    pub fn take(&mut self, program: &Arc<Program>) -> Option<Fault> {
        let Self { first, count } = core::mem::take(self);
        Some(Fault { first: first?, count, program: program.clone() })
    }
}
