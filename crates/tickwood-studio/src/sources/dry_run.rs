//! One agent without a game: the user answers for its conditions and actions.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use egui::{Popup, ScrollArea, Ui};
use tickwood::catalog::{NodeKind, Origin};

use tickwood::{Agent, Catalog, Document, Library, Status};
use tickwood_editor::debug::{AgentList, AgentRow, Request, activity};
use tickwood_inspect::record::{Recorder, Recording};
use tickwood_inspect::script::{self, Script};

use super::{Edits, KEPT_TICKS, Listing, Source, host_leaves, perform};
use crate::files::first_message;
use crate::look::{self, Glyph};

const DT: Duration = Duration::from_millis(100);

pub struct DryRun {
    catalog: Catalog,
    /// The nodes that need no stand-in.
    library: Library<Script>,
    /// The tree to run, if not the first.
    tree: Option<String>,
    agent: Option<Agent<Script>>,
    script: Script,
    recorder: Recorder,
    /// The game's leaves that the behavior uses.
    leaves: BTreeMap<String, NodeKind>,
    /// The conditions and instant actions whose usual answer is turned round.
    flipped: BTreeSet<String>,
    /// The actions that finish in the next tick.
    finishing: BTreeMap<String, Status>,
}

impl DryRun {
    /// It starts with the first behavior that is [applied](Source::apply).
    pub fn new(catalog: Catalog) -> Self {
        let mut library = Library::new();
        tickwood_import::add_packs(&mut library);
        let recorder = Recorder::ring(&catalog, KEPT_TICKS);
        Self {
            catalog,
            library,
            tree: None,
            agent: None,
            script: Script::default(),
            recorder,
            leaves: BTreeMap::new(),
            flipped: BTreeSet::new(),
            finishing: BTreeMap::new(),
        }
    }

    fn named(&self, kind: NodeKind) -> Vec<String> {
        let leaves = self.leaves.iter().filter(|(_, found)| **found == kind);
        leaves.map(|(name, _)| name.clone()).collect()
    }

    fn tree_menu(&mut self, ui: &mut Ui) {
        let Some(program) = self.agent.as_ref().map(|it| it.behavior().program().clone()) else {
            return;
        };
        let trees = || {
            program.document().trees().filter(|it| it.params.iter().all(|it| it.default.is_some()))
        };
        if trees().count() < 2 {
            return;
        }
        ui.horizontal(|ui| {
            ui.weak("Run the tree");
            Popup::menu(&look::drop_down(ui, program.entry(), "Tree to run")).show(|ui| {
                look::menu(ui, 220.0);
                for tree in trees() {
                    let mark = (tree.name == program.entry()).then_some(Glyph::Check);
                    if look::row(ui, mark, &tree.name, "", false).clicked() {
                        self.tree = Some(tree.name.clone());
                        // The file has compiled, so each of these trees does.
                        let _ = self.apply(0, program.document());
                    }
                }
            });
        });
    }

    /// A button for each leaf of this kind, lit while it succeeds.
    fn switches(&mut self, ui: &mut Ui, kind: NodeKind, heading: &str) {
        let names = self.named(kind);
        if names.is_empty() {
            return;
        }
        look::heading(ui, heading);
        ui.horizontal_wrapped(|ui| {
            for name in names {
                let on = self.flipped.contains(&name) == (kind == NodeKind::Condition);
                if look::switch(ui, &name, on).clicked() && !self.flipped.remove(&name) {
                    self.flipped.insert(name);
                }
            }
        });
    }

    fn running_actions(&mut self, ui: &mut Ui) {
        let actions = self.named(NodeKind::Action);
        let Some(agent) = self.agent.as_ref().filter(|_| !actions.is_empty()) else { return };
        look::heading(ui, "Running actions");
        let running = |name: &&String| agent.view().running().any(|node| node.name() == *name);
        if !actions.iter().any(|name| running(&name)) {
            ui.horizontal(|ui| ui.weak("None. An action runs until you finish it here."));
        }
        for name in actions.iter().filter(running) {
            if let Some(status) = look::verdict_row(ui, name, self.finishing.get(name).copied()) {
                self.finishing.insert(name.clone(), status);
            }
        }
    }
}

impl Source for DryRun {
    fn title(&self) -> String {
        "Dry run".into()
    }

    fn edits(&self) -> Edits {
        Edits::AtOnce
    }

    fn dt(&self) -> Duration {
        DT
    }

    fn step(&mut self) {
        let Some(agent) = &mut self.agent else { return };
        for (name, kind) in &self.leaves {
            match (kind, self.finishing.remove(name)) {
                (NodeKind::Action, Some(status)) => {
                    self.script.answer_in_turn(name, [status, Status::Running])
                }
                (NodeKind::Action, None) => self.script.forget(name),
                _ => self
                    .script
                    .answer(name, self.flipped.contains(name) == (*kind == NodeKind::Condition)),
            };
        }
        agent.tick_observed(&mut self.script, DT, &mut self.recorder);
    }

    fn apply(&mut self, _: usize, document: &Document) -> Result<(), String> {
        let tree = self.tree.as_deref().filter(|name| document.tree(name).is_some());
        let behavior = script::compile(document, tree, &self.catalog, &self.library);
        let behavior = behavior.map_err(|error| first_message(&error))?;
        self.leaves = host_leaves(behavior.program());
        self.leaves.retain(|name, _| {
            self.library.catalog().get(name).is_none_or(|it| it.origin != Origin::Host)
        });
        match &mut self.agent {
            Some(agent) => _ = agent.reload(&behavior, &mut self.script),
            None => self.agent = Some(behavior.spawn(0)),
        }
        Ok(())
    }

    fn recording(&self, _: usize) -> Option<&Recording> {
        Some(self.recorder.sink())
    }

    fn watched(&self, _: usize) -> Option<&str> {
        self.recorder.sink().histories().next().map(|history| history.agent())
    }

    fn agents(&mut self, role: usize, list: &AgentList, _: Option<u64>) -> Listing {
        let agent = self.watched(role).zip(self.agent.as_ref().map(Agent::view));
        let agent = agent.filter(|(name, agent)| list.matches(name, agent.running()));
        let row = agent
            .map(|(name, agent)| AgentRow::new(name, activity(agent.running(), agent.status())));
        let rows = Vec::from_iter(row);
        Listing { total: rows.len(), rows }
    }

    fn request(&mut self, _: usize, request: Request) -> Result<(), String> {
        let agent = self.agent.as_mut().ok_or("nothing is running")?;
        perform(agent.view_mut(), request).map_err(|error| error.to_string())
    }

    fn panel_height(&self, _: f32) -> Option<f32> {
        Some(340.0)
    }

    fn panel_ui(&mut self, ui: &mut Ui, _: usize, tick: Option<u64>) -> Option<usize> {
        ScrollArea::vertical().id_salt("dry run").auto_shrink(false).show(ui, |ui| {
            if tick.is_some() {
                ui.disable();
            }
            self.tree_menu(ui);
            self.switches(ui, NodeKind::Condition, "Conditions that hold");
            self.running_actions(ui);
            self.switches(ui, NodeKind::InstantAction, "Instant actions that succeed");
            if self.leaves.is_empty() {
                ui.weak("The game's conditions and actions show here, for you to answer, once the behavior has some.");
            }
        });
        None
    }
}
