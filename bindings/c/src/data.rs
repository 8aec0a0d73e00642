//! Variables, events, statuses and faults, of lone agents and populations alike.

use std::ptr;

use bumpalo::Bump;
use tickwood::program::{Program, VariableInfo};
use tickwood::{AccessError, List};

use crate::agents::{Members, Target};
use crate::call::{status_code, tw_status};
use crate::error::{Result, tw_diagnostic, tw_result};
use crate::pointers::{Str, array, required};
use crate::population::tw_id;
use crate::runtime::{Runtime, tw_handle};
use crate::value::{Wanted, read_fields, tw_value};

/// Something that failed a node while it ran, such as a division by zero.
#[repr(C)]
pub struct tw_fault {
    size: usize,
    /// With its place, ready to print.
    message: Str<'static>,
    diagnostic: *const tw_diagnostic,
    /// How many faults there were, this one included.
    count: u64,
    agent_index: u32,
    /// The node's number in TW_LISTING_NODES.
    node: u32,
}

/// Reads a variable. For a whole population, it has to be a `shared var`. The texts, members and
/// lists of a thread's last 8 results stay good.
#[unsafe(no_mangle)]
pub extern "C" fn tw_get(
    runtime: Runtime,
    agents: tw_handle,
    id: tw_id,
    name: Str,
    value: Option<&mut tw_value>,
) -> tw_result {
    runtime.run(|runtime| {
        let name = name.required("name")?;
        let found = match runtime.objects.agents(agents)?.target(id)? {
            Target::All(population) => population.shared().value(name)?,
            one => one.view()?.value(name)?,
        };
        *required(value, "value")? = if tw_value::has_pointers(&found) {
            runtime.give_small("get", |arena| tw_value::keep(arena, &found))
        } else {
            tw_value::keep(&Bump::new(), &found)
        };
        Ok(())
    })
}

/// Writes a variable. For a whole population, it has to be a `shared var`.
#[unsafe(no_mangle)]
pub extern "C" fn tw_set(
    runtime: Runtime,
    agents: tw_handle,
    id: tw_id,
    name: Str,
    value: Option<&tw_value>,
) -> tw_result {
    runtime.run(|runtime| {
        let name = name.required("name")?;
        let value = required(value, "value")?;
        let mut agents = runtime.objects.agents(agents)?;
        let list = match agents.target(id)? {
            one @ (Target::Lone(_) | Target::One(..)) if value.is_list() => {
                one.view_mut()?.new_list()
            }
            _ => List::new(),
        };
        let program = agents.program();
        let variable = variable(program, name)?;
        let value = value.read(Wanted::of(variable.full_type(), program), || list)?;
        let variable = variable.id();
        match agents.target(id)? {
            Target::All(population) => Ok(population.shared_mut().set_value(name, value)?),
            one => Ok(one.view_mut()?.set_variable(variable, value)?),
        }
    })
}

/// Sends an event, to be visible in the next tick. The fields are in their declared order. One
/// that is left out, or is TW_TYPE_NONE, has its default. If too many events wait for some agents
/// of a population, the others still get it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_send(
    runtime: Runtime,
    agents: tw_handle,
    id: tw_id,
    event: Str,
    fields: *const tw_value,
    count: usize,
) -> tw_result {
    runtime.run(|runtime| {
        let event = event.required("event")?;
        // SAFETY: C's pointer, with its count.
        let fields = unsafe { array(fields, count, "fields") }?;
        let mut agents = runtime.objects.agents(agents)?;
        let values = read_fields(agents.program(), event, fields)?;
        match agents.target(id)? {
            Target::All(population) => Ok(population.broadcast_with(event, &values[..])?),
            one => Ok(one.view_mut()?.send_with(event, &values[..])?),
        }
    })
}

/// What one agent's root last answered, or TW_IDLE.
#[unsafe(no_mangle)]
pub extern "C" fn tw_get_status(
    runtime: Runtime,
    agents: tw_handle,
    id: tw_id,
    status: Option<&mut tw_status>,
) -> tw_result {
    runtime.run(|runtime| {
        let answer = runtime.objects.agents(agents)?.target(id)?.view()?.status();
        *required(status, "status")? = status_code(answer);
        Ok(())
    })
}

/// The first fault since the last call of this, or NULL if there was none.
#[unsafe(no_mangle)]
pub extern "C" fn tw_take_fault(
    runtime: Runtime,
    agents: tw_handle,
    fault: Option<&mut *const tw_fault>,
) -> tw_result {
    runtime.run(|runtime| {
        let out = required(fault, "fault")?;
        *out = ptr::null();
        let fault = match &mut runtime.objects.agents(agents)?.members {
            Members::Lone(agent) => agent.take_fault(),
            Members::Many(population) => population.take_fault(),
        };
        let Some(fault) = fault else { return Ok(()) };
        *out = runtime.give("take_fault", |arena| {
            ptr::from_mut(arena.alloc(tw_fault {
                size: size_of::<tw_fault>(),
                message: Str::keep(arena, &fault.to_string()),
                diagnostic: tw_diagnostic::keep(arena, &fault.diagnostic(), ptr::null()),
                count: fault.count(),
                agent_index: fault.agent_index() as u32,
                node: fault.node().id().index() as u32,
            }))
        });
        Ok(())
    })
}

/// Gives `to` the value of each `shared var` that `from` has too, by name and type.
#[unsafe(no_mangle)]
pub extern "C" fn tw_copy_shared(runtime: Runtime, to: tw_handle, from: tw_handle) -> tw_result {
    runtime.run(|runtime| {
        let mut target = runtime.objects.agents(to)?;
        if to != from {
            target.shared_mut().copy_from(runtime.objects.agents(from)?.shared());
        }
        Ok(())
    })
}

pub(crate) fn variable<'a>(program: &'a Program, name: &str) -> Result<VariableInfo<'a>> {
    Ok(program.variable_named(name).ok_or_else(|| AccessError::UnknownVariable(name.into()))?)
}
