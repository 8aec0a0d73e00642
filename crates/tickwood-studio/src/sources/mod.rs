//! Where ticks come from: a dry run, a world, a recording or a running game.

mod dry_run;
mod game;
mod recording;
mod world;

pub(crate) use dry_run::DryRun;
pub(crate) use game::Game;
pub(crate) use recording::Replay;
pub(crate) use world::{LiveWorld, fits};

use std::collections::BTreeMap;
use std::time::Duration;

use egui::Ui;
use tickwood::catalog::{NodeKind, Origin};
use tickwood::program::{NodeInfo, Program, TermForm, TermId};
use tickwood::{AccessError, AgentMut, Catalog, Document};
use tickwood_editor::debug::{AgentList, AgentRow, Request, Transport, Trigger};
use tickwood_inspect::record::{History, Recording};

/// How many ticks of a watched agent are kept.
const KEPT_TICKS: usize = 2400;
/// How many agents are listed. The filter finds the others.
const LISTED: usize = 500;

/// When an edit reaches the agents.
#[derive(Clone, Copy, PartialEq)]
pub enum Edits {
    AtOnce,
    WhenSent,
    Never,
}

/// A behavior that a source has the text of.
pub struct OwnBehavior {
    /// Tells it from the role's other behaviors.
    pub key: u64,
    /// Each name and text: the main file, then those that it uses.
    pub files: Vec<(String, String)>,
    pub catalog: Catalog,
}

/// The agents that match a filter.
#[derive(Default)]
pub struct Listing {
    /// The first of them.
    pub rows: Vec<AgentRow>,
    pub total: usize,
}

/// Something that agents run in.
///
/// A `role` counts the behaviors that it runs side by side, such as the ants' and the colony's.
/// Each has one watched agent.
pub trait Source: std::any::Any {
    /// What the toolbar calls it.
    fn title(&self) -> String;

    fn edits(&self) -> Edits;

    fn roles(&self) -> usize {
        1
    }

    /// The game time of one tick.
    fn dt(&self) -> Duration;

    /// Makes a new tick.
    fn step(&mut self) {}

    /// Called on every frame, for a source that runs by itself.
    fn sync(&mut self, _context: &egui::Context, _transport: &mut Transport) {}

    /// Gives the role another behavior, or says why it keeps the old one.
    fn apply(&mut self, _role: usize, _document: &Document) -> Result<(), String> {
        Ok(())
    }

    /// Whether a role took a behavior that was sent to it, once that is known.
    fn verdict(&mut self) -> Option<(usize, Result<(), String>)> {
        None
    }

    /// The role's behavior as of `tick`, if the source has its own and its key is not `known`.
    fn own_behavior(
        &self,
        _role: usize,
        _tick: Option<u64>,
        _known: Option<u64>,
    ) -> Option<OwnBehavior> {
        None
    }

    /// Tells a source that runs by itself where to stop.
    fn set_breakpoints(&mut self, _role: usize, _breakpoints: &[(NodeInfo, Trigger)]) {}

    /// The nodes that it offers to the role, if it brings any.
    fn catalog(&self, _role: usize) -> Option<&Catalog> {
        None
    }

    fn recording(&self, role: usize) -> Option<&Recording>;

    /// The name of the role's watched agent.
    fn watched(&self, role: usize) -> Option<&str>;

    fn history(&self, role: usize) -> Option<&History> {
        self.recording(role)?.history(self.watched(role)?)
    }

    /// The agents that match the list's filter at `tick`.
    fn agents(&mut self, role: usize, list: &AgentList, tick: Option<u64>) -> Listing;

    fn watch(&mut self, _role: usize, _agent: &str) {}

    /// Changes the role's watched agent.
    fn request(&mut self, _role: usize, _request: Request) -> Result<(), String> {
        Ok(())
    }

    /// The height that its own panel would like, given its width. Without one, it takes what it needs.
    fn panel_height(&self, _width: f32) -> Option<f32> {
        None
    }

    /// Draws its own panel as of `tick`. Gives the role of an agent that the user has picked there.
    fn panel_ui(&mut self, ui: &mut Ui, role: usize, tick: Option<u64>) -> Option<usize>;
}

/// The game's nodes that a behavior uses, by name.
fn host_leaves(program: &Program) -> BTreeMap<String, NodeKind> {
    let nodes = program.nodes().filter(|node| node.origin() == Origin::Host);
    let terms = (0..).map_while(|index| program.term(TermId::new(index)));
    let asked = terms.filter_map(|term| match term.form() {
        TermForm::Condition(name) => Some((name.into(), NodeKind::Condition)),
        _ => None,
    });
    let mut leaves: BTreeMap<_, _> =
        nodes.map(|node| (node.name().into(), node.kind())).chain(asked).collect();
    leaves.retain(|_, kind| !matches!(kind, NodeKind::Composite | NodeKind::Decorator));
    leaves
}

fn perform(mut agent: AgentMut, request: Request) -> Result<(), AccessError> {
    match request {
        Request::Set(variable, value) => agent.set_variable(variable, value),
        Request::Send(event) => agent.send(&event),
        _ => Ok(()),
    }
}
