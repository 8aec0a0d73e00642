//! The types that scripts declare, as Godot's reflection describes them.

use std::collections::HashSet;

use godot::builtin::AnyDictionary;
use godot::classes::{ClassDb, Script};
use godot::global::{type_convert, type_string};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyUsageFlags};
use godot::sys::{self, GodotFfi as _};
use tickwood::{FullType, Type};

use super::classes::global_script;
use super::reflect::{int, lineage, string};
use crate::values::{self, Enums, Members};

/// The type of a script's parameter, variable or result.
#[derive(Clone)]
pub struct ScriptType {
    /// `NIL` if it has none.
    variant: VariantType,
    class: Option<Class>,
    enum_name: Option<String>,
    /// That of an array's items.
    item: Option<Box<Self>>,
    is_seconds: bool,
}

#[derive(Clone)]
struct Class {
    name: String,
    native: StringName,
    script: Option<Gd<Script>>,
}

impl ScriptType {
    fn plain(variant: VariantType) -> Self {
        Self { variant, class: None, enum_name: None, item: None, is_seconds: false }
    }

    /// Reads one of Godot's property dictionaries, from `owner`, and adds any enum that it names.
    pub fn read(info: &VarDictionary, owner: &Gd<Script>, enums: &mut Enums) -> Self {
        let variant = VariantType::from_ord(int(info, "type") as i32);
        let class_name = string(info, "class_name");
        let hint = string(info, "hint_string");
        let is_enum = int(info, "usage") as u64 & PropertyUsageFlags::CLASS_IS_ENUM.ord() != 0;
        let plain = Self::plain(variant);
        let of = |item: Self| Self { item: Some(Box::new(item)), ..Self::plain(variant) };
        match variant {
            VariantType::INT if is_enum => Self::named(&class_name, owner, enums),
            VariantType::OBJECT => Self::of_class(&class_name),
            VariantType::FLOAT => {
                Self { is_seconds: hint.split(',').any(|it| it.trim() == "suffix:s"), ..plain }
            }
            VariantType::ARRAY if hint.is_empty() => of(Self::plain(VariantType::NIL)),
            VariantType::ARRAY
                if int(info, "hint") == i64::from(PropertyHint::TYPE_STRING.ord()) =>
            {
                of(Self::of_exported_item(&hint, owner, enums))
            }
            VariantType::ARRAY => of(Self::named(&hint, owner, enums)),
            VariantType::PACKED_INT32_ARRAY | VariantType::PACKED_INT64_ARRAY => {
                of(Self::plain(VariantType::INT))
            }
            VariantType::PACKED_FLOAT32_ARRAY | VariantType::PACKED_FLOAT64_ARRAY => {
                of(Self::plain(VariantType::FLOAT))
            }
            VariantType::PACKED_STRING_ARRAY => of(Self::plain(VariantType::STRING)),
            VariantType::PACKED_VECTOR2_ARRAY => of(Self::plain(VariantType::VECTOR2)),
            VariantType::PACKED_VECTOR3_ARRAY => of(Self::plain(VariantType::VECTOR3)),
            _ => plain,
        }
    }

    /// `int`, `Node2D`, `Goblin.Mood`
    fn named(name: &str, owner: &Gd<Script>, enums: &mut Enums) -> Self {
        if let Some((scope, short)) = name.rsplit_once('.') {
            let enum_name =
                find_enum(scope, short, owner).map(|it| add_enum(enums, scope, short, it));
            return Self { enum_name, ..Self::plain(VariantType::INT) };
        }
        if ClassDb::singleton().class_exists(name) || global_script(name).is_some() {
            return Self::of_class(name);
        }
        let built_in = (0..VariantType::MAX.ord()).find(|&it| type_string(it.into()) == name);
        // What is left is a global enum, such as `Key`, whose members Godot does not tell.
        Self::plain(built_in.map_or(VariantType::INT, VariantType::from_ord))
    }

    /// An exported array's hint is `3:`, `24/34:Node2D` or `2/2:Calm:0,Angry:1`.
    fn of_exported_item(hint: &str, owner: &Gd<Script>, enums: &mut Enums) -> Self {
        let (numbers, detail) = hint.split_once(':').unwrap_or((hint, ""));
        let number = numbers.split('/').next().and_then(|it| it.parse().ok());
        let variant = VariantType::from_ord(number.unwrap_or_default());
        if variant == VariantType::OBJECT {
            return Self::of_class(detail);
        }
        let shown = |(name, number): &(String, i64)| {
            format!("{}:{number}", GString::from(name).capitalize())
        };
        let is_shown = |members: &Members| members.iter().map(shown).eq(detail.split(','));
        let found = enums_of(owner).into_iter().find(|(_, members)| is_shown(members));
        let scope = owner.get_global_name().to_string();
        let enum_name = found.map(|(name, members)| add_enum(enums, &scope, &name, members));
        Self { enum_name, ..Self::plain(variant) }
    }

    fn of_class(name: &str) -> Self {
        let name = if name.is_empty() { "Object" } else { name };
        let script = global_script(name);
        let native = script.as_ref().map_or_else(|| name.into(), |it| it.get_instance_base_type());
        let class = Some(Class { name: name.into(), native, script });
        Self { class, ..Self::plain(VariantType::OBJECT) }
    }

    /// The type that it has in a behavior, or why it has none.
    pub fn in_behavior(&self) -> Result<FullType, String> {
        if let Some(name) = &self.enum_name {
            return Ok(FullType::named(name));
        }
        if let Some(item) = &self.item {
            let item = item.in_behavior();
            return Ok(item.map_err(|it| format!("is an array, and each item {it}"))?.list());
        }
        Ok(FullType::from(match self.variant {
            VariantType::BOOL => Type::Bool,
            VariantType::INT => Type::Int,
            VariantType::FLOAT if self.is_seconds => Type::Duration,
            VariantType::FLOAT => Type::Float,
            VariantType::STRING | VariantType::STRING_NAME | VariantType::NODE_PATH => Type::Text,
            VariantType::VECTOR2 | VariantType::VECTOR2I => Type::Vec2,
            VariantType::VECTOR3 | VariantType::VECTOR3I => Type::Vec3,
            VariantType::OBJECT => Type::Entity,
            VariantType::NIL => return Err("has no type".into()),
            other => {
                let name = type_string(other.ord().into());
                return Err(format!("is a `{name}`, which a behavior cannot hold"));
            }
        }))
    }

    /// Whether a file may declare it as `ty`, which says more than the script can.
    pub fn can_stand_for(&self, ty: &FullType, enums: &Enums) -> bool {
        if let Some((item, wanted)) = self.item.as_ref().zip(ty.item()) {
            return item.can_stand_for(&wanted, enums);
        }
        let is_named = ty.enum_name().is_some_and(|name| !enums.0.contains_key(name));
        match (self.variant, ty.ty()) {
            (VariantType::NIL, _) | (VariantType::FLOAT, Type::Duration | Type::Float) => true,
            (VariantType::STRING | VariantType::STRING_NAME, Type::Enum) => is_named,
            _ => false,
        }
    }

    /// Makes a value of the matching behavior type into exactly this type.
    pub fn adapt(&self, value: Variant) -> Result<Variant, String> {
        match (&self.class, &self.item) {
            (Some(class), _) => class.check(&value).map(|()| value),
            (_, Some(item)) if self.variant == VariantType::ARRAY => item.array_of(value),
            _ if self.variant == VariantType::NIL || self.variant == value.get_type() => Ok(value),
            _ => Ok(type_convert(&value, self.variant.ord().into())),
        }
    }

    /// A typed parameter refuses an array that lacks its very type.
    fn array_of(&self, items: Variant) -> Result<Variant, String> {
        let Some(given) = values::array(&items).filter(|_| self.variant != VariantType::NIL) else {
            return Ok(items);
        };
        let native = self.class.as_ref().map(|it| it.native.clone()).unwrap_or_default();
        let script = self.class.as_ref().and_then(|it| it.script.clone()).to_variant();
        let mut empty = VarArray::new();
        // SAFETY: the array is new and empty, and is only used as a variant from here on.
        let typed = unsafe {
            sys::interface_fn!(array_set_typed)(
                empty.sys_mut(),
                self.variant.sys(),
                native.sys().cast(),
                script.sys().cast(),
            );
            empty.to_variant()
        };
        for item in given.iter_shared() {
            typed.call("push_back", &[self.adapt(item)?]);
        }
        Ok(typed)
    }
}

impl Class {
    fn check(&self, value: &Variant) -> Result<(), String> {
        if value.is_nil() {
            return Ok(());
        }
        let Ok(object) = value.try_to::<Gd<Object>>() else {
            return Err(format!("is `entity({value})`, not a `{}`", self.name));
        };
        let fits = match &self.script {
            Some(wanted) => lineage(object.get_script()).any(|it| it == *wanted),
            None => object.is_class(&GString::from(&self.native)),
        };
        if fits { Ok(()) } else { Err(format!("is `{value}`, not a `{}`", self.name)) }
    }
}

/// The enums that a script and its bases declare. Godot gives each as a constant dictionary, so
/// those named in capitals are taken for real ones.
pub fn enums_of(script: &Gd<Script>) -> Vec<(String, Members)> {
    let mut found = Vec::new();
    for script in lineage(Some(script.clone())) {
        for (name, constant) in script.get_script_constant_map().iter_shared() {
            let name = name.to_string();
            if is_pascal_case(&name) {
                found.extend(members(&constant).map(|members| (name, members)));
            }
        }
    }
    found
}

pub fn is_pascal_case(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

fn members(constant: &Variant) -> Option<Members> {
    let entries = constant.try_to::<AnyDictionary>().ok().filter(|it| !it.is_empty())?;
    let member =
        |(name, number): (Variant, Variant)| Some((values::text(&name)?, number.try_to().ok()?));
    entries.iter_shared().map(member).collect()
}

/// `scope` is an engine class, a global class or a script's path.
fn find_enum(scope: &str, name: &str, owner: &Gd<Script>) -> Option<Members> {
    let classes = ClassDb::singleton();
    if classes.class_exists(scope) {
        let names = classes.class_get_enum_constants(scope, name);
        let number =
            |it: &GString| classes.class_get_integer_constant(scope, &StringName::from(it));
        return Some(names.as_slice().iter().map(|it| (it.to_string(), number(it))).collect());
    }
    let script = match scope {
        _ if scope.contains("://") && scope.ends_with(".gd") => try_load::<Script>(scope).ok(),
        _ => global_script(scope).or_else(|| Some(owner.clone())),
    };
    lineage(script).find_map(|it| members(&it.get_script_constant_map().get(name)?))
}

/// Gives the name that the enum has in behaviors: its own, with its class's if another has that.
pub fn add_enum(enums: &mut Enums, scope: &str, name: &str, mut members: Members) -> String {
    // Behaviors compare members by name, so a second name for a number would never be equal.
    let mut numbers = HashSet::new();
    members.retain(|&(_, number)| numbers.insert(number));
    let is_taken = enums.0.get(name).is_some_and(|known| *known != members);
    let class = GString::from(scope).get_file().get_basename().to_pascal_case();
    let name = if is_taken { format!("{class}{name}") } else { name.into() };
    enums.0.insert(name.clone(), members);
    name
}
