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
use std::sync::Arc;
use std::time::Duration;

use egui::Ui;
use tickwood::catalog::{NodeKind, Origin};
use tickwood::program::{Program, TermForm, TermId};
use tickwood::{AccessError, AgentMut, Catalog, Document};
use tickwood_editor::debug::{AgentList, AgentRow, Request, Transport, activity};
use tickwood_inspect::breakpoint::Breakpoint;
use tickwood_inspect::record::{History, Moment, Recording};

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

/// Whether a role took the behavior that was sent to it.
pub struct Verdict {
    pub role: usize,
    pub result: Result<(), String>,
}

/// A breakpoint that the source has noticed itself. The role now watches the agent that tripped it.
pub struct Tripped {
    pub role: usize,
    pub tick: u64,
    /// Whether it watched another before.
    pub is_other_agent: bool,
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

    /// Begins again, with the same behaviors and watched agents.
    fn restart(&mut self) -> Result<(), String> {
        Ok(())
    }

    /// Tells apart the runs whose ticks it gives, as their agents and ticks have the same names.
    fn run(&self) -> u64 {
        0
    }

    /// The behavior that the role runs. A recording gives that of `tick`.
    fn program(&self, role: usize, tick: Option<u64>) -> Option<&Arc<Program>>;

    /// Called on every frame, for a source that runs by itself.
    fn sync(&mut self, _context: &egui::Context, _transport: &mut Transport) {}

    /// Gives the role another behavior, or says why it keeps the old one.
    fn apply(&mut self, _role: usize, _document: &Document) -> Result<(), String> {
        Ok(())
    }

    /// Whether a role took a behavior that was sent to it, once that is known.
    fn verdict(&mut self) -> Option<Verdict> {
        None
    }

    /// Whether it has yet to learn what the role runs, as after an edit was sent.
    fn is_waiting(&self, _role: usize) -> bool {
        false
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

    /// Gives the breakpoints in the role's [program](Self::program), on every frame. The session
    /// looks for them in the watched agent's ticks, so this is for the others, and for a game.
    fn set_breakpoints(&mut self, _role: usize, _breakpoints: Vec<Breakpoint>) {}

    fn tripped(&mut self) -> Option<Tripped> {
        None
    }

    /// The nodes that it offers to the role, if it brings any.
    fn catalog(&self, _role: usize) -> Option<&Catalog> {
        None
    }

    fn recording(&self, role: usize) -> Option<&Recording>;

    /// The name of the role's watched agent.
    fn watched(&self, role: usize) -> Option<&str>;

    /// The watched agent's ticks.
    fn recorded(&self, role: usize) -> Option<&History> {
        self.recording(role)?.history(self.watched(role)?)
    }

    /// The watched agent as it stands, if it was picked in a pause and its last tick is not recorded.
    fn standing(&self, _role: usize) -> Option<&History> {
        None
    }

    /// What the canvas and the panels show.
    fn history(&self, role: usize) -> Option<&History> {
        self.standing(role).or_else(|| self.recorded(role))
    }

    /// The agents that match the list's filter at `tick`.
    fn agents(&mut self, role: usize, list: &AgentList, tick: Option<u64>) -> Listing;

    fn watch(&mut self, _role: usize, _agent: &str) {}

    /// Whether the agents that are shown are there to be changed.
    fn is_live(&self) -> bool {
        self.edits() != Edits::Never
    }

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

/// Whether it has the last of the `ticks` that have run.
fn is_up_to_date(history: Option<&History>, ticks: u64) -> bool {
    history.and_then(History::last).is_some_and(|last| last.number().saturating_add(1) >= ticks)
}

fn list_recorded(recording: &Recording, list: &AgentList, tick: Option<u64>) -> Listing {
    let mut listing = Listing::default();
    for history in recording.histories() {
        let moment = history.at_or_before(tick.unwrap_or(u64::MAX));
        let running = || moment.into_iter().flat_map(Moment::running);
        if list.matches(history.agent(), running()) {
            if listing.total < LISTED {
                let doing = activity(running(), moment.map(Moment::status));
                listing.rows.push(AgentRow::new(history.agent(), doing));
            }
            listing.total += 1;
        }
    }
    listing
}

fn perform(mut agent: AgentMut, request: Request) -> Result<(), AccessError> {
    match request {
        Request::Set(variable, value) => agent.set_variable(variable, value),
        Request::Send(event) => agent.send(&event),
        Request::SendWith(event, values) => agent.send_with(&*event, &values[..]),
        _ => Ok(()),
    }
}
