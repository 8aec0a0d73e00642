//! A running game, over its live link, and the timelines of those before it.

mod breakpoints;
mod connection;
mod group;
mod panel;
mod sync;
#[cfg(target_arch = "wasm32")]
mod web;

use std::sync::Arc;
use std::time::Duration;

use egui::Ui;
use tickwood::Document;
use tickwood::document::Expr;
use tickwood::program::Program;
use tickwood_editor::debug::{AgentList, Request, Transport};
use tickwood_inspect::breakpoint::Breakpoint;
use tickwood_inspect::record::{History, Recording};
use tickwood_link::{Client, File, RequestId};

use self::connection::Connection;
use self::group::Group;
use self::sync::View;
use super::{Edits, LISTED, Listing, OwnBehavior, Source, Tripped, Verdict, list_recorded};

/// The length of a tick, until the game has sent one.
const ASSUMED_DT: Duration = Duration::from_millis(50);

pub struct Game {
    connection: Connection,
    /// Empty while the link is not open.
    client: Client,
    /// In the order that they were first seen, so that roles keep their numbers.
    groups: Vec<Group>,
    /// How many games have been reached, and so the number of this run.
    reached: u64,
    /// The last runs that have ended, oldest first.
    ended: Vec<EndedRun>,
    /// The number of the one that is shown in place of the game.
    shown: Option<u64>,
    /// What the transport was last set up for.
    view: Option<View>,
    /// Why the game refused the last request, if it did.
    refusal: Option<String>,
    /// Whether the game was last told, or last said, that it is paused.
    game_paused: bool,
    /// The request to pause or resume that is not answered yet.
    pause_request: Option<RequestId>,
    is_stepping: bool,
    verdicts: Vec<Verdict>,
    tripped: Option<Tripped>,
}

struct EndedRun {
    number: u64,
    client: Client,
    /// By role.
    watched: Vec<Option<String>>,
}

impl Game {
    /// `address` may end in `?token=...`.
    pub fn connect(address: &str) -> Self {
        Self {
            connection: Connection::new(address),
            client: Client::new(),
            groups: Vec::new(),
            reached: 0,
            ended: Vec::new(),
            shown: None,
            view: None,
            refusal: None,
            game_paused: false,
            pause_request: None,
            is_stepping: false,
            verdicts: Vec::new(),
            tripped: None,
        }
    }

    /// As the user gave it, with any token.
    pub fn address(&self) -> &str {
        &self.connection.address
    }

    /// Whether a game has ever answered.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn was_reached(&self) -> bool {
        self.reached > 0
    }

    fn shown_run(&self) -> Option<&EndedRun> {
        self.ended.iter().find(|run| Some(run.number) == self.shown)
    }
}

/// The game finds used files by its own names, which a copy on this disk does not have.
fn move_to_folder_of(files: &mut [File], theirs: &File) {
    let folder =
        |name: &str| name.strip_suffix(crate::host::file_name(name)).unwrap_or_default().to_owned();
    let Some(mine) = files.first().map(|main| folder(&main.name)) else { return };
    for file in files {
        if let Some(rest) = file.name.strip_prefix(&mine) {
            file.name = folder(&theirs.name) + rest;
        }
    }
}

impl Source for Game {
    fn title(&self) -> String {
        self.connection.place().into()
    }

    fn edits(&self) -> Edits {
        if self.connection.is_open() { Edits::WhenSent } else { Edits::Never }
    }

    fn is_live(&self) -> bool {
        self.connection.is_open() && self.shown.is_none()
    }

    fn roles(&self) -> usize {
        self.groups.len()
    }

    fn dt(&self) -> Duration {
        let last = (0..self.groups.len()).find_map(|role| self.recorded(role)?.last());
        last.map_or(ASSUMED_DT, |moment| moment.dt())
    }

    fn step(&mut self) {
        if self.is_stepping && self.is_live() {
            self.client.step(1);
        }
    }

    fn restart(&mut self) -> Result<(), String> {
        if self.connection.is_open() {
            self.end_run();
        }
        self.connection = Connection::new(&self.connection.address);
        Ok(())
    }

    fn run(&self) -> u64 {
        self.shown.unwrap_or(self.reached)
    }

    fn program(&self, role: usize, _: Option<u64>) -> Option<&Arc<Program>> {
        self.groups.get(role)?.behavior.as_ref()?.program.as_ref()
    }

    fn sync(&mut self, context: &egui::Context, transport: &mut Transport) {
        self.keep_up(context, transport);
    }

    fn own_behavior(&self, role: usize, _: Option<u64>, known: Option<u64>) -> Option<OwnBehavior> {
        let sources = self.client.sources(&self.groups.get(role)?.name)?;
        // Each game counts its revisions from 1.
        let key = Some(self.reached << 32 ^ sources.revision).filter(|&it| Some(it) != known)?;
        let files = sources.files.iter().map(|file| (file.name.clone(), file.text.clone()));
        let catalog = sources.catalog().unwrap_or_default();
        Some(OwnBehavior { key, files: files.collect(), catalog })
    }

    fn apply(&mut self, role: usize, document: &Document) -> Result<(), String> {
        let group = self.groups.get_mut(role).filter(|_| self.connection.is_open());
        let group = group.ok_or("the game is not connected")?;
        let mut files = File::all_of(document);
        if let Some(theirs) = self.client.sources(&group.name).and_then(|it| it.files.first()) {
            move_to_folder_of(&mut files, theirs);
        }
        // The game knows breakpoints by their nodes' places, which the edit may change.
        group.holds_game = !group.breakpoints.is_empty();
        if group.holds_game && !self.game_paused {
            self.pause_request = Some(self.client.pause());
            self.game_paused = true;
        }
        group.push_request = Some(self.client.push(&group.name, files));
        // The ticks of a run that has ended would not show what comes of it.
        self.shown = None;
        Ok(())
    }

    fn verdict(&mut self) -> Option<Verdict> {
        self.verdicts.pop()
    }

    fn is_waiting(&self, role: usize) -> bool {
        self.groups.get(role).is_some_and(|group| group.is_waiting(&self.client))
    }

    fn set_breakpoints(&mut self, role: usize, breakpoints: Vec<Breakpoint>) {
        let group = self.groups.get_mut(role).filter(|it| !it.is_waiting(&self.client));
        let Some(group) = group else { return };
        group.holds_game = false;
        if let Some(program) = group.behavior.as_ref().and_then(|it| it.program.as_ref()) {
            group.breakpoints.set(&mut self.client, &group.name, program, &breakpoints);
        }
    }

    fn tripped(&mut self) -> Option<Tripped> {
        self.tripped.take()
    }

    fn recording(&self, role: usize) -> Option<&Recording> {
        let client = self.shown_run().map_or(&self.client, |run| &run.client);
        client.recording(&self.groups.get(role)?.name)
    }

    fn watched(&self, role: usize) -> Option<&str> {
        match self.shown_run() {
            Some(run) => run.watched.get(role)?.as_deref(),
            None => self.groups.get(role)?.watched.as_deref(),
        }
    }

    fn standing(&self, role: usize) -> Option<&History> {
        self.groups.get(role).filter(|_| self.is_live())?.standing()
    }

    fn agents(&mut self, role: usize, list: &AgentList, tick: Option<u64>) -> Listing {
        if !self.is_live() {
            return self
                .recording(role)
                .map(|it| list_recorded(it, list, tick))
                .unwrap_or_default();
        }
        let Some(group) = self.groups.get_mut(role) else { return Listing::default() };
        let filter =
            list.filter().strip_prefix(&format!("{}/", group.name)).unwrap_or(list.filter());
        group.list_request.get_or_insert_with(|| self.client.list(&group.name, filter, 0, LISTED));
        let info = group.info(&self.client).filter(|_| filter.is_empty());
        Listing { rows: group.rows.clone(), total: info.map_or(group.rows.len(), |it| it.agents) }
    }

    fn watch(&mut self, role: usize, agent: &str) {
        match self.ended.iter_mut().find(|run| Some(run.number) == self.shown) {
            Some(run) => {
                run.watched.get_mut(role).into_iter().for_each(|it| *it = Some(agent.into()))
            }
            None => self.groups[role].pick(&mut self.client, agent),
        }
    }

    fn request(&mut self, role: usize, request: Request) -> Result<(), String> {
        let history = self.history(role).filter(|_| self.is_live());
        let history = history.ok_or("the game is not connected")?;
        let agent = history.agent().to_owned();
        match request {
            Request::Set(id, value) => {
                let name = history
                    .last()
                    .and_then(|it| Some(it.program().variable(id)?.name().to_owned()));
                self.client.set(&agent, &name.unwrap_or_default(), &value.to_string());
            }
            Request::Send(event) => _ = self.client.send(&agent, &event),
            Request::SendWith(event, values) => {
                let args = values.into_iter().map(|value| Expr::literal(value).into());
                self.client.send(&agent, &Expr::call(event, args).to_string());
            }
            _ => {}
        }
        Ok(())
    }

    fn panel_ui(&mut self, ui: &mut Ui, role: usize, _: Option<u64>) -> Option<usize> {
        self.link_ui(ui, role)
    }
}
