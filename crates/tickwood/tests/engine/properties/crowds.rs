//! Every way to tick a population gives each agent the run that it would have alone.

use std::time::Duration;

use tickwood::{AgentId, Population};

use crate::generate::Randomness::With;
use crate::support::host::Host;
use crate::support::scenario::{Input, Scenario, Seen, TICKS, for_each_scenario, variables};
use crate::support::summary;

pub type Tick = fn(&mut Population<Host>, &mut [Host], Duration);

pub const IN_ORDER: Tick = |crowd, hosts, dt| crowd.tick(hosts, dt);
pub const BATCHED: Tick = |crowd, hosts, dt| crowd.tick_batched(hosts, dt);

/// A population and the game's side of it.
#[derive(Clone)]
pub struct Crowd {
    pub population: Population<Host>,
    pub hosts: Vec<Host>,
}

impl Crowd {
    /// An agent at each of these rising indices, and despawned ones between them.
    pub fn new(scenario: &Scenario, indices: &[usize]) -> Self {
        let mut population = scenario.behavior.population();
        let mut hosts = Vec::new();
        let ids: Vec<_> =
            (0..=indices[indices.len() - 1] as u64).map(|it| population.spawn(it)).collect();
        for id in ids {
            let stays = indices.contains(&id.index());
            hosts.push(if stays { scenario.host(id.index()) } else { Host::default() });
            if !stays {
                population.despawn(id, &mut hosts[id.index()]).unwrap();
            }
        }
        Self { population, hosts }
    }

    /// As [`Scenario::step`], for each agent.
    pub fn step(&mut self, scenario: &Scenario, tick: usize, by: Tick) -> Vec<Seen> {
        let ids: Vec<AgentId> = self.population.ids().collect();
        for &id in &ids {
            let Input { events, set, halt } = scenario.input(id.index(), tick);
            let mut agent = self.population.agent_mut(id).unwrap();
            self.hosts[id.index()].tick = tick;
            events.iter().for_each(|sent| _ = agent.send_with(sent.event, &sent.values[..]));
            set.into_iter().for_each(|(name, value)| _ = agent.set_value(name, value));
            if halt {
                self.population.halt(id, &mut self.hosts[id.index()]).unwrap();
            }
        }
        by(&mut self.population, &mut self.hosts, scenario.dt(tick));
        let seen = |id: AgentId| {
            let agent = self.population.agent(id).unwrap();
            let log = self.hosts[id.index()].take_log();
            let calls = agent.status().map_or(log.join(", "), |status| summary(status, &log));
            Seen { tick, calls, vars: variables(|name| agent.value(name).ok()) }
        };
        ids.into_iter().map(seen).collect()
    }
}

/// These lie in several blocks of 64, and far enough apart to go to different threads.
const INDICES: [usize; 7] = [0, 1, 2, 63, 64, 130, 259];

fn assert_as_if_alone(seeds: u64, sleep: bool, by: Tick) {
    for_each_scenario(seeds, With, |scenario| {
        let mut crowd = Crowd::new(scenario, &INDICES);
        crowd.population.allow_sleep(sleep);
        let mut alone = INDICES.map(|index| scenario.engine(index));
        for tick in 0..TICKS {
            let together = crowd.step(scenario, tick, by);
            for ((index, engine), seen) in INDICES.into_iter().zip(&mut alone).zip(together) {
                assert_eq!(seen, scenario.step(engine, index, tick), "agent {index}");
            }
        }
        for (id, engine) in crowd.population.ids().zip(&alone) {
            let hash = crowd.population.agent(id).unwrap().state_hash();
            assert_eq!(hash, engine.rig.agent.view().state_hash(), "{id:?}");
        }
        crowd.population.halt_all(|visit| visit.run(&mut crowd.hosts[visit.index()]));
        for (index, host) in crowd.hosts.iter_mut().enumerate() {
            host.assert_settled();
            assert!(INDICES.contains(&index) || host.take_log().is_empty(), "{index} is despawned");
        }
    });
}

#[test]
fn in_order() {
    assert_as_if_alone(150, true, IN_ORDER);
}

#[test]
fn never_sleeping() {
    assert_as_if_alone(100, false, IN_ORDER);
}

#[test]
fn batched() {
    assert_as_if_alone(100, true, BATCHED);
}

#[test]
fn batched_and_never_sleeping() {
    assert_as_if_alone(150, false, BATCHED);
}

#[cfg(feature = "rayon")]
#[test]
fn threaded() {
    assert_as_if_alone(100, true, |crowd, hosts, dt| crowd.par_tick(hosts, dt));
}

#[test]
fn some_observed() {
    assert_as_if_alone(100, true, |crowd, hosts, dt| {
        let watched: Vec<_> = crowd.ids().skip(hosts[0].tick % 3).step_by(3).collect();
        let mut observer = |_: &tickwood::observe::Trace| ();
        crowd.tick_observed(dt, &watched, &mut observer, |turn| {
            turn.tick(&mut hosts[turn.index()]);
        });
    });
}

#[test]
fn slow_thinkers_run_the_same_asleep_or_awake_and_batched_or_not() {
    for_each_scenario(100, With, |scenario| {
        let mut awake = Crowd::new(scenario, &[0, 1, 2, 3]);
        for id in awake.population.ids().collect::<Vec<_>>() {
            awake.population.set_think_interval(id, 1 + id.index() as u16).unwrap();
        }
        let mut asleep = awake.clone();
        let mut batched = awake.clone();
        awake.population.allow_sleep(false);
        for tick in 0..TICKS {
            let expected = awake.step(scenario, tick, IN_ORDER);
            assert_eq!(asleep.step(scenario, tick, IN_ORDER), expected);
            assert_eq!(batched.step(scenario, tick, BATCHED), expected);
        }
    });
}
