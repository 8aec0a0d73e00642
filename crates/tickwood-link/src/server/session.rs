//! One client, as the game's thread sees it. The bounds on its queue and its time are here.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tickwood_inspect::record::Entry;

use super::net::Pipe;
use super::subscriptions::Subscriptions;
use crate::protocol::{Message, Numbered, Request};
use crate::{Refusal, Reply, State};

/// With this many messages unsent, a client's ticks are left out.
const BACKLOG: usize = 256;
/// With this many answers unsent, its requests wait.
const ANSWERS: usize = 16;
/// Requests that take longer than this end the client's turn, and earn it a rest.
const TURN: Duration = Duration::from_millis(2);
/// A rest is this many times as long as the work.
const REST: u32 = 4;
/// Counters alone are not worth a message more often than this.
const COUNTERS_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Session {
    pub id: u64,
    pub subscriptions: Subscriptions,
    pipe: Arc<Pipe>,
    lagging: bool,
    rests_until: Instant,
    /// These go out after the state that shows their effect.
    answers: Vec<Message>,
    told: Option<(State, Instant)>,
}

impl Session {
    pub fn new(id: u64, pipe: Arc<Pipe>) -> Self {
        Self {
            id,
            subscriptions: Subscriptions::default(),
            pipe,
            lagging: false,
            rests_until: Instant::now(),
            answers: Vec::new(),
            told: None,
        }
    }

    pub fn has_gone(&self) -> bool {
        self.pipe.lock().closed
    }

    fn backlog(&self) -> usize {
        self.pipe.lock().outbox.len()
    }

    /// Sends those of a group's entries that concern this client.
    pub fn deliver(&mut self, group: &str, entries: &[Entry]) {
        let watched = || self.subscriptions.watched.iter().filter(|it| it.group == group);
        let wanted =
            |entry: &&Entry| watched().any(|it| entry.agent().is_none_or(|name| name == it.name));
        if self.lagging || !entries.iter().any(|entry| wanted(&entry)) {
            return;
        }
        self.lagging = self.backlog() >= BACKLOG;
        self.pipe.post(if self.lagging {
            Message::Skipped
        } else {
            Message::Entries {
                group: group.into(),
                entries: entries.iter().filter(wanted).cloned().collect(),
            }
        });
    }

    /// True once, when a client that lagged has room again, and needs whole ticks.
    pub fn catches_up(&mut self) -> bool {
        let caught_up = self.lagging && self.backlog() < BACKLOG / 2;
        self.lagging &= !caught_up;
        caught_up
    }

    /// Carries out as many requests as its bounds allow, and says whether there were any.
    pub fn answer(
        &mut self,
        mut carry_out: impl FnMut(&mut Self, Request) -> Result<Reply, Refusal>,
    ) -> bool {
        let began = Instant::now();
        if began < self.rests_until {
            return false;
        }
        while let Some(Numbered { id, request }) = self.next_request() {
            let answer = match request.and_then(|request| carry_out(self, request)) {
                Ok(reply) => Message::Reply { id, reply },
                Err(refusal) => Message::Refusal { id, refusal },
            };
            self.answers.push(answer);
            if began.elapsed() > TURN {
                self.rests_until = Instant::now() + began.elapsed() * REST;
                break;
            }
        }
        !self.answers.is_empty()
    }

    fn next_request(&self) -> Option<super::net::Incoming> {
        let mut queues = self.pipe.lock();
        queues.inbox.front()?;
        let is_answer =
            |it: &&Message| matches!(it, Message::Reply { .. } | Message::Refusal { .. });
        let unsent = queues.outbox.iter().filter(is_answer).count() + self.answers.len();
        if unsent < ANSWERS { queues.inbox.pop_front() } else { None }
    }

    /// Sends the state if it is news, and then the answers.
    pub fn report(&mut self, shared: &State) {
        let state = self.subscriptions.added_to(shared);
        let solicited = !self.answers.is_empty();
        let is_news = self.told.as_ref().is_none_or(|(told, when)| {
            let stands_still = state.paused && state.steps == 0;
            let due = solicited || stands_still || when.elapsed() >= COUNTERS_EVERY;
            *told != state && (due || without_counters(told) != without_counters(&state))
        });
        if is_news && (solicited || self.backlog() < BACKLOG) {
            self.pipe.post(Message::State(state.clone()));
            self.told = Some((state, Instant::now()));
        }
        self.answers.drain(..).for_each(|answer| self.pipe.post(answer));
    }
}

fn without_counters(state: &State) -> State {
    let mut state = State { ticks: 0, steps: 0, ..state.clone() };
    state.groups.iter_mut().for_each(|group| group.agents = 0);
    state
}
