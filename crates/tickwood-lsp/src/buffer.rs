//! A text that the editor has open.

use lsp_types::{Position, Range, Uri};
use serde::Deserialize;

use crate::lines::Encoding;

pub struct Buffer {
    pub uri: Uri,
    /// What the project calls it.
    pub name: String,
    pub version: i32,
    /// Exactly the editor's, with its line ends and any byte-order mark.
    pub text: String,
}

/// One edit. The protocol crate's type would read one with a bad range as the whole text.
#[derive(Deserialize)]
pub struct Typed {
    /// `None` is the whole text.
    range: Option<Range>,
    text: String,
}

impl Buffer {
    pub fn apply(&mut self, typed: Typed, encoding: Encoding) {
        let Some(range) = typed.range else { return self.text = typed.text };
        let start = self.offset(range.start.min(range.end), encoding);
        let end = self.offset(range.start.max(range.end), encoding);
        self.text.replace_range(start..end, &typed.text);
    }

    pub fn has_mark(&self) -> bool {
        self.text.starts_with('\u{feff}')
    }

    /// The first decides, in a text that mixes them.
    pub fn line_end(&self) -> &str {
        first_line_end(&self.text).map_or("\n", |bytes| &self.text[bytes])
    }

    fn offset(&self, position: Position, encoding: Encoding) -> usize {
        let mut start = 0;
        for _ in 0..position.line {
            let Some(line_end) = first_line_end(&self.text[start..]) else {
                return self.text.len();
            };
            start += line_end.end;
        }
        start + encoding.byte_at(&self.text[start..], position.character)
    }
}

fn first_line_end(text: &str) -> Option<std::ops::Range<usize>> {
    let start = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r'))?;
    Some(start..start + if text[start..].starts_with("\r\n") { 2 } else { 1 })
}
