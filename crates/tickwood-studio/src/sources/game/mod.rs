//! A running game, over its live link.

mod panel;
#[cfg(target_arch = "wasm32")]
mod web;

use std::time::Duration;

use egui::Ui;
use tickwood::Document;
use tickwood::catalog::NodeKind;
use tickwood::program::NodeInfo;
use tickwood_editor::debug::{AgentList, AgentRow, Request, Transport, Trigger};
use tickwood_inspect::record::Recording;
#[cfg(not(target_arch = "wasm32"))]
use tickwood_link::Socket;
use tickwood_link::{Breakpoint, Client, Event, File, On, Place, Refusal, Reply, RequestId};

#[cfg(target_arch = "wasm32")]
use self::web::Socket;
use super::{Edits, KEPT_TICKS, LISTED, Listing, OwnBehavior, Source};

/// How often the socket is looked at while nothing else asks for a frame, in seconds.
const POLL_PERIOD: f32 = 0.05;
/// The length of a tick, until the game has sent one.
const ASSUMED_DT: Duration = Duration::from_millis(50);

pub struct Game {
    /// As the user gave it, with any token.
    pub address: String,
    client: Client,
    socket: Socket,
    /// In the order that they were first seen, so that roles keep their numbers.
    groups: Vec<Group>,
    /// Why the link is over.
    ended: Option<String>,
    /// Why the game refused the last request, if it did.
    refusal: Option<String>,
    /// Whether the game was last told, or last said, that it is paused.
    game_paused: bool,
    /// The request to pause or resume that is not answered yet.
    pause_request: Option<RequestId>,
    is_stepping: bool,
    verdicts: Vec<(usize, Result<(), String>)>,
}

#[derive(Default)]
struct Group {
    name: String,
    watched: Option<String>,
    /// The unanswered requests for its first agent, for a list, and to replace its behavior.
    first_agent_request: Option<RequestId>,
    list_request: Option<RequestId>,
    push_request: Option<RequestId>,
    rows: Vec<AgentRow>,
    breakpoints: Vec<Breakpoint>,
}

impl Game {
    /// `address` may end in `?token=...`.
    pub fn connect(address: &str) -> Self {
        let (place, client) = match address.split_once("?token=") {
            Some((place, token)) => (place, Client::new().with_token(token)),
            None => (address, Client::new()),
        };
        let client = client.with_history(KEPT_TICKS);
        let socket = Socket::connect(place);
        Self {
            address: address.into(),
            client,
            socket,
            groups: Vec::new(),
            ended: None,
            refusal: None,
            game_paused: false,
            pause_request: None,
            is_stepping: false,
            verdicts: Vec::new(),
        }
    }

    fn place(&self) -> &str {
        self.address.split('?').next().unwrap_or_default()
    }

    /// Takes note of new groups, and looks for an agent to watch in each.
    fn add_new_groups(&mut self) {
        for info in self.client.state().map(|state| state.groups.clone()).unwrap_or_default() {
            if self.groups.iter().all(|group| group.name != info.name) {
                self.groups.push(Group { name: info.name.clone(), ..Group::default() });
            }
            let unwatched = |it: &&mut Group| {
                it.name == info.name && it.watched.is_none() && it.first_agent_request.is_none()
            };
            if let Some(group) = self.groups.iter_mut().find(unwatched).filter(|_| info.agents > 0)
            {
                group.first_agent_request = Some(self.client.list(&group.name, "", 0, 1));
            }
        }
    }

    fn take_answer(&mut self, id: RequestId, answer: Result<Reply, Refusal>) {
        let settles = |request: &mut Option<RequestId>| request.take_if(|it| *it == id).is_some();
        settles(&mut self.pause_request);
        let agents = if let Ok(Reply::Page(page)) = &answer { &page.agents[..] } else { &[] };
        for (role, group) in self.groups.iter_mut().enumerate() {
            if settles(&mut group.push_request) {
                return self.verdicts.push((role, answer.map(drop).map_err(refusal_message)));
            } else if settles(&mut group.list_request) {
                group.rows = agents.iter().map(|it| AgentRow::new(&it.agent, &it.doing)).collect();
            } else if settles(&mut group.first_agent_request)
                && let Some(first) = agents.first()
            {
                self.client.watch(&first.agent);
                group.watched = Some(first.agent.clone());
            }
        }
        self.refusal = answer.err().map(refusal_message);
    }

    /// The game stands still while the studio does or shows the past, and the other way round.
    fn sync_pause(&mut self, transport: &mut Transport) {
        let Some(paused) = self.client.state().map(|state| state.paused) else { return };
        let wanted = transport.is_paused() || transport.past_tick().is_some();
        if wanted != self.game_paused {
            self.pause_request =
                Some(if wanted { self.client.pause() } else { self.client.resume() });
            self.game_paused = wanted;
        } else if self.pause_request.is_none() && paused != self.game_paused {
            transport.go_to(None);
            transport.set_paused(paused);
            self.game_paused = paused;
        }
        self.is_stepping = transport.is_paused();
    }
}

fn refusal_message(refusal: Refusal) -> String {
    refusal.problems.first().map_or(&refusal.message, |problem| &problem.message).clone()
}

impl Source for Game {
    fn title(&self) -> String {
        self.place().into()
    }

    fn edits(&self) -> Edits {
        if self.ended.is_some() { Edits::Never } else { Edits::WhenSent }
    }

    fn roles(&self) -> usize {
        self.groups.len()
    }

    fn dt(&self) -> Duration {
        let last = (0..self.groups.len()).find_map(|role| self.history(role)?.last());
        last.map_or(ASSUMED_DT, |moment| moment.dt())
    }

    fn step(&mut self) {
        if self.is_stepping {
            self.client.step(1);
        }
    }

    fn sync(&mut self, context: &egui::Context, transport: &mut Transport) {
        if self.ended.is_some() {
            return;
        }
        context.request_repaint_after_secs(POLL_PERIOD);
        if let Err(error) = self.socket.exchange(&mut self.client) {
            self.ended = Some(error.to_string());
            return transport.stop("Not connected");
        }
        while let Some(event) = self.client.event() {
            if let Event::Answered(id, answer) = event {
                self.take_answer(id, answer);
            }
        }
        self.add_new_groups();
        self.sync_pause(transport);
    }

    fn own_behavior(&self, role: usize, _: Option<u64>, known: Option<u64>) -> Option<OwnBehavior> {
        let sources = self
            .client
            .sources(&self.groups.get(role)?.name)
            .filter(|it| Some(it.revision) != known)?;
        let files = sources.files.iter().map(|file| (file.name.clone(), file.text.clone()));
        Some(OwnBehavior {
            key: sources.revision,
            files: files.collect(),
            catalog: sources.catalog().unwrap_or_default(),
        })
    }

    fn apply(&mut self, role: usize, document: &Document) -> Result<(), String> {
        let group = self
            .groups
            .get_mut(role)
            .filter(|_| self.ended.is_none())
            .ok_or("the game is not connected")?;
        let mut files = File::all_of(document);
        // The game finds used files by its own names, which a copy on this disk does not have.
        let theirs = self.client.sources(&group.name).and_then(|it| it.files.first());
        if let Some((theirs, mine)) = theirs.zip(files.first().cloned()) {
            let folder = |name: &str| {
                name.strip_suffix(crate::host::file_name(name)).unwrap_or_default().to_owned()
            };
            for file in &mut files {
                if let Some(rest) = file.name.strip_prefix(&folder(&mine.name)) {
                    file.name = folder(&theirs.name) + rest;
                }
            }
        }
        group.push_request = Some(self.client.push(&group.name, files));
        Ok(())
    }

    fn verdict(&mut self) -> Option<(usize, Result<(), String>)> {
        self.verdicts.pop()
    }

    /// The game stops on the very tick for the breakpoints that it understands as the studio does.
    /// For the others the studio pauses it a moment later, and shows the tick that mattered.
    fn set_breakpoints(&mut self, role: usize, breakpoints: &[(NodeInfo, Trigger)]) {
        let Some(group) = self.groups.get_mut(role) else { return };
        let convert = |&(node, trigger): &(NodeInfo, Trigger)| {
            let on = match (trigger, node.kind()) {
                (Trigger::Halt, _) => On::Halt,
                (Trigger::Start, NodeKind::State) => On::Enter,
                (Trigger::Start, NodeKind::Action) => On::Start,
                _ => return None,
            };
            let machine = node.parent().filter(|_| node.kind() == NodeKind::State);
            let state = machine.and_then(|it| it.children().position(|it| it.id() == node.id()));
            let (tree, index) = node.written_at();
            Some(Breakpoint::new(&group.name, Place::written(tree, index, state), on))
        };
        let wanted: Vec<_> = breakpoints.iter().filter_map(convert).collect();
        for gone in group.breakpoints.iter().filter(|it| !wanted.contains(it)) {
            self.client.remove_breakpoint(gone.clone());
        }
        for new in wanted.iter().filter(|it| !group.breakpoints.contains(it)) {
            self.client.add_breakpoint(new.clone());
        }
        group.breakpoints = wanted;
    }

    fn recording(&self, role: usize) -> Option<&Recording> {
        self.client.recording(&self.groups.get(role)?.name)
    }

    fn watched(&self, role: usize) -> Option<&str> {
        self.groups.get(role)?.watched.as_deref()
    }

    fn agents(&mut self, role: usize, list: &AgentList, _: Option<u64>) -> Listing {
        let Some(group) = self.groups.get_mut(role) else { return Listing::default() };
        let filter =
            list.filter().strip_prefix(&format!("{}/", group.name)).unwrap_or(list.filter());
        group.list_request.get_or_insert_with(|| self.client.list(&group.name, filter, 0, LISTED));
        let info = self
            .client
            .state()
            .and_then(|state| state.groups.iter().find(|it| it.name == group.name));
        let total = info.filter(|_| filter.is_empty()).map_or(group.rows.len(), |it| it.agents);
        Listing { rows: group.rows.clone(), total }
    }

    fn watch(&mut self, role: usize, agent: &str) {
        if let Some(old) =
            self.groups[role].watched.replace(agent.into()).filter(|old| old != agent)
        {
            self.client.unwatch(&old);
        }
        self.client.watch(agent);
    }

    fn request(&mut self, role: usize, request: Request) -> Result<(), String> {
        let history = self
            .history(role)
            .filter(|_| self.ended.is_none())
            .ok_or("the game is not connected")?;
        let agent = history.agent().to_owned();
        match request {
            Request::Set(id, value) => {
                let name = history
                    .last()
                    .and_then(|it| Some(it.program().variable(id)?.name().to_owned()));
                self.client.set(&agent, &name.unwrap_or_default(), &value.to_string());
            }
            Request::Send(event) => _ = self.client.send(&agent, &event),
            _ => {}
        }
        Ok(())
    }

    fn panel_ui(&mut self, ui: &mut Ui, role: usize, _: Option<u64>) -> Option<usize> {
        self.link_ui(ui, role)
    }
}
