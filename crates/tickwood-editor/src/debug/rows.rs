//! A row of a table of values: a name, and a field that suits the type.

use egui::{Align, Frame, Layout, Margin, Rect, Sense, Ui, UiBuilder, pos2, vec2};
use tickwood::program::Program;
use tickwood::{FullType, Type, Value};

use crate::look::{Icon, Theme, widgets};
use crate::values::{Domain, is_curve, list_field, single_field};
use crate::words::counted;

const HEIGHT: f32 = 26.0;

/// A named value to change, whose field is called `label`. Says whether the user did. For the
/// studio: it may change in any release.
pub fn value_row(
    ui: &mut Ui,
    name: &str,
    label: &str,
    value: &mut Value,
    ty: &FullType,
    program: &Program,
) -> bool {
    ValueRow::new(name, label, ty, program).show(ui, value, |_, _| {})
}

pub(super) struct ValueRow<'a> {
    name: &'a str,
    label: &'a str,
    ty: &'a FullType,
    program: &'a Program,
    pub is_editable: bool,
    pub is_shared: bool,
    /// Whether the tick that is shown changed it.
    pub has_changed: bool,
}

impl<'a> ValueRow<'a> {
    pub fn new(name: &'a str, label: &'a str, ty: &'a FullType, program: &'a Program) -> Self {
        Self { name, label, ty, program, is_editable: true, is_shared: false, has_changed: false }
    }

    /// Says whether the user has changed the value. `between` paints in the room after the name.
    pub fn show(&self, ui: &mut Ui, value: &mut Value, between: impl FnOnce(&Ui, Rect)) -> bool {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
        let id = ui.id().with(self.label);
        let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let mut changed = false;
        if ui.is_rect_visible(rect) {
            let width = cell_width(ui, value, self.is_editable, rect.width());
            let (left, right) = rect.split_left_right_at_x(rect.right() - width);
            between(ui, self.paint_name(ui, left));
            let cell = UiBuilder::new().id_salt(self.label).max_rect(right.shrink2(vec2(4.0, 2.0)));
            let ui = &mut ui.new_child(cell.layout(Layout::right_to_left(Align::Center)));
            ui.spacing_mut().interact_size.y = 22.0;
            ui.spacing_mut().button_padding = vec2(5.0, 2.0);
            if let Value::List(list) = value {
                let icon = if is_open { Icon::Down } else { Icon::Right };
                let button = widgets::button(ui, icon, &counted(list.len(), "item"));
                widgets::name_field(ui, button.id, self.label);
                is_open ^= button.on_hover_text(tickwood_inspect::values::brief(value)).clicked();
                ui.data_mut(|data| data.insert_temp(id, is_open));
            } else if self.is_editable {
                let domain = Domain::in_program(self.ty, self.program);
                changed = single_field(ui, self.label, value, &domain.members);
            } else {
                ui.add(egui::Label::new(shown(value)).truncate()).on_hover_text(value.to_string());
            }
        }
        if is_open && let Value::List(list) = value {
            let mut domain = Domain::in_program(self.ty, self.program);
            domain.is_curve = self.ty.item() == Some(Type::Vec2.into())
                && is_curve(self.name, self.program.document());
            Frame::new().inner_margin(Margin { left: 16, right: 4, top: 2, bottom: 6 }).show(
                ui,
                |ui| {
                    if !self.is_editable {
                        ui.disable();
                    }
                    changed = list_field(ui, self.name, list, &domain);
                },
            );
        }
        changed
    }

    /// Gives the room that is left in `rect`.
    fn paint_name(&self, ui: &Ui, rect: Rect) -> Rect {
        let (theme, painter, y) = (Theme::of(ui), ui.painter(), rect.center().y);
        painter.circle_filled(
            pos2(rect.left() + 6.0, y),
            2.5,
            if self.has_changed { theme.warning } else { theme.border },
        );
        let text = widgets::fitted(painter, self.name, 13.0, rect.width() - 20.0);
        let mut end = rect.left() + 24.0 + text.size().x;
        painter.galley(widgets::beside(rect.left() + 16.0, y, &text), text, theme.text);
        if self.is_shared && rect.right() - end > 40.0 {
            let note = widgets::fitted(painter, "shared", 11.0, 40.0);
            end += note.size().x;
            painter.galley(widgets::beside(end - note.size().x, y + 1.0, &note), note, theme.weak);
        }
        rect.with_min_x(end.max(rect.right() - 130.0))
    }
}

/// A value that can only be read takes the room that it needs from its name.
fn cell_width(ui: &Ui, value: &Value, editable: bool, room: f32) -> f32 {
    let usual: f32 = match value {
        Value::Text(_) | Value::Vec2(_) | Value::Vec3(_) => 170.0,
        Value::Enum(_) | Value::List(_) => 120.0,
        _ => 84.0,
    };
    let usual = usual.min(room / 2.0);
    if editable || value.ty() == Type::List {
        return usual;
    }
    let font = egui::TextStyle::Body.resolve(ui.style());
    let text = ui.painter().layout_no_wrap(shown(value), font, egui::Color32::PLACEHOLDER);
    usual.max((text.size().x + 10.0).min(room * 0.75))
}

/// A value without more decimals than its field has.
fn shown(value: &Value) -> String {
    let rounded = |number: f64, scale: f64| match number.abs() < 1e9 {
        true => Value::Float((number * scale).round() / scale).to_string(),
        false => Value::Float(number).to_string(),
    };
    let list = |axes: &[f64]| Vec::from_iter(axes.iter().map(|&it| rounded(it, 1e2))).join(", ");
    match value {
        Value::Float(number) => rounded(*number, 1e3),
        Value::Vec2(axes) => format!("({})", list(axes)),
        Value::Vec3(axes) => format!("({})", list(axes)),
        _ => value.to_string(),
    }
}
