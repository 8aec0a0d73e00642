//! The file format: a header, then checksummed frames. A tick is stored as its difference from the
//! same agent's tick before, and a list only if it is new. `docs/recordings.md` has the layout.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tickwood::{List, Text, Value};

use super::lists::{RecentLists, StoredList, lists_in, values_in};
use super::{Blueprint, Entry, Item, RecordError, Recording, Sink, Step, Tick};

/// The version of the file format that this release writes. It reads this one and all before.
pub const FORMAT_VERSION: u16 = 2;
const MAGIC: [u8; 6] = *b"TWREC\0";
const LONGEST_FRAME: usize = 1 << 26;
/// How far ahead in the tick before a step is looked for.
const REACH: usize = 48;
/// How many agents' last ticks a writer remembers.
const MOST_AGENTS: usize = 1 << 14;

#[derive(Serialize, Deserialize)]
enum Frame {
    Behavior(Arc<Blueprint>),
    /// The tick without its steps, and how to make them.
    Tick(Tick, Vec<Piece>),
    /// The same with each list left empty, and those lists in order.
    TickWithLists(Tick, Vec<Piece>, Vec<StoredList>),
}

#[derive(Serialize, Deserialize)]
enum Piece {
    /// Passes over `skip` steps of the tick before, then copies `take`.
    Same {
        skip: u32,
        take: u32,
    },
    New(Step),
}

fn difference(old: &[Step], new: &[Step]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut next = 0;
    for step in new {
        let found = old[next..].iter().take(REACH).position(|old| old.repeats(step));
        match (found, pieces.last_mut()) {
            (Some(0), Some(Piece::Same { take, .. })) => *take += 1,
            (Some(skip), _) => pieces.push(Piece::Same { skip: skip as u32, take: 1 }),
            (None, _) => pieces.push(Piece::New(step.clone())),
        }
        next += found.map_or(0, |skip| skip + 1);
    }
    pieces
}

fn rebuild(mut old: &[Step], pieces: Vec<Piece>) -> Option<Arc<[Step]>> {
    let mut steps = Vec::new();
    for piece in pieces {
        match piece {
            Piece::New(step) => steps.push(step),
            Piece::Same { skip, take } => {
                let (taken, rest) = old.get(skip as usize..)?.split_at_checked(take as usize)?;
                steps.extend_from_slice(taken);
                old = rest;
            }
        }
    }
    Some(steps.into())
}

fn new_steps(pieces: &mut [Piece]) -> impl Iterator<Item = &mut Step> {
    pieces.iter_mut().filter_map(|it| if let Piece::New(step) = it { Some(step) } else { None })
}

/// `old` are the steps of the same agent's tick before.
fn whole_tick(
    mut tick: Tick,
    mut pieces: Vec<Piece>,
    lists: &[List],
    old: &[Step],
) -> Option<Tick> {
    let mut lists = lists.iter();
    for emptied in lists_in(values_in(&mut tick, new_steps(&mut pieces))) {
        *emptied = lists.next()?.clone();
    }
    Some(Tick { steps: rebuild(old, pieces)?, ..tick })
}

/// A tick's frame, with the lists that it refers to.
#[derive(Clone, Debug)]
pub(super) struct PackedTick {
    body: Box<[u8]>,
    lists: Vec<List>,
}

impl PackedTick {
    /// `old` are the steps of the same agent's tick before.
    pub fn unpack(&self, old: &[Step]) -> Option<Tick> {
        match postcard::from_bytes(&self.body).ok()? {
            Frame::Tick(tick, pieces) | Frame::TickWithLists(tick, pieces, _) => {
                whole_tick(tick, pieces, &self.lists, old)
            }
            Frame::Behavior(_) => None,
        }
    }
}

/// Writes entries in the file format, each with one call of `write_all`.
#[derive(Debug)]
pub struct Writer<W> {
    file: W,
    begun: bool,
    /// Each agent's last steps.
    last: BTreeMap<Text, Arc<[Step]>>,
    lists: RecentLists,
}

impl<W: Write> Writer<W> {
    /// Writes nothing yet.
    pub fn new(file: W) -> Self {
        Self { file, begun: false, last: BTreeMap::new(), lists: RecentLists::default() }
    }

    /// Gives the file back.
    pub fn into_inner(self) -> W {
        self.file
    }

    fn begin(&mut self) -> io::Result<()> {
        if self.begun {
            return Ok(());
        }
        self.begun = true;
        self.file.write_all(&[&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat())
    }
}

impl<W: Write> Sink for Writer<W> {
    fn put(&mut self, entry: Entry) -> Result<(), RecordError> {
        self.begin()?;
        let frame = match entry.0 {
            Item::Behavior(blueprint) => Frame::Behavior(blueprint),
            Item::Tick(mut tick) => {
                // Forgetting costs only some bytes, and agents come and go.
                if self.last.len() > MOST_AGENTS {
                    self.last.clear();
                }
                let steps = std::mem::take(&mut tick.steps);
                let old = self.last.insert(tick.agent.clone(), steps.clone()).unwrap_or_default();
                let mut pieces = difference(&old, &steps);
                match self.lists.store(values_in(&mut tick, new_steps(&mut pieces))) {
                    lists if lists.is_empty() => Frame::Tick(tick, pieces),
                    lists => Frame::TickWithLists(tick, pieces, lists),
                }
            }
        };
        let body = postcard::to_allocvec(&frame).map_err(io::Error::other)?;
        if body.len() > LONGEST_FRAME {
            return Err(io::Error::other("one entry is past the limit of 64 MiB").into());
        }
        let length = (body.len() as u32).to_le_bytes();
        let checksum = crc32fast::hash(&body).to_le_bytes();
        Ok(self.file.write_all(&[&length[..], &seal(length), &checksum, &body].concat())?)
    }

    fn flush(&mut self) -> Result<(), RecordError> {
        self.begin()?;
        Ok(self.file.flush()?)
    }
}

/// A check of the length alone, so that a damaged one is not taken for a file that ends early.
fn seal(length: [u8; 4]) -> [u8; 2] {
    (crc32fast::hash(&length) as u16).to_le_bytes()
}

pub(super) struct Reader<R> {
    file: io::BufReader<R>,
    /// Where the current frame begins, and where the next does.
    at: u64,
    next: u64,
    bytes: Vec<u8>,
    last: BTreeMap<Text, Arc<[Step]>>,
    recent_lists: RecentLists,
    /// The lists of the current frame, and the memory of those that were new.
    lists: Vec<List>,
    new_list_bytes: usize,
    pub cut_short: bool,
}

impl<R: Read> Reader<R> {
    pub(super) fn open(file: R) -> Result<Self, RecordError> {
        let mut reader = Self {
            file: io::BufReader::new(file),
            at: 0,
            next: 0,
            bytes: Vec::new(),
            last: BTreeMap::new(),
            recent_lists: RecentLists::default(),
            lists: Vec::new(),
            new_list_bytes: 0,
            cut_short: false,
        };
        reader.fill(MAGIC.len() + 2)?;
        let Some(&[low, high]) = reader.bytes.strip_prefix(&MAGIC) else {
            return Err(RecordError::NotARecording);
        };
        match u16::from_le_bytes([low, high]) {
            0 => Err(reader.corrupt("its version is zero")),
            version if version > FORMAT_VERSION => Err(RecordError::Newer(version)),
            _ => Ok(reader),
        }
    }

    /// Reads `count` bytes, or as many as there are, without trusting `count` for an allocation.
    fn fill(&mut self, count: usize) -> io::Result<bool> {
        self.bytes.clear();
        self.next += (&mut self.file).take(count as u64).read_to_end(&mut self.bytes)? as u64;
        Ok(self.bytes.len() == count)
    }

    pub(super) fn corrupt(&self, cause: &'static str) -> RecordError {
        RecordError::Corrupt { at: self.at, cause }
    }

    /// The tick that was read last, in the file's own small form.
    pub(super) fn packed(&self) -> PackedTick {
        PackedTick { body: self.bytes[..].into(), lists: self.lists.clone() }
    }

    /// The memory of the lists that first came in that tick.
    pub(super) fn new_list_bytes(&self) -> usize {
        self.new_list_bytes
    }

    fn frame(&mut self) -> Result<Option<Frame>, RecordError> {
        self.at = self.next;
        self.fill(10)?;
        let Ok([a, b, c, d, low, high, checksum @ ..]) = <[u8; 10]>::try_from(&self.bytes[..])
        else {
            self.cut_short = !self.bytes.is_empty();
            return Ok(None);
        };
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        if seal([a, b, c, d]) != [low, high] || length > LONGEST_FRAME {
            return self.blank_to_the_end("an entry's length is damaged");
        }
        if !self.fill(length)? {
            self.cut_short = true;
            return Ok(None);
        }
        if crc32fast::hash(&self.bytes).to_le_bytes() != checksum {
            return self.blank_to_the_end("an entry's checksum does not match");
        }
        postcard::from_bytes(&self.bytes)
            .map(Some)
            .map_err(|_| self.corrupt("an entry cannot be decoded"))
    }

    /// A power cut can leave a file's last blocks as zeros, which is an early end and no damage.
    fn blank_to_the_end(&mut self, cause: &'static str) -> Result<Option<Frame>, RecordError> {
        let mut zeros = 0;
        while self.fill(4096)? || !self.bytes.is_empty() {
            if self.bytes.iter().any(|&byte| byte != 0) {
                return Err(self.corrupt(cause));
            }
            zeros += self.bytes.len();
        }
        self.cut_short = true;
        if zeros > 0 { Ok(None) } else { Err(self.corrupt(cause)) }
    }

    pub(super) fn entry(&mut self) -> Result<Option<Item>, RecordError> {
        let (tick, pieces, lists) = match self.frame()? {
            None => return Ok(None),
            Some(Frame::Behavior(blueprint)) => return Ok(Some(Item::Behavior(blueprint))),
            Some(Frame::Tick(tick, pieces)) => (tick, pieces, Vec::new()),
            Some(Frame::TickWithLists(tick, pieces, lists)) => (tick, pieces, lists),
        };
        let new_items =
            lists.iter().map(|it| if let StoredList::New(list) = it { list.len() } else { 0 });
        self.new_list_bytes = new_items.sum::<usize>() * size_of::<Value>();
        let lists = self.recent_lists.load(lists);
        self.lists = lists.ok_or_else(|| self.corrupt("a tick names a list that is not there"))?;
        let old = self.last.get(&tick.agent).map_or(&[][..], |steps| steps);
        let tick = whole_tick(tick, pieces, &self.lists, old)
            .ok_or_else(|| self.corrupt("a tick copies steps that are not there"))?;
        self.last.insert(tick.agent.clone(), tick.steps.clone());
        Ok(Some(Item::Tick(tick)))
    }
}

impl Recording {
    /// Writes it in the file format: the way to save a ring.
    pub fn write(&self, file: impl Write) -> Result<(), RecordError> {
        let mut writer = Writer::new(file);
        self.entries().try_for_each(|entry| writer.put(entry))?;
        writer.flush()
    }
}
