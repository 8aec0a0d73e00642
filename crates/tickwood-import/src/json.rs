//! JSON values that know their place in the file.
//!
//! A value is a slice of the source, parsed one level at a time when asked. So there is no
//! recursion, and no memory is spent on the parts of a file that nobody reads.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer as _;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;
use tickwood::{Diagnostic, Source, Span, limits};

use crate::Result;
use crate::report::Quoted;

/// One valid JSON value.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    text: &'a str,
    source: &'a Source,
}

impl<'a> Json<'a> {
    pub fn parse(source: &'a Source) -> Result<Self> {
        let text = source.text();
        if let Some(at) = too_deep(text) {
            let message = format!("the JSON is nested past the limit of {} deep", limits::DEPTH);
            return Err(Diagnostic::error("too-deep", message).at(source, Span::new(at, at + 1)));
        }
        match serde_json::from_str::<&RawValue>(text) {
            Ok(value) => Ok(Self { text: value.get(), source }),
            Err(error) => Err(invalid(source, &error)),
        }
    }

    /// The value as written.
    pub fn raw(self) -> &'a str {
        self.text
    }

    pub fn source(self) -> &'a Source {
        self.source
    }

    pub fn span(self) -> Span {
        let start = self.text.as_ptr().addr() - self.source.text().as_ptr().addr();
        Span::new(start, start + self.text.len())
    }

    pub fn error(self, code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, message).at(self.source, self.span())
    }

    pub fn warning(self, code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(code, message).at(self.source, self.span())
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    pub fn is_in(self, source: &Source) -> bool {
        std::ptr::eq(self.source.text(), source.text())
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    /// A string's contents, or a number or truth value as written.
    pub fn as_text(self) -> Option<Cow<'a, str>> {
        match self.text.as_bytes().first()? {
            b'"' => Some(unescaped(self.text)),
            b'{' | b'[' | b'n' => None,
            _ => Some(self.text.into()),
        }
    }

    /// A finite number, bare or in a string.
    pub fn as_number(self) -> Option<f64> {
        number(&self.as_text()?)
    }

    /// The value as an object. `what` names it in the error.
    pub fn object(self, what: impl fmt::Display) -> Result<Object<'a>> {
        if !self.is_object() {
            return Err(self.expected(what, "an object"));
        }
        let parts = self.parts(2 * limits::NODES)?;
        let pairs = parts.as_chunks().0.iter();
        let mut entries: Vec<_> =
            pairs.map(|&[key, text]| (unescaped(key), Self { text, ..self })).collect();
        entries.sort_by(|(a, _), (b, _)| a.cmp(b));
        entries.dedup_by(|(key, value), (other_key, other)| {
            key == other_key && value.text == other.text
        });
        if let Some([_, (key, value)]) = entries.array_windows().find(|[(a, _), (b, _)]| a == b) {
            let message = format!("duplicate key {} in {what}", Quoted(key));
            return Err(value.error("duplicate-key", message).with_help("keep one of the two"));
        }
        Ok(Object { json: self, entries })
    }

    /// The value's items. `what` names it in the error.
    pub fn array(self, what: impl fmt::Display) -> Result<Vec<Self>> {
        if !self.is_array() {
            return Err(self.expected(what, "an array"));
        }
        Ok(self.parts(limits::NODES)?.into_iter().map(|text| Self { text, ..self }).collect())
    }

    pub fn expected(self, what: impl fmt::Display, wanted: &str) -> Diagnostic {
        let found = match self.as_text() {
            Some(text) => Quoted(&text).to_string(),
            None if self.is_object() => "an object".into(),
            None if self.is_array() => "an array".into(),
            None => "null".into(),
        };
        self.error("bad-field", format!("{what} should be {wanted}, but is {found}"))
    }

    /// An array's items, or an object's keys and values by turns.
    fn parts(self, most: usize) -> Result<Vec<&'a str>> {
        // The text is known to be valid, so only the count can be at fault.
        Deserializer::from_str(self.text).deserialize_any(Parts { most }).map_err(|_| {
            self.error("too-large", "this list is past the limit of 250,000 nodes or entries")
        })
    }
}

/// An object's entries, sorted by key, so that nothing can depend on their written order.
pub(crate) struct Object<'a> {
    pub json: Json<'a>,
    pub entries: Vec<(Cow<'a, str>, Json<'a>)>,
}

impl<'a> Object<'a> {
    /// Whether the key is there, even with `null`.
    pub fn has(&self, key: &str) -> bool {
        self.index(key).is_some()
    }

    pub fn index(&self, key: &str) -> Option<usize> {
        self.entries.binary_search_by(|(other, _)| other.as_ref().cmp(key)).ok()
    }

    /// The value, unless it is `null` or `""`: both formats write those for "not set".
    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        let (_, value) = self.entries[self.index(key)?];
        (!value.is_null() && value.text != "\"\"").then_some(value)
    }

    /// The text under `key`, or nothing.
    pub fn text(&self, key: &str) -> Cow<'a, str> {
        self.get(key).and_then(Json::as_text).unwrap_or_default()
    }

    /// The items under `key`. A missing array is an empty one.
    pub fn array(&self, key: &str) -> Result<Vec<Json<'a>>> {
        self.get(key).map_or(Ok(Vec::new()), |value| value.array(format_args!("`{key}`")))
    }

    /// The object under `key`. Lua and PHP write an empty one as `[]`.
    pub fn object(&self, key: &str) -> Result<Option<Self>> {
        let empty = |value: &Json| value.is_array() && value.text[1..].trim_start() == "]";
        let value = self.get(key).filter(|value| !empty(value));
        value.map(|value| value.object(format_args!("`{key}`"))).transpose()
    }
}

/// Reads a finite number in JSON's notation, so that `007` and `NaN` stay text.
pub(crate) fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let plain = matches!(digits, [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.' | b'e' | b'E', ..]);
    text.parse().ok().filter(|number: &f64| plain && !text.ends_with('.') && number.is_finite())
}

/// The offset of the first bracket past the depth limit.
fn too_deep(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let mut quoted = false;
    let mut escaped = false;
    text.bytes().position(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = quoted,
            b'"' => quoted = !quoted,
            b'[' | b'{' if !quoted => depth += 1,
            b']' | b'}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > limits::DEPTH
    })
}

fn invalid(source: &Source, error: &serde_json::Error) -> Diagnostic {
    let text = source.text();
    let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let at = text.floor_char_boundary(at);
    let described = error.to_string();
    let cause = match text[at..].chars().next() {
        _ if error.is_eof() => "it ends too early",
        Some('/') => "JSON has no comments",
        Some(']' | '}') if text[..at].trim_end().ends_with(',') => "a comma follows the last item",
        _ => described.rsplit_once(" at line ").map_or(described.as_str(), |(cause, _)| cause),
    };
    Diagnostic::error("invalid-json", format!("the file is not valid JSON: {cause}"))
        .at(source, Span::new(at, at + 1))
}

/// The contents of a valid JSON string. Half a surrogate pair becomes U+FFFD.
fn unescaped(quoted: &str) -> Cow<'_, str> {
    struct Lossy;
    impl Visitor<'_> for Lossy {
        type Value = String;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            Ok(String::from_utf8_lossy(bytes).into())
        }
    }
    let inside = &quoted[1..quoted.len() - 1];
    if !inside.contains('\\') {
        return inside.into();
    }
    Deserializer::from_str(quoted).deserialize_bytes(Lossy).unwrap_or_default().into()
}

struct Parts {
    most: usize,
}

impl<'a> Visitor<'a> for Parts {
    type Value = Vec<&'a str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut parts = Vec::new();
        while let Some(item) = items.next_element::<&RawValue>()? {
            parts.push(item.get());
            if parts.len() > self.most {
                return Err(de::Error::custom("too many"));
            }
        }
        Ok(parts)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut parts = Vec::new();
        while let Some((key, value)) = entries.next_entry::<&RawValue, &RawValue>()? {
            parts.extend([key.get(), value.get()]);
            if parts.len() > self.most {
                return Err(de::Error::custom("too many"));
            }
        }
        Ok(parts)
    }
}
