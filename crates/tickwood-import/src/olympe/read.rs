//! One node of an Olympe file: what it is, what it lists as children, and its parameters.

use std::borrow::Cow;
use std::fmt;

use super::vocabulary::{Kind, key};
use crate::Result;
use crate::json::{Json, Object};
use crate::output::Output;
use crate::property::{Properties, Property, whole};
use crate::report::Quoted;

/// The fields that may say which leaf or decorator a node is.
const TYPE_FIELDS: [&str; 4] = ["conditionType", "actionType", "taskType", "decoratorType"];
const CHILD_LISTS: [&str; 2] = ["children", "childIds"];
const ONLY_CHILD: [&str; 2] = ["decoratorChildId", "decoratorChild"];
const OTHER_FIELDS: [&str; 8] =
    ["id", "type", "name", "label", "description", "position", "parameters", "params"];

/// What a node's `type` says when it does not name the node.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Category {
    Condition,
    Action,
    /// A condition or an action.
    Task,
    Decorator,
    Composite,
    Unstated,
}

pub(super) struct NodeData<'a> {
    pub json: Json<'a>,
    /// The id, which messages point at.
    pub at: Json<'a>,
    pub id: i64,
    pub name: Cow<'a, str>,
    /// The node's own type, such as `Selector` or `FollowPath`.
    pub type_name: Box<str>,
    /// Whether only the name gave the type.
    pub by_name: bool,
    pub category: Category,
    pub kind: Kind,
    /// `[y, x]`, the order in which the engine sorts children.
    pub position: [f32; 2],
}

impl<'a> NodeData<'a> {
    /// The node, and each id that it lists as a child.
    pub fn read(json: Json<'a>) -> Result<(Self, Vec<Json<'a>>)> {
        let node = json.object("a node")?;
        let at = node.get("id").ok_or_else(|| json.error("bad-field", "a node has no `id`"))?;
        let name = if node.has("name") { node.text("name") } else { node.text("label") };
        let ty = node.text("type");
        let category = match key(unprefixed(&ty)).as_str() {
            "condition" => Some(Category::Condition),
            "action" => Some(Category::Action),
            "atomictask" | "task" => Some(Category::Task),
            "decorator" => Some(Category::Decorator),
            "composite" => Some(Category::Composite),
            "" => Some(Category::Unstated),
            _ => None,
        };
        let stated = if category.is_some() { stated_type(&node)? } else { Some(ty) };
        let type_name = stated.as_deref().map_or_else(|| undecorated(&name), unprefixed);
        let position = node.object("position").ok().flatten();
        let axis = |axis| position.as_ref()?.get(axis)?.as_number();
        let data = Self {
            json,
            at,
            id: id(at, "a node's `id`")?,
            type_name: type_name.into(),
            by_name: stated.is_none(),
            category: category.unwrap_or(Category::Unstated),
            kind: Kind::named(type_name),
            position: ["y", "x"].map(|name| axis(name).unwrap_or(0.0) as f32 + 0.0),
            name,
        };
        let decorator = data.category == Category::Decorator || data.kind.most_children() == 1;
        Ok((data, listed(&node, decorator)?))
    }

    /// Whether the `type` says that it is a leaf.
    pub fn typed_as_leaf(&self) -> bool {
        matches!(self.category, Category::Condition | Category::Action | Category::Task)
    }

    /// The name, unless the editor made it up or it repeats `imported`, the node's new name.
    pub fn label(&self, imported: &str) -> Option<String> {
        let name = self.name.trim();
        let automatic = name.starts_with("BT_") && undecorated(name) == &*self.type_name;
        let repeated = name == imported || name == &*self.type_name;
        (!name.is_empty() && !automatic && !repeated).then(|| name.into())
    }

    /// The description and the parameters, which older files put on the node itself.
    pub fn details(&self, output: &mut Output) -> Result<(Cow<'a, str>, Properties)> {
        let node = self.json.object("a node")?;
        let mut properties = Properties::default();
        let fields = [&TYPE_FIELDS[..], &CHILD_LISTS, &ONLY_CHILD, &OTHER_FIELDS];
        for (key, value) in &node.entries {
            if !fields.iter().any(|fields| fields.contains(&&**key)) {
                properties.insert(key, Property::read(*value));
            }
        }
        properties.merge(node.object("params")?);
        properties.merge(node.object("parameters")?);
        output.count_values(properties.by_name.len(), self.at)?;
        // The editor writes these on every node, set or not.
        properties.by_name.retain(|key, value| {
            let numbered = ["param", "conditionParam", "actionParam"]
                .contains(&key.trim_end_matches(['1', '2']));
            let blank = value.is_unset() || matches!(&*value.text, "{}" | "[]");
            !(blank || TYPE_FIELDS.contains(&&**key) || numbered && value.number() == Some(0.0))
        });
        Ok((node.text("description"), properties))
    }
}

impl fmt::Display for NodeData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = if self.name.is_empty() { &*self.type_name } else { &self.name };
        write!(f, "node {} ({})", self.id, Quoted(name))
    }
}

pub(super) fn id(value: Json, what: &str) -> Result<i64> {
    value.as_number().and_then(whole).ok_or_else(|| value.expected(what, "a whole number"))
}

fn stated_type<'a>(node: &Object<'a>) -> Result<Option<Cow<'a, str>>> {
    let find = |object: &Object<'a>| TYPE_FIELDS.iter().find_map(|key| object.get(key)?.as_text());
    match find(node) {
        Some(type_name) => Ok(Some(type_name)),
        None => Ok(node.object("parameters")?.as_ref().and_then(find)),
    }
}

fn listed<'a>(node: &Object<'a>, decorator: bool) -> Result<Vec<Json<'a>>> {
    let mut listed = Vec::new();
    for key in CHILD_LISTS {
        if listed.is_empty() {
            listed = node.array(key)?;
        }
    }
    for child in ONLY_CHILD.iter().filter_map(|key| node.get(key)) {
        let id = child.as_number();
        // -1 means none, and so does 0 on a node that has no use for the field.
        let none = id.is_some_and(|id| id < 0.0 || id == 0.0 && !decorator);
        if !none && !listed.iter().any(|other| other.as_number() == id) {
            listed.push(child);
        }
    }
    Ok(listed)
}

fn unprefixed(ty: &str) -> &str {
    let ty = ty.trim();
    ty.strip_prefix("BT_").or_else(|| ty.strip_prefix("Task_")).unwrap_or(ty)
}

/// A name without what the editor adds: `BT_Wait_12 Copy` is `Wait`.
fn undecorated(name: &str) -> &str {
    let name = name.trim().trim_end_matches(" Copy");
    let Some(name) = name.strip_prefix("BT_") else { return name };
    match name.rsplit_once('_') {
        Some((stem, number)) if number.bytes().all(|byte| byte.is_ascii_digit()) => stem,
        _ => name,
    }
}
