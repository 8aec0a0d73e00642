//! Resolves the names in expressions: variables, conditions and events.

use alloc::format;
use alloc::string::String;

use super::scope::Local;
use super::{Checker, Mention, Outcome, Remedy, Reported, Symbol, Usage};
use crate::catalog::{NodeKind, Origin};
use crate::document::{Arg, Expr};
use crate::ir::{NodeImpl, Op, Term, TermId};
use crate::{Entity, Span, Type, Value};

impl Checker<'_> {
    /// The variable or parameter with this name. A tree's own hides one of the file.
    pub(super) fn lookup(&self, name: &str) -> Option<Local> {
        self.locals.get(name).cloned().or_else(|| {
            let index = *self.scope.globals.get(name)?;
            let ty = self.out.globals[index as usize].initial.ty();
            Some(Local { op: Op::Global(index), ty, writable: true, span: Span::default() })
        })
    }

    fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.locals.keys().copied().chain(self.scope.globals.keys().map(|name| &**name))
    }

    pub(super) fn conditions(&self) -> impl Iterator<Item = &str> {
        let conditions = self.out.hosts.iter().filter(|host| host.kind == NodeKind::Condition);
        conditions.map(|condition| condition.name.as_str())
    }

    /// A variable that is to be written to.
    pub(super) fn writable(&mut self, name: &str, span: Span) -> Outcome<TermId> {
        if self.stopped {
            return Err(Reported);
        }
        let Some(local) = self.lookup(name) else {
            self.note(|| Mention::unknown(name, span).used_to(Usage::Write));
            let remedy = self.remedy(name, self.variable_names(), declare_variable(name));
            let message = format!("there is no variable named `{name}`");
            return Err(self.unknown("unknown-name", span, message, remedy));
        };
        self.note_variable(name, &local, Usage::Write, span);
        if !local.writable {
            let message = format!("the parameter `{name}` cannot be written to");
            return Err(self.error(
                "read-only",
                span,
                message,
                &format!("declare it `out {name}`"),
            ));
        }
        self.push(Term::leaf(local.op, local.ty), span)
    }

    /// A bare name: a variable, or else a part of one, or else a condition, or else `none`.
    pub(super) fn name(&mut self, name: &str, span: Span) -> Outcome<TermId> {
        if let Some(local) = self.lookup(name) {
            self.note_variable(name, &local, Usage::Read, span);
            return self.push(Term::leaf(local.op, local.ty), span);
        }
        if let Some((vector, axis)) = name.rsplit_once('.')
            && let Some(local) = self.lookup(vector)
            && let Some(axis) = ["x", "y", "z"].iter().position(|known| *known == axis)
            && (local.ty == Type::Vec3 || local.ty == Type::Vec2 && axis < 2)
        {
            self.note_variable_in(name, vector, &local, Usage::Read, span);
            let vector = self.push(Term::leaf(local.op, local.ty), span)?;
            return self.apply(Op::Component(axis as u8), Type::Float, &[vector], span);
        }
        if self.scope.nodes.get(name).is_some_and(|entry| entry.signature.origin != Origin::Builtin)
        {
            return self.call(name, &[], span, 0);
        }
        if name == "none" {
            self.note(|| Mention::new(Symbol::Function(name.into()), span).of_type(Type::Entity));
            return self.constant(&Value::Entity(Entity::NONE), span);
        }
        Err(self.unknown_value(name, span))
    }

    fn unknown_value(&mut self, name: &str, span: Span) -> Reported {
        self.note(|| Mention::unknown(name, span));
        let remedy = if self.scope.events.contains_key(name) {
            Remedy::Advice(format!("it is an event; write `received({name})`"))
        } else if matches!(name, "null" | "nil" | "None" | "NULL" | "nullptr") {
            Remedy::Advice("no entity is written `none`".into())
        } else {
            let known = self.variable_names().chain(self.conditions()).chain(["true", "false"]);
            self.remedy(name, known, declare_variable(name))
        };
        let message = format!("there is no variable or condition named `{name}`");
        self.unknown("unknown-name", span, message, remedy)
    }

    /// A name with arguments: a condition, or else a function.
    pub(super) fn call(
        &mut self,
        name: &str,
        args: &[Arg],
        span: Span,
        depth: usize,
    ) -> Outcome<TermId> {
        let entry = self.scope.nodes.get(name).filter(|it| it.signature.origin != Origin::Builtin);
        let Some(entry) = entry.cloned() else { return self.function(name, args, span, depth) };
        let kind = entry.signature.kind;
        self.note_callee(entry.symbol(), (kind == NodeKind::Condition).then_some(Type::Bool), span);
        let (NodeImpl::Host(host), NodeKind::Condition) = (entry.implementation, kind) else {
            self.note_skipped(args, depth);
            return Err(self.not_a_condition(name, kind, span));
        };
        let args = self.arguments(&entry, args, span, 0, depth)?;
        self.push(Term::leaf(Op::Condition(host, args), Type::Bool), span)
    }

    fn not_a_condition(&mut self, name: &str, kind: NodeKind, span: Span) -> Reported {
        let what = match kind {
            NodeKind::Action | NodeKind::InstantAction => "an action",
            NodeKind::Call => "a tree",
            _ => "a node with children",
        };
        let message = format!("`{name}` is {what}, and an expression can only ask conditions");
        let help = "run it as a node, or let a `sensor` keep its result in a variable";
        self.error("action-as-condition", span, message, help)
    }

    pub(super) fn received(&mut self, event: &Expr) -> Outcome<TermId> {
        let Some(name) = event.as_name() else {
            let message = "expected the name of an event".into();
            return Err(self.error("bad-argument", event.span, message, "write it without quotes"));
        };
        let index = self.event_named(name, event.span)?;
        self.push(Term::leaf(Op::Received(index), Type::Bool), event.span)
    }

    pub(super) fn event_named(&mut self, name: &str, span: Span) -> Outcome<u32> {
        if let Some(&index) = self.scope.events.get(name) {
            self.note(|| Mention::new(Symbol::Event(name.into()), span));
            return Ok(index);
        }
        self.note(|| Mention::unknown(name, span));
        let known = self.scope.events.keys().map(|name| &**name);
        let remedy = self.remedy(name, known, format!("declare it: `event {name}`"));
        let message = format!("there is no event named `{name}`");
        Err(self.unknown("unknown-event", span, message, remedy))
    }
}

fn declare_variable(name: &str) -> String {
    format!("declare it, as in `var {name}: int`")
}
