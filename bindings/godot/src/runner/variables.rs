//! An agent's variables for scripts, also from inside its own leaves.

use std::cell::Cell;
use std::ptr::NonNull;
use std::rc::Rc;

use godot::prelude::*;
use tickwood::library::Args;
use tickwood::program::{VariableId, VariableInfo};
use tickwood::{AgentRef, Call, FullType, Type, Value};

use super::{Change, Command, Live, Runner};
use crate::leaves::Compiled;
use crate::values;

/// What reaches a busy agent's variables.
pub trait Variables {
    fn read(&self, id: VariableId) -> Option<Value>;

    /// False if it can only read.
    fn write(&mut self, _id: VariableId, _value: Value) -> bool {
        false
    }
}

impl Variables for Call<'_, '_> {
    fn read(&self, id: VariableId) -> Option<Value> {
        self.variable(id).ok()
    }

    fn write(&mut self, id: VariableId, value: Value) -> bool {
        self.set_variable(id, value).is_ok()
    }
}

impl Variables for Args<'_> {
    fn read(&self, id: VariableId) -> Option<Value> {
        self.variable(id)
    }
}

impl Variables for AgentRef<'_> {
    fn read(&self, id: VariableId) -> Option<Value> {
        self.variable(id).ok()
    }
}

/// A borrow without its lifetime, which only [`Runner::lend`] makes.
pub(super) struct Lent(NonNull<dyn Variables>);

struct Reclaim<'a>(&'a Cell<Option<Lent>>);

impl Drop for Reclaim<'_> {
    fn drop(&mut self) {
        self.0.set(None);
    }
}

impl Runner {
    /// Lets the scripts that `call` runs reach `variables`, by way of Godot and the node.
    pub fn lend<R>(&self, variables: &mut dyn Variables, call: impl FnOnce() -> R) -> R {
        // SAFETY: only the lifetime changes, and `Reclaim` takes the pointer away before that ends.
        let pointer = unsafe {
            std::mem::transmute::<NonNull<dyn Variables + '_>, NonNull<dyn Variables>>(
                variables.into(),
            )
        };
        self.lent.set(Some(Lent(pointer)));
        let _reclaim = Reclaim(&self.lent);
        call()
    }

    fn with_lent<R>(&self, reach: impl FnOnce(&mut dyn Variables) -> R) -> Option<R> {
        let mut lent = self.lent.take()?;
        // SAFETY: `lend` is further up the stack and holds the borrow, and this is the only copy.
        let outcome = reach(unsafe { lent.0.as_mut() });
        self.lent.set(Some(lent));
        Some(outcome)
    }

    /// Outside the scene it could not find the nodes that its starting values name, so it waits.
    fn is_early(&self) -> bool {
        !self.has_started() && !self.node.is_inside_tree()
    }

    pub fn get_variable(self: &Rc<Self>, name: &str) -> Variant {
        if let Some(value) = self.is_early().then(|| self.early_value(name)).flatten() {
            return value;
        }
        let found = self.start().map_err(String::from).and_then(|compiled| {
            let value = self.value(find(&compiled, name)?).ok_or("the agent is busy")?;
            Ok(compiled.enums.to_godot(&value))
        });
        found.inspect_err(|cause| self.refuse("get_variable", cause)).unwrap_or_default()
    }

    /// What the variable will start at.
    fn early_value(self: &Rc<Self>, name: &str) -> Option<Variant> {
        let given = [&self.next_values, &self.starting_values];
        given.iter().find_map(|it| it.borrow().get(name).cloned()).or_else(|| {
            let compiled = self.behavior_to_run().ok()?;
            let variable = compiled.program().variable_named(name).filter(|it| !it.is_shared())?;
            Some(compiled.enums.to_godot(variable.initial()))
        })
    }

    pub fn value(&self, variable: VariableInfo) -> Option<Value> {
        let waiting = self.changes.borrow().iter().rev().find_map(|change| match change {
            Change::Set { name, value } if name == variable.name() => Some(value.clone()),
            _ => None,
        });
        waiting
            .or_else(|| self.look(|agent| agent.read(variable.id()))?)
            .or_else(|| self.with_lent(|lent| lent.read(variable.id()))?)
    }

    pub fn set_variable(self: &Rc<Self>, name: &str, given: &Variant) {
        if self.is_early() {
            let is_back = self.node.is_node_ready();
            let values = if is_back { &self.next_values } else { &self.starting_values };
            values.borrow_mut().insert(name.into(), given.clone());
            return;
        }
        if self.is_to_be_replaced() && self.postpones(Command::Set(name.into(), given.clone())) {
            return;
        }
        let outcome = self.start().map_err(String::from).and_then(|compiled| {
            let variable = find(&compiled, name)?;
            let value = self.to_value(&compiled, given, variable.full_type());
            self.set_value(variable, value.map_err(|cause| format!("`{name}`: {cause}"))?);
            Ok(())
        });
        outcome.unwrap_or_else(|cause| self.refuse("set_variable", &cause));
    }

    fn set_value(self: &Rc<Self>, variable: VariableInfo, value: Value) {
        let name = variable.name();
        self.changes
            .borrow_mut()
            .retain(|it| !matches!(it, Change::Set { name: set, .. } if set == name));
        // An action may not write a shared variable that the compiler knows of no write to.
        let write = |lent: &mut dyn Variables| lent.write(variable.id(), value.clone());
        if variable.is_shared() || self.with_lent(write) != Some(true) {
            self.changes.borrow_mut().push(Change::Set { name: name.into(), value });
            self.work(|_| ());
        }
    }

    /// A `NodePath` from the agent can stand for an entity, as it does in the Inspector.
    pub(super) fn to_value(
        &self,
        compiled: &Compiled,
        given: &Variant,
        ty: &FullType,
    ) -> Result<Value, String> {
        let given = match (ty.item(), values::array(given)) {
            (Some(item), Some(items)) if item.ty() == Type::Entity => {
                let found = items.iter_shared().map(|it| self.follow_path(&it));
                found.collect::<Result<VarArray, _>>()?.to_variant()
            }
            _ if ty.ty() == Type::Entity => self.follow_path(given)?,
            _ => given.clone(),
        };
        let value = compiled.enums.to_value(&given, ty)?;
        compiled.program().fit(value, ty).map_err(|_| format!("`{ty}` cannot hold `{given}`"))
    }

    fn follow_path(&self, given: &Variant) -> Result<Variant, String> {
        match given.try_to::<NodePath>() {
            Ok(path) if path.is_empty() => Ok(Variant::nil()),
            Ok(path) => {
                let found = self.node.get_node_or_null(&path);
                found.map(|it| it.to_variant()).ok_or(format!("there is no node at `{path}`"))
            }
            Err(_) => Ok(given.clone()),
        }
    }

    pub(super) fn set_starting_values(&self, live: &mut Live) {
        let mut values = self.starting_values.borrow().clone();
        values.extend(self.next_values.take());
        for (name, given) in values {
            let variable = find(&live.compiled, &name);
            match variable.and_then(|it| self.to_value(&live.compiled, &given, it.full_type())) {
                Ok(value) => self.apply(live, Change::Set { name, value }),
                Err(cause) => {
                    self.fault_of_agent(&format!(
                        "the starting value of `{name}` is left out: {cause}"
                    ));
                }
            }
        }
    }
}

fn find<'a>(compiled: &'a Compiled, name: &str) -> Result<VariableInfo<'a>, String> {
    let program = compiled.program();
    program
        .variable_named(name)
        .ok_or_else(|| unknown("variable", name, program.variables().map(|it| it.name())))
}

pub(super) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let hint = tickwood::suggest(name, known).map(|it| format!("; did you mean `{it}`?"));
    format!("the behavior has no {what} named `{name}`{}", hint.unwrap_or_default())
}
