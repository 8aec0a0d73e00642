//! Read-only views of a program's nodes and transitions.

use core::fmt;

use super::TermInfo;
use crate::catalog::{Accepts, BuiltinId, NodeKind, Origin};
use crate::document::{Target, Trigger};
use crate::ir::{Goal, Node, NodeId, NodeImpl, On, Program, Role, Transition};
use crate::{Source, Span};

/// Describes one node of a [`Program`]. It displays as `name(arguments) "label"`.
#[derive(Clone, Copy)]
pub struct NodeInfo<'a> {
    program: &'a Program,
    node: &'a Node,
}

impl<'a> NodeInfo<'a> {
    pub(crate) fn new(program: &'a Program, id: NodeId) -> Self {
        Self { program, node: program.at(id) }
    }

    /// What traces and recordings call it.
    pub fn id(self) -> NodeId {
        self.node.id
    }

    /// Its name as written. A state has its own name, and a call that of its tree.
    pub fn name(self) -> &'a str {
        &self.program.template(self.id()).name
    }

    /// The author's name for this one node, if it has one.
    pub fn label(self) -> Option<&'a str> {
        self.program.template(self.id()).label.as_deref()
    }

    /// Whether it is a composite, an action, a state or another sort of node.
    pub fn kind(self) -> NodeKind {
        self.program.template(self.id()).kind
    }

    /// Who provides it.
    pub fn origin(self) -> Origin {
        match self.node.implementation {
            NodeImpl::Builtin(_) if self.kind() == NodeKind::SlotCall => Origin::Slot,
            NodeImpl::Builtin(_) => Origin::Builtin,
            NodeImpl::Host(_) => Origin::Host,
            NodeImpl::Call(_) => Origin::Tree,
        }
    }

    /// Which built-in it is. A state or a slot's call is none: its [kind](Self::kind) tells it.
    pub fn builtin(self) -> Option<BuiltinId> {
        match self.node.implementation {
            NodeImpl::Builtin(builtin) => builtin.id(),
            NodeImpl::Host(_) | NodeImpl::Call(_) => None,
        }
    }

    /// What it is to its parent.
    pub fn role(self) -> Role {
        self.node.role
    }

    /// The node above it.
    pub fn parent(self) -> Option<Self> {
        self.node.parent.map(|parent| Self::new(self.program, parent))
    }

    /// The nodes below it: a machine's states and then its [blocks](Role::Block), a state's hooks and body, a call's root, and for a
    /// slot's call a call of each tree that fills the slot.
    pub fn children(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        self.node.children.iter().map(move |&child| Self::new(self.program, child))
    }

    /// Whether `other` is this node or lies below it.
    pub fn contains(self, other: NodeId) -> bool {
        self.node.contains(other)
    }

    /// The tree that it is written in, and its place in [`Tree::nodes`](crate::document::Tree::nodes).
    /// A state gives its machine's place, and the call of a slot's tree that of the slot's call.
    pub fn written_at(self) -> (&'a str, usize) {
        let template = self.program.template(self.id());
        (&template.tree, template.index_in_tree as usize)
    }

    /// Where its name stands, if the document came from text.
    pub fn place(self) -> Option<(&'a Source, Span)> {
        let template = self.program.template(self.id());
        template.source.as_ref().map(|source| (source, template.span))
    }

    /// The expression for a built-in's or a host node's parameter, with trees' arguments put in.
    pub fn argument(self, name: &str) -> Option<TermInfo<'a>> {
        let index = match self.node.implementation {
            NodeImpl::Builtin(builtin) => builtin.params.iter().position(|param| {
                param.name == name
                    && matches!(
                        param.accepts,
                        Accepts::Value(_) | Accepts::Event | Accepts::Item | Accepts::Items
                    )
            }),
            NodeImpl::Host(host) => {
                self.program.hosts[host as usize].params.iter().position(|p| p.name() == name)
            }
            NodeImpl::Call(_) => None,
        };
        self.program.term(*self.node.args.get(index?)?)
    }

    /// For a slot's call, the variable or argument that names the tree to run.
    pub fn choice(self) -> Option<TermInfo<'a>> {
        (self.kind() == NodeKind::SlotCall).then(|| TermInfo::new(self.program, self.node.args[0]))
    }

    /// The word chosen for a built-in's option, such as `lower` for a guard's `abort`.
    pub fn option(self, name: &str) -> Option<&'static str> {
        let NodeImpl::Builtin(builtin) = self.node.implementation else { return None };
        let index = builtin.params.iter().position(|param| param.name == name)?;
        let Accepts::Word(words) = builtin.params[index].accepts else { return None };
        words.get(self.program.constant(self.node.args[index])? as usize).copied()
    }

    /// A state's transitions, or a machine's `any` transitions.
    pub fn transitions(self) -> impl ExactSizeIterator<Item = TransitionInfo<'a>> {
        self.node
            .transitions
            .iter()
            .map(move |transition| TransitionInfo { owner: self, transition })
    }
}

impl fmt::Display for NodeInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let template = self.program.template(self.id());
        f.write_str(&template.name)?;
        if !template.written_args.is_empty() {
            write!(f, "({})", template.written_args)?;
        }
        template.label.iter().try_for_each(|label| write!(f, " \"{label}\""))
    }
}

impl fmt::Debug for NodeInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{} {self}", self.id().0)
    }
}

/// Describes one transition. It displays as `.tw` text, without its block.
#[derive(Clone, Copy)]
pub struct TransitionInfo<'a> {
    owner: NodeInfo<'a>,
    transition: &'a Transition,
}

impl<'a> TransitionInfo<'a> {
    /// The state that it leads to, unless it finishes the machine.
    pub fn target(self) -> Option<NodeInfo<'a>> {
        let Goal::State(index) = self.transition.to else { return None };
        let is_any = self.owner.kind() == NodeKind::Machine;
        let machine = if is_any { self.owner } else { self.owner.parent()? };
        Some(NodeInfo::new(machine.program, machine.node.children[index as usize]))
    }

    /// The `on` clause.
    pub fn on(self) -> Option<Trigger> {
        Some(match self.transition.on {
            On::Always => return None,
            On::Event(event) => {
                Trigger::Event((*self.owner.program.events[event as usize].name).into())
            }
            On::Done => Trigger::Done,
            On::Success => Trigger::Success,
            On::Failure => Trigger::Failure,
        })
    }

    /// The `after` clause.
    pub fn after(self) -> Option<TermInfo<'a>> {
        self.owner.program.term(self.transition.after?)
    }

    /// The `when` clause.
    pub fn when(self) -> Option<TermInfo<'a>> {
        self.owner.program.term(self.transition.when?)
    }

    /// Whether it halts the state's body at once.
    pub fn is_forced(self) -> bool {
        self.transition.force
    }

    /// The nodes of its block.
    pub fn block(self) -> impl Iterator<Item = NodeInfo<'a>> {
        let machine = self.owner.parent().filter(|_| self.owner.kind() == NodeKind::State);
        let block = &self.transition.block;
        machine.unwrap_or(self.owner).children().skip(block.start as usize).take(block.len())
    }

    /// Where its target stands, if the document came from text.
    pub fn place(self) -> Option<(&'a Source, Span)> {
        self.owner.place().map(|(source, _)| (source, self.transition.span))
    }
}

impl fmt::Display for TransitionInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = crate::document::Transition::new(match self.target() {
            Some(state) => Target::State(state.name().into()),
            None if self.transition.to == Goal::Success => Target::Success,
            None => Target::Failure,
        });
        written.on = self.on();
        written.force = self.is_forced();
        written.after = self.after().map(TermInfo::to_expr);
        written.when = self.when().map(TermInfo::to_expr);
        written.fmt(f)
    }
}

impl fmt::Debug for TransitionInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
