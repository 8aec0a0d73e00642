//! The socket to a game, which is opened again whenever it closes.

#[cfg(not(target_arch = "wasm32"))]
use tickwood_link::Socket;
use tickwood_link::{Client, LinkError};

#[cfg(target_arch = "wasm32")]
use super::web::Socket;
use crate::sources::KEPT_TICKS;

/// The time between two attempts, in seconds.
const RETRY_PERIOD: f64 = 0.5;

pub struct Connection {
    /// As the user gave it. It may end in `?token=...`.
    pub address: String,
    state: State,
    failure: Option<Failure>,
}

enum State {
    Trying { client: Box<Client>, socket: Socket },
    Open(Socket),
    Waiting { until: f64 },
}

/// Why the link is not open.
pub struct Failure {
    pub why: String,
    /// Whether trying again would only end in the same way.
    pub is_lasting: bool,
}

impl Failure {
    pub fn passing(why: impl ToString) -> Self {
        Self { why: why.to_string(), is_lasting: false }
    }

    pub fn lasting(why: impl ToString) -> Self {
        Self { why: why.to_string(), is_lasting: true }
    }
}

impl From<LinkError> for Failure {
    fn from(error: LinkError) -> Self {
        match &error {
            LinkError::Refused(it) if matches!(&*it.code, "too-many-clients" | "timed-out") => {
                Self::passing(error)
            }
            LinkError::Refused(_) | LinkError::Unreadable(_) => Self::lasting(error),
            LinkError::Connect { cause, .. } => {
                Self::passing(cause.split(" (os error").next().unwrap_or_default())
            }
            _ => Self::passing(error),
        }
    }
}

impl Connection {
    pub fn new(address: &str) -> Self {
        Self { address: address.into(), state: attempt(address), failure: None }
    }

    /// The address without its token.
    pub fn place(&self) -> &str {
        self.address.split('?').next().unwrap_or_default()
    }

    pub fn is_open(&self) -> bool {
        matches!(self.state, State::Open(_))
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// Passes texts between an open link and `client`. On reaching a game, it replaces `client`.
    pub fn exchange(&mut self, client: &mut Client, now: f64) {
        let result = match &mut self.state {
            State::Open(socket) => socket.exchange(client).map(drop),
            State::Trying { client, socket } => socket.exchange(client).map(drop),
            State::Waiting { until } if now < *until => return,
            State::Waiting { .. } => return self.state = attempt(&self.address),
        };
        match (result, std::mem::replace(&mut self.state, State::Waiting { until: now })) {
            (Err(error), _) => self.fail(error, now),
            (Ok(()), State::Trying { client: new, socket }) if new.state().is_some() => {
                *client = *new;
                self.state = State::Open(socket);
                self.failure = None;
            }
            (Ok(()), state) => self.state = state,
        }
    }

    fn fail(&mut self, failure: impl Into<Failure>, now: f64) {
        let failure = self.failure.insert(failure.into());
        let until = if failure.is_lasting { f64::INFINITY } else { now + RETRY_PERIOD };
        self.state = State::Waiting { until };
    }
}

fn attempt(address: &str) -> State {
    let (place, client) = match address.split_once("?token=") {
        Some((place, token)) => (place, Client::new().with_token(token)),
        None => (address, Client::new()),
    };
    let client = Box::new(client.with_history(KEPT_TICKS));
    State::Trying { client, socket: Socket::connect(place) }
}
