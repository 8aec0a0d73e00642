//! How far a panel has read a history.

use std::sync::Arc;

use tickwood_inspect::record::{History, Moment, Version};

/// How far a panel has read a history, so that each frame costs only the new ticks.
#[derive(Debug, Default)]
pub(super) struct Bookmark {
    agent: String,
    last: Option<u64>,
    /// That of the last tick. Another run of the game has the same names and numbers, but not this.
    version: Option<Arc<Version>>,
}

impl Bookmark {
    /// Says whether what was read so far must be forgotten, and gives the ticks to read now.
    pub fn advance<'a>(&mut self, history: &'a History) -> (bool, Vec<&'a Moment>) {
        let newest = history.last().map(Moment::number);
        let last = self.last.and_then(|tick| history.at(tick)).zip(self.version.as_ref());
        let goes_on = last.is_some_and(|(last, version)| Arc::ptr_eq(last.version(), version));
        let afresh = self.agent != history.agent() || !goes_on;
        let read = self.last.filter(|_| !afresh);
        let mut new: Vec<_> =
            history.moments().rev().take_while(|it| Some(it.number()) > read).collect();
        new.reverse();
        self.agent = history.agent().into();
        self.last = newest;
        self.version = history.last().map(|it| it.version().clone());
        (afresh, new)
    }
}
