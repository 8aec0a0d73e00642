//! How the engine's types are serialized inside entries.
//!
//! Frozen: a file holds an enum's variant by its position, and JSON by its name. That goes for the
//! lists in `mirror!` below, and for the engine's own `Value`, `Status` and `Halt`, which are stored
//! as serde derives them. Add only at their ends, with a new format version. The test
//! `every_kind_of_step_and_value_keeps_its_stored_form` fails if one moves.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tickwood::document::Expr;
use tickwood::observe::{HostCall, Verdict};
use tickwood::program::{NodeId, TermId, VariableId};
use tickwood::{FaultCause, Member, Type, Value};

/// Equality under which NaN is itself and the two zeros differ.
pub(crate) fn same(a: &Value, b: &Value) -> bool {
    super::count_work(1);
    let alike = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| a.to_bits() == b.to_bits());
    match (a, b) {
        (Value::Float(a), Value::Float(b)) => a.to_bits() == b.to_bits(),
        (Value::Vec2(a), Value::Vec2(b)) => alike(a, b),
        (Value::Vec3(a), Value::Vec3(b)) => alike(a, b),
        (Value::List(a), Value::List(b)) => same_items(a.values(), b.values()),
        _ => a == b,
    }
}

pub(super) fn same_items(a: &[Value], b: &[Value]) -> bool {
    std::ptr::eq(a, b) || a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}

/// A type with a stored form of ours. Fields name this module in `#[serde(with)]`.
pub(super) trait Wire: Sized {
    type Stored: Serialize + for<'de> Deserialize<'de>;

    fn store(&self) -> Option<Self::Stored>;
    fn load(stored: Self::Stored) -> Option<Self>;
}

pub(super) fn serialize<T: Wire, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    let unknown = || serde::ser::Error::custom("the engine is newer than the recorder");
    value.store().ok_or_else(unknown)?.serialize(to)
}

pub(super) fn deserialize<'de, T: Wire, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::load(T::Stored::deserialize(from)?).ok_or_else(|| D::Error::custom("unknown value"))
}

macro_rules! ids {
    ($($id:ty),*) => {$(
        impl Wire for $id {
            type Stored = u32;

            fn store(&self) -> Option<u32> {
                self.index().try_into().ok()
            }

            fn load(index: u32) -> Option<Self> {
                Some(Self::new(index as usize))
            }
        }
    )*};
}

ids!(NodeId, TermId, VariableId);

macro_rules! mirror {
    ($($stored:ident for $engine:ident { $($variant:ident $(($it:ident: $ty:ty))?),* })*) => {$(
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(super) enum $stored {
            $($variant $(($ty))?),*
        }

        impl Wire for $engine {
            type Stored = $stored;

            fn store(&self) -> Option<$stored> {
                match *self {
                    $(Self::$variant $(($it))? => Some($stored::$variant $(($it))?),)*
                    _ => None,
                }
            }

            fn load(stored: $stored) -> Option<Self> {
                Some(match stored {
                    $($stored::$variant $(($it))? => Self::$variant $(($it))?),*
                })
            }
        }
    )*};
}

mirror! {
    StoredCall for HostCall { Check, Start, Resume }
    StoredVerdict for Verdict {
        Taken, BodyNotDone, TooEarly(left: std::time::Duration), ConditionFalse, Faulted
    }
    StoredCause for FaultCause {
        DivisionByZero, Overflow, NotANumber, NegativeDuration, UnknownName, SharedWrite,
        IndexOutOfRange, ListTooLong, TooManyItems, BadCurve, WrongType, UnknownMember
    }
}

impl<T: Wire> Wire for Vec<T> {
    type Stored = Vec<T::Stored>;

    fn store(&self) -> Option<Self::Stored> {
        self.iter().map(T::store).collect()
    }

    fn load(stored: Self::Stored) -> Option<Self> {
        stored.into_iter().map(T::load).collect()
    }
}

impl Wire for Option<f64> {
    type Stored = Option<StoredValue>;

    fn store(&self) -> Option<Self::Stored> {
        Some(self.map(|float| StoredValue(float.into())))
    }

    fn load(stored: Self::Stored) -> Option<Self> {
        match stored {
            None => Some(None),
            Some(StoredValue(Value::Float(float))) => Some(Some(float)),
            Some(_) => None,
        }
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    type Stored = (A::Stored, B::Stored);

    fn store(&self) -> Option<Self::Stored> {
        self.0.store().zip(self.1.store())
    }

    fn load((a, b): Self::Stored) -> Option<Self> {
        A::load(a).zip(B::load(b))
    }
}

/// JSON has no infinity and no NaN, so text formats hold a value as its `.tw` literal.
pub(super) struct StoredValue(Value);

/// An enum's name may have dots as its member's may, so no literal says where one ends.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a `.tw` literal, a member or a list of members")]
enum TextValue {
    Literal(String),
    Member(Member),
    Members(Vec<Member>),
}

impl Serialize for StoredValue {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let is_member = |value: &Value| value.ty() == Type::Enum;
        match &self.0 {
            value if !to.is_human_readable() => value.serialize(to),
            Value::Enum(member) => member.serialize(to),
            Value::List(list) if list.values().first().is_some_and(is_member) => {
                to.collect_seq(list.values().iter().cloned().map(Self))
            }
            value => to.collect_str(value),
        }
    }
}

impl<'de> Deserialize<'de> for StoredValue {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if !from.is_human_readable() {
            return Value::deserialize(from).map(Self);
        }
        let value = match TextValue::deserialize(from)? {
            TextValue::Literal(text) => text.parse().ok().as_ref().and_then(Expr::as_literal),
            TextValue::Member(member) => Some(member.into()),
            TextValue::Members(members) => Some(members.into()),
        };
        let value = value.filter(|value| !nests_lists(value));
        value.map(Self).ok_or_else(|| D::Error::custom("expected a `.tw` literal"))
    }
}

fn nests_lists(value: &Value) -> bool {
    matches!(value, Value::List(list) if list.values().iter().any(|it| it.ty() == Type::List))
}

impl Wire for Value {
    type Stored = StoredValue;

    fn store(&self) -> Option<StoredValue> {
        Some(StoredValue(self.clone()))
    }

    fn load(stored: StoredValue) -> Option<Self> {
        Some(stored.0)
    }
}

/// Text formats hold bytes as Base64, which is a third the size of a list of numbers.
pub(super) mod bytes {
    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;

    use super::{Deserialize, Deserializer, Error, Serialize, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            STANDARD.encode(bytes).serialize(to)
        } else {
            bytes.serialize(to)
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
        if from.is_human_readable() {
            STANDARD.decode(String::deserialize(from)?).map_err(D::Error::custom)
        } else {
            Vec::deserialize(from)
        }
    }
}
