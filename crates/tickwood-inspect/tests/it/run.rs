//! A recorded run on stand-ins.

use std::time::Duration;

use tickwood::{Agent, Catalog, Document, Library, Source, Value};
use tickwood_inspect::record::{Change, History, Moment, Recorder, Recording};
use tickwood_inspect::script::{self, Reply, Script};
use tickwood_inspect::why;

pub const DT: Duration = Duration::from_millis(100);

pub struct Run {
    pub agent: Agent<Script>,
    pub script: Script,
    pub recorder: Recorder,
}

pub fn document(text: &str) -> Document {
    Document::parse(&Source::new("t.tw", text)).unwrap()
}

impl Run {
    pub fn new(text: &str) -> Self {
        Self::with_library(text, &Library::new())
    }

    /// `base` has the nodes that run for real.
    pub fn with_library(text: &str, base: &Library<Script>) -> Self {
        let behavior = script::compile(&document(text), None, &Catalog::new(), base);
        let agent = behavior.unwrap_or_else(|error| panic!("{error}\n{text}")).spawn(3);
        Self {
            agent,
            script: Script::new(),
            recorder: Recorder::new(&Catalog::new(), Recording::new()),
        }
    }

    pub fn answer(&mut self, name: &str, reply: impl Into<Reply>) -> &mut Self {
        self.script.answer(name, reply);
        self
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> &mut Self {
        self.agent.view_mut().set_value(name, value.into()).unwrap();
        self
    }

    pub fn tick(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.agent.tick_observed(&mut self.script, DT, &mut self.recorder);
        }
        assert!(self.recorder.error().is_none(), "{:?}", self.recorder.error());
        self
    }

    pub fn history(&self) -> &History {
        self.recorder.sink().history("0").unwrap()
    }

    /// The answer for the last tick.
    pub fn why(&self, node: &str) -> String {
        let last = self.history().last().unwrap();
        let node = why::find(last.program(), node)[0].id();
        why::explain(self.history(), last.number(), node).unwrap().to_string()
    }
}

pub fn log(history: &History) -> Vec<String> {
    let line = |(moment, change): (&Moment, &Change)| {
        format!("{} {}", moment.number(), change.describe(moment.version()))
    };
    history.changes().map(line).collect()
}
