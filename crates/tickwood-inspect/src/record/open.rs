//! Opening a recording, or as much of it as a question needs.

use std::io::Read;
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use super::file::{PackedTick, Reader};
use super::{Blueprint, History, Item, Moment, RecordError, Recording, Tick};

/// The most memory that opening a recording may take, roughly.
const MOST_BYTES: usize = 1 << 30;
/// [`Recording::read_last`] holds at least this much of the newest ticks whole while it reads, so
/// that a rollback finds them.
const RECENT_BYTES: usize = 1 << 22;

/// The ticks from the last one that has the agent's snapshot up to a history's first.
#[derive(Clone, Debug)]
pub(super) struct LeadIn {
    first: Moment,
    /// The others as the file has them, which is many times smaller.
    frames: Vec<PackedTick>,
}

impl History {
    /// The ticks that [`Recording::read_resumable`] has kept before the first, oldest first.
    pub(crate) fn lead_in(&self) -> impl Iterator<Item = Moment> {
        let first = self.lead_in.as_ref().map(|lead_in| lead_in.first.clone());
        let mut frames = self.lead_in.iter().flat_map(|lead_in| &lead_in.frames);
        std::iter::successors(first, move |last| {
            let tick = frames.next()?.unpack(last.steps())?;
            Moment::new(tick, last.version().clone(), Some(last)).ok()
        })
    }

    /// Adds the newest tick to the lead-in. `reader` has just read it.
    fn extend_lead_in(&mut self, reader: &Reader<impl Read>) {
        let Some(newest) = self.moments.back() else { return };
        if newest.snapshot().is_some() {
            self.lead_in = Some(LeadIn { first: newest.clone(), frames: Vec::new() });
        } else if newest.tick.start.is_some() {
            self.lead_in = None;
        } else if let Some(lead_in) = &mut self.lead_in {
            lead_in.frames.push(reader.packed());
        }
    }

    fn newest_weight(&self) -> usize {
        let mut newest_first = self.moments.iter().rev();
        newest_first.next().map_or(0, |newest| newest.weight(newest_first.next()))
    }

    fn weight(&self) -> usize {
        let all = || self.past.iter().chain(&self.moments);
        let before = [None].into_iter().chain(all().map(Some));
        all().zip(before).map(|(moment, before)| moment.weight(before)).sum()
    }
}

impl Recording {
    /// Opens a recording. One that ends early opens up to its last whole tick.
    pub fn read(file: impl Read) -> Result<Self, RecordError> {
        Self::read_part(file, |_| true, ..)
    }

    /// Opens only these ticks of the agents whose names `wanted` accepts.
    pub fn read_part(
        file: impl Read,
        wanted: impl FnMut(&str) -> bool,
        ticks: impl RangeBounds<u64>,
    ) -> Result<Self, RecordError> {
        Self::read_range(file, wanted, ticks, |_, _| {})
    }

    /// The same as [`read_part`](Self::read_part), but it keeps enough of the ticks before for
    /// [`from_recording`](crate::testing::from_recording) to begin at the first.
    pub fn read_resumable(
        file: impl Read,
        wanted: impl FnMut(&str) -> bool,
        ticks: impl RangeBounds<u64>,
    ) -> Result<Self, RecordError> {
        Self::read_range(file, wanted, ticks, History::extend_lead_in)
    }

    /// Opens only the last turn up to `tick` of the agents whose names `wanted` accepts. It keeps
    /// what [`why`](crate::why) needs of the earlier ones, in memory that does not grow with them.
    pub fn read_last(
        file: impl Read,
        wanted: impl FnMut(&str) -> bool,
        tick: u64,
    ) -> Result<Self, RecordError> {
        let mut kept = 0;
        let mut added = 0;
        let mut recording = Self::read_with(file, wanted, |recording, next, reader| {
            if next.number <= tick {
                added += recording.push_tick(next)?.newest_weight() + reader.new_list_bytes();
            }
            // Waiting for a share of what is kept holds the work in step with the file.
            if added > RECENT_BYTES.max(kept / 2) {
                for history in &mut recording.histories {
                    history.keep_whole(history.moments.len().div_ceil(2));
                }
                kept = recording.histories().map(History::weight).sum();
                added = 0;
            }
            Ok(kept + added)
        })?;
        for history in &mut recording.histories {
            history.keep_whole(1);
        }
        Ok(recording)
    }

    /// `on_earlier` is told of each tick before `ticks`, which is kept only until the next one.
    fn read_range<R: Read>(
        file: R,
        wanted: impl FnMut(&str) -> bool,
        ticks: impl RangeBounds<u64>,
        mut on_earlier: impl FnMut(&mut History, &Reader<R>),
    ) -> Result<Self, RecordError> {
        let up_to_the_end = (Bound::Unbounded, ticks.end_bound());
        let mut weight = 0;
        let mut recording = Self::read_with(file, wanted, |recording, tick, reader| {
            let number = tick.number;
            let history = recording.push_tick(tick)?;
            if ticks.contains(&number) {
                let changes = history.last().map_or(0, |newest| size_of_val(newest.changes()));
                weight += history.newest_weight() + changes + reader.new_list_bytes();
            } else if up_to_the_end.contains(&number) {
                on_earlier(history, reader);
            }
            let moments = &mut history.moments;
            let before = moments.len().checked_sub(2);
            if let Some(before) = before.filter(|&at| !ticks.contains(&moments[at].number())) {
                moments.remove(before);
            }
            Ok(weight)
        })?;
        for history in &mut recording.histories {
            history.moments.retain(|moment| ticks.contains(&moment.number()));
        }
        recording.histories.retain(|history| !history.moments.is_empty());
        recording.reindex();
        Ok(recording)
    }

    /// `add` gets each wanted tick as it is read, and gives the memory that all ticks then take.
    fn read_with<R: Read>(
        file: R,
        mut wanted: impl FnMut(&str) -> bool,
        mut add: impl FnMut(&mut Self, Tick, &Reader<R>) -> Result<usize, RecordError>,
    ) -> Result<Self, RecordError> {
        let mut reader = Reader::open(file)?;
        let mut recording = Self::new();
        let mut behavior_bytes = 0;
        let mut tick_bytes = 0;
        while let Some(entry) = reader.entry()? {
            match entry {
                Item::Behavior(blueprint) => behavior_bytes += recording.add_behavior(blueprint)?,
                Item::Tick(tick) if wanted(&tick.agent) => {
                    let added = add(&mut recording, tick, &reader);
                    tick_bytes = added.map_err(|error| match error {
                        RecordError::Misfit => reader.corrupt("a tick does not fit its behavior"),
                        RecordError::Gap => reader.corrupt("an earlier entry is missing"),
                        error => error,
                    })?;
                }
                Item::Tick(_) => {}
            }
            if behavior_bytes + tick_bytes > MOST_BYTES {
                return Err(RecordError::TooLarge);
            }
        }
        recording.cut_short = reader.cut_short;
        Ok(recording)
    }

    /// Gives the memory that it takes: a short text can expand to a large program.
    fn add_behavior(&mut self, blueprint: Arc<Blueprint>) -> Result<usize, RecordError> {
        const NODE_BYTES: usize = 512;
        let id = blueprint.id;
        self.push_behavior(blueprint)?;
        Ok(self.versions.get(&id).map_or(0, |it| it.program().nodes().len() * NODE_BYTES))
    }
}
