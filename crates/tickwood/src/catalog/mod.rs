//! What each node name means: the one description behind checks, palettes and reference pages.

mod signature;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::FullType;
use crate::document::{ConstDecl, Document, EnumDecl, EventDecl, Expr, Item, Node, VarDecl};
pub use crate::kinds::{Accepts, NodeKind, ParamSpec};
pub use crate::nodes::BuiltinId;
pub use signature::{Origin, Signature};

/// The nodes that a document can name: built-ins, a host's nodes and trees.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalog {
    signatures: Vec<Signature>,
    by_name: BTreeMap<String, usize>,
    variables: Vec<VarDecl>,
    events: Vec<EventDecl>,
    /// Enums and slots.
    types: Vec<Item>,
    /// Those of a manifest. Only its own starting values and defaults can read them.
    constants: BTreeMap<String, ConstDecl>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self::new()
    }
}

impl Catalog {
    /// The built-in nodes.
    pub fn new() -> Self {
        let mut catalog = Self {
            signatures: Vec::new(),
            by_name: BTreeMap::new(),
            variables: Vec::new(),
            events: Vec::new(),
            types: Vec::new(),
            constants: BTreeMap::new(),
        };
        crate::nodes::ALL.iter().for_each(|builtin| catalog.insert(builtin.signature()));
        catalog
    }

    /// This catalog plus the declarations, trees and slots' variables of `document` and the files it uses.
    pub fn with_document(&self, document: &Document) -> Self {
        let mut catalog = self.clone();
        for item in document.items_in_effect() {
            let mut signature = match item {
                Item::Declaration(declaration) => Signature::from(declaration),
                Item::Tree(tree) => Signature::from(tree),
                _ => continue,
            };
            // A bare declaration of a node that the host describes keeps the description.
            if let Some(host) = self.get(&signature.name)
                && host.origin == signature.origin
                && signature.doc.is_empty()
            {
                signature.doc = host.doc.clone();
                signature.category = host.category.clone();
            }
            catalog.insert(signature);
        }
        catalog.insert_slot_calls(document);
        catalog
    }

    /// Lets each variable and parameter of a slot's type be looked up as a node.
    fn insert_slot_calls(&mut self, document: &Document) {
        let items = || document.files().flat_map(|file| &file.items);
        let mut slots = BTreeMap::new();
        for item in self.types.iter().chain(items()) {
            if let Item::Slot(slot) = item {
                slots.insert(slot.name.clone(), slot.clone());
            }
        }
        if slots.is_empty() {
            return;
        }
        let of_variable = |it: &VarDecl| (it.name.clone(), it.full_type());
        let mut names: Vec<_> = self.variables().map(of_variable).collect();
        for item in items() {
            match item {
                Item::Var(variable) => names.push(of_variable(variable)),
                Item::Tree(tree) => {
                    names.extend(tree.vars.iter().map(of_variable));
                    names.extend(tree.params.iter().map(|it| (it.name.clone(), it.full_type())));
                }
                _ => {}
            }
        }
        for (name, ty) in names {
            let slot = ty.enum_name().filter(|_| ty.item().is_none()).and_then(|it| slots.get(it));
            if let Some(slot) = slot.filter(|_| self.get(&name).is_none()) {
                self.insert(Signature::of_slot(&name, slot));
            }
        }
    }

    /// What a node with this name is. A host's or a file's name shadows a built-in.
    pub fn get(&self, name: &str) -> Option<&Signature> {
        self.by_name.get(name).map(|&index| &self.signatures[index])
    }

    /// Which built-in a document's node is, unless the host or a file has taken its name.
    ///
    /// The catalog should [include](Self::with_document) the node's document.
    pub fn builtin(&self, node: &Node) -> Option<BuiltinId> {
        // The grammar makes a machine, so no name can shadow it.
        if node.machine.is_some() {
            return Some(BuiltinId::Machine);
        }
        self.get(&node.name)?.builtin
    }

    /// Every node: the built-ins, then the rest in the order they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Signature> {
        self.signatures.iter()
    }

    /// The variables that the host gives every behavior.
    pub fn variables(&self) -> impl Iterator<Item = &VarDecl> {
        self.variables.iter()
    }

    /// The events that the host gives every behavior.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.events.iter().map(|event| event.name.as_str())
    }

    /// The same events, with their fields.
    pub fn event_declarations(&self) -> impl Iterator<Item = &EventDecl> {
        self.events.iter()
    }

    /// The enums and slots that the host gives every behavior.
    pub fn types(&self) -> impl Iterator<Item = &Item> {
        self.types.iter()
    }

    /// The nodes, variables and events that a host's manifest declares, as that host would offer them.
    pub fn from_manifest(manifest: &Document) -> Self {
        let mut catalog = Self::new();
        for item in manifest.items_in_effect() {
            match item {
                Item::Declaration(declaration) => catalog.insert(declaration.into()),
                item => catalog.insert_data(item),
            }
        }
        catalog
    }

    /// The declarations of all that the host offers; see [`Library::manifest`](crate::Library::manifest).
    pub fn manifest(&self) -> Document {
        let variables = self.variables().cloned().map(Item::Var);
        let events = self.events.iter().cloned().map(Item::Event);
        let nodes = self.iter().filter_map(Signature::declaration).map(|mut declaration| {
            declaration.comments.gap = !declaration.comments.above.is_empty();
            Item::Declaration(declaration)
        });
        let items =
            self.types_and_constants().chain(variables).chain(events).chain(nodes).collect();
        Document { items, ..Document::default() }
    }

    fn types_and_constants(&self) -> impl Iterator<Item = Item> {
        self.types().cloned().chain(self.constants.values().cloned().map(Item::Const))
    }

    /// All that the starting values and defaults may read, if that includes a constant.
    pub(crate) fn own_constants(&self) -> Option<Document> {
        let items = (!self.constants.is_empty()).then(|| self.types_and_constants().collect())?;
        Some(Document { items, ..Document::default() })
    }

    /// Every starting value and default.
    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let slots = self.types.iter_mut().filter_map(|item| match item {
            Item::Slot(slot) => Some(&mut slot.params),
            _ => None,
        });
        let params = slots.chain(self.events.iter_mut().map(|event| &mut event.fields)).flatten();
        let nodes = self.signatures.iter_mut().filter(|it| it.origin == Origin::Host);
        (params.map(|param| &mut param.default))
            .chain(nodes.flat_map(|node| &mut node.params).map(|param| &mut param.default))
            .chain(self.variables.iter_mut().map(|variable| &mut variable.value))
            .flatten()
    }

    pub(crate) fn include(&mut self, other: &Self) {
        other.iter().filter(|it| it.origin == Origin::Host).for_each(|it| self.insert(it.clone()));
        other.variables().for_each(|variable| self.insert_variable(variable.clone()));
        other.events.iter().for_each(|event| self.insert_event(event.clone()));
        other.types_and_constants().for_each(|item| self.insert_data(&item));
    }

    /// Takes any declaration but a node's.
    pub(crate) fn insert_data(&mut self, item: &Item) {
        match item {
            Item::Var(variable) => self.insert_variable(variable.clone()),
            Item::Event(event) => self.insert_event(event.clone()),
            Item::Const(constant) => {
                let constant = ConstDecl { overrides: false, ..constant.clone() };
                self.constants.insert(constant.name.clone(), constant);
            }
            Item::Enum(_) | Item::Slot(_) => {
                item.params().iter().for_each(|param| self.insert_rust_enum(&param.full_type()));
                self.types.retain(|known| known.name() != item.name());
                self.types.push(item.clone());
            }
            _ => {}
        }
    }

    /// Declares the Rust enum that `ty` was made from, if it was.
    pub(crate) fn insert_rust_enum(&mut self, ty: &FullType) {
        if let Some(name) = ty.enum_name().filter(|_| !ty.rust_members.is_empty())
            && self.types().all(|known| known.name() != Some(name))
        {
            let members = ty.rust_members.iter().map(|it| String::from(it.member().name()));
            self.types.push(Item::Enum(EnumDecl::new(name, members)));
        }
    }

    pub(crate) fn insert_variable(&mut self, variable: VarDecl) {
        self.insert_rust_enum(&variable.full_type());
        self.variables.retain(|known| known.name != variable.name);
        self.variables.push(variable);
    }

    pub(crate) fn insert_event(&mut self, event: EventDecl) {
        event.fields.iter().for_each(|field| self.insert_rust_enum(&field.full_type()));
        self.events.retain(|known| known.name != event.name);
        self.events.push(event);
    }

    pub(crate) fn insert(&mut self, signature: Signature) {
        let details = signature.params.iter().filter_map(|param| param.detail.as_ref());
        details.chain(&signature.result).for_each(|ty| self.insert_rust_enum(ty));
        let next = self.signatures.len();
        let index = *self.by_name.entry(signature.name.clone()).or_insert(next);
        match self.signatures.get_mut(index) {
            Some(shadowed) => *shadowed = signature,
            None => self.signatures.push(signature),
        }
    }

    pub(crate) fn get_mut(&mut self, name: &str) -> Option<&mut Signature> {
        self.signatures.get_mut(*self.by_name.get(name)?)
    }
}
