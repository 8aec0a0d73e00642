//! One method or class that behaviors can name, and its declaration.

use godot::prelude::*;
use tickwood::document::{Declaration, Expr, HostKind, Param};
use tickwood::{FullType, Value};

use super::types::ScriptType;
use crate::values::{self, Enums};

pub struct Leaf {
    pub name: String,
    /// A condition, a query or an action.
    pub kind: HostKind,
    /// Whether it is an action that never answers Running. Only tools rely on that.
    pub is_instant: bool,
    pub doc: String,
    /// Without its script's text, as in an export, `is_instant` and `doc` are not known.
    pub has_text: bool,
    pub params: Vec<Parameter>,
    pub returns: Returns,
    /// Whether it gets null for a freed object, which is otherwise a fault.
    pub takes_freed: bool,
    pub code: Code,
}

pub struct Parameter {
    pub name: String,
    /// The variable that takes it, in a class.
    pub property: StringName,
    pub ty: ScriptType,
    pub default: Option<Variant>,
    pub is_out: bool,
}

pub enum Returns {
    Nothing,
    Status,
    Value(ScriptType),
}

pub enum Code {
    /// A method of the actor.
    Method(Method),
    /// The script of a leaf class.
    Class(Variant),
}

pub struct Method {
    pub name: StringName,
    /// Where it takes the time step, among its arguments.
    pub delta_at: Option<usize>,
    pub halt: Option<HaltMethod>,
}

pub struct HaltMethod {
    pub name: StringName,
    pub takes_reason: bool,
}

impl Leaf {
    /// Its declaration, or why it can have none. One in the file may say more than the script does:
    /// that a `float` is a duration, a `String` a member, or what an untyped value is.
    pub fn declare(
        &self,
        in_file: Option<&Declaration>,
        enums: &Enums,
    ) -> Result<Declaration, String> {
        let mut declaration = Declaration::new(self.kind, &self.name);
        for parameter in &self.params {
            let declared =
                in_file.and_then(|it| it.params.iter().find(|it| it.name == parameter.name));
            let ty = choose(&parameter.ty, declared.map(Param::full_type), enums)
                .map_err(|cause| format!("its parameter `{}` {cause}", parameter.name))?;
            let mut param = Param::new(&parameter.name, ty.ty()).with_type(ty.clone());
            param.out = parameter.is_out;
            if !parameter.is_out {
                param.default = self.default(parameter, &ty, enums).map(Expr::literal);
            }
            declaration.params.push(param);
        }
        if let Returns::Value(result) = &self.returns {
            let in_file =
                in_file.filter(|it| matches!(it.kind, HostKind::Condition | HostKind::Query));
            declaration.kind = in_file.map_or(self.kind, |it| it.kind);
            if declaration.kind == HostKind::Query {
                let ty = choose(result, in_file.and_then(|it| it.result.clone()), enums);
                declaration.result = Some(ty.map_err(|cause| format!("its result {cause}"))?);
            }
        }
        declaration.comments.above =
            Vec::from_iter((!self.doc.is_empty()).then(|| self.doc.clone()));
        Ok(declaration)
    }

    /// Godot gives null for a method's default that is not constant, and then there is none here.
    fn default(&self, parameter: &Parameter, ty: &FullType, enums: &Enums) -> Option<Value> {
        let value = enums.to_value(parameter.default.as_ref()?, ty).ok()?;
        // An object's id would mean nothing in a file.
        let is_object =
            |it: &Value| matches!(it, Value::Entity(it) if values::instance_id(*it).is_some());
        let holds_object = match &value {
            Value::List(list) => list.values().iter().any(is_object),
            value => is_object(value),
        };
        (!holds_object).then_some(value)
    }
}

fn choose(ty: &ScriptType, in_file: Option<FullType>, enums: &Enums) -> Result<FullType, String> {
    in_file.filter(|it| ty.can_stand_for(it, enums)).map_or_else(|| ty.in_behavior(), Ok)
}
