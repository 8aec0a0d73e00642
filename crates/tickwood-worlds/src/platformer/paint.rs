//! The platformer from the side.

use super::player::Player;
use super::stage::{ENEMY_SIZE, Enemy, Floor, SIGHT, STORY, Stage, WIDTH};
use crate::{Color, Picture, Shape};

const SKY: Color = Color::hex(0x1b2440);
const GRASS: Color = Color::hex(0x58b368);
const EARTH: Color = Color::hex(0x6b4a36);
const WHITE: Color = Color::hex(0xffffff);
const DARK: Color = Color::hex(0x10131c);
const PLAYER: Color = Color::hex(0x5cc8ff);
const CALM: Color = Color::hex(0xf2c14e);
const ANGRY: Color = Color::hex(0xff5a5f);
const FLAT: Color = Color::hex(0x9098a8);

pub fn paint(stage: &Stage) -> Picture {
    let size = [WIDTH, STORY * stage.floors.len() as f32 + 24.0];
    let mut picture = Picture::new(size, SKY);
    picture.legend =
        vec![("player", PLAYER), ("patrolling", CALM), ("combat", ANGRY), ("defeated", FLAT)];
    let levels = (0..16).map(|row| row * 10).collect();
    let color = Color::hex(0x4a3a6b);
    picture.shapes.push(Shape::Field { min: [0.0; 2], max: size, columns: 1, levels, color });
    stage.floors.iter().for_each(|&floor| ledge(&mut picture, floor));
    if let Some(&Floor { top, forward, .. }) = stage.floors.last() {
        let x = WIDTH / 2.0 + forward * (WIDTH / 2.0 - 45.0);
        picture.line([[x, top - 1.0], [x, top - 70.0]], 3.0, WHITE);
        let rim = [[x - forward * 32.0, top - 57.0], [x, top - 44.0]];
        picture.fan([x, top - 70.0], rim, PLAYER);
    }
    // In a crowd, the sight lines would bury the enemies.
    stage.enemies.iter().take(24).for_each(|enemy| attention(&mut picture, enemy));
    stage.enemies.iter().for_each(|enemy| creature(&mut picture, enemy));
    hero(&mut picture, &stage.player);
    picture
}

fn ledge(picture: &mut Picture, Floor { left, right, top, .. }: Floor) {
    for hill in 0..5u8 {
        let x = left + 110.0 + f32::from(hill) * 165.0;
        let height = [52.0, 84.0, 38.0];
        let peak = [x, top - height[(usize::from(hill) + (top / STORY) as usize) % 3]];
        picture.fan(peak, [[x - 100.0, top], [x + 100.0, top]], WHITE.alpha(7));
    }
    picture.rect([left, top], [right, top + 24.0], EARTH);
    for brick in (1..((right - left) / 30.0) as u8).map(|brick| left + f32::from(brick) * 30.0) {
        picture.rect([brick, top + 6.0], [brick + 1.5, top + 24.0], DARK.alpha(70));
    }
    picture.rect([left, top], [right, top + 6.0], GRASS);
}

fn color(enemy: &Enemy) -> Color {
    match &*enemy.look {
        "angry" => ANGRY,
        "flat" => FLAT,
        _ => CALM,
    }
}

/// Its line of sight and the stretch that it patrols.
fn attention(picture: &mut Picture, enemy: &Enemy) {
    let [x, y] = enemy.center();
    let top = enemy.floor.top;
    if enemy.harmful {
        let far = x + enemy.facing * SIGHT;
        picture.fan([x, y - 4.0], [[far, top - 60.0], [far, top]], color(enemy).alpha(34));
    }
    if enemy.on_patrol {
        let [left, right] = enemy.beat;
        let high = top + 11.0;
        let low = top + 17.0;
        picture.line([[left, high], [left, low], [right, low], [right, high]], 1.5, CALM);
    }
}

fn creature(picture: &mut Picture, enemy: &Enemy) {
    let top = enemy.floor.top;
    let half = ENEMY_SIZE[0] / 2.0;
    let x = enemy.x + if enemy.lunging { 6.0 * enemy.facing } else { 0.0 };
    if &*enemy.look == "flat" {
        picture.line([[x - half, top - 4.0], [x + half, top - 4.0]], 8.0, FLAT);
        for eye in [x - 6.0, x + 6.0] {
            picture.line([[eye - 2.5, top - 4.0], [eye + 2.5, top - 4.0]], 1.5, DARK);
        }
        return;
    }
    picture.circle([x, top - half], half, color(enemy));
    picture.rect([x - half, top - half], [x + half, top], color(enemy));
    for eye in [-2.0, 8.0].map(|ahead| x + ahead * enemy.facing) {
        picture.circle([eye, top - 17.0], 4.2, WHITE);
        picture.circle([eye + 1.5 * enemy.facing, top - 17.0], 2.0, DARK);
    }
    if enemy.lunging {
        let jaw = x + half * enemy.facing;
        picture.fan([x, top - 7.0], [[jaw, top - 12.0], [jaw, top - 1.0]], DARK);
    }
    if &*enemy.look == "angry" {
        picture.line([[x, top - 50.0], [x, top - 42.0]], 3.0, ANGRY);
        picture.circle([x, top - 36.5], 1.8, ANGRY);
    }
}

fn hero(picture: &mut Picture, player: &Player) {
    for (age, &[x, y]) in player.trail.iter().rev().enumerate().step_by(2) {
        picture.circle([x, y - 14.0], 1.6, PLAYER.alpha(170u8.saturating_sub(2 * age as u8)));
    }
    let [x, y] = player.feet;
    let suit = if player.shielded > 0 { WHITE } else { PLAYER };
    let stride = if player.velocity[0] == 0.0 { 3.5 } else { 7.0 };
    picture.line([[x - stride, y - 2.0], [x, y - 13.0], [x + stride, y - 2.0]], 4.0, suit);
    picture.line([[x, y - 14.0], [x, y - 21.0]], 12.0, suit);
    picture.circle([x, y - 32.0], 6.5, Color::hex(0xffdcb8));
    picture.line([[x - 5.0, y - 37.0], [x + 5.0, y - 37.0]], 4.5, suit);
}
