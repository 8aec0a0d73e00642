//! What the names of a document stand for.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::OnceCell;

use super::{Checker, Symbol};
use crate::catalog::{Origin, Signature};
use crate::document::ConstDecl;
use crate::ir::{NodeImpl, Op};
use crate::{Diagnostic, FullType, Member, Source, Span, Text, Value};

#[derive(Default)]
pub(super) struct Scope<'d> {
    pub nodes: BTreeMap<Text, Rc<Entry>>,
    pub globals: BTreeMap<Text, Global>,
    pub events: BTreeMap<Text, Event>,
    /// By full name: the index in the checked fields, and the event.
    pub fields: BTreeMap<Text, (u32, Text)>,
    pub constants: BTreeMap<&'d str, Constant<'d>>,
    /// Where each enum and slot is declared.
    pub types: BTreeMap<Text, Place>,
    /// By full name.
    pub members: BTreeMap<Text, Member>,
    pub slots: BTreeMap<Text, Rc<Entry>>,
    /// The names of types that have been reported as unknown. What has such a type is passed over.
    pub unknown_types: BTreeSet<String>,
}

pub(super) struct Global {
    pub index: u32,
    pub place: Place,
}

pub(super) struct Event {
    pub index: u32,
    /// Its fields, as parameters.
    pub entry: Rc<Entry>,
}

/// The declaration that is in effect for a constant's name.
#[derive(Clone, Copy)]
pub(super) struct Constant<'d> {
    pub declared: &'d ConstDecl,
    pub source: Option<&'d Source>,
}

/// Where something is declared. What a host offers is in no source.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub source: Option<Source>,
    pub span: Span,
}

/// What a node's name stands for.
pub(super) struct Entry {
    pub name: Text,
    pub signature: Signature,
    pub implementation: NodeImpl,
    pub positions: BTreeMap<String, usize>,
    pub place: Place,
    /// By parameter, once the constants are known. A built-in's are literals, and not here.
    pub defaults: OnceCell<Vec<Option<Value>>>,
    /// Whether it stands for an event.
    pub is_event: bool,
}

impl Entry {
    pub fn new(signature: Signature, implementation: NodeImpl, place: Place) -> Self {
        let positions = signature.params.iter().map(|param| param.name.clone()).zip(0..).collect();
        let name = signature.name.as_str().into();
        Self {
            name,
            signature,
            implementation,
            positions,
            place,
            defaults: OnceCell::new(),
            is_event: false,
        }
    }

    pub fn builtin(builtin: &'static crate::ir::Builtin) -> Self {
        Self::new(builtin.signature(), NodeImpl::Builtin(builtin), Place::default())
    }

    pub fn symbol(&self) -> Symbol {
        match self.signature.origin {
            Origin::Builtin => Symbol::Builtin(self.name.clone()),
            _ => Symbol::Node(self.name.clone()),
        }
    }

    pub fn param_symbol(&self, name: &str) -> Symbol {
        if self.is_event {
            return Symbol::Field { event: self.name.clone(), name: name.into() };
        }
        Symbol::Param { owner: self.name.clone(), name: name.into() }
    }
}

/// A variable or parameter of the tree being checked.
#[derive(Clone)]
pub(super) struct Local {
    pub op: Op,
    pub ty: FullType,
    pub writable: bool,
    /// Where it is declared, if that is in the tree.
    pub span: Span,
}

impl Checker<'_> {
    /// A place in the file being checked.
    pub(super) fn here(&self, span: Span) -> Place {
        Place { source: self.source.cloned(), span }
    }

    /// For what two files may both declare, as long as they agree.
    pub(super) fn disagreement(&mut self, name: &str, span: Span, earlier: Place, help: &str) {
        let message = format!("`{name}` is declared twice, and differently");
        let error = Diagnostic::error("duplicate-name", message).with_help(help).with_related(
            &earlier.source,
            earlier.span,
            "the other declaration",
        );
        self.report(span, error);
    }

    pub(super) fn duplicate(&mut self, name: &str, span: Span, earlier: Place) {
        let error = Diagnostic::error("duplicate-name", format!("`{name}` is declared twice"))
            .with_help("rename one")
            .with_related(&earlier.source, earlier.span, "the other declaration");
        self.report(span, error);
    }
}
