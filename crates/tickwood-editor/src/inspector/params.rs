//! The choice of a type, and the cards of parameters and of events' fields.

use egui::{Align, Layout, Ui};
use tickwood::document::{Expr, Param};
use tickwood::{FullType, Type};

use super::field::Field;
use super::parts::choose;
use crate::edit::Edit;
use crate::look::{Icon, widgets};
use crate::{Editor, ItemRef};

/// The edit that gives `owner` this parameter or field.
fn setting(owner: &ItemRef, param: Param) -> Edit {
    match owner {
        ItemRef::Event(event) => Edit::SetField(event.clone(), param),
        _ => Edit::SetParam(owner.as_str().into(), param),
    }
}

impl Editor {
    /// A drop-down of the types, after a switch that makes it a list. Gives a newly chosen type.
    pub(super) fn choose_type(
        &self,
        ui: &mut Ui,
        label: &str,
        current: &FullType,
    ) -> Option<FullType> {
        let declared = self.buffer.types();
        let mut names: Vec<&str> = Type::ALL.iter().map(|ty| ty.name()).collect();
        names.extend(declared.iter().filter_map(|item| item.name()));
        let is_list = current.ty() == Type::List;
        let item = current.item().unwrap_or(current.clone());
        let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
        let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            let mut wants_list = is_list;
            let switch = ui.checkbox(&mut wants_list, "list of");
            widgets::name_field(ui, switch.id, &format!("{label} is a list"));
            let shown = item.enum_name().unwrap_or(item.ty().name());
            let chosen =
                choose(ui, label, shown, &names).map(|index| FullType::named(names[index]));
            let item = chosen.or(switch.changed().then(|| item.clone()))?;
            Some(if wants_list { item.list() } else { item })
        });
        row.inner
    }

    pub(super) fn param_fields(&mut self, ui: &mut Ui, owner: &ItemRef, params: &[Param]) {
        let noun = if matches!(owner, ItemRef::Event(_)) { "Field" } else { "Parameter" };
        if widgets::heading_with_plus(
            ui,
            &format!("{noun}s"),
            &format!("Add a {}", noun.to_lowercase()),
        ) {
            let mut param = Param::new(self.free_name("value"), Type::Float);
            param.default = Some(Expr::literal(0));
            self.perform(setting(owner, param));
        }
        for (index, param) in params.iter().enumerate() {
            widgets::card(ui)
                .show(ui, |ui| self.param_card(ui, owner, param, &format!("{noun} {}", index + 1)));
        }
    }

    fn param_card(&mut self, ui: &mut Ui, owner: &ItemRef, param: &Param, label: &str) {
        let is_field = matches!(owner, ItemRef::Event(_));
        let name = match owner {
            ItemRef::Event(event) => {
                ItemRef::Field { event: event.clone(), name: param.name.clone() }
            }
            _ => ItemRef::Param { owner: owner.as_str().into(), name: param.name.clone() },
        };
        ui.horizontal_top(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if widgets::tool(ui, Icon::Trash, &format!("Remove {}", param.name)) {
                    self.remove_declaration(name.clone());
                }
                let tip = "Takes a variable, to write to";
                let is_query =
                    self.buffer.catalog().get(owner.as_str()).is_some_and(|it| it.result.is_some());
                let can_write = param.out || !is_field && !is_query;
                if can_write && widgets::choice(ui, "out", param.out).on_hover_text(tip).clicked() {
                    let mut param = param.clone();
                    param.out ^= true;
                    param.default = None;
                    self.perform(setting(owner, param));
                }
                ui.vertical(|ui| {
                    self.field(ui, Field::new(label, &param.name).bare(), |text| {
                        Ok(Edit::Rename(name.clone(), text.trim().into()))
                    });
                });
            });
        });
        let ty = param.full_type();
        if let Some(ty) = self.choose_type(ui, &format!("{label} type"), &ty) {
            let mut param = param.clone().with_type(ty.clone());
            param.default = self.if_constant(param.default.as_ref(), &ty);
            self.perform(setting(owner, param));
        }
        if !param.out {
            let label = format!("{label} default");
            let text = param.default.as_ref().map(Expr::to_string).unwrap_or_default();
            let hint = if is_field { "No default: zero" } else { "No default: required" };
            self.constant_field(ui, Field::new(&label, &text).hint(hint), &ty, |value| {
                let mut param = param.clone();
                param.default = value;
                Ok(setting(owner, param))
            });
        }
    }
}
