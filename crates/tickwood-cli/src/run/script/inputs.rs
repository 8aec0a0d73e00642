//! What happens just before a tick: `events` and `set`.

use serde_json::value::RawValue;
use tickwood::limits;

use super::{Occurrence, Reader, TickInput};

impl<'a> Reader<'a> {
    pub fn by_tick(
        &mut self,
        ticks: &'a RawValue,
        read: fn(&mut Self, &'a RawValue, &mut TickInput),
    ) {
        for (key, value) in
            self.object(ticks, r#"an object with ticks as keys, such as {"3": ...}"#)
        {
            let Ok(tick) = key.parse() else {
                self.error(
                    self.key(value),
                    &format!("`{key}` is not a tick"),
                    "ticks count from 0",
                );
                continue;
            };
            let mut input = self.script.inputs.remove(&tick).unwrap_or_default();
            read(self, value, &mut input);
            self.script.inputs.insert(tick, input);
        }
    }

    pub fn events(&mut self, list: &'a RawValue, input: &mut TickInput) {
        let events: Vec<&RawValue> = self.take(list, "a list of events").unwrap_or_default();
        if events.len() > limits::EVENTS {
            return self.error(
                self.span(list),
                "more than 256 events wait for one tick",
                "spread them out",
            );
        }
        input.events.extend(events.into_iter().filter_map(|event| self.occurrence(event)));
    }

    /// An event's name, or an object with that and its fields.
    fn occurrence(&mut self, event: &'a RawValue) -> Option<Occurrence> {
        const WANTED: &str =
            r#"an event's name, or an object such as {"name": "hit", "amount": 5}"#;
        let mut given =
            if event.get().starts_with('{') { self.object(event, WANTED) } else { Vec::new() };
        let written =
            given.iter().position(|(key, _)| key == "name").map_or(event, |at| given.remove(at).1);
        let name: String = self.take(written, WANTED)?;
        if self.program.events().all(|it| it != name) {
            self.unknown(self.span(written), "event", &name, self.program.events());
            return None;
        }
        // The place for a field that is itself called `name`.
        if let Some(at) =
            given.iter().position(|(key, it)| key == "fields" && it.get().starts_with('{'))
        {
            let (_, inner) = given.remove(at);
            given.extend(self.object(inner, "an object of fields' names"));
        }
        let program = self.program;
        let declared = || program.event_fields(&name);
        let mut fields = Vec::new();
        for (key, value) in given {
            match declared().find(|field| field.name() == key) {
                Some(field) => {
                    fields.extend(self.value(value, &key, field.full_type()).map(|it| (key, it)))
                }
                None => {
                    self.unknown(self.key(value), "field", &key, declared().map(|it| it.name()))
                }
            }
        }
        Some(Occurrence { name, fields })
    }

    pub fn set(&mut self, assignments: &'a RawValue, input: &mut TickInput) {
        for (name, value) in self.object(assignments, "an object of variables' names") {
            let Some(ty) = self.program.variable_named(&name).map(|variable| variable.full_type())
            else {
                self.unknown(
                    self.key(value),
                    "variable",
                    &name,
                    self.program.variables().map(|it| it.name()),
                );
                continue;
            };
            input.set.extend(self.value(value, &name, ty).map(|value| (name, value)));
        }
    }
}
