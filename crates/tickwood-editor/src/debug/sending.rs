//! The buttons that send events, and the form for an event's values.

use std::collections::HashMap;

use egui::Ui;
use tickwood::Value;
use tickwood::program::Program;

use super::request::Request;
use super::rows::value_row;
use crate::look::{Icon, widgets};

#[derive(Debug, Default)]
pub(super) struct EventButtons {
    /// The event whose form is shown.
    open: Option<String>,
    /// What the user has filled in, by names such as `hit.amount`.
    values: HashMap<String, Value>,
}

impl EventButtons {
    pub fn ui(&mut self, ui: &mut Ui, program: &Program) -> Option<Request> {
        program.events().next()?;
        let mut request = None;
        ui.horizontal_wrapped(|ui| {
            for event in program.events() {
                let has_fields = program.event_fields(event).len() > 0;
                let label = format!("Send {event}{}", if has_fields { "…" } else { "" });
                if !widgets::button(ui, Icon::Bolt, &label).clicked() {
                    continue;
                }
                if !has_fields {
                    request = Some(Request::Send(event.into()));
                } else if self.open.take().is_none_or(|open| open != event) {
                    self.open = Some(event.into());
                }
            }
        });
        let Some(event) = self.open.clone().filter(|it| program.event_fields(it).len() > 0) else {
            return request;
        };
        widgets::card(ui).show(ui, |ui| self.form(ui, &event, program)).inner.or(request)
    }

    fn form(&mut self, ui: &mut Ui, event: &str, program: &Program) -> Option<Request> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut values = Vec::new();
        for field in program.event_fields(event) {
            let name = format!("{event}.{}", field.name());
            // An edit may have given the field another type.
            let filled = self
                .values
                .get(&name)
                .and_then(|it| program.fit(it.clone(), field.full_type()).ok());
            let mut value = filled.unwrap_or_else(|| field.default().clone());
            if value_row(
                ui,
                &name,
                &format!("Value of {name}"),
                &mut value,
                field.full_type(),
                program,
            ) {
                self.values.insert(name, value.clone());
            }
            values.push(value);
        }
        ui.add_space(4.0);
        let send = widgets::button(ui, Icon::Bolt, "Send with these values");
        send.clicked().then(|| Request::SendWith(event.into(), values))
    }
}
