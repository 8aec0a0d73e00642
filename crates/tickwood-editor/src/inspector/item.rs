//! The inspectors of a tree, a declared node, a variable and an event.

use egui::{Align, Frame, Layout, Ui};
use tickwood::Type;
use tickwood::document::{Declaration, Expr, HostKind, Item, Param, VarDecl};

use super::field::{Field, expression};
use super::parts::{caption, choose, header, kind_name};
use crate::commands::Command;
use crate::edit::{Edit, without_heading};
use crate::look::{Icon, Look, Theme, widgets};
use crate::sort::Sort;
use crate::words::{counted, file_name};
use crate::{Editor, ItemRef, Selection};

fn choose_type(ui: &mut Ui, label: &str, current: Type) -> Option<Type> {
    let names: Vec<_> = Type::ALL.iter().map(|ty| ty.name()).collect();
    choose(ui, label, current.name(), &names).map(|index| Type::ALL[index])
}

/// A starting value or default, which must be a plain value of its type.
fn literal(text: &str, ty: Type) -> Result<Option<Expr>, String> {
    match expression(text, Some(ty), &[])? {
        Some(value) if fitting(&value, ty).is_none() => {
            Err(format!("Write a plain {ty}, such as {}", Expr::literal(ty.zero())))
        }
        value => Ok(value),
    }
}

fn fitting(value: &Expr, ty: Type) -> Option<Expr> {
    value.as_literal()?.widened(ty).map(|_| value.clone())
}

impl Editor {
    pub(super) fn inspect_item(&mut self, ui: &mut Ui, name: &ItemRef) {
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let signature = catalog.get(name.as_str());
        let selection = Selection::Item(name.clone());
        let is_entry = outline
            .document
            .trees()
            .next()
            .is_some_and(|it| *name == ItemRef::Node(it.name.clone()));
        let (look, kind) = match name {
            ItemRef::Node(_) if signature.is_none() => {
                return widgets::note(ui, "Nothing has this name any more.");
            }
            ItemRef::Node(_) => (Look::of(signature), kind_name(signature)),
            ItemRef::Event(_) => (Look::EVENT, "Event"),
            _ => (Look::VARIABLE, "Variable"),
        };
        header(ui, look, name.as_str(), if is_entry { "The entry tree" } else { kind });
        let used_file = outline.used_file_of(name);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            if !is_entry || self.selection == selection {
                self.uses_button(ui, name);
            }
            if let Some(path) = used_file {
                self.edit_there_button(ui, path, &selection);
            }
        });
        if outline.comment(&selection).is_none() {
            return widgets::note(ui, "The game provides it, so it cannot be changed here.");
        }
        self.problem_cards(ui, &selection);
        if used_file.is_none() || self.buffer.store().is_some() {
            self.field(ui, Field::new("Name", name.as_str()), |text| {
                Ok(Edit::Rename(name.clone(), text.trim().into()))
            });
        }
        if let Some(path) = used_file {
            return self.declared_elsewhere(ui, name, path);
        }
        match (name, outline.item(name)) {
            (ItemRef::Var { tree, name }, _) => {
                if let Some(var) = outline.var(tree.as_deref(), name) {
                    self.var_fields(ui, tree.clone(), var);
                }
            }
            (_, Some(Item::Tree(tree))) => self.param_fields(ui, &tree.name, &tree.params),
            (_, Some(Item::Declaration(node))) => {
                self.kind_field(ui, node);
                self.param_fields(ui, &node.name, &node.params);
            }
            _ => {}
        }
        self.comment_field(ui, &selection);
        if self.selection == selection {
            self.actions(ui, &[Command::Open, Command::Delete]);
        }
        let is_tree = matches!(name, ItemRef::Node(name) if outline.tree(name).is_some());
        if is_tree && !is_entry && widgets::button(ui, Icon::Flag, "Make it the entry").clicked() {
            self.perform(Edit::MakeEntry(name.as_str().into()));
        }
    }

    fn uses_button(&mut self, ui: &mut Ui, name: &ItemRef) {
        let subject = self.buffer.subject(name);
        let count = self.uses.of(&subject, &self.buffer).len();
        let button = widgets::button(ui, Icon::Search, &counted(count, "use"));
        if button.on_hover_text("List them").clicked() {
            self.uses.listed = Some(subject);
        }
    }

    /// Leads to the used file that holds `selection`, where there is a host to open it.
    pub(super) fn edit_there_button(&mut self, ui: &mut Ui, path: &str, selection: &Selection) {
        let label = format!("Edit in {}", file_name(path));
        if self.buffer.store().is_some() && widgets::button(ui, Icon::Pencil, &label).clicked() {
            self.visit_used(path, selection.clone());
        }
    }

    /// What a used file says of `name`, to read.
    fn declared_elsewhere(&mut self, ui: &mut Ui, name: &ItemRef, path: &str) {
        let outline = self.buffer.outline();
        caption(ui, &format!("Declared in {}", file_name(path)), "");
        if let Some(item) = outline.item(name).filter(|item| !matches!(item, Item::Tree(_))) {
            ui.add(
                egui::Label::new(
                    egui::RichText::new(without_heading(item).to_string().trim()).monospace(),
                )
                .wrap(),
            );
        }
        self.command_buttons(ui, &[Command::Open]);
    }

    fn kind_field(&mut self, ui: &mut Ui, node: &Declaration) {
        use HostKind::*;
        let kinds = [Action, InstantAction, Condition, Decorator, Composite];
        caption(ui, "Kind", "");
        if let Some(index) = choose(ui, "Kind", node.kind.keyword(), &kinds.map(HostKind::keyword))
        {
            self.perform(Edit::SetKind(node.name.clone(), kinds[index]));
        }
        widgets::note(ui, Sort::Node(node.kind).about());
    }

    fn var_fields(&mut self, ui: &mut Ui, tree: Option<String>, var: &VarDecl) {
        let changed = |change: &dyn Fn(&mut VarDecl)| {
            let mut var = var.clone();
            change(&mut var);
            Edit::SetVar(tree.clone(), var)
        };
        caption(ui, "Type", "");
        if let Some(ty) = choose_type(ui, "Type", var.ty) {
            let value = var.value.as_ref().and_then(|value| fitting(value, ty));
            self.perform(changed(&|var| (var.ty, var.value) = (ty, value.clone())));
        }
        let text = var.value.as_ref().map(Expr::to_string).unwrap_or_default();
        let zero = Expr::literal(var.ty.zero()).to_string();
        self.field(ui, Field::new("Starts at", &text).hint(&zero), |text| {
            literal(text, var.ty).map(|value| changed(&|var| var.value = value.clone()))
        });
        let mut shared = var.shared;
        if tree.is_none() && ui.checkbox(&mut shared, "Shared by a group of agents").changed() {
            self.perform(changed(&|var| var.shared = shared));
        }
    }

    fn param_fields(&mut self, ui: &mut Ui, owner: &str, params: &[Param]) {
        if widgets::heading_with_plus(ui, "Parameters", "Add a parameter") {
            let mut param = Param::new(self.free_name("value"), Type::Float);
            param.default = Some(Expr::literal(0));
            self.perform(Edit::SetParam(owner.into(), param));
        }
        for (index, param) in params.iter().enumerate() {
            let frame =
                Frame::new().stroke((1.0, Theme::of(ui).border)).corner_radius(7).inner_margin(6);
            frame.show(ui, |ui| {
                self.param_card(ui, owner, param, &format!("Parameter {}", index + 1))
            });
        }
    }

    fn param_card(&mut self, ui: &mut Ui, owner: &str, param: &Param, label: &str) {
        let name = ItemRef::Param { owner: owner.into(), name: param.name.clone() };
        let changed = |change: &dyn Fn(&mut Param)| {
            let mut param = param.clone();
            change(&mut param);
            Edit::SetParam(owner.into(), param)
        };
        self.field(ui, Field::new(label, &param.name).bare(), |text| {
            Ok(Edit::Rename(name.clone(), text.trim().into()))
        });
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::tool(ui, Icon::Trash, &format!("Remove {}", param.name)) {
                    self.remove_declaration(name.clone());
                }
                if widgets::choice(ui, "out", param.out)
                    .on_hover_text("Takes a variable, to write to")
                    .clicked()
                {
                    self.perform(changed(&|param| (param.out, param.default) = (!param.out, None)));
                }
                if let Some(ty) = choose_type(ui, &format!("{label} type"), param.ty) {
                    let default = param.default.as_ref().and_then(|value| fitting(value, ty));
                    self.perform(changed(&|param| {
                        param.ty = ty;
                        param.default = default.clone();
                    }));
                }
            });
        });
        if !param.out {
            let label = format!("{label} default");
            let text = param.default.as_ref().map(Expr::to_string);
            let field = Field::new(&label, text.as_deref().unwrap_or(""))
                .hint("No default: required")
                .bare();
            self.field(ui, field, |text| {
                literal(text, param.ty).map(|value| changed(&|param| param.default = value.clone()))
            });
        }
    }
}
