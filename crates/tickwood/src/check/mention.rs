//! Notes what each name stands for, while the checker resolves it.

use alloc::vec::Vec;

use super::Checker;
use super::scope::Local;
use crate::catalog::{Catalog, NodeKind, Signature};
use crate::document::{Arg, Document, Expr, Item};
use crate::ir::Op;
use crate::{FullType, Source, Span, Text, Type, syntax};

/// What a name stands for. Within a document and its used files, equal symbols are one thing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Symbol {
    /// A built-in node.
    Builtin(Text),
    /// A built-in function, or `none`.
    Function(Text),
    /// A tree, or a node or query of the game.
    Node(Text),
    /// A variable outside any tree.
    Variable(Text),
    /// An event.
    Event(Text),
    /// A variable inside a tree.
    Local {
        /// The tree that declares it.
        tree: Text,
        /// Its name there.
        name: Text,
    },
    /// A parameter.
    Param {
        /// The tree, slot or node that takes it.
        owner: Text,
        /// The name that an argument gives for it.
        name: Text,
    },
    /// A state of a machine.
    State {
        /// The tree that the machine is written in.
        tree: Text,
        /// The machine's position in [`Tree::nodes`](crate::document::Tree::nodes).
        machine: usize,
        /// The name that transitions give for it.
        name: Text,
    },
    /// A constant, with any `override`s of it.
    Constant(Text),
    /// An enum or a slot. A slot's members are trees, and so [nodes](Self::Node).
    Type(Text),
    /// A member of an enum.
    Member {
        /// The enum that declares it.
        enum_name: Text,
        /// What follows the dot.
        name: Text,
    },
    /// A field of an event.
    Field {
        /// The event that declares it.
        event: Text,
        /// What follows the dot, and what a value for it is named.
        name: Text,
    },
    /// A name that nothing declares.
    Unknown(Text),
}

impl Symbol {
    /// The name itself, without that of a tree or node that it belongs to.
    pub fn name(&self) -> &Text {
        match self {
            Self::Builtin(name)
            | Self::Function(name)
            | Self::Node(name)
            | Self::Variable(name)
            | Self::Event(name)
            | Self::Local { name, .. }
            | Self::Param { name, .. }
            | Self::State { name, .. }
            | Self::Constant(name)
            | Self::Type(name)
            | Self::Member { name, .. }
            | Self::Field { name, .. }
            | Self::Unknown(name) => name,
        }
    }
}

/// What a [`Mention`] does with its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Usage {
    /// It declares it.
    Declare,
    /// It reads, calls or refers to it.
    Read,
    /// It assigns to it, or passes it to an `out` parameter.
    Write,
    /// It names the parameter that an argument is for.
    Argument,
}

/// One place where a name is written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mention {
    /// What the name stands for.
    pub symbol: Symbol,
    /// What is done with it here.
    pub usage: Usage,
    /// [`full_type`](Self::full_type) without its details.
    #[doc(hidden)]
    pub ty: Option<Type>,
    /// The type of its value, if it has one. For an unknown name, the type that its place asks for.
    pub full_type: Option<FullType>,
    /// The file, unless that was built in code.
    pub source: Option<Source>,
    /// The whole token, with any backticks.
    pub span: Span,
    /// What the token spells. That may be more than the symbol's name, as `pos.x` is for `pos`.
    pub written: Text,
    /// The byte of `written` at which the symbol's name begins.
    pub offset: usize,
    /// The tree that it stands in.
    pub tree: Option<Text>,
}

impl Mention {
    /// A plain use of `symbol`, in no file.
    #[doc(hidden)]
    pub fn new(symbol: Symbol, span: Span) -> Self {
        let written = symbol.name().clone();
        let usage = Usage::Read;
        Self {
            symbol,
            usage,
            ty: None,
            full_type: None,
            source: None,
            span,
            written,
            offset: 0,
            tree: None,
        }
    }

    pub(super) fn used_to(self, usage: Usage) -> Self {
        Self { usage, ..self }
    }

    pub(super) fn of_type(self, ty: impl Into<Option<Type>>) -> Self {
        let ty = ty.into();
        Self { ty, full_type: ty.map(FullType::from), ..self }
    }

    pub(super) fn of_full_type(self, ty: &FullType) -> Self {
        Self { ty: Some(ty.ty()), full_type: Some(ty.clone()), ..self }
    }

    /// With the type of what a condition or a query gives.
    pub(super) fn of_answer(self, signature: &Signature) -> Self {
        let mention = self.of_type((signature.kind == NodeKind::Condition).then_some(Type::Bool));
        signature.result.iter().fold(mention, Self::of_full_type)
    }

    pub(super) fn unknown(name: &str, span: Span) -> Self {
        Self::new(Symbol::Unknown(name.into()), span)
    }
}

/// Every mention in the declarations and trees of `document` and its used files, in no set order.
///
/// Errors do not stop it, short of a passed [limit](crate::limits). `test` blocks are left out.
pub fn resolve(document: &Document, catalog: &Catalog) -> Vec<Mention> {
    let mut checker = Checker::new(Some(Vec::new()));
    checker.items(document, catalog);
    checker.mentions.unwrap_or_default()
}

impl Checker<'_> {
    /// Whether this run only resolves names, and reports no error.
    pub(super) fn only_resolves(&self) -> bool {
        self.mentions.is_some()
    }

    pub(super) fn note(&mut self, mention: impl FnOnce() -> Mention) {
        if let Some(mentions) = &mut self.mentions {
            let source = self.source.cloned();
            mentions.push(Mention { source, tree: self.tree.clone(), ..mention() });
        }
    }

    pub(super) fn note_declared(&mut self, item: &Item) {
        let Some(name) = item.name().filter(|_| self.only_resolves()) else { return };
        let name = Text::from(name);
        let declared = |symbol, span| Mention::new(symbol, span).used_to(Usage::Declare);
        let mention = match item {
            Item::Var(it) => {
                declared(Symbol::Variable(name.clone()), it.span).of_full_type(&it.full_type())
            }
            Item::Const(it) => {
                declared(Symbol::Constant(name.clone()), it.span).of_full_type(&it.ty)
            }
            Item::Event(it) => declared(Symbol::Event(name.clone()), it.span),
            Item::Enum(_) | Item::Slot(_) => declared(Symbol::Type(name.clone()), item.span()),
            _ => declared(Symbol::Node(name.clone()), item.span()),
        };
        self.note(|| mention);
        if let Item::Enum(declared) = item {
            self.note_members(declared);
        }
        for param in item.params() {
            let owner = name.clone();
            let name = param.name.as_str().into();
            let symbol = match item {
                Item::Event(_) => Symbol::Field { event: owner, name },
                _ => Symbol::Param { owner, name },
            };
            self.note(|| declared(symbol, param.span).of_full_type(&param.full_type()));
        }
    }

    /// Notes the name that the call over `call` begins with.
    pub(super) fn note_callee(&mut self, symbol: Symbol, ty: Option<Type>, call: Span) {
        if self.only_resolves() {
            let span = self.name_span(call);
            self.note(|| Mention::new(symbol, span).of_type(ty));
        }
    }

    /// Notes the type that the place of `expr` asks for, if it is an unknown name.
    pub(super) fn note_wanted(&mut self, expr: &Expr, ty: &FullType) {
        if let Some(last) = self.mentions.as_mut().and_then(|mentions| mentions.last_mut())
            && last.span == expr.span
            && matches!(last.symbol, Symbol::Unknown(_))
        {
            last.ty = Some(ty.ty());
            last.full_type = Some(ty.clone());
        }
    }

    /// Resolves the names in arguments that an error keeps from being checked.
    pub(super) fn note_skipped(&mut self, args: &[Arg], depth: usize) {
        for arg in args {
            self.note_skipped_expr(&arg.value, depth);
        }
    }

    pub(super) fn note_skipped_expr(&mut self, expr: &Expr, depth: usize) {
        if self.only_resolves() {
            _ = self.expr(expr, depth);
        }
    }

    /// Notes the variable or parameter that `written` begins with, as `pos.x` does with `pos`.
    pub(super) fn note_variable_in(
        &mut self,
        written: &str,
        name: &str,
        local: &Local,
        usage: Usage,
        span: Span,
    ) {
        let tree = self.tree_name();
        self.note(|| {
            let name = name.into();
            let symbol = match local.op {
                Op::Param(_) => Symbol::Param { owner: tree, name },
                Op::Local(_) => Symbol::Local { tree, name },
                _ => Symbol::Variable(name),
            };
            Mention { written: written.into(), ..Mention::new(symbol, span) }
                .used_to(usage)
                .of_full_type(&local.ty)
        });
    }

    pub(super) fn note_variable(&mut self, name: &str, local: &Local, usage: Usage, span: Span) {
        self.note_variable_in(name, name, local, usage, span);
    }

    /// Where the name stands in a call that reaches over `call`.
    pub(super) fn name_span(&self, call: Span) -> Span {
        let text = self.source.and_then(|source| source.text().get(call.range()));
        match text.and_then(|text| syntax::tokens(text).next()) {
            Some(name) => Span { start: call.start, end: call.start + name.span().end },
            None => call,
        }
    }
}
