//! Edits to constants, enums, slots and events' fields.

use tickwood::document::{Item, Param, SlotDecl, Tree};
use tickwood::names::Symbol;

use super::work::{Work, trees_mut};
use super::{Done, Refusal, refuse};
use crate::ItemRef;

/// The slot's parameters for a tree that fills it. The tree keeps its own defaults, where they fit.
fn taken_from(slot: &SlotDecl, tree: &Tree) -> Vec<Param> {
    let taken = slot.params.iter().map(|param| {
        let is_same = |own: &&Param| {
            own.name == param.name && own.out == param.out && own.full_type() == param.full_type()
        };
        tree.params.iter().find(is_same).cloned().unwrap_or_else(|| {
            let mut param = param.clone();
            param.default = None;
            param
        })
    });
    taken.collect()
}

impl Work<'_> {
    /// Whether the owner of a member, field or parameter has one of that name.
    pub(super) fn has_part(&self, part: &ItemRef) -> bool {
        let name = part.as_str();
        let items = self.document.files().flat_map(|file| &file.items);
        items.filter(|item| part.belongs_to(item)).any(|item| match item {
            Item::Enum(declared) => declared.members.iter().any(|member| member.name == name),
            _ => item.params().iter().any(|param| param.name == name),
        })
    }

    pub(super) fn set_item(&mut self, item: &Item) -> Done {
        let index = self.item_index(&ItemRef::of(item).ok_or_else(Refusal::gone)?)?;
        self.document.items[index] = item.clone();
        Ok(())
    }

    pub(super) fn remove_member(&mut self, member: &ItemRef) -> Done {
        let index = self.item_index(member)?;
        let Item::Enum(declared) = &mut self.document.items[index] else {
            return Err(Refusal::gone());
        };
        declared.members.retain(|it| it.name != member.as_str());
        if declared.members.is_empty() {
            refuse!("An enum needs one member at least");
        }
        Ok(())
    }

    pub(super) fn fields(&mut self, event: &str) -> Result<&mut Vec<Param>, Refusal> {
        let index = self.item_index(&ItemRef::Event(event.into()))?;
        match &mut self.document.items[index] {
            Item::Event(event) => Ok(&mut event.fields),
            _ => Err(Refusal::gone()),
        }
    }

    pub(super) fn set_field(&mut self, event: &str, field: &Param) -> Done {
        let fields = self.fields(event)?;
        match fields.iter_mut().find(|old| old.name == field.name) {
            Some(old) => *old = field.clone(),
            None => fields.push(field.clone()),
        }
        Ok(())
    }

    fn slot(&self, name: &str) -> Option<SlotDecl> {
        let items = self.document.files().flat_map(|file| &file.items);
        items.chain(self.catalog.types()).find_map(|item| match item {
            Item::Slot(slot) if slot.name == name => Some(slot.clone()),
            _ => None,
        })
    }

    pub(super) fn set_fills(&mut self, name: &str, slot: Option<&str>) -> Done {
        let slot = slot.map(|slot| self.slot(slot).ok_or_else(Refusal::gone)).transpose()?;
        let tree = self.tree(name)?;
        tree.fills = slot.as_ref().map(|slot| slot.name.clone());
        let Some(slot) = slot else { return Ok(()) };
        let params = taken_from(&slot, tree);
        let mut lost = std::mem::replace(&mut tree.params, params);
        lost.retain(|old| slot.params.iter().all(|new| new.name != old.name));
        for param in lost {
            let warning =
                format!("`{}` has no `{}`, so that parameter is gone", slot.name, param.name);
            self.warnings.push(warning);
        }
        Ok(())
    }

    /// If `name` is a slot's, gives its parameters to this file's trees that fill it.
    pub(super) fn follow_slot(&mut self, name: &str) {
        let Some(slot) = self.slot(name) else { return };
        for tree in trees_mut(&mut self.document).filter(|it| it.fills.as_deref() == Some(name)) {
            tree.params = taken_from(&slot, tree);
        }
    }

    /// The names whose calls take the parameters of `owner`. A slot's are its variables and trees.
    pub(super) fn callees(&self, owner: &str) -> Vec<String> {
        if self.slot(owner).is_none() {
            return vec![owner.into()];
        }
        let mentions = self.surroundings.own.mentions(self.path()).iter();
        let variables = mentions.filter(|it| {
            matches!(it.symbol, Symbol::Variable(_) | Symbol::Local { .. } | Symbol::Param { .. })
                && it.full_type.as_ref().and_then(|ty| ty.enum_name()) == Some(owner)
        });
        let trees = self.document.trees().filter(|tree| tree.fills.as_deref() == Some(owner));
        let mut names: Vec<_> = variables.map(|it| it.symbol.name().to_string()).collect();
        names.extend(trees.map(|tree| tree.name.clone()));
        names.sort();
        names.dedup();
        names
    }
}
