//! A behavior's values as Godot's, and back.

use std::collections::BTreeMap;

use godot::builtin::AnyArray;
use godot::global::{type_convert, type_string};
use godot::prelude::*;
use tickwood::{Entity, FullType, List, Member, Type, Value, limits};

/// An entity is an object's instance id. No object has one below this, so those are plain numbers.
const FIRST_OBJECT_ID: u64 = 1 << 24;

const NANOS_PER_SECOND: f64 = 1e9;

/// A script's enum: each member's name and number.
pub type Members = Vec<(String, i64)>;

/// The enums that scripts declare, by name. Their members are numbers in Godot, and others' are names.
#[derive(Default)]
pub struct Enums(pub BTreeMap<String, Members>);

impl Enums {
    /// An object that has been freed is null.
    pub fn to_godot(&self, value: &Value) -> Variant {
        match value {
            Value::Bool(it) => it.to_variant(),
            Value::Int(it) => it.to_variant(),
            Value::Float(it) => it.to_variant(),
            Value::Duration(nanos) => (*nanos as f64 / NANOS_PER_SECOND).to_variant(),
            Value::Text(it) => GString::from(&**it).to_variant(),
            Value::Vec2(parts) => Vector2::from_array(parts.map(|it| it as real)).to_variant(),
            Value::Vec3(parts) => Vector3::from_array(parts.map(|it| it as real)).to_variant(),
            Value::Entity(Entity(id)) if *id < FIRST_OBJECT_ID => (*id as i64).to_variant(),
            Value::Entity(entity) => object(*entity).map(|it| it.to_variant()).unwrap_or_default(),
            Value::Enum(member) => match self.number(member) {
                Some(number) => number.to_variant(),
                None => member.name().to_variant(),
            },
            Value::List(list) => {
                list.values().iter().map(|it| self.to_godot(it)).collect::<VarArray>().to_variant()
            }
            _ => Variant::nil(),
        }
    }

    fn number(&self, member: &Member) -> Option<i64> {
        let members = self.0.get(member.enum_name())?;
        members.iter().find(|(name, _)| name == member.name()).map(|&(_, number)| number)
    }

    /// The error says what is wrong with `given`.
    pub fn to_value(&self, given: &Variant, ty: &FullType) -> Result<Value, String> {
        let found = given.get_type();
        let value = match ty.ty() {
            Type::Bool => given.try_to().ok().map(Value::Bool),
            Type::Int => given.try_to().ok().map(Value::Int),
            Type::Float => number(given).map(Value::Float),
            Type::Duration => number(given).and_then(nanos).map(Value::Duration),
            Type::Text => text(given).map(|it| Value::Text(it.into())),
            Type::Vec2 if matches!(found, VariantType::VECTOR2 | VariantType::VECTOR2I) => {
                given.try_to_relaxed::<Vector2>().ok().map(|it| it.to_array().into())
            }
            Type::Vec3 if matches!(found, VariantType::VECTOR3 | VariantType::VECTOR3I) => {
                given.try_to_relaxed::<Vector3>().ok().map(|it| it.to_array().into())
            }
            Type::Entity => entity(given).map(Value::Entity),
            Type::Enum => self.member(given, ty.enum_name().unwrap_or_default()).map(Value::Enum),
            Type::List => return self.list(given, ty),
            _ => None,
        };
        value.ok_or_else(|| misfit(given, ty))
    }

    fn member(&self, given: &Variant, enum_name: &str) -> Option<Member> {
        if let Some(name) = text(given) {
            return Some(Member::new(enum_name, name));
        }
        let wanted = given.try_to::<i64>().ok()?;
        let (name, _) = self.0.get(enum_name)?.iter().find(|&&(_, number)| number == wanted)?;
        Some(Member::new(enum_name, name.as_str()))
    }

    fn list(&self, given: &Variant, ty: &FullType) -> Result<Value, String> {
        let (items, item_type) = array(given).zip(ty.item()).ok_or_else(|| misfit(given, ty))?;
        if items.len() > limits::LIST_ITEMS {
            return Err(format!("a list has at most {} items", limits::LIST_ITEMS));
        }
        let values = items.iter_shared().map(|item| self.to_value(&item, &item_type));
        Ok(values.collect::<Result<List, _>>()?.into())
    }
}

fn misfit(given: &Variant, ty: &FullType) -> String {
    let kind = type_string(given.get_type().ord().into());
    match given.get_type() {
        VariantType::NIL => format!("expected `{ty}`, found null"),
        VariantType::INT | VariantType::FLOAT => {
            format!("expected `{ty}`, found the {kind} {given}")
        }
        _ => format!("expected `{ty}`, found `{kind}`"),
    }
}

fn number(given: &Variant) -> Option<f64> {
    given.try_to::<f64>().ok().or_else(|| Some(given.try_to::<i64>().ok()? as f64))
}

pub fn nanos(seconds: f64) -> Option<i64> {
    seconds.is_finite().then(|| (seconds * NANOS_PER_SECOND).round() as i64)
}

pub fn text(given: &Variant) -> Option<String> {
    use VariantType as T;
    matches!(given.get_type(), T::STRING | T::STRING_NAME | T::NODE_PATH).then(|| given.to_string())
}

/// The items of an array of any kind, packed or not.
pub fn array(given: &Variant) -> Option<AnyArray> {
    let is_packed = given.get_type().ord() >= VariantType::PACKED_BYTE_ARRAY.ord();
    if is_packed {
        return type_convert(given, VariantType::ARRAY.ord().into()).try_to().ok();
    }
    given.try_to().ok()
}

fn entity(given: &Variant) -> Option<Entity> {
    if let Some(id) = given.object_id_unchecked() {
        return Some(if id.lookup_validity() { Entity(id.to_i64() as u64) } else { Entity::NONE });
    }
    if given.is_nil() {
        return Some(Entity::NONE);
    }
    let number = u64::try_from(given.try_to::<i64>().ok()?).ok()?;
    (number < FIRST_OBJECT_ID).then_some(Entity(number))
}

/// The id of the object that `entity` stands or stood for.
pub fn instance_id(entity: Entity) -> Option<InstanceId> {
    InstanceId::try_from_i64(entity.id().filter(|&id| id >= FIRST_OBJECT_ID)? as i64)
}

pub fn object(entity: Entity) -> Option<Gd<Object>> {
    Gd::try_from_instance_id(instance_id(entity)?).ok()
}

pub fn holds_freed(value: &Value) -> bool {
    match value {
        Value::Entity(entity) => instance_id(*entity).is_some_and(|id| !id.lookup_validity()),
        Value::List(list) => list.values().iter().any(holds_freed),
        _ => false,
    }
}

/// The same with `none` for each object that has been freed.
pub fn without_freed(value: &Value) -> Value {
    match value {
        Value::List(list) => list.values().iter().map(without_freed).collect::<List>().into(),
        _ if holds_freed(value) => Value::Entity(Entity::NONE),
        _ => value.clone(),
    }
}
