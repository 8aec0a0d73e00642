//! The editor's list of a project's nodes, which gives their kinds and their parameters' types.

use std::collections::{BTreeMap, HashMap};

use tickwood::{Source, Type};

use super::read::list;
use crate::json::{Json, Object};
use crate::output::Output;
use crate::property::{Properties, Property};
use crate::{ReadFile, Result, subtrees};

const FILE_NAME: &str = "node-config.b3-setting";

/// What the project says of one node.
pub(super) struct Definition {
    /// `Action`, `Condition`, `Decorator` or `Composite`.
    pub category: String,
    pub description: String,
    pub types: BTreeMap<String, Type>,
    /// Every parameter, unset if it has no default.
    pub defaults: Properties,
}

#[derive(Default)]
pub(super) struct Definitions {
    pub by_name: HashMap<String, Definition>,
    /// The way up to the list's folder, which is the project's root.
    pub folder: Option<String>,
}

impl Definitions {
    /// Reads the nearest list at or above `tree`. Without one, nothing is defined.
    pub fn find(tree: &Source, read_file: ReadFile, output: &mut Output) -> Result<Self> {
        for folder in subtrees::folders_above() {
            if let Some(source) = read_file(tree, &format!("{folder}{FILE_NAME}")) {
                return Ok(Self { by_name: read_all(&source?, output)?, folder: Some(folder) });
            }
        }
        Ok(Self::default())
    }
}

fn read_all(source: &Source, output: &mut Output) -> Result<HashMap<String, Definition>> {
    let mut by_name = HashMap::new();
    for json in Json::parse(source)?.array("the list of nodes")? {
        let node = json.object("a node's definition")?;
        let definition = read_one(&node)?;
        output.count_values(definition.defaults.by_name.len(), json)?;
        by_name.insert(node.text("name").into(), definition);
    }
    Ok(by_name)
}

fn read_one(node: &Object) -> Result<Definition> {
    let mut types = BTreeMap::new();
    let mut defaults = Properties::default();
    for json in list(node, "args")? {
        let arg = json.object("a parameter's definition")?;
        let name = arg.text("name");
        if let Some(ty) = type_named(&arg.text("type")) {
            types.insert(name.to_string(), ty);
        }
        defaults.insert(&name, arg.get("default").map_or(Property::unset(), Property::read_typed));
    }
    Ok(Definition {
        category: node.text("type").into(),
        description: node.text("desc").into(),
        types,
        defaults,
    })
}

/// `None` for `enum` and `json`, whose values can be of any type.
fn type_named(name: &str) -> Option<Type> {
    match name.trim_end_matches('?') {
        "bool" | "boolean" => Some(Type::Bool),
        "int" => Some(Type::Int),
        "float" => Some(Type::Float),
        "string" | "code" | "expr" => Some(Type::Text),
        list if list.ends_with("[]") => Some(Type::Text),
        _ => None,
    }
}
