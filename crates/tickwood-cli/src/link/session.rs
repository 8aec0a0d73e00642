//! The connection, and the one agent that is watched over it.

use std::time::{Duration, Instant};

use tickwood_inspect::record::{History, Moment};
use tickwood_link::{Client, Event, Page, Reply, RequestId, Socket, State};

use crate::error::{Error, Result};

pub const POLL: Duration = Duration::from_millis(5);

pub struct Session {
    pub client: Client,
    socket: Socket,
    /// Why the link is over, if it is.
    pub ended: Option<tickwood_link::LinkError>,
    /// How long a request waits for its answer.
    pub timeout: Duration,
    pub agent: String,
    /// The past tick that is shown in place of the last.
    pub looking_at: Option<u64>,
    /// The filter of the last `list`, and where its next page begins.
    pub listing: Option<(String, usize)>,
    /// Hits and skips that the user has not been told of.
    pub unreported: Vec<Event>,
}

impl Session {
    pub fn connect(address: &str, token: Option<String>) -> Result<Self> {
        let client = token.iter().fold(Client::new(), |client, token| client.with_token(token));
        let mut session = Self {
            client,
            socket: Socket::connect(address),
            ended: None,
            timeout: Duration::from_secs(60),
            agent: String::new(),
            looking_at: None,
            listing: None,
            unreported: Vec::new(),
        };
        session.wait_for(|it| it.client.state().map(drop))?;
        Ok(session)
    }

    /// Takes in what has come, and says whether anything did.
    pub fn exchange(&mut self) -> bool {
        let was_open = self.ended.is_none();
        let came = self.socket.exchange(&mut self.client);
        self.ended = came.clone().err();
        self.unreported.extend(std::iter::from_fn(|| self.client.event()));
        came.unwrap_or(was_open)
    }

    fn wait_for<T>(&mut self, mut done: impl FnMut(&mut Self) -> Option<T>) -> Result<T> {
        let began = Instant::now();
        while began.elapsed() < self.timeout {
            self.exchange();
            if let Some(done) = done(self) {
                return Ok(done);
            }
            self.ended.clone().map_or(Ok(()), Err)?;
            std::thread::sleep(POLL);
        }
        Err(Error::input("the game has not answered; is it calling `Link::serve`?"))
    }

    /// Makes a request, which is given the agent's name, and waits for its answer.
    pub fn ask(&mut self, request: impl FnOnce(&mut Client, &str) -> RequestId) -> Result<Reply> {
        let asked = request(&mut self.client, &self.agent);
        let answer = self.wait_for(|session| {
            let mut answers =
                session.unreported.extract_if(.., |it| matches!(it, Event::Answered(..)));
            answers.find_map(|event| match event {
                Event::Answered(id, answer) if id == asked => Some(answer),
                _ => None,
            })
        });
        answer?.map_err(Error::input)
    }

    pub fn list(&mut self, group: &str, filter: &str, from: usize, limit: usize) -> Result<Page> {
        match self.ask(|client, _| client.list(group, filter, from, limit))? {
            Reply::Page(page) => Ok(page),
            _ => Err(Error::input("the game sent no list")),
        }
    }

    /// Turns to an agent, an id in the current group, a group's first agent, or the first there is.
    pub fn watch(&mut self, wanted: Option<&str>) -> Result {
        let state = self.state();
        let first = state.groups.iter().find(|group| group.agents > 0).map(|it| it.name.as_str());
        let group = Some(self.group()).filter(|it| !it.is_empty()).or(first).map(str::to_owned);
        let group = group.ok_or_else(|| Error::input("the game has no agents"))?;
        let is_group = |name| state.groups.iter().any(|group| group.name == name);
        let agent = match wanted.unwrap_or(&group) {
            name if name.contains('/') && !is_group(name) => name.to_owned(),
            id if id.starts_with(|c: char| c.is_ascii_digit()) && !is_group(id) => {
                format!("{group}/{id}")
            }
            group => {
                let empty = || Error::input(format!("the group `{group}` has no agents"));
                self.list(group, "", 0, 1)?.agents.pop().ok_or_else(empty)?.agent
            }
        };
        // The game's spelling of the name is the one that its ticks carry.
        let agent = match self.ask(|client, _| client.get(&agent))? {
            Reply::Agent(state) => state.info.agent,
            _ => agent,
        };
        self.ask(|client, _| client.watch(&agent))?;
        let old = std::mem::replace(&mut self.agent, agent);
        if !old.is_empty() && old != self.agent {
            self.ask(|client, _| client.unwatch(&old))?;
        }
        self.looking_at = None;
        Ok(())
    }

    pub fn state(&self) -> &State {
        self.client.state().expect("connecting waits for a state")
    }

    pub fn stands_still(&self) -> bool {
        self.state().paused && self.state().steps == 0
    }

    pub fn agent_has_gone(&self) -> bool {
        !self.state().watched.contains(&self.agent)
    }

    pub fn group(&self) -> &str {
        self.agent.rsplit_once('/').map_or("", |(group, _)| group)
    }

    pub fn history(&self) -> Option<&History> {
        self.client.history(&self.agent)
    }

    /// The tick that is shown.
    pub fn moment(&self) -> Result<(&History, &Moment)> {
        let shown = self.history().and_then(|history| {
            Some((history, history.at_or_before(self.looking_at.unwrap_or(u64::MAX))?))
        });
        shown.ok_or_else(|| Error::input("no tick of this agent has come yet; try `step`"))
    }
}
