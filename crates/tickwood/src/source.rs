//! A file's text, and places in it.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;
use core::ops::Range;

use crate::{Diagnostic, LoadError, limits};

/// A range of bytes in a [`Source`]'s text. Parts built in code have the empty default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes `start..end`.
    pub fn new(start: usize, end: usize) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { start: narrow(start), end: narrow(end) }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// The span as an index into its text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether `inner` lies within this span.
    pub fn contains(self, inner: Self) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

/// A named text, with `\n` line ends and no byte-order mark. Cheap to clone.
#[derive(Clone, PartialEq, Eq)]
pub struct Source(Arc<NamedText>);

#[derive(PartialEq, Eq)]
struct NamedText {
    name: String,
    text: String,
}

impl Source {
    /// Takes text as an editor saved it. `name` is what messages call it, usually its path.
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into()
        };
        Self(Arc::new(NamedText { name: name.into(), text }))
    }

    /// Reads a file's bytes: UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        if bytes.len() > limits::FILE_BYTES {
            let error = Diagnostic::error("too-large", "the file is past the limit of 16 MiB");
            return Err(error.at(&Self::new(name, ""), Span::default()).into());
        }
        let (text, whole) = match bytes {
            [0xff, 0xfe, rest @ ..] => utf16_prefix(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16_prefix(rest, u16::from_be_bytes),
            _ => {
                let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                (valid.into(), valid.len() == bytes.len())
            }
        };
        let binary = text.find('\0');
        let source = Self::new(name, &text[..binary.unwrap_or(text.len())]);
        if whole && binary.is_none() {
            return Ok(source);
        }
        let cause = if binary.is_some() { "binary data" } else { "a byte that is not valid text" };
        let end = source.text().len();
        let error = Diagnostic::error("not-text", format!("the file holds {cause}"))
            .with_help("save it as UTF-8 text");
        Err(error.at(&source, Span::new(end, end)).into())
    }

    /// What messages call this text.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The text that spans count the bytes of.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The line and column of a byte offset, both from 1. Columns count characters.
    pub fn position(&self, offset: u32) -> (usize, usize) {
        let before = &self.text()[..self.text().floor_char_boundary(offset as usize)];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (before.matches('\n').count() + 1, before[start..].chars().count() + 1)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name()).finish()
    }
}

/// The text up to the first invalid unit, and whether that is all of it.
fn utf16_prefix(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match decoded {
            Ok(character) => text.push(character),
            Err(_) => return (text, false),
        }
    }
    (text, odd.is_empty())
}
