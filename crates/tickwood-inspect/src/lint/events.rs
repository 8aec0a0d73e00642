//! Which nodes read each event.

use std::collections::HashMap;
use std::ops::Range;

use tickwood::catalog::BuiltinId;
use tickwood::document::{Expr, Item, Trigger};

use super::model::{Id, Model};

/// Nodes are listed in order. A machine reads what its transitions do.
#[derive(Default)]
pub(super) struct Readers<'a> {
    /// The nodes that mention each name. Any mention but that of an `emit`'s own event counts, so
    /// that a node that nothing declares raises no finding.
    listening: HashMap<&'a str, Vec<Id>>,
    /// The nodes that read a field of each event.
    of_fields: HashMap<&'a str, Vec<Id>>,
    /// The event of each field, by its full name.
    fields: HashMap<String, &'a str>,
}

impl<'a> Readers<'a> {
    pub fn new(model: &Model<'a>) -> Self {
        let mut readers = Self::default();
        let items = model.document.files().flat_map(|file| &file.items);
        let declared = items.filter_map(|item| match item {
            Item::Event(event) => Some(event),
            _ => None,
        });
        for event in declared.chain(model.catalog.event_declarations()) {
            let names = event.fields.iter().map(|field| format!("{}.{}", event.name, field.name));
            readers.fields.extend(names.map(|name| (name, event.name.as_str())));
        }
        for (id, entry) in model.entries.iter().enumerate() {
            let skipped = usize::from(entry.is(BuiltinId::Emit));
            let terms = entry.expressions().flat_map(|expr| expr.walk().skip(skipped));
            for name in terms.filter_map(Expr::as_name) {
                readers.listening.entry(name).or_default().push(id);
                if let Some(event) = readers.event_of_field(model, entry.tree, name) {
                    readers.of_fields.entry(event).or_default().push(id);
                }
            }
            for (_, transition) in entry.transitions() {
                if let Some(Trigger::Event(event)) = &transition.on {
                    readers.listening.entry(event).or_default().push(id);
                }
            }
        }
        readers
    }

    /// The event, if `name` is one of its fields or a part of one.
    pub fn event_of_field(&self, model: &Model<'a>, tree: usize, name: &'a str) -> Option<&'a str> {
        let of_part = || self.fields.get(name.rsplit_once('.')?.0);
        let event = *self.fields.get(name).or_else(of_part)?;
        model.variables.get(tree, name).is_none().then_some(event)
    }

    pub fn is_read(&self, event: &str) -> bool {
        self.listening.contains_key(event) || self.of_fields.contains_key(event)
    }

    pub fn is_heard_in(&self, event: &str, nodes: Range<Id>) -> bool {
        self.listening.get(event).is_some_and(|readers| any_within(readers, nodes))
    }

    /// Those of `nodes` that read a field of this event.
    pub fn of_fields_in(&self, event: &str, nodes: Range<Id>) -> &[Id] {
        self.of_fields.get(event).map_or(&[], |readers| within(readers, nodes))
    }
}

/// Whether any of these ids, which are in order, lies in `range`.
pub(super) fn any_within(ids: &[Id], range: Range<Id>) -> bool {
    !within(ids, range).is_empty()
}

fn within(ids: &[Id], range: Range<Id>) -> &[Id] {
    let later = &ids[ids.partition_point(|&id| id < range.start)..];
    &later[..later.partition_point(|&id| id < range.end)]
}
