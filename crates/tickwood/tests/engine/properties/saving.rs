//! Snapshots and rollback lose nothing, and bad bytes do no harm.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tickwood::{Behavior, Snapshot};

use super::crowds::{BATCHED, Crowd, IN_ORDER};
use crate::generate::Randomness::With;
use crate::support::dice::Dice;
use crate::support::host::Host;
use crate::support::library::library;
use crate::support::saved::sealed;
use crate::support::scenario::{Scenario, TICKS, for_each_scenario};
use crate::support::subject::Subject;
use crate::support::{DT, heap};

/// The copy is saved and restored before every tick, with its events waiting.
#[test]
fn a_restored_agent_continues_identically() {
    let library = library();
    for_each_scenario(250, With, |scenario| {
        let recompiled = library.compile(&scenario.document).unwrap();
        let mut original = scenario.engine(0);
        let mut copy = scenario.engine(0);
        for tick in 0..TICKS {
            if tick % 4 == 0 {
                [&mut original, &mut copy].into_iter().for_each(|it| it.send("e2", &[]));
            }
            let snapshot = copy.rig.agent.save();
            let (restored, report) = recompiled.restore(&snapshot).unwrap();
            assert!(report.is_complete(), "{report}");
            assert_eq!(restored.view().state_hash(), original.rig.agent.view().state_hash());
            assert_eq!(restored.save(), snapshot);
            copy.rig.agent = restored;
            scenario.assert_alike(&mut copy, &mut original, tick..tick + 1);
        }
    });
}

fn mixed_crowd(scenario: &Scenario) -> Crowd {
    let mut crowd = Crowd::new(scenario, &[0, 2, 3]);
    if scenario.seed.is_multiple_of(3) {
        crowd.population.set_think_interval(crowd.population.id_at(2).unwrap(), 3).unwrap();
    }
    crowd
}

#[test]
fn a_restored_population_continues_identically() {
    for_each_scenario(120, With, |scenario| {
        let mut original = mixed_crowd(scenario);
        let mut copy = mixed_crowd(scenario);
        for tick in 0..TICKS {
            let snapshot = copy.population.save();
            copy.population = scenario.behavior.restore_population(&snapshot).unwrap().0;
            assert_eq!(copy.population.state_hash(), original.population.state_hash(), "{tick}");
            assert_eq!(
                copy.step(scenario, tick, IN_ORDER),
                original.step(scenario, tick, IN_ORDER)
            );
        }
        assert_eq!(copy.population.spawn(9), original.population.spawn(9));
    });
}

#[test]
fn an_agent_moves_to_a_population_on_another_clock() {
    for_each_scenario(120, With, |scenario| {
        let mut stays = scenario.engine(0);
        let mut moves = scenario.engine(0);
        let moment = scenario.dice(0).below(TICKS);
        scenario.assert_alike(&mut stays, &mut moves, 0..moment);
        let mut crowd = Crowd { population: scenario.behavior.population(), hosts: vec![] };
        crowd.population.tick(&mut [], DT * 1_000_003);
        crowd.population.spawn_saved(&moves.rig.agent.save()).unwrap();
        crowd.hosts.push(moves.rig.host);
        for tick in moment..TICKS {
            assert_eq!(crowd.step(scenario, tick, IN_ORDER), [scenario.step(&mut stays, 0, tick)]);
        }
    });
}

#[test]
fn a_rollback_replays_identically() {
    for_each_scenario(120, With, |scenario| {
        let mut straight = mixed_crowd(scenario);
        let mut rolled = mixed_crowd(scenario);
        let mut kept = rolled.population.clone();
        for tick in 0..TICKS / 2 {
            kept.clone_from(&rolled.population);
            let hosts = rolled.hosts.clone();
            // A wrong guess at the future, in which an agent is born.
            rolled.population.spawn(7);
            rolled.step(scenario, tick + 100, BATCHED);
            rolled.population.clone_from(&kept);
            rolled.hosts = hosts;
            assert_eq!(
                rolled.step(scenario, tick, IN_ORDER),
                straight.step(scenario, tick, IN_ORDER)
            );
            assert_eq!(rolled.population.state_hash(), straight.population.state_hash());
        }
    });
}

#[test]
fn one_agents_panic_costs_no_other_its_save() {
    for_each_scenario(300, With, |scenario| {
        let mut crowd = Crowd::new(scenario, &[0, 2, 3]);
        let victim = &crowd.hosts[2];
        let fuse = if scenario.seed.is_multiple_of(3) { &victim.fuse } else { &victim.halt_fuse };
        fuse.set(Some(scenario.dice(0).below(3)));
        let run = || (0..TICKS / 2).for_each(|tick| _ = crowd.step(scenario, tick, IN_ORDER));
        if catch_unwind(AssertUnwindSafe(run)).is_ok() {
            return;
        }
        let (restored, _) = scenario.behavior.restore_population(&crowd.population.save()).unwrap();
        for id in [0, 3].map(|index| restored.id_at(index).unwrap()) {
            let saved = crowd.population.agent(id).unwrap();
            assert_eq!(restored.agent(id).unwrap().state_hash(), saved.state_hash());
        }
    });
}

#[test]
fn a_mangled_snapshot_is_refused_or_harmless() {
    for_each_scenario(100, With, |scenario| {
        let mut crowd = mixed_crowd(scenario);
        let mut dice = scenario.dice(0);
        (0..dice.within(1..8)).for_each(|tick| _ = crowd.step(scenario, tick, IN_ORDER));
        _ = crowd.population.broadcast("e1");
        let agent = crowd.population.agent(crowd.population.id_at(0).unwrap()).unwrap();
        for snapshot in [agent.save(), crowd.population.save()] {
            for _ in 0..25 {
                let bytes = mangled(&snapshot, &mut dice);
                let opened = open_and_run(&scenario.behavior, &bytes);
                assert_eq!(opened, bytes == *snapshot, "the checksum shows any change");
                let (_, usage) =
                    heap::measured(|| open_and_run(&scenario.behavior, &sealed(bytes)));
                assert!(usage.peak < 10 << 20, "{} bytes", usage.peak);
            }
        }
    });
}

fn mangled(snapshot: &Snapshot, dice: &mut Dice) -> Vec<u8> {
    let mut bytes = snapshot.to_vec();
    // The agents' state is at the end, after the description of their behavior.
    let reach = if dice.one_in(3) { bytes.len() } else { bytes.len().min(160) };
    let at = bytes.len() - 1 - dice.below(reach);
    let span = at..bytes.len().min(at + 8);
    match dice.below(10) {
        0 => bytes.truncate(at),
        1 => _ = bytes.remove(at),
        2 => bytes.insert(at, dice.roll() as u8),
        3 => bytes[span].fill(dice.pick(&[0, 0xFF])),
        4 => _ = bytes.splice(span, dice.pick(&[i64::MAX, i64::MIN, -1]).to_le_bytes()),
        5 => _ = bytes.splice(at..=at, [0xFF; 9].into_iter().chain([dice.below(2) as u8])),
        6 | 7 => bytes[at] = dice.below(8) as u8,
        _ => bytes[at] ^= 1 << dice.below(8),
    }
    bytes
}

/// Whether the bytes open at all. If they do, what comes out must tick, save and halt.
fn open_and_run(behavior: &Behavior<Host>, bytes: &[u8]) -> bool {
    let mut crowd = behavior.population();
    let joined = crowd.spawn_saved(bytes).is_ok();
    assert_eq!((behavior.restore(bytes).is_ok(), crowd.len()), (joined, usize::from(joined)));
    match behavior.restore_population(bytes) {
        Ok((restored, _)) => crowd = restored,
        Err(_) if joined => {}
        Err(_) => return false,
    }
    let mut hosts = vec![Host::seeded(1); crowd.slots()];
    crowd.reacquire_all(|visit| visit.run(&mut hosts[visit.index()]));
    for tick in 0..4 {
        hosts.iter_mut().for_each(|host| (host.tick, host.quiet) = (tick, true));
        [IN_ORDER, BATCHED][tick % 2](&mut crowd, &mut hosts, DT);
    }
    behavior.restore_population(&crowd.save()).unwrap();
    crowd.halt_all(|visit| visit.run(&mut hosts[visit.index()]));
    hosts.iter().for_each(Host::assert_settled);
    crowd.spawn(0);
    true
}

#[test]
fn sealing_a_sound_snapshot_changes_nothing() {
    let snapshot = crate::support::library::compile("tree T { A1 }").spawn(0).save();
    assert_eq!(sealed(snapshot.to_vec()), *snapshot);
}
