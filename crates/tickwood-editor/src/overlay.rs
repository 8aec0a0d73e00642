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
    /// It has been asked to stop, and a `commit` or a `wind_down` at or below it still runs.
    Stopping,
    /// It has asked for that stop.
    Waiting,
    /// It starts when that wait is over.
    Next,
    Suspended,
}

/// The last scoring of a `utility_selector`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scores {
    /// In written order.
    pub bars: Vec<Bar>,
    /// The weight above which another child takes over from the running one.
    pub to_beat: Option<f64>,
}

/// One child's score.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bar {
    pub name: String,
    pub weight: f64,
    /// One that has failed is passed over.
    pub mark: Option<Mark>,
}

impl Mark {
    pub const RUNNING: Self = Self::Answered(Status::Running);

    pub fn status(self) -> Option<Status> {
        match self {
            Self::Answered(status) => Some(status),
            Self::Stopping | Self::Waiting | Self::Suspended => Some(Status::Running),
            Self::Halted(_) | Self::Next => None,
        }
    }

    pub fn badge(self, theme: Theme) -> Badge {
        match self {
            Self::Answered(status) => Badge::of(status, theme),
            Self::Halted(_) => Badge::HALTED,
            Self::Stopping => Badge::STOPPING,
            Self::Waiting => Badge::WAITING,
            Self::Next => Badge::NEXT,
            Self::Suspended => Badge::SUSPENDED,
        }
    }

    /// The word or two that the canvas shows beside its badge.
    pub fn brief(self) -> Option<String> {
        match self {
            Self::Answered(_) => None,
            Self::Halted(Halt::Host) => Some("by the game".into()),
            Self::Halted(why) => Some(why.to_string()),
            _ => Some(self.to_string()),
        }
    }
}

impl std::fmt::Display for Mark {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Answered(status) => status.fmt(f),
            Self::Halted(why) => write!(f, "halted ({why})"),
            Self::Stopping => f.write_str("stopping"),
            Self::Waiting => f.write_str("waits"),
            Self::Next => f.write_str("next"),
            Self::Suspended => f.write_str("suspended"),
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
    /// For each interrupter that waits, the name of what is still running.
    awaited: HashMap<Part, String>,
    scores: HashMap<Part, Scores>,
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

    /// Marks the nodes and states that an agent is running, and which are stopping or suspended. It
    /// must run the editor's present text.
    ///
    /// This needs no recording. [`Debugger`](crate::debug::Debugger) also shows what has finished.
    pub fn of_agent(agent: AgentRef) -> Self {
        let mut overlay = Self::new();
        agent.running().for_each(|node| overlay.set_status(written_part(node), Status::Running));
        agent.stopping().for_each(|node| overlay.set_mark(written_part(node), Mark::Stopping));
        agent.suspended().for_each(|node| overlay.set_mark(written_part(node), Mark::Suspended));
        overlay
    }

    /// Sets the status of a node or state. A machine's current state is the one that is running.
    pub fn set_status(&mut self, part: impl Into<Part>, status: Status) {
        self.marks.insert(part.into(), Mark::Answered(status));
    }

    pub(crate) fn set_mark(&mut self, part: Part, mark: Mark) {
        self.marks.insert(part, mark);
    }

    pub(crate) fn set_awaited(&mut self, part: Part, name: String) {
        self.awaited.insert(part, name);
    }

    /// Such as "waits for Swing", if this is an interrupter that waits.
    pub(crate) fn wait_of(&self, part: &Part) -> Option<String> {
        let name = self.awaited.get(part).filter(|_| self.mark(part) == Some(Mark::Waiting))?;
        Some(format!("waits for {name}"))
    }

    pub(crate) fn set_scores(&mut self, part: Part, scores: Scores) {
        self.scores.insert(part, scores);
    }

    pub(crate) fn scores(&self, part: &Part) -> Option<&Scores> {
        self.scores.get(part)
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

    /// The status of a node or state, unless it is idle or was halted. One that is stopping or
    /// suspended is still running.
    pub fn status(&self, part: &Part) -> Option<Status> {
        self.mark(part)?.status()
    }

    /// Why a node or state was halted, if it was.
    #[doc(hidden)]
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
