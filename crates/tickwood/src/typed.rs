//! The Rust types that stand for the language's.

use alloc::format;
use alloc::vec::Vec;
use core::any::Any;
use core::time::Duration;

use crate::document::Expr;
use crate::ir::Raw;
use crate::sealed::Sealed;
use crate::value::StaticMember;
use crate::{Entity, FullType, List, Member, Text, Type, Value};

/// A Rust type that stands for one of the language's: `bool`, `i32`, `u32`, `i64`, `f32`, `f64`,
/// `Duration`, [`Text`], arrays of two or three floats, [`Entity`], an [`Enum`], and a [`List`] or a
/// `Vec` of any of those.
#[diagnostic::on_unimplemented(
    message = "the behavior language has no type for `{Self}`",
    note = "use `bool`, `i32`, `u32`, `i64`, `f32`, `f64`, `Duration`, `tickwood::Text`, \
            `tickwood::Entity`, an array of two or three floats, or a `List` or `Vec` of those",
    note = "for an enum of your own, see `tickwood::map_enum!`"
)]
pub trait Typed: Sealed + Into<Value> + Default + 'static {
    /// The language's type.
    const TYPE: Type;
    /// Its own, or that of its items.
    #[doc(hidden)]
    const ITEM: Type = Self::TYPE;
    #[doc(hidden)]
    const ENUM_NAME: Option<&'static str> = None;
    #[doc(hidden)]
    const MEMBERS: &'static [StaticMember] = &[];

    /// Whether [`from_raw`](Self::from_raw) can make it.
    #[doc(hidden)]
    const IS_RAW: bool = false;

    /// `None` if the value has another type, or does not fit.
    fn from_value(value: Value) -> Option<Self>;

    #[doc(hidden)]
    fn from_raw(_raw: Raw) -> Option<Self> {
        None
    }
}

/// A value as a document holds it. An `f32` keeps its short digits: `0.1`, not `0.10000000149`.
pub(crate) fn literal<T: Typed>(value: T) -> Expr {
    let short = |float: f32| {
        let decimal = format!("{float}").parse().ok();
        decimal.filter(|&it: &f64| it as f32 == float).unwrap_or(float.into())
    };
    let any: &dyn Any = &value;
    let shortened = (any.downcast_ref().map(|&it| Value::Float(short(it))))
        .or_else(|| any.downcast_ref().map(|it: &[f32; 2]| Value::Vec2(it.map(short))))
        .or_else(|| any.downcast_ref().map(|it: &[f32; 3]| Value::Vec3(it.map(short))));
    Expr::literal(shortened.unwrap_or_else(|| value.into()))
}

macro_rules! typed {
    ($($ty:ty: $variant:ident($it:ident $(= $unpack:ident)?) => $converted:expr;)*) => {$(
        impl Sealed for $ty {}

        impl ListItem for $ty {}

        impl Typed for $ty {
            const TYPE: Type = Type::$variant;

            #[inline]
            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant($it) = value { $converted } else { None }
            }

            typed!(@raw $it $(= $unpack)? => $converted);
        }
    )*};
    (@raw $it:ident => $converted:expr) => {};
    (@raw $it:ident = $unpack:ident => $converted:expr) => {
        const IS_RAW: bool = true;

        #[inline(always)]
        fn from_raw(raw: Raw) -> Option<Self> {
            let $it = $unpack(raw);
            $converted
        }
    };
}

typed! {
    bool: Bool(it = truth) => Some(it);
    i32: Int(it = int) => it.try_into().ok();
    u32: Int(it = int) => it.try_into().ok();
    i64: Int(it = int) => Some(it);
    f32: Float(it = float) => narrowed(it);
    f64: Float(it = float) => Some(it);
    Duration: Duration(it = int) => it.try_into().ok().map(Duration::from_nanos);
    Text: Text(it) => Some(it);
    [f32; 2]: Vec2(it = parts) => narrowed_parts(it);
    [f64; 2]: Vec2(it = parts) => Some(it);
    [f32; 3]: Vec3(it = parts) => narrowed_parts(it);
    [f64; 3]: Vec3(it = parts) => Some(it);
    Entity: Entity(it = entity) => Some(it);
}

#[inline(always)]
fn truth(raw: Raw) -> bool {
    raw[0] != 0
}

#[inline(always)]
fn int(raw: Raw) -> i64 {
    raw[0] as i64
}

#[inline(always)]
fn float(raw: Raw) -> f64 {
    f64::from_bits(raw[0])
}

#[inline(always)]
fn parts<const N: usize>(raw: Raw) -> [f64; N] {
    core::array::from_fn(|axis| f64::from_bits(raw[axis]))
}

#[inline(always)]
fn entity(raw: Raw) -> Entity {
    Entity(raw[0])
}

/// `None` if a finite number is too large for an `f32`.
#[inline]
fn narrowed(float: f64) -> Option<f32> {
    let narrow = float as f32;
    (narrow.is_finite() || !float.is_finite()).then_some(narrow)
}

#[inline]
fn narrowed_parts<const N: usize>(parts: [f64; N]) -> Option<[f32; N]> {
    let all_fit = parts.iter().all(|&part| narrowed(part).is_some());
    all_fit.then(|| parts.map(|part| part as f32))
}

/// A [`Typed`] value that a list can hold: any but a list.
pub trait ListItem: Typed {}

pub(crate) fn full_type<T: Typed>() -> FullType {
    let mut item = T::ENUM_NAME.map_or(T::ITEM.into(), |name| FullType::of_enum(name.into()));
    item.rust_members = T::MEMBERS;
    if T::TYPE == Type::List { item.list() } else { item }
}

/// Whether `T` is `ty`, given that their [`Type`]s are the same.
#[inline]
pub(crate) fn has_details_of<T: Typed>(ty: &FullType) -> bool {
    ty.item_type().unwrap_or(ty.ty()) == T::ITEM && ty.enum_name() == T::ENUM_NAME
}

/// Whether a `T` can be something that its variable cannot hold.
pub(crate) const fn needs_check<T: Typed>() -> bool {
    matches!(T::TYPE, Type::Enum | Type::List)
}

macro_rules! list {
    ($list:ident, |$it:ident| $converted:expr) => {
        impl<T: ListItem> Sealed for $list<T> {}

        impl<T: ListItem> Typed for $list<T> {
            const TYPE: Type = Type::List;
            const ITEM: Type = T::TYPE;
            const ENUM_NAME: Option<&'static str> = T::ENUM_NAME;
            const MEMBERS: &'static [StaticMember] = T::MEMBERS;

            fn from_value(value: Value) -> Option<Self> {
                if let Value::List($it) = value { $converted } else { None }
            }
        }
    };
}

list!(Vec, |list| list.values().iter().cloned().map(T::from_value).collect());
list!(List, |list| {
    let all_fit = list.values().iter().all(|item| T::from_value(item.clone()).is_some());
    all_fit.then(|| list.cast())
});

impl<T: ListItem> List<T> {
    /// The item at `index`, counted from 0.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        T::from_value(self.values().get(index)?.clone())
    }

    /// Each item, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator + use<'_, T> {
        self.values().iter().map(|item| T::from_value(item.clone()).unwrap_or_default())
    }
}

/// A Rust type for an enum or a slot of the language. [`map_enum!`](crate::map_enum) and
/// [`slot!`](crate::slot) implement it.
///
/// It cannot be implemented by hand.
pub trait Enum: Default + 'static {
    /// What documents call it.
    const NAME: &'static str;
    /// Empty for a slot.
    #[doc(hidden)]
    const MEMBERS: &'static [StaticMember];

    /// This value as the language has it.
    fn to_member(&self) -> Member;

    /// `None` if it is no member of this enum or slot.
    fn from_member(member: Member) -> Option<Self>;
}

impl<E: Enum> Sealed for E {}

impl<E: Enum> ListItem for E {}

impl<E: Enum> Typed for E {
    const TYPE: Type = Type::Enum;
    const ENUM_NAME: Option<&'static str> = Some(E::NAME);
    const MEMBERS: &'static [StaticMember] = <E as Enum>::MEMBERS;
    // Only a program knows a slot's members.
    const IS_RAW: bool = !<E as Enum>::MEMBERS.is_empty();

    #[inline]
    fn from_raw([key, ..]: Raw) -> Option<Self> {
        E::from_member(<E as Enum>::MEMBERS.iter().find(|it| it.key() == key)?.member())
    }

    #[inline]
    fn from_value(value: Value) -> Option<Self> {
        if let Value::Enum(member) = value { E::from_member(member) } else { None }
    }
}

impl<E: Enum> From<E> for Value {
    #[inline]
    fn from(value: E) -> Self {
        Self::Enum(value.to_member())
    }
}

/// Maps a Rust enum without fields to the language's enum of the same name. It needs `Default`.
///
/// A library declares it to every behavior once a node, query, variable or event of its uses it, or
/// with [`Library::enumeration`](crate::Library::enumeration). A file that declares it too must have
/// the same members, or it does not load.
///
/// ```
/// use tickwood::{Library, Var};
///
/// #[derive(Debug, Default, PartialEq)]
/// enum Stance { #[default] Calm, Wary, Hostile }
/// tickwood::map_enum!(Stance { Calm, Wary, Hostile });
///
/// const STANCE: Var<Stance> = Var::new("stance");
/// let mut library = Library::<()>::new();
/// library.var(STANCE, Stance::Calm);
/// let mut agent = library.compile(&"tree Main { set(stance = Stance.Wary) }".parse()?)?.spawn(0);
/// agent.tick(&mut (), Default::default());
/// assert_eq!(agent.get(STANCE), Ok(Stance::Wary));
/// # Ok::<(), tickwood::LoadError>(())
/// ```
#[macro_export]
macro_rules! map_enum {
    ($name:ident { $($variant:ident),+ $(,)? }) => {
        impl $crate::Enum for $name {
            const NAME: &'static str = stringify!($name);
            const MEMBERS: &'static [$crate::StaticMember] =
                &[$($crate::StaticMember::new(stringify!($name), stringify!($variant))),+];

            #[inline]
            fn to_member(&self) -> $crate::Member {
                match self {
                    $(Self::$variant => const {
                        &$crate::StaticMember::new(stringify!($name), stringify!($variant))
                    }.member(),)+
                }
            }

            #[inline]
            fn from_member(member: $crate::Member) -> Option<Self> {
                [$(Self::$variant),+].into_iter().find(|known| known.to_member() == member)
            }
        }
    };
}

/// Defines a Rust type for the slot of the same name. A value names a tree, or none.
///
/// ```
/// use tickwood::{Library, Status, Var};
///
/// tickwood::slot!(Job);
///
/// let text = "slot Job; var job: Job; tree Worker { job }; tree Nap fills Job { wait(5s) }";
/// let mut agent = Library::<()>::new().compile(&text.parse()?)?.spawn(0);
/// agent.set(Var::new("job"), Job::tree("Nap"))?;
/// assert_eq!(agent.tick(&mut (), Default::default()), Status::Running);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[macro_export]
macro_rules! slot {
    ($(#[$attribute:meta])* $visibility:vis $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        $visibility struct $name($crate::Member);

        #[allow(dead_code)]
        impl $name {
            /// The empty slot, whose call fails.
            pub const NONE: Self =
                Self(const { &$crate::StaticMember::new(stringify!($name), "none") }.member());

            /// The tree with this name. Making one allocates, and copying one does not.
            pub fn tree(name: &str) -> Self {
                Self($crate::Member::new(stringify!($name), name))
            }

            /// The tree's name, or `none`.
            pub fn name(&self) -> &str {
                self.0.name()
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::NONE
            }
        }

        impl $crate::Enum for $name {
            const NAME: &'static str = stringify!($name);
            const MEMBERS: &'static [$crate::StaticMember] = &[];

            fn to_member(&self) -> $crate::Member {
                self.0.clone()
            }

            fn from_member(member: $crate::Member) -> Option<Self> {
                (member.enum_name() == stringify!($name)).then_some(Self(member))
            }
        }
    };
}
