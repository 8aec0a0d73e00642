//! Populations, by example.

use std::time::Duration;

use tickwood::{AccessError, AgentId, Library, Population, Status, Var};

use crate::support::host::Host;
use crate::support::library::compile;
use crate::support::{DT, scripted};

fn crowd(text: &str, script: &str, agents: usize) -> (Population<Host>, Vec<AgentId>, Vec<Host>) {
    let mut crowd = compile(text).population();
    let ids = (0..agents).map(|seed| crowd.spawn(seed as u64)).collect();
    (crowd, ids, vec![scripted(script); agents])
}

/// Ticks, and lists the agents that had a turn.
fn turns(crowd: &mut Population<Host>, hosts: &mut [Host], dt: Duration) -> Vec<usize> {
    let mut turns = Vec::new();
    crowd.tick_with(dt, |turn| {
        turns.push(turn.index());
        turn.tick(&mut hosts[turn.index()]);
    });
    turns
}

#[test]
fn a_stale_handle_never_reaches_the_agent_that_took_its_place() {
    let (mut crowd, ids, mut hosts) = crowd("tree T { A1 }", "A1=R", 3);
    crowd.tick(&mut hosts, DT);
    crowd.despawn(ids[1], &mut hosts[1]).unwrap();
    assert_eq!(hosts[1].take_log(), ["start A1", "halt A1: host"]);
    assert_eq!(turns(&mut crowd, &mut hosts, DT), [0, 2]);

    let stale = ids[1];
    let heir = crowd.spawn(9);
    assert_eq!((heir.index(), crowd.len(), crowd.contains(stale)), (1, 3, false));
    crowd.tick(&mut hosts, DT);
    let host = &mut hosts[1];
    let errors = [
        crowd.agent(stale).err(),
        crowd.agent_mut(stale).err(),
        crowd.halt(stale, host).err(),
        crowd.reset(stale, host).err(),
        crowd.despawn(stale, host).err(),
        crowd.forget(stale).err(),
        crowd.set_think_interval(stale, 2).err(),
        crowd.agent(AgentId::from_bits(u64::MAX)).err(),
    ];
    assert!(errors.iter().all(|error| *error == Some(AccessError::StaleAgent)), "{errors:?}");
    assert_eq!(host.take_log(), ["start A1"]);
}

#[test]
fn a_new_agent_inherits_nothing_from_the_last_one_at_its_index() {
    let text = "var t: text\nevent e\ntree T { cooldown(1min) { set(t = \"used\") } }";
    let (mut crowd, ids, mut hosts) = crowd(text, "", 1);
    crowd.set_think_interval(ids[0], 7).unwrap();
    (0..7).for_each(|_| crowd.tick(&mut hosts, DT));
    crowd.broadcast("e").unwrap();
    crowd.despawn(ids[0], &mut hosts[0]).unwrap();
    let heir = crowd.spawn(5);
    assert_eq!(crowd.agent(heir).unwrap().save(), crowd.behavior().spawn(5).save());
    (0..3).for_each(|_| assert_eq!(turns(&mut crowd, &mut hosts, DT), [0]));
}

#[test]
fn sleepers_get_no_turn_until_their_deadline_or_an_event() {
    let text = "event e\ntree T { sequence { race { wait(1s); wait_for(e) }; hold } }";
    let (mut crowd, ids, mut hosts) = crowd(text, "", 200);
    assert_eq!(turns(&mut crowd, &mut hosts, DT).len(), 200);
    assert_eq!(turns(&mut crowd, &mut hosts, DT).len(), 0);
    crowd.agent_mut(ids[130]).unwrap().send("e").unwrap();
    assert_eq!(turns(&mut crowd, &mut hosts, DT), [130]);
    assert_eq!(turns(&mut crowd, &mut hosts, DT * 7).len(), 0);
    assert_eq!(turns(&mut crowd, &mut hosts, DT).len(), 199);
    crowd.broadcast("e").unwrap();
    assert_eq!(turns(&mut crowd, &mut hosts, DT).len(), 200);
}

#[test]
fn a_sleeper_wakes_on_the_right_tick_after_any_length_of_time() {
    let nanosecond = Duration::from_nanos(1);
    for seconds in [1, 3, 2_200, 4_000_000, 3_000_000_000] {
        let text = format!("tree T {{ sequence {{ wait({seconds}s); I1 }} }}");
        let (mut crowd, _, mut hosts) = crowd(&text, "", 1);
        let half = Duration::from_secs(seconds) / 2;
        for dt in [DT, half, half - nanosecond] {
            crowd.tick(&mut hosts, dt);
        }
        assert_eq!(hosts[0].take_log(), [""; 0], "{seconds}");
        crowd.tick(&mut hosts, nanosecond);
        assert_eq!(hosts[0].take_log(), ["call I1"], "{seconds}");
    }
}

#[test]
fn slow_thinkers_are_staggered_and_their_timers_keep_the_clock() {
    let mut library = Library::<Vec<Duration>>::new();
    library.action_with("Think", (), |steps, (), call| {
        steps.push(call.dt());
        Status::Running
    });
    let behavior = library.compile(&"tree T { timeout(1.2s) { Think } }".parse().unwrap());
    let mut crowd = behavior.unwrap().population();
    let mut steps = vec![Vec::new(); 200];
    for seed in 0..200 {
        let id = crowd.spawn(seed);
        crowd.set_think_interval(id, 4).unwrap();
    }
    for _ in 0..16 {
        crowd.tick(&mut steps, DT);
        assert_eq!(crowd.awake(), 50);
    }
    assert!(steps.iter().all(|steps| steps[1..] == [DT * 4; 2]), "{:?}", &steps[..4]);
    assert!(crowd.ids().all(|id| crowd.agent(id).unwrap().status() == Some(Status::Failure)));
}

#[test]
fn an_event_waits_for_a_slow_thinkers_turn() {
    let (mut crowd, ids, mut hosts) = crowd("event e\ntree T { guard(received(e)) { I1 } }", "", 5);
    ids.iter().for_each(|&id| crowd.set_think_interval(id, 5).unwrap());
    crowd.broadcast("e").unwrap();
    (0..10).for_each(|_| crowd.tick(&mut hosts, DT));
    hosts.iter_mut().for_each(|host| assert_eq!(host.take_log(), ["call I1"]));
}

#[test]
fn a_shared_variable_is_written_at_once_in_agent_order() {
    let text = "shared var taken: int
        tree T { guard(taken < 300) { sequence { set(taken = taken + 1); Move(taken) } } }";
    let ways: &[crate::properties::crowds::Tick] = &[
        |crowd, hosts, dt| crowd.tick(hosts, dt),
        |crowd, hosts, dt| crowd.tick_batched(hosts, dt),
        #[cfg(feature = "rayon")]
        |crowd, hosts, dt| crowd.par_tick(hosts, dt),
    ];
    for tick in ways {
        let (mut crowd, _, mut hosts) = crowd(text, "", 500);
        tick(&mut crowd, &mut hosts, DT);
        assert_eq!(crowd.shared().get(Var::new("taken")), Ok(300));
        for (host, place) in hosts.iter_mut().zip(1..) {
            let expected = (place <= 300).then(|| format!("start Move({place})(false)"));
            assert_eq!(host.take_log().pop(), expected);
        }
    }
}

#[test]
fn a_colony_writes_what_its_ants_read() {
    let mut colony = compile("shared var alarm: bool\ntree Colony { set(alarm = C1) }").spawn(0);
    let ant = "shared var other: int\nshared var alarm: bool
        tree Ant { selector { guard(alarm, abort = lower) { A1 }; wait(1min) } }";
    let (mut ants, _, mut hosts) = crowd(ant, "", 3);
    assert!(!ants.behavior().program().writes_shared());
    for (script, expected) in [("C1=F", None), ("C1=F", None), ("C1=S", Some("start A1".into()))] {
        colony.tick(&mut scripted(script), DT);
        ants.shared_mut().copy_from(colony.shared());
        ants.tick(&mut hosts, DT);
        hosts.iter_mut().for_each(|host| assert_eq!(host.take_log().pop(), expected));
    }
}

#[test]
fn a_sleeper_notices_that_the_host_changed_its_deadline() {
    let text = "var d: duration = 1min\nshared var all: duration = 1min
        tree T { machine { state S { to success after d; to failure after all; wait(1min) } } }";
    let (mut crowd, ids, mut hosts) = crowd(text, "", 2);
    let status = |crowd: &Population<Host>, index: usize| crowd.agent(ids[index]).unwrap().status();
    (0..3).for_each(|_| crowd.tick(&mut hosts, DT));
    crowd.agent_mut(ids[0]).unwrap().set(Var::new("d"), DT).unwrap();
    crowd.shared_mut().set(Var::new("all"), DT).unwrap();
    crowd.tick(&mut hosts, DT);
    assert_eq!([0, 1].map(|it| status(&crowd, it)), [Status::Success, Status::Failure].map(Some));
}

#[test]
fn a_fault_names_the_first_agent_that_had_one() {
    let (mut crowd, ids, mut hosts) = crowd("var n: int = 1\ntree T { Move(1 / n) }", "", 400);
    for index in [390, 200] {
        crowd.agent_mut(ids[index]).unwrap().set(Var::new("n"), 0).unwrap();
    }
    crowd.tick(&mut hosts, DT);
    assert_eq!(crowd.take_fault().map(|it| (it.agent_index(), it.count())), Some((200, 2)));
    #[cfg(feature = "rayon")]
    {
        crowd.par_tick(&mut hosts, DT);
        assert_eq!(crowd.take_fault().map(|it| (it.agent_index(), it.count())), Some((200, 2)));
    }
}

#[test]
fn full_blocks_under_a_reactive_root_are_batched_with_the_same_results() {
    let text = "tree T { reactive_selector { guard(C1) { A1 }; sequence { C2; P1 }; A2 } }";
    let (mut batched, ids, _) = crowd(text, "", 2 * 256 + 3);
    let scripts = ["C1=FSSF C2=F A1=R A2=R", "C1=F C2=FFSS P1=RS A2=R", "C1=SFFS C2=F A1=S A2=RF"];
    let mut hosts: Vec<_> = ids.iter().map(|id| scripted(scripts[id.index() % 3])).collect();
    let mut plain = batched.clone();
    let mut twins = hosts.clone();
    for tick in 0..5 {
        hosts.iter_mut().chain(&mut twins).for_each(|host| host.tick = tick);
        batched.tick_batched(&mut hosts, DT);
        plain.tick(&mut twins, DT);
        for (host, twin) in hosts.iter_mut().zip(&mut twins) {
            assert_eq!(host.take_log(), twin.take_log());
        }
        assert_eq!(batched.state_hash(), plain.state_hash());
    }
}

#[test]
fn a_batched_tick_calls_one_leaf_for_a_whole_block() {
    let calls = std::rc::Rc::new(std::cell::RefCell::new(String::new()));
    let mut library = Library::<std::rc::Rc<std::cell::RefCell<String>>>::new();
    library.action("A", |it| it.borrow_mut().push('a')).action("B", |it| it.borrow_mut().push('b'));
    let document = "tree T { reactive_sequence { A; B } }".parse().unwrap();
    let mut crowd = library.compile(&document).unwrap().population();
    (0..257).for_each(|seed| _ = crowd.spawn(seed));
    crowd.tick_batched(&mut vec![calls.clone(); 257], DT);
    assert_eq!(*calls.borrow(), "a".repeat(256) + &"b".repeat(256) + "ab");
}

#[test]
fn a_sleeper_keeps_time_after_the_longest_step() {
    let (mut crowd, _, mut hosts) = crowd("tree T { sequence { wait(250ms); I1 } }", "", 1);
    for dt in [DT, Duration::MAX, Duration::MAX, Duration::MAX, DT] {
        crowd.tick(&mut hosts, dt);
    }
    assert_eq!([DT; 3].map(|dt| turns(&mut crowd, &mut hosts, dt).len()), [0, 0, 1]);
}
