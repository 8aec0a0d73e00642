//! Gives variables their starting values and parameters their defaults, and checks that what is
//! declared more than once agrees.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::rc::Rc;
use alloc::vec::Vec;

use super::scope::{Entry, Place};
use super::{Checker, Constants};
use crate::catalog::{Catalog, Origin, ParamSpec};
use crate::document::{ConstDecl, Document, EventDecl, Expr, Item, Param, VarDecl};
use crate::overrides::Overrides;
use crate::{FullType, Span, Value};

impl<'d> Checker<'d> {
    pub(super) fn work_out_values(
        &mut self,
        document: &'d Document,
        catalog: &Catalog,
        overrides: &Overrides<'d>,
    ) {
        let mut valued = BTreeSet::new();
        let mut trees = 0;
        for file in document.files() {
            self.source = file.source.as_ref();
            for item in &file.items {
                if self.stopped {
                    return;
                }
                let is_replaced = overrides.replacement(item).is_some();
                let defaults = self.defaults(item.params());
                let name = item.name().unwrap_or_default();
                match item {
                    Item::Var(variable) => self.start_global(variable, valued.insert(name)),
                    Item::Const(constant) => self.compare_constant(constant, is_replaced),
                    Item::Event(event) => self.start_fields(event, defaults),
                    Item::Slot(slot) => {
                        self.set_defaults(self.scope.slots.get(name).cloned(), defaults, slot.span)
                    }
                    Item::Declaration(it) => {
                        self.set_defaults(self.scope.nodes.get(name).cloned(), defaults, it.span)
                    }
                    Item::Tree(_) => {
                        if !is_replaced {
                            _ = self.scope.nodes[name].defaults.set(defaults.clone());
                        }
                        self.out.trees[trees].defaults = defaults;
                        trees += 1;
                    }
                    Item::Use(_) | Item::Test(_) | Item::Enum(_) => {}
                }
            }
        }
        self.source = None;
        let folded = without_constants(catalog);
        let catalog = folded.as_ref().unwrap_or(catalog);
        for variable in catalog.variables().filter(|it| !valued.contains(it.name.as_str())) {
            if let Some(error) = self.quietly(|checker| checker.start_global(variable, true)) {
                let message = format!(
                    "the host's variable `{}` cannot be used: {}",
                    variable.name,
                    error.message()
                );
                self.error(
                    "host-mismatch",
                    Span::default(),
                    message,
                    "change it where the host declares it",
                );
            }
        }
        // A mistake in a default is reported where the host's manifest is checked.
        self.quietly(|checker| checker.work_out_hosts_defaults(catalog));
    }

    /// Reports none of the errors of `work`, and gives the first.
    fn quietly(&mut self, work: impl FnOnce(&mut Self)) -> Option<crate::Diagnostic> {
        let errors = self.errors.len();
        let stopped = self.stopped;
        let mentions = self.mentions.take();
        work(self);
        self.stopped = stopped;
        self.mentions = mentions;
        self.errors.drain(errors..).next()
    }

    fn work_out_hosts_defaults(&mut self, catalog: &Catalog) {
        for event in catalog.event_declarations() {
            let defaults = self.defaults(&event.fields);
            self.start_fields(event, defaults);
        }
        for item in catalog.types() {
            let defaults = self.defaults(item.params());
            let slot = self.scope.slots.get(item.name().unwrap_or_default()).cloned();
            self.set_defaults(slot, defaults, Span::default());
        }
        for signature in
            catalog.iter().filter(|it| it.origin == Origin::Host && !it.params.is_empty())
        {
            let default = |param: &ParamSpec| {
                Some(self.initial(Some(param.default.as_ref()?), &param.full_type()?))
            };
            let defaults: Vec<_> = signature.params.iter().map(default).collect();
            let named = signature.params.iter().zip(&defaults);
            let named =
                named.filter_map(|(param, value)| Some((param.name.clone(), value.clone()?)));
            self.out.host_defaults.insert(signature.name.as_str().into(), named.collect());
            if let Some(entry) = self.scope.nodes.get(signature.name.as_str()) {
                _ = entry.defaults.set(defaults);
            }
        }
    }

    pub(super) fn initial(&mut self, written: Option<&Expr>, ty: &FullType) -> Value {
        let value = written.and_then(|expr| self.constant_value(expr, Some(ty)).ok());
        value.unwrap_or_else(|| self.zero(ty))
    }

    fn defaults(&mut self, params: &[Param]) -> Vec<Option<Value>> {
        let default =
            |param: &Param| Some(self.initial(Some(param.default.as_ref()?), &param.full_type()));
        params.iter().map(default).collect()
    }

    /// The first declaration's defaults stand, and a later one must have the same.
    fn set_defaults(&mut self, entry: Option<Rc<Entry>>, defaults: Vec<Option<Value>>, span: Span) {
        let Some(entry) = entry else { return };
        let known = entry.defaults.get_or_init(|| defaults.clone());
        // Other differences have been reported.
        if known.len() == defaults.len() && !same_values(known, &defaults) {
            self.duplicate(&entry.name, span, entry.place.clone());
        }
    }

    fn start_global(&mut self, declared: &VarDecl, is_first: bool) {
        let ty = declared.full_type();
        let initial = self.initial(declared.value.as_ref(), &ty);
        let Some(global) = self.scope.globals.get(declared.name.as_str()) else { return };
        let variable = &mut self.out.globals[global.index as usize];
        if is_first {
            variable.initial = initial;
            self.check_callable(&declared.name, &ty, declared.span);
        } else if variable.ty != ty
            || variable.initial != initial
            || variable.shared != declared.shared
        {
            self.duplicate(&declared.name, declared.span, global.place.clone());
        }
    }

    fn start_fields(&mut self, event: &EventDecl, defaults: Vec<Option<Value>>) {
        let Some(known) = self.scope.events.get(event.name.as_str()) else { return };
        if known.entry.defaults.get().is_none() {
            let fields = self.out.events[known.index as usize].fields.clone();
            for (field, default) in self.out.fields[fields].iter_mut().zip(&defaults) {
                field.initial = default.clone().unwrap_or(field.initial.clone());
            }
        }
        self.set_defaults(Some(known.entry.clone()), defaults, event.span);
    }

    /// Checks a constant's declaration against the one that is in effect, which has its value.
    fn compare_constant(&mut self, declared: &'d ConstDecl, is_replaced: bool) {
        let name = declared.name.as_str();
        let Some(&in_effect) = self.scope.constants.get(name) else { return };
        if core::ptr::eq(in_effect.declared, declared) {
            if let Some(variable) = self.scope.globals.get(name) {
                self.duplicate(name, declared.span, variable.place.clone());
            }
        } else if is_replaced {
            // Its value may well fault with the overrides' values, and is never needed.
            let first = self.out.terms.len();
            _ = self.typed(&declared.value, &declared.ty, 0);
            self.out.terms.truncate(first);
            self.types.truncate(first);
        } else if let Ok(value) = self.constant_value(&declared.value, Some(&declared.ty)) {
            let known = self.out.constants.get(name).cloned();
            if declared.ty != in_effect.declared.ty
                || known.is_some() && !same_values(&[known], &[Some(value)])
            {
                let own_source = self.source;
                let mut places =
                    [(own_source, declared.span), (in_effect.source, in_effect.declared.span)];
                // The one in effect is in the file that uses the other, and so needs `override`.
                if own_source != in_effect.source {
                    places.reverse();
                }
                let [(source, span), (other_source, other_span)] = places;
                let other = Place { source: other_source.cloned(), span: other_span };
                let help = "to replace a used file's constant, write `override const`";
                self.source = source;
                self.disagreement(name, span, other, help);
                self.source = own_source;
            }
        }
    }
}

/// The catalog with literals in place of what its manifest's constants make, if it has any.
fn without_constants(catalog: &Catalog) -> Option<Catalog> {
    let own = catalog.own_constants()?;
    let mut constants = Constants::new(&own, &Catalog::new());
    let mut folded = catalog.clone();
    for expr in folded.values_mut() {
        if let Ok(value) = constants.value(expr, None, None) {
            *expr = Expr::literal(value);
        }
    }
    Some(folded)
}

/// By their text, so that `float.nan` agrees with itself.
fn same_values(a: &[Option<Value>], b: &[Option<Value>]) -> bool {
    a == b || format!("{a:?}") == format!("{b:?}")
}
