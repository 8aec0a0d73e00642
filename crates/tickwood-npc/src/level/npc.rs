//! One actor's view of its level, which has every trait that the nodes need.

use std::time::Duration;

use tickwood::Entity;

use super::{Actor, Level};
use crate::plane::distance;
use crate::{Body, Combat, Movement, Navigation, PathState, Point, Senses, Ticket};

/// The context of one agent on a [`Level`]; see [`Level::npc`].
#[derive(Debug)]
pub struct Npc<'a> {
    level: &'a mut Level,
    id: Entity,
}

impl<'a> Npc<'a> {
    pub(super) fn new(level: &'a mut Level, id: Entity) -> Self {
        Self { level, id }
    }

    /// The actor's id.
    pub fn id(&self) -> Entity {
        self.id
    }

    /// The actor whose turn it is.
    pub fn actor(&self) -> &Actor {
        &self.level[self.id]
    }

    /// The actor, for your own actions to change.
    pub fn actor_mut(&mut self) -> &mut Actor {
        &mut self.level[self.id]
    }

    /// The level that the actor is in, with all the others.
    pub fn level(&self) -> &Level {
        self.level
    }

    /// The level, for your own actions to change.
    pub fn level_mut(&mut self) -> &mut Level {
        self.level
    }

    fn nearest<T>(&self, candidates: impl Iterator<Item = (T, Point)>) -> Option<T> {
        let here = self.position();
        let measured = candidates.map(|(candidate, at)| (candidate, distance(here, at)));
        measured.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(candidate, _)| candidate)
    }
}

impl Body for Npc<'_> {
    fn position(&self) -> Point {
        self.actor().position
    }

    fn now(&self) -> Duration {
        self.level.now
    }
}

impl Senses for Npc<'_> {
    fn look(&self) -> Option<Entity> {
        let enemies = self.level.teams.get(&self.actor().enemy?)?;
        let seen = enemies.iter().filter(|&&enemy| enemy != self.id && self.can_see(enemy));
        self.nearest(seen.map(|&enemy| (enemy, self.level[enemy].position)))
    }

    fn can_see(&self, target: Entity) -> bool {
        self.level.sees(self.id, target)
    }

    fn locate(&self, target: Entity) -> Option<Point> {
        self.level.actor(target).filter(|actor| actor.is_alive()).map(|actor| actor.position)
    }

    fn listen(&self) -> Option<Point> {
        let heard = self.level.noises().iter().filter(|noise| {
            let team = noise.source.and_then(|source| self.level.actor(source)).map(Actor::team);
            team != Some(self.actor().team()) && self.level.carries(noise, self.position())
        });
        self.nearest(heard.map(|noise| (noise.position, noise.position)))
    }
}

impl Movement for Npc<'_> {
    fn speed(&self) -> f32 {
        self.actor().speed
    }

    fn step_to(&mut self, point: Point) {
        let actor = self.actor_mut();
        actor.face(point);
        actor.position = point;
    }
}

impl Navigation for Npc<'_> {
    fn is_walkable(&self, point: Point) -> bool {
        self.level.grid.is_walkable(point)
    }

    fn patrol_route(&self) -> &[Point] {
        &self.actor().route
    }

    fn request_path(&mut self, goal: Point) -> Ticket {
        self.level.planner.request(self.id, goal)
    }

    fn path(&self, ticket: Ticket) -> PathState {
        match self.level.planner.state(self.id, ticket) {
            // The game may have pushed the actor off its path, to behind a wall.
            PathState::Next(next) if !self.level.grid.is_clear(self.position(), next) => {
                PathState::Lost
            }
            state => state,
        }
    }

    fn advance_path(&mut self, ticket: Ticket) {
        self.level.planner.advance(self.id, ticket);
    }

    fn release_path(&mut self, ticket: Ticket) {
        self.level.planner.release(self.id, ticket);
    }
}

impl Combat for Npc<'_> {
    fn health(&self) -> f32 {
        self.actor().health
    }

    fn strike(&mut self, target: Entity, damage: f32) {
        let attacker = self.position();
        if self.level.actor(target).is_some() {
            let victim = &mut self.level[target];
            victim.health = (victim.health - damage).clamp(0.0, 100.0);
            // Whoever is hit from behind turns around.
            victim.face(attacker);
        }
    }

    fn can_strike(&self, target: Entity) -> bool {
        self.locate(target).is_some_and(|at| self.level.grid.is_clear(self.position(), at))
    }

    fn set_swing(&mut self, target: Option<Entity>) {
        if let Some(at) = target.and_then(|target| self.locate(target)) {
            self.actor_mut().face(at);
        }
        self.actor_mut().swing = target;
    }
}
