//! Which slots hold an agent, and in which generation.

use alloc::vec::Vec;

use crate::engine::bits;
use crate::snapshot::{Reader, SnapshotError, Writer};
use crate::{AccessError, AgentId};

#[derive(Default)]
pub(super) struct Roster {
    /// One bit for each slot.
    pub alive: Vec<u64>,
    pub generations: Vec<u32>,
    free: Vec<u32>,
}

impl Roster {
    pub fn reserve(&mut self, additional: usize) {
        self.generations.reserve(additional);
        self.alive.reserve(additional.div_ceil(64));
    }

    pub fn slots(&self) -> usize {
        self.generations.len()
    }

    pub fn len(&self) -> usize {
        self.slots() - self.free.len()
    }

    /// A new id, and whether its slot has been used before.
    pub fn add(&mut self) -> (AgentId, bool) {
        let reused = self.free.pop();
        let index = reused.map_or_else(|| self.grow(0), |index| index as usize);
        self.alive[index / 64] |= 1 << (index % 64);
        (AgentId::new(index, self.generations[index]), reused.is_some())
    }

    /// The index that the next agent gets.
    pub fn next_index(&self) -> usize {
        self.free.last().map_or(self.slots(), |&index| index as usize)
    }

    fn grow(&mut self, generation: u32) -> usize {
        if self.slots().is_multiple_of(64) {
            self.alive.push(0);
        }
        self.generations.push(generation);
        self.slots() - 1
    }

    pub fn remove(&mut self, id: AgentId) -> Result<(), AccessError> {
        self.check(id)?;
        self.alive[id.index() / 64] &= !(1 << (id.index() % 64));
        self.generations[id.index()] = id.generation.wrapping_add(1);
        self.free.push(id.index);
        Ok(())
    }

    #[inline]
    pub fn id_at(&self, index: usize) -> Option<AgentId> {
        let alive = self.alive.get(index / 64)? >> (index % 64) & 1 == 1;
        alive.then(|| AgentId::new(index, self.generations[index]))
    }

    #[inline]
    pub fn check(&self, id: AgentId) -> Result<(), AccessError> {
        if self.id_at(id.index()) == Some(id) { Ok(()) } else { Err(AccessError::StaleAgent) }
    }

    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        let blocks = self.alive.iter().enumerate();
        let indexes =
            blocks.flat_map(|(block, &alive)| bits(alive).map(move |bit| 64 * block + bit));
        indexes.map(|index| AgentId::new(index, self.generations[index]))
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.alive.clone_from(&source.alive);
        self.generations.clone_from(&source.generations);
        self.free.clone_from(&source.free);
    }

    /// The order of the free list is saved too: it decides the indexes of later agents.
    pub fn write(&self, writer: &mut Writer) {
        for list in [&self.generations, &self.free] {
            writer.count(list.len());
            list.iter().for_each(|&number| writer.count(number as usize));
        }
    }

    pub fn read(reader: &mut Reader) -> Result<Self, SnapshotError> {
        let mut roster = Self::default();
        for _ in 0..reader.length()? {
            let index = roster.grow(reader.count()? as u32);
            roster.alive[index / 64] |= 1 << (index % 64);
        }
        for _ in 0..reader.length()? {
            let index = reader.count()?;
            roster.id_at(index).ok_or(SnapshotError::Corrupt("the list of free slots is wrong"))?;
            roster.alive[index / 64] &= !(1 << (index % 64));
            roster.free.push(index as u32);
        }
        Ok(roster)
    }
}
