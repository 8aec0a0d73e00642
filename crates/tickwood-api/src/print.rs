//! Types, bounds and signatures as text, spelled one way however they were written.

use std::collections::BTreeSet;

use rustdoc_types::{
    AssocItemConstraintKind, Crate, Function, FunctionSignature, GenericArg, GenericArgs,
    GenericBound, GenericParamDef, GenericParamDefKind, Generics, Path, PreciseCapturingArg, Term,
    TraitBoundModifier, Type, WherePredicate,
};

use crate::names::Names;

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub docs: &'a Crate,
    pub names: &'a Names,
    /// What `Self` stands for, inside an `impl`.
    pub self_type: Option<&'a Type>,
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

fn angled(items: impl IntoIterator<Item = String>) -> String {
    let items = list(items);
    if items.is_empty() { items } else { format!("<{items}>") }
}

fn sum(items: impl IntoIterator<Item = String>) -> String {
    let sorted = BTreeSet::from_iter(items);
    Vec::from_iter(sorted).join(" + ")
}

impl Printer<'_> {
    pub fn ty(self, ty: &Type) -> String {
        match ty {
            Type::ResolvedPath(path) => self.path(path),
            Type::Generic(name) => match self.self_type {
                Some(self_type) if name == "Self" => self.ty(self_type),
                _ => name.clone(),
            },
            Type::Primitive(name) => name.clone(),
            Type::Infer => "_".into(),
            Type::Tuple(parts) if parts.len() == 1 => format!("({},)", self.ty(&parts[0])),
            Type::Tuple(parts) => format!("({})", list(parts.iter().map(|it| self.ty(it)))),
            Type::Slice(element) => format!("[{}]", self.ty(element)),
            Type::Array { type_, len } => format!("[{}; {len}]", self.ty(type_)),
            Type::Pat { type_, .. } => self.ty(type_),
            Type::ImplTrait(bounds) => format!("impl {}", self.bounds(bounds)),
            Type::FunctionPointer(pointer) => format!("fn{}", self.signature(&pointer.sig)),
            Type::DynTrait(object) => {
                let traits = object
                    .traits
                    .iter()
                    .map(|it| self.binder(&it.generic_params) + &self.path(&it.trait_));
                format!("(dyn {})", sum(traits.chain(object.lifetime.clone())))
            }
            Type::RawPointer { is_mutable, type_ } => {
                format!("*{} {}", if *is_mutable { "mut" } else { "const" }, self.ty(type_))
            }
            Type::BorrowedRef { lifetime, is_mutable, type_ } => {
                let lifetime = lifetime.as_ref().map(|it| format!("{it} ")).unwrap_or_default();
                format!("&{lifetime}{}{}", if *is_mutable { "mut " } else { "" }, self.ty(type_))
            }
            Type::QualifiedPath { name, args, self_type, .. } => {
                format!("{}::{name}{}", self.ty(self_type), self.args(args.as_deref()))
            }
        }
    }

    pub fn path(self, path: &Path) -> String {
        self.names.of(self.docs, path.id) + &self.args(path.args.as_deref())
    }

    fn args(self, args: Option<&GenericArgs>) -> String {
        match args {
            None => String::new(),
            Some(GenericArgs::ReturnTypeNotation) => "(..)".into(),
            Some(GenericArgs::Parenthesized { inputs, output }) => self.call(inputs, output),
            Some(GenericArgs::AngleBracketed { args, constraints }) => {
                let args = args.iter().filter_map(|arg| match arg {
                    // It means the same written or not.
                    GenericArg::Lifetime(name) => (name != "'_").then(|| name.clone()),
                    GenericArg::Type(ty) => Some(self.ty(ty)),
                    GenericArg::Const(constant) => Some(constant.expr.clone()),
                    GenericArg::Infer => Some("_".into()),
                });
                let constraints = constraints.iter().map(|it| match &it.binding {
                    AssocItemConstraintKind::Equality(term) => {
                        format!("{} = {}", it.name, self.term(term))
                    }
                    AssocItemConstraintKind::Constraint(bounds) => {
                        format!("{}: {}", it.name, self.bounds(bounds))
                    }
                });
                angled(args.chain(constraints))
            }
        }
    }

    fn term(self, term: &Term) -> String {
        match term {
            Term::Type(ty) => self.ty(ty),
            Term::Constant(constant) => constant.expr.clone(),
        }
    }

    pub fn bounds(self, bounds: &[GenericBound]) -> String {
        sum(bounds.iter().map(|bound| self.bound(bound)))
    }

    fn bound(self, bound: &GenericBound) -> String {
        match bound {
            GenericBound::TraitBound { trait_, generic_params, modifier } => {
                let maybe = if *modifier == TraitBoundModifier::Maybe { "?" } else { "" };
                format!("{}{maybe}{}", self.binder(generic_params), self.path(trait_))
            }
            GenericBound::Outlives(lifetime) => lifetime.clone(),
            GenericBound::Use(captured) => {
                let names = captured.iter().map(|it| match it {
                    PreciseCapturingArg::Lifetime(name) | PreciseCapturingArg::Param(name) => {
                        name.clone()
                    }
                });
                format!("use<{}>", list(names))
            }
        }
    }

    fn binder(self, params: &[GenericParamDef]) -> String {
        if params.is_empty() { String::new() } else { format!("for{} ", self.params(params)) }
    }

    /// The parameters without their bounds, which [`where_clause`](Self::where_clause) gives.
    pub fn params(self, params: &[GenericParamDef]) -> String {
        angled(params.iter().filter_map(|GenericParamDef { name, kind }| match kind {
            GenericParamDefKind::Type { is_synthetic: true, .. } => None,
            GenericParamDefKind::Type { default: Some(default), .. } => {
                Some(format!("{name} = {}", self.ty(default)))
            }
            GenericParamDefKind::Const { type_, default } => {
                let default = default.as_ref().map(|it| format!(" = {it}")).unwrap_or_default();
                Some(format!("const {name}: {}{default}", self.ty(type_)))
            }
            _ => Some(name.clone()),
        }))
    }

    /// Each bound alone and in order, whether it stood at its parameter or after `where`.
    pub fn where_clause(self, generics: &Generics) -> String {
        let mut clauses = BTreeSet::new();
        for GenericParamDef { name, kind } in &generics.params {
            match kind {
                GenericParamDefKind::Lifetime { outlives } => {
                    clauses.extend(outlives.iter().map(|it| format!("{name}: {it}")));
                }
                GenericParamDefKind::Type { bounds, is_synthetic: false, .. } => {
                    clauses.extend(bounds.iter().map(|it| format!("{name}: {}", self.bound(it))));
                }
                _ => {}
            }
        }
        for predicate in &generics.where_predicates {
            match predicate {
                WherePredicate::BoundPredicate { type_, bounds, generic_params } => {
                    let ty = self.binder(generic_params) + &self.ty(type_);
                    clauses.extend(bounds.iter().map(|it| format!("{ty}: {}", self.bound(it))));
                }
                WherePredicate::LifetimePredicate { lifetime, outlives } => {
                    clauses.extend(outlives.iter().map(|it| format!("{lifetime}: {it}")));
                }
                WherePredicate::EqPredicate { lhs, rhs } => {
                    clauses.insert(format!("{} = {}", self.ty(lhs), self.term(rhs)));
                }
            }
        }
        if clauses.is_empty() { String::new() } else { format!(" where {}", list(clauses)) }
    }

    pub fn generics(self, generics: &Generics) -> String {
        self.params(&generics.params) + &self.where_clause(generics)
    }

    pub fn function(self, function: &Function) -> String {
        let is_method = function.sig.inputs.first().is_some_and(|(name, _)| name == "self");
        format!(
            "{}{}{}{}{}{}",
            if function.header.is_async { "async " } else { "" },
            if function.header.is_unsafe { "unsafe " } else { "" },
            if is_method { "method" } else { "fn" },
            self.params(&function.generics.params),
            self.signature(&function.sig),
            self.where_clause(&function.generics),
        )
    }

    fn signature(self, signature: &FunctionSignature) -> String {
        self.call(signature.inputs.iter().map(|(_, ty)| ty), &signature.output)
    }

    fn call<'t>(self, inputs: impl IntoIterator<Item = &'t Type>, output: &Option<Type>) -> String {
        let inputs = list(inputs.into_iter().map(|it| self.ty(it)));
        let output = output.as_ref().map(|it| format!(" -> {}", self.ty(it))).unwrap_or_default();
        format!("({inputs}){output}")
    }
}
