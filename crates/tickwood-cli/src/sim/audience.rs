//! Steps a world for those who look on: a recording, the link's clients, or both.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use tickwood::observe::{Observer, Trace};
use tickwood::program::NodeId;
use tickwood::{AgentId, AgentRef, Status};
use tickwood_link::Link;
use tickwood_worlds::{Watch, World};

use super::record::RecordingFile;

pub fn step(
    world: &mut dyn World,
    mut file: Option<&mut RecordingFile>,
    mut link: Option<&mut Link>,
) {
    file.iter_mut().for_each(|file| _ = file.recorder.set_tick(world.ticks()));
    let mut wanted = Vec::new();
    for (number, group) in (0..).map_while(|group| world.group(group)).enumerate() {
        let recorded = file.as_ref().map_or(Vec::new(), |file| file.agents(world, number));
        let linked = link.as_mut().and_then(|link| link.watched(group.name()));
        let linked = linked.map_or(Vec::new(), |(agents, _)| agents.to_vec());
        wanted.push(Wanted { group: group.name(), agents: listeners(recorded, linked) });
    }
    let audience = RefCell::new(Audience { file, link });
    let mut relays: Vec<_> = wanted
        .iter()
        .map(|it| {
            (it.all(), Relay { wanted: it, audience: &audience, current: Listeners::default() })
        })
        .collect();
    let watched = relays.iter_mut().enumerate().filter(|(_, (agents, _))| !agents.is_empty());
    let watches = watched.map(|(group, (agents, relay))| Watch::new(group, agents, relay));
    world.step_observed(&mut watches.collect::<Vec<_>>());
}

/// Shared by all groups, whose agents tick one after the other.
struct Audience<'a, 'p> {
    file: Option<&'a mut RecordingFile<'p>>,
    link: Option<&'a mut Link>,
}

/// Who wants which agents of one group.
struct Wanted {
    group: &'static str,
    agents: HashMap<AgentId, Listeners>,
}

impl Wanted {
    fn all(&self) -> Vec<AgentId> {
        let mut all: Vec<_> = self.agents.keys().copied().collect();
        all.sort_unstable();
        all
    }
}

/// Who hears of one agent.
#[derive(Clone, Copy, Default)]
struct Listeners {
    recording: bool,
    link: bool,
}

fn listeners<Id: Eq + Hash>(recorded: Vec<Id>, linked: Vec<Id>) -> HashMap<Id, Listeners> {
    let mut all = HashMap::<Id, Listeners>::new();
    for id in recorded {
        all.entry(id).or_default().recording = true;
    }
    for id in linked {
        all.entry(id).or_default().link = true;
    }
    all
}

/// A group has one observer, so this one passes each agent's tick on to whoever wants it.
struct Relay<'s, 'a, 'p> {
    wanted: &'s Wanted,
    audience: &'s RefCell<Audience<'a, 'p>>,
    /// Those of the agent whose tick is under way.
    current: Listeners,
}

impl Relay<'_, '_, '_> {
    fn tell(&self, mut tell: impl FnMut(&mut dyn Observer)) {
        let Audience { file, link } = &mut *self.audience.borrow_mut();
        if let Some(file) = file.as_mut().filter(|_| self.current.recording) {
            tell(&mut file.recorder);
        }
        let link = link.as_mut().filter(|_| self.current.link);
        if let Some((_, observer)) = link.and_then(|link| link.watched(self.wanted.group)) {
            tell(observer);
        }
    }
}

impl Observer for Relay<'_, '_, '_> {
    fn begin(&mut self, agent: AgentRef<'_>, dt: Duration) {
        self.current = self.wanted.agents.get(&agent.id()).copied().unwrap_or_default();
        if let Some(file) = &mut self.audience.borrow_mut().file {
            file.recorder.group(self.wanted.group);
        }
        self.tell(|it| it.begin(agent, dt));
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        self.tell(|it| it.observe(trace));
    }

    fn force(&mut self, node: NodeId, name: &str) -> Option<bool> {
        let mut answer = None;
        self.tell(|it| answer = it.force(node, name).or(answer));
        answer
    }

    fn end(&mut self, agent: AgentRef<'_>, status: Status) {
        self.tell(|it| it.end(agent, status));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::hash::{Hash, Hasher};

    thread_local!(static COMPARISONS: Cell<usize> = const { Cell::new(0) });

    #[derive(Eq)]
    struct CountedId(usize);

    impl Hash for CountedId {
        fn hash<H: Hasher>(&self, state: &mut H) {
            self.0.hash(state);
        }
    }

    impl PartialEq for CountedId {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }

    #[test]
    fn ten_times_the_recorded_agents_take_at_most_fifteen_times_the_comparisons() {
        let [few, many] = [400, 4000].map(|count| {
            COMPARISONS.set(0);
            let all = super::listeners((0..count).map(CountedId).collect(), vec![CountedId(7)]);
            for id in 0..count {
                let listeners = all[&CountedId(id)];
                assert!(listeners.recording && listeners.link == (id == 7));
            }
            COMPARISONS.get()
        });
        assert!(many <= 15 * few, "{few}, then {many}");
    }
}
