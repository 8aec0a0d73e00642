//! The observer that turns ticks into entries.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use tickwood::observe::{HostCall, Observer, Trace};
use tickwood::program::{NodeId, Program};
use tickwood::{AgentId, AgentRef, Catalog, Source, Status, Text, Value};

use super::{
    Blueprint, Entry, Item, RecordError, Recording, Start, Step, Tick, Version, Writer, same,
};

/// An agent's whole state is stored once in this many of its ticks, so a ring can be replayed.
const WHOLE_EVERY: u32 = 256;
/// An agent that has not been seen for this many ticks is taken to be gone.
const FORGET_AFTER: u64 = 4096;
const SLOW: Duration = Duration::from_micros(100);

/// Where a [`Recorder`] puts its entries: a [`Writer`], a [`Recording`] or a `Vec<Entry>`.
pub trait Sink {
    /// Takes the next entry.
    fn put(&mut self, entry: Entry) -> Result<(), RecordError>;

    /// Passes on whatever it holds back.
    fn flush(&mut self) -> Result<(), RecordError> {
        Ok(())
    }
}

impl Sink for Vec<Entry> {
    fn put(&mut self, entry: Entry) -> Result<(), RecordError> {
        self.push(entry);
        Ok(())
    }
}

/// Records each agent that is ticked with it as the observer.
///
/// Ticks are numbered from 0, and the number rises whenever an agent comes round again. If watched
/// agents may all miss a tick, give the game's own number to [`set_tick`](Self::set_tick).
#[derive(Debug)]
pub struct Recorder<S = Recording> {
    sink: S,
    error: Option<RecordError>,
    manifest: String,
    /// The manifests of the groups that have another library.
    manifests: BTreeMap<Text, String>,
    number: u64,
    swept: u64,
    group: Text,
    names: HashSet<Text>,
    behaviors: Vec<KnownBehavior>,
    next_behavior: u32,
    tracks: BTreeMap<(Text, AgentId), TrackedAgent>,
    /// The game's id for the lone agent that ticks next.
    lone: Option<AgentId>,
    /// The tick that is under way, and whose it is.
    open: Option<(Tick, AgentId)>,
    steps: Vec<Step>,
    clock: Option<fn() -> Duration>,
    /// When each call of the game that is under way began.
    calls: Vec<Duration>,
}

/// A program cannot be held on to, so it is recognized by these.
#[derive(Debug)]
struct KnownBehavior {
    id: u32,
    address: usize,
    fingerprint: u64,
    sources: Vec<Option<Source>>,
}

/// An agent as its last tick left it.
#[derive(Debug)]
struct TrackedAgent {
    name: Text,
    behavior: u32,
    number: Option<u64>,
    /// How many ticks lay between its last two.
    stride: u64,
    since_whole: u32,
    running: Vec<NodeId>,
    variables: Vec<Value>,
}

/// A tick that is recorded after it has ended, with the agent's state as it began.
pub(crate) struct LateTick {
    pub dt: Duration,
    pub running: Vec<NodeId>,
    pub variables: Vec<Value>,
    pub steps: Arc<[Step]>,
    pub status: Status,
}

impl Recorder {
    /// Keeps the last `ticks` ticks of each agent in memory. `catalog` is that of the library.
    pub fn ring(catalog: &Catalog, ticks: usize) -> Self {
        Self::new(catalog, Recording::with_limit(ticks))
    }

    /// A ring for agents that run the very program of `version`, which is not compiled again.
    pub(crate) fn ring_of(version: Arc<Version>, ticks: usize) -> Self {
        let mut recorder = Self::ring(&Catalog::new(), ticks);
        let id = version.blueprint.id;
        let program: &Program = version.program();
        recorder.behaviors.push(KnownBehavior {
            id,
            address: std::ptr::from_ref(program).addr(),
            fingerprint: program.fingerprint(),
            sources: program.document().files().map(|file| file.source.clone()).collect(),
        });
        recorder.next_behavior = id + 1;
        recorder.sink.versions.insert(id, version);
        recorder
    }
}

impl<W: Write> Recorder<Writer<W>> {
    /// Writes each tick to `file` as it ends. `catalog` is that of the library.
    pub fn to_file(catalog: &Catalog, file: W) -> Self {
        Self::new(catalog, Writer::new(file))
    }
}

impl<S: Sink> Recorder<S> {
    /// Puts its entries in `sink`. `catalog` is that of the library.
    pub fn new(catalog: &Catalog, sink: S) -> Self {
        Self {
            sink,
            error: None,
            manifest: catalog.manifest().to_string(),
            manifests: BTreeMap::new(),
            number: 0,
            swept: 0,
            group: "".into(),
            names: HashSet::new(),
            behaviors: Vec::new(),
            next_behavior: 0,
            tracks: BTreeMap::new(),
            lone: None,
            open: None,
            steps: Vec::new(),
            clock: None,
            calls: Vec::new(),
        }
    }

    /// Names the group of the agents that follow: agent 7 of `ants` is recorded as `ants/7`. Each
    /// population that shares a recorder needs a group of its own.
    pub fn group(&mut self, name: &str) -> &mut Self {
        self.group = share(&mut self.names, name);
        self
    }

    /// Records the next tick as that of the agent `id`. Lone agents have no ids of their own, so
    /// those that share a group need this before each tick, with [`AgentId::from_bits`].
    pub fn lone(&mut self, id: AgentId) -> &mut Self {
        self.lone = Some(id);
        self
    }

    /// Gives the catalog of a group whose library is not the recorder's, before its first tick.
    pub fn set_group_catalog(&mut self, group: &str, catalog: &Catalog) -> &mut Self {
        self.manifests.insert(group.into(), catalog.manifest().to_string());
        self
    }

    /// Numbers the ticks that follow. Going back replaces the later ticks, as in a rollback.
    pub fn set_tick(&mut self, number: u64) -> &mut Self {
        self.number = number;
        self
    }

    /// Notes each call of a condition that takes 0.1 ms or more, so that
    /// [`doctor`](crate::doctor) can find slow ones. `clock` gives the time since any fixed moment,
    /// such as `|| UNIX_EPOCH.elapsed().unwrap_or_default()`.
    pub fn time_conditions(mut self, clock: fn() -> Duration) -> Self {
        self.clock = Some(clock);
        self
    }

    /// Makes the next entries stand on their own, for a reader that is new or has missed some.
    pub fn resync(&mut self) {
        self.behaviors.iter_mut().for_each(|known| known.address = 0);
        self.tracks.values_mut().for_each(|track| track.since_whole = WHOLE_EVERY);
    }

    /// Where the entries are.
    pub fn sink(&self) -> &S {
        &self.sink
    }

    /// Where the entries are, to take them out.
    pub fn sink_mut(&mut self) -> &mut S {
        &mut self.sink
    }

    /// What stopped the recording, such as a full disk. The game is never stopped.
    pub fn error(&self) -> Option<&RecordError> {
        self.error.as_ref()
    }

    /// Flushes the sink and gives it back, or says what stopped the recording.
    pub fn finish(mut self) -> Result<S, RecordError> {
        match self.error {
            Some(error) => Err(error),
            None => self.sink.flush().map(|()| self.sink),
        }
    }

    /// Its entries stand on their own, and so do the agent's next. `agent` is as the tick left it.
    pub(crate) fn put_late(&mut self, id: AgentId, agent: AgentRef, late: LateTick) {
        self.resync();
        let LateTick { dt, running, variables, steps, status } = late;
        let behavior = self.behavior(agent.program());
        let track = TrackedAgent {
            behavior,
            number: Some(self.number),
            since_whole: WHOLE_EVERY,
            running: agent.running().map(|node| node.id()).collect(),
            ..TrackedAgent::new(&self.group, id)
        };
        let agent = track.name.clone();
        self.tracks.insert((self.group.clone(), id), track);
        let start = Start { behavior, running, variables, snapshot: Vec::new(), follows: false };
        self.put(Item::Tick(Tick {
            agent,
            number: self.number,
            previous: 0,
            dt,
            start: Some(Box::new(start)),
            written: Vec::new(),
            steps,
            status,
        }));
    }

    fn put(&mut self, item: Item) {
        if self.error.is_none() {
            self.error = self.sink.put(Entry(item)).err();
        }
    }

    /// The id of this program's blueprint, which is put out first if it is new.
    fn behavior(&mut self, program: &Program) -> u32 {
        let address = std::ptr::from_ref(program).addr();
        let fingerprint = program.fingerprint();
        let sources = || program.document().files().map(|file| &file.source);
        let alike =
            |it: &KnownBehavior| it.fingerprint == fingerprint && it.sources.iter().eq(sources());
        if let Some(known) = self.behaviors.iter().find(|it| it.address == address && alike(it)) {
            return known.id;
        }
        let resent = self.behaviors.iter().find(|it| it.address == 0 && alike(it));
        let id = resent.map_or(self.next_behavior, |known| known.id);
        self.next_behavior += u32::from(resent.is_none());
        let used: BTreeSet<u32> = self.tracks.values().map(|track| track.behavior).collect();
        self.behaviors.retain(|known| known.id != id && used.contains(&known.id));
        self.behaviors.push(KnownBehavior {
            id,
            address,
            fingerprint,
            sources: sources().cloned().collect(),
        });
        let manifest = self.manifests.get(&self.group).unwrap_or(&self.manifest);
        self.put(Item::Behavior(Arc::new(Blueprint::new(id, program, manifest))));
        id
    }

    fn forget_the_gone(&mut self) {
        if self.number.abs_diff(self.swept) >= FORGET_AFTER {
            self.swept = self.number;
            self.tracks.retain(|_, track| {
                track.number.is_some_and(|it| it.abs_diff(self.swept) < FORGET_AFTER)
            });
        }
    }
}

pub(crate) fn share(names: &mut HashSet<Text>, name: &str) -> Text {
    names.get(name).cloned().unwrap_or_else(|| {
        let name = Text::from(name);
        names.insert(name.clone());
        name
    })
}

impl TrackedAgent {
    fn new(group: &str, id: AgentId) -> Self {
        let name = if group.is_empty() { id.to_string() } else { format!("{group}/{id}") };
        Self {
            name: name.into(),
            behavior: 0,
            number: None,
            stride: 0,
            since_whole: 0,
            running: Vec::new(),
            variables: Vec::new(),
        }
    }

    /// Opens the agent's next tick.
    fn begin(&mut self, agent: AgentRef, behavior: u32, number: u64, dt: Duration) -> Tick {
        let running: Vec<NodeId> = agent.running().map(|node| node.id()).collect();
        let stride = self.number.map_or(0, |last| number.saturating_sub(last));
        // An agent that thinks on every nth tick has nothing unseen in its gaps.
        let regular = stride == 1 || stride > 0 && stride == self.stride;
        let follows = regular && behavior == self.behavior && running == self.running;
        let mut tick = Tick {
            agent: self.name.clone(),
            number,
            previous: self.number.unwrap_or(0),
            dt,
            start: None,
            written: Vec::new(),
            steps: Arc::default(),
            status: Status::Running,
        };
        self.since_whole += 1;
        if follows && self.since_whole < WHOLE_EVERY {
            for ((variable, value), old) in agent.variables().zip(&self.variables) {
                if !same(&value, old) {
                    tick.written.push((variable.id(), value));
                }
            }
        } else {
            let variables = agent.variables().map(|(_, value)| value).collect();
            let snapshot = agent.save().into();
            tick.start = Some(Box::new(Start { behavior, running, variables, snapshot, follows }));
            self.since_whole = 0;
        }
        self.behavior = behavior;
        self.number = Some(number);
        self.stride = stride;
        tick
    }
}

impl<S: Sink> Observer for Recorder<S> {
    fn begin(&mut self, agent: AgentRef<'_>, dt: Duration) {
        if self.error.is_some() {
            return;
        }
        // A leaf's panic cut that tick short, so no later one can build on it.
        if let Some((lost, _)) = self.open.take() {
            self.tracks.retain(|_, track| track.name != lost.agent);
        }
        self.forget_the_gone();
        let behavior = self.behavior(agent.program());
        let id = self.lone.take().unwrap_or(agent.id());
        let track = self.tracks.entry((self.group.clone(), id));
        let track = track.or_insert_with(|| TrackedAgent::new(&self.group, id));
        if track.number == Some(self.number) {
            self.number = self.number.saturating_add(1);
        }
        self.open = Some((track.begin(agent, behavior, self.number, dt), id));
        self.steps.clear();
        self.calls.clear();
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        if self.open.is_none() {
            return;
        }
        if let Trace::Called { node, how, .. } = *trace
            && let Some(began) = self.calls.pop()
            && let Some(clock) = self.clock
            && how == HostCall::Check
            && let Some(time) = clock().checked_sub(began).filter(|&time| time >= SLOW)
        {
            self.steps.push(Step::Took { node, time });
        }
        match Step::of(trace, |name| share(&mut self.names, name)) {
            Ok(step) => self.steps.extend(step),
            Err(error) => {
                self.error = Some(error);
                self.open = None;
            }
        }
    }

    fn force(&mut self, _: NodeId, _: &str) -> Option<bool> {
        self.calls.extend(self.clock.map(|clock| clock()));
        None
    }

    fn end(&mut self, agent: AgentRef<'_>, status: Status) {
        let Some((tick, id)) = self.open.take() else { return };
        if let Some(track) = self.tracks.get_mut(&(self.group.clone(), id)) {
            track.running.clear();
            track.running.extend(agent.running().map(|node| node.id()));
            track.variables.clear();
            track.variables.extend(agent.variables().map(|(_, value)| value));
        }
        let steps = self.steps.drain(..).collect();
        self.put(Item::Tick(Tick { steps, status, ..tick }));
    }
}
