//! The fields of a constant, an enum, a query, a slot and a tree that fills one.

use egui::{Align, Layout, Ui};
use tickwood::document::{ConstDecl, Declaration, EnumDecl, Item, MemberDecl, Tree};

use super::field::Field;
use super::parts::{caption, choose};
use crate::edit::Edit;
use crate::look::widgets::{self, Lead, Row};
use crate::look::{Icon, Look};
use crate::view::Scope;
use crate::words::{file_name, numbered};
use crate::{Editor, ItemRef, Selection};

const NO_SLOT: &str = "no slot";

impl Editor {
    pub(super) fn constant_fields(&mut self, ui: &mut Ui, constant: &ConstDecl) {
        // An override has the type of what it replaces.
        if !constant.overrides {
            caption(ui, "Type", "");
            if let Some(ty) = self.choose_type(ui, "Type", &constant.ty) {
                let mut constant = constant.clone();
                constant.value =
                    self.if_constant(Some(&constant.value), &ty).unwrap_or_else(|| self.zero(&ty));
                constant.ty = ty;
                self.perform(Edit::SetItem(Item::Const(constant)));
            }
        }
        caption(ui, "Value", &constant.ty.to_string());
        let text = constant.value.to_string();
        self.constant_field(
            ui,
            Field::new("Value", &text).of(&constant.name),
            &constant.ty,
            |value| {
                let mut constant = constant.clone();
                constant.value = value.ok_or("A constant needs a value")?;
                Ok(Edit::SetItem(Item::Const(constant)))
            },
        );
    }

    pub(super) fn member_fields(&mut self, ui: &mut Ui, declared: &EnumDecl) {
        let mut changed = declared.clone();
        if widgets::heading_with_plus(ui, "Members", "Add a member") {
            let name = numbered("Member", |name| declared.members.iter().any(|it| it.name == name));
            changed.members.push(MemberDecl::new(name));
        }
        for (index, MemberDecl { name, .. }) in declared.members.iter().enumerate() {
            let member = ItemRef::Member { enum_name: declared.name.clone(), name: name.clone() };
            ui.horizontal_top(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    if widgets::tool(ui, Icon::Trash, &format!("Remove {name}")) {
                        self.remove_declaration(member.clone());
                    }
                    let up = |ui: &mut Ui| widgets::tool(ui, Icon::Up, &format!("Move {name} up"));
                    if ui.add_enabled_ui(index > 0, up).inner {
                        changed.members.swap(index - 1, index);
                    }
                    ui.vertical(|ui| {
                        self.field(
                            ui,
                            Field::new(&format!("Member {}", index + 1), name).bare(),
                            |text| Ok(Edit::Rename(member.clone(), text.trim().into())),
                        );
                    });
                });
            });
        }
        widgets::note(ui, "A variable starts at the first member.");
        if changed != *declared {
            self.perform(Edit::SetItem(Item::Enum(changed)));
        }
    }

    /// A query's type.
    pub(super) fn result_field(&mut self, ui: &mut Ui, node: &Declaration) {
        let Some(result) = &node.result else { return };
        caption(ui, "Result", "");
        if let Some(ty) = self.choose_type(ui, "Result", result) {
            let mut node = node.clone();
            node.result = Some(ty);
            self.perform(Edit::SetItem(Item::Declaration(node)));
        }
    }

    pub(super) fn tree_fields(&mut self, ui: &mut Ui, tree: &Tree) {
        let types = self.buffer.types();
        let slots: Vec<_> = types.iter().filter(|item| matches!(item, Item::Slot(_))).collect();
        let names: Vec<_> =
            [NO_SLOT].into_iter().chain(slots.iter().filter_map(|it| it.name())).collect();
        if !tree.overrides && (tree.fills.is_some() || !slots.is_empty()) {
            caption(ui, "Fills", "slot");
            if let Some(index) =
                choose(ui, "Fills", tree.fills.as_deref().unwrap_or(NO_SLOT), &names)
            {
                let slot = (index > 0).then(|| names[index].to_owned());
                self.perform(Edit::SetFills(tree.name.clone(), slot));
            }
        }
        let Some(slot) = slots.iter().find(|slot| slot.name() == tree.fills.as_deref()) else {
            return self.param_fields(ui, &ItemRef::Node(tree.name.clone()), &tree.params);
        };
        let listed = |item: &[tickwood::document::Param]| {
            let params = item.iter().map(|it| {
                format!("`{}{}: {}`", if it.out { "out " } else { "" }, it.name, it.full_type())
            });
            Vec::from_iter(params).join(", ")
        };
        let wanted = listed(slot.params());
        if !wanted.is_empty() {
            widgets::note(ui, &format!("The slot gives it {wanted}."));
        }
        // The slot may have changed in another file.
        if listed(&tree.params) != wanted
            && widgets::button(ui, Icon::Check, "Take the slot's parameters").clicked()
        {
            self.perform(Edit::SetFills(tree.name.clone(), tree.fills.clone()));
        }
        if widgets::button(ui, Icon::Pencil, "Edit the slot").clicked() {
            self.select(Selection::Item(ItemRef::Type(slot.name().unwrap_or_default().into())));
        }
    }

    /// A row that opens each tree that fills `slot`, under a plus that adds one.
    pub(super) fn filling_trees(&mut self, ui: &mut Ui, slot: &str) {
        let outline = self.buffer.outline();
        if widgets::heading_with_plus(
            ui,
            &format!("Trees that fill {slot}"),
            "New tree for the slot",
        ) {
            let name = self.free_name("NewTree");
            let tree = Edit::AddItem(Item::Tree(Tree::new(&name, None)));
            if self.perform(Edit::All(vec![tree, Edit::SetFills(name.clone(), Some(slot.into()))]))
            {
                self.open_tree(&name);
                self.ask_for_name(ItemRef::Node(name));
            }
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for tree in outline.trees().filter(|tree| tree.fills.as_deref() == Some(slot)) {
                let file = outline.used_file(&tree.name).map_or("", file_name);
                let row = Row::new(Lead::Tile(Look::TREE), &tree.name).note(file);
                if row.label(format!("Open {}", tree.name)).show(ui).clicked() {
                    self.go(Scope::Tree(tree.name.clone()));
                }
            }
        });
    }
}
