//! Declares events and their fields, and checks what names an event.

use alloc::boxed::Box;
use alloc::format;
use alloc::rc::Rc;
use alloc::vec::Vec;

use super::declare::{describe, same_params};
use super::scope::{Entry, Event};
use super::{CheckedEvent, Checker, Mention, Outcome, Symbol, Variable};
use crate::catalog::{Catalog, Signature};
use crate::document::{EventDecl, Expr, ExprKind, Item, Trigger};
use crate::ir::{NodeImpl, Occurrence, Op, Term, TermId};
use crate::{Span, Text, Type, nodes};

impl Checker<'_> {
    pub(super) fn compare_with_hosts_event(&mut self, event: &EventDecl, catalog: &Catalog) {
        let fields = |event| Signature::of_event(event).params;
        let host = catalog.event_declarations().find(|host| host.name == event.name);
        if let Some(host) = host.filter(|host| !same_params(&fields(host), &fields(event))) {
            let message = format!("the host has `{}`", describe(Some(Item::Event(host.clone()))));
            self.error("host-mismatch", event.span, message, "declare it the same way");
        }
    }

    pub(super) fn event(&mut self, event: &EventDecl) {
        let signature = Signature::of_event(event);
        if !matches!(Trigger::named(&event.name), Trigger::Event(_)) {
            let message = format!("an event cannot be named `{}`", event.name);
            let help = "`on done`, `on success` and `on failure` ask about a state's body";
            self.error("reserved-name", event.span, message, help);
        } else if let Some(Event { entry, .. }) = self.scope.events.get(event.name.as_str()) {
            if !same_params(&entry.signature.params, &signature.params) {
                self.disagreement(
                    &event.name,
                    event.span,
                    entry.place.clone(),
                    "give both the same fields, or rename one",
                );
            }
        } else {
            let entry =
                Entry::new(signature, NodeImpl::Builtin(&nodes::EMIT), self.here(event.span));
            let name = entry.name.clone();
            let index = self.out.events.len() as u32;
            self.scope.events.insert(
                name.clone(),
                Event { index, entry: Rc::new(Entry { is_event: true, ..entry }) },
            );
            let first = self.out.fields.len();
            self.fields(&name, event);
            self.out.events.push(CheckedEvent { name, fields: first..self.out.fields.len() });
        }
    }

    fn fields(&mut self, name: &Text, event: &EventDecl) {
        for field in &event.fields {
            if field.out {
                let message = format!("the field `{}` cannot be `out`", field.name);
                self.error("bad-parameter", field.span, message, "an event only carries values");
            }
            let Ok(full_name) = self.full_name(name, &field.name, field.span) else { return };
            let index = self.out.fields.len() as u32;
            self.scope.fields.entry(full_name.clone()).or_insert((index, name.clone()));
            let ty = field.full_type();
            let initial = self.zero(&ty);
            self.out.fields.push(Variable { name: full_name, ty, initial, shared: false });
        }
    }

    pub(super) fn received(&mut self, event: &Expr) -> Outcome<TermId> {
        let Some(name) = event.as_name() else {
            let help = match event.kind {
                ExprKind::Call(..) => "write it without values; only `emit` takes those",
                _ => "write it without quotes",
            };
            return Err(self.error(
                "bad-argument",
                event.span,
                "expected the name of an event".into(),
                help,
            ));
        };
        let index = self.event_named(name, event.span)?;
        self.push(Term::leaf(Op::Received(index), Type::Bool), event.span)
    }

    /// What an `emit` sends.
    pub(super) fn occurrence(&mut self, written: &Expr, depth: usize) -> Outcome<TermId> {
        let (name, args) = match &written.kind {
            ExprKind::Name(name) => (name, &[][..]),
            ExprKind::Call(name, args) => (name, &args[..]),
            _ => return self.received(written),
        };
        let span = written.span;
        let event = self
            .event_named(name, self.name_span(span))
            .inspect_err(|_| self.note_skipped(args, depth))?;
        let entry = self.scope.events[name.as_str()].entry.clone();
        self.count_unwritten(entry.signature.params.len(), span)?;
        let by_field = self.arguments(&entry, args, span, 0, depth + 1)?;
        if by_field.is_empty() {
            return self.push(Term::leaf(Op::Received(event), Type::Bool), span);
        }
        // Terms are numbered in written order.
        let mut given: Vec<_> =
            by_field.iter().zip(0..).filter(|(it, _)| it.given().is_some()).collect();
        given.sort_unstable();
        let values = given.iter().map(|&(&value, _)| value).collect();
        let fields = given.iter().map(|&(_, field)| field).collect();
        self.push(
            Term::leaf(Op::Occurrence(Box::new(Occurrence { event, values, fields })), Type::Bool),
            span,
        )
    }

    pub(super) fn event_named(&mut self, name: &str, span: Span) -> Outcome<u32> {
        if let Some(&Event { index, .. }) = self.scope.events.get(name) {
            self.note(|| Mention::new(Symbol::Event(name.into()), span));
            return Ok(index);
        }
        self.note(|| Mention::unknown(name, span));
        let known = self.scope.events.keys().map(|name| &**name);
        let remedy = self.remedy(name, known, format!("declare it: `event {name}`"));
        let message = format!("there is no event named `{name}`");
        Err(self.unknown("unknown-event", span, message, remedy))
    }
}
