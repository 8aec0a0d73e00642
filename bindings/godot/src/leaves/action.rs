//! Starts, resumes and halts a script's action.

use std::collections::BTreeMap;

use godot::prelude::*;
use tickwood::library::{Args, RawMemory};
use tickwood::{Call, Halt, Status};

use super::leaf::{Code, Leaf, Returns};
use super::node::{Instance, Scene, failure};
use crate::script::{self, Coroutine};
use crate::statics::{ScriptStatus, halt_number};

/// What an agent's running actions hold in Godot. Each one's memory is the number of its run here,
/// so it follows its node through a reload. A method that is not at an `await` needs none, and has 0.
#[derive(Default)]
pub struct Runs {
    running: BTreeMap<u64, Run>,
    /// What `_save` gave for the runs that a restore brought, until they go on.
    restored: BTreeMap<u64, Variant>,
    pub last_number: u64,
}

#[derive(Default)]
struct Run {
    instance: Option<Instance>,
    waiting: Option<Coroutine>,
    /// Whether a class's `_start` has yet to return.
    is_starting: bool,
    /// What to call `_restore` with, in place of `_start`.
    saved: Option<Variant>,
}

impl Runs {
    pub fn restored(restored: BTreeMap<u64, Variant>, last_number: u64) -> Self {
        Self { running: BTreeMap::new(), restored, last_number }
    }

    /// What each running class wants saved. One that is still in its `_start` will start again.
    pub fn save(&self) -> Result<BTreeMap<u64, Variant>, String> {
        let mut saved = self.restored.clone();
        for (&number, run) in self.running.iter().filter(|(_, run)| !run.is_starting) {
            let Some(instance) = &run.instance else { continue };
            saved.insert(number, script::call(&instance.object, script::name!("_save"), &[])?);
        }
        saved.retain(|_, it| !it.is_nil());
        Ok(saved)
    }
}

pub fn memory() -> RawMemory {
    // Saves hold the layout, which tells this memory from a Rust or C action's.
    const LAYOUT: u64 = u64::from_le_bytes(*b"GDScript");
    RawMemory::new(8).with_layout(LAYOUT)
}

fn number(call: &mut Call) -> u64 {
    call.memory().first_chunk().copied().map_or(0, u64::from_le_bytes)
}

pub fn tick(scene: &Scene, leaf: &Leaf, args: Args, call: &mut Call) -> Status {
    let mut runs = scene.objects.runs.borrow_mut();
    let mut number = number(call);
    let mut run = runs.running.remove(&number).unwrap_or_default();
    run.saved = runs.restored.remove(&number);
    let was_running = !call.is_starting();
    let delta = call.dt().as_secs_f64();
    let outcome = scene.runner.lend(call, || advance(scene, leaf, &mut run, args, delta));
    let outcome =
        outcome.and_then(|status| write_out(scene, leaf, &mut run, args, call).map(|()| status));
    match outcome {
        Ok(Status::Running) if run.instance.is_some() || run.waiting.is_some() => {
            if number == 0 {
                runs.last_number = runs.last_number.wrapping_add(1);
                number = runs.last_number;
                call.memory().copy_from_slice(&number.to_le_bytes());
            }
            runs.running.insert(number, run);
            Status::Running
        }
        Ok(status) => status,
        Err(cause) if cause.is_empty() => Status::Failure,
        Err(cause) => {
            report(scene, leaf, &cause, call);
            if was_running || run.instance.is_some() {
                stop(scene, leaf, run, Halt::Fault, call);
            }
            Status::Failure
        }
    }
}

fn advance(
    scene: &Scene,
    leaf: &Leaf,
    run: &mut Run,
    args: Args,
    delta: f64,
) -> Result<Status, String> {
    scene.check_alive(leaf, &args)?;
    if let Code::Class(class) = &leaf.code {
        match &mut run.instance {
            Some(instance) => scene.set_parameters(leaf, instance, &args)?,
            None => {
                let mut instance = scene.instantiate(class)?;
                scene.set_parameters(leaf, &mut instance, &args)?;
                run.instance = Some(instance);
                run.is_starting = true;
            }
        }
    }
    loop {
        let returned = match &run.waiting {
            Some(coroutine) => coroutine.poll()?,
            None => call_next(scene, leaf, run, args, delta)?,
        };
        let Some(returned) = returned else { return Ok(Status::Running) };
        run.waiting = None;
        if !std::mem::take(&mut run.is_starting) {
            return status(leaf, &returned);
        }
    }
}

/// Gives nothing if the function has come to an `await`.
fn call_next(
    scene: &Scene,
    leaf: &Leaf,
    run: &mut Run,
    args: Args,
    delta: f64,
) -> Result<Option<Variant>, String> {
    let owner = run.instance.as_ref().map_or(&scene.actor.node, |it| &it.object);
    let returned = match (&leaf.code, &run.instance) {
        (Code::Method(method), None) => scene.call_method(leaf, method, &args, delta),
        _ if !run.is_starting => script::call(owner, script::name!("_tick"), &[delta.to_variant()]),
        _ => match run.saved.take() {
            Some(saved) => script::call(owner, script::name!("_restore"), &[saved]),
            None => script::call(owner, script::name!("_start"), &[]),
        },
    }?;
    run.waiting = Coroutine::adopt(&returned, owner);
    Ok(run.waiting.is_none().then_some(returned))
}

fn status(leaf: &Leaf, returned: &Variant) -> Result<Status, String> {
    if matches!(leaf.returns, Returns::Nothing) {
        return Ok(Status::Success);
    }
    let status = returned.try_to::<ScriptStatus>();
    status.map(|it| it.0).map_err(|_| format!("it returned `{returned}`, not a `Tickwood.Status`"))
}

/// Copies each `out_` variable of a class to the variable that the file chose.
fn write_out(
    scene: &Scene,
    leaf: &Leaf,
    run: &mut Run,
    args: Args,
    call: &mut Call,
) -> Result<(), String> {
    let Some(instance) = &mut run.instance else { return Ok(()) };
    for (index, parameter) in leaf.params.iter().enumerate().filter(|(_, it)| it.is_out) {
        let variable = args.out(index).and_then(|id| scene.compiled.program().variable(id));
        let Some(variable) = variable else { continue };
        let held =
            script::call(&instance.object, script::name!("get"), vslice![parameter.property])?;
        let value = scene.compiled.enums.to_value(&held, variable.full_type())?;
        if value != args[index] {
            call.set_variable(variable.id(), value.clone()).map_err(|error| error.to_string())?;
            instance.arguments[index] = value;
        }
    }
    Ok(())
}

pub fn halt(scene: &Scene, leaf: &Leaf, why: Halt, call: &mut Call) {
    let mut runs = scene.objects.runs.borrow_mut();
    let number = number(call);
    runs.restored.remove(&number);
    stop(scene, leaf, runs.running.remove(&number).unwrap_or_default(), why, call);
}

fn stop(scene: &Scene, leaf: &Leaf, run: Run, why: Halt, call: &mut Call) {
    // First, so that nothing that the hook does can resume it.
    drop(run.waiting);
    let reason = [halt_number(why).to_variant()];
    let heard = scene.runner.lend(call, || match (&run.instance, &leaf.code) {
        (Some(instance), _) => script::call(&instance.object, script::name!("_halt"), &reason),
        (None, Code::Method(method)) => match &method.halt {
            Some(hook) if scene.actor.id.lookup_validity() => {
                script::call(&scene.actor.node, &hook.name, &reason[..hook.takes_reason.into()])
            }
            _ => Ok(Variant::nil()),
        },
        // A restore brought it, and it has not gone on yet.
        (None, Code::Class(_)) => Ok(Variant::nil()),
    });
    if let Some(cause) = heard.err().filter(|it| !it.is_empty()) {
        report(scene, leaf, &cause, call);
    }
}

fn report(scene: &Scene, leaf: &Leaf, cause: &str, call: &Call) {
    let (source, span) = call.node().place().unzip();
    scene.runner.fault(failure(&leaf.name, cause).at(source, span.unwrap_or_default()));
}
