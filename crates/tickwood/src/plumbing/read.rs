//! Reads input of a size that its author chose.

use alloc::vec::Vec;
use std::io::{self, Read};

/// Reads one byte past `limit` at most, which is enough to refuse the input.
pub fn read_bounded(from: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
