//! The inspector of a node.

use egui::Ui;
use tickwood::Type;
use tickwood::catalog::{Accepts, Origin, ParamSpec, Signature};
use tickwood::document::{Arg, Expr, Node};

use super::field::{Field, expression};
use super::inputs::NameList;
use super::parts::{caption, header, kind_name, segments};
use crate::commands::Command::*;
use crate::edit::Edit;
use crate::look::{Icon, Look, widgets};
use crate::sort::{Input, Sort};
use crate::words::sentence;
use crate::{Editor, NodeRef};

impl Editor {
    pub(super) fn inspect_node(&mut self, ui: &mut Ui, at: &NodeRef) {
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let Some(node) = outline.node(at) else { return };
        let signature = catalog.get(&node.name);
        header(ui, Look::of(signature), &node.name, kind_name(signature));
        self.problem_cards(ui, &at.clone().into());
        let label = Field::new("Label", node.label.as_deref().unwrap_or(""))
            .hint("A name for this one node");
        self.field(ui, label, |text| Ok(Edit::SetLabel(at.clone(), text.trim().into())));
        match signature {
            Some(signature) => self.arguments(ui, at, node, signature),
            None => self.raw_arguments(ui, at, node),
        }
        if node.machine.is_some() {
            self.transition_rows(ui, at, None);
        }
        self.comment_field(ui, &at.clone().into());
        self.actions(
            ui,
            &[Why, Breakpoint, Open, Wrap, Unwrap, ChangeType, Extract, Duplicate, Delete],
        );
        if let Some(signature) = signature {
            self.in_words(ui, at);
            let name = crate::Selection::Item(crate::ItemRef::Node(node.name.clone()));
            let declared = signature.origin != Origin::Builtin && outline.comment(&name).is_some();
            if declared && widgets::button(ui, Icon::Pencil, "Edit its declaration").clicked() {
                self.select(name);
            }
        }
    }

    fn arguments(&mut self, ui: &mut Ui, at: &NodeRef, node: &Node, signature: &Signature) {
        if signature.params.iter().any(|param| param.accepts == Accepts::Assignments) {
            return self.assignments(ui, at, node);
        }
        for param in &signature.params {
            self.argument(ui, at, param, signature.argument(&node.args, &param.name));
        }
        let is_stray = |(index, arg): (usize, &Arg)| match &arg.name {
            Some(name) => signature.params.iter().all(|param| param.name != *name),
            None => index >= signature.params.len(),
        };
        if node.args.iter().enumerate().any(is_stray) {
            self.raw_arguments(ui, at, node);
        }
    }

    /// All the arguments as one text, for those that no parameter describes.
    fn raw_arguments(&mut self, ui: &mut Ui, at: &NodeRef, node: &Node) {
        let text = node.args.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        self.field(ui, Field::new("Arguments", &text).expression("", &at.tree), |text| {
            match expression(&format!("arguments({text})"), None, &[])?.map(|call| call.kind) {
                Some(tickwood::document::ExprKind::Call(_, args)) => {
                    Ok(Edit::SetArgs(at.clone(), args))
                }
                _ => Err("Write arguments with commas between them".into()),
            }
        });
    }

    fn argument(&mut self, ui: &mut Ui, at: &NodeRef, param: &ParamSpec, given: Option<&Expr>) {
        let set = |value| Edit::SetArg { node: at.clone(), name: param.name.clone(), value };
        let names = self.buffer.variables(Some(&at.tree));
        let events = self.buffer.events();
        let label = sentence(&param.name.replace('_', " "));
        let [text, default] =
            [given, param.default.as_ref()].map(|it| it.map(Expr::to_string).unwrap_or_default());
        let shown = if given.is_some() { &text } else { &default };
        let input = Input::Argument { node: at.clone(), param: param.name.clone() };
        let mut from_list = |note: &str, names: Vec<String>| {
            caption(ui, &label, note);
            let current = given.and_then(Expr::as_name).unwrap_or(shown);
            let sorts = Sort::fitting(param.accepts);
            let list = NameList {
                label: &label,
                current,
                names: names.clone(),
                sorts,
                input: input.clone(),
            };
            self.name_list(ui, list).map(|index| Expr::name(&names[index]))
        };
        let picked = match param.accepts {
            Accepts::Event => from_list("event", events),
            Accepts::Out(ty) => {
                let fitting = names.iter().filter(|(_, known)| *known == ty);
                from_list(
                    &format!("{ty} variable"),
                    fitting.map(|(name, _)| name.clone()).collect(),
                )
            }
            Accepts::Word(words) => {
                caption(ui, &label, "");
                segments(ui, shown, words).map(Expr::name)
            }
            // A switch: `history`, or a host's flag. One given an expression stays a text field.
            Accepts::Value(Type::Bool)
                if !param.required && ["true", "false"].contains(&shown.as_str()) =>
            {
                caption(ui, &label, "bool");
                segments(ui, shown, &["false", "true"]).map(|word| Expr::literal(word == "true"))
            }
            accepts => {
                let ty = if let Accepts::Value(ty) = accepts { Some(ty) } else { None };
                let hint = if param.required {
                    "required"
                } else if default.is_empty() {
                    "none"
                } else {
                    &default
                };
                let field = Field::new(&label, &text)
                    .expression(ty.map_or("int or all", Type::name), &at.tree);
                let make = |text: &str| expression(text, ty, &names).map(set);
                return self.expression_field(ui, field.hint(hint), ty, input, make);
            }
        };
        if let Some(value) = picked {
            self.perform(set((value.to_string() != default).then_some(value)));
        }
    }

    /// The arguments of `set`: a variable and an expression each.
    fn assignments(&mut self, ui: &mut Ui, at: &NodeRef, node: &Node) {
        let names = self.buffer.variables(Some(&at.tree));
        for (index, arg) in node.args.iter().enumerate() {
            let name = arg.name.as_deref().unwrap_or("?");
            let ty = names.iter().find(|(known, _)| known == name).map(|(_, ty)| *ty);
            let label = format!("{}. {name} =", index + 1);
            let text = arg.value.to_string();
            let field = Field::new(&label, &text).expression(ty.map_or("", Type::name), &at.tree);
            let input = Input::Assigned { node: at.clone(), index };
            self.expression_field(ui, field.hint("empty removes it"), ty, input, |text| {
                let mut args = node.args.clone();
                match expression(text, ty, &names)? {
                    Some(value) => args[index].value = value,
                    None => _ = args.remove(index),
                }
                Ok(Edit::SetArgs(at.clone(), args))
            });
        }
        let list = NameList {
            label: "Assign a variable",
            current: "Assign a variable…",
            names: names.iter().map(|(name, _)| name.clone()).collect(),
            sorts: Sort::fitting(Accepts::Assignments),
            input: Input::NewAssignment(at.clone()),
        };
        if let Some((name, ty)) = self.name_list(ui, list).map(|index| &names[index])
            && let Some(edit) = self.assignment(at, name, *ty)
        {
            self.perform(edit);
        }
    }
}
