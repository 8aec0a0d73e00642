//! Descriptions as Markdown, in which nothing that a user wrote becomes a link, a picture or markup.

use lsp_types::{MarkupContent, MarkupKind};
use tickwood::plumbing::visible;

/// Longer text is cut, as no tooltip could show it.
const MOST_BYTES: usize = 4000;

/// A line of `.tw` text, if there is one, and then paragraphs in which backticks enclose code.
pub fn content(code: Option<&str>, paragraphs: &[String], is_markdown: bool) -> MarkupContent {
    let code = code.map(clipped);
    let paragraphs = paragraphs.iter().map(|text| clipped(text));
    let (kind, blocks): (_, Vec<_>) = if is_markdown {
        let code = code.map(|code| fenced(&code));
        // A rule sets what a node does in general off from what this one does.
        let paragraphs: Vec<_> = paragraphs.map(|it| prose(&it)).collect();
        let paragraphs = (!paragraphs.is_empty()).then(|| paragraphs.join("\n\n---\n\n"));
        (MarkupKind::Markdown, code.into_iter().chain(paragraphs).collect())
    } else {
        (MarkupKind::PlainText, code.into_iter().chain(paragraphs).collect())
    };
    MarkupContent { kind, value: blocks.join("\n\n") }
}

fn clipped(text: &str) -> String {
    let end = text.floor_char_boundary(MOST_BYTES);
    let rest = if end < text.len() { "…" } else { "" };
    format!("{}{rest}", visible(&text[..end]).trim())
}

fn fenced(code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}tickwood\n{code}\n{fence}")
}

fn prose(text: &str) -> String {
    let mut markdown = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('`') {
        escape(before, &mut markdown);
        match after.split_once('`') {
            // Backticks that touch would be read as one longer run.
            Some((code, next))
                if !code.is_empty() && !markdown.ends_with('`') && !next.starts_with('`') =>
            {
                markdown.extend(["`", code, "`"]);
                rest = next;
            }
            _ => {
                markdown += "\\`";
                rest = after;
            }
        }
    }
    escape(rest, &mut markdown);
    markdown
}

/// Only what could be markup is escaped, since some editors show the backslashes.
fn escape(text: &str, markdown: &mut String) {
    for (byte, character) in text.char_indices() {
        let after = &text[byte + character.len_utf8()..];
        let is_markup = match character {
            '\\' | '*' | '[' | ']' | '<' | '>' | '&' | '~' | '|' | '$' | '@' => true,
            '_' => {
                !markdown.ends_with(char::is_alphanumeric)
                    || !after.starts_with(char::is_alphanumeric)
            }
            // A heading or a list.
            '#' | '-' | '+' => markdown.is_empty(),
            ')' => is_number(markdown),
            // A bare address.
            '.' => is_number(markdown) || markdown.ends_with("www"),
            ':' => after.starts_with("//"),
            _ => false,
        };
        if is_markup {
            markdown.push('\\');
        }
        markdown.push(character);
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
