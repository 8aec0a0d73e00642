//! Sending events, making them visible, and choosing which occurrence is the current one.
//!
//! An inbox holds only which events there are. Their values lie end to end in one of the agent's lists.

use super::{Frame, Inbox};
use crate::event::{Occurrence, Values};
use crate::ir::NodeId;
use crate::observe::Trace;
use crate::{AccessError, List, Value};

impl Frame<'_> {
    /// Begins a tick: what waits becomes visible.
    #[inline]
    pub fn open_inbox(&mut self) {
        // A tick that a leaf's panic cut short has not closed.
        self.close_inbox();
        let Some(inbox) = self.inboxes.get_mut(self.row) else { return };
        if inbox.open() && self.program.event_values.is_some() {
            self.make_last_ones_current();
        }
    }

    #[inline]
    pub fn close_inbox(&mut self) {
        if !self.visible_events().is_empty() {
            self.drop_visible();
        }
    }

    fn drop_visible(&mut self) {
        if let Some(values) = self.program.event_values {
            let count = self.program.value_count(self.visible_events());
            for index in 0..count {
                let value = &mut self.list_mut(values).values_mut()[index];
                let value = core::mem::replace(value, Value::Bool(false));
                self.recycle(value);
            }
            self.list_mut(values).values_mut().drain(..count);
        }
        self.inboxes[self.row].close();
    }

    fn make_last_ones_current(&mut self) {
        let mut first_value = 0;
        for position in 0..self.visible_events().len() {
            self.load_fields(position, first_value);
            first_value += self.program.fields(self.visible_events()[position]).len();
        }
    }

    /// Makes the visible occurrence at `position` the current one of its event. Gives the position
    /// of the one that was, to go back to.
    #[inline]
    pub fn make_current(&mut self, position: usize) -> usize {
        let event = &self.program.events[self.visible_events()[position] as usize];
        if event.fields.is_empty() {
            return position;
        }
        let [before] = event.current.read(self.bytes, self.base);
        if usize::from(before) != position {
            self.load_fields(
                position,
                self.program.value_count(&self.visible_events()[..position]),
            );
        }
        before.into()
    }

    fn load_fields(&mut self, position: usize, first_value: usize) {
        const { assert!(crate::limits::EVENTS <= 1 << u8::BITS) };
        let program = self.program;
        let event = self.visible_events()[position];
        let fields = program.fields(event);
        let Some(values) = program.event_values.filter(|_| !fields.is_empty()) else { return };
        program.events[event as usize].current.write(self.bytes, self.base, [position as u8]);
        for (field, index) in fields.iter().zip(first_value..) {
            self.write(field.place, self.list(values).values()[index].clone());
        }
    }

    #[inline]
    pub fn visible_events(&self) -> &[u32] {
        self.inboxes.get(self.row).map_or(&[], Inbox::visible)
    }

    #[inline]
    pub fn received(&self, event: u32) -> bool {
        self.visible_events()[self.hidden..].contains(&event)
    }

    /// The values of an occurrence that gives none. Recycle them once it is sent.
    pub fn default_values(&mut self, event: u32) -> List {
        let fields = self.program.fields(event);
        if fields.is_empty() {
            return List::new();
        }
        let mut values = self.new_list();
        values.extend(fields.iter().map(|field| field.initial.clone()));
        values
    }

    /// The values of an occurrence that the host sends.
    pub fn given_values(&mut self, event: u32, given: impl Values) -> Result<List, AccessError> {
        let mut list = self.default_values(event);
        let values = if list.is_empty() { &mut [][..] } else { list.values_mut() };
        given.give(&mut Occurrence { program: self.program, event, values })?;
        Ok(list)
    }

    /// Sends an event from outside a tick. False if too many wait.
    pub fn send(&mut self, event: u32, values: &[Value]) -> bool {
        self.inboxes[self.row].make_room(self.program.emits);
        self.push_event(event, values)
    }

    /// Sends an event from a node, which observers hear of. False if too many wait.
    #[inline]
    pub fn emit(&mut self, node: NodeId, event: u32, values: &[Value]) -> bool {
        let sent = self.push_event(event, values);
        if sent && self.observer.is_some() {
            let program = self.program;
            self.tell(Trace::Emitted { node, event: &program.events[event as usize].name });
            self.tell_fields(event, values);
        }
        sent
    }

    #[inline]
    fn push_event(&mut self, event: u32, values: &[Value]) -> bool {
        let sent = self.inboxes[self.row].push(event);
        if let Some(list) = self.program.event_values.filter(|_| sent && !values.is_empty()) {
            self.list_mut(list).values_mut().extend_from_slice(values);
        }
        sent
    }

    pub(super) fn tell_received(&mut self) {
        let program = self.program;
        let values = program.event_values.map(|list| self.list(list).clone()).unwrap_or_default();
        let mut rest = values.values();
        for position in 0..self.visible_events().len() {
            let event = self.visible_events()[position];
            self.tell(Trace::Received { event: &program.events[event as usize].name });
            self.tell_fields(
                event,
                rest.split_off(..program.fields(event).len()).unwrap_or_default(),
            );
        }
    }

    fn tell_fields(&mut self, event: u32, values: &[Value]) {
        let program = self.program;
        for (field, value) in program.fields(event).iter().zip(values) {
            self.tell(Trace::Field {
                name: program.events[event as usize].field_name(field),
                value,
            });
        }
    }
}
