//! Declares enums and slots, and checks that each type that is named exists.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::declare::{describe, same_params};
use super::scope::Entry;
use super::{Checker, Mention, Outcome, Remedy, Reported, Symbol, Usage};
use crate::catalog::{Catalog, Signature};
use crate::document::{Document, EnumDecl, Item, SlotDecl};
use crate::ir::{Enum, NodeImpl};
use crate::overrides::Overrides;
use crate::{FullType, Member, Span, Text, Type, Value, limits, nodes};

impl<'d> Checker<'d> {
    pub(super) fn declare_types(
        &mut self,
        document: &'d Document,
        catalog: &Catalog,
        overrides: &Overrides<'d>,
    ) {
        let mut first = BTreeMap::new();
        for file in document.files() {
            self.source = file.source.as_ref();
            for item in file.items.iter().filter(|it| matches!(it, Item::Enum(_) | Item::Slot(_))) {
                let name = item.name().unwrap_or_default();
                match first.get(name) {
                    Some(&earlier) if agree(earlier, item, true) => {}
                    Some(_) => self.disagreement(
                        name,
                        item.span(),
                        self.scope.types[name].clone(),
                        "make the two the same, or rename one",
                    ),
                    None => self.declare_type(item),
                }
                first.entry(name).or_insert(item);
                if let Some(host) =
                    catalog.types().find(|it| it.name() == Some(name) && !agree(it, item, false))
                {
                    let message = format!("`{name}` differs from the host's type of that name");
                    let help = format!("the host has `{}`", describe(Some(host.clone())));
                    self.error("host-mismatch", item.span(), message, &help);
                }
            }
        }
        self.source = None;
        for item in catalog.types().filter(|it| !first.contains_key(it.name().unwrap_or_default()))
        {
            self.declare_type(item);
        }
        for file in document.files() {
            self.source = file.source.as_ref();
            for item in &file.items {
                if let Item::Tree(tree) = item {
                    self.fill_slot(tree, overrides.replacement(item).is_some());
                }
            }
        }
    }

    fn declare_type(&mut self, item: &Item) {
        let name = Text::from(item.name().unwrap_or_default());
        if Type::named(&name).is_some() {
            let message = format!("`{name}` is a built-in type");
            self.error("reserved-name", item.span(), message, "choose another name");
        }
        if name.len() > limits::TYPE_NAME_BYTES {
            let message = "this name is past the limit of 255 bytes for an enum or a slot".into();
            self.error("too-large", item.span(), message, "shorten it");
        }
        self.scope.types.insert(name.clone(), self.here(item.span()));
        self.out.enums.insert(name.clone(), Enum { members: Vec::new() });
        match item {
            Item::Enum(declared) => self.declare_members(&name, declared),
            Item::Slot(slot) => self.declare_slot(&name, slot),
            _ => {}
        }
    }

    fn declare_members(&mut self, name: &Text, declared: &EnumDecl) {
        if declared.members.is_empty() {
            let message = format!("the enum `{name}` has no member");
            self.error("empty-enum", declared.span, message, "list them between `{` and `}`");
        }
        let mut seen = BTreeMap::new();
        for member in &declared.members {
            match seen.insert(&member.name, member.span) {
                Some(earlier) => self.duplicate(&member.name, member.span, self.here(earlier)),
                None => self.add_member(name, &member.name, member.span),
            }
        }
    }

    fn declare_slot(&mut self, name: &Text, slot: &SlotDecl) {
        let call = NodeImpl::Builtin(&nodes::SLOT_CALL);
        let entry = Entry::new(Signature::of_slot(name, slot), call, self.here(slot.span));
        self.scope.slots.insert(name.clone(), Rc::new(entry));
        self.add_member(name, "none", slot.span);
    }

    pub(super) fn add_member(&mut self, enum_name: &Text, name: &str, span: Span) {
        let Ok(full_name) = self.full_name(enum_name, name, span) else { return };
        let member = Member::new(enum_name.clone(), name);
        self.scope.members.entry(full_name).or_insert(member.clone());
        if let Some(declared) = self.out.enums.get_mut(enum_name) {
            declared.members.push(member);
        }
    }

    /// Notes the enum or slot that `ty` names at `span`, or reports that there is none.
    pub(super) fn check_type(&mut self, ty: &FullType, span: Span) {
        let is_bare = matches!(ty.item_type().unwrap_or(ty.ty()), Type::Enum | Type::List);
        let Some(name) = ty.enum_name().or(is_bare.then_some(ty.ty().name())) else { return };
        if ty.enum_name().is_some() && self.scope.types.contains_key(name) {
            return self.note(|| Mention::new(Symbol::Type(name.into()), span));
        }
        self.note(|| Mention::unknown(name, span));
        self.scope.unknown_types.insert(name.into());
        let built_in = || Type::ALL.iter().map(|ty| ty.name());
        let remedy = match known_elsewhere(name) {
            Some(ours) => Remedy::Meant(ours.into()),
            None => {
                let types = built_in().collect::<Vec<_>>().join(", ");
                let advice = format!("the types are {types}, lists such as [int], enums and slots");
                self.remedy(
                    name,
                    built_in().map(|it| it as &str).chain(self.scope.types.keys().map(|it| &**it)),
                    advice,
                )
            }
        };
        self.unknown("unknown-type", span, format!("there is no type named `{name:.80}`"), remedy);
    }

    /// Fails without a word if `ty` has been reported as unknown.
    pub(super) fn known_type(&self, ty: &FullType) -> Outcome<()> {
        let is_unknown = ty.enum_name().is_some_and(|name| self.scope.unknown_types.contains(name));
        if is_unknown { Err(Reported) } else { Ok(()) }
    }

    /// What a variable of this type starts at when it is given no value.
    pub(super) fn zero(&self, ty: &FullType) -> Value {
        let declared = ty.enum_name().and_then(|name| self.out.enums.get(name));
        match declared.and_then(|it| it.members.first()) {
            Some(first) if ty.ty() == Type::Enum => Value::Enum(first.clone()),
            _ => ty.ty().zero(),
        }
    }

    pub(super) fn note_members(&mut self, declared: &EnumDecl) {
        let enum_name = Text::from(declared.name.as_str());
        for member in &declared.members {
            let symbol =
                Symbol::Member { enum_name: enum_name.clone(), name: member.name.as_str().into() };
            let mention = Mention::new(symbol, member.span).used_to(Usage::Declare);
            self.note(|| mention.of_type(Type::Enum));
        }
    }
}

/// Whether two enums have the same members, or two slots the same parameters. A Rust enum's order
/// means nothing to a file.
fn agree(a: &Item, b: &Item, in_order: bool) -> bool {
    fn names<T: FromIterator<String>>(declared: &EnumDecl) -> T {
        declared.members.iter().map(|member| member.name.clone()).collect()
    }
    let params = |slot| Signature::of_slot("", slot).params;
    match (a, b) {
        (Item::Enum(a), Item::Enum(b)) if in_order => names::<Vec<_>>(a) == names::<Vec<_>>(b),
        (Item::Enum(a), Item::Enum(b)) => names::<BTreeSet<_>>(a) == names(b),
        (Item::Slot(a), Item::Slot(b)) => same_params(&params(a), &params(b)),
        _ => false,
    }
}

/// The type that other languages call `name`.
fn known_elsewhere(name: &str) -> Option<&'static str> {
    Some(match name.to_lowercase().as_str() {
        "string" | "str" => "text",
        "number" | "double" | "f32" | "f64" => "float",
        "integer" | "i32" | "i64" | "u32" => "int",
        "boolean" => "bool",
        _ => return None,
    })
}
