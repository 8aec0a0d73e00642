//! What an ant or a predator can notice. Each asks only the patches of ground near itself.

use super::ant::{Ant, HURT};
use super::land::{Land, NONE, Patches};
use super::plane::{gap_squared, within};
use super::predator::Predator;
use crate::Point;

/// The farthest that an ant notices a predator.
pub const SIGHT: f32 = 32.0;
/// How far an ant notices a nestmate that is hurt or has food.
const NESTMATE_RANGE: f32 = 8.0;

/// Who is in or near a patch, by index. One of each kind is enough to react to.
#[derive(Clone, Copy)]
struct Seen {
    ant: u32,
    donor: u32,
    hurt: u32,
    predator: u32,
}

const NOBODY: Seen = Seen { ant: NONE, donor: NONE, hurt: NONE, predator: NONE };

/// Where everyone stood when the tick began. It is made afresh each tick, so a save leaves it out.
pub struct Survey {
    patches: Patches<Seen>,
    places: Vec<Point>,
}

impl Survey {
    pub fn new(land: &Land) -> Self {
        Self { patches: Patches::new(land.size, NOBODY), places: Vec::new() }
    }

    pub fn take(&mut self, ants: &[Ant], predators: &[Predator]) {
        let Self { patches, places } = self;
        patches.cells.fill(NOBODY);
        places.resize(ants.len(), [0.0; 2]);
        for (index, ant) in (0..).zip(ants).filter(|(_, ant)| ant.is_alive()) {
            places[index as usize] = ant.at;
            let seen = patches.at_mut(ant.at);
            seen.ant = index;
            seen.donor = if ant.load > 0 { index } else { seen.donor };
            // A starving ant is weak too, but no sign of a predator.
            if ant.health < HURT && ant.energy > 0.0 {
                let near = patches.around(ant.at, NESTMATE_RANGE);
                near.for_each(|(patch, _)| patches.cells[patch].hurt = index);
            }
        }
        for (index, predator) in (0..).zip(predators).filter(|(_, it)| it.is_here()) {
            for (patch, middle) in patches.around(predator.at, SIGHT) {
                let nearest = &mut patches.cells[patch].predator;
                let gap = |it: &Predator| gap_squared(it.at, middle);
                if predators.get(*nearest as usize).is_none_or(|other| gap(predator) < gap(other)) {
                    *nearest = index;
                }
            }
        }
    }

    /// The index and place of the nearest ant that a predator at `point` notices.
    pub fn prey(&self, point: Point, range: f32) -> Option<(usize, Point)> {
        self.nearest(point, range, |seen| seen.ant)
    }

    fn nearest(&self, point: Point, range: f32, who: fn(Seen) -> u32) -> Option<(usize, Point)> {
        let found = self.patches.around(point, range).filter_map(|(patch, _)| {
            let index = who(self.patches.cells[patch]) as usize;
            self.places.get(index).map(|&place| (index, place))
        });
        found
            .filter(|&(_, place)| place != point && within(place, point, range))
            .min_by(|&(_, a), &(_, b)| gap_squared(a, point).total_cmp(&gap_squared(b, point)))
    }

    /// The index and place of a nestmate near `point` that has food.
    pub fn donor(&self, point: Point) -> Option<(usize, Point)> {
        self.nearest(point, NESTMATE_RANGE, |seen| seen.donor)
    }

    /// The index of the predator that may be nearest to `point`.
    pub fn predator(&self, point: Point) -> usize {
        self.patches.at(point).predator as usize
    }
}

/// All that ants read while they decide and walk, on any number of threads.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub land: &'a Land,
    pub survey: &'a Survey,
    pub predators: &'a [Predator],
}

impl<'a> Surroundings<'a> {
    /// The nearest predator in sight, with its index.
    pub fn predator(&self, point: Point) -> Option<(usize, &'a Predator)> {
        let index = self.survey.predator(point);
        self.predators.get(index).filter(|it| within(it.at, point, SIGHT)).map(|it| (index, it))
    }

    pub fn hurt_nestmate(&self, ant: &Ant) -> Option<Point> {
        let place = *self.survey.places.get(self.survey.patches.at(ant.at).hurt as usize)?;
        (place != ant.at && within(place, ant.at, NESTMATE_RANGE)).then_some(place)
    }

    /// Where to run from.
    pub fn threat(&self, ant: &Ant) -> Option<Point> {
        self.predator(ant.at).map(|(_, it)| it.at).or_else(|| self.hurt_nestmate(ant))
    }
}
