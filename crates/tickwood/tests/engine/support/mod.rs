//! What the tests share.

pub mod dice;
pub mod golden;
pub mod heap;
pub mod host;
pub mod library;
pub mod lifecycle;
pub mod saved;
pub mod scenario;
pub mod subject;

use std::time::Duration;

use tickwood::{Agent, Report, Status, Value};

use host::Host;
use library::compile;

pub const DT: Duration = Duration::from_millis(100);

/// Runs `work` with the stack that Rust gives a new thread, whatever `RUST_MIN_STACK` says.
pub fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let name = std::thread::current().name().unwrap_or("test").to_owned();
    let thread = std::thread::Builder::new().name(name).stack_size(2 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

/// One agent with scripted leaves, for tests by example. Logs are joined by commas.
pub struct Rig {
    pub agent: Agent<Host>,
    pub host: Host,
}

impl Rig {
    /// `script` reads like `"C1=SSF A1=R"`; see [`Host::scripted`].
    #[track_caller]
    pub fn new(text: &str, script: &str) -> Self {
        Self { agent: compile(text).spawn(0), host: scripted(script) }
    }

    /// Ticks once, and answers as in `"running: check C1, start A1"`.
    pub fn tick(&mut self) -> String {
        self.tick_by(DT)
    }

    pub fn tick_by(&mut self, dt: Duration) -> String {
        let status = self.agent.tick(&mut self.host, dt);
        self.host.tick += 1;
        summary(status, &self.host.take_log())
    }

    /// Asserts what the next ticks do.
    #[track_caller]
    pub fn expect(&mut self, ticks: &[&str]) -> &mut Self {
        assert_eq!(ticks.iter().map(|_| self.tick()).collect::<Vec<_>>(), ticks);
        self
    }

    pub fn skip(&mut self, ticks: usize) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.tick());
        self
    }

    #[track_caller]
    pub fn send(&mut self, event: &str) -> &mut Self {
        self.agent.send(event).unwrap();
        self
    }

    #[track_caller]
    pub fn value(&self, name: &str) -> Value {
        self.agent.view().value(name).unwrap()
    }

    pub fn log(&mut self) -> String {
        self.host.take_log().join(", ")
    }

    pub fn halt(&mut self) -> String {
        self.agent.halt(&mut self.host);
        self.log()
    }

    #[track_caller]
    pub fn reload(&mut self, text: &str) -> Report {
        self.agent.reload(&compile(text), &mut self.host)
    }

    /// Saves the agent, and goes on with what `text` makes of the snapshot.
    #[track_caller]
    pub fn reopen(&mut self, text: &str) -> Report {
        let report;
        (self.agent, report) = compile(text).restore(&self.agent.save()).unwrap();
        report
    }
}

pub fn scripted(script: &str) -> Host {
    Host::scripted(script.split_whitespace().map(|entry| entry.split_once('=').unwrap()))
}

pub fn summary(status: Status, log: &[String]) -> String {
    if log.is_empty() { status.to_string() } else { format!("{status}: {}", log.join(", ")) }
}
