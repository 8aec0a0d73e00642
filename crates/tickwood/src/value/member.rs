//! A value of an enum or a slot.

use alloc::sync::Arc;

use super::Text;
use crate::hash::Hasher;

/// A member of an enum, or a tree that fills a slot. It is known by its names alone, so it means
/// the same in every behavior. It displays as `Stance.Wary`, and copying one never allocates.
#[derive(Clone)]
pub struct Member(Names);

#[derive(Clone)]
enum Names {
    Static(&'static StaticMember),
    Shared(Arc<SharedMember>),
}

/// What [`map_enum!`](crate::map_enum) makes of a variant.
#[doc(hidden)]
#[derive(Debug)]
pub struct StaticMember {
    enum_name: &'static str,
    name: &'static str,
    key: u64,
}

struct SharedMember {
    enum_name: Text,
    name: Text,
    key: u64,
}

const fn key(enum_name: &str, name: &str) -> u64 {
    Hasher::new().text(enum_name).text(name).finish()
}

impl StaticMember {
    pub const fn new(enum_name: &'static str, name: &'static str) -> Self {
        Self { enum_name, name, key: key(enum_name, name) }
    }

    #[inline]
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    pub const fn member(&'static self) -> Member {
        Member(Names::Static(self))
    }
}

impl Member {
    /// Belongs to no enum.
    pub(crate) const UNKNOWN: Self = const { &StaticMember::new("", "none") }.member();

    /// The member `name` of the enum or slot `enum_name`.
    pub fn new(enum_name: impl Into<Text>, name: impl Into<Text>) -> Self {
        let enum_name = enum_name.into();
        let name = name.into();
        let key = key(&enum_name, &name);
        Self(Names::Shared(Arc::new(SharedMember { enum_name, name, key })))
    }

    /// The enum or slot that it belongs to.
    pub fn enum_name(&self) -> &str {
        match &self.0 {
            Names::Static(member) => member.enum_name,
            Names::Shared(member) => &member.enum_name,
        }
    }

    /// What follows the dot. An empty slot has `none`.
    pub fn name(&self) -> &str {
        match &self.0 {
            Names::Static(member) => member.name,
            Names::Shared(member) => &member.name,
        }
    }

    /// A hash of both names. An agent's bytes hold this, so adding members renumbers nothing.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        match &self.0 {
            Names::Static(member) => member.key,
            Names::Shared(member) => member.key,
        }
    }
}

impl PartialEq for Member {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Member {}

impl core::hash::Hash for Member {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl core::fmt::Debug for Member {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{:?}.{:?}", self.enum_name(), self.name())
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Member, Text};

    #[derive(Serialize, Deserialize)]
    struct Names<T> {
        of: T,
        name: T,
    }

    impl Serialize for Member {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Names { of: self.enum_name(), name: self.name() }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Member {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Names::<Text>::deserialize(deserializer).map(|names| Self::new(names.of, names.name))
        }
    }
}
