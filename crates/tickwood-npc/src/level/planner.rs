//! Path requests, served in order under a budget, and the paths that they end in.

use std::collections::btree_map::Range;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use tickwood::Entity;

use super::grid::Grid;
use super::search::{Outcome, Search, straighten};
use crate::{PathState, Point, Ticket};

#[derive(Clone, Default)]
pub(super) struct Planner {
    issued: u32,
    requests: BTreeMap<(Entity, Ticket), Request>,
    /// The waiting requests by their turns. Any can leave without shifting the rest.
    queue: BTreeMap<u64, (Entity, Ticket)>,
    /// The search for the request at the front of the queue.
    search: Option<Search>,
}

#[derive(Clone)]
enum Request {
    Waiting { goal: Point, turn: u64 },
    NotFound,
    Found { ahead: VecDeque<Point> },
    Blocked,
}

impl Planner {
    pub fn request(&mut self, owner: Entity, goal: Point) -> Ticket {
        self.issued = self.issued.wrapping_add(1);
        let ticket = Ticket(self.issued);
        self.enqueue((owner, ticket), goal);
        ticket
    }

    fn enqueue(&mut self, key: (Entity, Ticket), goal: Point) {
        let turn = self.queue.last_key_value().map_or(0, |(last, _)| last + 1);
        self.requests.insert(key, Request::Waiting { goal, turn });
        self.queue.insert(turn, key);
    }

    pub fn state(&self, owner: Entity, ticket: Ticket) -> PathState {
        match self.requests.get(&(owner, ticket)) {
            Some(Request::Waiting { .. }) => PathState::Searching,
            Some(Request::NotFound) => PathState::NotFound,
            Some(Request::Found { ahead }) => {
                ahead.front().map_or(PathState::Walked, |&next| PathState::Next(next))
            }
            Some(Request::Blocked) | None => PathState::Lost,
        }
    }

    pub fn advance(&mut self, owner: Entity, ticket: Ticket) {
        if let Some(Request::Found { ahead }) = self.requests.get_mut(&(owner, ticket)) {
            ahead.pop_front();
        }
    }

    pub fn release(&mut self, owner: Entity, ticket: Ticket) {
        if let Some(Request::Waiting { turn, .. }) = self.requests.remove(&(owner, ticket)) {
            if self.queue.keys().next() == Some(&turn) {
                self.search = None;
            }
            self.queue.remove(&turn);
        }
    }

    pub fn release_all(&mut self, owner: Entity) {
        let tickets: Vec<_> = self.owned(owner).map(|(&(_, ticket), _)| ticket).collect();
        tickets.into_iter().for_each(|ticket| self.release(owner, ticket));
    }

    fn owned(&self, owner: Entity) -> Range<'_, (Entity, Ticket), Request> {
        self.requests.range((owner, Ticket(0))..=(owner, Ticket(u32::MAX)))
    }

    pub fn len(&self) -> usize {
        self.requests.len()
    }

    /// What is left of the newest path that `owner` holds.
    pub fn ahead(&self, owner: Entity) -> impl Iterator<Item = Point> {
        let newest = self.owned(owner).rev().find_map(|(_, request)| match request {
            Request::Found { ahead } => Some(ahead),
            _ => None,
        });
        newest.into_iter().flatten().copied()
    }

    /// Visits at most `budget` cells for the waiting requests, oldest first.
    pub fn work(&mut self, grid: &Arc<Grid>, mut budget: usize, locate: impl Fn(Entity) -> Point) {
        while let Some(&key) = self.queue.values().next()
            && let Some(&Request::Waiting { goal, .. }) = self.requests.get(&key)
            && budget > 0
        {
            let from = locate(key.0);
            let search = self.search.get_or_insert_with(|| Search::new(grid.clone(), from, goal));
            let stale = !Arc::ptr_eq(&search.grid, grid);
            let answer = match search.run(&mut budget) {
                Outcome::Unfinished => return,
                Outcome::NotFound if stale => None,
                Outcome::NotFound => Some(Request::NotFound),
                Outcome::Found(points) => {
                    // The owner may have walked on, or a door closed, since the search began.
                    let corners = straighten(grid, from, &points);
                    holds(grid, from, &corners).then(|| Request::Found { ahead: corners.into() })
                }
            };
            self.search = None;
            self.queue.pop_first();
            match answer {
                Some(answer) => _ = self.requests.insert(key, answer),
                None => self.enqueue(key, goal),
            }
        }
    }

    /// Marks the paths that `grid` no longer allows.
    pub fn recheck(&mut self, grid: &Grid, locate: impl Fn(Entity) -> Point) {
        for (&(owner, _), request) in &mut self.requests {
            if let Request::Found { ahead } = request
                && !holds(grid, locate(owner), ahead.make_contiguous())
            {
                *request = Request::Blocked;
            }
        }
    }
}

fn holds(grid: &Grid, from: Point, corners: &[Point]) -> bool {
    let starts = std::iter::once(&from).chain(corners);
    starts.zip(corners).all(|(&start, &end)| grid.is_clear(start, end))
}
