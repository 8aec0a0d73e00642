//! The engine's side of a script leaf, and how conditions and queries are asked.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use godot::prelude::*;
use tickwood::library::{Args, DynamicNode};
use tickwood::{Call, Diagnostic, Halt, List, Notes, Status, Type, Value, context};

use super::leaf::{Code, Leaf, Method, Parameter};
use super::{Compiled, Runs, action};
use crate::runner::Runner;
use crate::script::{self, Coroutine};
use crate::values;

context!(pub Host = for<'a> Scene<'a>);

/// What an agent's leaves work on.
pub struct Scene<'a> {
    pub runner: &'a Runner,
    pub compiled: &'a Compiled,
    pub actor: &'a Actor,
    pub objects: &'a Objects,
}

pub struct Actor {
    pub id: InstanceId,
    pub node: Variant,
}

/// What an agent holds in Godot. No script can reach this, so it stays borrowed while they run.
#[derive(Default)]
pub struct Objects {
    /// The object of each condition or query class, by the leaf's number.
    pub askers: RefCell<HashMap<usize, Instance>>,
    pub runs: RefCell<Runs>,
}

/// An object of a leaf class.
pub struct Instance {
    pub object: Variant,
    /// The argument that each parameter was last set to.
    pub arguments: Vec<Value>,
}

/// The leaf with this number in the [`Compiled`]. Godot's objects cannot be put in a library.
pub struct ScriptNode(pub usize);

impl DynamicNode<Scene<'_>> for ScriptNode {
    fn check(&self, scene: &Scene, args: Args, _: &mut Notes) -> bool {
        let answer = scene.ask(self.0, args, script::name!("_check")).and_then(|answer| {
            answer.try_to().map_err(|_| format!("it returned `{answer}`, not a `bool`"))
        });
        answer.unwrap_or_else(|cause| {
            if !cause.is_empty() {
                scene.runner.fault(scene.blame(self.0, &cause));
            }
            false
        })
    }

    fn query(&self, scene: &Scene, args: Args, _: &mut List) -> Value {
        let Some(ty) = &scene.compiled.leaves[self.0].result else { return false.into() };
        let answer = scene.ask(self.0, args, script::name!("_query"));
        answer.and_then(|it| scene.compiled.enums.to_value(&it, ty)).unwrap_or_else(|cause| {
            scene.runner.fault_in_query((!cause.is_empty()).then(|| scene.blame(self.0, &cause)));
            // A value of the wrong type is how a query fails the node that asked it.
            if ty.ty() == Type::Bool { Value::Int(0) } else { Value::Bool(false) }
        })
    }

    fn act(&self, scene: &mut Scene, args: Args, call: &mut Call) -> Status {
        action::tick(scene, &scene.compiled.leaves[self.0].leaf, args, call)
    }

    fn halt(&self, scene: &mut Scene, why: Halt, call: &mut Call) {
        action::halt(scene, &scene.compiled.leaves[self.0].leaf, why, call);
    }
}

impl Scene<'_> {
    fn ask(&self, number: usize, args: Args, method: &StringName) -> Result<Variant, String> {
        let leaf = &self.compiled.leaves[number].leaf;
        self.check_alive(leaf, &args)?;
        let answer = self.runner.lend(&mut { args }, || match &leaf.code {
            Code::Method(method) => self.call_method(leaf, method, &args, 0.0),
            Code::Class(class) => {
                let mut askers = self.objects.askers.borrow_mut();
                let instance = match askers.entry(number) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(room) => room.insert(self.instantiate(class)?),
                };
                self.set_parameters(leaf, instance, &args)?;
                script::call(&instance.object, method, &[])
            }
        })?;
        match Coroutine::adopt(&answer, &self.actor.node) {
            Some(_) => Err("only an action can `await`; return a `Tickwood.Status`".into()),
            None => Ok(answer),
        }
    }

    /// A condition or query is not told which node asks, so this points to where it is first used.
    fn blame(&self, number: usize, cause: &str) -> Diagnostic {
        let name = &self.compiled.leaves[number].leaf.name;
        let names_it = |text: String| crate::files::words(&text).contains(name.as_str());
        let first = self.compiled.program().nodes().find_map(|node| {
            if names_it(node.to_string()) {
                return node.place();
            }
            node.transitions().find(|it| names_it(it.to_string()))?.place()
        });
        let (source, span) = first.unzip();
        failure(name, cause).at(source, span.unwrap_or_default())
    }

    pub(super) fn check_alive(&self, leaf: &Leaf, args: &[Value]) -> Result<(), String> {
        if self.runner.has_left_actor.get() && !self.actor.id.lookup_validity() {
            return Err("its actor was freed".into());
        }
        let is_freed =
            |(it, value): &(&Parameter, &Value)| !it.is_out && values::holds_freed(value);
        match leaf.params.iter().zip(args).find(is_freed) {
            Some((parameter, _)) if !leaf.takes_freed => Err(format!(
                "`{}` holds an object that was freed; `IsValid` can guard against that",
                parameter.name
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn call_method(
        &self,
        leaf: &Leaf,
        method: &Method,
        args: &[Value],
        delta: f64,
    ) -> Result<Variant, String> {
        let mut given = Vec::new();
        for (parameter, value) in leaf.params.iter().zip(args) {
            given.push(self.argument(parameter, value)?);
        }
        if let Some(index) = method.delta_at {
            given.insert(index, delta.to_variant());
        }
        script::call(&self.actor.node, &method.name, &given)
    }

    pub(super) fn instantiate(&self, class: &Variant) -> Result<Instance, String> {
        let object = script::call(class, script::name!("new"), &[])?;
        if object.is_nil() {
            return Err("its script has errors".into());
        }
        set(&object, script::name!("actor"), self.actor.node.clone())?;
        set(&object, script::name!("agent"), self.runner.node().to_variant())?;
        Ok(Instance { object, arguments: Vec::new() })
    }

    /// Sets only those that have changed, which spares calls and leaves alone what the script wrote.
    pub(super) fn set_parameters(
        &self,
        leaf: &Leaf,
        instance: &mut Instance,
        args: &[Value],
    ) -> Result<(), String> {
        if leaf.takes_freed && args.iter().any(values::holds_freed) {
            let alive: Vec<_> = args.iter().map(values::without_freed).collect();
            return self.set_parameters(leaf, instance, &alive);
        }
        if instance.arguments == args {
            return Ok(());
        }
        for (index, (parameter, value)) in leaf.params.iter().zip(args).enumerate() {
            if instance.arguments.get(index) != Some(value) {
                set(&instance.object, &parameter.property, self.argument(parameter, value)?)?;
            }
        }
        instance.arguments = args.to_vec();
        Ok(())
    }

    fn argument(&self, parameter: &Parameter, value: &Value) -> Result<Variant, String> {
        let adapted = parameter.ty.adapt(self.compiled.enums.to_godot(value));
        adapted.map_err(|cause| format!("`{}` {cause}", parameter.name))
    }
}

fn set(object: &Variant, property: &StringName, value: Variant) -> Result<(), String> {
    script::call(object, script::name!("set"), &[property.to_variant(), value]).map(drop)
}

pub(super) fn failure(name: &str, cause: &str) -> Diagnostic {
    Diagnostic::warning("fault", format!("`{name}` failed: {cause}"))
}
