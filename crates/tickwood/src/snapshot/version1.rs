//! What it takes to compare a program with a snapshot of version 1.
//!
//! That version has no hash of a node's own arguments, only one of all that is written in it and
//! below it. So the program is described in the same way.

use alloc::collections::BTreeMap;
use alloc::vec;

use super::describe::shortened;
use crate::hash::Hasher;
use crate::ir::{Program, Schema};

/// `program`'s schema, with the details that version 1 would have given it. The hashes are frozen.
pub(super) fn schema_like(saved: &Schema, program: &Program) -> Schema {
    // They cover how the game implemented each node, which is no part of what the author wrote.
    let saved_hosts = saved.nodes.iter().filter(|node| node.class.is_hosts());
    let saved_hosts: BTreeMap<_, _> =
        saved_hosts.map(|node| (saved.names[node.name].hash, node)).collect();

    let mut schema = program.schema.clone();
    let mut hashes = vec![0; program.nodes.len()];
    for node in program.nodes.iter().rev() {
        let index = node.id.index();
        let own = &schema.nodes[index];
        let name = schema.names[own.name].hash;
        let as_saved = saved_hosts.get(&name).filter(|_| own.class.is_hosts()).unwrap_or(&own);
        let key = Hasher::new()
            .word(name)
            .word(schema.names[own.label].hash)
            .word(as_saved.class_number() as u64)
            .word(own.role_number() as u64)
            .word(as_saved.memory_size as u64);
        let mut hash = Hasher::new().word(key.finish()).word(program.template(node.id).details);
        for child in &node.children {
            hash = hash.word(hashes[child.index()]);
        }
        hashes[index] = hash.finish();
        schema.nodes[index].details = shortened(hashes[index]);
    }
    for cell in &mut schema.cells {
        cell.details = 0;
    }
    schema
}
