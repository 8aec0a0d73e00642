//! A behavior's variables as the properties `variables/NAME` of its agent.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::init::is_editor_hint;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use tickwood::program::Program;
use tickwood::{FullType, LoadError, Type, Value};

use crate::behavior::{self, TickwoodBehavior};
use crate::leaves::{self, Compiled};
use crate::runner::Runner;
use crate::{files, output, values};

const PREFIX: &str = "variables/";

pub struct Inspector {
    pub runner: Rc<Runner>,
    /// The last version without errors, for an agent that does not run.
    pub described: RefCell<Option<Rc<Compiled>>>,
}

pub fn variable_name(property: &StringName) -> Option<String> {
    property.begins_with(PREFIX).then(|| property.to_string().split_off(PREFIX.len()))
}

impl Inspector {
    /// In the editor, shows the variables and errors anew whenever the behavior changes.
    pub fn follow(
        &self,
        before: Option<Gd<TickwoodBehavior>>,
        after: Option<Gd<TickwoodBehavior>>,
    ) {
        self.described.take();
        if !is_editor_hint() {
            return;
        }
        for method in ["notify_property_list_changed", "update_configuration_warnings"] {
            let refresh = self.runner.node().callable(method);
            if let Some(before) = &before {
                before.clone().disconnect("changed", &refresh);
            }
            if let Some(after) = &after {
                after.clone().connect_flags("changed", &refresh, ConnectFlags::DEFERRED);
            }
            refresh.call_deferred(&[]);
        }
    }

    fn describe(&self) -> Result<(), LoadError> {
        let Some(resource) = self.runner.behavior.borrow().clone() else { return Ok(()) };
        let script = self.runner.node().get_parent().and_then(|actor| actor.get_script());
        let document = files::load(&behavior::source(&resource)).document?;
        let compiled = leaves::compile(&document, None, script.as_ref())?;
        self.described.replace(Some(Rc::new(compiled)));
        Ok(())
    }

    fn compiled(&self) -> Option<Rc<Compiled>> {
        if !self.runner.has_started() && self.described.borrow().is_none() {
            _ = self.describe();
        }
        self.runner.compiled().or_else(|| self.described.borrow().clone())
    }

    pub fn problems(&self) -> Vec<String> {
        if self.runner.behavior.borrow().is_none() {
            return vec!["Give the agent a behavior: a `.tw` file.".into()];
        }
        let error = self.describe().err();
        error.iter().flat_map(LoadError::diagnostics).map(output::describe).collect()
    }

    /// Only a value that has been set is stored, so the others follow the file.
    pub fn properties(&self) -> Vec<PropertyInfo> {
        if !self.runner.has_started() {
            _ = self.describe();
        }
        let compiled = self.runner.compiled().or_else(|| self.described.borrow().clone());
        let mut stored = self.runner.starting_values.borrow().clone();
        let mut properties = Vec::new();
        if let Some(program) = compiled.as_deref().map(Compiled::program) {
            for variable in program.variables().filter(|it| !it.is_local() && !it.is_shared()) {
                let usage = match stored.remove(variable.name()) {
                    Some(_) => PropertyUsageFlags::DEFAULT,
                    None => PropertyUsageFlags::EDITOR,
                };
                properties.push(property(
                    variable.name(),
                    field(variable.full_type(), program),
                    usage,
                ));
            }
        }
        // While the file has errors, or lacks a variable for a moment, the scene keeps its values.
        for (name, value) in stored {
            let field =
                Field { ty: value.get_type(), hint: PropertyHint::NONE, detail: String::new() };
            properties.push(property(&name, field, PropertyUsageFlags::STORAGE));
        }
        properties
    }

    /// The current value of an agent that runs, and else the starting value.
    pub fn get(&self, name: &str) -> Option<Variant> {
        let current = self.runner.compiled().and_then(|compiled| {
            let variable = compiled.program().variable_named(name)?;
            Some(self.shown(&self.runner.value(variable)?, &compiled))
        });
        let stored = || self.runner.starting_values.borrow().get(name).cloned();
        current.or_else(stored).or_else(|| self.initial(name))
    }

    pub fn initial(&self, name: &str) -> Option<Variant> {
        let compiled = self.compiled()?;
        Some(self.shown(compiled.program().variable_named(name)?.initial(), &compiled))
    }

    pub fn set(&self, name: &str, value: &Variant) {
        if self.runner.has_started() {
            self.runner.set_variable(name, value);
        } else if self.is_edited_here() && self.initial(name).as_ref() == Some(value) {
            self.runner.starting_values.borrow_mut().remove(name);
        } else {
            self.runner.starting_values.borrow_mut().insert(name.into(), value.clone());
        }
    }

    /// Whether the open scene is the one that made the node. If it has the node from another scene,
    /// even the file's own value must be stored, since that scene may have a different one.
    fn is_edited_here(&self) -> bool {
        let node = self.runner.node();
        if !is_editor_hint() || !node.is_inside_tree() {
            return false;
        }
        let root = node.get_tree().get_edited_scene_root();
        let Some(root) = root.filter(|root| node.get_owner().as_ref() == Some(root)) else {
            return false;
        };
        let path = root.get_scene_file_path();
        let saved = (!path.is_empty()).then(|| try_load::<PackedScene>(&path).ok()).flatten();
        saved.is_none_or(|mut it| {
            it.call("get_state", &[]).call("get_base_scene_state", &[]).is_nil()
        })
    }

    /// A member is its name, which stays true when its enum is reordered, and an entity a path.
    fn shown(&self, value: &Value, compiled: &Compiled) -> Variant {
        match value {
            Value::Enum(member) => member.name().to_variant(),
            Value::Entity(entity) => {
                let agent = self.runner.node();
                let node = values::object(*entity).and_then(|it| it.try_cast::<Node>().ok());
                let node = node.filter(|it| it.is_inside_tree() && agent.is_inside_tree());
                node.map(|it| agent.get_path_to(&it)).unwrap_or_default().to_variant()
            }
            Value::List(list) => list
                .values()
                .iter()
                .map(|it| self.shown(it, compiled))
                .collect::<VarArray>()
                .to_variant(),
            value => compiled.enums.to_godot(value),
        }
    }
}

/// How the Inspector edits a type.
struct Field {
    ty: VariantType,
    hint: PropertyHint,
    detail: String,
}

fn field(ty: &FullType, program: &Program) -> Field {
    let plain = |ty| Field { ty, hint: PropertyHint::NONE, detail: String::new() };
    if let Some(item) = ty.item() {
        let Field { ty, hint, detail } = field(&item, program);
        let detail = format!("{}/{}:{detail}", ty.ord(), hint.ord());
        return Field { ty: VariantType::ARRAY, hint: PropertyHint::TYPE_STRING, detail };
    }
    match ty.ty() {
        Type::Bool => plain(VariantType::BOOL),
        Type::Int => plain(VariantType::INT),
        Type::Float => plain(VariantType::FLOAT),
        Type::Duration => Field { detail: "suffix:s".into(), ..plain(VariantType::FLOAT) },
        Type::Vec2 => plain(VariantType::VECTOR2),
        Type::Vec3 => plain(VariantType::VECTOR3),
        Type::Entity => plain(VariantType::NODE_PATH),
        Type::Enum => {
            let members = program.members(ty.enum_name().unwrap_or_default());
            let detail = members.iter().map(|it| it.name()).collect::<Vec<_>>().join(",");
            Field { ty: VariantType::STRING, hint: PropertyHint::ENUM, detail }
        }
        _ => plain(VariantType::STRING),
    }
}

fn property(name: &str, field: Field, usage: PropertyUsageFlags) -> PropertyInfo {
    PropertyInfo {
        variant_type: field.ty,
        class_name: StringName::default(),
        property_name: StringName::from(&format!("{PREFIX}{name}")),
        hint_info: PropertyHintInfo { hint: field.hint, hint_string: GString::from(&field.detail) },
        usage,
    }
}
