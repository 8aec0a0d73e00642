//! Offsets into a [`Source`], and the editor's lines and columns.

use lsp_types::{Position, Range};
use tickwood::{Source, Span};

/// What a column counts.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

impl Encoding {
    pub fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
        }
    }

    /// The byte at a column of the line that `text` begins with. A column past the line's end is
    /// that end, and one inside a character is the character's start.
    pub fn byte_at(self, text: &str, column: u32) -> usize {
        let mut passed = 0;
        let found = text.char_indices().find(|&(_, character)| {
            passed += self.width(character);
            passed > column as usize || matches!(character, '\n' | '\r')
        });
        found.map_or(text.len(), |(byte, _)| byte)
    }
}

/// The lines of a source. Whatever line ends the editor's text has, they are the same lines.
pub struct Lines {
    pub source: Source,
    encoding: Encoding,
    /// The columns of a byte-order mark that the editor's text has, and the source does not.
    mark: u32,
    starts: Vec<u32>,
    /// Each character with more bytes than columns, so that a long line is not counted again and again.
    wide: Vec<Wide>,
}

struct Wide {
    end: u32,
    /// The bytes less the columns, of all the text up to `end`.
    surplus: u32,
}

impl Lines {
    pub fn new(source: &Source, encoding: Encoding, has_mark: bool) -> Self {
        let text = source.text();
        let after_line_ends = text.match_indices('\n').map(|(byte, _)| byte as u32 + 1);
        let starts = std::iter::once(0).chain(after_line_ends).collect();
        let mut wide = Vec::new();
        if encoding == Encoding::Utf16 && !text.is_ascii() {
            let mut surplus = 0;
            for (byte, character) in text.char_indices().filter(|(_, it)| !it.is_ascii()) {
                surplus += (character.len_utf8() - character.len_utf16()) as u32;
                wide.push(Wide { end: (byte + character.len_utf8()) as u32, surplus });
            }
        }
        let mark = if has_mark { encoding.width('\u{feff}') as u32 } else { 0 };
        Self { source: source.clone(), encoding, mark, starts, wide }
    }

    /// A position past the last line is the end of the text.
    pub fn offset(&self, position: Position) -> u32 {
        let text = self.source.text();
        let Some(&start) = self.starts.get(position.line as usize) else {
            return text.len() as u32;
        };
        let column = position.character.saturating_sub(self.first_column(position.line));
        start + self.encoding.byte_at(&text[start as usize..], column) as u32
    }

    pub fn position(&self, offset: u32) -> Position {
        let offset = self.source.text().floor_char_boundary(offset as usize) as u32;
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let column = self.columns_before(offset) - self.columns_before(self.starts[line]);
        Position::new(line as u32, self.first_column(line as u32) + column)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    fn first_column(&self, line: u32) -> u32 {
        if line == 0 { self.mark } else { 0 }
    }

    fn columns_before(&self, offset: u32) -> u32 {
        let before = &self.wide[..self.wide.partition_point(|wide| wide.end <= offset)];
        offset - before.last().map_or(0, |wide| wide.surplus)
    }
}
