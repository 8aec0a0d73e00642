//! The field of a value that is not a list.

use egui::{Align, DragValue, Layout, Response, TextEdit, Ui};
use tickwood::{Entity, Member, Value};

use crate::look::widgets;

/// Says whether the user has changed the value. An enum's is one of `members`.
pub(crate) fn single_field(
    ui: &mut Ui,
    label: &str,
    value: &mut Value,
    members: &[Member],
) -> bool {
    let response = match value {
        Value::Vec2(axes) => return vector(ui, label, axes),
        Value::Vec3(axes) => return vector(ui, label, axes),
        Value::Enum(member) => {
            let names: Vec<_> = members.iter().map(Member::name).collect();
            let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
            let list = |ui: &mut Ui| widgets::choose(ui, label, member.name(), &names);
            let chosen =
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), list);
            return chosen.inner.map(|index| *member = members[index].clone()).is_some();
        }
        Value::Bool(flag) => {
            let text = flag.to_string();
            ui.checkbox(flag, text)
        }
        Value::Int(number) => ui.add(DragValue::new(number).speed(0.1).update_while_editing(false)),
        Value::Float(number) => float(ui, number, 3, ""),
        Value::Duration(nanoseconds) => {
            let mut seconds = *nanoseconds as f64 / 1e9;
            let response = float(ui, &mut seconds, 3, " s");
            if response.changed() {
                *nanoseconds = (seconds * 1e9).round() as i64;
            }
            response
        }
        Value::Text(text) => {
            let mut typed = text.to_string();
            let response = ui.add(TextEdit::singleline(&mut typed));
            *text = typed.into();
            response
        }
        Value::Entity(entity) => {
            let mut typed = entity.id().map_or(String::new(), |id| id.to_string());
            let response =
                ui.add(TextEdit::singleline(&mut typed).hint_text("none").desired_width(60.0));
            *entity =
                if typed.is_empty() { Entity::NONE } else { typed.parse().map_or(*entity, Entity) };
            response
        }
        other => ui.label(other.to_string()),
    };
    widgets::name_field(ui, response.id, label);
    response.changed()
}

fn float(ui: &mut Ui, number: &mut f64, decimals: usize, suffix: &str) -> Response {
    let speed = (number.abs() * 0.01).max(0.01);
    let drag = DragValue::new(number).speed(speed).max_decimals(decimals).suffix(suffix);
    ui.add(drag.update_while_editing(false))
}

fn vector(ui: &mut Ui, label: &str, axes: &mut [f64]) -> bool {
    let mut axes: Vec<_> = axes.iter_mut().zip(["x", "y", "z"]).collect();
    if ui.layout().prefer_right_to_left() {
        axes.reverse();
    }
    let mut changed = false;
    for (axis, name) in axes {
        let response = float(ui, axis, 2, "");
        widgets::name_field(ui, response.id, &format!("{label} {name}"));
        changed |= response.changed();
    }
    changed
}
