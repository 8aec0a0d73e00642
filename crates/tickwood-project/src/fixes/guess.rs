//! Guesses the parameters and types that a missing declaration should have, from how it is used.

use tickwood::document::{Arg, BinaryOp, Expr, ExprKind, Item, Node, Param, Tree, UnaryOp};
use tickwood::{Document, FullType, Span, Type};

/// A place in a tree where an unknown name stands.
pub(super) struct Usage<'d> {
    /// The file, with those that it uses.
    pub document: &'d Document,
    pub tree: &'d Tree,
    /// The innermost node around the name.
    pub node: &'d Node,
    pub name: Span,
}

impl<'d> Usage<'d> {
    /// A parameter for each argument that the name is given.
    pub fn params(&self) -> Vec<Param> {
        let mut params: Vec<Param> = Vec::new();
        for arg in self.arguments() {
            let stem = match (&arg.name, &arg.value.kind) {
                (Some(name), _) => name.as_str(),
                (None, ExprKind::Name(name)) if !name.contains('.') => name,
                _ => "value",
            };
            let is_taken = params.iter().any(|it| it.name == stem);
            let name = if is_taken { format!("{stem}{}", params.len() + 1) } else { stem.into() };
            let ty = self.type_of(&arg.value).unwrap_or(Type::Float.into());
            params.push(Param::new(name, ty.ty()).with_type(ty));
        }
        params
    }

    /// The type of the value, if the name is assigned one, as in `set(name = value)`.
    pub fn assigned_type(&self) -> Option<FullType> {
        let is_named_here = |arg: &&Arg| arg.name.is_some() && arg.span.start == self.name.start;
        self.type_of(&self.node.args.iter().find(is_named_here)?.value)
    }

    fn arguments(&self) -> &'d [Arg] {
        if self.node.span.start == self.name.start {
            return &self.node.args;
        }
        let states = self.node.machine.iter().flat_map(|machine| &machine.states);
        let any = self.node.machine.iter().flat_map(|machine| &machine.any);
        let transitions = states.flat_map(|state| &state.transitions).chain(any);
        let in_transitions = transitions.flat_map(|it| it.when.iter().chain(&it.after));
        let written = self.node.args.iter().map(|arg| &arg.value).chain(in_transitions);
        let arguments = written.flat_map(Expr::walk).find_map(|expr| match &expr.kind {
            ExprKind::Call(_, args) if expr.span.start == self.name.start => Some(args.as_slice()),
            _ => None,
        });
        arguments.unwrap_or_default()
    }

    fn type_of(&self, expr: &Expr) -> Option<FullType> {
        use BinaryOp::{Add, Divide, Multiply, Remainder, Subtract};
        match &expr.kind {
            ExprKind::Literal(value) => Some(FullType::of(value)),
            ExprKind::Name(name) => self.type_named(name),
            ExprKind::Call(name, _) => {
                self.type_named(name).or(Type::named(name).map(FullType::from))
            }
            ExprKind::Unary(UnaryOp::Not, _) => Some(Type::Bool.into()),
            ExprKind::Unary(_, operand) => self.type_of(operand),
            ExprKind::Binary(Add | Subtract | Multiply | Divide | Remainder, left, right) => {
                let left = self.type_of(left)?;
                if left.ty() == Type::Int { self.type_of(right) } else { Some(left) }
            }
            ExprKind::Binary(..) => Some(Type::Bool.into()),
            ExprKind::List(items) => Some(self.type_of(items.first()?)?.list()),
            ExprKind::Index(list, _) => self.type_of(list)?.item(),
            _ => None,
        }
    }

    fn type_named(&self, name: &str) -> Option<FullType> {
        let params = self.tree.params.iter().map(|it| (&it.name, it.full_type()));
        let locals = self.tree.vars.iter().map(|it| (&it.name, it.full_type()));
        if let Some((_, ty)) = params.chain(locals).find(|(known, _)| *known == name) {
            return Some(ty);
        }
        let (owner, part) = name.split_once('.').unwrap_or((name, ""));
        let items = self.document.files().flat_map(|file| &file.items);
        items.filter(|item| item.name() == Some(owner)).find_map(|item| match item {
            Item::Enum(_) | Item::Slot(_) => Some(FullType::named(owner)),
            Item::Event(it) => it.fields.iter().find(|it| it.name == part).map(Param::full_type),
            _ if !part.is_empty() => None,
            Item::Var(it) => Some(it.full_type()),
            Item::Const(it) => Some(it.ty.clone()),
            Item::Declaration(it) => it.result.clone().or(Some(Type::Bool.into())),
            _ => None,
        })
    }
}
