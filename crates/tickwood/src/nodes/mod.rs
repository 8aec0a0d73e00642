//! The built-in nodes. Each is declared once, as a [`Builtin`], and listed here with its id.

mod check;
mod constant;
mod cooldown;
mod disabled;
mod emit;
mod ensure;
mod guard;
mod id;
mod limit;
mod lists;
mod machine;
mod on_event;
mod ordered;
mod parallel;
mod reactive;
mod repeat;
mod result;
mod sensor;
mod sequence;
mod set;
mod slot;
mod stopping;
mod suspend;
mod timeout;
mod wait;

pub(crate) use disabled::DISABLED;
pub(crate) use emit::EMIT;
pub(crate) use machine::{MACHINE, STATE};
pub(crate) use ordered::{WEIGHT, misplaced_weight};
pub(crate) use parallel::parallel_needs;
pub(crate) use repeat::is_endless;
pub(crate) use sequence::SEQUENCE;
pub(crate) use set::SET;
pub(crate) use slot::SLOT_CALL;
pub(crate) use stopping::misplaced_wind_down;
pub(crate) use suspend::SUSPEND;
pub(crate) use timeout::polite_deadline;

// Catalogs list them in this order. A new one goes last, so that the others keep their numbers.
id::list_builtins! {
    /// `sequence`
    Sequence = sequence::SEQUENCE,
    /// `selector`
    Selector = sequence::SELECTOR,
    /// `reactive_sequence`
    ReactiveSequence = reactive::REACTIVE_SEQUENCE,
    /// `reactive_selector`
    ReactiveSelector = reactive::REACTIVE_SELECTOR,
    /// `parallel`
    Parallel = parallel::PARALLEL,
    /// `race`
    Race = parallel::RACE,
    /// `random_selector`
    RandomSelector = ordered::RANDOM_SELECTOR,
    /// `random_sequence`
    RandomSequence = ordered::RANDOM_SEQUENCE,
    /// `utility_selector`
    UtilitySelector = ordered::UTILITY_SELECTOR,
    /// `machine`
    Machine = machine::MACHINE,
    /// `guard`
    Guard = guard::GUARD,
    /// `invert`
    Invert = result::INVERT,
    /// `force_success`
    ForceSuccess = result::FORCE_SUCCESS,
    /// `force_failure`
    ForceFailure = result::FORCE_FAILURE,
    /// `repeat`
    Repeat = repeat::REPEAT,
    /// `retry`
    Retry = repeat::RETRY,
    /// `cooldown`
    Cooldown = cooldown::COOLDOWN,
    /// `timeout`
    Timeout = timeout::TIMEOUT,
    /// `limit`
    Limit = limit::LIMIT,
    /// `sensor`
    Sensor = sensor::SENSOR,
    /// `ensure`
    Ensure = ensure::ENSURE,
    /// `weight`
    Weight = ordered::WEIGHT,
    /// `check`
    Check = check::CHECK,
    /// `set`
    Set = set::SET,
    /// `wait`
    Wait = wait::WAIT,
    /// `wait_until`
    WaitUntil = wait::WAIT_UNTIL,
    /// `wait_for`
    WaitFor = wait::WAIT_FOR,
    /// `emit`
    Emit = emit::EMIT,
    /// `succeed`
    Succeed = constant::SUCCEED,
    /// `fail`
    Fail = constant::FAIL,
    /// `hold`
    Hold = constant::HOLD,
    /// `for_each`
    ForEach = lists::FOR_EACH,
    /// `pick_best`
    PickBest = lists::PICK_BEST,
    /// `on_event`
    OnEvent = on_event::ON_EVENT,
    /// `commit`
    Commit = stopping::COMMIT,
    /// `wind_down`
    WindDown = stopping::WIND_DOWN,
    /// `suspend`
    Suspend = suspend::SUSPEND,
    /// `disabled`
    Disabled = disabled::DISABLED,
}

/// What nearly every node's file needs.
mod prelude {
    pub(crate) use crate::ir::{
        Builtin, CellKind, ChildLayout, Control, Emitter, Entry, Exits, Field, Node, Operation,
        Param, Pc, Program, Role, Stops, Wake, decision_if,
    };
    pub(crate) use crate::{Halt, Status, Type};
}
