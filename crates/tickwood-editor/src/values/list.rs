//! The editor of a list.

use egui::{Align, Layout, RichText, Sense, Ui, UiBuilder, vec2};
use tickwood::{List, Value, limits};

use super::curve::curve_field;
use super::domain::Domain;
use super::single::single_field;
use crate::look::{Icon, widgets};

const ROW: f32 = 24.0;

/// What a row's buttons do.
enum Action {
    /// Has the item at this position change places with the next.
    Swap(usize),
    Remove(usize),
}

/// Says whether the user has changed the list.
pub(crate) fn list_field(ui: &mut Ui, label: &str, list: &mut List, domain: &Domain) -> bool {
    let mut items = list.values().to_vec();
    let count = items.len();
    let mut changed = false;
    let mut action = None;
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
        changed = domain.is_curve && curve_field(ui, label, &mut items);
        for (index, item) in items.iter_mut().enumerate() {
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
            if !ui.is_rect_visible(rect) {
                continue;
            }
            let row = UiBuilder::new().id_salt((label, index)).max_rect(rect);
            let ui = &mut ui.new_child(row.layout(Layout::right_to_left(Align::Center)));
            ui.spacing_mut().interact_size.y = ROW - 4.0;
            ui.spacing_mut().button_padding = vec2(5.0, 2.0);
            let name = format!("{label} item {index}");
            action = buttons(ui, &name, index, count).or(action.take());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(RichText::new(format!("{index:<2}")).monospace().size(11.0).weak());
                changed |= single_field(ui, &name, item, &domain.members);
            });
        }
        if ui.is_enabled() && count < limits::LIST_ITEMS {
            let add = widgets::button(
                ui,
                Icon::Plus,
                if domain.is_curve { "Add a point" } else { "Add an item" },
            );
            widgets::name_field(ui, add.id, &format!("Add to {label}"));
            if add.clicked() {
                items.push(match items.last() {
                    Some(Value::Vec2([x, y])) if domain.is_curve => Value::Vec2([x + 1.0, *y]),
                    _ => domain.new_item(),
                });
                changed = true;
            }
        }
    });
    changed |= action.is_some();
    match action {
        Some(Action::Swap(index)) => items.swap(index, index + 1),
        Some(Action::Remove(index)) => _ = items.remove(index),
        None => {}
    }
    if changed {
        *list = items.into_iter().collect();
    }
    changed
}

fn buttons(ui: &mut Ui, name: &str, index: usize, count: usize) -> Option<Action> {
    let mut button = |icon, is_possible, verb: &str| {
        let button = |ui: &mut Ui| widgets::icon_button(ui, icon, &format!("{verb} {name}"), false);
        ui.add_enabled_ui(is_possible, button).inner.on_hover_text(verb).clicked()
    };
    let remove = button(Icon::Close, true, "Remove").then_some(Action::Remove(index));
    let down = button(Icon::Down, index + 1 < count, "Move down").then_some(Action::Swap(index));
    let up = button(Icon::Up, index > 0, "Move up").then(|| Action::Swap(index - 1));
    remove.or(down).or(up)
}
