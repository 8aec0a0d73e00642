//! Watching an agent decide.
//!
//! An observed tick runs a second compilation of the behavior, which reports each step. The usual
//! one holds no reports at all, and the two can take turns on the same agent.

use core::time::Duration;

use crate::ir::{NodeId, TermId, VariableId};
use crate::program::NodeInfo;
use crate::{AgentRef, FaultCause, Halt, Status, Value};

/// Hears of everything that an agent does. Any `FnMut(&Trace)` is one.
///
/// ```
/// use std::time::Duration;
/// use tickwood::{Library, observe::Trace};
///
/// let behavior = Library::<()>::new().compile(&"tree Main { invert { fail } }".parse()?)?;
/// let mut finished = Vec::new();
/// behavior.spawn(0).tick_observed(&mut (), Duration::ZERO, &mut |trace: &Trace| {
///     if let Trace::Finished { node, status } = *trace {
///         finished.push(format!("{}: {status}", behavior.program().node(node).unwrap()));
///     }
/// });
/// assert_eq!(finished, ["fail: failure", "invert: success"]);
/// # Ok::<(), tickwood::LoadError>(())
/// ```
pub trait Observer {
    /// A tick of this agent begins. Its clock has advanced by `dt`, and its events still wait.
    fn begin(&mut self, _agent: AgentRef<'_>, _dt: Duration) {}

    /// One step of the tick.
    fn observe(&mut self, _trace: &Trace<'_>) {}

    /// May answer in place of the host's node `name`, which `node` is about to call: true for
    /// Success, false for Failure. An action that was running is halted first.
    fn force(&mut self, _node: NodeId, _name: &str) -> Option<bool> {
        None
    }

    /// The tick has ended, and the root answered `status`.
    fn end(&mut self, _agent: AgentRef<'_>, _status: Status) {}
}

impl<F: FnMut(&Trace<'_>)> Observer for F {
    fn observe(&mut self, trace: &Trace<'_>) {
        self(trace);
    }
}

/// One step of a tick.
///
/// Every `Started` is followed, in that tick or a later one, by exactly one `Finished` or `Halted`
/// of the same node, after those of the nodes below it. A machine's states count as nodes: entering
/// one starts it, and leaving it halts it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Trace<'a> {
    /// `event` is visible in this tick. These come first, in order.
    Received { event: &'a str },
    /// `node` was ticked while not running.
    Started { node: NodeId },
    /// `node` answered Success or Failure.
    Finished { node: NodeId, status: Status },
    /// `node` was running, and was stopped.
    Halted { node: NodeId, why: Halt },
    /// The host's node `name` answered `status`. It is `node`, or a condition in an expression of
    /// `node`.
    Called { node: NodeId, name: &'a str, how: HostCall, status: Status },
    /// A part of an expression of `node` has `value`. Its operands came before; literals are left
    /// out. For a transition's clauses `node` is the state, or the machine if it is an `any`.
    Evaluated { node: NodeId, term: TermId, value: &'a Value },
    /// `node` wrote to a variable.
    Assigned { node: NodeId, variable: VariableId, value: &'a Value },
    /// `node` sent `event` to its own agent.
    Emitted { node: NodeId, event: &'a str },
    /// A host's node drew one number from the agent's generator.
    Drew { node: NodeId },
    /// A `wait`, `cooldown`, `timeout` or `sensor` looked at the clock, and has this much time left.
    TimeLeft { node: NodeId, left: Duration },
    /// A `limit` at its start, or a `for_each` or a counted `repeat` or `retry` after a run, has
    /// this many left.
    RunsLeft { node: NodeId, left: u64 },
    /// The guard `node` watched while a later branch ran. It takes over if `!was && is`.
    Watched { node: NodeId, was: bool, is: bool },
    /// The transition with this `index` of `owner`, a state or a machine, was tried. One that
    /// waits for an event is only tried when that event is visible.
    Tried { owner: NodeId, index: usize, verdict: Verdict },
    /// An expression or call of `node` faulted.
    Fault { node: NodeId, cause: FaultCause },
    /// A host's condition [noted](crate::Notes) a value that it compares. The next `Called` names
    /// the condition.
    Noted { node: NodeId, name: &'a str, value: &'a Value },
    /// A field of the occurrence in the last `Received` or `Emitted` has this value. One follows
    /// for each field, in order.
    Field { name: &'a str, value: &'a Value },
    /// The host's query `name`, in an expression of `node`, gave `value`. The `Evaluated` for it follows.
    Queried { node: NodeId, name: &'a str, value: &'a Value },
    /// A `pick_best` has looked at `item`. It has no score if `where` left it out, or a fault did.
    Scored { node: NodeId, item: &'a Value, score: Option<f64> },
    /// An `on_event` runs its handler for this occurrence: the tick's `Received`s count from 0.
    Handling { node: NodeId, occurrence: usize },
    /// `by` has asked `node`, a `commit` or a `wind_down`, to stop, and it still runs after its tick.
    /// This comes in each tick that `by` waits. A machine that has waited reports its transition as
    /// taken a second time, as it leaves the state.
    Stopping { node: NodeId, by: NodeId, why: Halt },
    /// The running `node` is suspended by `by`. It stays among the running nodes. If it is one of
    /// the host's actions it has been halted, and its next call is a start.
    Suspended { node: NodeId, by: NodeId },
    /// The `suspend` `node` goes back to its body, after this long.
    SuspensionEnded { node: NodeId, after: Duration },
    /// A `utility_selector` with `every` has scored its child `node`. A marked child has failed, and
    /// is passed over.
    Weighed { node: NodeId, weight: f64, is_marked: bool },
}

/// How a host's node is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HostCall {
    /// A condition is asked.
    Check,
    /// An action or control starts.
    Start,
    /// It resumes.
    Resume,
}

/// What came of trying a transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It is taken.
    Taken,
    /// The state's body has not finished in the way that `on` asks for.
    BodyNotDone,
    /// Its `after` has this long to go.
    TooEarly(Duration),
    /// Its `when` is false.
    ConditionFalse,
    /// Its `after` faulted.
    Faulted,
}

/// An agent has entered or left a state; see [`Population::log_states`](crate::Population::log_states).
#[derive(Clone, Copy, Debug)]
pub struct StateChange<'a> {
    pub(crate) agent: u32,
    pub(crate) state: NodeInfo<'a>,
    pub(crate) is_entered: bool,
}

impl<'a> StateChange<'a> {
    /// The index of the agent in its population; 0 for a lone agent.
    pub fn agent_index(&self) -> usize {
        self.agent as usize
    }

    /// The state, in the behavior that the agent had at the time.
    pub fn state(&self) -> NodeInfo<'a> {
        self.state
    }

    /// Whether the state was entered, rather than left.
    pub fn is_entered(&self) -> bool {
        self.is_entered
    }
}
