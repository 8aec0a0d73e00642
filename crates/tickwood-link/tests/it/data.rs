//! Lists, members, events with values, constants, overrides and mods over the link.

use tickwood::{Document, Source, param};
use tickwood_inspect::why;
use tickwood_link::{Breakpoint, File, On, Place, Reply};

use crate::rig::{Pack, Tool};

const WOLF: &str = "const courage: float = 30
var health: float = 100; var trail: [vec2]; var mood: Mood; var job: Job
tree Wolf { on_event(hurt) {
  set(health = health - hurt.amount, mood = hurt.mood)
  reactive_selector { guard(health < courage + Danger) { Wander }; job; Chase }
} }";
const BOLD: &str = "use \"wolf.tw\"\noverride const courage: float = 10";
const MOD: &str = "tree Nap fills Job { wait(1h) }";

#[derive(Debug, Default, PartialEq)]
enum Mood {
    #[default]
    Calm,
    Cross,
}

tickwood::map_enum!(Mood { Calm, Cross });
tickwood::slot!(Job);

/// Its library has the enum, the slot, the query and the event. It runs a variant, with a mod.
fn pack() -> Pack {
    let mut pack = Pack::new(2);
    pack.library.event_with("hurt", (param::<f32>("amount"), param::<Mood>("mood")));
    pack.library.slot::<Job>(()).query("Danger", (), |_, ()| 5.0);
    let read = |_: &str| Ok::<_, &str>(WOLF);
    let mut document = Document::load_with(&Source::new("ai/bold.tw", BOLD), read).unwrap();
    document.add_used(Document::parse(&Source::new("mods/nap.tw", MOD)).unwrap());
    pack.wolves = pack.library.compile(&document).unwrap().population();
    (0..2).for_each(|seed| _ = pack.wolves.spawn(seed));
    pack
}

fn variables(tool: &mut Tool, pack: &mut Pack) -> String {
    let Ok(Reply::Agent(state)) = tool.ask(pack, |it| it.get("wolves/0")) else { panic!() };
    Vec::from_iter(state.variables.into_iter().map(|it| it.value)).join("; ")
}

#[test]
fn lists_and_members_are_set_read_and_searched() {
    let mut pack = pack();
    let mut tool = Tool::paused(&mut pack);
    for (variable, value) in [
        ("health", "courage * 2"),
        ("trail", "[vec2(1, 2), vec2(courage, 0)]"),
        ("mood", "Mood.Cross"),
        ("job", "none"),
        ("job", "Job.Nap"),
    ] {
        tool.done(&mut pack, |it| it.set("wolves/0", variable, value));
    }
    let expected = "20.0; [vec2(1.0, 2.0), vec2(10.0, 0.0)]; Mood.Cross; Job.Nap";
    assert_eq!(variables(&mut tool, &mut pack), expected);
    for filter in ["mood == Mood.Cross", "job != none, trail == [vec2(1, 2), vec2(10, 0)]"] {
        let Ok(Reply::Page(page)) = tool.ask(&mut pack, |it| it.list("wolves", filter, 0, 9))
        else {
            panic!("no page for `{filter}`");
        };
        assert_eq!(Vec::from_iter(page.agents.iter().map(|it| &it.agent)), ["wolves/0"]);
    }
    let too_long = format!("[{}]", "vec2(0, 0), ".repeat(4097));
    for (variable, value, said) in [
        ("mood", "Mood.Cros", "did you mean `Mood.Cross`?"),
        ("trail", "[1]", "of type `[vec2]`"),
        ("trail", &too_long, "4,096"),
        ("job", "Mood.Calm", "Job"),
    ] {
        let refusal = tool.refused(&mut pack, |it| it.set("wolves/0", variable, value));
        assert!(refusal.starts_with("bad-value") && refusal.contains(said), "{refusal}");
    }
    assert_eq!(variables(&mut tool, &mut pack), expected);
}

#[test]
fn an_event_is_sent_with_values_and_its_tick_is_explained() {
    let mut pack = pack();
    let mut tool = Tool::paused(&mut pack);
    let mut breakpoint = Breakpoint::new("wolves", Place::named("Wander"), On::Start);
    breakpoint.any_agent = true;
    breakpoint.condition = Some("mood == Mood.Cross && health > courage".into());
    tool.done(&mut pack, |it| it.set_breakpoints("wolves", vec![breakpoint]));
    for event in ["hurt", "hurt(80)", "hurt(mood = Mood.Cross, amount = 6)"] {
        tool.done(&mut pack, |it| it.send("wolves/0", event));
    }
    for (event, said) in [
        ("hrt(1)", "unknown-event: there is no event named `hrt`; did you mean `hurt`?"),
        ("hurt(amont = 1)", "bad-value: `hurt` has no field named `amont`; did you mean `amount`?"),
        ("hurt(1", "bad-value: `hurt(1` is not an event"),
    ] {
        let refusal = tool.refused(&mut pack, |it| it.send("wolves/0", event));
        assert!(refusal.starts_with(said), "{refusal}");
    }
    tool.step(&mut pack, 1);
    assert_eq!(tool.state().hit.as_ref().unwrap().agent, "wolves/0");
    let history = tool.client.history("wolves/0").unwrap();
    let moment = history.last().unwrap();
    let wander = why::find(moment.program(), "Wander")[0].id();
    let why = why::explain(history, moment.number(), wander).unwrap().to_string();
    assert!(why.contains("(health = 14, courage = 10, Danger = 5)"), "{why}");
}

#[test]
fn a_push_tunes_a_constant_and_keeps_the_games_mods() {
    let mut pack = pack();
    let mut tool = Tool::paused(&mut pack);
    let sources = tool.until(&mut pack, "the sources", |it| it.sources("wolves").cloned());
    assert_eq!(tickwood::check(&sources.document().unwrap(), &sources.catalog().unwrap()), []);
    tool.done(&mut pack, |it| it.set("wolves/0", "job", "Job.Nap"));
    tool.done(&mut pack, |it| it.watch("wolves/0"));
    let mut push_and_step = |files: &[(&str, &str)]| {
        let files = files.iter().map(|&(name, text)| File::new(name, text)).collect();
        tool.ask(&mut pack, |it| it.push("wolves", files)).unwrap();
        tool.step(&mut pack, 1);
        tool.running("wolves/0")
    };
    let timid = BOLD.replace("10", "99");
    assert!(push_and_step(&[("/home/me/bold.tw", &timid)]).ends_with("guard Wander"));
    assert!(push_and_step(&[("bold.tw", BOLD)]).ends_with("job Nap wait"));
    let edited_mod = ("nap.tw", "tree Nap fills Job { hold }");
    assert!(push_and_step(&[("bold.tw", BOLD), edited_mod]).ends_with("job Nap hold"));
    let using_it = format!("use \"nap.tw\"\n{BOLD}");
    assert!(push_and_step(&[("bold.tw", &using_it)]).ends_with("job Nap hold"));
}
