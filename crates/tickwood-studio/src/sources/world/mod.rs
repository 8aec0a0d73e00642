//! One of the built-in worlds, running in the studio.

mod history;
mod painter;
mod plot;
mod view;

use std::time::Duration;

use egui::Ui;
use tickwood::catalog::Origin;
use tickwood::document::Item;
use tickwood::{AgentId, Catalog, Document, Severity};
use tickwood_editor::debug::{AgentList, AgentRow, Request, activity};
use tickwood_inspect::record::{Recorder, Recording};
use tickwood_worlds::{Kind, Member, Settings, Watch, World, WorldError};

use self::history::FrameHistory;
use self::plot::Plot;
use self::view::View;
use super::{Edits, KEPT_TICKS, LISTED, Listing, Source, perform};
use crate::files::first_message;

/// How many agents of a group are recorded: the watched one, and those watched before it.
const RECORDED: usize = 8;

pub struct LiveWorld {
    pub kind: &'static Kind,
    pub world: Box<dyn World>,
    /// The ticks after which a behavior was replaced.
    pub edits: Vec<u64>,
    /// One for each group.
    watchlists: Vec<Watchlist>,
    frames: FrameHistory,
    plot: Plot,
    view: View,
}

/// Who is watched in one group.
struct Watchlist {
    recorder: Recorder,
    /// The watched agent comes first.
    recorded: Vec<AgentId>,
    name: Option<String>,
    /// Whether the user picked it. If not, another takes its place when it dies.
    is_chosen: bool,
}

/// Whether the document is written for a game that offers `catalog`.
pub fn fits(document: &Document, catalog: &Catalog) -> bool {
    let offered = |name: &str| catalog.get(name).is_some_and(|it| it.origin == Origin::Host);
    let mut items = document.files().flat_map(|file| &file.items);
    document.trees().flat_map(|tree| tree.nodes()).any(|node| offered(&node.name))
        && items.all(|item| !matches!(item, Item::Declaration(it) if !offered(&it.name)))
        && tickwood::check(document, catalog).iter().all(|it| it.severity() != Severity::Error)
}

impl LiveWorld {
    pub fn new(kind: &'static Kind, settings: &Settings) -> Result<Self, WorldError> {
        let world = kind.create(settings)?;
        let watchlists = (0..).map_while(|group| world.group(group)).map(|group| {
            let mut recorder = Recorder::ring(group.catalog(), KEPT_TICKS);
            recorder.group(group.name());
            let recorded = group.ids().take(RECORDED).collect();
            Watchlist { recorder, recorded, name: None, is_chosen: false }
        });
        let watchlists = watchlists.collect();
        let plot = Plot::new(&*world);
        let mut live = Self {
            kind,
            world,
            edits: Vec::new(),
            watchlists,
            frames: FrameHistory::default(),
            plot,
            view: View::default(),
        };
        live.replace_dead_agents();
        live.frames.capture(&*live.world);
        Ok(live)
    }

    fn name(&self, Member { group, id }: Member) -> String {
        format!("{}/{id}", self.kind.groups()[group])
    }

    fn member(&self, group: usize) -> Option<Member> {
        Some(Member { group, id: *self.watchlists[group].recorded.first()? })
    }

    fn follow(&mut self, member: Member, is_chosen: bool) {
        let name = self.name(member);
        let watchlist = &mut self.watchlists[member.group];
        watchlist.recorded.retain(|&id| id != member.id);
        watchlist.recorded.insert(0, member.id);
        watchlist.recorded.truncate(RECORDED);
        watchlist.name = Some(name);
        watchlist.is_chosen = is_chosen;
    }

    fn is_alive(&self, member: Member) -> bool {
        self.world.group(member.group).is_some_and(|group| group.agent(member.id).is_ok())
    }

    fn replace_dead_agents(&mut self) {
        for group in 0..self.watchlists.len() {
            let watchlist = &self.watchlists[group];
            let ids = watchlist
                .recorded
                .iter()
                .copied()
                .chain(self.world.group(group).into_iter().flat_map(|it| it.ids()));
            let alive = ids.map(|id| Member { group, id }).find(|&member| self.is_alive(member));
            if let Some(member) = alive.filter(|_| !watchlist.is_chosen) {
                self.follow(member, false);
            }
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
        let watchlists = self.watchlists.iter_mut().enumerate();
        let watches = watchlists
            .map(|(group, it)| Watch::new(group, &it.recorded, it.recorder.set_tick(tick)));
        self.world.step_observed(&mut watches.collect::<Vec<_>>());
        let recorded = self.watchlists.iter().enumerate().flat_map(|(group, watchlist)| {
            watchlist.recorded.iter().map(move |&id| Member { group, id })
        });
        self.frames.note_places(&*self.world, recorded);
        self.plot.sample(&*self.world);
        self.replace_dead_agents();
    }

    fn apply(&mut self, role: usize, document: &Document) -> Result<(), String> {
        let replaced = self.world.replace(role, document);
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
        found.into_iter().for_each(|member| self.follow(member, true));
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
        self.follow(picked?, true);
        picked.map(|member| member.group)
    }
}
