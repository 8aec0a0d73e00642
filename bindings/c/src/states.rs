//! Which states agents are in, and which they have entered and left.

use std::ptr;

use tickwood::observe::StateChange;

use crate::agents::Members;
use crate::error::tw_result;
use crate::pointers::{Str, put, required};
use crate::population::tw_id;
use crate::runtime::{Runtime, tw_handle};

/// An agent has entered or left a state.
#[repr(C)]
pub struct tw_state_change {
    size: usize,
    /// NULL after the last.
    next: *const tw_state_change,
    state: Str<'static>,
    agent_index: u32,
    /// The state's number in TW_LISTING_NODES, of the behavior that the agent had then.
    node: u32,
    is_entered: bool,
}

/// Whether any of one agent's machines is in a state with this name.
#[unsafe(no_mangle)]
pub extern "C" fn tw_in_state(
    runtime: Runtime,
    agents: tw_handle,
    id: tw_id,
    state: Str,
    is_in: Option<&mut bool>,
) -> tw_result {
    runtime.run(|runtime| {
        let state = state.required("state")?;
        let found = runtime.objects.agents(agents)?.target(id)?.view()?.in_state(state);
        *required(is_in, "is_in")? = found;
        Ok(())
    })
}

/// Whether to keep each state that is entered or left, for tw_take_state_changes. Unlike an
/// observer, this lets agents sleep and be batched. It is off at first, and after a restore.
#[unsafe(no_mangle)]
pub extern "C" fn tw_log_states(runtime: Runtime, agents: tw_handle, is_on: bool) -> tw_result {
    runtime.run(|runtime| {
        match &mut runtime.objects.agents(agents)?.members {
            Members::Lone(agent) => agent.log_states(is_on),
            Members::Many(population) => population.log_states(is_on),
        }
        Ok(())
    })
}

/// Empties that log, and gives its oldest entry or NULL. Call it before a despawned agent's index
/// is used again.
#[unsafe(no_mangle)]
pub extern "C" fn tw_take_state_changes(
    runtime: Runtime,
    agents: tw_handle,
    first: Option<&mut *const tw_state_change>,
) -> tw_result {
    runtime.run(|runtime| {
        let first = required(first, "first")?;
        *first = ptr::null();
        let mut agents = runtime.objects.agents(agents)?;
        runtime.give("take_state_changes", |arena| {
            let mut end = Some(first);
            let append = |change: StateChange| {
                let entry = arena.alloc(tw_state_change {
                    size: size_of::<tw_state_change>(),
                    next: ptr::null(),
                    state: Str::keep(arena, change.state().name()),
                    agent_index: change.agent_index() as u32,
                    node: change.state().id().index() as u32,
                    is_entered: change.is_entered(),
                });
                put(end.take(), ptr::from_mut(entry).cast_const());
                end = Some(&mut entry.next);
            };
            match &mut agents.members {
                Members::Lone(agent) => agent.take_state_changes(append),
                Members::Many(population) => population.take_state_changes(append),
            }
        });
        Ok(())
    })
}
