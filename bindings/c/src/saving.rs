//! Snapshots, hashes and copies for a rollback.

use std::ffi::c_void;
use std::ptr;

use tickwood::{Entity, Report};

use crate::agents::{Members, Target};
use crate::error::tw_result;
use crate::objects::wrong_kind;
use crate::pointers::{Str, required};
use crate::population::tw_id;
use crate::runtime::{Runtime, tw_handle, tw_runtime};
use crate::value::tw_bytes;

/// What a restore or a reload kept, dropped and guessed.
#[repr(C)]
pub struct tw_report {
    size: usize,
    /// A few lines for people.
    text: Str<'static>,
    /// An object with the fields that docs/saving.md lists.
    json: Str<'static>,
    /// Whether nothing was dropped or guessed.
    is_complete: bool,
}

/// Gives the new id of an entity.
pub type tw_remap_fn = Option<extern "C" fn(user: *mut c_void, entity: u64) -> u64>;

/// Saves one agent or a whole population. The bytes are the same in every language.
#[unsafe(no_mangle)]
pub extern "C" fn tw_save(
    runtime: Runtime,
    agents: tw_handle,
    id: tw_id,
    snapshot: Option<&mut tw_bytes>,
) -> tw_result {
    runtime.run(|runtime| {
        let out = required(snapshot, "snapshot")?;
        let bytes = match runtime.objects.agents(agents)?.target(id)? {
            Target::All(population) => population.save(),
            one => one.view()?.save(),
        };
        *out = runtime.give("save", |arena| tw_bytes::keep(arena, &bytes));
        Ok(())
    })
}

/// A hash of all that a snapshot would hold, for peers with the same release to compare.
#[unsafe(no_mangle)]
pub extern "C" fn tw_state_hash(
    runtime: Runtime,
    agents: tw_handle,
    id: tw_id,
    hash: Option<&mut u64>,
) -> tw_result {
    runtime.run(|runtime| {
        *required(hash, "hash")? = match runtime.objects.agents(agents)?.target(id)? {
            Target::All(population) => population.state_hash(),
            one => one.view()?.state_hash(),
        };
        Ok(())
    })
}

/// Passes each entity in variables, events and memory through `map`, for a game whose ids change
/// when it loads. For one agent of a population, shared variables are left out.
#[unsafe(no_mangle)]
pub extern "C" fn tw_remap_entities(
    runtime: Runtime,
    agents: tw_handle,
    id: tw_id,
    map: tw_remap_fn,
    user: *mut c_void,
) -> tw_result {
    runtime.run(|runtime| {
        let map = required(map, "map")?;
        let map = |entity: Entity| Entity(map(user, entity.0));
        match runtime.objects.agents(agents)?.target(id)? {
            Target::Lone(agent) => agent.remap_entities(map),
            Target::All(population) => population.remap_entities(map),
            one => one.view_mut()?.remap_entities(map),
        }
        Ok(())
    })
}

/// Makes an agent or a population the same as another, in the room that it has: a rollback.
/// Nothing is halted.
#[unsafe(no_mangle)]
pub extern "C" fn tw_clone_from(runtime: Runtime, to: tw_handle, from: tw_handle) -> tw_result {
    runtime.run(|runtime| {
        let mut target = runtime.objects.agents(to)?;
        if to == from {
            return Ok(());
        }
        let source = runtime.objects.agents(from)?;
        match (&mut target.members, &source.members) {
            (Members::Lone(to), Members::Lone(from)) => to.clone_from(from),
            (Members::Many(to), Members::Many(from)) => to.clone_from(from),
            (Members::Lone(_), _) => return Err(wrong_kind("a population", "an agent")),
            (Members::Many(_), _) => return Err(wrong_kind("an agent", "a population")),
        }
        target.library.clone_from(&source.library);
        Ok(())
    })
}

pub(crate) fn give_report(
    runtime: &tw_runtime,
    function: &'static str,
    report: &Report,
    out: Option<&mut *const tw_report>,
) {
    let Some(out) = out else { return };
    let json = serde_json::to_string(report).expect("a report is plain data");
    *out = runtime.give(function, |arena| {
        ptr::from_mut(arena.alloc(tw_report {
            size: size_of::<tw_report>(),
            text: Str::keep(arena, &report.to_string()),
            json: Str::keep(arena, &json),
            is_complete: report.is_complete(),
        }))
    });
}
