//! An ant's body, and how it carries out what its behavior has decided.

use super::land::{Land, NEST_RADIUS};
use super::plane::{along, dot, in_disc, sideways, toward, unit, within};
use super::senses::Surroundings;
use crate::Point;
use crate::rng::Rng;

/// The most crumbs that an ant carries.
pub const FULL_LOAD: u8 = 4;
/// How near an ant must be to touch another, or a predator.
pub const REACH: f32 = 3.5;
/// The energy in one crumb, where 1 is a full stomach.
pub const MEAL: f32 = 0.4;
/// Below this health an ant limps, and alarms its nestmates.
pub const HURT: f32 = 0.6;
/// Scent that is fainter than this is no trail.
pub const FAINTEST: u16 = 40;
const ANTENNA: f32 = 6.0;
/// The cosine and sine of each direction that an ant sniffs in.
const SNIFFS: [Point; 5] = [[0.6, -0.8], [0.923, -0.385], [1.0, 0.0], [0.923, 0.385], [0.6, 0.8]];

/// What an ant does in one tick. Its behavior's last action decides.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Intent {
    #[default]
    Rest,
    Wander,
    FollowOutward,
    FollowHomeward,
    HeadHome,
    Unload,
    Collect,
    Beg,
    Flee,
    Sting,
}

#[derive(Clone, Default)]
pub struct Ant {
    pub at: Point,
    pub heading: Point,
    pub home: Point,
    /// From 1, fed, to 0, starving.
    pub energy: f32,
    /// From 1 to 0. The slot of a dead ant has 0.
    pub health: f32,
    pub luck: u64,
    pub load: u8,
    /// Ticks until it can use its jaws or sting again.
    pub busy: u8,
    pub intent: Intent,
    pub marks: bool,
}

impl Ant {
    pub fn new(home: Point, rng: &mut Rng) -> Self {
        let spot = in_disc(rng);
        Self {
            at: along(home, spot, NEST_RADIUS),
            heading: unit(spot),
            home,
            energy: rng.between(0.6, 1.0),
            health: 1.0,
            luck: rng.bits(),
            ..Self::default()
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn is_home(&self) -> bool {
        within(self.at, self.home, NEST_RADIUS)
    }

    pub fn eat(&mut self) {
        self.energy = (self.energy + MEAL).min(1.0);
    }

    /// A number from -1 to 1, from the ant's own generator so that threads cannot change it.
    fn whim(&mut self) -> f32 {
        let mut rng = Rng::new(self.luck);
        let whim = rng.between(-1.0, 1.0);
        self.luck = rng.state;
        whim
    }

    pub fn smells_trail(&self, land: &Land) -> bool {
        let ahead = along(self.at, self.heading, 3.0);
        let side = sideways(self.heading);
        let spots = [self.at, along(ahead, side, 2.0), along(ahead, side, -2.0)];
        spots.iter().any(|&spot| land.scent.at(spot) >= FAINTEST)
    }

    /// Turns and takes one step.
    pub fn walk(&mut self, around: Surroundings) {
        let Some((turn, pace)) = self.steer(around) else { return };
        self.heading = unit(along(self.heading, sideways(self.heading), turn));
        let burden = 1.0 - 0.04 * f32::from(self.load);
        let limp = if self.health < HURT { 0.6 } else { 1.0 };
        around.land.step(&mut self.at, &mut self.heading, pace * burden * limp);
    }

    /// How far to turn and how fast to go, unless it stands still.
    fn steer(&mut self, around: Surroundings) -> Option<(f32, f32)> {
        let whim = self.whim();
        let approach = |goal: Point, reach: f32| {
            (!within(self.at, goal, reach)).then(|| (self.turn_to(toward(self.at, goal), 0.7), 1.0))
        };
        match self.intent {
            Intent::Rest | Intent::Unload => None,
            Intent::Wander => Some((0.3 * whim, 1.0)),
            Intent::FollowOutward => Some((self.follow(around.land, false) + 0.25 * whim, 1.1)),
            Intent::FollowHomeward => Some((self.follow(around.land, true) + 0.25 * whim, 1.1)),
            Intent::HeadHome => {
                Some((self.turn_to(toward(self.at, self.home), 0.12) + 0.35 * whim, 1.0))
            }
            Intent::Collect => {
                around.land.food_near(self.at).and_then(|pile| approach(pile.at, pile.radius()))
            }
            Intent::Beg => {
                around.survey.donor(self.at).and_then(|(_, donor)| approach(donor, REACH / 2.0))
            }
            Intent::Sting => around.predator(self.at).and_then(|(_, it)| approach(it.at, REACH)),
            Intent::Flee => around
                .threat(self)
                .map(|threat| (self.turn_to(toward(threat, self.at), 0.5) + 0.2 * whim, 1.25)),
        }
    }

    /// The turn toward `direction`, as a slope of at most `sharpest`.
    fn turn_to(&self, direction: Point, sharpest: f32) -> f32 {
        let side = dot(sideways(self.heading), direction);
        let is_behind = dot(self.heading, direction) < 0.0;
        if is_behind { sharpest.copysign(side) } else { side.clamp(-sharpest, sharpest) }
    }

    /// The turn toward the stronger scent. Scent has no direction, so the ant's sense of where
    /// home lies tells the two ways apart, and keeps it from walking in circles.
    fn follow(&self, land: &Land, homeward: bool) -> f32 {
        let way = if homeward { toward(self.at, self.home) } else { toward(self.home, self.at) };
        if dot(self.heading, way) < 0.0 || homeward && within(self.at, self.home, 2.0 * NEST_RADIUS)
        {
            return self.turn_to(way, 0.7);
        }
        let mut turn = 0.0;
        let mut total = 1.0;
        for [cos, sin] in SNIFFS {
            let direction = along(self.heading.map(|it| it * cos), sideways(self.heading), sin);
            let scent = f32::from(land.scent.at(along(self.at, direction, ANTENNA)));
            let weight = scent * (dot(direction, way) + 0.4).max(0.0);
            turn += weight * sin;
            total += weight;
        }
        0.7 * turn / total + self.turn_to(way, 0.03)
    }
}
