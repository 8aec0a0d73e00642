//! Describes a host's node to the compiler, from its Rust types.

use alloc::vec::Vec;

use super::{Memory, Params};
use crate::catalog::{NodeKind, Origin, Signature};
use crate::ir::{HostDef, HostParam, MemoryDef};

impl MemoryDef {
    pub fn of<M: Memory>() -> Self {
        Self {
            size: M::SIZE,
            layout: M::LAYOUT,
            is_valid: |bytes| M::load(bytes).is_some(),
            remap: |bytes, map| {
                if let Some(mut memory) = M::load(bytes) {
                    memory.remap(map);
                    memory.store(bytes);
                }
            },
        }
    }
}

impl HostDef {
    pub fn new(
        name: &str,
        kind: NodeKind,
        params: &impl Params,
        memory: Option<MemoryDef>,
    ) -> Self {
        Self {
            name: name.into(),
            kind,
            params: params.describe(),
            tracked: memory.is_some(),
            memory: memory.unwrap_or(MemoryDef::NONE),
            order: Vec::new(),
        }
    }

    pub fn signature(&self) -> Signature {
        let mut signature = Signature::new(&self.name, self.kind, Origin::Host);
        signature.params.extend(self.params.iter().filter_map(|param| match param {
            HostParam::Declared(spec) => Some(spec.clone()),
            HostParam::Variable(..) => None,
        }));
        signature
    }
}
