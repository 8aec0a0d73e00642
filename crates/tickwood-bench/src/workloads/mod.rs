//! The behaviors that are measured. Each file has the leaves, then one version for each runtime.

mod deep;
mod forager;
mod goblin;
mod guard;
mod sleepers;

use tickwood::{Behavior, Document, Library};

use crate::mob::Mob;
use crate::runtimes::Crowd;

pub const ALL: [Workload; 5] =
    [goblin::WORKLOAD, forager::WORKLOAD, deep::WORKLOAD, sleepers::WORKLOAD, guard::WORKLOAD];

pub struct Workload {
    pub name: &'static str,
    /// Gives a new mob this workload's starting values.
    pub prepare: fn(&mut Mob),
    /// What the world does to a mob before each tick. It is not timed.
    pub world: fn(&mut Mob),
    /// The right checksum for each of some numbers of agents.
    pub checksums: &'static [(usize, u64)],
    /// The behavior, as `.tw` text.
    pub text: fn() -> String,
    /// Registers the leaves.
    pub library: fn(&mut Library<Mob>),
    pub bonsai: Option<fn(usize) -> Crowd>,
    pub bhv: Option<fn(usize) -> Crowd>,
    /// Takes the number of agents, and whether to use two threads.
    pub plain: Option<fn(usize, bool) -> Crowd>,
}

impl Workload {
    pub fn mobs(&self, agents: usize) -> Vec<Mob> {
        let mut mobs: Vec<Mob> = (0..agents).map(Mob::new).collect();
        mobs.iter_mut().for_each(self.prepare);
        mobs
    }

    pub fn checksum(&self, agents: usize) -> Option<u64> {
        let known = self.checksums.iter().find(|&&(count, _)| count == agents);
        known.map(|&(_, checksum)| checksum)
    }

    pub fn behavior(&self) -> Behavior<Mob> {
        self.compile(&(self.text)())
    }

    /// Compiles any text against this workload's leaves.
    pub fn compile(&self, text: &str) -> Behavior<Mob> {
        let document: Document = text.parse().expect("the benchmark's own text parses");
        self.library().compile(&document).expect("the benchmark's own text compiles")
    }

    pub fn library(&self) -> Library<Mob> {
        let mut library = Library::new();
        (self.library)(&mut library);
        library
    }
}
