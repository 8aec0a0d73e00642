//! Finds the nodes of a compiled behavior in the editor, whose text may have been edited since.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tickwood::program::{NodeId, Program};
use tickwood_inspect::breakpoint::Condition;

use super::matching;
use crate::overlay::written_part;
use crate::{Editor, Part};

/// One frame may ask about the tick that is shown, the newest tick, and what runs now.
const KEPT_PROGRAMS: usize = 4;
/// Each key press in a condition makes another.
const KEPT_CONDITIONS: usize = 4096;

/// The [`Places`] of the programs that were last asked about.
#[derive(Debug, Default)]
pub(super) struct PlaceCache {
    revision: u64,
    /// The one that was used last comes last.
    kept: Vec<Places>,
}

impl PlaceCache {
    pub fn of(&mut self, program: &Arc<Program>, editor: &Editor) -> &mut Places {
        if std::mem::replace(&mut self.revision, editor.revision()) != editor.revision() {
            self.kept.clear();
        }
        let places = match self.kept.iter().position(|it| Arc::ptr_eq(&it.program, program)) {
            Some(index) => self.kept.remove(index),
            None => Places::new(program, editor),
        };
        if self.kept.len() == KEPT_PROGRAMS {
            self.kept.remove(0);
        }
        self.kept.push_mut(places)
    }
}

/// Where each node of one program stands in one revision of the editor's text.
#[derive(Debug)]
pub(super) struct Places {
    program: Arc<Program>,
    parts: Vec<Option<Part>>,
    nodes: HashMap<Part, Vec<NodeId>>,
    /// The editor's nodes and states that the program's files had, whether it runs them or not.
    written: HashSet<Part>,
    conditions: HashMap<(NodeId, String), Result<Condition, String>>,
}

impl Places {
    fn new(program: &Arc<Program>, editor: &Editor) -> Self {
        // While the text does not parse, this is the document that the canvas still shows.
        let heirs = matching::between(program.document(), &editor.buffer.outline().document);
        let heir = |node| heirs.get(&written_part(node)).cloned();
        let parts: Vec<_> = program.nodes().map(heir).collect();
        let mut nodes = HashMap::<Part, Vec<NodeId>>::new();
        for (node, part) in program.nodes().zip(&parts) {
            if let Some(part) = part {
                nodes.entry(part.clone()).or_default().push(node.id());
            }
        }
        let written = heirs.into_values().collect();
        Self { program: program.clone(), parts, nodes, written, conditions: HashMap::new() }
    }

    pub fn part(&self, node: NodeId) -> Option<&Part> {
        self.parts.get(node.index())?.as_ref()
    }

    /// The nodes that `part` compiled to: one for each call of its tree.
    pub fn nodes(&self, part: &Part) -> &[NodeId] {
        self.nodes.get(part).map_or(&[], Vec::as_slice)
    }

    pub fn was_written(&self, part: &Part) -> bool {
        self.written.contains(part)
    }

    /// A breakpoint's condition at one of these nodes. An empty text is no condition.
    pub fn condition(&mut self, node: NodeId, text: &str) -> Result<Option<Condition>, String> {
        let Some(node) = self.program.node(node).filter(|_| !text.trim().is_empty()) else {
            return Ok(None);
        };
        if self.conditions.len() >= KEPT_CONDITIONS {
            self.conditions.clear();
        }
        let known = self.conditions.entry((node.id(), text.into()));
        known.or_insert_with(|| Condition::new(text, &self.program, node)).clone().map(Some)
    }
}
