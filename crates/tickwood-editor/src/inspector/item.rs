//! The inspector of a declaration.

use egui::Ui;
use tickwood::document::{Declaration, Expr, HostKind, Item, VarDecl};

use super::field::Field;
use super::parts::{caption, choose, header, kind_name};
use crate::commands::Command;
use crate::edit::{Edit, without_heading};
use crate::look::{Icon, Look, widgets};
use crate::needs::copied;
use crate::sort::Sort;
use crate::words::{counted, file_name};
use crate::{Editor, ItemRef, Selection};

impl Editor {
    pub(super) fn inspect_item(&mut self, ui: &mut Ui, name: &ItemRef) {
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let signature = catalog.get(name.as_str());
        let selection = Selection::Item(name.clone());
        let is_entry = outline.entry.clone().map(ItemRef::Node).as_ref() == Some(name);
        let item = outline.item(name);
        let (look, kind) = match (name, item) {
            (ItemRef::Node(_), _) if signature.is_none() => {
                return widgets::note(ui, "Nothing has this name any more.");
            }
            (ItemRef::Node(_), _) => (Look::of(signature), kind_name(signature)),
            (ItemRef::Event(_), _) => (Look::EVENT, "Event"),
            (ItemRef::Constant(_), _) => (Look::CONSTANT, "Constant"),
            (_, Some(Item::Slot(_))) => (Look::SLOT, "Slot"),
            (_, Some(Item::Enum(_))) => (Look::ENUM, "Enum"),
            (ItemRef::Type(_), _) => (Look::ENUM, "Type"),
            _ => (Look::VARIABLE, "Variable"),
        };
        let mut kind = String::from(if is_entry { "The entry tree" } else { kind });
        if let Some(Item::Tree(tree)) = item {
            kind.extend(tree.fills.iter().map(|slot| format!(" that fills {slot}")));
        }
        if item.is_some_and(Item::overrides) {
            kind += ", an override";
        }
        header(ui, look, name.as_str(), &kind);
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
        match (name, item) {
            (ItemRef::Var { tree, name }, _) => {
                if let Some(var) = outline.var(tree.as_deref(), name) {
                    self.var_fields(ui, tree.clone(), var);
                }
            }
            (_, Some(Item::Tree(tree))) => self.tree_fields(ui, tree),
            (_, Some(Item::Declaration(node))) => {
                self.kind_field(ui, node);
                self.result_field(ui, node);
                self.param_fields(ui, name, &node.params);
            }
            (_, Some(Item::Event(event))) => self.param_fields(ui, name, &event.fields),
            (_, Some(Item::Const(constant))) => self.constant_fields(ui, constant),
            (_, Some(Item::Enum(declared))) => self.member_fields(ui, declared),
            (_, Some(Item::Slot(slot))) => {
                self.param_fields(ui, name, &slot.params);
                self.filling_trees(ui, &slot.name);
            }
            _ => {}
        }
        self.comment_field(ui, &selection);
        if self.selection == selection {
            self.actions(ui, &[Command::Open, Command::Delete]);
        }
        let can_be_entry =
            matches!(item, Some(Item::Tree(it)) if !it.overrides && it.fills.is_none());
        if can_be_entry
            && !is_entry
            && widgets::button(ui, Icon::Flag, "Make it the entry").clicked()
        {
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
        match outline.item(name) {
            Some(Item::Slot(slot)) => self.filling_trees(ui, &slot.name),
            Some(item @ (Item::Const(_) | Item::Tree(_))) => {
                let button = widgets::button(ui, Icon::Plus, "Override here");
                let tip = "Put a copy in this file, which takes its place wherever it is used";
                if button.on_hover_text(tip).clicked() {
                    self.perform(Edit::AddItem(copied(item, true)));
                }
            }
            _ => {}
        }
    }

    fn kind_field(&mut self, ui: &mut Ui, node: &Declaration) {
        use HostKind::*;
        let kinds = [Action, InstantAction, Condition, Query, Decorator, Composite];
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
        let ty = var.full_type();
        if let Some(ty) = self.choose_type(ui, "Type", &ty) {
            let mut var = var.clone().with_type(ty.clone());
            var.value = self.if_constant(var.value.as_ref(), &ty);
            self.perform(Edit::SetVar(tree.clone(), var));
        }
        let text = var.value.as_ref().map(Expr::to_string).unwrap_or_default();
        let zero = self.zero(&ty).to_string();
        caption(ui, "Starts at", "");
        let field = Field::new("Starts at", &text).hint(&zero).of(&var.name);
        self.constant_field(ui, field, &ty, |value| Ok(changed(&|var| var.value = value.clone())));
        let mut shared = var.shared;
        if tree.is_none() && ui.checkbox(&mut shared, "Shared by a group of agents").changed() {
            self.perform(changed(&|var| var.shared = shared));
        }
    }
}
