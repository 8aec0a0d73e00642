//! Variables' values as JSON. Durations are milliseconds, like `dt_ms`.

use serde_json::{Value as Json, json};
use tickwood::document::Expr;
use tickwood::program::Program;
use tickwood::{Entity, FullType, List, Type, Value};

const NANOS_PER_MILLI: i64 = 1_000_000;

pub fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(it) => json!(it),
        Value::Int(it) => json!(it),
        Value::Float(it) => json!(it),
        Value::Duration(nanos) if nanos % NANOS_PER_MILLI == 0 => json!(nanos / NANOS_PER_MILLI),
        Value::Duration(nanos) => json!(*nanos as f64 / NANOS_PER_MILLI as f64),
        Value::Text(it) => json!(**it),
        Value::Vec2(it) => json!(it),
        Value::Vec3(it) => json!(it),
        Value::Entity(it) => json!(it.id()),
        Value::Enum(it) => json!(it.name()),
        Value::List(it) => it.values().iter().map(to_json).collect(),
        other => json!(other.to_string()),
    }
}

/// For people. Only a list is cut short.
pub fn shown(value: &Value) -> String {
    match value {
        Value::List(_) => tickwood_inspect::values::brief(value),
        _ => value.to_string(),
    }
}

pub fn from_json(json: &Json, ty: &FullType, program: &Program) -> Option<Value> {
    if let Some(item) = ty.item() {
        let items = json.as_array()?.iter().map(|json| from_json(json, &item, program));
        return items.collect::<Option<List>>().map(Value::List);
    }
    let Some(enum_name) = ty.enum_name() else { return plain_from_json(json, ty.ty()) };
    let name = if json.is_null() { "none" } else { json.as_str()? };
    let mut members = program.members(enum_name).iter();
    members.find(|it| it.name() == name || it.to_string() == name).cloned().map(Value::Enum)
}

/// Any type but text can also be given as a string that holds a `.tw` literal, such as `"1.5s"`.
fn plain_from_json(json: &Json, ty: Type) -> Option<Value> {
    match (ty, json) {
        (Type::Text, _) => json.as_str().map(Value::from),
        (_, Json::String(text)) => text.parse::<Expr>().ok()?.as_literal()?.widened(ty),
        (Type::Bool, _) => json.as_bool().map(Value::Bool),
        (Type::Int, _) => json.as_i64().or_else(|| whole(json.as_f64()?)).map(Value::Int),
        (Type::Float, _) => json.as_f64().map(Value::Float),
        (Type::Duration, _) => nanos(json.as_f64()?).map(Value::Duration),
        (Type::Vec2, _) => serde_json::from_value(json.clone()).ok().map(Value::Vec2),
        (Type::Vec3, _) => serde_json::from_value(json.clone()).ok().map(Value::Vec3),
        (Type::Entity, Json::Null) => Some(Entity::NONE.into()),
        (Type::Entity, _) => json.as_u64().map(|id| Entity(id).into()),
        _ => None,
    }
}

pub fn nanos(millis: f64) -> Option<i64> {
    whole((millis * NANOS_PER_MILLI as f64).round())
}

fn whole(float: f64) -> Option<i64> {
    (float.fract() == 0.0 && float.abs() < i64::MAX as f64).then_some(float as i64)
}

pub fn hint(ty: &FullType, program: &Program) -> String {
    match (ty.item(), ty.enum_name()) {
        (Some(item), _) => format!("write an array; for each item, {}", hint(&item, program)),
        (None, Some(enum_name)) => {
            let names =
                program.members(enum_name).iter().take(12).map(|it| json!(it.name()).to_string());
            format!("write one of {}", names.collect::<Vec<_>>().join(", "))
        }
        (None, None) => plain_hint(ty.ty()).into(),
    }
}

fn plain_hint(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "write true or false",
        Type::Int => "write a whole number",
        Type::Float => "write a number",
        Type::Duration => r#"write milliseconds, or a string such as "1.5s""#,
        Type::Vec2 => "write a list of two numbers",
        Type::Vec3 => "write a list of three numbers",
        Type::Entity => "write its id, or null",
        _ => "write a string",
    }
}
