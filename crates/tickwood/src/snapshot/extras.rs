//! Saves and restores a built-in's extra fields, which an edit may add or take away.
//!
//! They lie where a host's node has its memory, as entries of a position, a kind and a number.
//! What is zero is left out.

use super::{Reader, Writer};
use crate::AgentRef;
use crate::ir::{Field, Node};

/// A record holds positions in this list.
const KINDS: [Field; 4] = [Field::Time, Field::Number, Field::Decision, Field::Marks];

pub(super) struct Extra {
    pub position: usize,
    pub kind: Field,
    /// For a mark, the child that has it.
    pub number: i64,
}

impl Writer {
    pub(super) fn extras(&mut self, agent: &AgentRef, node: &Node) {
        let mut entries = Self::default();
        for (position, &field) in node.extras.iter().enumerate() {
            let Some(kind) = KINDS.iter().position(|&known| known == field) else { continue };
            let mut add = |number| {
                entries.count(position);
                entries.count(kind);
                entries.int(number);
            };
            let slot = node.extra(position);
            match field {
                Field::Marks => {
                    let marks = node.children.iter().zip(&agent.bytes[slot.0 as usize..]);
                    marks
                        .filter(|(_, mark)| **mark != 0)
                        .for_each(|(child, _)| add(child.0.into()));
                }
                Field::Time => add(agent.int(slot).saturating_sub(agent.now)),
                _ if agent.int(slot) != 0 => add(agent.int(slot)),
                _ => {}
            }
        }
        self.blob(&entries.bytes);
    }
}

/// The entries, up to any that is unsound.
pub(super) fn read(bytes: &[u8]) -> impl Iterator<Item = Extra> {
    let mut reader = Reader(bytes);
    core::iter::from_fn(move || {
        let position = reader.count().ok()?;
        let kind = *reader.pick(&KINDS).ok()?.1;
        Some(Extra { position, kind, number: reader.int().ok()? })
    })
}
