//! What the compiler needs to know of a host's node, whatever the context's type.

use alloc::vec::Vec;

use super::{Memory, Params};
use crate::catalog::{Accepts, NodeKind, Origin, ParamSpec, Signature};
use crate::{Entity, Text, Type};

#[derive(Clone)]
pub(crate) struct HostDef {
    pub name: Text,
    pub kind: NodeKind,
    pub params: Vec<HostParam>,
    /// Whether it tells a start from a resume, and is told of a halt.
    pub tracked: bool,
    pub memory: MemoryDef,
    /// The order to evaluate its arguments in, if they were not written in the declared one.
    pub order: Vec<u32>,
}

// `pub` only because the sealed `Params` trait names it.
#[derive(Clone)]
pub enum HostParam {
    Declared(ParamSpec),
    /// A variable that is passed without being written in the document.
    Variable(&'static str, Type),
}

impl HostParam {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Declared(spec) => &spec.name,
            Self::Variable(name, _) => name,
        }
    }

    pub(crate) fn ty(&self) -> Type {
        match self {
            Self::Declared(ParamSpec {
                accepts: Accepts::Value(ty) | Accepts::Out(ty), ..
            })
            | Self::Variable(_, ty) => *ty,
            Self::Declared(_) => Type::Int,
        }
    }

    pub(crate) fn is_declared(&self) -> bool {
        matches!(self, Self::Declared(_))
    }

    pub(crate) fn is_out(&self) -> bool {
        matches!(self, Self::Declared(ParamSpec { accepts: Accepts::Out(_), .. }))
    }
}

type Remap<'a> = &'a mut dyn FnMut(Entity) -> Entity;

#[derive(Clone, Copy)]
pub(crate) struct MemoryDef {
    pub size: usize,
    /// See [`Memory::LAYOUT`].
    pub layout: u64,
    pub is_valid: fn(&[u8]) -> bool,
    pub remap: fn(&mut [u8], Remap),
}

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
            memory: memory.unwrap_or(MemoryDef::of::<()>()),
            order: Vec::new(),
        }
    }

    /// Stands in for the host's node when a document is only checked.
    pub fn declared(signature: &Signature) -> Self {
        let params = signature.params.iter().cloned().map(HostParam::Declared).collect();
        Self { params, ..Self::new(&signature.name, signature.kind, &(), None) }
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
