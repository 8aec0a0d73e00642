//! The names that a file has at hand.

use std::collections::BTreeSet;

use tickwood::catalog::{NodeKind, Origin, Signature};
use tickwood::document::{Comments, Declaration, EventDecl, HostKind, Item, Tree, VarDecl};
use tickwood::{Catalog, FullType, Type, names};

use super::{Completion, CompletionKind, Wanted};
use crate::file::{File, doc};
use crate::vocabulary;

pub(super) struct Scope<'p> {
    pub host: &'p Catalog,
    /// The file, and those that it uses.
    pub files: Vec<&'p File>,
    pub tree: Option<&'p Tree>,
}

impl<'p> Scope<'p> {
    /// The names of one sort. One that hides another comes in its place.
    pub fn names(&self, wanted: Wanted) -> Vec<Completion> {
        let mut names = match wanted {
            Wanted::Node => {
                [self.slot_calls(), self.nodes(|it| it.kind != NodeKind::Query)].concat()
            }
            Wanted::Constant => [self.constants(), self.members()].concat(),
            Wanted::Type => self.types(),
            Wanted::Variable => self.variables(),
            Wanted::Event => self.events(),
            Wanted::Value => self.values(),
        };
        let mut seen = BTreeSet::new();
        names.retain(|completion| seen.insert(completion.name.clone()));
        names
    }

    fn items(&self) -> impl Iterator<Item = &'p Item> {
        self.files.iter().flat_map(|file| &file.document.items)
    }

    pub fn trees(&self) -> impl Iterator<Item = &'p Tree> {
        self.files.iter().flat_map(|file| file.document.trees())
    }

    pub fn nodes(&self, suits: impl Fn(&Signature) -> bool) -> Vec<Completion> {
        let declared = self.items().filter_map(|item| match item {
            Item::Declaration(declaration) => Some(Signature::from(declaration)),
            Item::Tree(tree) => Some(Signature::from(tree)),
            _ => None,
        });
        let mut seen = BTreeSet::new();
        let all = declared.chain(self.host.iter().cloned());
        let visible = all.filter(|node| seen.insert(node.name.clone()) && suits(node));
        let completions = visible.map(|node| {
            let kind = match node.origin {
                Origin::Tree => CompletionKind::Tree,
                _ if node.kind == NodeKind::Query => CompletionKind::Query,
                _ => CompletionKind::Node,
            };
            Completion { doc: node.doc, ..Completion::new(&node.name, kind).of_type(node.result) }
        });
        completions.collect()
    }

    fn variables(&self) -> Vec<Completion> {
        let params = self.tree.iter().flat_map(|tree| &tree.params).map(|param| {
            Completion::new(&param.name, CompletionKind::Variable).of_type(Some(param.full_type()))
        });
        let globals = self.items().filter_map(|item| match item {
            Item::Var(variable) => Some(variable),
            _ => None,
        });
        let locals = self.tree.iter().flat_map(|tree| &tree.vars);
        let declared = locals.chain(globals).chain(self.host.variables());
        params.chain(declared.map(|it| variable(&it.name, it))).collect()
    }

    /// The variables as a test names them.
    pub fn test_variables(&self) -> Vec<Completion> {
        let mut variables = self.names(Wanted::Variable);
        for tree in self.trees() {
            let locals = tree.vars.iter();
            variables.extend(locals.map(|it| variable(&format!("{}.{}", tree.name, it.name), it)));
        }
        variables
    }

    fn event_declarations(&self) -> impl Iterator<Item = &'p EventDecl> {
        let declared = self.items().filter_map(|item| match item {
            Item::Event(event) => Some(event),
            _ => None,
        });
        declared.chain(self.host.event_declarations())
    }

    fn events(&self) -> Vec<Completion> {
        let event = |it: &EventDecl| described(&it.name, CompletionKind::Event, &it.comments);
        self.event_declarations().map(event).collect()
    }

    /// An event's fields as the parameters of a node.
    pub fn event_signature(&self, name: &str) -> Option<Signature> {
        let event = self.event_declarations().find(|event| event.name == name)?;
        let mut node = Declaration::new(HostKind::InstantAction, name);
        node.params.clone_from(&event.fields);
        node.comments.clone_from(&event.comments);
        Some(Signature::from(&node))
    }

    fn fields(&self) -> Vec<Completion> {
        let mut fields = Vec::new();
        for event in self.event_declarations() {
            fields.extend(event.fields.iter().map(|field| {
                let name = format!("{}.{}", event.name, field.name);
                Completion::new(&name, CompletionKind::Field).of_type(Some(field.full_type()))
            }));
        }
        fields
    }

    fn constants(&self) -> Vec<Completion> {
        let constants = self.items().filter_map(|item| {
            let Item::Const(it) = item else { return None };
            let constant = described(&it.name, CompletionKind::Constant, &it.comments);
            Some(constant.of_type(Some(it.ty.clone())))
        });
        constants.collect()
    }

    /// The enums and slots, among other items.
    fn with_hosts_types(&self) -> impl Iterator<Item = &'p Item> {
        self.items().chain(self.host.types())
    }

    fn members(&self) -> Vec<Completion> {
        let member = |owner: &str, name: &str, comments| {
            let member = described(&format!("{owner}.{name}"), CompletionKind::Member, comments);
            member.of_type(Some(FullType::named(owner)))
        };
        let mut members = Vec::new();
        for item in self.with_hosts_types() {
            match item {
                Item::Enum(owner) => members.extend(
                    owner.members.iter().map(|it| member(&owner.name, &it.name, &it.comments)),
                ),
                Item::Slot(slot) => members.push(member(&slot.name, "none", &slot.comments)),
                Item::Tree(tree) => members
                    .extend(tree.fills.iter().map(|slot| member(slot, &tree.name, &tree.comments))),
                _ => {}
            }
        }
        members
    }

    pub fn slots(&self) -> Vec<Completion> {
        let slots = self.with_hosts_types().filter_map(|item| match item {
            Item::Slot(it) => Some(described(&it.name, CompletionKind::Type, &it.comments)),
            _ => None,
        });
        slots.collect()
    }

    fn types(&self) -> Vec<Completion> {
        let built_in =
            Type::ALL.iter().map(|it| Completion::new(it.name(), CompletionKind::Keyword));
        let enums = self.with_hosts_types().filter_map(|item| match item {
            Item::Enum(it) => Some(described(&it.name, CompletionKind::Type, &it.comments)),
            _ => None,
        });
        built_in.chain(enums).chain(self.slots()).collect()
    }

    /// The variables that are called like a tree.
    fn slot_calls(&self) -> Vec<Completion> {
        let slots: BTreeSet<_> = self.slots().into_iter().map(|slot| slot.name).collect();
        let mut variables = self.names(Wanted::Variable);
        variables.retain(|variable| {
            let slot = variable.full_type.as_ref().and_then(FullType::enum_name);
            variable.ty == Some(Type::Enum) && slot.is_some_and(|slot| slots.contains(slot))
        });
        variables
    }

    /// The constants or the trees of the used files, which an `override` can replace.
    pub fn overridable(&self, wants_tree: bool) -> Vec<Completion> {
        let used = Self { files: self.files[1..].to_vec(), tree: None, ..*self };
        let mut names = match wants_tree {
            true => used.nodes(|node| node.origin == Origin::Tree),
            false => used.names(Wanted::Constant),
        };
        names.retain(|name| name.kind != CompletionKind::Member);
        names
    }

    fn values(&self) -> Vec<Completion> {
        let is_asked = |it: &Signature| {
            matches!(it.kind, NodeKind::Condition | NodeKind::Query) && it.origin == Origin::Host
        };
        let asked = self.nodes(is_asked);
        [self.variables(), self.constants(), asked, self.members(), self.fields(), functions()]
            .concat()
    }
}

pub(super) fn functions() -> Vec<Completion> {
    let function = |name| {
        let doc = vocabulary::function(name).map_or("", |word| word.doc).into();
        Completion { doc, ..Completion::new(name, CompletionKind::Function) }
    };
    names::functions().map(function).collect()
}

fn described(name: &str, kind: CompletionKind, comments: &Comments) -> Completion {
    Completion { doc: doc(comments), ..Completion::new(name, kind) }
}

fn variable(name: &str, declared: &VarDecl) -> Completion {
    described(name, CompletionKind::Variable, &declared.comments)
        .of_type(Some(declared.full_type()))
}
