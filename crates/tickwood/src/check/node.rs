//! Checks the nodes of each tree, and turns them into templates.

use alloc::boxed::Box;

use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;

use core::fmt::Write;

use super::scope::{Entry, Local};
use super::states::States;
use super::{Checker, Limit, Mention, Remedy, Usage, Variable};
use crate::catalog::NodeKind;
use crate::document::{self, Node, VarDecl};
use crate::hash::Hasher;
use crate::ir::{NodeImpl, Op, Role, Template};
use crate::{Span, Text, limits, nodes};

impl<'d> Checker<'d> {
    pub(super) fn tree(&mut self, index: usize) {
        let tree = self.out.trees[index].tree;
        self.source = self.out.trees[index].source;
        self.tree = Some(tree.name.as_str().into());
        self.locals.clear();
        self.nodes_in_tree = 0;
        self.states = States::of(tree, |node| self.is_disabled(node) && !self.only_resolves());
        for (param, position) in tree.params.iter().zip(0..) {
            let ty = param.full_type();
            self.check_callable(&param.name, &ty, param.span);
            let local =
                Local { op: Op::Param(position), ty, writable: param.out, span: param.span };
            self.locals.insert(&param.name, local);
        }
        for (declared, position) in tree.vars.iter().zip(0..) {
            let Ok(name) = self.full_name(&tree.name, &declared.name, declared.span) else {
                return;
            };
            let variable = self.local_variable(declared, name, position);
            self.out.trees[index].locals.push(variable);
        }
        let first = self.out.templates.len();
        if self.enabled(tree.root.as_slice()) == 0 {
            let message = format!("the tree `{}` has no node", tree.name);
            let help = if tree.root.is_some() {
                "a `disabled` one does not count"
            } else {
                "add one, such as `succeed`"
            };
            self.error("empty-tree", tree.span, message, help);
        }
        tree.root.iter().for_each(|root| self.node(root, Role::Child, 1));
        self.out.trees[index].templates = first..self.out.templates.len();
        self.number_asked_states(index);
    }

    fn local_variable(&mut self, declared: &'d VarDecl, name: Text, position: u32) -> Variable {
        let mut variable = self.variable(declared, name);
        variable.initial = self.initial(declared.value.as_ref(), &variable.ty);
        self.check_callable(&declared.name, &variable.ty, declared.span);
        let local = Local {
            op: Op::Local(position),
            ty: variable.ty.clone(),
            writable: true,
            span: declared.span,
        };
        self.note_variable(&declared.name, &local, Usage::Declare, declared.span);
        if let Some(earlier) = self.locals.insert(&declared.name, local) {
            self.duplicate(&declared.name, declared.span, self.here(earlier.span));
        }
        if declared.shared {
            let message = format!("the `shared var` `{}` is inside a tree", declared.name);
            self.error("misplaced-variable", declared.span, message, "move it out of the tree");
        }
        variable
    }

    // Kept small: it recurses as deep as the tree, on a debug build's stack too.
    pub(super) fn node(&mut self, node: &'d Node, role: Role, depth: usize) {
        if depth > limits::DEPTH {
            self.past_limit(node.span, Limit::NodeDepth);
        }
        if self.stopped {
            return;
        }
        if self.is_disabled(node) && !self.only_resolves() {
            self.nodes_in_tree += node.walk().count() as u32;
            return;
        }
        let at = self.open(node, role);
        let roles = match self.out.templates[at].implementation {
            NodeImpl::Builtin(builtin) => builtin.roles,
            _ => &[],
        };
        let mut roles = roles.iter().copied();
        for child in &node.children {
            let role = if self.is_disabled(child) { None } else { roles.next() };
            self.node(child, role.unwrap_or(Role::Child), depth + 1);
        }
        if let Some(machine) = &node.machine {
            self.machine(machine, at, depth);
        }
        self.out.templates[at].end = self.out.templates.len() as u32;
    }

    /// Such a node is left out with all below it, except to find what its names stand for.
    pub(super) fn is_disabled(&self, node: &Node) -> bool {
        let is_builtin = |entry: &Rc<Entry>| entry.signature.builtin.is_some();
        node.machine.is_none()
            && node.name == nodes::DISABLED.name
            && self.scope.nodes.get(node.name.as_str()).is_some_and(is_builtin)
    }

    /// How many of `nodes` are not disabled.
    pub(super) fn enabled(&self, nodes: &[Node]) -> usize {
        nodes.iter().filter(|node| !self.is_disabled(node)).count()
    }

    /// Adds the node's template. One with an error stands in as a `sequence`.
    fn open(&mut self, node: &'d Node, role: Role) -> usize {
        let entry = self.scope.nodes.get(node.name.as_str()).cloned();
        let template = match (entry, &node.machine) {
            (_, Some(_)) => self.resolved(node, &Entry::builtin(&nodes::MACHINE)),
            (Some(entry), None) => self.resolved(node, &entry),
            (None, None) => {
                if let Some(variable) = self.lookup(&node.name)
                    && let Some(slot) = self.slot_of(&variable.ty).cloned()
                {
                    let (template, args) = self.slot_call(node, &variable, &slot);
                    let at = self.add(template, node, role);
                    self.call_each_tree(at, &slot, &args);
                    return at;
                }
                self.unknown_node(node);
                self.template(node.name.as_str().into(), &nodes::SEQUENCE, node.span)
            }
        };
        self.add(template, node, role)
    }

    fn add(&mut self, mut template: Template, node: &Node, role: Role) -> usize {
        // Arguments that were not checked may be too deep to print.
        if self.errors.is_empty() && !self.only_resolves() {
            template.written_args = written(&node.args).into();
        }
        template.details = Hasher::new().text(&template.written_args).finish();
        template.label = node.label.as_deref().map(Text::from);
        template.role = role;
        self.nodes_in_tree += 1;
        self.out.templates.push(template);
        self.out.templates.len() - 1
    }

    fn resolved(&mut self, node: &'d Node, entry: &Entry) -> Template {
        self.note(|| Mention::new(entry.symbol(), node.span));
        self.child_count(node, entry);
        if let (NodeKind::Query, Some(ty)) = (entry.signature.kind, &entry.signature.result) {
            let name = &node.name;
            let help = match ty.ty() {
                crate::Type::Bool => {
                    format!("test it with `check({name})`, or declare it as a `condition`")
                }
                _ => format!("use it in an expression, as in `set(x = {name})`"),
            };
            self.error(
                "query-as-node",
                node.span,
                format!("`{name}` is a query, and no node"),
                &help,
            );
        }
        let args = self.arguments(entry, &node.args, node.span, self.enabled(&node.children), 0);
        Template {
            kind: entry.signature.kind,
            implementation: entry.implementation,
            args: args.unwrap_or_default(),
            ..self.template(entry.name.clone(), &nodes::SEQUENCE, node.span)
        }
    }

    pub(super) fn template(
        &self,
        name: Text,
        builtin: &'static crate::ir::Builtin,
        span: Span,
    ) -> Template {
        Template {
            name,
            label: None,
            written_args: Box::default(),
            kind: builtin.kind,
            role: Role::Child,
            implementation: NodeImpl::Builtin(builtin),
            args: Box::default(),
            transitions: Box::default(),
            details: 0,
            end: 0,
            tree: self.tree_name(),
            index_in_tree: self.nodes_in_tree,
            source: self.source.cloned(),
            span,
            asked: None,
        }
    }

    fn unknown_node(&mut self, node: &Node) {
        let name = node.name.as_str();
        self.note(|| Mention::unknown(name, node.span));
        self.note_skipped(&node.args, 0);
        if self.lookup(name).is_some_and(|variable| self.known_type(&variable.ty).is_err()) {
            return;
        }
        let remedy = if self.scope.slots.contains_key(name) {
            Remedy::Advice(format!("it is a slot; call a variable of it: `var chosen: {name}`"))
        } else if self.lookup(name).is_some() {
            Remedy::Advice(format!("it is a variable; to test it, write `check({name})`"))
        } else if let Some(ours) = known_elsewhere(name) {
            Remedy::Meant(ours.into())
        } else {
            let keyword = if node.children.is_empty() { "action" } else { "composite" };
            let declare = format!("if the game provides it, declare it: `{keyword} {name}`");
            self.remedy(name, self.scope.nodes.keys().map(|name| &**name), declare)
        };
        self.unknown("unknown-node", node.span, format!("there is no node named `{name}`"), remedy);
    }

    pub(super) fn tree_name(&self) -> Text {
        self.tree.clone().unwrap_or_default()
    }

    pub(super) fn child_count(&mut self, node: &Node, entry: &Entry) {
        let signature = &entry.signature;
        let name = &node.name;
        let count = self.enabled(&node.children);
        let most = signature.max_children;
        let stateless = node.machine.as_ref().is_none_or(|machine| machine.states.is_empty());
        let (message, help) = if signature.kind == NodeKind::Machine && stateless {
            ("a machine needs at least one state".into(), "add one: `state Idle { }`")
        } else if (signature.min_children..=most).contains(&count) {
            return;
        } else if most == 0 {
            (format!("`{name}` takes no children"), "put it and them in a `sequence`")
        } else if most == usize::MAX {
            (format!("`{name}` needs at least one child"), "add children between `{` and `}`")
        } else {
            let wanted = if most == 1 { "one child" } else { "two children" };
            let help = if count > most {
                "group several nodes in a `sequence` or a `selector`"
            } else {
                "add children between `{` and `}`"
            };
            (format!("`{name}` takes exactly {wanted}, but has {count}"), help)
        };
        let is_short_of_disabled = count < signature.min_children && count < node.children.len();
        let help = if is_short_of_disabled {
            "a `disabled` child does not count; disable this node too"
        } else {
            help
        };
        self.error("child-count", node.span, message, help);
    }
}

/// The built-in that other tools and languages call `name`.
fn known_elsewhere(name: &str) -> Option<&'static str> {
    Some(match name.to_ascii_lowercase().replace('_', "").as_str() {
        "fallback" | "priority" => "selector",
        "reactivefallback" => "reactive_selector",
        "inverter" | "not" => "invert",
        "if" | "while" => "guard",
        "loop" | "repeater" => "repeat",
        "succeeder" | "alwayssucceed" => "force_success",
        _ => return None,
    })
}

fn written(args: &[document::Arg]) -> String {
    let mut text = String::new();
    for (index, arg) in args.iter().enumerate() {
        text += if index == 0 { "" } else { ", " };
        _ = arg.name.iter().try_for_each(|name| write!(text, "{name} = "));
        _ = write!(text, "{}", arg.value);
    }
    text
}
