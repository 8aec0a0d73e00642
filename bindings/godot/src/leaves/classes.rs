//! Finds the project's leaf classes by name, without loading any.

use std::collections::HashMap;
use std::sync::OnceLock;

use godot::classes::Script;
use godot::prelude::*;

use super::reflect::{dictionaries, string};
use crate::settings;

pub struct LeafClass {
    /// What behaviors call it.
    pub node: String,
    /// Its script, and then those of its named bases.
    pub paths: Vec<String>,
}

#[derive(Clone)]
struct GlobalClass {
    base: String,
    path: String,
}

/// The game's own classes. Loading a mod's pack replaces Godot's list with that of the pack.
static AT_START: OnceLock<HashMap<String, GlobalClass>> = OnceLock::new();

/// Not for the editor, where classes come and go.
pub fn remember_classes() {
    _ = AT_START.set(global_classes());
}

fn global_classes() -> HashMap<String, GlobalClass> {
    let mut all = AT_START.get().cloned().unwrap_or_default();
    for class in dictionaries(&settings::project("get_global_class_list", &[])) {
        let found = GlobalClass { base: string(&class, "base"), path: string(&class, "path") };
        all.insert(string(&class, "class"), found);
    }
    all
}

pub fn global_script(name: &str) -> Option<Gd<Script>> {
    try_load(&global_classes().get(name)?.path).ok()
}

/// Each class that may be below `Tickwood`, by name. A game's class comes after the addon's one for
/// the same node, and so replaces it.
pub fn classes() -> Vec<LeafClass> {
    let all = global_classes();
    let mut found = Vec::new();
    for (name, class) in &all {
        let base = |class: &&GlobalClass| all.get(&class.base);
        // A cycle of bases is a mistake that the list still holds.
        let lineage: Vec<_> = std::iter::successors(Some(class), base).take(all.len()).collect();
        // Godot lists no base for a class that extends a nameless script, so only loading it tells.
        if lineage.last().is_some_and(|it| ["Tickwood", ""].contains(&it.base.as_str())) {
            let node = name.strip_prefix("Tickwood").unwrap_or(name).to_owned();
            let is_games = node == *name;
            let paths = lineage.iter().map(|it| it.path.clone()).collect();
            found.push((is_games, LeafClass { node, paths }));
        }
    }
    found.sort_by_key(|(is_games, class)| (class.node.clone(), *is_games));
    found.into_iter().map(|(_, class)| class).collect()
}
