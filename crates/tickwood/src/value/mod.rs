//! The types and values of variables, parameters and expressions.

mod full_type;
mod list;
mod member;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

pub use full_type::FullType;
pub use list::List;
pub use member::{Member, StaticMember};

/// A `text` value. Copying one never allocates.
pub type Text = Arc<str>;

/// The type of a variable, parameter or expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Type {
    /// `true` or `false`.
    Bool,
    /// A signed 64-bit integer.
    Int,
    /// A 64-bit floating-point number.
    Float,
    /// Whole nanoseconds.
    Duration,
    /// A string.
    Text,
    /// Two floats.
    Vec2,
    /// Three floats.
    Vec3,
    /// The host's id for something in its world, or `none`.
    Entity,
    /// A member of an enum or a slot. A [`FullType`] says of which.
    Enum,
    /// A list. A [`FullType`] says of what.
    List,
}

impl Type {
    /// Every type that has a name of its own, and so all but enums and lists.
    // A new one goes at the end.
    pub const ALL: &[Self] = &[
        Self::Bool,
        Self::Int,
        Self::Float,
        Self::Duration,
        Self::Text,
        Self::Vec2,
        Self::Vec3,
        Self::Entity,
    ];

    /// The type's name in `.tw` text.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Float => "float",
            Self::Duration => "duration",
            Self::Text => "text",
            Self::Vec2 => "vec2",
            Self::Vec3 => "vec3",
            Self::Entity => "entity",
            Self::Enum => "enum",
            Self::List => "list",
        }
    }

    /// The type with this name in `.tw` text.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|ty| ty.name() == name)
    }

    /// What a variable of this type starts at when it is given no value. For an enum, ask
    /// [`Program::zero`](crate::program::Program::zero).
    pub fn zero(self) -> Value {
        match self {
            Self::Bool => Value::Bool(false),
            Self::Int => Value::Int(0),
            Self::Float => Value::Float(0.0),
            Self::Duration => Value::Duration(0),
            Self::Text => Value::Text("".into()),
            Self::Vec2 => Value::Vec2([0.0; 2]),
            Self::Vec3 => Value::Vec3([0.0; 3]),
            Self::Entity => Value::Entity(Entity::NONE),
            Self::Enum => Value::Enum(Member::UNKNOWN),
            Self::List => Value::List(List::new()),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The host's id for something in its world. The engine only stores and compares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Entity(pub u64);

impl Entity {
    /// No entity: `none` in `.tw` text.
    pub const NONE: Self = Self(u64::MAX);

    /// The id, unless this is [`Entity::NONE`].
    pub fn id(self) -> Option<u64> {
        (self != Self::NONE).then_some(self.0)
    }
}

impl Default for Entity {
    fn default() -> Self {
        Self::NONE
    }
}

/// A value of any [`Type`]. It displays as `.tw` text.
// Recordings store a variant as its place in this list, and JSON as its name. So a new one goes at
// the end, and none is renamed.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A `duration` in nanoseconds. A difference of two may be negative.
    Duration(i64),
    /// A `text`.
    Text(Text),
    /// A `vec2`.
    Vec2([f64; 2]),
    /// A `vec3`.
    Vec3([f64; 3]),
    /// An `entity`.
    Entity(Entity),
    /// A member of an enum or a slot.
    Enum(Member),
    /// A list.
    List(List),
}

impl Value {
    /// The value's type.
    pub fn ty(&self) -> Type {
        match self {
            Self::Bool(_) => Type::Bool,
            Self::Int(_) => Type::Int,
            Self::Float(_) => Type::Float,
            Self::Duration(_) => Type::Duration,
            Self::Text(_) => Type::Text,
            Self::Vec2(_) => Type::Vec2,
            Self::Vec3(_) => Type::Vec3,
            Self::Entity(_) => Type::Entity,
            Self::Enum(_) => Type::Enum,
            Self::List(_) => Type::List,
        }
    }

    /// This value as a `ty`: itself, or an `int` widened to a `float`.
    pub fn widened(self, ty: Type) -> Option<Self> {
        match self {
            Self::Int(int) if ty == Type::Float => Some(Self::Float(int as f64)),
            value => (value.ty() == ty).then_some(value),
        }
    }

    pub(crate) fn remap(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        match self {
            Self::Entity(entity) if *entity != Entity::NONE => *entity = map(*entity),
            Self::List(list) => list.remap(map),
            _ => {}
        }
    }
}

/// Saturates at 292 years.
#[inline]
pub(crate) fn nanos(duration: Duration) -> i64 {
    i64::try_from(duration.as_nanos()).unwrap_or(i64::MAX)
}

/// A negative span counts as none.
#[inline]
pub(crate) fn duration(nanos: i64) -> Duration {
    Duration::from_nanos(nanos.max(0) as u64)
}

macro_rules! value_from {
    ($($ty:ty => |$it:ident| $value:expr;)*) => {$(
        impl From<$ty> for Value {
            #[inline]
            fn from($it: $ty) -> Self {
                $value
            }
        }
    )*};
}

value_from! {
    bool => |it| Self::Bool(it);
    i32 => |it| Self::Int(it.into());
    u32 => |it| Self::Int(it.into());
    i64 => |it| Self::Int(it);
    f32 => |it| Self::Float(it.into());
    f64 => |it| Self::Float(it);
    Duration => |it| Self::Duration(nanos(it));
    &str => |it| Self::Text(it.into());
    Text => |it| Self::Text(it);
    [f32; 2] => |it| Self::Vec2(it.map(f64::from));
    [f64; 2] => |it| Self::Vec2(it);
    [f32; 3] => |it| Self::Vec3(it.map(f64::from));
    [f64; 3] => |it| Self::Vec3(it);
    Entity => |it| Self::Entity(it);
    Member => |it| Self::Enum(it);
}

impl<T> From<List<T>> for Value {
    #[inline]
    fn from(list: List<T>) -> Self {
        Self::List(list.cast())
    }
}

impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect::<List<T>>().into()
    }
}
