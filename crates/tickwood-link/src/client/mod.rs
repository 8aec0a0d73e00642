//! A tool's end of the link, without the connection.

mod requests;
#[cfg(feature = "socket")]
mod socket;

use std::collections::{BTreeMap, VecDeque};

use tickwood_inspect::record::{Entry, History, RecordError, Recording};

#[cfg(feature = "socket")]
pub use socket::Socket;

use crate::protocol::{self, Greeting, Message, Numbered, REQUEST_BYTES, Request, Search};
use crate::{Hit, LinkError, PROTOCOL_VERSION, Page, Refusal, Reply, Sources, State};

/// The oldest events go when this many wait, so a tool need not ask for them.
const EVENTS: usize = 1024;

/// Tells which request an [`Event::Answered`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RequestId(u64);

/// Something that a tool may want to tell its user.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The game answered a request. [`Client::state`] already shows its effect.
    Answered(RequestId, Result<Reply, Refusal>),
    /// A breakpoint paused the game. The tick in which it did is in the history.
    Hit(Hit),
    /// This client fell behind, so the game left out some ticks.
    Skipped,
}

/// Makes requests, and keeps what the game has told. It does no input or output: send each text
/// from [`outgoing`](Self::outgoing) over a WebSocket, and pass each that comes back to
/// [`receive`](Self::receive). A native tool's `Socket` does both.
///
/// ```
/// use tickwood_link::Client;
///
/// let mut client = Client::new();
/// client.watch("ants/7");
/// assert_eq!(client.outgoing().unwrap(), r#"{"type":"hello","version":1}"#);
/// assert_eq!(client.outgoing().unwrap(), r#"{"id":1,"type":"watch","agent":"ants/7"}"#);
///
/// client.receive(r#"{"type":"welcome","version":1}"#)?;
/// assert!(client.history("ants/7").is_none(), "no tick has come yet");
/// # Ok::<(), tickwood_link::LinkError>(())
/// ```
pub struct Client {
    greeting: Option<Greeting>,
    outgoing: VecDeque<String>,
    events: VecDeque<Event>,
    last_id: u64,
    /// The requests that are not simply passed on when answered.
    pending: BTreeMap<u64, Pending>,
    history_ticks: usize,
    state: Option<State>,
    page: Option<Page>,
    page_id: u64,
    sources: BTreeMap<String, Sources>,
    /// One for each group, since each numbers its behaviors from 0.
    recordings: BTreeMap<String, Recording>,
}

enum Pending {
    /// The client's own request for a group's files.
    Sources,
    /// A search, which takes many requests in a large group, and what it has found.
    List(Search, Page),
}

impl Client {
    /// A client for one connection. It keeps the last 3,600 ticks of each agent.
    pub fn new() -> Self {
        Self {
            greeting: Some(Greeting::Hello { version: PROTOCOL_VERSION, token: None }),
            outgoing: VecDeque::new(),
            events: VecDeque::new(),
            last_id: 0,
            pending: BTreeMap::new(),
            history_ticks: 3600,
            state: None,
            page: None,
            page_id: 0,
            sources: BTreeMap::new(),
            recordings: BTreeMap::new(),
        }
    }

    /// Gives the token that the game asks for.
    pub fn with_token(mut self, token: &str) -> Self {
        let token = Some(token.into());
        self.greeting = Some(Greeting::Hello { version: PROTOCOL_VERSION, token });
        self
    }

    /// Keeps this many ticks of each agent.
    pub fn with_history(mut self, ticks: usize) -> Self {
        self.history_ticks = ticks;
        self
    }

    /// The next text to send.
    pub fn outgoing(&mut self) -> Option<String> {
        self.greeting.take().map(|it| protocol::to_text(&it)).or_else(|| self.outgoing.pop_front())
    }

    /// Takes in one text from the game. After an error the link is over.
    pub fn receive(&mut self, text: &str) -> Result<(), LinkError> {
        match serde_json::from_str(text).map_err(|it| LinkError::Unreadable(it.to_string()))? {
            Message::Welcome { version: PROTOCOL_VERSION } | Message::Unknown => {}
            Message::Welcome { version } => {
                return Err(LinkError::Unreadable(format!(
                    "it speaks version {version} of the protocol, not {PROTOCOL_VERSION}"
                )));
            }
            Message::Goodbye(refusal) => return Err(LinkError::Refused(refusal)),
            Message::State(state) => self.take_state(state),
            Message::Reply { id, reply } => self.take_answer(id, Ok(reply)),
            Message::Refusal { id, refusal } => self.take_answer(id, Err(refusal)),
            Message::Entries { group, entries } => return self.take_entries(group, entries),
            Message::Skipped => self.tell(Event::Skipped),
        }
        Ok(())
    }

    /// The next thing that has happened.
    pub fn event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// How the game stands, once it has said.
    pub fn state(&self) -> Option<&State> {
        self.state.as_ref()
    }

    /// The last page that [`list`](Self::list) completed.
    pub fn page(&self) -> Option<&Page> {
        self.page.as_ref()
    }

    /// A group's behavior. The client fetches it, and again whenever it is replaced.
    pub fn sources(&self, group: &str) -> Option<&Sources> {
        self.sources.get(group)
    }

    /// The ticks of an agent that is or was watched.
    pub fn history(&self, agent: &str) -> Option<&History> {
        self.recording(protocol::group_of(agent))?.history(agent)
    }

    /// The histories of a group's agents, to save as a file.
    pub fn recording(&self, group: &str) -> Option<&Recording> {
        self.recordings.get(group)
    }

    fn take_state(&mut self, state: State) {
        let old = self.state.take().unwrap_or_default();
        for group in &state.groups {
            if !old.groups.iter().any(|it| it.name == group.name && it.revision == group.revision) {
                let RequestId(id) = self.ask(Request::Sources { group: group.name.clone() });
                self.pending.insert(id, Pending::Sources);
            }
        }
        if let Some(hit) = state.hit.clone().filter(|hit| old.hit.as_ref() != Some(hit)) {
            self.tell(Event::Hit(hit));
        }
        self.state = Some(state);
    }

    fn take_answer(&mut self, id: u64, answer: Result<Reply, Refusal>) {
        match (self.pending.remove(&id), answer) {
            (Some(Pending::Sources), Ok(Reply::Sources(sources))) => {
                self.sources.insert(sources.group.clone(), sources);
            }
            (Some(Pending::Sources), _) => {}
            (Some(Pending::List(search, found)), Ok(Reply::Page(more))) => {
                self.go_on_listing(id, search, found, more);
            }
            (_, answer) => self.tell(Event::Answered(RequestId(id), answer)),
        }
    }

    fn go_on_listing(&mut self, id: u64, mut search: Search, mut found: Page, more: Page) {
        search.limit = search.limit.saturating_sub(more.agents.len());
        found.agents.extend(more.agents);
        found.next = more.next;
        if let Some(next) = more.next.filter(|&next| next > search.from && search.limit > 0) {
            search.from = next;
            self.pending.insert(id, Pending::List(search.clone(), found));
            return self.queue(id, Request::List(search));
        }
        // A slow search must not replace the result of a later one.
        let overtaken = self.page_id > id;
        if !overtaken {
            self.page = Some(found.clone());
            self.page_id = id;
        }
        self.tell(Event::Answered(RequestId(id), Ok(Reply::Page(found))));
    }

    fn take_entries(&mut self, group: String, entries: Vec<Entry>) -> Result<(), LinkError> {
        let recording = self.recordings.entry(group);
        let recording = recording.or_insert_with(|| Recording::with_limit(self.history_ticks));
        entries.into_iter().try_for_each(|entry| match recording.push(entry) {
            Ok(()) | Err(RecordError::Gap) => Ok(()),
            Err(error) => Err(LinkError::Unreadable(error.to_string())),
        })
    }

    fn ask(&mut self, request: Request) -> RequestId {
        self.last_id += 1;
        self.queue(self.last_id, request);
        RequestId(self.last_id)
    }

    fn queue(&mut self, id: u64, request: Request) {
        match protocol::to_text(&Numbered { id, request }) {
            text if text.len() <= REQUEST_BYTES => self.outgoing.push_back(text),
            _ => self.take_answer(id, Err(Refusal::too_large())),
        }
    }

    fn tell(&mut self, event: Event) {
        if self.events.len() == EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }
}

impl Default for Client {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Client {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Client").field("state", &self.state).finish_non_exhaustive()
    }
}
