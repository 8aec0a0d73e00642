//! What goes over the wire. The names of fields and variants in this folder are the protocol.
//!
//! Within a version, a new field needs `#[serde(default)]`, and only `Request`, `Message` and
//! `Reply` may gain variants. Anything else raises the version, and the game then speaks the older
//! one to older clients.

mod agents;
mod refusal;
mod sources;
mod state;

use serde::{Deserialize, Serialize};
use tickwood_inspect::record::Entry;

pub use agents::{AgentInfo, AgentState, Page, Variable};
pub use refusal::{Problem, Refusal};
pub use sources::{File, Sources};
pub use state::{Breakpoint, Forced, GroupInfo, Hit, On, Place, State};

/// The highest version of the protocol that this release speaks.
pub const PROTOCOL_VERSION: u32 = 1;

/// The most bytes in one message from a client.
pub(crate) const REQUEST_BYTES: usize = 4 << 20;

/// A client's first message.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Greeting {
    Hello {
        version: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        token: Option<String>,
    },
}

/// Every later message from a client.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Numbered<T> {
    pub id: u64,
    #[serde(flatten)]
    pub request: T,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Request {
    List(Search),
    Sources {
        group: String,
    },
    Watch {
        agent: String,
    },
    Unwatch {
        agent: String,
    },
    Get {
        agent: String,
    },
    Set {
        agent: String,
        variable: String,
        value: String,
    },
    Send {
        agent: String,
        event: String,
    },
    Force {
        agent: String,
        leaf: String,
        answer: Option<bool>,
    },
    AddBreakpoint(Breakpoint),
    RemoveBreakpoint(Breakpoint),
    SetBreakpoints {
        group: String,
        breakpoints: Vec<Breakpoint>,
    },
    ClearBreakpoints,
    Pause,
    Resume,
    Step {
        ticks: u32,
    },
    Push {
        group: String,
        files: Vec<File>,
    },
    /// One that a later release has added.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Search {
    pub group: String,
    #[serde(default)]
    pub filter: String,
    #[serde(default)]
    pub from: usize,
    pub limit: usize,
}

/// Every message from the game.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Message {
    Welcome {
        version: u32,
    },
    Goodbye(Refusal),
    State(State),
    Reply {
        id: u64,
        reply: Reply,
    },
    Refusal {
        id: u64,
        refusal: Refusal,
    },
    Entries {
        group: String,
        entries: Vec<Entry>,
    },
    Skipped,
    /// One that a later release has added.
    #[serde(other)]
    Unknown,
}

/// The game's answer to a request that it carried out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply {
    /// Agents that were listed.
    Page(Page),
    /// One agent as it is now.
    Agent(AgentState),
    /// A group's behavior.
    Sources(Sources),
    /// The pushed behavior runs.
    #[non_exhaustive]
    Pushed {
        /// What the agents kept and dropped, in a few lines for people.
        report: String,
    },
    /// There is nothing to tell, or only what a later release has added.
    #[serde(other)]
    Done,
}

/// The group in an agent's name: `ants` in `ants/7`.
pub(crate) fn group_of(agent: &str) -> &str {
    agent.rsplit_once('/').map_or("", |(group, _)| group)
}

pub(crate) fn to_text(message: &impl Serialize) -> String {
    // Only an entry from an engine newer than its recorder can fail.
    let json = serde_json::to_string(message).unwrap_or_else(|_| r#"{"type":"skipped"}"#.into());
    tickwood::plumbing::visible_json(json)
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeOwned;
    use serde_json::Value as Json;

    use super::*;

    /// Whether `new` says all that `old` did. It may have more fields.
    fn keeps(new: &Json, old: &Json) -> bool {
        match (new, old) {
            (Json::Object(new), Json::Object(old)) => {
                old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
            }
            (Json::Array(new), Json::Array(old)) => {
                new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
            }
            _ => new == old,
        }
    }

    fn read_and_written_alike<T: Serialize + DeserializeOwned>(lines: &str) {
        for line in lines.lines() {
            let again = to_text(&serde_json::from_str::<T>(line).expect(line));
            let [new, old] = [&again, line].map(|text| serde_json::from_str(text).unwrap());
            assert!(keeps(&new, &old), "{line}\nbecame\n{again}");
        }
    }

    /// These files are never rewritten.
    #[test]
    fn every_message_of_version_1_keeps_its_form() {
        read_and_written_alike::<Greeting>(r#"{"type":"hello","version":1,"token":"acorn"}"#);
        read_and_written_alike::<Numbered<Request>>(include_str!(
            "../../tests/it/requests-1.jsonl"
        ));
        read_and_written_alike::<Numbered<Request>>(include_str!(
            "../../tests/it/breakpoints-1.jsonl"
        ));
        read_and_written_alike::<Message>(include_str!("../../tests/it/session-1.jsonl"));
        read_and_written_alike::<Message>(include_str!("../../tests/it/answers-1.jsonl"));
    }
}
