//! The header and the checksum around a snapshot's content.

use super::SnapshotError::{self, Corrupt, Truncated};
use super::{Snapshot, VERSION, Writer};
use crate::ir::Program;

const MAGIC: [u8; 4] = *b"TWSN";
/// The magic, the version, the kind, and the length of the whole.
const HEADER: usize = 4 + 2 + 1 + 8;
const CHECKSUM: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Agent = 0,
    Population = 1,
}

impl Writer {
    pub fn begin(program: &Program, kind: Kind) -> Self {
        let mut writer = Self::default();
        writer.bytes.reserve(HEADER + program.schema.encoded.len() + 2 * program.state_bytes());
        writer.bytes.extend(MAGIC);
        writer.bytes.extend(VERSION.to_le_bytes());
        writer.bytes.push(kind as u8);
        // The length, once it is known.
        writer.word(0);
        writer.blob(&program.schema.encoded);
        writer
    }

    pub fn finish(mut self) -> Snapshot {
        let length = (self.bytes.len() + CHECKSUM) as u64;
        self.bytes[HEADER - 8..HEADER].copy_from_slice(&length.to_le_bytes());
        self.bytes.extend(crc32fast::hash(&self.bytes).to_le_bytes());
        Snapshot(self.bytes)
    }
}

/// What lies between the header and the checksum.
pub(super) struct Content<'a> {
    pub version: u16,
    pub bytes: &'a [u8],
}

pub(super) fn verify_envelope(bytes: &[u8], kind: Kind) -> Result<Content<'_>, SnapshotError> {
    if !bytes.starts_with(&MAGIC[..bytes.len().clamp(1, MAGIC.len())]) {
        return Err(SnapshotError::NotASnapshot);
    }
    let &[_, _, _, _, low, high, found_kind, length @ ..] =
        bytes.first_chunk::<HEADER>().ok_or(Truncated)?;
    let version = u16::from_le_bytes([low, high]);
    if version == 0 {
        return Err(Corrupt("its version is zero"));
    }
    if version > VERSION {
        return Err(SnapshotError::Newer(version));
    }
    let length = u64::from_le_bytes(length);
    let (checked, checksum) = bytes.split_last_chunk::<CHECKSUM>().ok_or(Truncated)?;
    if (bytes.len() as u64) < length || checked.len() < HEADER {
        return Err(Truncated);
    }
    if bytes.len() as u64 > length {
        return Err(Corrupt("it has bytes past its end"));
    }
    if crc32fast::hash(checked).to_le_bytes() != *checksum {
        return Err(Corrupt("its checksum does not match"));
    }
    match kind {
        _ if found_kind == kind as u8 => Ok(Content { version, bytes: &checked[HEADER..] }),
        Kind::Agent => Err(SnapshotError::NotAnAgent),
        Kind::Population => Err(SnapshotError::NotAPopulation),
    }
}
