//! A working default for all the traits: a grid with walls and doors, sight, noise and paths.
//!
//! Add [`Actor`]s to a [`Level`], tick each agent with [`Level::npc`] as its context, and call
//! [`Level::advance`] once a frame.

mod actor;
mod grid;
mod npc;
mod planner;
mod search;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::time::Duration;

use tickwood::Entity;

pub use actor::Actor;
pub use grid::{Cell, Grid, MapError, Tile};
pub use npc::Npc;

use crate::Point;
use crate::plane::distance;
use planner::Planner;

/// A sound, heard for one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// Where it was made.
    pub position: Point,
    /// How far it carries in the open. Through walls it carries half as far.
    pub radius: f32,
    /// Who made it.
    pub source: Option<Entity>,
}

/// The ground, the actors on it, their noises and their paths. A clone is a complete copy.
///
/// `level[id]` is an actor. Like a slice, it panics on an id that [`Level::add`] did not give;
/// [`Level::actor`] does not.
///
/// ```
/// use std::time::Duration;
/// use tickwood_npc::level::{Actor, Grid, Level};
/// use tickwood_npc::{Navigation, PathState};
///
/// let mut level = Level::new(Grid::parse("..#..\n.....", 20.0)?);
/// let guard = level.add(Actor::new(0, [10.0, 10.0]));
/// let ticket = level.npc(guard).request_path([90.0, 10.0]);
/// assert_eq!(level.npc(guard).path(ticket), PathState::Searching);
/// level.advance(Duration::from_millis(16));
/// assert_eq!(level.path_ahead(guard).last(), Some([90.0, 10.0]));
/// # Ok::<(), tickwood_npc::level::MapError>(())
/// ```
#[derive(Clone)]
pub struct Level {
    grid: Arc<Grid>,
    actors: Vec<Actor>,
    teams: BTreeMap<u8, Vec<Entity>>,
    planner: Planner,
    search_budget: usize,
    audible: Vec<Noise>,
    made: Vec<Noise>,
    now: Duration,
}

impl Level {
    /// A level with nobody on it.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid: Arc::new(grid),
            actors: Vec::new(),
            teams: BTreeMap::new(),
            planner: Planner::default(),
            search_budget: 500,
            audible: Vec::new(),
            made: Vec::new(),
            now: Duration::ZERO,
        }
    }

    /// Sets how many cells all path searches together may visit in one [`Level::advance`]: 500 to
    /// begin with, and at least 1.
    pub fn set_search_budget(&mut self, cells: usize) {
        self.search_budget = cells.max(1);
    }

    /// Moves the clock on, makes the latest noises audible and works on the waiting path requests.
    pub fn advance(&mut self, dt: Duration) {
        self.now = self.now.saturating_add(dt);
        self.audible.clear();
        self.audible.append(&mut self.made);
        let actors = &self.actors;
        self.planner.work(&self.grid, self.search_budget, |id| actors[id.0 as usize].position);
    }

    /// The sum of every `dt` so far.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// The tiles that actors walk on, and that block their sight.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Changes a cell, for instance to close a door. The paths that it blocks are lost.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
        if self.grid.tile(cell) != tile {
            Arc::make_mut(&mut self.grid).set(cell, tile);
            self.planner.recheck(&self.grid, |id| self.actors[id.0 as usize].position);
        }
    }

    /// Puts an actor on the level. Ids count up from 0.
    pub fn add(&mut self, actor: Actor) -> Entity {
        let id = Entity(self.actors.len() as u64);
        self.teams.entry(actor.team()).or_default().push(id);
        self.actors.push(actor);
        id
    }

    /// The actor with this id.
    pub fn actor(&self, id: Entity) -> Option<&Actor> {
        self.actors.get(usize::try_from(id.0).ok()?)
    }

    /// Every actor, dead or alive.
    pub fn actors(&self) -> impl Iterator<Item = (Entity, &Actor)> {
        (0..).map(Entity).zip(&self.actors)
    }

    /// The context to tick this actor's agent with.
    ///
    /// # Panics
    ///
    /// If [`Level::add`] did not give `id`.
    #[track_caller]
    pub fn npc(&mut self, id: Entity) -> Npc<'_> {
        assert!(self.actor(id).is_some(), "this level has no actor {}", id.0);
        Npc::new(self, id)
    }

    /// Whether one actor sees another that is alive.
    pub fn sees(&self, watcher: Entity, other: Entity) -> bool {
        let (Some(watcher), Some(other)) = (self.actor(watcher), self.actor(other)) else {
            return false;
        };
        other.is_alive()
            && watcher.covers(other.position)
            && self.grid.is_clear(watcher.position, other.position)
    }

    /// Makes a noise, which agents hear between the next [`Level::advance`] and the one after.
    pub fn make_noise(&mut self, position: Point, radius: f32, source: Option<Entity>) {
        self.made.push(Noise { position, radius, source });
    }

    /// The noises that can be heard now.
    pub fn noises(&self) -> &[Noise] {
        &self.audible
    }

    /// The corners still ahead on an actor's path.
    pub fn path_ahead(&self, id: Entity) -> impl Iterator<Item = Point> {
        self.planner.ahead(id)
    }

    /// Drops every path request of an actor. Call it after resetting or dropping its agent, which
    /// forgets a path that was found but not yet followed.
    pub fn release_paths(&mut self, id: Entity) {
        self.planner.release_all(id);
    }

    /// How many path requests, waiting or answered, have not been released.
    pub fn open_requests(&self) -> usize {
        self.planner.len()
    }

    fn carries(&self, noise: &Noise, to: Point) -> bool {
        let away = distance(noise.position, to);
        away <= noise.radius / 2.0
            || (away <= noise.radius && self.grid.is_clear(noise.position, to))
    }
}

impl Index<Entity> for Level {
    type Output = Actor;

    fn index(&self, id: Entity) -> &Actor {
        &self.actors[id.0 as usize]
    }
}

impl IndexMut<Entity> for Level {
    fn index_mut(&mut self, id: Entity) -> &mut Actor {
        &mut self.actors[id.0 as usize]
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut level = f.debug_struct("Level");
        level.field("now", &self.now).field("actors", &self.actors).finish_non_exhaustive()
    }
}
