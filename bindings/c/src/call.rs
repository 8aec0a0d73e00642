//! What a node's callback is given, and what it answers.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

use tickwood::{Halt, Status};

use crate::runtime::Runtime;
use crate::value::tw_value;

/// A node's answer: TW_FAILURE, TW_SUCCESS or TW_RUNNING. A condition can return a comparison.
pub type tw_status = i32;

/// It finished without doing its job.
pub const TW_FAILURE: tw_status = 0;
/// It finished and did its job.
pub const TW_SUCCESS: tw_status = 1;
/// It needs more ticks.
pub const TW_RUNNING: tw_status = 2;
/// No answer: the agent or child is new, or has been halted since.
pub const TW_IDLE: tw_status = 3;

/// What a callback is called for: one of the TW_OP_ constants. Later versions may add some, but
/// only for nodes that ask for them.
pub type tw_op = u32;

/// A condition is asked.
pub const TW_OP_CHECK: tw_op = 0;
/// A stateful action, a decorator or a composite starts.
pub const TW_OP_START: tw_op = 1;
/// It resumes.
pub const TW_OP_RESUME: tw_op = 2;
/// It is halted.
pub const TW_OP_HALT: tw_op = 3;
/// It takes again what it held, after a restore.
pub const TW_OP_REACQUIRE: tw_op = 4;
/// A query is asked.
pub const TW_OP_QUERY: tw_op = 5;
/// An action that is not stateful starts or resumes.
pub const TW_OP_ACT: tw_op = 6;

/// Why a node is halted: one of the TW_HALT_ constants. Later versions may add reasons.
pub type tw_halt_reason = u32;

/// An earlier branch took over.
pub const TW_HALT_PREEMPTED: tw_halt_reason = 0;
/// A `guard` above it turned false, or an earlier child of a `reactive_sequence` failed.
pub const TW_HALT_GUARD_FAILED: tw_halt_reason = 1;
/// A `timeout` above it ran out.
pub const TW_HALT_TIMEOUT: tw_halt_reason = 2;
/// Its parent finished without it.
pub const TW_HALT_PARENT_FINISHED: tw_halt_reason = 3;
/// Its machine left the state.
pub const TW_HALT_STATE_LEFT: tw_halt_reason = 4;
/// It answered TW_RUNNING in a hook, a probe or a cleanup.
pub const TW_HALT_RUN_ONCE: tw_halt_reason = 5;
/// One of its arguments faulted.
pub const TW_HALT_FAULT: tw_halt_reason = 6;
/// The behavior was replaced by one without this node.
pub const TW_HALT_RELOAD: tw_halt_reason = 7;
/// The game halted, reset or despawned the agent.
pub const TW_HALT_HOST: tw_halt_reason = 8;
/// A `suspend` above it holds. It starts again when that ends.
pub const TW_HALT_SUSPENDED: tw_halt_reason = 9;

/// By their numbers above.
pub(crate) const HALT_REASONS: [Halt; 10] = [
    Halt::Preempted,
    Halt::GuardFailed,
    Halt::Timeout,
    Halt::ParentFinished,
    Halt::StateLeft,
    Halt::RunOnce,
    Halt::Fault,
    Halt::Reload,
    Halt::Host,
    Halt::Suspended,
];

/// One call of a node. Pass this very pointer to the tw_call_ functions, and not a copy. They
/// refuse it on other threads, and once the tick is over.
#[repr(C)]
#[derive(Clone)]
pub struct tw_call {
    size: usize,
    pub(crate) runtime: Runtime<'static>,
    /// The node's.
    pub(crate) user: Cell<*mut c_void>,
    /// In the order of the parameters. A halt and a reacquire have none.
    pub(crate) args: Cell<*const tw_value>,
    pub(crate) arg_count: Cell<usize>,
    /// The node's memory, if it has any. It is aligned to 16, zero at each start, and saved as it
    /// is, so it must hold no pointer. Its address differs from call to call.
    pub(crate) memory: Cell<*mut c_void>,
    /// The time step, for an action, a decorator or a composite.
    pub(crate) dt: Cell<i64>,
    /// The agent's index in its population, or 0 for a lone agent.
    pub(crate) index: Cell<u32>,
    pub(crate) op: Cell<tw_op>,
    /// With TW_OP_HALT.
    pub(crate) why: Cell<tw_halt_reason>,
    /// For a stateful node, its number in TW_LISTING_NODES. A reload may change it.
    pub(crate) node: Cell<u32>,
    /// For a decorator or a composite that starts or resumes.
    pub(crate) child_count: Cell<u32>,
}

/// One call of a leaf for many agents.
#[repr(C)]
pub struct tw_batch {
    pub(crate) size: usize,
    /// The node's.
    pub(crate) user: *mut c_void,
    /// As they were given to the tick.
    pub(crate) contexts: *mut c_void,
    pub(crate) stride: usize,
    /// The agents' indexes.
    pub(crate) indices: *const u32,
    /// To fill, with one byte for each: TW_SUCCESS, TW_RUNNING or, as at first, TW_FAILURE.
    pub(crate) statuses: *mut u8,
    pub(crate) count: usize,
    /// Each agent's arguments: those of the agent at `indices[i]` begin at `args[i * arg_count]`.
    pub(crate) args: *const tw_value,
    pub(crate) arg_count: usize,
    /// The time step, for an action.
    pub(crate) dt: i64,
}

impl tw_call {
    pub(crate) fn new(runtime: Runtime<'static>) -> Self {
        Self {
            size: size_of::<Self>(),
            runtime,
            user: Cell::default(),
            args: Cell::default(),
            arg_count: Cell::default(),
            memory: Cell::default(),
            dt: Cell::default(),
            index: Cell::default(),
            op: Cell::default(),
            why: Cell::default(),
            node: Cell::default(),
            child_count: Cell::default(),
        }
    }

    /// Clears what a plain leaf does not write.
    #[inline]
    pub(crate) fn clear(&self) {
        self.args.set(ptr::null());
        self.arg_count.set(0);
        self.memory.set(ptr::null_mut());
        self.node.set(0);
        self.child_count.set(0);
    }
}

pub(crate) fn status_code(status: Option<Status>) -> tw_status {
    match status {
        Some(Status::Failure) => TW_FAILURE,
        Some(Status::Success) => TW_SUCCESS,
        Some(Status::Running) => TW_RUNNING,
        None => TW_IDLE,
    }
}

pub(crate) fn halt_reason(why: Halt) -> tw_halt_reason {
    HALT_REASONS.iter().position(|it| *it == why).map_or(TW_HALT_HOST, |place| place as u32)
}
