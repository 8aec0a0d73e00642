//! The ground: nests, rocks, piles of food and the scent of trails.

use super::plane::{Grid, along, dot, gap_squared, minus, sideways, unit, within};
use crate::Point;
use crate::rng::Rng;

/// The number of ants that one nest and one `TERRITORY` are made for.
pub const USUAL_ANTS: usize = 2000;
const TERRITORY: Point = [600.0, 400.0];
/// Fewer ants than this get no smaller world, so that there is room for rocks and food.
const FEWEST_ANTS: usize = 250;

pub const NEST_RADIUS: f32 = 10.0;
pub const NEST_MOUTH: f32 = 5.0;
/// How far from a pile's edge an ant notices it.
const FOOD_RANGE: f32 = 5.0;
const ANTS_PER_ROCK: usize = 110;
const ANTS_PER_PILE: usize = 290;
const LARGEST_PILE: u32 = 6000;
/// Keeps piles apart, so that no patch is near two.
const PILE_ROOM: f32 = 26.0;
/// Keeps rocks apart, so that no patch touches two and no corner traps an ant.
const ROCK_GAP: f32 = 14.0;
/// Each cell of scent fades once in this many ticks.
const FADE_EVERY: usize = 8;

/// An index that is in no list.
pub const NONE: u32 = u32::MAX;

pub type Patches<T> = Grid<T, 8>;

#[derive(Clone, Copy)]
pub struct Rock {
    pub at: Point,
    pub radius: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Pile {
    pub at: Point,
    pub crumbs: u32,
}

impl Pile {
    pub fn radius(&self) -> f32 {
        2.0 + 8.0 * (self.crumbs as f32 / LARGEST_PILE as f32).sqrt()
    }
}

/// The rock and the pile that may be near a patch, by index.
#[derive(Clone, Copy)]
struct Ground {
    rock: u32,
    pile: u32,
}

pub struct Land {
    pub size: Point,
    pub nests: Vec<Point>,
    pub rocks: Vec<Rock>,
    pub scent: Grid<u16, 2>,
    piles: Vec<Pile>,
    ground: Patches<Ground>,
    /// Rocks, food and predators stay this far from a nest.
    pub clearing: f32,
}

impl Land {
    /// Land for this many ants, with its piles still empty. Each ant gets the same area at any
    /// number: a large colony has many nests, each in a territory of its own.
    pub fn new(seed: u64, ants: usize) -> Self {
        let ants = ants.max(FEWEST_ANTS);
        let territories = ants as f32 / USUAL_ANTS as f32;
        let rows = territories.sqrt().round().max(1.0);
        let columns = (territories / rows).round().max(1.0);
        let scale = (territories / (rows * columns)).sqrt();
        let [width, height] = TERRITORY.map(|side| (side * scale / 8.0).round() * 8.0);
        let size = [width * columns, height * rows];
        let middles = |count: f32| (0..count as u32).map(|it| it as f32 + 0.5);
        let nests = middles(rows).flat_map(|y| middles(columns).map(move |x| [x, y]));
        let mut land = Self {
            size,
            nests: nests.map(|[x, y]| [x * width, y * height]).collect(),
            rocks: Vec::new(),
            scent: Grid::new(size, 0),
            piles: vec![Pile::default(); ants.div_ceil(ANTS_PER_PILE)],
            ground: Grid::new(size, Ground { rock: NONE, pile: NONE }),
            clearing: height / 8.0,
        };
        land.strew_rocks(ants / ANTS_PER_ROCK, &mut Rng::new(seed));
        land
    }

    fn strew_rocks(&mut self, count: usize, rng: &mut Rng) {
        for _ in 0..20 * count {
            let bulk = rng.between(0.0, 1.0);
            let radius = 7.0 + 22.0 * bulk * bulk;
            let Some(at) = self.open_spot(radius + ROCK_GAP, self.clearing, rng) else { continue };
            for (index, _) in self.ground.around(at, radius + 1.0) {
                self.ground.cells[index].rock = self.rocks.len() as u32;
            }
            self.rocks.push(Rock { at, radius });
            if self.rocks.len() == count {
                break;
            }
        }
    }

    /// Tries one random spot, which must have `room` to itself and be `remote` from every nest.
    pub fn open_spot(&self, room: f32, remote: f32, rng: &mut Rng) -> Option<Point> {
        let at = self.size.map(|side| rng.between(room, side - room));
        let free = |(index, _): (usize, Point)| {
            let Ground { rock, pile } = self.ground.cells[index];
            rock == NONE && pile == NONE
        };
        let open = !within(at, self.nearest_nest(at), remote.max(room + 2.0 * NEST_RADIUS));
        (open && self.ground.around(at, room).all(free)).then_some(at)
    }

    pub fn nearest_nest(&self, point: Point) -> Point {
        // The first nest is half a territory from the corner.
        let [width, height] = self.nests[0].map(|half| 2.0 * half);
        let [columns, rows] = [(self.size[0] / width) as usize, (self.size[1] / height) as usize];
        let [x, y] = [(point[0] / width) as usize, (point[1] / height) as usize];
        self.nests[y.min(rows - 1) * columns + x.min(columns - 1)]
    }

    pub fn piles(&self) -> &[Pile] {
        &self.piles
    }

    /// Tries to put a new pile somewhere for each that has run out. Gives the crumbs added.
    pub fn grow_food(&mut self, rng: &mut Rng) -> u64 {
        let mut grown = 0;
        for index in 0..self.piles.len() {
            if self.piles[index].crumbs == 0
                && let Some(at) = self.open_spot(PILE_ROOM, 3.0 * self.clearing, rng)
            {
                let crumbs = (rng.between(0.4, 1.0) * LARGEST_PILE as f32) as u32;
                self.put_pile(index, Pile { at, crumbs });
                grown += u64::from(crumbs);
            }
        }
        grown
    }

    pub fn put_pile(&mut self, index: usize, pile: Pile) {
        self.piles[index] = pile;
        if pile.crumbs > 0 {
            self.mark_pile(pile.at, index as u32);
        }
    }

    fn mark_pile(&mut self, at: Point, pile: u32) {
        let reach = Pile { at, crumbs: LARGEST_PILE }.radius() + FOOD_RANGE;
        for (index, _) in self.ground.around(at, reach) {
            self.ground.cells[index].pile = pile;
        }
    }

    /// The pile that an ant at `point` notices.
    pub fn food_near(&self, point: Point) -> Option<&Pile> {
        let pile = self.piles.get(self.ground.at(point).pile as usize)?;
        (pile.crumbs > 0 && within(point, pile.at, pile.radius() + FOOD_RANGE)).then_some(pile)
    }

    /// Takes a crumb from the pile that `point` touches, if there is one.
    pub fn take_crumb(&mut self, point: Point) -> bool {
        if !self.food_near(point).is_some_and(|pile| within(point, pile.at, pile.radius() + 1.0)) {
            return false;
        }
        let pile = &mut self.piles[self.ground.at(point).pile as usize];
        pile.crumbs -= 1;
        if let Pile { at, crumbs: 0 } = *pile {
            self.mark_pile(at, NONE);
        }
        true
    }

    /// Fades this tick's share of the scent by a sixteenth.
    pub fn fade(&mut self, tick: u64) {
        let share = self.scent.cells.len().div_ceil(FADE_EVERY);
        let cells = self.scent.cells.chunks_mut(share).nth((tick % FADE_EVERY as u64) as usize);
        for cell in cells.unwrap_or_default() {
            *cell = cell.saturating_sub(*cell / 16 + 1);
        }
    }

    /// Takes a step, sliding round a rock and turning back at the edge of the world.
    pub fn step(&self, at: &mut Point, heading: &mut Point, length: f32) {
        *at = along(*at, *heading, length);
        if let Some(rock) = self.rocks.get(self.ground.at(*at).rock as usize)
            && gap_squared(*at, rock.at) < rock.radius * rock.radius
        {
            let out = unit(minus(*at, rock.at));
            let round = sideways(out);
            *heading = if dot(round, *heading) < 0.0 { round.map(|it| -it) } else { round };
            *at = along(along(rock.at, out, rock.radius), *heading, length / 2.0);
        }
        for axis in 0..2 {
            let inside = at[axis].clamp(1.0, self.size[axis] - 1.0);
            if inside != at[axis] {
                at[axis] = inside;
                heading[axis] = -heading[axis];
            }
        }
    }
}
