//! Tells the game each step of a tick.

use std::ffi::c_void;
use std::sync::Arc;
use std::time::Duration;

use bumpalo::Bump;
use tickwood::catalog::NodeKind;
use tickwood::observe::{HostCall, Observer, Trace};
use tickwood::program::{NodeId, Program};
use tickwood::{AgentId, AgentRef, Halt, Status, Value};

use crate::call::{
    TW_OP_CHECK, TW_OP_RESUME, TW_OP_START, halt_reason, status_code, tw_halt_reason, tw_op,
    tw_status,
};
use crate::describe::{kind_code, tw_node_kind};
use crate::error::tw_result;
use crate::library::tw_release_fn;
use crate::objects::Object;
use crate::pointers::{Str, User, required};
use crate::population::tw_id;
use crate::runtime::{Runtime, tw_handle};
use crate::value::tw_value;
use crate::watch::Watcher;

/// One of the TW_TRACE_ constants. Later versions may add kinds: ignore those that you do not know.
pub type tw_trace_kind = u32;

/// A tick begins. `value` is its time step.
pub const TW_TRACE_BEGIN: tw_trace_kind = 1;
/// It has ended, and the root answered `status`.
pub const TW_TRACE_END: tw_trace_kind = 2;
/// The node `name` has started.
pub const TW_TRACE_STARTED: tw_trace_kind = 3;
/// It has finished, with `status`.
pub const TW_TRACE_FINISHED: tw_trace_kind = 4;
/// It was halted, for the reason `why`.
pub const TW_TRACE_HALTED: tw_trace_kind = 5;
/// The state `name` is entered.
pub const TW_TRACE_ENTERED: tw_trace_kind = 6;
/// It was left, for the reason `why`.
pub const TW_TRACE_LEFT: tw_trace_kind = 7;
/// The game's node `name` was called for `op`, and answered `status`.
pub const TW_TRACE_CALLED: tw_trace_kind = 8;
/// The query `name` gave `value`.
pub const TW_TRACE_QUERIED: tw_trace_kind = 9;
/// A condition noted that `name` has `value`.
pub const TW_TRACE_NOTED: tw_trace_kind = 10;
/// The variable `name` was given `value`.
pub const TW_TRACE_ASSIGNED: tw_trace_kind = 11;
/// The event `name` is visible in this tick.
pub const TW_TRACE_RECEIVED: tw_trace_kind = 12;
/// The event `name` was emitted.
pub const TW_TRACE_EMITTED: tw_trace_kind = 13;
/// The field `name` of the event that was last received or emitted has `value`.
pub const TW_TRACE_FIELD: tw_trace_kind = 14;
/// The running node `name` is suspended.
pub const TW_TRACE_SUSPENDED: tw_trace_kind = 15;
/// There was a fault. `name` is its cause.
pub const TW_TRACE_FAULT: tw_trace_kind = 16;

/// One step of a tick.
#[repr(C)]
pub struct tw_trace {
    size: usize,
    name: Str<'static>,
    /// The agent's, or the number that tw_watch gave a lone one.
    id: tw_id,
    value: tw_value,
    kind: tw_trace_kind,
    /// Where it happened, as numbered in TW_LISTING_NODES; or else the root.
    node: u32,
    node_kind: tw_node_kind,
    status: tw_status,
    op: tw_op,
    why: tw_halt_reason,
}

/// Hears of one step.
pub type tw_observe_fn = Option<extern "C" fn(user: *mut c_void, trace: *const tw_trace)>;

/// Makes an observer, for tw_watch. `release` is optional, and is not called if this fails.
#[unsafe(no_mangle)]
pub extern "C" fn tw_observer_new(
    runtime: Runtime,
    observe: tw_observe_fn,
    user: *mut c_void,
    release: tw_release_fn,
    observer: Option<&mut tw_handle>,
) -> tw_result {
    runtime.make(observer, "observer", |_| {
        let observe = required(observe, "observe")?;
        let callback = Callback { observe, user: User { pointer: user, release } };
        Ok(Object::Watcher(Arc::new(Watcher::Observer(callback))))
    })
}

pub(crate) struct Callback {
    observe: extern "C" fn(*mut c_void, *const tw_trace),
    user: User,
}

/// A callback, for the length of one tick.
pub(crate) struct Reporter<'a> {
    callback: &'a Callback,
    program: &'a Program,
    /// The game's number for a lone agent.
    lone: Option<AgentId>,
    id: tw_id,
    arena: Bump,
}

/// The parts of a [`tw_trace`] that its kind uses.
#[derive(Default)]
struct Parts<'a> {
    node: Option<NodeId>,
    /// If it is not the node's.
    name: Option<&'a str>,
    value: Option<&'a Value>,
    status: Option<Status>,
    op: tw_op,
    why: Option<Halt>,
}

impl<'a> Reporter<'a> {
    pub fn new(callback: &'a Callback, program: &'a Program, lone: Option<AgentId>) -> Self {
        Self { callback, program, lone, id: 0, arena: Bump::new() }
    }

    fn report(&mut self, kind: tw_trace_kind, parts: Parts) {
        let node = parts.node.and_then(|id| self.program.node(id)).unwrap_or(self.program.root());
        let kind = match (kind, node.kind()) {
            (TW_TRACE_STARTED, NodeKind::State) => TW_TRACE_ENTERED,
            (TW_TRACE_HALTED, NodeKind::State) => TW_TRACE_LEFT,
            _ => kind,
        };
        self.arena.reset();
        let trace = tw_trace {
            size: size_of::<tw_trace>(),
            name: Str::keep(&self.arena, parts.name.unwrap_or(node.name())),
            id: self.id,
            value: parts.value.map_or(tw_value::NONE, |value| tw_value::keep(&self.arena, value)),
            kind,
            node: node.id().index() as u32,
            node_kind: kind_code(node.kind()),
            status: status_code(parts.status),
            op: parts.op,
            why: parts.why.map_or(0, halt_reason),
        };
        (self.callback.observe)(self.callback.user.pointer, &trace);
    }
}

impl Observer for Reporter<'_> {
    fn begin(&mut self, agent: AgentRef<'_>, dt: Duration) {
        self.id = self.lone.unwrap_or(agent.id()).to_bits();
        self.report(TW_TRACE_BEGIN, Parts { value: Some(&dt.into()), ..Parts::default() });
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        let at = |node| Parts { node: Some(node), ..Parts::default() };
        let named = |node, name, value| Parts { node, name: Some(name), value, ..Parts::default() };
        let cause_text;
        let (kind, parts) = match *trace {
            Trace::Started { node } => (TW_TRACE_STARTED, at(node)),
            Trace::Finished { node, status } => {
                (TW_TRACE_FINISHED, Parts { status: Some(status), ..at(node) })
            }
            Trace::Halted { node, why } => (TW_TRACE_HALTED, Parts { why: Some(why), ..at(node) }),
            Trace::Suspended { node, .. } => (TW_TRACE_SUSPENDED, at(node)),
            Trace::Called { node, name, how, status } => {
                let op = match how {
                    HostCall::Start => TW_OP_START,
                    HostCall::Resume => TW_OP_RESUME,
                    _ => TW_OP_CHECK,
                };
                (TW_TRACE_CALLED, Parts { name: Some(name), op, status: Some(status), ..at(node) })
            }
            Trace::Queried { node, name, value } => {
                (TW_TRACE_QUERIED, named(Some(node), name, Some(value)))
            }
            Trace::Noted { node, name, value } => {
                (TW_TRACE_NOTED, named(Some(node), name, Some(value)))
            }
            Trace::Assigned { node, variable, value } => {
                let name = self.program.variable(variable).map_or("", |it| it.name());
                (TW_TRACE_ASSIGNED, named(Some(node), name, Some(value)))
            }
            Trace::Received { event } => (TW_TRACE_RECEIVED, named(None, event, None)),
            Trace::Emitted { node, event } => (TW_TRACE_EMITTED, named(Some(node), event, None)),
            Trace::Field { name, value } => (TW_TRACE_FIELD, named(None, name, Some(value))),
            Trace::Fault { node, cause } => {
                cause_text = cause.to_string();
                (TW_TRACE_FAULT, named(Some(node), &cause_text, None))
            }
            _ => return,
        };
        self.report(kind, parts);
    }

    fn end(&mut self, _: AgentRef<'_>, status: Status) {
        self.report(TW_TRACE_END, Parts { status: Some(status), ..Parts::default() });
    }
}
