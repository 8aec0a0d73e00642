//! Hashes that are the same on every platform and in every release: snapshots hold them.

use core::fmt;

/// Hashes what is fed to it, or written to it with `write!`.
#[derive(Clone, Copy)]
pub(crate) struct Hasher(u64);

impl Hasher {
    pub const fn new() -> Self {
        Self(0x243f_6a88_85a3_08d3)
    }

    pub const fn word(self, word: u64) -> Self {
        let mixed = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ (mixed >> 29))
    }

    pub const fn bytes(mut self, mut bytes: &[u8]) -> Self {
        self = self.word(bytes.len() as u64);
        while let Some((word, rest)) = bytes.split_first_chunk() {
            self = self.word(u64::from_le_bytes(*word));
            bytes = rest;
        }
        let mut last = 0;
        while let [byte, rest @ ..] = bytes {
            last = last << 8 | *byte as u64;
            bytes = rest;
        }
        self.word(last)
    }

    pub const fn text(self, text: &str) -> Self {
        self.bytes(text.as_bytes())
    }

    pub const fn finish(self) -> u64 {
        self.word(0).0
    }
}

// Byte by byte, so that the result does not depend on how the text is cut into writes.
impl fmt::Write for Hasher {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        *self = text.bytes().fold(*self, |hasher, byte| hasher.word(byte.into()));
        Ok(())
    }
}

/// The same float, but for NaN, whose sign and payload differ from one processor to another.
#[inline]
pub(crate) fn one_nan(float: f64) -> f64 {
    if float.is_nan() { f64::from_bits(0x7ff8_0000_0000_0000) } else { float }
}
