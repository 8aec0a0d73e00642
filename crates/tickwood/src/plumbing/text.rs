//! Text for people: users' own made harmless to show, and counts.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;

/// What to show for a character. Those that steer a terminal, break or reorder a line, or are not
/// allowed in XML have a replacement.
pub(crate) fn visible_char(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    }
}

fn is_harmful(c: char) -> bool {
    visible_char(c) != c
}

/// `text` on one line, with each harmful character replaced.
pub fn visible(text: &str) -> Cow<'_, str> {
    if text.contains(is_harmful) { text.chars().map(visible_char).collect() } else { text.into() }
}

/// Compact JSON with each harmful character as an escape, so that it holds the same values.
/// JSON itself asks for escapes only below U+0020.
pub fn visible_json(json: String) -> String {
    if !json.contains(is_harmful) {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if is_harmful(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// "1 file", "2 files"
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
