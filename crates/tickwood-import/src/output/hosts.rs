//! Declarations for the nodes that the game has to provide, worked out from all their uses.

use std::collections::BTreeMap;

use tickwood::document::{Arg, Declaration, Expr, HostKind, Param};
use tickwood::{Diagnostic, Span, Type};

use super::Names;
use crate::property::{Properties, Property, Role};
use crate::report::Quoted;

/// What a file says of one of the game's nodes.
pub(crate) struct HostSpec<'a> {
    pub kind: HostKind,
    pub name: &'a str,
    pub description: &'a str,
    pub defaults: Option<&'a Properties>,
    /// Whether each parameter is text, whatever it looks like.
    pub all_text: bool,
    /// The parameters' types, where the file states them.
    pub types: Option<&'a BTreeMap<String, Type>>,
    /// Uses of one name with different numbers get a declaration each.
    pub variant: usize,
    /// Whether it is a subtree that was not found, and so no node of the same name.
    pub stands_for_a_file: bool,
    /// Whether to warn if its name is like a built-in's.
    pub suggests_built_in: bool,
}

impl<'a> HostSpec<'a> {
    pub fn new(kind: HostKind, name: &'a str) -> Self {
        Self {
            kind,
            name,
            description: "",
            defaults: None,
            all_text: false,
            types: None,
            variant: 0,
            stands_for_a_file: false,
            suggests_built_in: true,
        }
    }
}

pub(super) struct Host {
    pub declaration: Declaration,
    parameters: BTreeMap<String, Parameter>,
    all_text: bool,
    uses: usize,
}

#[derive(Default)]
struct Parameter {
    ty: Option<Type>,
    /// The type that the file states, for as long as every value fits it.
    stated: Option<Type>,
    role: Role,
    /// How the first value that loses its spelling is read.
    respelling: Option<String>,
    /// Whether its values are of several types.
    mixed: bool,
    default: Option<Property>,
    /// How many uses set it.
    given: usize,
    /// Its name in the document, once all its uses are known.
    name: String,
}

impl Parameter {
    fn note_value(&mut self, value: &Property) {
        if let Some(ty) = value.ty() {
            self.stated = self.stated.filter(|&stated| value.expr(stated).is_some());
            self.role = value.role();
            self.respelling = self.respelling.take().or_else(|| value.respelling());
            self.mixed |= self.ty.is_some_and(|known| known != ty);
            self.ty = Some(if self.mixed { Type::Text } else { ty });
        }
    }

    fn ty(&self) -> Type {
        self.stated.or(self.ty).unwrap_or(Type::Text)
    }
}

impl Host {
    pub fn new(spec: &HostSpec, name: String, span: Span) -> Self {
        let mut declaration = Declaration::new(spec.kind, name);
        declaration.span = span;
        let mut parameters = BTreeMap::<String, Parameter>::new();
        for (key, value) in spec.defaults.iter().flat_map(|defaults| &defaults.by_name) {
            let parameter = parameters.entry(key.clone()).or_default();
            parameter.stated = spec.types.and_then(|types| types.get(key).copied());
            parameter.note_value(value);
            parameter.default = Some(value.clone());
        }
        Self { declaration, parameters, all_text: spec.all_text, uses: 0 }
    }

    pub fn note_use(&mut self, values: &[(String, Property)]) {
        self.uses += 1;
        for (key, value) in values {
            let parameter = self.parameters.entry(key.clone()).or_default();
            parameter.note_value(value);
            parameter.given += usize::from(!value.is_unset());
        }
    }

    /// Fixes the parameters' names and types, now that every use is known.
    pub fn finish_parameters(&mut self, mut warn: impl FnMut(Diagnostic)) {
        let mut names = Names::of_parameters();
        let mut params = Vec::new();
        for (key, parameter) in &mut self.parameters {
            let subject =
                format!("parameter {} of {}", Quoted(key), Quoted(&self.declaration.name));
            if !self.all_text
                && parameter.ty() != Type::Text
                && let Some(respelling) = &parameter.respelling
            {
                warn(Diagnostic::warning("guessed-number", format!("{subject} {respelling}")));
            }
            let mut guess = |what: &str| {
                warn(Diagnostic::warning("guessed-parameter", format!("{subject} {what}")));
            };
            if self.all_text {
                parameter.ty = Some(Type::Text);
            } else if parameter.mixed && parameter.stated.is_none() {
                guess("has values of several types, so all are kept as text");
            }
            parameter.name = names.claim(key, |key| format!("{key}_"));
            if parameter.name != *key {
                guess(&format!("is renamed {}", Quoted(&parameter.name)));
            }
            let ty = parameter.ty();
            let mut param = Param::new(&parameter.name, ty);
            param.span = self.declaration.span;
            param.out = parameter.role == Role::Output;
            param.default = parameter.default.as_ref().and_then(|value| value.expr(ty));
            if param.default.is_none() && parameter.given < self.uses {
                if parameter.given > 0 {
                    guess(&format!("is not set on every node, so it defaults to {}", ty.zero()));
                }
                param.default = Some(Expr::literal(ty.zero()));
            }
            params.push((parameter.role, param));
        }
        params.sort_by_key(|(role, _)| *role);
        self.declaration.params = params.into_iter().map(|(_, param)| param).collect();
    }

    pub fn args(&self, values: &[(String, Property)]) -> Vec<Arg> {
        let mut args = Vec::with_capacity(values.len());
        let mut values = Vec::from_iter(values);
        values.sort_by_key(|(_, value)| value.role());
        for (key, value) in values {
            let parameter = &self.parameters[key];
            // An empty text only says something where the default is another.
            let overrides = parameter.default.as_ref().is_some_and(|default| !default.is_unset());
            if let Some(expr) = value.expr(parameter.ty())
                && (!value.is_unset() || overrides)
            {
                args.push(Arg::named(&parameter.name, expr));
            }
        }
        args
    }
}
