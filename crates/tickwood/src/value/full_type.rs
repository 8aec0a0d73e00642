//! A type together with what a bare [`Type`] leaves open.

use super::{StaticMember, Text, Type, Value};

/// A [`Type`] with the name of its enum and the type of its items. It displays and parses as `.tw`
/// text: `float`, `Stance`, `[entity]`.
#[derive(Clone, Debug)]
pub struct FullType {
    ty: Type,
    /// `None` for a list whose items could be anything, as those of `[]`.
    item: Option<Type>,
    enum_name: Option<Text>,
    /// Those of the Rust enum that it was made from, so that a library can declare that.
    pub(crate) rust_members: &'static [StaticMember],
}

impl FullType {
    /// The built-in type with this name, or else the enum or slot.
    pub fn named(name: &str) -> Self {
        match Type::named(name) {
            Some(ty) => ty.into(),
            None => Self::of_enum(name.into()),
        }
    }

    pub(crate) fn of_enum(name: Text) -> Self {
        Self { enum_name: Some(name), ..Type::Enum.into() }
    }

    /// The type of `value`. That of an empty list does not say of what.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Enum(member) => Self::of_enum(member.enum_name().into()),
            Value::List(list) => {
                list.values().first().map_or(Type::List.into(), |item| Self::of(item).list())
            }
            value => value.ty().into(),
        }
    }

    /// A list of this type. There are no lists of lists, so a list stays as it is.
    pub fn list(self) -> Self {
        if self.ty == Type::List {
            return self;
        }
        Self { ty: Type::List, item: Some(self.ty), ..self }
    }

    /// The type without its details.
    #[inline]
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The type of the items, if it is a list.
    pub fn item(&self) -> Option<Self> {
        Some(Self { ty: self.item?, item: None, ..self.clone() })
    }

    #[inline]
    pub(crate) fn item_type(&self) -> Option<Type> {
        self.item
    }

    /// The enum or slot that it, or each of its items, belongs to.
    #[inline]
    pub fn enum_name(&self) -> Option<&str> {
        self.enum_name.as_deref()
    }

    /// What a declaration keeps beside its [`Type`], if that does not say it all.
    pub(crate) fn detail(self) -> Option<Self> {
        matches!(self.ty, Type::Enum | Type::List).then_some(self)
    }

    /// The reverse of [`detail`](Self::detail). A detail for another type has been left behind.
    pub(crate) fn with_detail(ty: Type, detail: Option<&Self>) -> Self {
        detail.filter(|detail| detail.ty == ty).cloned().unwrap_or(ty.into())
    }
}

impl From<Type> for FullType {
    fn from(ty: Type) -> Self {
        Self { ty, item: None, enum_name: None, rust_members: &[] }
    }
}

impl PartialEq for FullType {
    fn eq(&self, other: &Self) -> bool {
        self.ty == other.ty && self.item == other.item && self.enum_name == other.enum_name
    }
}

impl Eq for FullType {}
