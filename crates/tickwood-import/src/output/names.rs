//! Turns a file's words into names that collide with nothing.

use std::collections::HashMap;

use tickwood::catalog::BuiltinId;
use unicode_ident::{is_xid_continue, is_xid_start};

/// Words that imported expressions rely on.
const VALUE_WORDS: [&str; 6] = ["true", "false", "none", "vec2", "vec3", "entity"];

pub(crate) struct Names {
    /// The names in use, each with the last number put after it.
    taken: HashMap<String, usize>,
}

impl Names {
    /// For a file's items, which must not shadow a built-in node that the import may use.
    pub fn of_items() -> Self {
        let mut names = Self::of_parameters();
        for builtin in BuiltinId::ALL {
            names.reserve(builtin.name());
        }
        names
    }

    pub fn of_parameters() -> Self {
        Self { taken: VALUE_WORDS.iter().map(|&word| (word.into(), 1)).collect() }
    }

    pub fn reserve(&mut self, name: &str) {
        self.taken.entry(name.into()).or_insert(1);
    }

    /// `wanted` if it is free, else what `instead` makes of it, numbered if need be.
    pub fn claim(&mut self, wanted: &str, instead: impl Fn(&str) -> String) -> String {
        let wanted = writable(wanted);
        let stem = if self.taken.contains_key(&wanted) { instead(&wanted) } else { wanted };
        let mut name = stem.clone();
        while self.taken.contains_key(&name) {
            let number = self.taken.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}_{number}");
        }
        self.reserve(&name);
        name
    }
}

/// The nearest name that backticks can hold.
pub(crate) fn writable(name: &str) -> String {
    let unfit = |c: char| c == '`' || c.is_control();
    if name.is_empty() { "_".into() } else { name.replace(unfit, "_") }
}

/// A title of one word stays as it is, even if it begins with a digit and so needs backticks.
pub(crate) fn tree_name(title: &str, fallback: &str) -> String {
    let is_one_word = !title.is_empty() && title.chars().all(is_xid_continue);
    identifier(title, if is_one_word { "" } else { fallback })
}

/// A name that needs no backticks, made of a title: `Look around!` gives `LookAround`.
pub(crate) fn identifier(title: &str, fallback: &str) -> String {
    const LONGEST: usize = 64;
    let several = !title.chars().all(is_xid_continue);
    let mut name = String::new();
    for word in title.split(|c| !is_xid_continue(c)) {
        let mut letters = word.chars();
        if several {
            name.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        }
        name.extend(letters);
    }
    let name: String = name.chars().take(LONGEST).collect();
    let starts_well = name.starts_with(|c| is_xid_start(c) || c == '_');
    if starts_well { name } else { format!("{fallback}{name}") }
}
