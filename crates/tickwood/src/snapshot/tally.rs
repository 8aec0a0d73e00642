//! Counts what a restore or a reload keeps, drops and guesses, and makes the report of that.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::extras::{self, Extra};
use super::matching::{Confidence, IdMap};
use super::plan::{Edit, Fate, Plan};
use super::record::RecordedNodes;
use super::{DroppedState, Guess, NodeCount, Report};
use crate::Status;
use crate::Value;
use crate::ir::{Cell, CellKind, Field, Program, Role, SavedCell, Schema};

/// State that was dropped or guessed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Note {
    old_node: usize,
    what: &'static str,
    /// For a guess, the new node that received it.
    heir: Option<usize>,
}

#[derive(Default)]
struct AgentCount {
    agents: usize,
    /// An agent counts once, though its node may have several latches.
    last_agent: usize,
}

impl AgentCount {
    fn add(&mut self, agent: usize) {
        self.agents += usize::from(self.last_agent != agent);
        self.last_agent = agent;
    }
}

pub(super) struct Tally {
    /// By old node: how many agents.
    kept: Vec<usize>,
    dropped: Vec<usize>,
    skipped_cleanups: Vec<usize>,
    notes: BTreeMap<Note, AgentCount>,
    lost_events: BTreeSet<usize>,
    /// By what held it and its own name: the members that are gone.
    lost_members: BTreeMap<String, AgentCount>,
    /// The agent being read, counted from 2. The group's variables are read as 1.
    agent: usize,
}

impl Tally {
    pub fn new(old: &Schema) -> Self {
        let zeros = vec![0; old.nodes.len()];
        Self {
            kept: zeros.clone(),
            dropped: zeros.clone(),
            skipped_cleanups: zeros,
            notes: BTreeMap::new(),
            lost_events: BTreeSet::new(),
            lost_members: BTreeMap::new(),
            agent: 1,
        }
    }

    pub fn next_agent(&mut self) {
        self.agent += 1;
    }

    pub fn drop_event(&mut self, old: usize) {
        self.lost_events.insert(old);
    }

    /// `value`, unless it has a member that the new program lacks.
    #[inline]
    pub fn fit(&mut self, new: &Program, cell: &Cell, value: Value) -> Option<Value> {
        let Some(item) = cell.ty.enum_name().map(|_| cell.ty.item().unwrap_or(cell.ty.clone()))
        else {
            return Some(value);
        };
        let members = match &value {
            Value::List(list) => list.values(),
            member => core::slice::from_ref(member),
        };
        let Some(gone) = members.iter().find(|&it| new.fit(it.clone(), &item).is_err()) else {
            return Some(value);
        };
        let holder =
            if cell.kind == CellKind::Items { "the list of a for_each" } else { &cell.name };
        self.lost_members.entry(format!("{holder}: {gone} is gone")).or_default().add(self.agent);
        None
    }

    pub fn drop_cell(&mut self, cell: &SavedCell) {
        // Variables and fields are listed by name, whatever they held.
        if let Some(owner) = cell.owner.filter(|_| cell.kind != CellKind::Variable) {
            self.note(owner, what_it_holds(cell), None);
        }
    }

    pub fn guess_cell(&mut self, cell: &SavedCell, new_owner: usize) {
        self.note(cell.owner.unwrap_or(0), what_it_holds(cell), Some(new_owner));
    }

    pub fn count_dropped(&mut self, record: &RecordedNodes, plan: &Plan) {
        for (index, entry) in record.entries.iter().enumerate() {
            self.dropped[entry.node] += usize::from(plan.is_highest_dropped(record, index));
        }
    }

    /// Counts all else that the plan does. The nodes that it drops have not been halted.
    pub fn count_outcome(&mut self, edit: Edit, record: &RecordedNodes, plan: &Plan) {
        for (index, entry) in record.entries.iter().enumerate() {
            if entry.status != Status::Running {
                self.count_result(edit, record, plan, index);
                continue;
            }
            let has_state = edit.old.children(entry.node).next().is_none()
                || !record.numbers(index).is_empty()
                || !record.memory(index).is_empty();
            match plan.fates[index] {
                Fate::Kept(heir) => {
                    let is_decision = |extra: Extra| extra.kind == Field::Decision;
                    let is_hosts = edit.old.nodes[entry.node].class.is_hosts();
                    if !edit.ids.is_identity
                        && !is_hosts
                        && extras::read(record.memory(index)).any(is_decision)
                    {
                        self.note(entry.node, "decision", None);
                    }
                    let is_lowest = plan.running_child(edit.new.nodes[heir.index].id).is_none();
                    self.kept[entry.node] += usize::from(is_lowest);
                    if has_state && heir.confidence != Confidence::Sure {
                        self.note(entry.node, "progress", Some(heir.index));
                    }
                }
                Fate::Unwrapped if has_state => self.note(entry.node, "progress", None),
                Fate::Unwrapped => {}
                Fate::Dropped => self.count_cleanups(edit.old, entry.node),
            }
        }
    }

    fn count_result(&mut self, edit: Edit, record: &RecordedNodes, plan: &Plan, index: usize) {
        let entry = &record.entries[index];
        // The root starts again whatever it answered.
        let Some(above) = entry.above else { return };
        let parent = record.entries[above].node;
        let what = match plan.fates[index] {
            Fate::Kept(heir) if heir.confidence == Confidence::Sure => return,
            Fate::Kept(heir) => Some(heir.index),
            _ if matches!(plan.fates[above], Fate::Dropped) => return,
            _ => None,
        };
        // A node that orders its children goes by that order, and not by their results.
        if !edit.old_builtin(parent).is_some_and(|id| id.is_weighted()) {
            self.note(entry.node, "result", what);
        }
    }

    fn count_cleanups(&mut self, old: &Schema, node: usize) {
        for child in old.children(node) {
            let is_cleanup = matches!(old.nodes[child].role, Role::Cleanup | Role::Exit);
            self.skipped_cleanups[child] += usize::from(is_cleanup);
        }
    }

    fn note(&mut self, old_node: usize, what: &'static str, heir: Option<usize>) {
        self.notes.entry(Note { old_node, what, heir }).or_default().add(self.agent);
    }

    pub fn report(&self, old: &Schema, new: &Schema, ids: &IdMap) -> Report {
        let mut inherits = vec![false; new.cells.len()];
        for heir in ids.cells.iter().flatten() {
            inherits[heir.index] = true;
        }
        let event_name = |&event: &usize| old.name(old.events[event]).into();
        let mut report = Report {
            kept_nodes: node_counts(old, &self.kept),
            dropped_nodes: node_counts(old, &self.dropped),
            skipped_cleanups: node_counts(old, &self.skipped_cleanups),
            kept_variables: variables(old, |cell| ids.cells[cell].is_some()),
            dropped_variables: variables(old, |cell| ids.cells[cell].is_none()),
            added_variables: variables(new, |cell| !inherits[cell]),
            dropped_events: self.lost_events.iter().map(event_name).collect(),
            ..Report::default()
        };
        for (path, &AgentCount { agents, .. }) in &self.lost_members {
            report.dropped_state.push(DroppedState {
                what: "value".into(),
                path: path.clone(),
                agents,
            });
        }
        let fields = old
            .cells
            .iter()
            .zip(&ids.cells)
            .filter(|(cell, heir)| cell.event.is_some() && heir.is_none());
        report.dropped_variables.extend(fields.map(|(field, _)| old.name(field.name).into()));
        if self.notes.is_empty() {
            return report;
        }
        let old_numbers = twin_numbers(old);
        let new_numbers = twin_numbers(new);
        for (note, &AgentCount { agents, .. }) in &self.notes {
            let what = note.what.into();
            let from = path(old, note.old_node, &old_numbers);
            match note.heir.map(|heir| path(new, heir, &new_numbers)) {
                Some(new_path) => report.guesses.push(Guess { what, path: from, new_path, agents }),
                None => report.dropped_state.push(DroppedState { what, path: from, agents }),
            }
        }
        report
    }
}

fn what_it_holds(cell: &SavedCell) -> &'static str {
    match cell.kind {
        CellKind::Variable | CellKind::Field | CellKind::Birth => "variables",
        CellKind::Items => "list",
        CellKind::Occurrence => "decision",
        CellKind::Flag if cell.is_latch() => "latch",
        CellKind::Flag => "last answer",
        CellKind::Count => "count",
        CellKind::Deadline => "cooldown",
        CellKind::State => "history",
    }
}

fn node_counts(schema: &Schema, counts: &[usize]) -> Vec<NodeCount> {
    let counted = counts.iter().enumerate().filter(|(_, agents)| **agents > 0);
    counted.map(|(node, &agents)| NodeCount { path: path(schema, node, &[]), agents }).collect()
}

/// Each name once, though a tree's variable may have many call sites.
fn variables(schema: &Schema, wanted: impl Fn(usize) -> bool) -> Vec<String> {
    let mut seen = vec![false; schema.names.len()];
    let mut names = Vec::new();
    for (index, cell) in schema.cells.iter().enumerate() {
        if cell.kind == CellKind::Variable && wanted(index) && !seen[cell.name] {
            seen[cell.name] = true;
            names.push(schema.name(cell.name).into());
        }
    }
    names
}

/// By node: its number among the siblings with its name and label, if there are several.
fn twin_numbers(schema: &Schema) -> Vec<Option<usize>> {
    let mut twins: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, node) in schema.nodes.iter().enumerate() {
        twins.entry((node.parent, node.name, node.label)).or_default().push(index);
    }
    let mut numbers = vec![None; schema.nodes.len()];
    for siblings in twins.values().filter(|siblings| siblings.len() > 1) {
        for (&node, number) in siblings.iter().zip(1..) {
            numbers[node] = Some(number);
        }
    }
    numbers
}

fn path(schema: &Schema, node: usize, twin_numbers: &[Option<usize>]) -> String {
    const MOST_STEPS: usize = 16;
    let step = |node: usize| {
        let mut step = format!("{:.80}", schema.name(schema.nodes[node].name));
        let label = schema.name(schema.nodes[node].label);
        if !label.is_empty() {
            step += &format!(" \"{label:.80}\"");
        }
        if let Some(Some(number)) = twin_numbers.get(node) {
            step += &format!(" #{number}");
        }
        step
    };
    let mut above = core::iter::successors(Some(node), |&node| schema.nodes[node].parent);
    let mut steps: Vec<String> = above.by_ref().take(MOST_STEPS).map(step).collect();
    steps.extend(above.next().map(|_| "...".into()));
    steps.reverse();
    steps.join(" / ")
}
