//! Events from scripts and from signals.

use std::rc::Rc;

use godot::builtin::AnyDictionary;
use godot::classes::ClassDb;
use godot::prelude::*;
use tickwood::Type;
use tickwood::program::FieldInfo;

use super::variables::unknown;
use super::{Change, Command, Runner};
use crate::leaves::Compiled;
use crate::{files, manifests};

/// A signal that is sent in as an event.
pub(super) struct Listener {
    signal: Signal,
    event: String,
    callable: Callable,
    /// Whether it is the actor's, and connected only because an event has its name.
    is_automatic: bool,
}

impl Drop for Listener {
    fn drop(&mut self) {
        if self.signal.object().is_some() && self.signal.is_connected(&self.callable) {
            self.signal.disconnect(&self.callable);
        }
    }
}

impl Runner {
    pub fn send(self: &Rc<Self>, event: &str, given: &[Variant]) {
        if self.is_to_be_replaced() && self.postpones(Command::Send(event.into(), given.into())) {
            return;
        }
        let outcome = self.send_values(event, |fields| pair_up(fields, given));
        outcome.unwrap_or_else(|cause| self.refuse("send", &cause));
    }

    /// `pair` gives the fields their values.
    fn send_values(
        self: &Rc<Self>,
        event: &str,
        pair: impl for<'a> FnOnce(&[FieldInfo<'a>]) -> Result<Vec<(FieldInfo<'a>, Variant)>, String>,
    ) -> Result<(), String> {
        let compiled = self.start()?;
        let declared: Vec<_> = compiled.program().event_fields(known(&compiled, event)?).collect();
        let mut fields = Vec::new();
        for (field, given) in pair(&declared)? {
            let value = self.to_value(&compiled, &given, field.full_type());
            let value = value.map_err(|cause| format!("`{event}.{}`: {cause}", field.name()))?;
            fields.push((field.name().to_owned(), value));
        }
        if self.is_busy.get() {
            self.changes.borrow_mut().push(Change::Send { event: event.into(), fields });
            return Ok(());
        }
        let sent = self.work(|live| live.agent.send_with(event, &fields[..]));
        sent.unwrap_or(Ok(())).map_err(|error| error.to_string())
    }

    pub fn connect_event(self: &Rc<Self>, signal: Signal, event: &str) {
        if !signal.object().is_some_and(|it| it.has_signal(&signal.name())) {
            return self.refuse("connect_event", "there is no such signal");
        }
        let event = if event.is_empty() { signal.name().to_string() } else { event.into() };
        if let Some(Err(cause)) = self.compiled().map(|it| known(&it, &event).map(drop)) {
            return self.refuse("connect_event", &cause);
        }
        self.listen(signal, event, false);
    }

    pub fn disconnect_event(&self, signal: &Signal) {
        self.listeners.borrow_mut().retain(|it| it.signal != *signal);
    }

    fn listen(self: &Rc<Self>, signal: Signal, event: String, is_automatic: bool) {
        let mut listeners = self.listeners.borrow_mut();
        listeners.retain(|it| it.signal.object_id().is_some_and(InstanceId::lookup_validity));
        if let Some(known) =
            listeners.iter_mut().find(|it| it.signal == signal && it.event == event)
        {
            known.is_automatic &= is_automatic;
            return;
        }
        let runner = Rc::downgrade(self);
        let name = event.clone();
        let callable = Callable::from_linked_fn("send", &self.node, move |args| {
            if let Some(runner) = runner.upgrade().filter(|it| !it.has_left_scene.get()) {
                runner.hear(&name, &Vec::from_iter(args.iter().map(|&it| it.clone())));
            }
        });
        signal.connect(&callable);
        listeners.push(Listener { signal, event, callable, is_automatic });
    }

    pub(super) fn hear(self: &Rc<Self>, event: &str, args: &[Variant]) {
        if self.is_to_be_replaced() && self.postpones(Command::Hear(event.into(), args.into())) {
            return;
        }
        let sent = self.send_values(event, |fields| {
            let pairs = fields.iter().zip(args);
            Ok(pairs.map(|(&field, given)| (field, as_for_handler(field, given))).collect())
        });
        if let Err(cause) = sent
            && self.has_started()
        {
            self.fault_of_agent(&format!("a signal could not become the event `{event}`: {cause}"));
            self.work(|_| ());
        }
    }

    /// Connects each event that the behavior's own files name to the actor's signal of that name.
    pub(super) fn listen_to_actor(self: &Rc<Self>, compiled: &Compiled, actor: &Gd<Node>) {
        self.stop_listening_to_actor();
        let program = compiled.program();
        let sources = program.document().files().filter_map(|file| file.source.as_ref());
        let own: Vec<_> =
            sources.filter(|it| manifests::script_path(it.name()).is_none()).collect();
        for event in program.events().filter(|&it| actor.has_signal(it)) {
            // `ready`, `draw` and `hidden` are likely names for events that mean something else.
            let is_common = ClassDb::singleton().class_has_signal("CanvasItem", event);
            if !is_common && own.iter().any(|it| files::words(it.text()).contains(event)) {
                self.listen(Signal::from_object_signal(actor, event), event.into(), true);
            }
        }
    }

    pub(super) fn stop_listening_to_actor(&self) {
        self.listeners.borrow_mut().retain(|it| !it.is_automatic);
    }
}

/// Godot cuts off a float's fraction for a handler that takes an `int`.
fn as_for_handler(field: FieldInfo, given: &Variant) -> Variant {
    match given.try_to::<f64>() {
        Ok(number) if field.full_type().ty() == Type::Int => (number as i64).to_variant(),
        _ => given.clone(),
    }
}

fn known<'a>(compiled: &Compiled, event: &'a str) -> Result<&'a str, String> {
    let events = || compiled.program().events();
    if events().any(|it| it == event) { Ok(event) } else { Err(unknown("event", event, events())) }
}

/// Takes the values in order, or a lone dictionary by name.
fn pair_up<'a>(
    fields: &[FieldInfo<'a>],
    given: &[Variant],
) -> Result<Vec<(FieldInfo<'a>, Variant)>, String> {
    if let [lone] = given
        && let Ok(by_name) = lone.try_to::<AnyDictionary>()
    {
        let field = |(name, value): (Variant, Variant)| {
            let name = name.to_string();
            let found = fields.iter().find(|it| it.name() == name);
            Ok((*found.ok_or(format!("the event has no field named `{name}`"))?, value))
        };
        return by_name.iter_shared().map(field).collect();
    }
    if given.len() > fields.len() {
        return Err(format!("too many values: the event takes {}", fields.len()));
    }
    Ok(fields.iter().copied().zip(given.iter().cloned()).collect())
}
