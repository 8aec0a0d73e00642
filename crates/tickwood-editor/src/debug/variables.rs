//! An agent's variables, to read and to change.

use std::collections::HashMap;

use egui::{
    Align, DragValue, Layout, Rect, Response, ScrollArea, Sense, TextEdit, Ui, UiBuilder, pos2,
    vec2,
};
use tickwood::program::{VariableId, VariableInfo};
use tickwood::{Entity, Value};
use tickwood_inspect::record::{History, Moment};

use crate::look::{Icon, Theme, widgets};

const ROW: f32 = 26.0;
/// A number's line goes back this many ticks.
const SPARK_TICKS: u64 = 400;

/// What the user wants done to the watched agent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Write a variable, as [`AgentMut::set_variable`](tickwood::AgentMut::set_variable) does.
    Set(VariableId, Value),
    /// Send it this event.
    Send(String),
}

/// A table of variables, each number with a line of its recent past, and a button for each event.
#[derive(Debug, Default)]
pub struct VariableTable {
    /// What was set since the tick that is shown, which knows nothing of it.
    pending: HashMap<VariableId, Value>,
    pending_at: (String, u64),
}

impl VariableTable {
    /// A new table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws the variables as they stood after `moment`, one of `history`'s.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        history: &History,
        moment: &Moment,
        editable: bool,
    ) -> Option<Request> {
        if (history.agent(), moment.number()) != (&self.pending_at.0, self.pending_at.1) {
            (self.pending, self.pending_at) =
                (HashMap::new(), (history.agent().into(), moment.number()));
        }
        let mut request = None;
        ScrollArea::vertical().id_salt("variables").auto_shrink(false).show(ui, |ui| {
            ui.add_enabled_ui(editable, |ui| request = events(ui, moment));
            if moment.variables().next().is_none() {
                widgets::note(ui, "This behavior has no variables.");
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            for (variable, value) in moment.variables() {
                let (rect, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
                if !ui.is_rect_visible(rect) {
                    continue;
                }
                let mut value = self.pending.get(&variable.id()).unwrap_or(value).clone();
                let width = cell_width(ui, &value, editable, rect.width());
                let (left, right) = rect.split_left_right_at_x(rect.right() - width);
                let free = name(ui, left, variable, moment.changed(variable.id()));
                spark(ui, free, history, moment, variable.id());
                if cell(ui, right, variable, &mut value, editable) {
                    self.pending.insert(variable.id(), value.clone());
                    request = Some(Request::Set(variable.id(), value));
                }
            }
        });
        request
    }
}

/// A value that can only be read takes the room that it needs from its name.
fn cell_width(ui: &Ui, value: &Value, editable: bool, room: f32) -> f32 {
    let usual: f32 = match value {
        Value::Text(_) | Value::Vec2(_) | Value::Vec3(_) => 170.0,
        _ => 84.0,
    };
    let usual = usual.min(room / 2.0);
    if editable {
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

fn events(ui: &mut Ui, moment: &Moment) -> Option<Request> {
    let _ = moment.program().events().next()?;
    let buttons = ui.horizontal_wrapped(|ui| {
        let send =
            |event: &&str| widgets::button(ui, Icon::Bolt, &format!("Send {event}")).clicked();
        moment.program().events().filter(send).last()
    });
    buttons.inner.map(|event| Request::Send(event.into()))
}

/// Gives the room that is left in `rect`.
fn name(ui: &Ui, rect: Rect, variable: VariableInfo, changed: bool) -> Rect {
    let (theme, painter, y) = (Theme::of(ui), ui.painter(), rect.center().y);
    painter.circle_filled(
        pos2(rect.left() + 6.0, y),
        2.5,
        if changed { theme.warning } else { theme.border },
    );
    let text = widgets::fitted(painter, variable.name(), 13.0, rect.width() - 20.0);
    let mut end = rect.left() + 24.0 + text.size().x;
    painter.galley(widgets::beside(rect.left() + 16.0, y, &text), text, theme.text);
    if variable.is_shared() && rect.right() - end > 40.0 {
        let note = widgets::fitted(painter, "shared", 11.0, 40.0);
        end += note.size().x;
        painter.galley(widgets::beside(end - note.size().x, y + 1.0, &note), note, theme.weak);
    }
    rect.with_min_x(end.max(rect.right() - 130.0))
}

fn spark(ui: &Ui, rect: Rect, history: &History, now: &Moment, variable: VariableId) {
    let number = |ago: u64| {
        let then = history.at_or_before(now.number().checked_sub(ago)?)?;
        let is_same =
            then.program().variable(variable)?.name() == now.program().variable(variable)?.name();
        match *then.value(variable).filter(|_| is_same)? {
            Value::Int(it) | Value::Duration(it) => Some(it as f64),
            Value::Float(it) => Some(it).filter(|it| it.is_finite()),
            _ => None,
        }
    };
    let values: Vec<f64> = (0..=SPARK_TICKS).step_by(8).map_while(number).collect();
    let (low, high) =
        values.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
    if high > low && rect.width() > 40.0 {
        let rect = rect.shrink2(vec2(8.0, 6.0));
        let point = |(index, value): (usize, &f64)| {
            rect.lerp_inside(vec2(
                1.0 - index as f32 * 8.0 / SPARK_TICKS as f32,
                ((high - value) / (high - low)) as f32,
            ))
        };
        let (theme, points) = (Theme::of(ui), Vec::from_iter(values.iter().enumerate().map(point)));
        ui.painter().rect_filled(rect.expand2(vec2(4.0, 4.0)), 4, theme.field);
        ui.painter().circle_filled(points[0], 2.0, theme.accent);
        ui.painter().line(points, (1.2, theme.accent));
    }
}

/// Says whether the user has changed the value.
fn cell(
    ui: &mut Ui,
    rect: Rect,
    variable: VariableInfo,
    value: &mut Value,
    editable: bool,
) -> bool {
    let builder = UiBuilder::new().id_salt(variable.id()).max_rect(rect.shrink2(vec2(4.0, 2.0)));
    let ui = &mut ui.new_child(builder.layout(Layout::right_to_left(Align::Center)));
    (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (22.0, vec2(5.0, 2.0));
    if !editable {
        ui.add(egui::Label::new(shown(value)).truncate()).on_hover_text(value.to_string());
        return false;
    }
    let response = field(ui, value);
    widgets::name_field(ui, response.id, &format!("Value of {}", variable.name()));
    response.changed()
}

fn field(ui: &mut Ui, value: &mut Value) -> Response {
    let float = |ui: &mut Ui, number: &mut f64, decimals: usize, suffix: &str| {
        let speed = (number.abs() * 0.01).max(0.01);
        let drag = DragValue::new(number).speed(speed).max_decimals(decimals).suffix(suffix);
        ui.add(drag.update_while_editing(false))
    };
    let mut vector = |axes: &mut [f64]| {
        let fields = axes.iter_mut().rev().map(|axis| float(ui, axis, 1, "")).reduce(|a, b| a | b);
        fields.unwrap_or_else(|| ui.response())
    };
    match value {
        Value::Vec2(axes) => vector(axes),
        Value::Vec3(axes) => vector(axes),
        Value::Bool(flag) => {
            let text = flag.to_string();
            ui.checkbox(flag, text)
        }
        Value::Int(number) => ui.add(DragValue::new(number).speed(0.1).update_while_editing(false)),
        Value::Float(number) => float(ui, number, 3, ""),
        Value::Duration(nanoseconds) => {
            let mut seconds = *nanoseconds as f64 / 1e9;
            let response = float(ui, &mut seconds, 3, " s");
            *nanoseconds = (seconds * 1e9).round() as i64;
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
    }
}
