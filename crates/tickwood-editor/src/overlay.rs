//! What a running agent adds to the canvas.

use std::collections::{HashMap, HashSet};

use tickwood::catalog::NodeKind;
use tickwood::program::NodeInfo;
use tickwood::{AgentRef, Halt, Status};

use crate::look::{Badge, Theme};
use crate::{NodeRef, Part};

/// How a node or state came out of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Answered(Status),
    Halted(Halt),
}

impl Mark {
    pub const RUNNING: Self = Self::Answered(Status::Running);

    pub fn status(self) -> Option<Status> {
        if let Self::Answered(status) = self { Some(status) } else { None }
    }

    pub fn badge(self, theme: Theme) -> Badge {
        match self {
            Self::Answered(status) => Badge::of(status, theme),
            Self::Halted(_) => Badge::HALTED,
        }
    }

    /// The few words that the canvas shows beside its badge.
    pub fn reason(self) -> Option<String> {
        let Self::Halted(why) = self else { return None };
        Some(match why {
            Halt::Host => "by the game".into(),
            _ => why.to_string(),
        })
    }
}

impl std::fmt::Display for Mark {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Answered(status) => status.fmt(f),
            Self::Halted(why) => write!(f, "halted ({why})"),
        }
    }
}

/// Where a compiled node or state stands in the document that it was compiled from.
pub(crate) fn written_part(node: NodeInfo) -> Part {
    let (tree, index) = node.written_at();
    let at = NodeRef::new(tree, index);
    let machine = node.parent().filter(|_| node.kind() == NodeKind::State);
    match machine.and_then(|it| it.children().position(|it| it.id() == node.id())) {
        Some(state) => at.state(state).into(),
        None => at.into(),
    }
}

/// Live statuses, breakpoints and an answer to "why?", drawn over the document.
///
/// ```
/// use tickwood::Status;
/// use tickwood_editor::{NodeRef, Overlay};
///
/// let machine = NodeRef::new("Enemy", 0);
/// let mut overlay = Overlay::new();
/// overlay.set_status(machine.state(1), Status::Running);
/// overlay.set_status(machine.clone(), Status::Running);
/// overlay.set_breakpoint(NodeRef::new("Fight", 3));
/// assert_eq!(overlay.status(&machine.into()), Some(Status::Running));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    marks: HashMap<Part, Mark>,
    breakpoints: HashSet<Part>,
    /// Those of them that cannot trip.
    off: HashSet<Part>,
    why: Option<String>,
}

impl Overlay {
    /// An overlay in which everything is idle.
    pub fn new() -> Self {
        Self::default()
    }

    /// Marks the nodes and states that an agent is running. It must run the editor's present text.
    ///
    /// This needs no recording. [`Debugger`](crate::debug::Debugger) also shows what has finished.
    pub fn of_agent(agent: AgentRef) -> Self {
        let mut overlay = Self::new();
        agent.running().for_each(|node| overlay.set_status(written_part(node), Status::Running));
        overlay
    }

    /// Sets the status of a node or state. A machine's current state is the one that is running.
    pub fn set_status(&mut self, part: impl Into<Part>, status: Status) {
        self.marks.insert(part.into(), Mark::Answered(status));
    }

    /// Marks a node as halted, or a state as left, in place of any status.
    pub fn set_halted(&mut self, part: impl Into<Part>, why: Halt) {
        self.marks.insert(part.into(), Mark::Halted(why));
    }

    /// Marks a node or state as having a breakpoint.
    pub fn set_breakpoint(&mut self, part: impl Into<Part>) {
        self.breakpoints.insert(part.into());
    }

    pub(crate) fn set_breakpoint_off(&mut self, part: Part) {
        self.off.insert(part);
    }

    pub(crate) fn is_breakpoint_off(&self, part: &Part) -> bool {
        self.off.contains(part)
    }

    /// Explains the selected node or state.
    pub fn set_why(&mut self, why: impl Into<String>) {
        self.why = Some(why.into());
    }

    /// The status of a node or state, unless it is idle or was halted.
    pub fn status(&self, part: &Part) -> Option<Status> {
        self.mark(part)?.status()
    }

    /// Why a node or state was halted, if it was.
    pub fn halted(&self, part: &Part) -> Option<Halt> {
        if let Mark::Halted(why) = self.mark(part)? { Some(why) } else { None }
    }

    pub(crate) fn mark(&self, part: &Part) -> Option<Mark> {
        self.marks.get(part).copied()
    }

    /// Whether a node or state has a breakpoint.
    pub fn has_breakpoint(&self, part: &Part) -> bool {
        self.breakpoints.contains(part)
    }

    /// The explanation of the selected node or state.
    pub fn why(&self) -> Option<&str> {
        self.why.as_deref()
    }

    /// Whether anything has a status.
    pub(crate) fn is_live(&self) -> bool {
        !self.marks.is_empty()
    }
}
