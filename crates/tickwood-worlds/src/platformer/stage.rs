//! The platformer's floors and rules: gravity, touches and stomps.

use std::time::Duration;

use tickwood::Text;

use super::player::Player;
use crate::Point;
use crate::checksum::Checksum;
use crate::rng::Rng;

pub const DT: Duration = Duration::from_millis(20);
pub const WIDTH: f32 = 960.0;
pub const STORY: f32 = 150.0;
/// The hole at one end of each floor but the lowest.
const HOLE: f32 = 90.0;
pub const ENEMY_SIZE: Point = [30.0, 26.0];
pub const SIGHT: f32 = 170.0;

/// A ledge that the player crosses before dropping to the next.
#[derive(Clone, Copy)]
pub struct Floor {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    /// The way the player crosses it: 1 or -1.
    pub forward: f32,
}

pub struct Enemy {
    pub floor: Floor,
    pub x: f32,
    /// 1 or -1.
    pub facing: f32,
    pub velocity: f32,
    /// The stretch of floor that is its to patrol.
    pub beat: [f32; 2],
    pub on_patrol: bool,
    pub harmful: bool,
    pub lunging: bool,
    pub look: Text,
}

impl Enemy {
    /// The middle of its body.
    pub fn center(&self) -> Point {
        [self.x, self.floor.top - ENEMY_SIZE[1] / 2.0]
    }

    /// How far ahead the player is, if at about its height. Behind is negative.
    pub fn lead(&self, player: &Player) -> Option<f32> {
        let above = self.floor.top - player.feet[1];
        (0.0..60.0).contains(&above).then_some((player.feet[0] - self.x) * self.facing)
    }
}

pub struct Stage {
    pub floors: Vec<Floor>,
    pub enemies: Vec<Enemy>,
    pub player: Player,
    pub ticks: u64,
    pub stomps: u32,
    rng: Rng,
}

impl Stage {
    pub fn new(seed: u64, enemies: usize) -> Self {
        let mut rng = Rng::new(seed);
        let stories = enemies.div_ceil(2).clamp(1, 4);
        let floor = |story: usize| {
            let hole = if story + 1 == stories { 0.0 } else { HOLE };
            let top = STORY * (story + 1) as f32;
            match story % 2 {
                0 => Floor { left: 0.0, right: WIDTH - hole, top, forward: 1.0 },
                _ => Floor { left: hole, right: WIDTH, top, forward: -1.0 },
            }
        };
        let floors: Vec<_> = (0..stories).map(floor).collect();
        let enemy = |index: usize| {
            let middle = [340.0, 640.0][index / stories % 2] + rng.between(-30.0, 30.0);
            Enemy {
                floor: floors[index % stories],
                x: middle + rng.between(-80.0, 80.0),
                facing: if rng.chance(0.5) { 1.0 } else { -1.0 },
                velocity: 0.0,
                beat: [middle - 90.0, middle + 90.0],
                on_patrol: false,
                harmful: true,
                lunging: false,
                look: "calm".into(),
            }
        };
        let enemies = (0..enemies).map(enemy).collect();
        Self { floors, enemies, player: Player::new(), ticks: 0, stomps: 0, rng }
    }

    /// Moves everyone after the agents have acted. Returns the enemy that was stomped, if one was.
    pub fn settle(&mut self) -> Option<usize> {
        self.ticks += 1;
        for enemy in &mut self.enemies {
            let moved = enemy.x + enemy.velocity * DT.as_secs_f32();
            enemy.x = moved.clamp(enemy.floor.left + 20.0, enemy.floor.right - 20.0);
        }
        let before = self.player.feet[1];
        self.player.play(&self.floors, &self.enemies, &mut self.rng);
        let [x, y] = self.player.feet;
        let (index, enemy) = self.enemies.iter().enumerate().find(|(_, enemy)| {
            let level = (0.0..ENEMY_SIZE[1]).contains(&(enemy.floor.top - y));
            enemy.harmful && level && (enemy.x - x).abs() < ENEMY_SIZE[0] / 2.0 + 7.0
        })?;
        if before > enemy.floor.top - ENEMY_SIZE[1] {
            self.player.hurt(enemy.x);
            return None;
        }
        self.player.bounce(enemy.floor.top - ENEMY_SIZE[1]);
        self.stomps += 1;
        Some(index)
    }

    pub fn digest(&self, sum: &mut Checksum) {
        sum.number(self.ticks).number(self.rng.state).number(self.player.hits.into());
        sum.floats(&self.player.feet).floats(&self.player.velocity);
        for enemy in &self.enemies {
            sum.floats(&[enemy.x, enemy.facing, enemy.velocity]).bytes(enemy.look.as_bytes());
            sum.bytes(&[enemy.on_patrol, enemy.harmful, enemy.lunging].map(u8::from));
        }
    }
}
