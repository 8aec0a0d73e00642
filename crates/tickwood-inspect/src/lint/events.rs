//! Which nodes read each event.

use std::collections::HashMap;
use std::ops::Range;

use tickwood::catalog::BuiltinId;
use tickwood::document::{Expr, Trigger};

use super::model::{Id, Model};
use super::predicate::terms;

/// For each name, the nodes that read it, in order. A machine reads what its transitions do.
///
/// Any mention outside an `emit` counts, so that a node that nothing declares raises no finding.
#[derive(Default)]
pub(super) struct Readers<'a>(HashMap<&'a str, Vec<Id>>);

impl<'a> Readers<'a> {
    pub fn new(model: &Model<'a>) -> Self {
        let mut readers = Self::default();
        for (id, entry) in model.entries.iter().enumerate() {
            if entry.is(BuiltinId::Emit) {
                continue;
            }
            for arg in &entry.node.args {
                readers.add_mentions(&arg.value, id);
            }
            for (_, transition) in entry.transitions() {
                if let Some(Trigger::Event(event)) = &transition.on {
                    readers.add(event, id);
                }
                if let Some(when) = &transition.when {
                    readers.add_mentions(when, id);
                }
            }
        }
        readers
    }

    fn add_mentions(&mut self, expr: &'a Expr, reader: Id) {
        for name in terms(expr).filter_map(Expr::as_name) {
            self.add(name, reader);
        }
    }

    fn add(&mut self, name: &'a str, reader: Id) {
        self.0.entry(name).or_default().push(reader);
    }

    pub fn is_read(&self, event: &str) -> bool {
        self.0.contains_key(event)
    }

    pub fn is_read_in(&self, event: &str, nodes: Range<Id>) -> bool {
        self.0.get(event).is_some_and(|readers| any_within(readers, nodes))
    }
}

/// Whether any of these ids, which are in order, lies in `range`.
pub(super) fn any_within(ids: &[Id], range: Range<Id>) -> bool {
    let first = ids.partition_point(|&id| id < range.start);
    ids.get(first).is_some_and(|id| range.contains(id))
}
