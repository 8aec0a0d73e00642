//! Seeded runs of random documents.
//!
//! `TICKWOOD_SEEDS=5000..6000` runs each property on other seeds than its own.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use tickwood::{Behavior, Document, Entity, Member, Value};

use super::dice::Dice;
use super::host::Host;
use super::library::library;
use super::subject::{Engine, Subject};
use super::summary;
use crate::generate::{self, EVENTS, Randomness, VARS, data};

pub const TICKS: usize = 24;

pub struct Scenario {
    pub seed: u64,
    pub document: Document,
    pub behavior: Behavior<Host>,
}

/// What the game does to one agent just before a tick.
pub struct Input {
    pub events: Vec<Sent>,
    pub set: Option<(&'static str, Value)>,
    pub halt: bool,
}

pub struct Sent {
    pub event: &'static str,
    pub values: Vec<(&'static str, Value)>,
}

/// Checks `property` for so many seeds. A failure shows its seed and its document.
pub fn for_each_scenario(count: u64, randomness: Randomness, property: impl Fn(&Scenario)) {
    let library = library();
    for seed in seeds().unwrap_or(0..count) {
        let text = generate::document(seed, randomness);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let document = text.parse().unwrap();
            let behavior = library.compile(&document).unwrap();
            property(&Scenario { seed, document, behavior });
        }));
        assert!(outcome.is_ok(), "seed {seed}:\n{text}");
    }
}

fn seeds() -> Option<Range<u64>> {
    let range = std::env::var("TICKWOOD_SEEDS").ok()?;
    let (start, end) = range.split_once("..").expect("TICKWOOD_SEEDS looks like 0..100");
    Some(start.parse().unwrap()..end.parse().unwrap())
}

impl Scenario {
    pub fn dice(&self, purpose: usize) -> Dice {
        Dice(Dice(self.seed).roll() ^ purpose as u64)
    }

    pub fn host(&self, agent: usize) -> Host {
        Host::seeded(self.dice(agent).roll())
    }

    /// The agent with this number, on its own.
    pub fn engine(&self, agent: usize) -> Engine {
        Engine::new(self.behavior.spawn(agent as u64), self.host(agent))
    }

    /// Mostly 100 ms, so that clocks often land right on a deadline.
    pub fn dt(&self, tick: usize) -> Duration {
        Duration::from_millis(self.dice(tick).pick(&[100, 100, 100, 100, 100, 50, 0, 350]))
    }

    pub fn input(&self, agent: usize, tick: usize) -> Input {
        let mut dice = self.dice((agent + 1) << 16 | tick);
        let has_data = generate::has_data(&self.document);
        let count = dice.pick(&[0, 0, 0, 0, 0, 1, 1, 3]);
        let events = (0..count).map(|_| sent(&mut dice, has_data)).collect();
        let set = match dice.below(16) {
            0 | 1 => Some(("n", Value::Int(dice.below(5) as i64 - 1))),
            2 => Some(("b", Value::Bool(dice.one_in(2)))),
            3 => Some(("d", Value::Duration(dice.below(5) as i64 * 100_000_000))),
            4 | 5 if has_data => Some(("job", member("Job", dice.word("J0 J0 J1 J1 Idle none")))),
            6 if has_data => Some(("k", numbers(&mut dice))),
            7 if has_data => {
                Some(("moods", Value::List([0, 1].map(|_| mood(&mut dice)).into_iter().collect())))
            }
            _ => None,
        };
        Input { events, set, halt: dice.one_in(30) }
    }

    /// Gives `subject` its input and one tick, and describes all that the game could see of it.
    pub fn step(&self, subject: &mut dyn Subject, agent: usize, tick: usize) -> Seen {
        let Input { events, set, halt } = self.input(agent, tick);
        subject.host().tick = tick;
        events.iter().for_each(|sent| subject.send(sent.event, &sent.values));
        set.into_iter().for_each(|(name, value)| subject.set(name, value));
        if halt {
            subject.halt();
        }
        let status = subject.tick(self.dt(tick));
        let calls = summary(status, &subject.host().take_log());
        Seen { tick, calls, vars: variables(|name| subject.get(name)) }
    }

    /// Asserts that both do the same on these ticks.
    #[track_caller]
    pub fn assert_alike(&self, a: &mut dyn Subject, b: &mut dyn Subject, ticks: Range<usize>) {
        for tick in ticks {
            assert_eq!(self.step(a, 0, tick), self.step(b, 0, tick));
        }
    }
}

fn sent(dice: &mut Dice, has_data: bool) -> Sent {
    let event = dice.pick(&EVENTS);
    let mut values = match event {
        "e1" if has_data => vec![
            ("how", mood(dice)),
            ("amount", Value::Int(dice.below(5) as i64 - 1)),
            ("spare", "spare".into()),
        ],
        "e2" if has_data => vec![("items", numbers(dice)), ("by", Entity(dice.roll() % 3).into())],
        _ => Vec::new(),
    };
    values.retain(|_| !dice.one_in(4));
    Sent { event, values }
}

fn member(enum_name: &str, name: &str) -> Value {
    Value::Enum(Member::new(enum_name, name))
}

fn mood(dice: &mut Dice) -> Value {
    member("Mood", dice.word("Calm Wary Angry Sly"))
}

fn numbers(dice: &mut Dice) -> Value {
    Value::List((0..dice.below(4)).map(|_| Value::Int(dice.below(4) as i64)).collect())
}

/// The values of those variables that the document has.
pub fn variables(get: impl Fn(&str) -> Option<Value>) -> Vec<Value> {
    VARS.map(|(name, ..)| name).into_iter().chain(data::VARS).filter_map(get).collect()
}

#[derive(Debug, PartialEq)]
pub struct Seen {
    pub tick: usize,
    pub calls: String,
    pub vars: Vec<Value>,
}
