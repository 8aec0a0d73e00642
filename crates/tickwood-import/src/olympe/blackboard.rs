//! Blackboard entries become variables, and `OnEvent` types events.

use std::collections::HashMap;

use tickwood::Type;
use tickwood::catalog::BuiltinId;
use tickwood::document::{Arg, BinaryOp, EventDecl, Expr, Item, Node, VarDecl};

use super::vocabulary::key;
use crate::Result;
use crate::json::Json;
use crate::output::{Output, identifier};
use crate::property::{Properties, Property, whole};
use crate::report::Quoted;

/// One for the whole import, since a subgraph works on its caller's blackboard.
#[derive(Default)]
pub(super) struct Blackboard {
    vars: HashMap<String, KnownVariable>,
    events: HashMap<String, String>,
}

#[derive(Clone, Copy)]
struct KnownVariable {
    /// Its place among the output's items.
    index: usize,
    /// Whether a file gave its type.
    stated: bool,
}

impl Blackboard {
    /// Declares an entry of a file's `blackboard`.
    pub fn declare(&mut self, json: Json, output: &mut Output) -> Result<()> {
        let entry = json.object("a blackboard entry")?;
        let Some((at, name)) = ["key", "name"]
            .iter()
            .find_map(|&field| entry.get(field).and_then(|at| Some((at, at.as_text()?))))
        else {
            return Err(json.error("bad-field", "a blackboard entry has no `key`"));
        };
        if self.vars.contains_key(&*name) {
            return Ok(());
        }
        let value = ["defaultValue", "value", "default"].iter().find_map(|field| entry.get(field));
        let value = value.map(Property::read);
        let stated = entry.text("type");
        let ty = type_named(&stated).unwrap_or_else(|| {
            let ty = value.as_ref().and_then(Property::ty).unwrap_or(Type::Text);
            let message = format!(
                "{} has the unknown type {}, and becomes a {ty}",
                Quoted(&name),
                Quoted(&stated)
            );
            output.report.warn(at.warning("guessed-variable", message));
            if let Some(value) = &value {
                output.report.warn_if_respelled(value, &name, at);
            }
            ty
        });
        let mut var = VarDecl::new("", ty);
        var.shared = entry.text("isGlobal") == "true";
        var.value = value.as_ref().and_then(|value| value.expr(ty));
        var.comments.above = output.comment(&entry.text("description"));
        if let Some(value) =
            value.filter(|value| var.value.is_none() && value.number() != Some(0.0))
        {
            let name = Quoted(&name);
            let value = Quoted(&value.text);
            let message = format!("the default of {name}, {value}, is no {ty} and is dropped");
            output.report.warn(at.warning("dropped-parameter", message));
        }
        self.add(&name, var, true, at, output).map(drop)
    }

    /// Gives `node` the argument of a `check` or a `set`, or gives the reason that it cannot.
    pub fn access(
        &mut self,
        id: BuiltinId,
        node: &mut Node,
        properties: &mut Properties,
        at: Json,
        output: &mut Output,
    ) -> Result<Result<(), &'static str>> {
        let (Some(key), Some(value)) = (properties.get("key"), properties.get("value")) else {
            return Ok(Err("it lacks a `key` or a `value`"));
        };
        let checks = id == BuiltinId::Check;
        let operator = properties.get("operator").or(properties.get("operation"));
        let Some(operator) = operator.map_or(Some(BinaryOp::Equal), |it| comparison(&it.text))
        else {
            return Ok(Err("its operator is unknown"));
        };
        let KnownVariable { index, stated } = match self.vars.get(&*key.text) {
            Some(&known) => known,
            None => {
                KnownVariable { index: self.infer(&key.text, value, at, output)?, stated: false }
            }
        };
        let Item::Var(var) = &mut output.items[index] else { return Ok(Err("it is no variable")) };
        if var.ty == Type::Int && !stated && value.number().is_some_and(|it| whole(it).is_none()) {
            var.ty = Type::Float;
        }
        let numeric = matches!(var.ty, Type::Int | Type::Float);
        if !stated && var.ty != Type::Text {
            output.report.warn_if_respelled(value, &key.text, at);
        }
        let Some(value) = value.expr(if checks && numeric { Type::Float } else { var.ty }) else {
            return Ok(Err("its value is not of the variable's type"));
        };
        if checks && !numeric && !matches!(operator, BinaryOp::Equal | BinaryOp::NotEqual) {
            return Ok(Err("it orders values that are not numbers"));
        }
        if checks {
            node.args.push(Expr::binary(operator, Expr::name(&var.name), value).into());
            properties.by_name.remove("operator");
            properties.by_name.remove("operation");
        } else {
            node.args.push(Arg::named(&var.name, value));
        }
        properties.by_name.remove("key");
        properties.by_name.remove("value");
        Ok(Ok(()))
    }

    fn infer(
        &mut self,
        key: &str,
        value: &Property,
        at: Json,
        output: &mut Output,
    ) -> Result<usize> {
        let int = value.number().and_then(whole).map(|_| Type::Int);
        let mut var = VarDecl::new("", int.or(value.ty()).unwrap_or(Type::Text));
        let message = if key == "AIMode" && var.ty == Type::Int {
            var.value = Some(Expr::literal(1));
            var.comments.above =
                output.comment("1 Idle, 2 Patrol, 3 Combat, 4 Flee, 5 Investigate, 6 Dead");
            "`AIMode` starts at 1 (Idle); Olympe's engine changes it, so now the game must".into()
        } else {
            format!("{} is not on the blackboard; its type is taken from its uses", Quoted(key))
        };
        output.report.warn(at.warning("guessed-variable", message));
        self.add(key, var, false, at, output)
    }

    fn add(
        &mut self,
        key: &str,
        mut var: VarDecl,
        stated: bool,
        at: Json,
        output: &mut Output,
    ) -> Result<usize> {
        var.name = output.name(key, |key| format!("{key}_"), at)?;
        var.span = output.span(at);
        self.vars.insert(key.into(), KnownVariable { index: output.items.len(), stated });
        output.items.push(Item::Var(var));
        Ok(output.items.len() - 1)
    }

    /// The name of the event that files call `wanted`.
    pub fn event(&mut self, wanted: &str, at: Json, output: &mut Output) -> Result<String> {
        if let Some(name) = self.events.get(wanted) {
            return Ok(name.clone());
        }
        let usable = identifier(wanted, "event_");
        if usable != wanted {
            output.warn_renamed(wanted, &usable, at);
        }
        let name = output.event_name(&usable, at)?;
        let mut event = EventDecl::new(&name);
        event.span = output.span(at);
        output.items.push(Item::Event(event));
        self.events.insert(wanted.into(), name.clone());
        Ok(name)
    }
}

fn type_named(name: &str) -> Option<Type> {
    Some(match key(name).as_str() {
        "bool" | "boolean" => Type::Bool,
        "int" | "integer" => Type::Int,
        "float" | "double" => Type::Float,
        "string" | "text" => Type::Text,
        "vector2" | "vec2" => Type::Vec2,
        "vector" | "vector3" | "vec3" => Type::Vec3,
        "entity" | "entityid" | "entityref" => Type::Entity,
        _ => return None,
    })
}

fn comparison(name: &str) -> Option<BinaryOp> {
    Some(match name.trim().to_ascii_lowercase().as_str() {
        "==" | "=" | "equals" | "equal" => BinaryOp::Equal,
        "!=" | "notequals" | "notequal" => BinaryOp::NotEqual,
        ">" | "greaterthan" | "greater" => BinaryOp::Greater,
        "<" | "lessthan" | "less" => BinaryOp::Less,
        ">=" | "greaterorequal" => BinaryOp::GreaterOrEqual,
        "<=" | "lessorequal" => BinaryOp::LessOrEqual,
        _ => return None,
    })
}
