//! What a node's callback can do with its `tw_call`.

use std::mem;

use tickwood::library::Args;
use tickwood::program::VariableId;
use tickwood::{AccessError, Call, Children, List, Value};

use crate::call::{HALT_REASONS, status_code, tw_call, tw_halt_reason, tw_status};
use crate::data::variable;
use crate::error::{Error, Result, TW_ERROR_TYPE, tw_result};
use crate::pointers::{Str, array, put, required};
use crate::session::{Host, Reach, Session};
use crate::value::{Wanted, read_fields, tw_value, unless_unknown};

/// Reads one of the agent's variables. Not for conditions and queries, which get them as arguments.
/// The value lasts until the callback returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_call_get(
    call: *const tw_call,
    name: Str,
    value: Option<&mut tw_value>,
) -> tw_result {
    let work = |session: &Session, call: &mut Call, _: Option<&Args>| {
        let found = call.variable(variable(call.program(), name.required("name")?)?.id())?;
        *required(value, "value")? = session.give(|arena| tw_value::keep(arena, &found));
        Ok(())
    };
    // SAFETY: C's `tw_call`.
    unsafe { with_call(call, work) }
}

/// Writes one of the agent's own variables. A `shared var` has to be an `out` parameter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_call_set(
    call: *const tw_call,
    name: Str,
    value: Option<&tw_value>,
) -> tw_result {
    let work = |_: &Session, call: &mut Call, _: Option<&Args>| {
        let variable = variable(call.program(), name.required("name")?)?;
        if variable.is_shared() {
            let name = variable.name();
            let message = format!("`{name}` is a `shared var`; pass it as an `out` parameter");
            return Err(Error::argument(message));
        }
        set(call, variable.id(), required(value, "value")?)
    };
    // SAFETY: C's `tw_call`.
    unsafe { with_call(call, work) }
}

/// Writes the variable that was passed for the `out` parameter at `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_call_set_out(
    call: *const tw_call,
    index: usize,
    value: Option<&tw_value>,
) -> tw_result {
    let work = |_: &Session, call: &mut Call, args: Option<&Args>| {
        let missing = || Error::argument(format!("this call has no `out` argument at {index}"));
        let variable = args.and_then(|args| args.out(index)).ok_or_else(missing)?;
        set(call, variable, required(value, "value")?)
    };
    // SAFETY: C's `tw_call`.
    unsafe { with_call(call, work) }
}

/// Sends an event to this agent, for its next tick. The fields are as for tw_send.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_call_emit(
    call: *const tw_call,
    event: Str,
    fields: *const tw_value,
    count: usize,
) -> tw_result {
    let work = |_: &Session, call: &mut Call, _: Option<&Args>| {
        let event = event.required("event")?;
        // SAFETY: C's pointer, with its count.
        let fields = unsafe { array(fields, count, "fields") }?;
        let values = read_fields(call.program(), event, fields)?;
        if call.emit_with(event, &values[..]) {
            return Ok(());
        }
        Err(unless_unknown(call.program(), event, AccessError::TooManyEvents).into())
    };
    // SAFETY: C's `tw_call`.
    unsafe { with_call(call, work) }
}

/// A number from 0 up to, but not including, 1, from the agent's own generator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_call_random(
    call: *const tw_call,
    number: Option<&mut f64>,
) -> tw_result {
    let work = |_: &Session, call: &mut Call, _: Option<&Args>| {
        let number = required(number, "number")?;
        *number = call.random();
        Ok(())
    };
    // SAFETY: C's `tw_call`.
    unsafe { with_call(call, work) }
}

/// For a condition: notes a value that it compares, so that a recording can say why it was false.
/// If nobody watches the agent, it does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_call_note(
    call: *const tw_call,
    name: Str,
    value: Option<&tw_value>,
) -> tw_result {
    let work = |_: &Session, reach| {
        let Reach::Condition(notes) = reach else { return Err(only("a condition")) };
        // SAFETY: `enter` has taken the reach from the leaf that lent it, for this call alone.
        let Some(notes) = (unsafe { notes.as_mut() }) else { return Ok(()) };
        let name = name.required("name")?;
        notes.note_value(name, &required(value, "value")?.read(Wanted::ANY, List::new)?);
        Ok(())
    };
    // SAFETY: C's `tw_call`.
    unsafe { Session::enter(call, work) }
}

/// For a query: gives its value, which is copied at once. If it does this twice, the last counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_call_return(
    call: *const tw_call,
    value: Option<&tw_value>,
) -> tw_result {
    const MEMBERS_KEPT: usize = 64;
    let work = |session: &Session, reach| {
        let Reach::Query(answer) = reach else { return Err(only("a query")) };
        // SAFETY: `enter` has taken the reach from the leaf that lent it, for this call alone.
        let answer = unsafe { &mut *answer };
        let ty = answer.ty;
        let mut members = session.members.borrow_mut();
        let wanted = Wanted { enum_name: ty.enum_name(), members: &members };
        answer.value = None;
        answer.is_too_long = ty.item().is_some() && value.is_some_and(tw_value::is_too_long);
        let value = required(value, "value")?.read(wanted, || mem::take(answer.spare))?;
        let items = if let Value::List(list) = &value {
            list.values()
        } else {
            std::slice::from_ref(&value)
        };
        for item in items {
            if let Value::Enum(member) = item
                && members.len() < MEMBERS_KEPT
                && !members.contains(member)
            {
                members.push(member.clone());
            }
        }
        let used = value.ty();
        let misfit = || Error::new(TW_ERROR_TYPE, format!("the query gives `{ty}`, not `{used}`"));
        answer.value = Some(value.widened(ty.ty()).ok_or_else(misfit)?);
        Ok(())
    };
    // SAFETY: C's `tw_call`.
    unsafe { Session::enter(call, work) }
}

/// For a decorator or a composite: starts or resumes a child. `status` is optional. When the
/// parent finishes or is halted, the children that still run are halted for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_call_tick_child(
    call: *const tw_call,
    index: usize,
    status: *mut tw_status,
) -> tw_result {
    let work = |children: &mut Children<Host>| {
        let answer = children.tick(index);
        // SAFETY: C's pointer. It is borrowed only now, since callbacks may read what it points to.
        put(unsafe { status.as_mut() }, status_code(Some(answer)));
        Ok(())
    };
    // SAFETY: C's `tw_call`.
    unsafe { with_child(call, index, work) }
}

/// Halts a child, if it is running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_call_halt_child(
    call: *const tw_call,
    index: usize,
    why: tw_halt_reason,
) -> tw_result {
    let work = |children: &mut Children<Host>| {
        let unknown = || Error::argument(format!("{why} is not a reason to halt"));
        children.halt(index, *HALT_REASONS.get(why as usize).ok_or_else(unknown)?);
        Ok(())
    };
    // SAFETY: C's `tw_call`.
    unsafe { with_child(call, index, work) }
}

/// What a child last answered in this run of its parent, or TW_IDLE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_call_child_last(
    call: *const tw_call,
    index: usize,
    status: Option<&mut tw_status>,
) -> tw_result {
    let work = |children: &mut Children<Host>| {
        *required(status, "status")? = status_code(children.last(index));
        Ok(())
    };
    // SAFETY: C's `tw_call`.
    unsafe { with_child(call, index, work) }
}

/// # Safety
///
/// As for [`Session::enter`].
unsafe fn with_call(
    call: *const tw_call,
    work: impl FnOnce(&Session, &mut Call, Option<&Args>) -> Result,
) -> tw_result {
    // SAFETY: `enter` has taken the reach from the leaf that lent it, for this call alone.
    let work = |session: &Session, reach| unsafe {
        match reach {
            Reach::Action(call, args) => work(session, &mut *call, args.as_ref()),
            Reach::Control(children, args) => work(session, &mut (*children).call(), args.as_ref()),
            _ => Err(only("an action, a decorator or a composite")),
        }
    };
    // SAFETY: the caller's promise.
    unsafe { Session::enter(call, work) }
}

/// # Safety
///
/// As for [`Session::enter`].
unsafe fn with_child(
    call: *const tw_call,
    index: usize,
    work: impl FnOnce(&mut Children<Host>) -> Result,
) -> tw_result {
    let work = |session: &Session, reach| {
        let Reach::Control(children, _) = reach else {
            return Err(only("a decorator or a composite that starts or resumes"));
        };
        // SAFETY: `enter` has taken the reach from the leaf that lent it, for this call alone.
        let children = unsafe { &mut *children };
        if index >= children.len() {
            return Err(Error::argument(format!("the node has no child at {index}")));
        }
        let _parent = Parent::step_aside(session);
        work(children)
    };
    // SAFETY: the caller's promise.
    unsafe { Session::enter(call, work) }
}

/// A callback whose children use its `tw_call` meanwhile. Dropping this gives it back.
struct Parent<'a> {
    session: &'a Session,
    call: tw_call,
}

impl<'a> Parent<'a> {
    fn step_aside(session: &'a Session) -> Self {
        let call = session.call.clone();
        session.call.clear();
        session.parents.set(session.parents.get() + 1);
        Self { session, call }
    }
}

impl Drop for Parent<'_> {
    fn drop(&mut self) {
        self.session.parents.set(self.session.parents.get() - 1);
        let call = &self.session.call;
        call.user.swap(&self.call.user);
        call.args.swap(&self.call.args);
        call.arg_count.swap(&self.call.arg_count);
        call.memory.swap(&self.call.memory);
        call.dt.swap(&self.call.dt);
        call.op.swap(&self.call.op);
        call.node.swap(&self.call.node);
        call.child_count.swap(&self.call.child_count);
    }
}

fn only(who: &str) -> Error {
    Error::argument(format!("only {who} can call this function"))
}

fn set(call: &mut Call, variable: VariableId, value: &tw_value) -> Result {
    let list = if value.is_list() { call.new_list() } else { List::new() };
    let program = call.program();
    let wanted =
        program.variable(variable).map_or(Wanted::ANY, |it| Wanted::of(it.full_type(), program));
    let value = value.read(wanted, || list)?;
    Ok(call.set_variable(variable, value)?)
}
