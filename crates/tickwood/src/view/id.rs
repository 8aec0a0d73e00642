//! The handle of an agent.

use core::fmt;

/// Names one agent of a population. It goes stale when that agent is despawned, even if another
/// takes its index, and stays good across snapshots and reloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AgentId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl AgentId {
    pub(crate) const LONE: Self = Self { index: 0, generation: 0 };

    #[inline]
    pub(crate) fn new(index: usize, generation: u32) -> Self {
        Self { index: index as u32, generation }
    }

    /// The agent's place in the game's storage.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The id as one number, to store or send. The first agent at each index has that index.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// The index, and for a later agent at that index its generation: `7`, `7v1`.
impl fmt::Display for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generation {
            0 => write!(f, "{}", self.index),
            generation => write!(f, "{}v{generation}", self.index),
        }
    }
}
