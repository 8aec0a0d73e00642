//! All that a client can ask.

use super::{Client, Pending, RequestId};
use crate::protocol::{Request, Search};
use crate::{Breakpoint, File, Page};

/// Each of these queues a request, which an [`Event::Answered`](crate::Event::Answered) settles.
/// An agent's name is its group's and its id: `ants/7`.
impl Client {
    /// Lists up to `limit` agents of a group, beginning at `from`: 0, or a page's
    /// [`next`](Page::next).
    ///
    /// `filter` is empty, or terms between commas that must all hold. A term is an id, a part of
    /// the name or label of a running node or state, or a comparison such as `health < 30`.
    pub fn list(&mut self, group: &str, filter: &str, from: usize, limit: usize) -> RequestId {
        let search = Search { group: group.into(), filter: filter.into(), from, limit };
        let found = Page { group: group.into(), agents: Vec::new(), next: None };
        self.pending.insert(self.last_id + 1, Pending::List(search.clone(), found));
        self.ask(Request::List(search))
    }

    /// Adds each of the agent's ticks to its [`history`](Self::history) from now on.
    pub fn watch(&mut self, agent: &str) -> RequestId {
        self.ask(Request::Watch { agent: agent.into() })
    }

    /// Stops that, and forcing its answers.
    pub fn unwatch(&mut self, agent: &str) -> RequestId {
        self.ask(Request::Unwatch { agent: agent.into() })
    }

    /// Reads any agent's variables and running nodes, as a [`Reply::Agent`](crate::Reply::Agent).
    pub fn get(&mut self, agent: &str) -> RequestId {
        self.ask(Request::Get { agent: agent.into() })
    }

    /// Writes a variable. `value` is a `.tw` literal, such as `30`, `1.5s` or `"north"`, or a
    /// constant expression, such as `Stance.Wary` or `[reach, 2]`.
    pub fn set(&mut self, agent: &str, variable: &str, value: &str) -> RequestId {
        let agent = agent.into();
        let variable = variable.into();
        let value = value.into();
        self.ask(Request::Set { agent, variable, value })
    }

    /// Sends the agent an event: its name, or that with values, as in `damaged(5, by = entity(7))`.
    pub fn send(&mut self, agent: &str, event: &str) -> RequestId {
        self.ask(Request::Send { agent: agent.into(), event: event.into() })
    }

    /// Answers in place of the game's condition or action named `leaf`: true for Success, false
    /// for Failure, `None` to let the game answer again. It also watches the agent.
    pub fn force(&mut self, agent: &str, leaf: &str, answer: Option<bool>) -> RequestId {
        self.ask(Request::Force { agent: agent.into(), leaf: leaf.into(), answer })
    }

    /// Adds a breakpoint, for the agents that this client watches.
    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint) -> RequestId {
        self.ask(Request::AddBreakpoint(breakpoint))
    }

    /// Removes one.
    pub fn remove_breakpoint(&mut self, breakpoint: Breakpoint) -> RequestId {
        self.ask(Request::RemoveBreakpoint(breakpoint))
    }

    /// Replaces this client's breakpoints in a group, whatever group each of them names. If the
    /// game refuses one, the old ones stay.
    pub fn set_breakpoints(&mut self, group: &str, breakpoints: Vec<Breakpoint>) -> RequestId {
        self.ask(Request::SetBreakpoints { group: group.into(), breakpoints })
    }

    /// Removes all of this client's.
    pub fn clear_breakpoints(&mut self) -> RequestId {
        self.ask(Request::ClearBreakpoints)
    }

    /// Stops the game until a client resumes it, or this one goes.
    pub fn pause(&mut self) -> RequestId {
        self.ask(Request::Pause)
    }

    /// Lets it run, whoever paused it.
    pub fn resume(&mut self) -> RequestId {
        self.ask(Request::Resume)
    }

    /// Pauses the game, and lets it run this many more ticks, or up to a breakpoint.
    pub fn step(&mut self, ticks: u32) -> RequestId {
        self.ask(Request::Step { ticks })
    }

    /// Replaces a group's behavior with the first of `files`. A used file that is not among them
    /// stays as the game has it. The game's files on disk are neither read nor written.
    pub fn push(&mut self, group: &str, files: Vec<File>) -> RequestId {
        self.ask(Request::Push { group: group.into(), files })
    }
}
