//! Resolves the names in expressions: variables, constants, conditions, queries, members and fields.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;

use super::expr::has_part;
use super::scope::{Entry, Local};
use super::{Checker, Mention, Outcome, Remedy, Reported, Symbol, Usage};
use crate::catalog::{NodeKind, Origin};
use crate::document::{Arg, Axis};
use crate::ir::{NodeImpl, Op, Term, TermId};
use crate::{Entity, FullType, Span, Text, Type, Value};

impl Checker<'_> {
    /// The variable or parameter with this name. A tree's own hides one of the file.
    pub(super) fn lookup(&self, name: &str) -> Option<Local> {
        self.locals.get(name).cloned().or_else(|| {
            let index = self.scope.globals.get(name)?.index;
            let ty = self.out.globals[index as usize].ty.clone();
            Some(Local { op: Op::Global(index), ty, writable: true, span: Span::default() })
        })
    }

    fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.locals.keys().copied().chain(self.scope.globals.keys().map(|name| &**name))
    }

    /// The conditions and queries.
    pub(super) fn conditions(&self) -> impl Iterator<Item = &str> {
        let conditions = self
            .out
            .hosts
            .iter()
            .filter(|host| matches!(host.kind, NodeKind::Condition | NodeKind::Query));
        conditions.map(|condition| condition.name.as_str())
    }

    /// A variable that is to be written to.
    pub(super) fn writable(&mut self, name: &str, span: Span) -> Outcome<TermId> {
        if self.stopped {
            return Err(Reported);
        }
        let Some(local) = self.lookup(name) else {
            if self.scope.constants.contains_key(name) || self.scope.fields.contains_key(name) {
                _ = self.value_named(name, name, span);
                let what = if self.scope.fields.contains_key(name) {
                    "an event's field"
                } else {
                    "a constant"
                };
                let message = format!("`{name}` is {what}, and cannot be written to");
                return Err(self.error("read-only", span, message, "keep what changes in a `var`"));
            }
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
        self.push_typed(local.op, local.ty, span)
    }

    /// A bare name. A variable or a part of one comes first, and a part of anything else last.
    pub(super) fn name(&mut self, name: &str, span: Span) -> Outcome<TermId> {
        let part =
            name.rsplit_once('.').and_then(|(vector, axis)| Some((vector, Axis::named(axis)?)));
        if let Some((vector, axis)) = part
            && self.lookup(name).is_none()
            && self.lookup(vector).is_some_and(|local| has_part(local.ty.ty(), axis))
        {
            return self.part_of_name(name, vector, axis, span);
        }
        if self.has_value(name) {
            return self.value_named(name, name, span);
        }
        match part {
            Some((vector, axis)) if self.has_value(vector) => {
                self.part_of_name(name, vector, axis, span)
            }
            _ => Err(self.unknown_value(name, span)),
        }
    }

    fn part_of_name(
        &mut self,
        written: &str,
        vector: &str,
        axis: Axis,
        span: Span,
    ) -> Outcome<TermId> {
        let vector = self.value_named(written, vector, span)?;
        self.part(vector, axis, span)
    }

    fn has_value(&self, name: &str) -> bool {
        let scope = &self.scope;
        self.lookup(name).is_some()
            || scope.constants.contains_key(name)
            || self.own_node(name).is_some()
            || name == "none"
            || scope.members.contains_key(name)
            || scope.fields.contains_key(name)
    }

    /// A node of a file or of the host. Built-ins have no value.
    fn own_node(&self, name: &str) -> Option<&Rc<Entry>> {
        self.scope.nodes.get(name).filter(|entry| entry.signature.origin != Origin::Builtin)
    }

    /// What `name` stands for, at the start of the token `written`.
    fn value_named(&mut self, written: &str, name: &str, span: Span) -> Outcome<TermId> {
        let mention = |symbol, offset| Mention {
            written: written.into(),
            offset,
            ..Mention::new(symbol, span)
        };
        if let Some(local) = self.lookup(name) {
            self.note_variable_in(written, name, &local, Usage::Read, span);
            self.push_typed(local.op, local.ty, span)
        } else if let Some(constant) = self.scope.constants.get(name) {
            let ty = constant.declared.ty.clone();
            self.note(|| mention(Symbol::Constant(name.into()), 0).of_full_type(&ty));
            // It has no value if it has an error, which is reported where it is declared.
            let (name, value) = self.out.constants.get_key_value(name).ok_or(Reported)?;
            self.push_as(Term::constant(Some(name.clone()), value.clone()), ty, span)
        } else if let Some(entry) = self.own_node(name).cloned() {
            self.note(|| mention(entry.symbol(), 0).of_answer(&entry.signature));
            self.ask(&entry, &[], span, 0)
        } else if let Some(member) = self.scope.members.get(name).cloned() {
            let ty = FullType::of_enum(member.enum_name().into());
            let offset = member.enum_name().len() + 1;
            self.note(|| mention(Symbol::Type(member.enum_name().into()), 0));
            let symbol = match self.slot_of(&ty) {
                Some(_) if member.name() == "none" => Symbol::Function("none".into()),
                Some(_) => Symbol::Node(member.name().into()),
                None => Symbol::Member {
                    enum_name: member.enum_name().into(),
                    name: member.name().into(),
                },
            };
            self.note(|| mention(symbol, offset).of_full_type(&ty));
            self.push_as(Term::constant(None, Value::Enum(member)), ty, span)
        } else if let Some((index, event)) = self.scope.fields.get(name).cloned() {
            let ty = self.out.fields[index as usize].ty.clone();
            let offset = event.len() + 1;
            self.note(|| mention(Symbol::Event(event.clone()), 0));
            self.note(|| {
                mention(Symbol::Field { event, name: name[offset..].into() }, offset)
                    .of_full_type(&ty)
            });
            self.push_typed(Op::Field(index), ty, span)
        } else {
            self.note(|| mention(Symbol::Function(name.into()), 0).of_type(Type::Entity));
            self.constant(&Value::Entity(Entity::NONE), span)
        }
    }

    fn unknown_value(&mut self, name: &str, span: Span) -> Reported {
        self.note(|| Mention::unknown(name, span));
        if let Some(reported) = self.unknown_after_dot(name, span) {
            return reported;
        }
        let remedy = if self.scope.events.contains_key(name) {
            Remedy::Advice(format!("it is an event; write `received({name})`"))
        } else if matches!(name, "null" | "nil" | "None" | "NULL" | "nullptr") {
            Remedy::Advice("for no entity, write `none`".into())
        } else if let Some(full_name) = self.only_lacks_its_owner(name) {
            Remedy::Meant(full_name.into())
        } else if matches!(name, "dt" | "age" | "time_in_state") {
            Remedy::Advice(format!("it is a function; write `{name}()`"))
        } else {
            let constants = self.scope.constants.keys().copied();
            let known = self
                .variable_names()
                .chain(constants)
                .chain(self.conditions())
                .chain(["true", "false"]);
            self.remedy(name, known, declare_variable(name))
        };
        let message = format!("there is no variable or condition named `{name}`");
        self.unknown("unknown-name", span, message, remedy)
    }

    /// The member or field that was meant by its last part, as `Stance.Wary` by `Wary`.
    fn only_lacks_its_owner(&self, name: &str) -> Option<&str> {
        if self.only_resolves() {
            return None;
        }
        let mut full_names = self.scope.members.keys().chain(self.scope.fields.keys());
        let ends_so = |full: &&Text| full.strip_suffix(name).is_some_and(|it| it.ends_with('.'));
        full_names.find(ends_so).map(|full| &**full)
    }

    /// Reports a name such as `Stance.Angry`, if what stands before the dot is an enum or an event.
    fn unknown_after_dot(&mut self, name: &str, span: Span) -> Option<Reported> {
        let (owner, rest) = name.split_once('.')?;
        let (what, advice) = if self.scope.slots.contains_key(owner) {
            ("tree", format!("add one: `tree {rest} fills {owner} {{ }}`"))
        } else if self.scope.types.contains_key(owner) {
            ("member", format!("add it to `enum {owner}`"))
        } else if self.scope.events.contains_key(owner) {
            ("field", format!("add it, as in `event {owner}({rest}: int)`"))
        } else {
            return None;
        };
        let full_names = self.scope.members.keys().chain(self.scope.fields.keys());
        let prefix = &name[..=owner.len()];
        let remedy = match self.remedy(
            rest,
            full_names.filter_map(|full| full.strip_prefix(prefix)),
            advice,
        ) {
            Remedy::Meant(meant) => Remedy::Meant(format!("{prefix}{meant}")),
            advice => advice,
        };
        Some(self.unknown(
            "unknown-name",
            span,
            format!("`{owner}` has no {what} named `{rest}`"),
            remedy,
        ))
    }

    /// A name with arguments: a condition or a query, or else a function.
    pub(super) fn call(
        &mut self,
        name: &str,
        args: &[Arg],
        span: Span,
        depth: usize,
    ) -> Outcome<TermId> {
        let Some(entry) = self.own_node(name).cloned() else {
            return self.function(name, args, span, depth);
        };
        let name_span = if self.only_resolves() { self.name_span(span) } else { span };
        self.note(|| Mention::new(entry.symbol(), name_span).of_answer(&entry.signature));
        self.ask(&entry, args, span, depth)
    }

    fn ask(&mut self, entry: &Entry, args: &[Arg], span: Span, depth: usize) -> Outcome<TermId> {
        let kind = entry.signature.kind;
        let (NodeImpl::Host(host), NodeKind::Condition | NodeKind::Query) =
            (entry.implementation, kind)
        else {
            self.note_skipped(args, depth);
            return Err(self.not_a_condition(&entry.name, kind, span));
        };
        let args = self.arguments(entry, args, span, 0, depth)?;
        match (kind, entry.signature.result.clone()) {
            (NodeKind::Condition, _) => {
                self.push(Term::leaf(Op::Condition(host, args), Type::Bool), span)
            }
            // A query without a type has been reported.
            (_, result) => self.push_typed(Op::Query(host, args), result.ok_or(Reported)?, span),
        }
    }

    fn not_a_condition(&mut self, name: &str, kind: NodeKind, span: Span) -> Reported {
        let what = match kind {
            NodeKind::Action | NodeKind::InstantAction => "an action",
            NodeKind::Call => "a tree",
            _ => "a node with children",
        };
        let message =
            format!("`{name}` is {what}, and an expression can only ask conditions and queries");
        let help = "run it as a node, or let a `sensor` keep its result in a variable";
        self.error("action-as-condition", span, message, help)
    }
}

fn declare_variable(name: &str) -> String {
    format!("declare it, as in `var {name}: int`")
}
