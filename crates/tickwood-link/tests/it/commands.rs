//! Listing, watching, variables, events, forcing and pausing.

use tickwood::{Status, Value};
use tickwood_inspect::why;
use tickwood_link::{Client, Reply};

use crate::rig::{Host, Pack, Tool};

fn list(tool: &mut Tool, pack: &mut Pack, filter: &str, from: usize, limit: usize) -> String {
    let Ok(Reply::Page(page)) = tool.ask(pack, |it| it.list("wolves", filter, from, limit)) else {
        panic!("no page for `{filter}`");
    };
    assert_eq!(tool.client.page(), Some(&page));
    let ids = page.agents.iter().map(|it| it.agent.trim_start_matches("wolves/").to_owned());
    ids.chain(page.next.map(|next| format!("..{next}"))).collect::<Vec<_>>().join(" ")
}

#[test]
fn agents_are_listed_in_pages_and_filtered() {
    let mut pack = Pack::new(6);
    pack.wolves.forget(pack.wolves.id_at(1).unwrap()).unwrap();
    let mut tool = Tool::paused(&mut pack);
    assert_eq!((&*tool.state().groups[0].name, tool.state().groups[0].agents), ("wolves", 5));
    tool.done(&mut pack, |it| it.send("wolves/2", "howl"));
    tool.done(&mut pack, |it| it.send("wolves/4", "howl"));
    tool.done(&mut pack, |it| it.set("wolves/4", "health", "50"));
    tool.step(&mut pack, 1);

    assert_eq!(list(&mut tool, &mut pack, "", 0, 3), "0 2 3 ..4");
    assert_eq!(tool.client.page().unwrap().agents[1].doing, "Hunt / Chase");
    assert_eq!(list(&mut tool, &mut pack, "", 4, 3), "4 5");
    assert_eq!(list(&mut tool, &mut pack, "", usize::MAX, 3), "");
    for (filter, found) in [
        ("hunt", "2 4"),
        ("Kil", "2 4"),
        ("Hunt, health >= 50.5", "2"),
        ("health<100", "4"),
        ("health != 50, Wander", "0 3 5"),
        ("night == false, 3", "3"),
        ("night != false", ""),
        ("wolves/5", "5"),
    ] {
        assert_eq!(list(&mut tool, &mut pack, filter, 0, 10), found, "{filter}");
    }
    assert_eq!(
        tool.refused(&mut pack, |it| it.list("wolves", "helth < 3", 0, 1)),
        "unknown-variable: there is no variable named `helth`; did you mean `health`?"
    );
    assert_eq!(
        tool.refused(&mut pack, |it| it.list("wolves", "health < 2s", 0, 1)),
        "bad-value: `health` has the type `int`, and `2s` does not"
    );
    assert_eq!(
        tool.refused(&mut pack, |it| it.list("wolfes", "", 0, 1)),
        "unknown-group: there is no group named `wolfes`; did you mean `wolves`?"
    );
}

#[test]
fn a_search_of_a_large_group_goes_on_over_many_requests() {
    let mut pack = Pack::new(0);
    let mut tool = Tool::paused(&mut pack);
    (0..30_000).for_each(|seed| _ = pack.wolves.spawn(seed));
    for agent in ["wolves/3", "wolves/8192", "wolves/29999"] {
        tool.done(&mut pack, |it| it.set(agent, "health", "1"));
    }
    assert_eq!(list(&mut tool, &mut pack, "health = 1", 0, 10), "3 8192 29999");
    assert_eq!(list(&mut tool, &mut pack, "health = 1", 0, 2), "3 8192 ..8193");
}

#[test]
fn a_watched_agent_has_a_history_that_answers_why() {
    let mut pack = Pack::new(3);
    let mut tool = Tool::paused(&mut pack);
    assert!(pack.link.watched("wolves").is_none(), "a client alone costs no observed tick");
    tool.done(&mut pack, |it| it.watch("wolves/1"));
    assert_eq!(tool.state().watched, ["wolves/1"]);
    tool.step(&mut pack, 3);

    let history = tool.client.history("wolves/1").unwrap();
    let numbers: Vec<_> = history.moments().map(|it| it.number()).collect();
    assert_eq!(numbers, [pack.ticks - 3, pack.ticks - 2, pack.ticks - 1]);
    assert_eq!(tool.running("wolves/1"), "machine Calm Roam Wander");
    let hunt = why::find(history.last().unwrap().program(), "Hunt")[0].id();
    assert!(why::explain(history, pack.ticks - 1, hunt).unwrap().to_string().contains("Calm"));
    assert!(tool.client.history("wolves/0").is_none());

    tool.done(&mut pack, |it| it.unwatch("wolves/1"));
    tool.step(&mut pack, 2);
    assert_eq!(tool.client.history("wolves/1").unwrap().moments().len(), 3);
    assert!(pack.link.watched("wolves").is_none());
}

#[test]
fn each_client_gets_its_own_agents_even_when_it_joins_late() {
    let mut pack = Pack::new(2);
    let mut first = Tool::paused(&mut pack);
    first.done(&mut pack, |it| it.watch("wolves/0"));
    first.done(&mut pack, |it| it.watch("wolves/1"));
    first.step(&mut pack, 3);
    let mut second = Tool::connect(&mut pack);
    second.done(&mut pack, |it| it.watch("wolves/1"));
    second.step(&mut pack, 2);
    assert_eq!(second.client.history("wolves/1").unwrap().moments().len(), 2);
    assert!(second.client.history("wolves/0").is_none());
    first.step(&mut pack, 1);
    assert_eq!(first.client.history("wolves/1").unwrap().moments().len(), 6);
}

#[test]
fn a_despawned_agent_is_no_longer_watched_and_its_heir_has_another_name() {
    let mut pack = Pack::new(1);
    let mut tool = Tool::connect(&mut pack);
    tool.done(&mut pack, |it| it.watch("wolves/0"));
    pack.wolves.forget(pack.wolves.id_at(0).unwrap()).unwrap();
    pack.wolves.spawn(1);
    tool.until(&mut pack, "the watch to end", |it| it.state()?.watched.is_empty().then_some(()));
    let refusal = tool.refused(&mut pack, |it| it.watch("wolves/0"));
    assert_eq!(refusal, "unknown-agent: there is no agent `wolves/0`");
    tool.done(&mut pack, |it| it.watch("wolves/0v1"));
    tool.until(&mut pack, "its tick", |it| it.history("wolves/0v1").map(drop));
}

#[test]
fn variables_are_read_and_set() {
    let mut pack = Pack::new(2);
    let mut tool = Tool::connect(&mut pack);
    tool.done(&mut pack, |it| it.set("wolves/1", "health", "-7"));
    tool.done(&mut pack, |it| it.set("wolves/0", "night", "true"));
    for (variable, value, code) in [
        ("health", "\"x\"", "bad-value"),
        ("health", "1 +", "bad-value"),
        ("x", "1", "unknown-variable"),
    ] {
        assert!(
            tool.refused(&mut pack, |it| it.set("wolves/1", variable, value)).starts_with(code)
        );
    }
    let Ok(Reply::Agent(wolf)) = tool.ask(&mut pack, |it| it.get("wolves/1")) else { panic!() };
    let variables: Vec<_> = wolf.variables.iter().map(|it| (&*it.name, &*it.value)).collect();
    assert_eq!(variables, [("health", "-7"), ("night", "true")]);
    assert_eq!((wolf.info.status, &*wolf.info.doing), (Some(Status::Running), "Calm / Wander"));
    assert_eq!(wolf.running, [0, 1, 2, 3]);
    let health = |index| pack.wolves.agent(pack.wolves.id_at(index).unwrap())?.value("health");
    assert_eq!([health(0), health(1)], [Ok(Value::Int(100)), Ok(Value::Int(-7))]);

    for agent in ["wolves/2", "wolves", "wolves/x", "wolves/99999999999", ""] {
        assert!(
            tool.refused(&mut pack, |it| it.get(agent)).starts_with("unknown-agent"),
            "{agent}"
        );
    }
    assert_eq!(
        tool.refused(&mut pack, |it| it.send("wolves/0", "hawl")),
        "unknown-event: there is no event named `hawl`; did you mean `howl`?"
    );
}

#[test]
fn forced_answers_hold_for_one_agent_until_let_go() {
    let mut pack = Pack::new(2);
    let mut tool = Tool::paused(&mut pack);
    tool.done(&mut pack, |it| it.watch("wolves/0"));
    tool.done(&mut pack, |it| it.force("wolves/1", "SeesPrey", Some(true)));
    tool.step(&mut pack, 2);
    assert_eq!(tool.running("wolves/0"), "machine Calm Roam Wander");
    assert_eq!(tool.running("wolves/1"), "machine Hunt sequence Chase");

    tool.done(&mut pack, |it| it.force("wolves/1", "Chase", Some(true)));
    assert_eq!(tool.state().forced.len(), 2);
    tool.step(&mut pack, 1);
    assert_eq!(pack.bites, [0, 1]);

    tool.done(&mut pack, |it| it.force("wolves/1", "SeesPrey", None));
    tool.done(&mut pack, |it| it.set("wolves/1", "health", "1"));
    tool.step(&mut pack, 1);
    tool.done(&mut pack, |it| it.set("wolves/1", "health", "99"));
    tool.step(&mut pack, 3);
    assert_eq!(tool.running("wolves/1"), "machine Calm Roam Wander");
    let refusal = tool.refused(&mut pack, |it| it.force("wolves/1", "sequence", Some(true)));
    assert!(refusal.starts_with("unknown-leaf"), "{refusal}");
}

#[test]
fn a_paused_game_runs_only_its_steps_until_any_client_resumes_it() {
    let mut pack = Pack::new(1);
    let mut tool = Tool::paused(&mut pack);
    let paused_at = pack.ticks;
    (0..20).for_each(|_| pack.frame());
    assert_eq!(
        (pack.ticks, tool.state().ticks, pack.link.is_paused()),
        (paused_at, paused_at, true)
    );
    tool.step(&mut pack, 5);
    (0..20).for_each(|_| pack.frame());
    assert_eq!((pack.ticks, tool.state().ticks), (paused_at + 5, paused_at + 5));

    let mut other = Tool::connect(&mut pack);
    assert!(other.state().paused);
    other.done(&mut pack, Client::resume);
    assert!(pack.ticks > paused_at + 5);
    tool.until(&mut pack, "the news", |it| (!it.state()?.paused).then_some(()));
}

#[test]
fn all_that_a_client_did_to_the_ticks_ends_when_it_goes() {
    let mut pack = Pack::new(1);
    let mut tool = Tool::paused(&mut pack);
    let bystander = Tool::connect(&mut pack);
    tool.done(&mut pack, |it| it.force("wolves/0", "SeesPrey", Some(true)));
    let paused_at = pack.ticks;
    drop(tool);
    pack.until("it to run on", |pack| pack.ticks > paused_at + 3);
    assert!(pack.wolves.agent(pack.wolves.id_at(0).unwrap()).unwrap().in_state("Calm"));
    assert!(pack.link.watched("wolves").is_none());
    drop(bystander);
    pack.until("the last client to go", |pack| pack.link.clients() == 0);
}

#[test]
fn a_client_watches_only_so_many() {
    let mut pack = Pack::new(65);
    let mut tool = Tool::paused(&mut pack);
    (0..64).for_each(|id| _ = tool.client.watch(&format!("wolves/{id}")));
    let refusal = tool.refused(&mut pack, |it| it.watch("wolves/64"));
    assert_eq!(refusal, "too-many: a client may have 64 watched agents");
}
