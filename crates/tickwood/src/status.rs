//! What a node answers, and why it may be stopped before it does.

use core::fmt;

/// A node's answer to a tick.
// Recordings store a variant as its place in this list, so the order stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Status {
    /// It finished and did its job.
    Success,
    /// It finished without doing its job.
    Failure,
    /// It needs more ticks.
    Running,
}

impl Status {
    /// `Success` for true, `Failure` for false.
    #[inline]
    pub fn success_if(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// An action that answers nothing has succeeded.
impl From<()> for Status {
    #[inline]
    fn from((): ()) -> Self {
        Self::Success
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Success => "success",
            Self::Failure => "failure",
            Self::Running => "running",
        })
    }
}

/// Why a running node is halted.
// Recordings store a variant as its place in this list, and the live link as its name. So a new one
// goes at the end, and none is renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Halt {
    /// An earlier branch took over.
    Preempted,
    /// A `guard` above it turned false, or an earlier child of a `reactive_sequence` failed.
    GuardFailed,
    /// A `timeout` above it ran out.
    Timeout,
    /// Its parent finished without it.
    ParentFinished,
    /// Its machine left the state.
    StateLeft,
    /// It answered Running where nodes run once: in a hook, a probe or a cleanup.
    RunOnce,
    /// One of its arguments faulted, so it fails without another call.
    Fault,
    /// The behavior was replaced by one without this node.
    Reload,
    /// The host halted, reset or despawned the agent.
    Host,
    /// A `suspend` above it holds. It starts again when that ends.
    Suspended,
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Preempted => "preempted",
            Self::GuardFailed => "guard failed",
            Self::Timeout => "timeout",
            Self::ParentFinished => "parent finished",
            Self::StateLeft => "state left",
            Self::RunOnce => "run once",
            Self::Fault => "fault",
            Self::Reload => "reload",
            Self::Host => "host",
            Self::Suspended => "suspended",
        })
    }
}
