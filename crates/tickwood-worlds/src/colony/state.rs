//! Everything in the world but the behaviors, and the rules by which its parts affect each other.
//!
//! These rules run in index order on one thread, which settles who gets the last crumb.

use super::ant::{Ant, FULL_LOAD, Intent, MEAL, REACH};
use super::land::Land;
use super::nest::{Books, Nest, Tally};
use super::plane::{in_disc, unit, within};
use super::predator::{ANTS_PER_PREDATOR, Predator};
use super::senses::{Surroundings, Survey};
use crate::rng::Rng;

/// The colony has room for this many times the ants that it began with.
const MOST_GROWTH: usize = 3;
const FIRST_RESERVES_PER_ANT: u64 = 2;
/// A full stomach lasts a minute.
const HUNGER: f32 = 1.0 / 2400.0;
const STARVING: f32 = 1.0 / 600.0;
const HEALING: f32 = 1.0 / 500.0;
const BITE: f32 = 0.6;
/// Below this energy an ant eats from its own load.
const RAVENOUS: f32 = 0.2;
const SCENT_PER_STEP: u16 = 110;
const TICKS_PER_CRUMB: u8 = 3;
/// After the founders, so many slots in a row belong to one nest.
const NEWBORNS_PER_NEST: usize = 64;
const TICKS_PER_STING: u8 = 20;

pub struct State {
    pub seed: u64,
    pub founders: usize,
    pub ticks: u64,
    pub rng: Rng,
    pub land: Land,
    /// By agent index, with the slots of dead ants.
    pub ants: Vec<Ant>,
    pub predators: Vec<Predator>,
    pub nest: Nest,
    pub tally: Tally,
    pub survey: Survey,
}

impl State {
    /// A world with no ants and no food yet.
    pub fn barren(seed: u64, founders: usize) -> Self {
        let mut rng = Rng::new(seed);
        let land = Land::new(rng.bits(), founders);
        Self {
            seed,
            founders,
            ticks: 0,
            rng,
            survey: Survey::new(&land),
            land,
            ants: Vec::new(),
            predators: vec![Predator::default(); founders.div_ceil(ANTS_PER_PREDATOR)],
            nest: Nest::new(0),
            tally: Tally::default(),
        }
    }

    /// Fills the reserves and the piles of a new world.
    pub fn stock(&mut self) {
        self.nest.reserves = FIRST_RESERVES_PER_ANT * self.founders as u64;
        let piles: u64 = (0..100).map(|_| self.land.grow_food(&mut self.rng)).sum();
        self.tally.grown = self.nest.reserves + piles;
    }

    pub fn capacity(&self) -> usize {
        MOST_GROWTH * self.founders
    }

    /// Puts a new ant in slot `index`. Neighbors in memory share a nest, which the cache likes.
    pub fn add_ant(&mut self, index: usize) {
        let nests = &self.land.nests;
        let nest = if index < self.founders {
            (index as u64 * nests.len() as u64 / self.founders as u64) as usize
        } else {
            index / NEWBORNS_PER_NEST % nests.len()
        };
        self.ants.resize_with(self.ants.len().max(index + 1), Ant::default);
        self.ants[index] = Ant::new(nests[nest], &mut self.rng);
    }

    pub fn split(&mut self) -> (&mut [Ant], Surroundings<'_>) {
        let Self { ants, land, survey, predators, .. } = self;
        (ants, Surroundings { land, survey, predators })
    }

    /// Moves the world on, once the ants have walked. `died` gets the index of each that dies.
    pub fn settle(&mut self, mut died: impl FnMut(usize)) {
        for index in 0..self.ants.len() {
            if self.ants[index].is_alive() {
                self.interact(index);
                self.live(index, &mut died);
            }
        }
        self.hunt(&mut died);
        self.land.fade(self.ticks);
        self.tally.grown += self.land.grow_food(&mut self.rng);
        self.nest.forget_bites();
        self.ticks += 1;
    }

    fn interact(&mut self, index: usize) {
        let ant = &mut self.ants[index];
        if ant.marks && ant.load > 0 {
            let scent = self.land.scent.at_mut(ant.at);
            *scent = scent.saturating_add(SCENT_PER_STEP);
        }
        ant.busy = ant.busy.saturating_sub(1);
        match ant.intent {
            Intent::Unload => self.unload(index),
            _ if ant.busy > 0 => {}
            Intent::Collect if ant.load < FULL_LOAD && self.land.take_crumb(ant.at) => {
                ant.load += 1;
                ant.busy = TICKS_PER_CRUMB;
                if ant.load == FULL_LOAD {
                    ant.heading = ant.heading.map(|it| -it);
                }
            }
            Intent::Beg => self.beg(index),
            Intent::Sting => self.sting(index),
            _ => {}
        }
    }

    fn unload(&mut self, index: usize) {
        let ant = &mut self.ants[index];
        self.tally.delivered += u64::from(ant.load);
        self.nest.store(std::mem::take(&mut ant.load));
        while ant.energy <= 1.0 - MEAL && self.nest.reserves > 0 {
            self.nest.reserves -= 1;
            self.tally.eaten += 1;
            ant.eat();
        }
        ant.heading = unit(in_disc(&mut self.rng));
    }

    fn beg(&mut self, index: usize) {
        let at = self.ants[index].at;
        let Some((donor, _)) = self.survey.donor(at) else { return };
        let giver = &mut self.ants[donor];
        if donor != index && giver.load > 0 && within(giver.at, at, REACH) {
            giver.load -= 1;
            self.ants[index].eat();
            self.ants[index].busy = TICKS_PER_CRUMB;
            self.tally.shared += 1;
            self.tally.eaten += 1;
        }
    }

    fn sting(&mut self, index: usize) {
        let ant = &mut self.ants[index];
        let Some(predator) = self.predators.get_mut(self.survey.predator(ant.at)) else { return };
        if predator.is_here() && self.nest.defense > 0 && within(predator.at, ant.at, 2.0 * REACH) {
            ant.busy = TICKS_PER_STING;
            self.nest.defense -= 1;
            self.tally.spent += 1;
            self.tally.driven_off += u64::from(predator.sting());
        }
    }

    /// Hunger and healing.
    fn live(&mut self, index: usize, died: &mut impl FnMut(usize)) {
        let ant = &mut self.ants[index];
        ant.energy = (ant.energy - HUNGER).max(0.0);
        if ant.energy < RAVENOUS && ant.load > 0 {
            ant.load -= 1;
            self.tally.eaten += 1;
            ant.eat();
        }
        ant.health = (ant.health + if ant.energy > 0.0 { HEALING } else { -STARVING }).min(1.0);
        if !ant.is_alive() {
            self.tally.starved += 1;
            self.bury(index, died);
        }
    }

    fn hunt(&mut self, died: &mut impl FnMut(usize)) {
        for index in 0..self.predators.len() {
            let bitten = self.predators[index].hunt(&self.land, &self.survey, &mut self.rng);
            let Some(bitten) = bitten.filter(|&it| self.ants[it].is_alive()) else { continue };
            self.nest.bites += 1.0;
            self.ants[bitten].health -= BITE;
            if !self.ants[bitten].is_alive() {
                self.predators[index].feed();
                self.tally.killed += 1;
                self.bury(bitten, died);
            }
        }
    }

    fn bury(&mut self, index: usize, died: &mut impl FnMut(usize)) {
        self.tally.lost += u64::from(std::mem::take(&mut self.ants[index]).load);
        died(index);
    }

    /// Counts the food where it lies, rather than from running totals, wherever that is possible.
    pub fn books(&self) -> Books {
        let Tally { grown, eaten, spent, lost, .. } = self.tally;
        Books {
            grown,
            in_piles: self.land.piles().iter().map(|pile| u64::from(pile.crumbs)).sum(),
            carried: self.ants.iter().map(|ant| u64::from(ant.load)).sum(),
            stored: self.nest.brood + self.nest.reserves + self.nest.defense,
            eaten,
            spent,
            lost,
        }
    }
}
