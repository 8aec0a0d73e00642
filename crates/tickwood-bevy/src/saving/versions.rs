//! Reads each version of what a scene holds, and refuses a newer one in plain words. A derived
//! reader would only speak of an unknown variant.

use std::fmt;

use serde::de::{EnumAccess, Error, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Versioned;

/// The variants of [`Versioned`], in its order.
#[derive(Deserialize)]
#[serde(field_identifier)]
enum Version {
    Nothing,
    V1,
    V2,
    #[serde(other)]
    Newer,
}

impl<'de> Deserialize<'de> for Versioned {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Versioned", &["Nothing", "V1", "V2"], Reader)
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Versioned;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved `Brain`")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Versioned, A::Error> {
        let (version, content) = data.variant()?;
        match version {
            Version::Nothing => content.unit_variant().map(|()| Versioned::Nothing),
            Version::V1 => content.newtype_variant().map(Versioned::V1),
            Version::V2 => content.tuple_variant(2, self),
            Version::Newer => Err(Error::custom(
                "the saved `Brain` has a newer format, and this release reads up to version 2: \
                 upgrade Tickwood",
            )),
        }
    }

    /// The two parts of version 2.
    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Versioned, A::Error> {
        let saved = parts.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let events = parts.next_element()?.ok_or_else(|| Error::invalid_length(1, &self))?;
        Ok(Versioned::V2(saved, events))
    }
}
