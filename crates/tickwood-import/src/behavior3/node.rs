//! One Behavior3 node: a subtree, a built-in or one of the game's.

use std::mem::take;

use tickwood::catalog::BuiltinId;
use tickwood::document::{Arg, HostKind, Node};
use tickwood::{Status, Type};

use super::Project;
use super::builtins::{BOT_ARMY, BUILTINS, Builtin, Native, Shape};
use super::read::NodeData;
use crate::output::{HostSpec, Output, Slot, identifier};
use crate::property::{Properties, Property, Role};
use crate::report::Quoted;
use crate::{Result, b3};

impl Project<'_> {
    /// Adds a node of the tree `tree`, and gives the slot for its children.
    pub(super) fn add<'a>(
        &self,
        tree: usize,
        data: &mut NodeData,
        slot: Slot<'a>,
        output: &mut Output,
    ) -> Result<Slot<'a>> {
        let custom = self.customs.get(&data.name);
        let mut node = Node::new("");
        node.label = data.label();
        if custom.is_none_or(|custom| custom.description != data.description) {
            node.comments.above = output.comment(&data.description);
        }
        self.bind_templates(tree, &mut data.properties);
        if let Some(&callee) = self.tree_by_id.get(&*data.name) {
            return self.add_call(callee, data, node, slot, output);
        }
        let named = |builtin: &&Builtin| custom.is_none() && builtin.name == data.name;
        if let Some(builtin) = BUILTINS.iter().find(named) {
            return self.add_builtin(builtin, data, node, slot, output);
        }
        if let Some(word) = BOT_ARMY.iter().find(named).filter(|_| !data.children.is_empty()) {
            let message =
                format!("`{}` is read as bot_army's, which is `{}`", word.name, word.counterpart);
            output.report.warn_once(data.at.warning("dialect", message));
            return self.add_builtin(word, data, node, slot, output);
        }
        self.add_host(data, node, slot, output)
    }

    /// Makes each value of the form `{{key}}` stand for that parameter of the tree.
    fn bind_templates(&self, tree: usize, properties: &mut Properties) {
        for value in properties.by_name.values_mut() {
            let key = value.text.strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}"));
            if let Some(param) = key.and_then(|key| self.parameters[tree].get(key.trim())) {
                value.parsed = Property::variable(&param.name, param.ty, Role::Setting).parsed;
            }
        }
    }

    fn add_call<'a>(
        &self,
        callee: Option<usize>,
        data: &mut NodeData,
        mut node: Node,
        slot: Slot<'a>,
        output: &mut Output,
    ) -> Result<Slot<'a>> {
        check_children(data, Shape::Leaf, output)?;
        let Some(callee) = callee else {
            let message = format!("{data} uses a tree that has no root");
            output.report.error(data.at.error("missing-root", message))?;
            return output.add(slot, node);
        };
        let tree = &self.trees[callee];
        node.label.take_if(|label| *label == tree.title);
        if data.description == tree.description {
            node.comments.above.clear();
        }
        data.properties.by_name.retain(|key, value| {
            let param = self.parameters[callee].get(key).filter(|_| !value.is_unset());
            let arg = param.and_then(|param| Some(Arg::named(&param.name, value.expr(param.ty)?)));
            let Some(arg) = arg else { return true };
            if param.is_some_and(|param| param.ty != Type::Text) {
                output.report.warn_if_respelled(value, key, data.at);
            }
            node.args.push(arg);
            false
        });
        output.keep_as_comment(&mut node, &data.properties, tree, data.at);
        output.add_call(slot, node, callee)
    }

    fn add_builtin<'a>(
        &self,
        builtin: &Builtin,
        data: &mut NodeData,
        mut node: Node,
        slot: Slot<'a>,
        output: &mut Output,
    ) -> Result<Slot<'a>> {
        check_children(data, builtin.shape, output)?;
        if let Some(reason) = dialect_reason(builtin, &data.properties) {
            let message = format!("`{}` {reason}, so it is declared as the game's", builtin.name);
            output.report.warn_once(data.at.warning("dialect", message));
            let mut spec = HostSpec::new(kind_by_shape(data), builtin.name);
            spec.all_text = true;
            spec.suggests_built_in = false;
            return output.add_host(slot, node, &spec, take(&mut data.properties));
        }
        if builtin.shape != Shape::Leaf && data.children.is_empty() {
            let goes_on_after =
                BuiltinId::named(builtin.counterpart).and_then(BuiltinId::goes_on_after);
            let is_sequence = goes_on_after == Some(Status::Success);
            let leaf = if is_sequence { BuiltinId::Succeed } else { BuiltinId::Fail };
            node.name = leaf.name().into();
            let message = format!("{data} has no children, so it becomes `{}`", node.name);
            output.report.warn(data.at.warning("no-children", message));
            node.label.get_or_insert_with(|| builtin.name.into());
        } else {
            let value = setting(builtin, data, output)?;
            builtin.apply(&mut node, value, self.native);
            self.warn_of_difference(builtin, data, output);
        }
        output.keep_as_comment(&mut node, &data.properties, Quoted(builtin.name), data.at);
        if b3::is_in_pack(&node.name) {
            output.declare(&node.name, data.at, || b3::declaration(&node.name));
        }
        output.add(slot, node)
    }

    /// Says where a built-in's stand-in behaves otherwise.
    fn warn_of_difference(&self, builtin: &Builtin, data: &NodeData, output: &mut Output) {
        let message = match (builtin.name, builtin.native) {
            (name, Some(Native { nearest, difference })) if self.native => {
                format!("`{name}` becomes `{nearest}`: {difference}")
            }
            ("Error", _) => "`Error` becomes `fail`: there is no Error status".into(),
            ("Limiter", _) => "`Limiter` becomes `limit`, which does limit its child's runs; \
                               behavior3js resets the count at each start"
                .into(),
            _ => return,
        };
        output.report.warn_once(data.at.warning("differs", message));
    }

    fn add_host<'a>(
        &self,
        data: &mut NodeData,
        node: Node,
        slot: Slot<'a>,
        output: &mut Output,
    ) -> Result<Slot<'a>> {
        let custom = self.customs.get(&data.name);
        let category = custom.map_or(&data.category, |custom| &custom.category);
        let absent_tree = (category == "tree").then(|| identifier(&data.title, "Subtree"));
        let name = absent_tree.as_deref().unwrap_or(&data.name);
        let kind = host_kind(data, category, output)?;
        if custom.is_none() || absent_tree.is_some() {
            let what = if absent_tree.is_some() { "a tree that is absent" } else { "not declared" };
            let name = Quoted(name);
            let kind = kind.keyword();
            let message = format!("{name} is {what}; it becomes a declared {kind} of the game's");
            output.report.warn_once(data.at.warning("host-node", message));
        }
        let mut values = take(&mut data.properties);
        if let Some(call) = call_in_title(data).filter(|_| custom.is_none()) {
            let message = format!("{} keeps a call in its title; passed as `call`", Quoted(name));
            output.report.warn_once(data.at.warning("dialect", message));
            values.by_name.entry("call".into()).or_insert_with(|| Property::from_text(call));
        }
        let mut spec = HostSpec::new(kind, name);
        if let Some(custom) = custom {
            spec.description = &custom.description;
            spec.defaults = Some(&custom.defaults);
        }
        output.add_host(slot, node, &spec, values)
    }
}

/// Why a node with a built-in's name must be a dialect's node instead, if it must.
fn dialect_reason(builtin: &Builtin, properties: &Properties) -> Option<String> {
    // OpenMW's Sequence ignores its children's answers, and shows itself by these.
    let mark =
        ["randomStart", "shuffle"].into_iter().find(|&key| properties.by_name.contains_key(key));
    if let Some(mark) = mark.filter(|_| builtin.name == "Sequence") {
        return Some(format!("has `{mark}`, as OpenMW's node of that name does"));
    }
    let key = builtin.setting?.key;
    match properties.get(key) {
        Some(value) if value.number().is_some() => None,
        Some(value) => {
            Some(format!("has {} for `{key}`, which is not a finite number", Quoted(&value.text)))
        }
        None => {
            let (other, _) = properties.iter_set().next()?;
            Some(format!("has {} in place of `{key}`", Quoted(other)))
        }
    }
}

fn setting(builtin: &Builtin, data: &mut NodeData, output: &mut Output) -> Result<Option<f64>> {
    let Some(setting) = builtin.setting else { return Ok(None) };
    let value = data.properties.take(&[setting.key], Property::number);
    if setting.default.is_none() && value.is_none_or(|value| value == 0.0) {
        let message = format!("{data} needs a `{}` other than zero", setting.key);
        output.report.error(data.at.error("missing-parameter", message))?;
    }
    Ok(value.or(setting.default))
}

fn check_children(data: &NodeData, shape: Shape, output: &mut Output) -> Result<()> {
    let error = match (shape, data.children.len()) {
        (Shape::Leaf, 1..) => {
            data.at.error("leaf-with-children", format!("{data} is a leaf with children"))
        }
        (Shape::Decorator, count @ 2..) => {
            let message = format!("{data} is a decorator with {count} children; it takes one");
            data.at.error("child-count", message)
        }
        _ => return Ok(()),
    };
    output.report.error(error)
}

fn kind_by_shape(data: &NodeData) -> HostKind {
    match data.children.len() {
        0 => HostKind::Action,
        1 if !data.listed => HostKind::Decorator,
        _ => HostKind::Composite,
    }
}

fn host_kind(data: &NodeData, category: &str, output: &mut Output) -> Result<HostKind> {
    let (kind, shape) = match category {
        "condition" => (HostKind::Condition, Shape::Leaf),
        "action" | "tree" => (HostKind::Action, Shape::Leaf),
        "decorator" => (HostKind::Decorator, Shape::Decorator),
        "composite" => (HostKind::Composite, Shape::Composite),
        "" => return Ok(kind_by_shape(data)),
        other => {
            let kind = kind_by_shape(data);
            let message = format!("category {} is read as {}", Quoted(other), kind.keyword());
            output.report.warn_once(data.at.warning("guessed-kind", message));
            return Ok(kind);
        }
    };
    check_children(data, shape, output)?;
    if shape != Shape::Leaf && data.children.is_empty() {
        let message = format!("{data} is a {category} without children, so it becomes an action");
        output.report.warn(data.at.warning("no-children", message));
        return Ok(HostKind::Action);
    }
    Ok(kind)
}

/// bot_army's lowercase leaves carry their work in the title, which a game cannot see.
fn call_in_title<'a>(data: &'a NodeData) -> Option<&'a str> {
    let lowercase = data.name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let open = data.title.find('(')?;
    let close = data.title.rfind(')')?;
    let call = 0 < open && open < close && !data.title[..open].contains(' ');
    (lowercase && call && data.children.is_empty()).then(|| &data.title[..=close])
}
