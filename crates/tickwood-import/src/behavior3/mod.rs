//! Behavior3 editor files: a tree export, a project export or a `.b3` project.

mod builtins;
mod node;
mod read;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use tickwood::Type;
use tickwood::document::{Expr, Param};

use self::read::{Customs, NodeData, NodeName, TreeData};
use crate::Result;
use crate::json::{Json, Object};
use crate::output::{Names, Output, Slot, tree_name};
use crate::report::{Quoted, list_some};
use crate::shape::Layers;
use crate::visits::Visits;

/// What every node of the file may refer to.
struct Project<'a> {
    /// The trees that have a root, in the order of the output's.
    trees: Vec<TreeData<'a>>,
    /// Each tree's parameters, by the key of the property that they come from.
    parameters: Vec<BTreeMap<String, Param>>,
    /// `None` for a tree without a root.
    tree_by_id: HashMap<String, Option<usize>>,
    customs: Customs<'a>,
    native: bool,
}

/// Fills `output`, and gives the entry tree.
pub(crate) fn import(layers: &Layers, native: bool, output: &mut Output) -> Result<usize> {
    builtins::BUILTINS.iter().for_each(|builtin| output.names.reserve(builtin.counterpart));
    let project = Project::read(&layers.core, native, output)?;
    let mut used = HashSet::new();
    for tree in 0..project.trees.len() {
        project.convert(tree, &mut used, output)?;
    }
    let unused = project.customs.iter().filter(|(name, _)| !used.contains(name.as_ref()));
    if let Some((_, first)) = unused.clone().next() {
        let names =
            list_some(unused.clone().map(|(name, _)| Quoted(name).to_string()), unused.count());
        let message = format!("custom nodes that no tree uses are not declared: {names}");
        output.report.warn(first.at.warning("unused-custom-node", message));
    }
    project.warn_of_renamed_trees(output);
    let entry = project.entry(output);
    for wrapper in &layers.wrappers {
        let comment = output.comment(&wrapper.text("description"));
        output.comments(entry).extend(comment);
    }
    Ok(entry)
}

impl<'a> Project<'a> {
    fn read(file: &Object<'a>, native: bool, output: &mut Output) -> Result<Self> {
        let mut project = Self {
            trees: Vec::new(),
            parameters: Vec::new(),
            tree_by_id: HashMap::new(),
            customs: Customs::new(),
            native,
        };
        if !file.has("trees") {
            project.add_tree(file, true, output)?;
            return Ok(project);
        }
        read::customs(file, &mut project.customs, output)?;
        let trees = file.array("trees")?;
        for tree in &trees {
            project.add_tree(&tree.object("a tree")?, trees.len() == 1, output)?;
        }
        if project.trees.is_empty() {
            return Err(file.json.error("missing-root", "the project has no tree with a root"));
        }
        Ok(project)
    }

    fn add_tree(&mut self, object: &Object<'a>, alone: bool, output: &mut Output) -> Result<()> {
        read::customs(object, &mut self.customs, output)?;
        let tree = TreeData::read(object, output)?;
        let index = tree.root.map(|_| self.trees.len());
        if !tree.id.is_empty() && self.tree_by_id.insert(tree.id.to_string(), index).is_some() {
            let message = format!("duplicate id: two trees are {}", Quoted(&tree.id));
            return Err(tree.at.error("duplicate-id", message));
        }
        if index.is_some() {
            output.new_tree(tree_name(&tree.title, "Main"), tree.at)?;
            for (key, value) in tree.properties.iter_set() {
                output.report.warn_if_respelled(value, key, tree.at);
            }
            self.parameters.push(parameters(&tree));
            self.trees.push(tree);
        } else if alone {
            let error = tree.at.error("missing-root", format!("{tree} has no root"));
            return Err(error.with_help("connect a node to the editor's root block"));
        } else {
            let message = format!("{tree} has no root, and is left out");
            output.report.warn(tree.at.warning("empty-tree", message));
        }
        Ok(())
    }

    fn convert(&self, index: usize, used: &mut HashSet<String>, output: &mut Output) -> Result<()> {
        let tree = &self.trees[index];
        self.describe(index, output);
        let nodes = tree.nodes()?;
        // One huge node may be named in many errors, so each is read for that only once.
        let described = vec![OnceCell::new(); nodes.entries.len()];
        let describe = |node: usize| {
            let (id, json) = &nodes.entries[node];
            let name = || json.object("").map(|node| node.text("name")).unwrap_or_default();
            described[node].get_or_init(|| NodeName { id, name: &name() }.to_string()).clone()
        };
        let find = |id: Json| nodes.index(&id.as_text()?);
        let Some(root) = tree.root.and_then(find) else {
            let at = tree.root.unwrap_or(tree.at);
            let id = at.as_text().unwrap_or_default();
            let message = format!("missing root: {tree} has no node {}", Quoted(&id));
            return output.report.error(at.error("missing-root", message));
        };
        let mut visits = Visits::new(nodes.entries.len());
        visits.root(root);
        let mut pending = vec![(root, 0)];
        while let Some((parent, depth)) = pending.pop() {
            let (id, json) = nodes.entries[parent].clone();
            let mut node = NodeData::read(id, json, output)?;
            if self.customs.contains_key(&node.name) {
                used.insert(node.name.to_string());
            }
            let slot = Slot { depth, at: node.at };
            let below = self.add(index, &mut node, slot, output)?.depth;
            let first = pending.len();
            for &link in &node.children {
                let Some(child) = find(link) else {
                    let id = link.as_text().unwrap_or(link.raw().into());
                    let message = format!("missing child: {node} has no node {}", Quoted(&id));
                    output.report.error(link.error("missing-child", message))?;
                    continue;
                };
                if visits.follow(parent, child, link, describe, &mut output.report)? {
                    pending.push((child, below));
                }
            }
            pending[first..].reverse();
        }
        if let Some(first) = visits.unreached().next() {
            let list = list_some(visits.unreached().map(describe), visits.unreached().count());
            let message = format!("not connected to the root of {tree}, so left out: {list}");
            let (_, at) = nodes.entries[first];
            output.report.warn(at.warning("unreachable", message));
        }
        Ok(())
    }

    /// Starts a tree with its title, description and parameters.
    fn describe(&self, index: usize, output: &mut Output) {
        let data = &self.trees[index];
        let named = tree_name(&data.title, "Main") == data.title;
        let mut comment = output.comment(if named { "" } else { &data.title });
        comment.extend(output.comment(&data.description));
        let tree = output.start_tree(index);
        tree.comments.above = comment;
        tree.params = self.parameters[index].values().cloned().collect();
    }

    /// Among several trees, one is chosen by its name, so a change to that has to be known.
    fn warn_of_renamed_trees(&self, output: &mut Output) {
        let name = |tree: &TreeData| tree_name(&tree.title, "Main");
        let is_renamed = |tree: &&TreeData| !tree.title.is_empty() && name(tree) != tree.title;
        let renamed: Vec<_> = self.trees.iter().filter(is_renamed).collect();
        if self.trees.len() > 1
            && let Some(first) = renamed.first()
        {
            let changes = renamed.iter().map(|tree| format!("{tree} is {}", Quoted(&name(tree))));
            let message = format!("titles become names: {}", list_some(changes, renamed.len()));
            output.report.warn(first.at.warning("renamed", message));
        }
    }

    /// The tree titled Root, or else the first that no other uses. `selectedTree` is only the
    /// editor's open tab.
    fn entry(&self, output: &mut Output) -> usize {
        if let Some(root) = self.trees.iter().position(|tree| tree.title == "Root") {
            return root;
        }
        let uncalled = output.uncalled();
        let entry = uncalled.first().copied().unwrap_or(0);
        if let [_, others @ ..] = &*uncalled
            && !others.is_empty()
        {
            let names =
                list_some(others.iter().map(|&it| self.trees[it].to_string()), others.len());
            let tree = &self.trees[entry];
            let message = format!("{tree} is taken for the entry; it could also be {names}");
            let warning = tree.at.warning("guessed-entry", message);
            output.report.warn(warning.with_help("run another by its name, or title it Root"));
        }
        entry
    }
}

/// A tree's properties become its parameters, with their values as defaults.
fn parameters(tree: &TreeData) -> BTreeMap<String, Param> {
    let mut names = Names::of_parameters();
    let mut parameters = BTreeMap::new();
    for (key, value) in &tree.properties.by_name {
        let ty = value.ty().unwrap_or(Type::Text);
        let mut param = Param::new(names.claim(key, |key| format!("{key}_")), ty);
        param.default = value.expr(ty).or_else(|| Some(Expr::literal(ty.zero())));
        param.span = tree.at.span();
        parameters.insert(key.clone(), param);
    }
    parameters
}
