//! Finds the project's leaf classes by name, without loading any.

use std::collections::HashMap;

use godot::classes::Script;
use godot::prelude::*;
use tickwood::document::HostKind;

use super::reflect::{dictionaries, string};
use crate::settings;

pub struct LeafClass {
    /// What behaviors call it.
    pub node: String,
    pub kind: HostKind,
    pub path: String,
}

fn global_classes() -> Vec<VarDictionary> {
    dictionaries(&settings::project("get_global_class_list", &[]))
}

pub fn global_script(name: &str) -> Option<Gd<Script>> {
    let class = global_classes().into_iter().find(|it| string(it, "class") == name)?;
    try_load(&string(&class, "path")).ok()
}

/// By name. A game's class comes after the addon's one for the same node, and so replaces it.
pub fn classes() -> Vec<LeafClass> {
    let all = global_classes();
    let bases: HashMap<_, _> =
        all.iter().map(|it| (string(it, "class"), string(it, "base"))).collect();
    let mut found = Vec::new();
    for class in &all {
        let name = string(class, "class");
        let ancestors = std::iter::successors(bases.get(&name), |&base| bases.get(base));
        // A cycle of bases is a mistake that the list still holds.
        let kind = ancestors.take(bases.len()).find_map(|base| match base.as_str() {
            "TickwoodAction" => Some(HostKind::Action),
            "TickwoodCondition" => Some(HostKind::Condition),
            "TickwoodQuery" => Some(HostKind::Query),
            _ => None,
        });
        let Some(kind) = kind else { continue };
        let node = name.strip_prefix("Tickwood").unwrap_or(&name).to_owned();
        let is_games = node == name;
        found.push((is_games, LeafClass { node, kind, path: string(class, "path") }));
    }
    found.sort_by_key(|(is_games, class)| (class.node.clone(), *is_games));
    found.into_iter().map(|(_, class)| class).collect()
}
