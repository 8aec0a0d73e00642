//! A behavior's constants, to read and to tune.

use std::collections::HashMap;

use egui::Ui;
use tickwood::Value;
use tickwood::document::Item;
use tickwood::program::Program;

use super::request::Request;
use super::rows::ValueRow;
use crate::look::widgets;

/// Each tuning reloads the behavior, so a drag asks for one only this often, in seconds.
const PERIOD: f64 = 0.15;
/// How long a value is shown that a game has yet to take, in seconds.
const PATIENCE: f64 = 1.5;

#[derive(Debug, Default)]
pub(super) struct ConstantRows {
    drag: Option<Drag>,
}

/// A change that is under way.
#[derive(Debug)]
struct Drag {
    name: String,
    value: Value,
    /// The value that was last asked for, and when.
    asked: Option<(Value, f64)>,
}

impl ConstantRows {
    pub fn ui(&mut self, ui: &mut Ui, program: &Program, is_editable: bool) -> Option<Request> {
        program.constants().next()?;
        ui.add_space(8.0);
        widgets::heading(ui, "Constants");
        ui.add_space(2.0);
        let items = program.document().files().flat_map(|file| &file.items);
        let types: HashMap<_, _> = items
            .filter_map(
                |item| if let Item::Const(it) = item { Some((&*it.name, &it.ty)) } else { None },
            )
            .collect();
        for (name, value) in program.constants() {
            let Some(ty) = types.get(name) else { continue };
            let dragged = self.drag.as_ref().filter(|drag| drag.name == name);
            let mut value = dragged.map_or(value, |drag| &drag.value).clone();
            let label = format!("Value of {name}");
            let mut row = ValueRow::new(name, &label, ty, program);
            row.is_editable = is_editable;
            if row.show(ui, &mut value, |_, _| {}) {
                let asked =
                    self.drag.take().filter(|drag| drag.name == name).and_then(|drag| drag.asked);
                self.drag = Some(Drag { name: name.into(), value, asked });
            }
        }
        let drag = self.drag.as_mut()?;
        let request = drag.request(ui);
        let is_taken =
            program.constants().any(|(name, value)| name == drag.name && *value == drag.value);
        let is_late = drag.asked.as_ref().is_none_or(|(_, time)| ui.ctx().time() - time > PATIENCE);
        if ui.ctx().dragged_id().is_none() && (is_taken || is_late) {
            self.drag = None;
        } else {
            ui.ctx().request_repaint_after_secs(PERIOD as f32);
        }
        request
    }
}

impl Drag {
    fn request(&mut self, ui: &Ui) -> Option<Request> {
        let now = ui.ctx().time();
        match &self.asked {
            Some((value, _)) if *value == self.value => return None,
            Some((_, time)) if now - time < PERIOD && ui.ctx().dragged_id().is_some() => {
                return None;
            }
            _ => {}
        }
        let continues = self.asked.replace((self.value.clone(), now)).is_some();
        Some(Request::Tune { name: self.name.clone(), value: self.value.clone(), continues })
    }
}
