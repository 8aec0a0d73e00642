//! One of the built-in worlds, running in the studio.

mod history;
mod painter;
mod plot;
mod view;
mod watchlist;

use std::sync::Arc;
use std::time::Duration;

use egui::Ui;
use tickwood::catalog::Origin;
use tickwood::document::Item;
use tickwood::program::Program;
use tickwood::{Catalog, Document, Severity};
use tickwood_editor::debug::{AgentList, AgentRow, Request, activity};
use tickwood_inspect::breakpoint::Breakpoint;
use tickwood_inspect::record::{History, Recording};
use tickwood_worlds::{Kind, Member, Settings, Watch, World, WorldError};

use self::history::FrameHistory;
use self::plot::Plot;
use self::view::View;
use self::watchlist::Watchlist;
use super::{Edits, LISTED, Listing, Source, Tripped, perform};
use crate::files::first_message;

pub struct LiveWorld {
    pub kind: &'static Kind,
    pub world: Box<dyn World>,
    /// The ticks after which a behavior was replaced.
    pub edits: Vec<u64>,
    settings: Settings,
    /// How often it has been restarted.
    restarts: u64,
    tripped: Option<Tripped>,
    /// One for each group.
    watchlists: Vec<Watchlist>,
    frames: FrameHistory,
    plot: Plot,
    view: View,
}

/// Whether the document is written for a game that offers `catalog`.
pub fn fits(document: &Document, catalog: &Catalog) -> bool {
    let offered = |name: &str| catalog.get(name).is_some_and(|it| it.origin == Origin::Host);
    let mut items = document.files().flat_map(|file| &file.items);
    // A variant may have nothing but overrides of its own.
    let trees = document.files().flat_map(Document::trees);
    document.entry().is_some()
        && trees.flat_map(|tree| tree.nodes()).any(|node| offered(&node.name))
        && items.all(|item| !matches!(item, Item::Declaration(it) if !offered(&it.name)))
        && tickwood::check(document, catalog).iter().all(|it| it.severity() != Severity::Error)
}

impl LiveWorld {
    pub fn new(kind: &'static Kind, settings: &Settings) -> Result<Self, WorldError> {
        let world = kind.create(settings)?;
        let watchlists = (0..).map_while(|group| world.group(group)).map(Watchlist::new).collect();
        let plot = Plot::new(&*world);
        let mut live = Self {
            kind,
            world,
            edits: Vec::new(),
            settings: settings.clone(),
            restarts: 0,
            tripped: None,
            watchlists,
            frames: FrameHistory::default(),
            plot,
            view: View::default(),
        };
        live.follow_births_and_deaths();
        live.frames.capture(&*live.world);
        Ok(live)
    }

    fn name(&self, Member { group, id }: Member) -> String {
        format!("{}/{id}", self.kind.groups()[group])
    }

    fn member(&self, group: usize) -> Option<Member> {
        Some(Member { group, id: self.watchlists[group].watched()? })
    }

    /// Watches an agent that the user has picked.
    fn pick(&mut self, member: Member) {
        if let Some(group) = self.world.group(member.group) {
            self.watchlists[member.group].pick(group, member.id, self.world.ticks());
        }
    }

    fn is_alive(&self, member: Member) -> bool {
        self.world.group(member.group).is_some_and(|group| group.agent(member.id).is_ok())
    }

    fn follow_births_and_deaths(&mut self) {
        for (group, watchlist) in self.watchlists.iter_mut().enumerate() {
            self.world.group(group).into_iter().for_each(|it| watchlist.follow_group(it));
        }
    }
}

impl Source for LiveWorld {
    fn title(&self) -> String {
        crate::capitalized(self.kind.name())
    }

    fn edits(&self) -> Edits {
        Edits::AtOnce
    }

    fn roles(&self) -> usize {
        self.watchlists.len()
    }

    fn dt(&self) -> Duration {
        self.world.dt()
    }

    fn step(&mut self) {
        let tick = self.world.ticks();
        let groups = (0..).map_while(|group| self.world.group(group));
        let observed: Vec<_> = self
            .watchlists
            .iter_mut()
            .zip(groups)
            .map(|(it, group)| it.prepare(group, tick))
            .collect();
        let watchlists = self.watchlists.iter_mut().zip(&observed).enumerate();
        let watches = watchlists.map(|(group, (it, agents))| Watch::new(group, agents, it));
        self.world.step_observed(&mut watches.collect::<Vec<_>>());
        for (role, watchlist) in self.watchlists.iter_mut().enumerate() {
            if self.tripped.is_none() && watchlist.watch_the_one_that_tripped() {
                self.tripped = Some(Tripped { role, tick, is_other_agent: true });
            }
        }
        let recorded = self.watchlists.iter().enumerate().flat_map(|(group, watchlist)| {
            watchlist.recorded.iter().map(move |&id| Member { group, id })
        });
        self.frames.note_places(&*self.world, recorded);
        self.plot.sample(&*self.world);
        self.follow_births_and_deaths();
    }

    fn restart(&mut self) -> Result<(), String> {
        let failed = |why: WorldError| format!("The {} cannot start: {why}", self.kind.name());
        let mut next = Self::new(self.kind, &self.settings).map_err(failed)?;
        for (role, group) in (0..).map_while(|group| self.world.group(group)).enumerate() {
            next.world.replace(role, group.document()).map_err(failed)?;
            next.watchlists[role].wait_for(self.watchlists[role].chosen());
        }
        next.follow_births_and_deaths();
        next.restarts = self.restarts + 1;
        next.view.close_up = self.view.close_up;
        *self = next;
        Ok(())
    }

    fn run(&self) -> u64 {
        self.restarts
    }

    fn program(&self, role: usize, _: Option<u64>) -> Option<&Arc<Program>> {
        Some(self.world.group(role)?.program())
    }

    fn set_breakpoints(&mut self, role: usize, breakpoints: Vec<Breakpoint>) {
        self.watchlists[role].breakpoints = breakpoints;
    }

    fn tripped(&mut self) -> Option<Tripped> {
        self.tripped.take()
    }

    fn standing(&self, role: usize) -> Option<&History> {
        self.watchlists[role].standing.as_ref()
    }

    fn apply(&mut self, role: usize, document: &Document) -> Result<(), String> {
        let replaced = self.world.replace(role, document);
        if replaced.is_ok() {
            self.watchlists[role].forget_last_tick();
        }
        self.edits.extend(Some(self.world.ticks()).filter(|&tick| tick > 0 && replaced.is_ok()));
        replaced.map(drop).map_err(|error| match error {
            WorldError::Behavior(error) => first_message(&error),
            error => error.to_string(),
        })
    }

    fn catalog(&self, role: usize) -> Option<&Catalog> {
        Some(self.world.group(role)?.catalog())
    }

    fn recording(&self, role: usize) -> Option<&Recording> {
        Some(self.watchlists[role].recorder.sink())
    }

    fn watched(&self, role: usize) -> Option<&str> {
        self.watchlists[role].name.as_deref()
    }

    fn agents(&mut self, role: usize, list: &AgentList, _: Option<u64>) -> Listing {
        let Some(group) = self.world.group(role) else { return Listing::default() };
        let agents = group
            .ids()
            .filter_map(|id| Some((self.name(Member { group: role, id }), group.agent(id).ok()?)));
        let mut found = agents.filter(|(name, agent)| list.matches(name, agent.running()));
        let rows = found.by_ref().take(LISTED);
        let rows: Vec<_> = rows
            .map(|(name, it)| AgentRow::new(name, activity(it.running(), it.status())))
            .collect();
        let total = if list.filter().is_empty() { group.len() } else { rows.len() + found.count() };
        Listing { rows, total }
    }

    fn watch(&mut self, role: usize, agent: &str) {
        let ids = self.world.group(role).into_iter().flat_map(|group| group.ids());
        let found = ids.map(|id| Member { group: role, id }).find(|&it| self.name(it) == agent);
        found.into_iter().for_each(|member| self.pick(member));
    }

    fn request(&mut self, role: usize, request: Request) -> Result<(), String> {
        let (member, group) =
            self.member(role).zip(self.world.group_mut(role)).ok_or("no agent is watched")?;
        group.agent_mut(member.id).and_then(|it| perform(it, request)).map_err(|it| it.to_string())
    }

    fn panel_height(&self, width: f32) -> Option<f32> {
        let [across, down] = self.frames.at(u64::MAX)?.picture.size;
        Some(width * down / across + 28.0 + Plot::HEIGHT)
    }

    fn panel_ui(&mut self, ui: &mut Ui, role: usize, tick: Option<u64>) -> Option<usize> {
        // Pictures and figures go by how many ticks have run.
        let tick = tick.map(|tick| tick.saturating_add(1));
        let picked = self.view_ui(ui, role, tick, ui.available_height() - Plot::HEIGHT - 6.0);
        self.plot.ui(ui, tick, &self.edits);
        self.pick(picked?);
        picked.map(|member| member.group)
    }
}
