//! A stand-in for the person with the gamepad: runs for the flag, hesitates, and jumps.

use std::collections::VecDeque;

use super::stage::{DT, Enemy, Floor, STORY, WIDTH};
use crate::Point;
use crate::rng::Rng;

const GRAVITY: f32 = 1100.0;
const RUN: f32 = 150.0;
const JUMP: f32 = 440.0;
const BOUNCE: f32 = 300.0;
const START: Point = [40.0, STORY];
/// How far ahead an enemy makes the player hesitate, and how far ahead it makes the player jump.
const NOTICING_GAP: f32 = 150.0;
const JUMPING_GAP: f32 = 70.0;
const TICKS_SHIELDED: u32 = 60;
const TRAIL_POINTS: usize = 70;

/// What the player means to do about the enemy ahead.
#[derive(Clone, Copy)]
enum Plan {
    Run,
    Hesitate { ticks: u32 },
    Charge,
    Stomp { enemy: usize },
    Vault,
    Reel,
}

pub struct Player {
    pub feet: Point,
    pub velocity: Point,
    pub hits: u32,
    pub laps: u32,
    /// Ticks until it can be hurt again.
    pub shielded: u32,
    /// Where it has lately been, oldest first.
    pub trail: VecDeque<Point>,
    plan: Plan,
}

impl Player {
    pub fn new() -> Self {
        Self {
            feet: START,
            velocity: [0.0; 2],
            hits: 0,
            laps: 0,
            shielded: 0,
            trail: VecDeque::new(),
            plan: Plan::Run,
        }
    }

    /// Decides and moves for one tick.
    pub fn play(&mut self, floors: &[Floor], enemies: &[Enemy], rng: &mut Rng) {
        let below = floors.iter().position(|floor| floor.top >= self.feet[1]);
        let story = below.unwrap_or(floors.len() - 1);
        let floor = floors[story];
        if self.feet[1] == floor.top && self.velocity[1] >= 0.0 {
            self.decide(floor, enemies, rng);
        } else if let Plan::Stomp { enemy } = self.plan {
            self.velocity[0] = (8.0 * (enemies[enemy].x - self.feet[0])).clamp(-RUN, RUN);
        }
        self.fall(floor);
        self.shielded = self.shielded.saturating_sub(1);
        self.trail.push_back(self.feet);
        self.trail.drain(..self.trail.len().saturating_sub(TRAIL_POINTS));
        let past_middle = (self.feet[0] - WIDTH / 2.0) * floor.forward;
        if story + 1 == floors.len() && past_middle > WIDTH / 2.0 - 50.0 {
            *self = Self { hits: self.hits, laps: self.laps + 1, ..Self::new() };
        }
    }

    fn decide(&mut self, floor: Floor, enemies: &[Enemy], rng: &mut Rng) {
        let threats = enemies.iter().enumerate();
        let ahead = threats
            .filter(|(_, enemy)| enemy.harmful && enemy.floor.top == floor.top)
            .map(|(index, enemy)| (index, (enemy.x - self.feet[0]) * floor.forward))
            .filter(|&(_, gap)| (0.0..NOTICING_GAP).contains(&gap))
            .min_by(|(_, a), (_, b)| a.total_cmp(b));
        self.plan = match (self.plan, ahead) {
            (_, None) => Plan::Run,
            (Plan::Run, _) => Plan::Hesitate { ticks: rng.between(25.0, 100.0) as u32 },
            (Plan::Hesitate { ticks: ticks @ 1.. }, _) => Plan::Hesitate { ticks: ticks - 1 },
            (_, Some((_, gap))) if gap > JUMPING_GAP => Plan::Charge,
            (_, Some((enemy, _))) => {
                self.velocity[1] = -JUMP;
                if rng.chance(0.7) { Plan::Stomp { enemy } } else { Plan::Vault }
            }
        };
        let waiting = matches!(self.plan, Plan::Hesitate { .. });
        self.velocity[0] = if waiting { 0.0 } else { RUN * floor.forward };
    }

    fn fall(&mut self, floor: Floor) {
        let dt = DT.as_secs_f32();
        self.velocity[1] += GRAVITY * dt;
        self.feet[0] = (self.feet[0] + self.velocity[0] * dt).clamp(12.0, WIDTH - 12.0);
        self.feet[1] += self.velocity[1] * dt;
        if self.feet[1] >= floor.top && (floor.left..=floor.right).contains(&self.feet[0]) {
            self.feet[1] = floor.top;
            self.velocity[1] = 0.0;
        }
    }

    /// Knocks the player away from an enemy at `x`.
    pub fn hurt(&mut self, x: f32) {
        if self.shielded == 0 {
            self.hits += 1;
            self.shielded = TICKS_SHIELDED;
            self.plan = Plan::Reel;
            self.velocity = [190.0 * (self.feet[0] - x).signum(), -210.0];
        }
    }

    /// Springs off a head at height `y`.
    pub fn bounce(&mut self, y: f32) {
        self.feet[1] = y;
        self.velocity[1] = -BOUNCE;
        self.plan = Plan::Vault;
    }
}
