//! What a crate promises in its code, read from rustdoc's JSON.
//!
//! Where an addition would break a program, as a variant does in an exhaustive enum, one line lists
//! all that there is. So every break loses a line.

use std::collections::BTreeSet;

use rustdoc_types::{
    Attribute, Crate, Enum, Id, Impl, Item, ItemEnum, StructKind, Trait, Type, VariantKind,
};

use crate::Listing;
use crate::names::{Names, PRIVATE, exports, name};
use crate::print::{Printer, list};

/// Traits that the compiler implements, and that stable Rust cannot name.
const UNSTABLE_TRAITS: [&str; 4] =
    ["core::Freeze", "core::UnsafeUnpin", "core::StructuralPartialEq", "core::TrivialClone"];

pub fn of_crate(docs: &Crate, names: &Names) -> Listing {
    let mut listing = Listing::new();
    let print = Printer { docs, names, self_type: None };
    let mut lister = Lister { print, listing: &mut listing };
    for (path, id) in exports(docs) {
        let usual_path = names.of(docs, id);
        match docs.index.get(&id) {
            Some(item) if path == usual_path => lister.item(&path, item),
            _ => lister.add(&path, format!("is {usual_path}")),
        }
    }
    for item in docs.index.values().filter(|item| item.crate_id == 0) {
        if let ItemEnum::Impl(block) = &item.inner {
            let print = Printer { self_type: Some(&block.for_), ..print };
            Lister { print, listing: &mut listing }.impl_block(block);
        }
    }
    listing
}

struct Lister<'a> {
    print: Printer<'a>,
    listing: &'a mut Listing,
}

impl<'a> Lister<'a> {
    fn add(&mut self, subject: &str, promise: impl AsRef<str>) {
        self.listing.insert(format!("{subject}: {}", promise.as_ref()));
    }

    fn items(&self, ids: &[Id]) -> Vec<&'a Item> {
        ids.iter().map(|id| &self.print.docs.index[id]).collect()
    }

    fn item(&mut self, path: &str, item: &Item) {
        self.add(path, self.declaration(item));
        match &item.inner {
            ItemEnum::Struct(it) => match &it.kind {
                StructKind::Unit => self.unit(path, item),
                StructKind::Tuple(fields) => self.tuple(path, item, fields),
                StructKind::Plain { fields, has_stripped_fields } => {
                    self.record(path, item, fields, *has_stripped_fields);
                }
            },
            ItemEnum::Variant(it) => match &it.kind {
                VariantKind::Plain => self.unit(path, item),
                VariantKind::Tuple(fields) => self.tuple(path, item, fields),
                VariantKind::Struct { fields, has_stripped_fields } => {
                    self.record(path, item, fields, *has_stripped_fields);
                }
            },
            ItemEnum::Enum(it) => self.variants(path, item, it),
            ItemEnum::Trait(it) => self.trait_items(path, it),
            ItemEnum::Function(it) if it.header.is_const => self.add(path, "is const"),
            ItemEnum::Macro(rules) => self.macro_rules(path, rules),
            _ => {}
        }
    }

    /// The item without its name and its members.
    fn declaration(&self, item: &Item) -> String {
        let print = self.print;
        match &item.inner {
            ItemEnum::Struct(it) => format!("struct{}", print.generics(&it.generics)),
            ItemEnum::Enum(it) => format!("enum{}", print.generics(&it.generics)),
            ItemEnum::StructField(ty) => format!("field {}", print.ty(ty)),
            ItemEnum::Function(it) => print.function(it),
            ItemEnum::Static(it) => format!("static {}", print.ty(&it.type_)),
            ItemEnum::Constant { type_, .. } | ItemEnum::AssocConst { type_, .. } => {
                format!("const {}", print.ty(type_))
            }
            ItemEnum::TypeAlias(it) => {
                format!("type{} = {}", print.generics(&it.generics), print.ty(&it.type_))
            }
            ItemEnum::AssocType { generics, type_: Some(ty), .. } => {
                format!("type{} = {}", print.generics(generics), print.ty(ty))
            }
            ItemEnum::AssocType { generics, bounds, type_: None } => {
                format!("type{} [{}]", print.generics(generics), print.bounds(bounds))
            }
            ItemEnum::Trait(it) => {
                let keyword = if it.is_unsafe { "unsafe trait" } else { "trait" };
                format!("{keyword}{} [{}]", print.generics(&it.generics), print.bounds(&it.bounds))
            }
            other => format!("{:?}", other.item_kind()).to_lowercase(),
        }
    }

    fn members(&mut self, path: &str, members: &[&Item]) {
        for member in members {
            self.item(&format!("{path}::{}", name(member)), member);
        }
    }

    fn unit(&mut self, path: &str, item: &Item) {
        if is_exhaustive(item) {
            self.add(path, "has no fields");
        }
    }

    /// A private field is `None`.
    fn tuple(&mut self, path: &str, item: &Item, fields: &[Option<Id>]) {
        let public: Vec<_> = fields.iter().flatten().copied().collect();
        self.members(path, &self.items(&public));
        if is_exhaustive(item) && public.len() == fields.len() {
            self.add(path, format!("is a tuple of {}", fields.len()));
        }
    }

    fn record(&mut self, path: &str, item: &Item, fields: &[Id], has_private_fields: bool) {
        let fields = self.items(fields);
        self.members(path, &fields);
        if is_exhaustive(item) && !has_private_fields {
            self.add(path, format!("has only {}", sorted_names(fields)));
        }
    }

    fn variants(&mut self, path: &str, item: &Item, definition: &Enum) {
        let variants = self.items(&definition.variants);
        self.members(path, &variants);
        self.discriminants(path, &variants);
        if is_exhaustive(item) && !definition.has_stripped_variants {
            self.add(path, format!("has only {}", sorted_names(variants)));
        }
    }

    /// An enum without any fields can be cast to a number.
    fn discriminants(&mut self, path: &str, variants: &[&Item]) {
        let mut promises = Vec::new();
        let mut next = 0_i128;
        for item in variants {
            let ItemEnum::Variant(variant) = &item.inner else { return };
            if variant.kind != VariantKind::Plain {
                return;
            }
            let written = variant.discriminant.as_ref().and_then(|it| it.value.parse().ok());
            let number = written.unwrap_or(next);
            promises.push(format!("{path}::{}: casts to {number}", name(item)));
            next = number + 1;
        }
        self.listing.extend(promises);
    }

    fn trait_items(&mut self, path: &str, definition: &Trait) {
        let mut items = self.items(&definition.items);
        self.members(path, &items);
        if definition.is_dyn_compatible {
            self.add(path, "can be dyn");
        }
        let is_sealed = self.print.bounds(&definition.bounds).contains(PRIVATE);
        if !is_sealed {
            items.retain(|item| is_required(item));
            self.add(path, format!("requires only [{}]", sorted_names(items)));
        }
    }

    /// rustdoc gives a macro as its patterns, each followed by an empty body.
    fn macro_rules(&mut self, path: &str, source: &str) {
        let rules = source.split_once('{').map_or(source, |(_, rules)| rules);
        let mut patterns: Vec<_> = rules.split("=> { ... };").collect();
        patterns.pop();
        for pattern in patterns {
            let words: Vec<_> = pattern.split_whitespace().collect();
            self.add(path, format!("takes {}", words.join(" ")));
        }
    }

    fn impl_block(&mut self, block: &Impl) {
        let print = self.print;
        let owner = match &block.for_ {
            Type::ResolvedPath(path) => print.names.of(print.docs, path.id),
            other => print.ty(other),
        };
        let trait_name = block.trait_.as_ref().map(|it| print.path(it));
        let header = format!(
            "impl{} {}{}{}",
            print.params(&block.generics.params),
            trait_name.as_ref().map(|it| format!("{it} for ")).unwrap_or_default(),
            print.ty(&block.for_),
            print.where_clause(&block.generics),
        );
        let is_unnameable = owner == PRIVATE
            || trait_name
                .as_deref()
                .is_some_and(|it| it.contains(PRIVATE) || UNSTABLE_TRAITS.contains(&it));
        if block.is_negative || block.blanket_impl.is_some() || is_unnameable {
            return;
        }
        let items = self.items(&block.items);
        if block.trait_.is_some() {
            let subject = format!("{owner} as {}", trait_name.unwrap_or_default());
            self.add(&subject, &header);
            // The trait fixes all but the associated types.
            for item in items.iter().filter(|it| matches!(it.inner, ItemEnum::AssocType { .. })) {
                self.add(
                    &subject,
                    format!("{} is {} in {header}", name(item), self.declaration(item)),
                );
            }
        } else {
            self.members(&owner, &items);
            // Which instances of a generic type have the member is a promise too.
            if header != format!("impl {owner}") {
                for item in items {
                    self.add(&format!("{owner}::{}", name(item)), format!("in {header}"));
                }
            }
        }
    }
}

fn is_exhaustive(item: &Item) -> bool {
    !item.attrs.contains(&Attribute::NonExhaustive)
}

fn is_required(item: &Item) -> bool {
    match &item.inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        _ => true,
    }
}

fn sorted_names(items: Vec<&Item>) -> String {
    list(items.into_iter().map(|item| name(item).to_owned()).collect::<BTreeSet<_>>())
}
