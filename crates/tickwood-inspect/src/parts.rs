//! A tree as a flat list of everything that a drawing or an explanation shows.

use std::collections::HashMap;

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::document::{Hook, Item, Machine, Node, State, Transition, Tree};
use tickwood::{Catalog, Document, Span, syntax};

use crate::colors::Family;
use crate::words;

pub(crate) struct Part<'a> {
    pub kind: Kind<'a>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Where a node or a state is written.
    pub place: Option<Position>,
    pub builtin: Option<BuiltinId>,
    /// Whether it calls the tree that a variable names.
    pub calls_slot: bool,
    /// From 1, if it is one of several children that a node takes in order.
    pub number: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// An index into [`Tree::nodes`]. For a state, that of its machine.
    pub node: usize,
    pub state: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum HookKind {
    Enter,
    Exit,
}

impl HookKind {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Exit => "exit",
        }
    }

    fn of(self, state: &State) -> Option<&Hook> {
        match self {
            Self::Enter => state.enter.as_ref(),
            Self::Exit => state.exit.as_ref(),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Kind<'a> {
    Node(&'a Node, Family),
    State(&'a State),
    Hook(HookKind),
    Transition(&'a Transition),
}

impl<'a> Part<'a> {
    fn new(kind: Kind<'a>) -> Self {
        Self {
            kind,
            parent: None,
            children: Vec::new(),
            place: None,
            builtin: None,
            calls_slot: false,
            number: None,
        }
    }

    fn of_node(node: &'a Node, catalog: &Catalog) -> Self {
        let family = match node.machine {
            Some(_) => Family::Machine,
            None => Family::of(catalog.get(&node.name)),
        };
        let calls_slot = catalog.get(&node.name).is_some_and(|it| it.kind == NodeKind::SlotCall);
        Self { builtin: catalog.builtin(node), calls_slot, ..Self::new(Kind::Node(node, family)) }
    }

    /// Whether it begins at its first child on every tick.
    pub fn is_reactive(&self) -> bool {
        self.builtin.is_some_and(BuiltinId::is_reactive)
    }

    /// How it is written, without what it holds. `parts` is the list that it is in.
    pub fn head(&self, parts: &[Self]) -> String {
        match self.kind {
            Kind::Node(node, _) => words::head(node),
            Kind::State(state) => format!("state {}", syntax::name(&state.name)),
            Kind::Hook(hook) => hook.keyword().into(),
            Kind::Transition(transition) => {
                let is_any = self.parent.is_some_and(|parent| parts[parent].machine().is_some());
                let any = if is_any { "any " } else { "" };
                let to = syntax::name(transition.to.name());
                format!("{any}to {to} {}", words::clauses(transition)).trim_end().into()
            }
        }
    }

    /// Where its name stands, or a transition's target.
    pub fn span(&self) -> Option<Span> {
        match self.kind {
            Kind::Node(node, _) => Some(node.span),
            Kind::State(state) => Some(state.span),
            Kind::Transition(transition) => Some(transition.span),
            Kind::Hook(_) => None,
        }
    }

    pub fn machine(&self) -> Option<&'a Machine> {
        match self.kind {
            Kind::Node(node, _) => node.machine.as_deref(),
            _ => None,
        }
    }
}

/// The trees of a file. A variant that only overrides constants has the entry that it tunes.
pub(crate) fn trees(document: &Document) -> Vec<&Tree> {
    let own: Vec<_> = document.trees().collect();
    if own.is_empty() { Vec::from_iter(document.entry()) } else { own }
}

/// The words before a tree's name.
pub(crate) fn keyword(tree: &Tree) -> &'static str {
    if tree.overrides { "override tree" } else { "tree" }
}

/// A declaration that a reader of the trees needs.
pub(crate) struct Declared<'a> {
    pub item: &'a Item,
    /// How it is written, on one line.
    pub line: String,
}

/// A file's constants, enums, slots, queries and events with fields.
pub(crate) fn data(document: &Document) -> Vec<Declared<'_>> {
    let declared = |item| Some(Declared { item, line: words::visible(&data_line(item)?) });
    document.items.iter().filter_map(declared).collect()
}

fn data_line(item: &Item) -> Option<String> {
    let head = words::declared(item.name()?, item.params());
    Some(match item {
        Item::Const(constant) => {
            let keyword = if constant.overrides { "override const" } else { "const" };
            format!("{keyword} {head}: {} = {}", constant.ty, constant.value)
        }
        Item::Enum(declared) => {
            let members: Vec<_> =
                declared.members.iter().map(|it| syntax::name(&it.name)).collect();
            format!("enum {head} {{ {} }}", members.join(", "))
        }
        Item::Slot(_) => format!("slot {head}"),
        Item::Event(event) if !event.fields.is_empty() => format!("event {head}"),
        Item::Declaration(query) => format!("query {head}: {}", query.result.as_ref()?),
        _ => return None,
    })
}

/// Every part, parents first.
pub(crate) fn parts<'a>(tree: &'a Tree, catalog: &Catalog) -> Vec<Part<'a>> {
    let mut pending: Vec<_> = tree.root.iter().map(|root| Part::of_node(root, catalog)).collect();
    let mut parts: Vec<Part> = Vec::new();
    // A block is shown with its transition, but its nodes are numbered after the states'.
    let numbers: HashMap<_, _> = tree.nodes().map(std::ptr::from_ref).zip(0..).collect();
    while let Some(mut part) = pending.pop() {
        let index = parts.len();
        if let Kind::Node(node, _) = part.kind {
            part.place = Some(Position { node: numbers[&std::ptr::from_ref(node)], state: None });
        }
        let below = parts_below(&part, &parts, catalog);
        pending.extend(below.into_iter().rev().map(|child| Part { parent: Some(index), ..child }));
        if let Some(parent) = part.parent {
            parts[parent].children.push(index);
        }
        parts.push(part);
    }
    parts
}

/// The parts directly below one. `earlier` holds those above it.
fn parts_below<'a>(part: &Part<'a>, earlier: &[Part<'a>], catalog: &Catalog) -> Vec<Part<'a>> {
    let of_node = |node| Part::of_node(node, catalog);
    let of_transition = |transition| Part::new(Kind::Transition(transition));
    let mut below = Vec::new();
    match part.kind {
        Kind::Node(node, _) => {
            for (index, child) in node.children.iter().enumerate() {
                let number = (node.children.len() > 1).then_some(index + 1);
                below.push(Part { number, ..of_node(child) });
            }
            let Some(machine) = &node.machine else { return below };
            below.extend(machine.any.iter().map(of_transition));
            for (index, state) in machine.states.iter().enumerate() {
                let place = part.place.map(|place| Position { state: Some(index), ..place });
                below.push(Part { place, ..Part::new(Kind::State(state)) });
            }
        }
        Kind::State(state) => {
            below.extend(state.transitions.iter().map(of_transition));
            for hook in [HookKind::Enter, HookKind::Exit] {
                below.extend(hook.of(state).map(|_| Part::new(Kind::Hook(hook))));
            }
            below.extend(state.body.iter().map(of_node));
        }
        Kind::Hook(hook) => {
            if let Some(Kind::State(state)) = part.parent.map(|parent| earlier[parent].kind)
                && let Some(hook) = hook.of(state)
            {
                below.extend(hook.nodes.iter().map(of_node));
            }
        }
        Kind::Transition(transition) => below.extend(transition.block.iter().map(of_node)),
    }
    below
}
