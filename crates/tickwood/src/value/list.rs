//! A list as a value.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::{Entity, Value};

/// A list of `T`s, or of any [`Value`]s. Copying one never allocates: the copies share their items
/// until one is changed.
///
/// A `Vec` can stand wherever a `List` does, at the cost of an allocation each time.
///
/// ```
/// let mut route: tickwood::List<[f32; 2]> = [[0.0, 0.0], [4.0, 0.0]].into_iter().collect();
/// route.push([4.0, 3.0]);
/// assert_eq!(route.iter().last(), Some([4.0, 3.0]));
/// ```
pub struct List<T = Value> {
    items: Option<Arc<Vec<Value>>>,
    item: PhantomData<fn() -> T>,
}

impl<T> List<T> {
    /// An empty list.
    pub const fn new() -> Self {
        Self { items: None, item: PhantomData }
    }

    /// The items, whatever their type.
    #[inline]
    pub fn values(&self) -> &[Value] {
        self.items.as_deref().map_or(&[], Vec::as_slice)
    }

    /// How many items it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.values().len()
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Removes every item, and keeps the room unless a copy shares it.
    pub fn clear(&mut self) {
        match self.items.as_mut().and_then(Arc::get_mut) {
            Some(items) => items.clear(),
            None => self.items = None,
        }
    }

    #[inline]
    pub(crate) fn cast<U>(self) -> List<U> {
        List { items: self.items, item: PhantomData }
    }

    #[inline]
    pub(crate) fn values_mut(&mut self) -> &mut Vec<Value> {
        Arc::make_mut(self.items.get_or_insert_default())
    }

    /// Whether it has room of its own, which can be used again.
    #[inline]
    pub(crate) fn is_unshared(&self) -> bool {
        self.items.as_ref().is_some_and(|items| Arc::strong_count(items) == 1)
    }

    pub(crate) fn remap(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        if self.values().iter().any(|item| matches!(item, Value::Entity(_) | Value::List(_))) {
            self.values_mut().iter_mut().for_each(|item| item.remap(map));
        }
    }
}

impl<T: Into<Value>> List<T> {
    /// Adds an item at the end.
    pub fn push(&mut self, item: T) {
        self.values_mut().push(item.into());
    }
}

impl<T: Into<Value>> Extend<T> for List<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.values_mut().extend(items.into_iter().map(Into::into));
    }
}

impl<T: Into<Value>> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::new();
        list.extend(items);
        list
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for List<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), item: PhantomData }
    }

    // Copies into its own room if it has any, so that both sides of a rollback keep theirs.
    fn clone_from(&mut self, source: &Self) {
        match self.items.as_mut().and_then(Arc::get_mut) {
            Some(items) => {
                items.clear();
                items.extend_from_slice(source.values());
            }
            None => *self = source.clone(),
        }
    }
}

impl<T> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.values() == other.values()
    }
}

impl<T> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values().fmt(f)
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::vec::Vec;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::List;
    use crate::value::{Entity, Member, Text, Value};

    /// [`Value`] without its lists, so that no input can nest them until the stack overflows.
    #[derive(Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Item {
        Bool(bool),
        Int(i64),
        Float(f64),
        Duration(i64),
        Text(Text),
        Vec2([f64; 2]),
        Vec3([f64; 3]),
        Entity(Entity),
        Enum(Member),
    }

    fn value(item: Item) -> Value {
        match item {
            Item::Bool(it) => Value::Bool(it),
            Item::Int(it) => Value::Int(it),
            Item::Float(it) => Value::Float(it),
            Item::Duration(it) => Value::Duration(it),
            Item::Text(it) => Value::Text(it),
            Item::Vec2(it) => Value::Vec2(it),
            Item::Vec3(it) => Value::Vec3(it),
            Item::Entity(it) => Value::Entity(it),
            Item::Enum(it) => Value::Enum(it),
        }
    }

    impl Serialize for List {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.values().serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for List {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Ok(Vec::<Item>::deserialize(deserializer)?.into_iter().map(value).collect())
        }
    }
}
