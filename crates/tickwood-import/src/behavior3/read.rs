//! The parts of a Behavior3 export: trees, custom node types and nodes.

use std::borrow::Cow;
use std::collections::btree_map::{BTreeMap, Entry};
use std::fmt;

use crate::Result;
use crate::json::{Json, Object};
use crate::output::{MOST_ITEMS, Output};
use crate::property::Properties;
use crate::report::Quoted;

/// One tree of the file. Its nodes are read as the walk reaches them.
pub(super) struct TreeData<'a> {
    pub at: Json<'a>,
    pub id: Cow<'a, str>,
    pub title: Cow<'a, str>,
    pub description: Cow<'a, str>,
    pub properties: Properties,
    pub root: Option<Json<'a>>,
    pub nodes: Option<Json<'a>>,
}

impl<'a> TreeData<'a> {
    pub fn read(tree: &Object<'a>, output: &mut Output) -> Result<Self> {
        Ok(Self {
            at: tree.get("title").unwrap_or(tree.json),
            id: tree.text("id"),
            title: tree.text("title"),
            description: tree.text("description"),
            properties: properties(tree, output)?,
            root: tree.get("root"),
            nodes: tree.get("nodes"),
        })
    }

    /// The nodes by id. The editor writes an object, and some forks an array.
    pub fn nodes(&self) -> Result<Object<'a>> {
        let Some(nodes) = self.nodes else {
            return Err(self.at.error("no-nodes", format!("{self} has no nodes")));
        };
        if !nodes.is_array() {
            return nodes.object("`nodes`");
        }
        let mut by_id = BTreeMap::new();
        for node in nodes.array("`nodes`")? {
            let id = node.object("a node")?.text("id");
            if by_id.insert(id.clone(), node).is_some() {
                return Err(node.error("duplicate-id", format!("duplicate id {}", Quoted(&id))));
            }
        }
        Ok(Object { json: nodes, entries: by_id.into_iter().collect() })
    }
}

impl fmt::Display for TreeData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match [&self.title, &self.id].into_iter().find(|text| !text.is_empty()) {
            Some(name) => write!(f, "tree {}", Quoted(name)),
            None => f.write_str("the tree"),
        }
    }
}

/// An entry of `custom_nodes`.
pub(super) struct Custom<'a> {
    pub at: Json<'a>,
    pub category: Cow<'a, str>,
    pub description: Cow<'a, str>,
    pub defaults: Properties,
}

pub(super) type Customs<'a> = BTreeMap<Cow<'a, str>, Custom<'a>>;

/// Adds the custom nodes that `owner` lists. The first of a name counts.
pub(super) fn customs<'a>(
    owner: &Object<'a>,
    customs: &mut Customs<'a>,
    output: &mut Output,
) -> Result<()> {
    for json in owner.array("custom_nodes")? {
        let custom = json.object("a custom node")?;
        let Some(at) = custom.get("name") else {
            return Err(json.error("bad-field", "a custom node has no `name`"));
        };
        if customs.len() >= MOST_ITEMS {
            return Err(at.error("too-large", "the file is past the limit of 10,000 custom nodes"));
        }
        if let Entry::Vacant(entry) = customs.entry(custom.text("name")) {
            let category = custom.text("category");
            let description = custom.text("description");
            let defaults = properties(&custom, output)?;
            entry.insert(Custom { at, category, description, defaults });
        }
    }
    Ok(())
}

pub(super) struct NodeData<'a> {
    pub at: Json<'a>,
    pub id: Cow<'a, str>,
    pub name: Cow<'a, str>,
    pub title: Cow<'a, str>,
    pub description: Cow<'a, str>,
    /// Only some forks write one.
    pub category: Cow<'a, str>,
    pub properties: Properties,
    pub children: Vec<Json<'a>>,
    /// Whether the children came in a list, as a composite's do.
    pub listed: bool,
}

impl<'a> NodeData<'a> {
    pub fn read(id: Cow<'a, str>, json: Json<'a>, output: &mut Output) -> Result<Self> {
        let node = json.object(format_args!("node {}", Quoted(&id)))?;
        let Some(at) = node.get("name").filter(|name| name.as_text().is_some()) else {
            return Err(json.error("bad-field", format!("node {} has no `name`", Quoted(&id))));
        };
        let mut children = node.array("children")?;
        let listed = !children.is_empty();
        if let Some(child) = node.get("child")
            && !children.iter().any(|other| other.as_text() == child.as_text())
        {
            children.push(child);
        }
        Ok(Self {
            at,
            id,
            name: node.text("name"),
            title: node.text("title"),
            description: node.text("description"),
            category: node.text("category"),
            properties: properties(&node, output)?,
            children,
            listed,
        })
    }

    /// The title as the editor shows it, with each `<key>` filled in, unless it adds nothing.
    pub fn label(&self) -> Option<String> {
        // Keeps a title of many `<key>`s and a long value from multiplying.
        const MOST_ADDED: usize = 256;
        const LONGEST_FILLED: usize = 4096;
        let title = self.title.trim();
        if title.is_empty() || title == self.name {
            return None;
        }
        if title.len() > LONGEST_FILLED {
            return Some(title.into());
        }
        let mut pieces = title.split('<');
        let mut label = String::from(pieces.next()?);
        for piece in pieces {
            let filled = piece
                .split_once('>')
                .and_then(|(key, rest)| Some(format!("{}{rest}", self.properties.get(key)?)));
            label += &filled.unwrap_or_else(|| format!("<{piece}"));
            if label.len() > title.len() + MOST_ADDED {
                return Some(title.into());
            }
        }
        Some(label)
    }
}

impl fmt::Display for NodeData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NodeName { id: &self.id, name: &self.name }.fmt(f)
    }
}

/// A node in a message, by its id and its type.
pub(super) struct NodeName<'a> {
    pub id: &'a str,
    pub name: &'a str,
}

impl fmt::Display for NodeName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {} ({})", Quoted(self.id), Quoted(self.name))
    }
}

/// Old files keep their values in `parameters`.
fn properties(owner: &Object, output: &mut Output) -> Result<Properties> {
    let mut properties = Properties::default();
    properties.merge(owner.object("parameters")?);
    properties.merge(owner.object("properties")?);
    output.count_values(properties.by_name.len(), owner.json)?;
    Ok(properties)
}
