//! What the colony looks like.

use super::ant::{Ant, HURT};
use super::land::{Land, NEST_MOUTH, NEST_RADIUS, Pile, Rock};
use super::plane::{along, in_disc, sideways, unit};
use super::predator::Predator;
use super::state::State;
use crate::rng::Rng;
use crate::{Color, Picture, Point, Shape};

const SOIL: Color = Color::hex(0x12151c);
const MOSS: Color = Color::hex(0x1d2a2c);
const GLOW: Color = Color::hex(0xd9531e);
const TRAIL: Color = Color::hex(0xffb340);
const SEARCHING: Color = Color::hex(0x8fb8de);
const LADEN: Color = Color::hex(0xf4ffd6);
const INJURED: Color = Color::hex(0xff7ad9);
const FOOD: Color = Color::hex(0x7ddc5a);
const PREDATOR: Color = Color::hex(0xff4d5e);
const NEST: Color = Color::hex(0xb9824f);
const ROCK: Color = Color::hex(0x39414f);

/// A world with more nests than this is drawn without its finest details.
const MOST_DETAILED: usize = 6;
/// The most columns in the picture of the scent, which a renderer uploads for each frame.
const WIDEST_FIELD: usize = 1024;

pub fn picture(state: &State) -> Picture {
    let land = &state.land;
    let detailed = land.nests.len() <= MOST_DETAILED;
    let mut picture = Picture::new(land.size, SOIL);
    moss(&mut picture, state.seed);
    trails(&mut picture, land);
    land.rocks.iter().for_each(|it| rock(&mut picture, it, detailed));
    land.nests.iter().for_each(|&at| mound(&mut picture, at));
    let piles = land.piles().iter().filter(|pile| pile.crumbs > 0);
    piles.for_each(|it| pile(&mut picture, it, detailed));
    ants(&mut picture, &state.ants, detailed);
    land.nests.iter().for_each(|&at| picture.circle(at, NEST_MOUTH, Color::hex(0x1a0f08)));
    let predators = state.predators.iter().filter(|it| it.is_here());
    predators.for_each(|it| spider(&mut picture, it, state.ticks));
    picture.legend = vec![
        ("nest", NEST),
        ("food", FOOD),
        ("trail", TRAIL),
        ("ant", SEARCHING),
        ("with food", LADEN),
        ("hurt", INJURED),
        ("predator", PREDATOR),
        ("rock", ROCK),
    ];
    picture
}

/// The same random numbers for a thing in every frame.
fn grain([x, y]: Point) -> Rng {
    Rng::new(u64::from(x.to_bits()) << 32 | u64::from(y.to_bits()))
}

fn field(picture: &mut Picture, max: Point, columns: usize, levels: Vec<u8>, color: Color) {
    picture.shapes.push(Shape::Field { min: [0.0; 2], max, columns, levels, color });
}

fn moss(picture: &mut Picture, seed: u64) {
    let size = picture.size;
    let mut rng = Rng::new(seed);
    for (side, alpha) in [(70.0, 150), (23.0, 60)] {
        let [columns, rows] = size.map(|it| (it / side) as usize + 1);
        let levels = (0..columns * rows).map(|_| rng.bits() as u8).collect();
        field(picture, size, columns, levels, MOSS.alpha(alpha));
    }
}

/// A wide, dim glow under a sharp line.
fn trails(picture: &mut Picture, land: &Land) {
    let fine = land.scent.columns.div_ceil(WIDEST_FIELD);
    for (block, brightest, color) in [(2 * fine, 3000.0, GLOW.alpha(150)), (fine, 9000.0, TRAIL)] {
        let columns = land.scent.columns.div_ceil(block);
        let mut sums = vec![0u32; columns * land.scent.rows.div_ceil(block)];
        for (y, row) in land.scent.cells.chunks(land.scent.columns).enumerate() {
            for (sum, cells) in sums[y / block * columns..].iter_mut().zip(row.chunks(block)) {
                *sum += cells.iter().map(|&cell| u32::from(cell)).sum::<u32>();
            }
        }
        let scale = 1.0 / (brightest * (block * block) as f32);
        let levels = sums.iter().map(|&sum| (255.0 * (sum as f32 * scale).sqrt()) as u8).collect();
        field(picture, land.size, columns, levels, color);
    }
}

fn rock(picture: &mut Picture, &Rock { at, radius }: &Rock, detailed: bool) {
    if !detailed {
        return picture.circle(at, radius, ROCK);
    }
    let mut rng = grain(at);
    let mut spoke = unit(in_disc(&mut rng));
    let corner = |_| {
        // An eleventh of a turn.
        spoke = unit(along(spoke, sideways(spoke), 0.6427));
        let corner = unit(along(spoke, sideways(spoke), rng.between(-0.17, 0.17)));
        corner.map(|it| it * radius)
    };
    let corners: [Point; 11] = std::array::from_fn(corner);
    let mut layer = |shift: f32, scale: f32, color: Color| {
        let middle = along(at, [0.6, 0.8], shift * radius);
        let rim = corners.iter().chain(&corners[..1]).map(|&it| along(middle, it, scale));
        picture.fan(middle, rim.collect::<Vec<_>>(), color);
    };
    layer(0.14, 1.02, Color::hex(0x05070a).alpha(130));
    layer(0.0, 1.0, Color::hex(0x2a313d));
    layer(-0.1, 0.84, ROCK);
    layer(-0.22, 0.55, Color::hex(0x444e5e));
}

fn mound(picture: &mut Picture, at: Point) {
    picture.circle(at, 2.3 * NEST_RADIUS, NEST.alpha(36));
    picture.circle(at, 1.6 * NEST_RADIUS, Color::hex(0x6b4527));
    picture.circle(at, 1.25 * NEST_RADIUS, Color::hex(0x94633a));
    picture.circle(at, 0.85 * NEST_RADIUS, NEST);
}

fn pile(picture: &mut Picture, pile: &Pile, detailed: bool) {
    let radius = pile.radius();
    picture.circle(pile.at, radius + 5.0, FOOD.alpha(22));
    picture.circle(pile.at, radius, if detailed { Color::hex(0x2c6b2f) } else { FOOD });
    let mut rng = grain(pile.at);
    for crumb in 0..if detailed { (radius * radius * 0.6) as usize } else { 0 } {
        let color = [Color::hex(0x4fae45), FOOD, Color::hex(0xb4f27c)][crumb % 3];
        picture.circle(along(pile.at, in_disc(&mut rng), radius), rng.between(0.9, 1.7), color);
    }
}

fn ants(picture: &mut Picture, ants: &[Ant], detailed: bool) {
    let body: &[f32] = if detailed { &[-0.9, 0.0, 0.9] } else { &[0.0] };
    let mut crowds = [SEARCHING.alpha(190), LADEN, INJURED].map(|color| (Vec::new(), color));
    for ant in ants.iter().filter(|ant| ant.is_alive()) {
        let crowd = if ant.health < HURT { 2 } else { usize::from(ant.load > 0) };
        crowds[crowd].0.extend(body.iter().map(|&part| along(ant.at, ant.heading, part)));
    }
    picture.shapes.extend(crowds.map(|(points, color)| Shape::Dots { points, size: 0.9, color }));
}

fn spider(picture: &mut Picture, spider: &Predator, ticks: u64) {
    let place = |ahead: f32, aside: f32| {
        along(along(spider.at, spider.heading, ahead), sideways(spider.heading), aside)
    };
    picture.circle(spider.at, 12.0, PREDATOR.alpha(20));
    for (leg, ahead) in (0..).zip([3.4, 1.3, -1.0, -3.2]) {
        let stride =
            if spider.pause == 0 && (ticks / 4 + leg).is_multiple_of(2) { 0.7 } else { 0.0 };
        for side in [-1.0, 1.0] {
            let knee = place(ahead, side * 3.6);
            let foot = place(2.1 * ahead + side * stride, side * (7.2 - 0.7 * f32::abs(ahead)));
            picture.line([spider.at, knee, foot], 0.6, PREDATOR);
        }
    }
    picture.circle(place(-2.2, 0.0), 2.6, PREDATOR);
    picture.circle(place(1.0, 0.0), 1.7, Color::hex(0xff8591));
}
