//! Whether the game may tick.

use std::collections::BTreeSet;

use crate::{Hit, State};

#[derive(Default)]
pub(super) struct Pause {
    /// The sessions that want it paused. It runs on when the last has gone.
    holders: BTreeSet<u64>,
    steps: u32,
    hit: Option<Hit>,
}

/// Stands for the game itself among the holders. Sessions are numbered from 1.
const GAME: u64 = 0;

impl Pause {
    pub fn new(is_on: bool) -> Self {
        Self { holders: is_on.then_some(GAME).into_iter().collect(), ..Self::default() }
    }

    pub fn has_hit(&self) -> bool {
        self.hit.is_some()
    }

    pub fn is_on(&self) -> bool {
        !self.holders.is_empty()
    }

    pub fn hold(&mut self, session: u64) {
        self.holders.insert(session);
        self.steps = 0;
    }

    pub fn stop(&mut self, session: u64, hit: Hit) {
        self.hold(session);
        self.hit.get_or_insert(hit);
    }

    pub fn step(&mut self, session: u64, ticks: u32) {
        self.holders.insert(session);
        self.steps = self.steps.saturating_add(ticks);
        self.hit = None;
    }

    pub fn resume(&mut self) {
        *self = Self::default();
    }

    pub fn release(&mut self, session: u64) {
        self.holders.remove(&session);
        if !self.is_on() {
            self.resume();
        }
    }

    /// Uses up a step, if it takes one.
    pub fn allows_tick(&mut self) -> bool {
        let allowed = !self.is_on() || self.steps > 0;
        self.steps = self.steps.saturating_sub(1);
        allowed
    }

    pub fn state(&self) -> State {
        State { paused: self.is_on(), steps: self.steps, hit: self.hit.clone(), ..State::default() }
    }
}
