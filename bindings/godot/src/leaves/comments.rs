//! What only a GDScript's text tells: its `##` comments, and whether a function awaits.

use std::collections::HashMap;

/// An exported script has no text, and so an empty outline.
#[derive(Default)]
pub struct Outline {
    /// The first paragraph about the class.
    pub doc: String,
    pub functions: HashMap<String, Function>,
}

#[derive(Default)]
pub struct Function {
    /// The first paragraph above it.
    pub doc: String,
    pub awaits: bool,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        let mut comment: Vec<&str> = Vec::new();
        let mut is_heading = true;
        let mut current = None;
        for line in text.lines().chain([""]) {
            if let Some(words) = line.strip_prefix("##") {
                comment.push(words.trim());
                continue;
            }
            let name = function_name(line);
            // An annotation on a line of its own may stand between a comment and what it is about.
            if name.is_none() && line.starts_with('@') && !line.contains(' ') {
                continue;
            }
            let is_member = name.is_some() || !(line.trim().is_empty() || is_header(line));
            is_heading &= !is_member;
            let doc = first_paragraph(&std::mem::take(&mut comment));
            if let Some(name) = name {
                outline.functions.insert(name.into(), Function { doc, awaits: false });
                current = Some(name);
            } else if is_heading && outline.doc.is_empty() {
                outline.doc = doc;
            }
            if let Some(function) = current.and_then(|it| outline.functions.get_mut(it)) {
                let is_comment = line.trim_start().starts_with('#');
                function.awaits |= !is_comment && crate::files::words(line).contains("await");
            }
        }
        outline
    }
}

fn is_header(line: &str) -> bool {
    let starts = ["#", "@tool", "@icon", "@abstract", "extends ", "class_name "];
    starts.iter().any(|start| line.starts_with(start))
}

/// That of a function of the script's own class, which is not indented.
fn function_name(line: &str) -> Option<&str> {
    let (before, rest) = line.split_once("func ")?;
    let is_declared = before.is_empty() || before == "static " || before.starts_with('@');
    Some(rest.split_once('(')?.0.trim()).filter(|_| is_declared)
}

fn first_paragraph(lines: &[&str]) -> String {
    let paragraph = lines.iter().take_while(|line| !line.is_empty());
    paragraph.copied().collect::<Vec<_>>().join(" ")
}
