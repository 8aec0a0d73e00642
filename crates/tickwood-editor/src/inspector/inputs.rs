//! Fields that take a name or an expression, with the buttons that declare or build one.

use egui::Ui;
use tickwood::{FullType, Type};

use super::field::Field;
use super::parts::{caption, caption_with_plus, choose};
use crate::Editor;
use crate::edit::Edit;
use crate::sort::{Input, Sort};

/// A drop-down list of declared names.
pub(super) struct NameList<'a> {
    pub label: &'a str,
    pub current: &'a str,
    pub names: Vec<String>,
    /// What the list's last row can declare.
    pub sorts: Vec<Sort>,
    pub input: Input,
}

impl Editor {
    /// A field for an expression of type `ty`.
    pub(super) fn expression_field(
        &mut self,
        ui: &mut Ui,
        field: Field,
        ty: Option<FullType>,
        input: Input,
        make: impl Fn(&str) -> Result<Edit, String>,
    ) {
        let mut sorts = ty.as_ref().map(Sort::fitting).unwrap_or_default();
        sorts.retain(|sort| self.offers_sort(sort));
        if sorts.is_empty() {
            caption(ui, field.label, field.note);
        } else {
            let name = format!("Declare for {}", field.label);
            let plus = caption_with_plus(ui, field.label, field.note, &name).on_hover_ui(|ui| {
                let nouns: Vec<_> = sorts.iter().map(Sort::noun).collect();
                ui.label(format!("Use a new {}", nouns.join(" or ")));
            });
            if plus.clicked() {
                self.inspector.builder = None;
                self.offer_to_declare(sorts, input.clone(), plus.rect.left_bottom());
            }
        }
        match &ty {
            Some(ty) => self.value_field(ui, field, ty, make),
            None => self.field(ui, field.bare(), make),
        }
        if ty == Some(Type::Bool.into()) {
            ui.push_id(field.label, |ui| self.condition_builder(ui, input));
        }
    }

    /// Gives the position of a newly chosen name.
    pub(super) fn name_list(&mut self, ui: &mut Ui, list: NameList) -> Option<usize> {
        let NameList { label, current, mut names, mut sorts, input } = list;
        sorts.retain(|sort| self.offers_sort(sort));
        let count = names.len();
        match sorts.as_slice() {
            [] => {}
            [sort] => names.push(format!("New {}…", sort.noun())),
            _ if sorts.contains(&Sort::CONDITION) => {
                names.push("New variable or condition…".into())
            }
            _ => names.push("New variable…".into()),
        }
        let corner = ui.cursor().min;
        let index = choose(ui, label, current, &names)?;
        if index == count {
            self.offer_to_declare(sorts, input, corner);
        }
        (index < count).then_some(index)
    }
}
