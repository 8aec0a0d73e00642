//! Entries put together: each agent's ticks, in order.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use tickwood::Text;

use super::lists::RecentLists;
use super::open::LeadIn;
use super::{Blueprint, Change, Entry, Item, Moment, RecordError, Sink, Tick, Version};

/// A ring holds on to this many agents that have left it, and this many unused behaviors.
const SPARE: usize = 64;

/// The recorded ticks of any number of agents.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    pub(super) versions: BTreeMap<u32, Arc<Version>>,
    pub(super) histories: Vec<History>,
    by_name: BTreeMap<Text, usize>,
    limit: Option<usize>,
    /// The tick in which a ring last looked for agents that have left.
    swept: Option<u64>,
    pub(super) cut_short: bool,
    /// For the ticks that are pushed. Those of a file share their lists already.
    lists: RecentLists,
}

/// One agent's recorded ticks, oldest first. It may have missed some of the game's.
#[derive(Clone, Debug)]
pub struct History {
    pub(super) agent: Text,
    pub(crate) moments: VecDeque<Moment>,
    /// Excerpts of older ticks, oldest first. Only "why" may read them.
    pub(super) past: Vec<Moment>,
    pub(super) lead_in: Option<LeadIn>,
    pub(super) is_standing: bool,
}

impl Recording {
    /// An empty recording that keeps everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty ring, which keeps the last `ticks` ticks of each agent.
    pub fn with_limit(ticks: usize) -> Self {
        Self { limit: Some(ticks.max(1)), ..Self::default() }
    }

    /// Adds the next entry. One that is refused changes nothing.
    pub fn push(&mut self, entry: Entry) -> Result<(), RecordError> {
        match entry.0 {
            Item::Behavior(blueprint) => self.push_behavior(blueprint),
            Item::Tick(mut tick) => {
                self.lists.share(&mut tick);
                self.push_tick(tick).map(drop)
            }
        }
    }

    pub(super) fn push_behavior(&mut self, blueprint: Arc<Blueprint>) -> Result<(), RecordError> {
        if self.versions.get(&blueprint.id).is_some_and(|known| known.blueprint == blueprint) {
            return Ok(());
        }
        let version = Arc::new(Version::new(blueprint)?);
        if self.limit.is_some() && self.versions.len() > SPARE {
            self.versions.retain(|_, version| Arc::strong_count(version) > 1);
        }
        self.versions.insert(version.blueprint.id, version);
        Ok(())
    }

    pub(super) fn push_tick(&mut self, tick: Tick) -> Result<&mut History, RecordError> {
        let agent = tick.agent.clone();
        let number = tick.number;
        let last =
            self.history(&agent).and_then(|history| history.at_or_before(number.checked_sub(1)?));
        let version = match &tick.start {
            Some(start) => self.versions.get(&start.behavior),
            None => last.map(Moment::version),
        };
        let moment = Moment::new(tick, version.ok_or(RecordError::Gap)?.clone(), last)?;
        let index = self.by_name.get(&agent).copied().unwrap_or_else(|| self.add(agent, number));
        let history = &mut self.histories[index];
        history.moments.truncate(history.count(|earlier| earlier < number));
        if history.moments.is_empty() {
            // A rollback past the whole ticks needs other excerpts than those that were kept.
            history.past.clear();
        }
        if self.limit.is_some_and(|limit| history.moments.len() >= limit) {
            history.moments.pop_front();
        }
        history.moments.push_back(moment);
        Ok(history)
    }

    fn add(&mut self, agent: Text, now: u64) -> usize {
        if let Some(limit) = self.limit
            && self.swept.replace(now) != Some(now)
        {
            let gone = |it: &History| {
                it.last().is_none_or(|it| now.saturating_sub(it.number()) > limit as u64)
            };
            let mut surplus =
                self.histories.iter().filter(|it| gone(it)).count().saturating_sub(SPARE);
            self.histories.retain(|it| {
                let dropped = surplus > 0 && gone(it);
                surplus -= usize::from(dropped);
                !dropped
            });
            self.reindex();
        }
        self.by_name.insert(agent.clone(), self.histories.len());
        self.histories.push(History {
            agent,
            moments: VecDeque::new(),
            past: Vec::new(),
            lead_in: None,
            is_standing: false,
        });
        self.histories.len() - 1
    }

    pub(super) fn reindex(&mut self) {
        if self.by_name.len() != self.histories.len() {
            self.by_name = self.histories.iter().map(|it| it.agent.clone()).zip(0..).collect();
        }
    }

    /// Each agent's history, in the order that they were first seen.
    pub fn histories(&self) -> impl ExactSizeIterator<Item = &History> {
        self.histories.iter()
    }

    /// The history of the agent with this name, such as `7` or `ants/7`.
    pub fn history(&self, agent: &str) -> Option<&History> {
        self.by_name.get(agent).map(|&index| &self.histories[index])
    }

    /// Whether its file ended in the middle of an entry, as after a crash.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// Entries that make this recording again, in the order of their ticks.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let mut moments: Vec<_> =
            self.histories().flat_map(|it| it.moments().enumerate()).collect();
        moments.sort_by_key(|(_, moment)| moment.number());
        let mut sent = BTreeMap::new();
        moments.into_iter().flat_map(move |(position, moment)| {
            let tick = if position == 0 { moment.standing_alone() } else { moment.tick.clone() };
            let blueprint = &moment.version().blueprint;
            let is_new =
                sent.insert(blueprint.id, blueprint).is_none_or(|it| !Arc::ptr_eq(it, blueprint));
            let behavior = is_new.then(|| Item::Behavior(blueprint.clone()));
            behavior.into_iter().chain([Item::Tick(tick)]).map(Entry)
        })
    }
}

impl Sink for Recording {
    fn put(&mut self, entry: Entry) -> Result<(), RecordError> {
        self.push(entry)
    }
}

impl History {
    /// The agent's name, such as `7` or `ants/7`.
    pub fn agent(&self) -> &str {
        &self.agent
    }

    /// Each tick that is kept, oldest first.
    pub fn moments(&self) -> impl ExactSizeIterator<Item = &Moment> + DoubleEndedIterator + Clone {
        self.moments.iter()
    }

    /// The oldest tick that is kept.
    pub fn first(&self) -> Option<&Moment> {
        self.moments.front()
    }

    /// The newest tick.
    pub fn last(&self) -> Option<&Moment> {
        self.moments.back()
    }

    /// The tick with this number, if the agent had a turn in it.
    pub fn at(&self, tick: u64) -> Option<&Moment> {
        self.at_or_before(tick).filter(|moment| moment.number() == tick)
    }

    /// The agent's last turn up to this tick: how it stood then, for a timeline.
    pub fn at_or_before(&self, tick: u64) -> Option<&Moment> {
        self.up_to(tick).next_back()
    }

    /// The whole change log.
    pub fn changes(&self) -> impl DoubleEndedIterator<Item = (&Moment, &Change)> {
        self.moments.iter().flat_map(|moment| moment.changes().iter().map(move |it| (moment, it)))
    }

    pub(crate) fn up_to(&self, tick: u64) -> impl DoubleEndedIterator<Item = &Moment> {
        self.moments.range(..self.count(|number| number <= tick))
    }

    /// The ticks before this one, newest first. The oldest may be mere excerpts.
    pub(crate) fn looking_back(&self, tick: u64) -> impl Iterator<Item = &Moment> {
        let whole = self.moments.range(..self.count(|number| number < tick));
        let excerpts = &self.past[..self.past.partition_point(|moment| moment.number() < tick)];
        excerpts.iter().chain(whole).rev()
    }

    /// How many moments from the first on have a number that is `early`.
    fn count(&self, early: impl Fn(u64) -> bool) -> usize {
        // While recording that is all, and a search would cost a cache miss at each step.
        match self.moments.back() {
            Some(last) if early(last.number()) => self.moments.len(),
            _ => self.moments.partition_point(|moment| early(moment.number())),
        }
    }
}
