use tickwood::Status;
use tickwood_link::{Breakpoint, Client, Event, File, On, Place};

use crate::rig::{Host, Pack, Raw, Tool, WOLF};

fn at(name: &str, on: On) -> Breakpoint {
    Breakpoint::new("wolves", Place::named(name), on)
}

/// A paused pack whose wolf 0 is watched, and will hunt in the next tick.
fn about_to_hunt() -> (Pack, Tool) {
    let mut pack = Pack::new(2);
    let mut tool = Tool::paused(&mut pack);
    tool.done(&mut pack, |it| it.watch("wolves/0"));
    tool.step(&mut pack, 1);
    tool.done(&mut pack, |it| it.send("wolves/0", "howl"));
    (pack, tool)
}

#[test]
fn each_kind_pauses_the_game_right_after_its_tick() {
    for (breakpoint, told) in [
        (at("Chase", On::Start), "wolves/0 started Chase"),
        (at("Kill", On::Finish), "wolves/0 finished sequence \"Kill\""),
        (at("Wander", On::Halt), "wolves/0 halted Wander"),
        (at("Hunt", On::Enter), "wolves/0 entered Hunt"),
        (at("15", On::Start), "wolves/0 started sequence \"Kill\""),
        (
            Breakpoint::new("wolves", Place::written("Wolf", 0, Some(1)), On::Enter),
            "wolves/0 entered Hunt",
        ),
        (
            Breakpoint::new("wolves", Place::written("Roam", 0, None), On::Halt),
            "wolves/0 halted Wander",
        ),
    ] {
        let (mut pack, mut tool) = about_to_hunt();
        let before = pack.ticks;
        tool.done(&mut pack, |it| it.force("wolves/0", "Chase", Some(true)));
        tool.done(&mut pack, |it| it.add_breakpoint(breakpoint.clone()));
        assert_eq!(tool.state().breakpoints, [breakpoint]);
        tool.client.resume();
        let hit = tool.until(&mut pack, told, |client| match client.event()? {
            Event::Hit(hit) => Some(hit),
            _ => None,
        });
        assert_eq!((hit.to_string(), hit.tick, pack.ticks), (told.into(), before, before + 1));
        assert_eq!(tool.client.history("wolves/0").unwrap().last().unwrap().number(), hit.tick);
        assert!(tool.state().paused);
    }
}

#[test]
fn a_hit_cuts_steps_short() {
    let (mut pack, mut tool) = about_to_hunt();
    let before = pack.ticks;
    tool.done(&mut pack, |it| it.add_breakpoint(at("Hunt", On::Enter)));
    tool.step(&mut pack, 50);
    assert_eq!(pack.ticks, before + 1);
    tool.step(&mut pack, 5);
    assert_eq!((pack.ticks, &tool.state().hit), (before + 6, &None));
}

#[test]
fn removed_breakpoints_and_other_clients_agents_stop_nothing() {
    let (mut pack, mut tool) = about_to_hunt();
    let mut other = Tool::connect(&mut pack);
    other.done(&mut pack, |it| it.watch("wolves/1"));
    other.done(&mut pack, |it| it.add_breakpoint(at("Hunt", On::Enter)));
    tool.done(&mut pack, |it| it.add_breakpoint(at("Wander", On::Halt)));
    tool.done(&mut pack, Client::clear_breakpoints);
    tool.done(&mut pack, |it| it.add_breakpoint(at("Chase", On::Start)));
    tool.done(&mut pack, |it| it.add_breakpoint(at("Chase", On::Finish)));
    tool.done(&mut pack, |it| it.remove_breakpoint(at("Chase", On::Start)));
    assert_eq!(tool.state().breakpoints, [at("Chase", On::Finish)]);
    let before = pack.ticks;
    tool.step(&mut pack, 4);
    assert_eq!((pack.ticks, &tool.state().hit), (before + 4, &None));
    assert_eq!(tool.running("wolves/0"), "machine Hunt sequence Chase");
}

#[test]
fn a_breakpoint_follows_its_node_through_a_push() {
    let (mut pack, mut tool) = about_to_hunt();
    tool.done(&mut pack, |it| it.add_breakpoint(at("Chase", On::Start)));
    let edited = WOLF.replace("{ Chase;", "{ Bite; Bite; Chase;");
    tool.ask(&mut pack, |it| it.push("wolves", vec![File::new("ai/wolf.tw", edited)])).unwrap();
    tool.step(&mut pack, 9);
    assert_eq!(tool.state().hit.as_ref().unwrap().text, "Chase");
}

#[test]
fn a_breakpoint_needs_its_node() {
    let (mut pack, mut tool) = about_to_hunt();
    assert_eq!(
        tool.refused(&mut pack, |it| it.add_breakpoint(at("Chse", On::Start))),
        "unknown-node: there is no node named `Chse`; did you mean `Chase`?"
    );
    assert_eq!(
        tool.refused(&mut pack, |it| it.add_breakpoint(at("Chase", On::Enter))),
        "unknown-node: there is no state named `Chase`"
    );
}

fn for_any_agent(name: &str, on: On, condition: Option<&str>) -> Breakpoint {
    let mut breakpoint = at(name, on);
    breakpoint.any_agent = true;
    breakpoint.condition = condition.map(Into::into);
    breakpoint
}

#[test]
fn a_breakpoint_for_any_agent_has_the_client_watch_the_one_that_trips_it() {
    for is_watched_by_another in [false, true] {
        let mut pack = Pack::new(5);
        let mut tool = Tool::paused(&mut pack);
        let mut other = Tool::connect(&mut pack);
        if is_watched_by_another {
            other.done(&mut pack, |it| it.watch("wolves/3"));
        }
        let breakpoint = for_any_agent("Hunt", On::Enter, Some("health < 50 && !night"));
        tool.done(&mut pack, |it| it.set_breakpoints("wolves", vec![breakpoint]));
        tool.step(&mut pack, 3);
        tool.done(&mut pack, |it| it.set("wolves/3", "health", "40"));
        tool.done(&mut pack, |it| it.send("wolves/1", "howl"));
        tool.done(&mut pack, |it| it.send("wolves/3", "howl"));
        let before = pack.ticks;
        tool.step(&mut pack, 9);

        let hit = tool.state().hit.clone().unwrap();
        assert_eq!((hit.to_string(), hit.tick), ("wolves/3 entered Hunt".into(), before));
        assert_eq!((pack.ticks, &tool.state().watched), (before + 1, &vec!["wolves/3".into()]));
        assert_eq!(tool.running("wolves/3"), "machine Hunt sequence Chase");
        assert!(tool.client.history("wolves/1").is_none());
        tool.step(&mut pack, 2);
        let ticks = tool.client.history("wolves/3").unwrap().moments().map(|it| it.number());
        assert_eq!(ticks.collect::<Vec<_>>(), [before, before + 1, before + 2]);
    }
}

#[test]
fn of_agents_that_trip_in_one_tick_the_watched_one_is_named() {
    let mut pack = Pack::new(3);
    let mut tool = Tool::paused(&mut pack);
    tool.done(&mut pack, |it| it.watch("wolves/2"));
    let breakpoint = for_any_agent("Hunt", On::Enter, None);
    tool.done(&mut pack, |it| it.set_breakpoints("wolves", vec![breakpoint]));
    tool.step(&mut pack, 1);
    tool.done(&mut pack, |it| it.send("wolves/0", "howl"));
    tool.done(&mut pack, |it| it.send("wolves/2", "howl"));
    tool.step(&mut pack, 5);
    assert_eq!(tool.state().hit.as_ref().unwrap().agent, "wolves/2");
    assert_eq!(tool.state().watched, ["wolves/2"]);
}

#[test]
fn a_breakpoint_can_pass_over_an_answer_that_is_not_new() {
    let text = "var health: int = 100\n\
                tree Wolf { reactive_selector { guard(health < 30) \"flee\" { Chase }; Wander } }";
    let mut pack = Pack::with(1, text, Pack::options());
    let mut tool = Tool::paused(&mut pack);
    tool.done(&mut pack, |it| it.watch("wolves/0"));
    tool.step(&mut pack, 2);
    let mut fails = at("flee", On::Finish);
    fails.status = Some(Status::Failure);
    fails.only_new = true;
    tool.done(&mut pack, |it| it.set_breakpoints("wolves", vec![fails]));
    tool.step(&mut pack, 3);
    tool.done(&mut pack, |it| it.set("wolves/0", "health", "5"));
    tool.step(&mut pack, 3);
    assert_eq!(tool.state().hit, None);
    tool.done(&mut pack, |it| it.set("wolves/0", "health", "90"));
    let before = pack.ticks;
    tool.step(&mut pack, 3);
    assert_eq!(tool.state().hit.as_ref().unwrap().tick, before);
}

#[test]
fn a_bad_condition_is_refused_and_the_old_breakpoints_stay() {
    let (mut pack, mut tool) = about_to_hunt();
    tool.done(&mut pack, |it| it.set_breakpoints("wolves", vec![at("Chase", On::Start)]));
    let bad = for_any_agent("Hunt", On::Enter, Some("helth < 50"));
    assert_eq!(
        tool.refused(&mut pack, |it| it.set_breakpoints("wolves", vec![bad])),
        "bad-condition: there is no variable named `helth`; did you mean `health`?"
    );
    assert_eq!(tool.state().breakpoints, [at("Chase", On::Start)]);
    tool.done(&mut pack, |it| it.set_breakpoints("wolves", Vec::new()));
    assert_eq!(tool.state().breakpoints, []);
}

#[test]
fn a_game_that_starts_paused_can_be_stopped_in_its_first_tick() {
    let mut pack = Pack::with(2, WOLF, Pack::options().start_paused());
    drop(Tool::connect(&mut pack));
    pack.until("the client to go", |it| it.link.clients() == 0);
    let mut raw = Raw::greeted(&mut pack);
    assert_eq!(pack.ticks, 0);
    raw.say(
        r#"{"id":1,"type":"set_breakpoints","group":"wolves","breakpoints":[{"group":"wolves",
        "place":{"named":"Calm"},"on":"enter","any_agent":true,"condition":"health == 100"}]}"#,
    );
    raw.hear(&mut pack, "reply");
    raw.say(r#"{"id":2,"type":"resume"}"#);
    raw.hear(&mut pack, "entries");
    assert_eq!(raw.hear(&mut pack, "state")["hit"]["tick"], 0);
    assert_eq!(pack.ticks, 1);
}
