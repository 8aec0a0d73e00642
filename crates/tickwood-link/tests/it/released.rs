//! A whole session with a game of release 0.1.0, which is never recorded again.
//!
//! Each line of the file is an exchange: a `request`, and all that was `heard` until the game stood
//! still again.

use std::collections::BTreeSet;

use serde_json::Value as Json;
use tickwood::{Document, Library, Population, Source};
use tickwood_link::{Client, Game, Group, Link, PopulationGroup};

use crate::rig::{self, DT, Host, Pack, Raw};

const SESSION: &str = include_str!("released/session.jsonl");
const BUILTINS: &str = include_str!("../../../tickwood/tests/released/files/builtins.tw");
const MAIN: &str = "use \"builtins.tw\"\n\
    tree Harbor { parallel { Ferry; selector { guard(SeesPrey, abort = both) { Chase }; Wander } } }\n";

/// A release may change what these fields hold, but not its type.
const FREE_FIELDS: [&str; 6] = ["message", "help", "report", "snapshot", "terms", "term"];

/// A game that ticks only when it is stepped, so that every session with it is the same.
struct Harbor {
    link: Link,
    fleet: Fleet,
}

struct Fleet {
    library: Library<u32>,
    ferries: Population<u32>,
    ticks: u64,
}

impl Game for Fleet {
    fn groups(&mut self, visit: &mut dyn FnMut(&mut dyn Group)) {
        let Self { library, ferries, .. } = self;
        visit(&mut PopulationGroup::new("ferries", library, ferries, |it| it.run(&mut 0)));
    }

    fn ticks(&self) -> Option<u64> {
        Some(self.ticks)
    }
}

impl Harbor {
    fn new() -> Self {
        let main = Source::new("harbor.tw", MAIN);
        let document = Document::load_with(&main, |_| Ok::<_, &str>(BUILTINS)).unwrap();
        let library = rig::library();
        let mut ferries = library.compile(&document).unwrap().population();
        for seed in 0..3 {
            ferries.spawn(seed);
        }
        let link = Link::listen_with("127.0.0.1:0", Pack::options()).unwrap();
        Self { link, fleet: Fleet { library, ferries, ticks: 0 } }
    }
}

impl Host for Harbor {
    fn link(&self) -> &Link {
        &self.link
    }

    fn frame(&mut self) {
        if self.link.serve(&mut self.fleet) && self.link.is_paused() {
            self.link.tick("ferries", &mut self.fleet.ferries, DT, |it| it.tick(&mut 0));
            self.fleet.ticks += 1;
        }
    }
}

fn exchanges() -> impl Iterator<Item = Json> {
    SESSION.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn heard(exchange: &Json) -> &[Json] {
    exchange["heard"].as_array().unwrap()
}

/// Sends a request, and listens until it is answered and no steps are left.
fn ask(harbor: &mut Harbor, raw: &mut Raw, request: &Json) -> Vec<Json> {
    raw.say(request.to_string());
    let mut heard = Vec::new();
    let mut answered = false;
    let mut standing = request["type"] != "hello" && request["type"] != "step";
    rig::until("an answer", || {
        harbor.frame();
        while let Some(message) = raw.next() {
            match message["type"].as_str().unwrap() {
                "welcome" | "reply" | "refusal" => answered = true,
                "state" => standing = message["steps"] == 0,
                _ => {}
            }
            heard.push(message);
        }
        (answered && standing).then_some(())
    });
    heard
}

/// Leaves out what depends on timing: all states but the last, and how entries are bundled.
fn gist(heard: &[Json]) -> Json {
    let last = |types: &[&str]| heard.iter().rfind(|it| types.iter().any(|ty| it["type"] == *ty));
    let entries = heard.iter().filter_map(|message| message["entries"].as_array()).flatten();
    serde_json::json!({
        "answer": last(&["welcome", "reply", "refusal"]),
        "state": last(&["state"]),
        "entries": entries.collect::<Vec<_>>(),
    })
}

/// `new` must hold all that `old` does, and may have more fields.
fn assert_keeps(old: &Json, new: &Json, path: &str) {
    let field = path.rsplit('.').next().unwrap();
    let is_printed_problem = field == "text" && path.contains("problems");
    if FREE_FIELDS.contains(&field) || is_printed_problem {
        assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{path}: {new}");
        return;
    }
    match (old, new) {
        (Json::Object(old), Json::Object(new)) => {
            for (key, old) in old {
                let new = new.get(key).unwrap_or_else(|| panic!("{path} has lost `{key}`"));
                assert_keeps(old, new, &format!("{path}.{key}"));
            }
        }
        (Json::Array(old), Json::Array(new)) => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, &format!("{path}[{index}]"));
            }
            assert_eq!(old.len(), new.len(), "the length of {path}");
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn a_game_answers_the_released_session_as_it_was_answered() {
    let mut harbor = Harbor::new();
    let mut raw = Raw::open(&harbor.link, None).unwrap();
    for exchange in exchanges() {
        let request = &exchange["request"];
        let today = ask(&mut harbor, &mut raw, request);
        assert_keeps(&gist(heard(&exchange)), &gist(&today), &format!("request {}", request["id"]));
    }
}

#[test]
fn a_client_follows_the_released_session() {
    let mut client = Client::new();
    for exchange in exchanges() {
        for message in heard(&exchange) {
            client.receive(&message.to_string()).unwrap();
        }
        if exchange["request"]["type"] == "push" {
            break;
        }
    }
    let history = client.history("ferries/1").unwrap();
    let last = history.last().unwrap();
    assert_eq!(last.number() + 1, client.state().unwrap().ticks);
    let states = history.moments().flat_map(|moment| moment.states());
    let states: BTreeSet<_> = states.map(|state| state.name()).collect();
    assert_eq!(states, ["Loading", "Sailing", "Sheltering"].into());
    assert_eq!(last.version().document().used[0].source.as_ref().unwrap().text(), BUILTINS);
}

#[test]
fn the_released_session_makes_every_request_of_its_version() {
    let made: BTreeSet<_> = exchanges().map(|it| it["request"]["type"].to_string()).collect();
    let all = "hello list sources watch unwatch get set send force add_breakpoint \
        remove_breakpoint clear_breakpoints pause resume step push";
    assert_eq!(made, all.split(' ').map(|name| format!("{name:?}")).collect());
}
