//! The arena from above.

use tickwood::Entity;
use tickwood_npc::level::{Actor, Grid, Tile};
use tickwood_npc::plane::{offset, rotate};

use super::yard::{CHEST, ECHO_TICKS, EXIT, GUARDS, INFIRMARY, INTRUDERS, Yard};
use crate::{Color, Picture, Point};

const GROUND: Color = Color::hex(0x1a202b);
const WALL: Color = Color::hex(0x46526a);
const WALL_TOP: Color = Color::hex(0x64738f);
const DOOR: Color = Color::hex(0xc08a4a);
const INK: Color = Color::hex(0x8592ab);
const OUTLINE: Color = Color::hex(0x0d1017);
const GOLD: Color = Color::hex(0xf5c842);
const HEALTHY: Color = Color::hex(0x62d48a);
const GUARD: Color = Color::hex(0x4c9ffe);
const VILLAGER: Color = Color::hex(0xb9b29c);
const INTRUDER: Color = Color::hex(0xffffff);

/// The values of a guard's `mood` variable that have a color.
const MOODS: [(&str, Color); 7] = [
    ("patrol", GUARD),
    ("investigate", Color::hex(0xf7e05a)),
    ("chase", Color::hex(0xff9436)),
    ("attack", Color::hex(0xff4d57)),
    ("search", Color::hex(0x35d6d0)),
    ("flee", Color::hex(0xc884ff)),
    ("recover", HEALTHY),
];

/// Past this many, cones, paths and trails would bury the actors.
const DETAILED: usize = 40;

pub fn paint(yard: &Yard, mood: impl Fn(Entity) -> Option<tickwood::Text>) -> Picture {
    let mut picture = Picture::new(yard.level.grid().size(), GROUND);
    picture.legend.extend(MOODS);
    picture.legend.extend([("villager", VILLAGER), ("intruder", INTRUDER), ("door", DOOR)]);
    let color = |id, actor: &Actor| match actor.team() {
        GUARDS => {
            let known = mood(id).and_then(|mood| MOODS.iter().find(|(name, _)| **name == *mood));
            known.map_or(GUARD, |&(_, color)| color)
        }
        INTRUDERS => INTRUDER,
        _ => VILLAGER,
    };
    places(&mut picture, yard.level.grid());
    for (id, actor) in yard.level.actors().filter(|(_, actor)| actor.is_alive()) {
        if actor.team() != GUARDS || (id.0 as usize) < DETAILED {
            intentions(&mut picture, yard, id, color(id, actor));
        }
    }
    walls(&mut picture, yard.level.grid());
    for echo in &yard.echoes {
        let age = (yard.ticks - echo.tick + 1) as f32 / (ECHO_TICKS + 1) as f32;
        let fading = INTRUDER.alpha((130.0 * (1.0 - age)) as u8);
        picture.ring(echo.position, echo.radius * age, 1.5, fading);
    }
    for (id, actor) in yard.level.actors() {
        body(&mut picture, yard, id, color(id, actor));
    }
    picture
}

fn places(picture: &mut Picture, grid: &Grid) {
    let [width, height] = grid.size();
    for line in (1..(width / 40.0) as u16).map(|line| f32::from(line) * 40.0) {
        picture.line([[line, 0.0], [line, height]], 1.0, INTRUDER.alpha(5));
        if line < height {
            picture.line([[0.0, line], [width, line]], 1.0, INTRUDER.alpha(5));
        }
    }
    let mut square = |[x, y]: Point, [wide, high]: Point, color| {
        picture.rect([x - wide, y - high], [x + wide, y + high], color);
    };
    square([160.0, 300.0], [140.0, 280.0], Color::hex(0x5fa05a).alpha(20));
    square([470.0, 130.0], [70.0, 50.0], HEALTHY.alpha(22));
    square(INFIRMARY, [12.0, 4.0], Color::hex(0x35694e));
    square(INFIRMARY, [4.0, 12.0], Color::hex(0x35694e));
    square([770.0, 140.0], [90.0, 60.0], GOLD.alpha(16));
    square(CHEST, [12.0, 8.0], Color::hex(0x9a6a2c));
    square(CHEST, [12.0, 1.5], GOLD);
    square(CHEST, [2.5, 4.0], GOLD);
    picture.ring(EXIT, 16.0, 1.5, INK);
    let names = [
        ([470.0, 94.0], "infirmary"),
        ([770.0, 94.0], "vault"),
        ([EXIT[0], EXIT[1] - 27.0], "exit"),
    ];
    for (center, name) in names.into_iter().chain([([160.0, 40.0], "village")]) {
        picture.label(center, name, INK);
    }
}

fn walls(picture: &mut Picture, grid: &Grid) {
    let half = grid.cell_size() / 2.0;
    for ([column, row], tile) in grid.tiles() {
        let [x, y] = grid.center([column, row]);
        let mut fill = |[wide, high]: Point, color| {
            picture.rect([x - wide, y - high], [x + wide, y + high], color);
        };
        let upright = grid.tile([column - 1, row]) == Tile::Floor;
        let leaf = if upright { [5.0, half] } else { [half, 5.0] };
        match tile {
            Tile::Wall => fill([half, half], WALL),
            Tile::ClosedDoor => fill(leaf, DOOR),
            Tile::OpenDoor => fill(leaf, DOOR.alpha(45)),
            _ => {}
        }
        if tile == Tile::Wall && grid.tile([column, row - 1]) != Tile::Wall {
            picture.rect([x - half, y - half], [x + half, y - half + 3.0], WALL_TOP);
        }
    }
}

/// What an actor sees, where it has been, and where it is going.
fn intentions(picture: &mut Picture, yard: &Yard, id: Entity, color: Color) {
    let actor = &yard.level[id];
    if actor.team() == GUARDS {
        let ray = |step: u8| {
            let along = rotate(actor.facing, actor.field_of_view * (f32::from(step) / 64.0 - 0.5));
            let length = yard.level.grid().reach(actor.position, along, actor.sight);
            offset(actor.position, along, length)
        };
        picture.fan(actor.position, (0..=64).map(ray).collect::<Vec<_>>(), color.alpha(40));
    }
    for (age, &point) in yard.roles[id.0 as usize].trail.iter().rev().enumerate() {
        picture.circle(point, 1.4, color.alpha(150u8.saturating_sub(3 * age as u8)));
    }
    let path: Vec<_> = [actor.position].into_iter().chain(yard.level.path_ahead(id)).collect();
    if let [_, .., goal] = path[..] {
        picture.line(path, 1.3, color.alpha(150));
        picture.ring(goal, 4.0, 1.3, color.alpha(200));
    }
}

fn body(picture: &mut Picture, yard: &Yard, id: Entity, color: Color) {
    let actor = &yard.level[id];
    let center @ [x, y] = actor.position;
    let facing = actor.facing;
    if !actor.is_alive() {
        picture.line([[x - 6.0, y - 6.0], [x + 6.0, y + 6.0]], 3.0, color.alpha(170));
        picture.line([[x - 6.0, y + 6.0], [x + 6.0, y - 6.0]], 3.0, color.alpha(170));
        return;
    }
    let radius = if actor.enemy.is_some() { 8.0 } else { 6.0 };
    if actor.swing.is_some() {
        let arc = |step: i8| offset(center, rotate(facing, f32::from(step) * 0.2), 22.0);
        picture.line((-4..=4).map(arc).collect::<Vec<_>>(), 2.5, color);
    }
    picture.circle(center, radius + 1.5, OUTLINE);
    picture.circle(center, radius, color);
    let corner = |angle, reach| offset(center, rotate(facing, angle), radius * reach);
    picture.fan(corner(0.0, 0.85), [corner(1.7, 0.5), corner(-1.7, 0.5)], OUTLINE.alpha(200));
    if yard.roles[id.0 as usize].has_loot {
        picture.ring(center, radius + 3.5, 2.0, GOLD);
    }
    if actor.health < 100.0 {
        picture.rect([x - 12.0, y - 19.0], [x + 12.0, y - 14.0], OUTLINE);
        picture.rect([x - 11.0, y - 18.0], [x - 11.0 + 0.22 * actor.health, y - 15.0], HEALTHY);
    }
}
