//! A tree as boxes and links, for the formats that other programs lay out.

use std::collections::HashMap;

use tickwood::document::{Target, Tree};
use tickwood::{Catalog, Document};

use crate::colors::{Color, Family};
use crate::parts::{self, Kind, Part, parts};
use crate::words;

const PAPER: Color = Color(0xEC, 0xEF, 0xF4);

#[derive(Default)]
pub(super) struct Graph {
    pub title: String,
    pub boxes: Vec<GraphBox>,
    pub links: Vec<Link>,
}

pub(super) struct GraphBox {
    pub id: String,
    pub lines: Vec<String>,
    pub shape: Shape,
    pub color: Color,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Plain,
    Condition,
    Decorator,
    Call,
    State,
    Marker,
}

pub(super) struct Link {
    pub from: String,
    pub to: String,
    pub label: String,
    pub line: Line,
}

#[derive(Clone, Copy)]
pub(super) enum Line {
    Child,
    ReactiveChild,
    Transition,
}

/// Layout programs refuse very long labels.
fn short(text: &str) -> String {
    words::visible(&words::clip(text, 200))
}

impl Graph {
    /// One for each tree, and a last one that lists the file's data, if it has any.
    pub fn all(document: &Document, catalog: &Catalog) -> Vec<Self> {
        let catalog = catalog.with_document(document);
        let trees = parts::trees(document).into_iter().enumerate();
        let mut all: Vec<_> =
            trees.map(|(number, tree)| Self::new(number, tree, &catalog)).collect();
        let lines: Vec<_> = parts::data(document).iter().map(|it| short(&it.line)).collect();
        if !lines.is_empty() {
            let list = GraphBox { id: "data".into(), lines, shape: Shape::Plain, color: PAPER };
            all.push(Self { title: "Data".into(), boxes: vec![list], links: Vec::new() });
        }
        all
    }

    /// The graph of the file's tree number `number`.
    fn new(number: usize, tree: &Tree, catalog: &Catalog) -> Self {
        let keyword = if tree.overrides { "override " } else { "" };
        let title = short(&format!("{keyword}{}", words::heading(tree)));
        let mut graph = Self { title, ..Self::default() };
        let parts = parts(tree, catalog);
        let id = |index| format!("t{number}n{index}");
        for (index, part) in parts.iter().enumerate() {
            let (lines, shape, family) = match part.kind {
                Kind::Node(node, family) => {
                    let lines = node.label.iter().cloned().chain([words::call(node)]);
                    (lines.collect(), shape(family), family)
                }
                Kind::State(state) => (vec![state.name.clone()], Shape::State, Family::State),
                Kind::Hook(hook) => (vec![hook.keyword().into()], Shape::Marker, Family::Unknown),
                Kind::Transition(transition) if transition.block.is_empty() => continue,
                Kind::Transition(transition) => {
                    let line = format!("on the way to {}", transition.to.name());
                    (vec![line], Shape::Marker, Family::Unknown)
                }
            };
            let lines = lines.iter().map(|line| short(line)).collect();
            graph.boxes.push(GraphBox { id: id(index), lines, shape, color: family.color() });
            let Some(parent) = part.parent else { continue };
            let label = match part.place.and_then(|place| place.state) {
                Some(0) => "start".into(),
                // Transitions lead to the other states; more lines would only hide them.
                Some(_) => continue,
                None => part.number.map(|it| it.to_string()).unwrap_or_default(),
            };
            let line = if parts[parent].is_reactive() { Line::ReactiveChild } else { Line::Child };
            graph.links.push(Link { from: id(parent), to: id(index), label, line });
        }
        for index in (0..parts.len()).filter(|&index| parts[index].machine().is_some()) {
            graph.add_transitions(&parts, index, id);
        }
        graph
    }

    fn add_transitions(&mut self, parts: &[Part], machine: usize, id: impl Fn(usize) -> String) {
        let children = parts[machine].children.iter().copied();
        let named = |index: usize| match parts[index].kind {
            Kind::State(state) => Some((state.name.as_str(), id(index))),
            _ => None,
        };
        let states: HashMap<_, _> = children.clone().rev().filter_map(named).collect();
        let mut markers = HashMap::new();
        let mut marker = |name: &str| {
            let id = format!("{}m{}", id(machine), markers.len());
            let add = || {
                let lines = vec![short(name)];
                let color = Family::Unknown.color();
                self.boxes.push(GraphBox { id: id.clone(), lines, shape: Shape::Marker, color });
                id
            };
            markers.entry(name.to_owned()).or_insert_with(add).clone()
        };
        if parts[machine].machine().is_some_and(|it| !it.any.is_empty()) {
            let to = marker("any state");
            let label = String::new();
            self.links.push(Link { from: id(machine), to, label, line: Line::Child });
        }
        for owner in [machine].into_iter().chain(children) {
            for &child in &parts[owner].children {
                let Kind::Transition(transition) = parts[child].kind else { continue };
                let from = if owner == machine { marker("any state") } else { id(owner) };
                let state = match &transition.to {
                    Target::State(name) => states.get(name.as_str()).cloned(),
                    _ => None,
                };
                let to = state.unwrap_or_else(|| marker(transition.to.name()));
                let label = short(&words::clauses(transition));
                self.links.push(Link { from, to, label, line: Line::Transition });
            }
        }
    }
}

fn shape(family: Family) -> Shape {
    use Family::*;
    match family {
        Condition => Shape::Condition,
        Inverter | Repeater | Guard | Timer | Decorator => Shape::Decorator,
        Call => Shape::Call,
        _ => Shape::Plain,
    }
}
