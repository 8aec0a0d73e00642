//! Tells the file shapes apart by their content.

use tickwood::Diagnostic;

use crate::json::{Json, Object};
use crate::report::Quoted;
use crate::{Format, Result};

/// More than any editor writes, even by accident.
const MOST_LAYERS: usize = 6;

/// A tree file's objects, from the outermost wrapper to the one that holds the nodes or trees.
pub(crate) struct Layers<'a> {
    pub wrappers: Vec<Object<'a>>,
    pub core: Object<'a>,
}

impl<'a> Layers<'a> {
    pub fn read(file: Json<'a>) -> Result<Self> {
        if !file.is_object() {
            return Err(not_a_tree(file, "it holds a JSON array"));
        }
        let mut layers = Self { wrappers: Vec::new(), core: file.object("the file")? };
        while !layers.core.has("nodes") && !layers.core.has("trees") {
            let inner = ["data", "rootGraph"].into_iter().find_map(|key| layers.core.get(key));
            match inner {
                Some(inner) if inner.is_object() && layers.wrappers.len() < MOST_LAYERS => {
                    let wrapper = std::mem::replace(&mut layers.core, inner.object("the tree")?);
                    layers.wrappers.push(wrapper);
                }
                _ => break,
            }
        }
        Ok(layers)
    }

    /// Every layer, the innermost first.
    pub fn all(&self) -> impl Iterator<Item = &Object<'a>> {
        std::iter::once(&self.core).chain(self.wrappers.iter().rev())
    }

    /// The innermost value under `key`.
    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        self.all().find_map(|layer| layer.get(key))
    }

    pub fn text(&self, key: &str) -> String {
        self.get(key).and_then(Json::as_text).unwrap_or_default().into()
    }

    /// The items of the innermost array under `key`.
    pub fn array(&self, key: &str) -> Result<Vec<Json<'a>>> {
        self.all().find(|layer| layer.has(key)).map_or(Ok(Vec::new()), |layer| layer.array(key))
    }

    pub fn format(&self) -> Result<Format> {
        const KINDS: [&str; 3] = ["blueprintType", "graphKind", "graphType"];
        let core = &self.core;
        if let Some(wires) = self.get("execConnections")
            && !self.array("execConnections")?.is_empty()
        {
            return Err(visual_script(wires));
        }
        for kind in KINDS.into_iter().filter_map(|key| self.get(key)) {
            let text = kind.as_text().unwrap_or_default();
            if !text.eq_ignore_ascii_case("BehaviorTree") {
                return Err(not_a_tree(kind, &format!("it is an Olympe {}", Quoted(&text))));
            }
        }
        let olympe = KINDS.iter().chain(&["rootNodeId", "entryPointId"]);
        let olympe = olympe.into_iter().any(|key| self.get(key).is_some());
        let nodes = core.get("nodes");
        if olympe {
            Ok(Format::Olympe)
        } else if nodes.is_none() && core.get("root").is_some_and(is_nested_node) {
            Ok(Format::Behavior3Nested)
        } else if core.get("trees").is_some_and(has_object_with(&["root", "nodes"]))
            || nodes.is_some_and(|_| core.has("root") || core.has("custom_nodes"))
            || matches!(&*core.text("scope"), "tree" | "project")
        {
            Ok(Format::Behavior3)
        } else if nodes.is_some_and(has_object_with(&["id", "type", "children"])) {
            Ok(Format::Olympe)
        } else {
            Err(not_a_tree(core.json, "it has neither Behavior3's nor Olympe's nodes"))
        }
    }
}

/// A damaged object counts too, so that the reader gets to say what is wrong with it.
fn is_nested_node(node: Json) -> bool {
    node.is_object() && node.object("").ok().is_none_or(|node| node.has("name") || node.has("id"))
}

/// Tests for an array with an object that has all these keys.
fn has_object_with(keys: &[&str]) -> impl Fn(Json) -> bool {
    move |list| {
        let mut objects = list.array("").into_iter().flatten().filter_map(|it| it.object("").ok());
        objects.any(|object| keys.iter().all(|key| object.has(key)))
    }
}

pub(crate) fn visual_script(at: Json) -> Diagnostic {
    not_a_tree(at, "it is an Olympe visual script, whose flow runs from an entry point")
}

pub(crate) fn not_a_tree(at: Json, why: &str) -> Diagnostic {
    at.error("not-a-tree", format!("this file is not a behavior tree: {why}"))
        .with_help(SUPPORTED_FORMATS)
}

pub(crate) const SUPPORTED_FORMATS: &str =
    "Tickwood reads .tw text, and Behavior3 and Olympe trees in JSON";
