//! The arena's ground and rules: doors, footsteps, the chest, and who is down.

use std::collections::VecDeque;
use std::time::Duration;

use tickwood::Entity;
use tickwood_npc::level::{Actor, Cell, Grid, Level, Tile};
use tickwood_npc::plane::distance;

use crate::Point;
use crate::checksum::Checksum;
use crate::rng::Rng;

pub const DT: Duration = Duration::from_millis(50);

/// Each team is also a group of agents, with the same number.
pub const GUARDS: u8 = 0;
pub const VILLAGERS: u8 = 1;
pub const INTRUDERS: u8 = 2;

pub const INFIRMARY: Point = [470.0, 120.0];
pub const CHEST: Point = [810.0, 120.0];
pub const EXIT: Point = [50.0, 550.0];

/// It is open, then closed, and so on.
struct Door {
    cells: [Cell; 2],
    ticks_open: u64,
    ticks_closed: u64,
}

const DOORS: [Door; 3] = [
    Door { cells: [[15, 6], [15, 7]], ticks_open: 260, ticks_closed: 160 },
    Door { cells: [[33, 6], [33, 7]], ticks_open: 200, ticks_closed: 140 },
    Door { cells: [[24, 23], [25, 23]], ticks_open: 150, ticks_closed: 190 },
];

const PATROLS: [&[Point]; 4] = [
    &[[370.0, 240.0], [630.0, 240.0], [630.0, 430.0], [370.0, 430.0]],
    &[[610.0, 40.0], [910.0, 40.0], [910.0, 240.0], [610.0, 240.0]],
    &[[910.0, 340.0], [910.0, 510.0], [730.0, 500.0], [740.0, 340.0]],
    &[[350.0, 500.0], [620.0, 560.0], [500.0, 410.0], [270.0, 310.0]],
];

/// Where an intruder may come in, and a place to pass on the way to the chest.
const APPROACHES: [[Point; 2]; 3] = [
    [[50.0, 550.0], [750.0, 530.0]],
    [[40.0, 40.0], [350.0, 40.0]],
    [[40.0, 300.0], [500.0, 320.0]],
];

const TICKS_DOWN: u32 = 100;
pub const ECHO_TICKS: u64 = 16;
/// How near an intruder must come to the chest or the exit.
const ARMS_LENGTH: f32 = 20.0;
/// How far away a footstep and the chest's lid are heard.
const FOOTSTEP_RADIUS: f32 = 170.0;
const CHEST_RADIUS: f32 = 520.0;
const TRAIL_POINTS: usize = 40;

/// What the arena knows of an actor beyond its body.
#[derive(Clone, Default)]
pub struct Role {
    /// Ticks until it is back on its feet.
    pub down: u32,
    pub has_loot: bool,
    /// Where it has lately been, oldest first.
    pub trail: VecDeque<Point>,
    last_position: Point,
}

#[derive(Clone, Default)]
pub struct Tally {
    pub intruders_caught: u32,
    pub chests_opened: u32,
    pub escapes: u32,
    pub guards_felled: u32,
    pub guard_distance: f64,
}

pub struct Echo {
    pub tick: u64,
    pub position: Point,
    pub radius: f32,
}

pub struct Yard {
    pub level: Level,
    pub roles: Vec<Role>,
    pub tally: Tally,
    pub ticks: u64,
    /// Recent noises, for the picture.
    pub echoes: VecDeque<Echo>,
    rng: Rng,
}

impl Yard {
    /// Actors are numbered by team: guards, then villagers, then intruders.
    pub fn new(seed: u64, [guards, villagers, intruders]: [usize; 3]) -> Self {
        let grid = Grid::parse(include_str!("map.txt"), 20.0).expect("the arena's map is sound");
        let mut level = Level::new(grid);
        let mut rng = Rng::new(seed);
        level.set_search_budget(200 + 25 * guards);
        for (index, route) in PATROLS.iter().cycle().take(guards).enumerate() {
            let mut route = route.to_vec();
            if index >= PATROLS.len() {
                // Guards on the very same route would end up walking inside one another.
                route.iter_mut().for_each(|it| *it = spot(level.grid(), &mut rng, *it, [70.0; 2]));
            }
            let first = rng.bits() % route.len() as u64;
            route.rotate_left(first as usize);
            let start = spot(level.grid(), &mut rng, route[0], [30.0, 30.0]);
            let mut guard = Actor::new(GUARDS, start).with_enemy(INTRUDERS).with_route(route);
            guard.speed = 55.0;
            guard.sight = 160.0;
            guard.field_of_view = 1.5;
            level.add(guard);
        }
        for _ in 0..villagers {
            let start = spot(level.grid(), &mut rng, [160.0, 300.0], [130.0, 270.0]);
            let mut villager = Actor::new(VILLAGERS, start).with_route([start]);
            villager.speed = 35.0;
            level.add(villager);
        }
        for _ in 0..intruders {
            level.add(intruder(&mut rng));
        }
        let roles = level.actors().map(|(_, actor)| Role::at(actor.position)).collect();
        Self { level, roles, tally: Tally::default(), ticks: 0, echoes: VecDeque::new(), rng }
    }

    /// Applies the rules after the agents have acted. Returns those who have just left play.
    pub fn settle(&mut self) -> Vec<Entity> {
        self.ticks += 1;
        for Door { cells, ticks_open, ticks_closed } in DOORS {
            let is_open = self.ticks % (ticks_open + ticks_closed) < ticks_open;
            let tile = if is_open { Tile::OpenDoor } else { Tile::ClosedDoor };
            cells.iter().for_each(|&cell| self.level.set_tile(cell, tile));
        }
        let everyone = (0..self.roles.len() as u64).map(Entity);
        let gone = everyone.filter(|&id| self.settle_actor(id)).collect();
        self.level.advance(DT);
        self.echoes.retain(|echo| self.ticks < echo.tick + ECHO_TICKS);
        let noises = self.level.noises().iter();
        self.echoes.extend(noises.map(|noise| Echo {
            tick: self.ticks,
            position: noise.position,
            radius: noise.radius,
        }));
        gone
    }

    fn settle_actor(&mut self, id: Entity) -> bool {
        let role = &mut self.roles[id.0 as usize];
        let team = self.level[id].team();
        if role.down > 0 {
            role.down -= 1;
            if role.down == 0 {
                self.revive(id);
            }
            return false;
        }
        let position = self.level[id].position;
        let walked = distance(std::mem::replace(&mut role.last_position, position), position);
        if self.ticks.is_multiple_of(4) {
            role.trail.push_back(position);
            role.trail.drain(..role.trail.len().saturating_sub(TRAIL_POINTS));
        }
        if team == GUARDS {
            self.tally.guard_distance += f64::from(walked);
        }
        if !self.level[id].is_alive() {
            role.down = TICKS_DOWN;
            self.tally.guards_felled += u32::from(team == GUARDS);
            self.tally.intruders_caught += u32::from(team == INTRUDERS);
            return true;
        }
        team == INTRUDERS && self.settle_intruder(id, walked)
    }

    /// Running and opening the chest are both loud. True when the intruder gets away.
    fn settle_intruder(&mut self, id: Entity, walked: f32) -> bool {
        let role = &mut self.roles[id.0 as usize];
        let position = self.level[id].position;
        let running = walked > 1.2 * self.level[id].speed * DT.as_secs_f32();
        if running && self.ticks.is_multiple_of(16) {
            self.level.make_noise(position, FOOTSTEP_RADIUS, Some(id));
        }
        if !role.has_loot && distance(position, CHEST) < ARMS_LENGTH {
            role.has_loot = true;
            self.tally.chests_opened += 1;
            self.level.make_noise(position, CHEST_RADIUS, Some(id));
        }
        let escaped = role.has_loot && distance(position, EXIT) < ARMS_LENGTH;
        if escaped {
            role.down = 1;
            self.tally.escapes += 1;
        }
        escaped
    }

    fn revive(&mut self, id: Entity) {
        match self.level[id].team() {
            INTRUDERS => self.level[id] = intruder(&mut self.rng),
            _ => {
                self.level[id].health = 100.0;
                self.level[id].position = INFIRMARY;
            }
        }
        self.roles[id.0 as usize] = Role::at(self.level[id].position);
    }

    pub fn digest(&self, sum: &mut Checksum) {
        sum.number(self.ticks).number(self.rng.state);
        for ((_, actor), role) in self.level.actors().zip(&self.roles) {
            sum.floats(&actor.position).floats(&actor.facing).floats(&[actor.health]);
            sum.number(role.down.into()).number(role.has_loot.into());
        }
    }
}

impl Role {
    fn at(last_position: Point) -> Self {
        Self { last_position, ..Self::default() }
    }
}

fn intruder(rng: &mut Rng) -> Actor {
    let mut approach = || APPROACHES[(rng.bits() % APPROACHES.len() as u64) as usize];
    let [start, way_in] = approach();
    let [_, way_out] = approach();
    let route = [way_in, CHEST, way_out, EXIT];
    let mut intruder = Actor::new(INTRUDERS, start).with_enemy(GUARDS).with_route(route);
    intruder.speed = 60.0;
    intruder.sight = 110.0;
    intruder.field_of_view = 7.0;
    intruder
}

/// A random walkable point in a box around `center`. The box must hold some floor.
fn spot(grid: &Grid, rng: &mut Rng, center: Point, reach: Point) -> Point {
    loop {
        let point = [0, 1].map(|axis| center[axis] + rng.between(-reach[axis], reach[axis]));
        if grid.is_walkable(point) {
            return grid.center(grid.cell_at(point));
        }
    }
}
