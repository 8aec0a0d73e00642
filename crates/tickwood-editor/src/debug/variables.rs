//! An agent's variables, to read and to change.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Rect, ScrollArea, Ui, vec2};
use tickwood::Value;
use tickwood::program::{Program, VariableId};
use tickwood_inspect::record::{History, Moment};

use super::constants::ConstantRows;
use super::request::Request;
use super::rows::ValueRow;
use super::sending::EventButtons;
use crate::look::{Theme, widgets};

/// A number's line goes back this many ticks.
const SPARK_TICKS: u64 = 400;

/// A table of variables, each number with a line of its recent past, then the constants, and a
/// button for each event.
#[derive(Debug, Default)]
pub struct VariableTable {
    /// What was set since the tick that is shown, which knows nothing of it.
    pending: HashMap<VariableId, Value>,
    pending_at: (String, u64),
    events: EventButtons,
    constants: ConstantRows,
    /// The behavior whose constants can be tuned.
    tunable: Option<Arc<Program>>,
}

impl VariableTable {
    /// A new table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets the user change the constants of the behavior that runs now, by [`Request::Tune`].
    #[doc(hidden)]
    pub fn allow_tuning(&mut self, running: Option<&Arc<Program>>) {
        self.tunable = running.cloned();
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
            ui.add_enabled_ui(editable, |ui| request = self.events.ui(ui, moment.program()));
            if moment.variables().next().is_none() {
                widgets::note(ui, "This behavior has no variables.");
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            for (variable, value) in moment.variables() {
                let id = variable.id();
                let mut value = self.pending.get(&id).unwrap_or(value).clone();
                let label = format!("Value of {}", variable.name());
                let mut row =
                    ValueRow::new(variable.name(), &label, variable.full_type(), moment.program());
                row.is_editable = editable;
                row.is_shared = variable.is_shared();
                row.has_changed = moment.changed(id);
                let past = |ui: &Ui, rect| spark(ui, rect, history, moment, id);
                if ui.push_id(id, |ui| row.show(ui, &mut value, past)).inner {
                    self.pending.insert(id, value.clone());
                    request = Some(Request::Set(id, value));
                }
            }
            let tunable = self.tunable.as_deref().filter(|_| editable);
            let tuning =
                self.constants.ui(ui, tunable.unwrap_or(moment.program()), tunable.is_some());
            request = tuning.or(request.take());
        });
        request
    }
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
