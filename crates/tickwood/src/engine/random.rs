//! Each agent's generator: SplitMix64, whose whole state is one word.

use super::Frame;
use crate::ir::Slot;

impl Frame<'_> {
    #[inline]
    pub fn random_bits(&mut self) -> u64 {
        let state = (self.int(Slot::RANDOM) as u64).wrapping_add(0x9e37_79b9_7f4a_7c15);
        self.set_int(Slot::RANDOM, state as i64);
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn random_unit(&mut self) -> f64 {
        (self.random_bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Between the two, both included, in either order.
    pub fn random_between(&mut self, a: i64, b: i64) -> i64 {
        let choices = u128::from(a.abs_diff(b)) + 1;
        a.min(b).wrapping_add(((u128::from(self.random_bits()) * choices) >> 64) as i64)
    }
}
