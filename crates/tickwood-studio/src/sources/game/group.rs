//! One group of a game: its behavior, its watched agent, and the requests that are under way.

use std::sync::Arc;

use tickwood::names::Constants;
use tickwood::program::{NodeId, Program};
use tickwood::{Catalog, Library};
use tickwood_editor::debug::AgentRow;
use tickwood_inspect::record::{History, Standing};
use tickwood_inspect::script;
use tickwood_link::{AgentState, Client, GroupInfo, Refusal, Reply, RequestId, Sources};

use super::breakpoints::GameBreakpoints;
use crate::sources::is_up_to_date;

/// How often an agent that is not there yet is asked for, in seconds.
const AWAIT_PERIOD: f64 = 0.5;

#[derive(Default)]
pub struct Group {
    pub name: String,
    pub watched: Option<String>,
    pub behavior: Option<Behavior>,
    pub breakpoints: GameBreakpoints,
    pub rows: Vec<AgentRow>,
    pub list_request: Option<RequestId>,
    pub push_request: Option<RequestId>,
    /// Whether the game is to stand still until it has the breakpoints for a pushed behavior.
    pub holds_game: bool,
    /// The agent that was watched in the game before, until this one has it.
    awaited: Option<Awaited>,
    first_agent_request: Option<RequestId>,
    watch_request: Option<RequestId>,
    standing: StandingAgent,
}

/// What the group runs, compiled without the game.
pub struct Behavior {
    revision: u64,
    catalog: Catalog,
    /// There is none if the game's Tickwood is newer than the studio's, and its files use that.
    pub program: Option<Arc<Program>>,
}

struct Awaited {
    agent: String,
    request: Option<RequestId>,
    /// When the game was last asked, and whether it has said that it lacks the agent.
    asked_at: f64,
    is_missing: bool,
}

/// The watched agent as it stands, for as long as none of its ticks has come.
#[derive(Default)]
enum StandingAgent {
    #[default]
    NotNeeded,
    /// It was picked when this many ticks had run.
    Wanted(u64),
    Asked(RequestId),
    Known {
        history: Box<History>,
        ticks: u64,
    },
}

impl Group {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The same group, for the next game.
    pub fn renewed(&self) -> Self {
        let agent = self.awaited.as_ref().map(|it| &it.agent).or(self.watched.as_ref()).cloned();
        let awaited = agent.map(|agent| Awaited {
            agent,
            request: None,
            asked_at: f64::MIN,
            is_missing: false,
        });
        Self { awaited, ..Self::new(&self.name) }
    }

    pub fn info<'a>(&self, client: &'a Client) -> Option<&'a GroupInfo> {
        client.state()?.groups.iter().find(|it| it.name == self.name)
    }

    /// Whether the game has yet to answer a push, or to say what it now runs.
    pub fn is_waiting(&self, client: &Client) -> bool {
        let known = self.behavior.as_ref().map(|it| it.revision);
        self.push_request.is_some()
            || self.info(client).is_some_and(|it| Some(it.revision) != known)
    }

    pub fn standing(&self) -> Option<&History> {
        if let StandingAgent::Known { history, .. } = &self.standing { Some(history) } else { None }
    }

    pub fn watch(&mut self, client: &mut Client, agent: &str) {
        if let Some(old) = self.watched.replace(agent.into()).filter(|old| old != agent) {
            client.unwatch(&old);
        }
        self.watch_request = Some(client.watch(agent));
        self.standing = StandingAgent::Wanted(client.state().map_or(0, |state| state.ticks));
    }

    /// Watches an agent that the user has picked, or that has tripped a breakpoint.
    pub fn pick(&mut self, client: &mut Client, agent: &str) {
        self.awaited = None;
        self.watch(client, agent);
    }

    pub fn sync(&mut self, client: &mut Client, now: f64) {
        let known = self.behavior.as_ref().map(|it| it.revision);
        if self.info(client).is_none() {
            self.behavior = None;
        } else if let Some(sources) =
            client.sources(&self.name).filter(|it| Some(it.revision) != known)
        {
            self.behavior = Some(Behavior::compile(sources));
            self.breakpoints.try_again();
        }
        if self.info(client).is_some_and(|info| info.agents > 0) {
            self.find_an_agent(client, now);
        }
        self.sync_standing(client);
    }

    fn find_an_agent(&mut self, client: &mut Client, now: f64) {
        if let Some(awaited) = &mut self.awaited
            && awaited.request.is_none()
            && now - awaited.asked_at >= AWAIT_PERIOD
        {
            awaited.request = Some(client.get(&awaited.agent));
            awaited.asked_at = now;
        }
        let is_free = self.awaited.as_ref().is_none_or(|it| it.is_missing);
        if is_free && self.watched.is_none() && self.first_agent_request.is_none() {
            self.first_agent_request = Some(client.list(&self.name, "", 0, 1));
        }
    }

    fn sync_standing(&mut self, client: &mut Client) {
        let Some((agent, state)) = self.watched.as_ref().zip(client.state()) else { return };
        let stands_still = state.paused && state.steps == 0 && !self.is_waiting(client);
        let history = client.history(agent);
        self.standing = match self.standing {
            StandingAgent::Wanted(ticks) | StandingAgent::Known { ticks, .. }
                if is_up_to_date(history, ticks) =>
            {
                StandingAgent::NotNeeded
            }
            StandingAgent::Wanted(_) if stands_still => StandingAgent::Asked(client.get(agent)),
            _ => return,
        };
    }

    /// Says whether the answer was to one of its own requests, other than a push.
    pub fn take_answer(
        &mut self,
        client: &mut Client,
        id: RequestId,
        answer: &Result<Reply, Refusal>,
    ) -> bool {
        let settles = |request: &mut Option<RequestId>| request.take_if(|it| *it == id).is_some();
        let agents = if let Ok(Reply::Page(page)) = answer { &page.agents[..] } else { &[] };
        if settles(&mut self.list_request) {
            self.rows = agents.iter().map(|it| AgentRow::new(&it.agent, &it.doing)).collect();
            // The user must hear of a bad filter.
            return false;
        } else if settles(&mut self.watch_request) {
            return false;
        } else if settles(&mut self.first_agent_request) {
            if let Some(first) = agents.first().filter(|_| self.watched.is_none()) {
                self.watch(client, &first.agent);
            }
        } else if self.awaited.as_mut().is_some_and(|it| settles(&mut it.request)) {
            self.awaited.iter_mut().for_each(|it| it.is_missing = true);
            if let Ok(Reply::Agent(agent)) = answer {
                self.pick(client, &agent.info.agent);
            }
        } else if matches!(self.standing, StandingAgent::Asked(asked) if asked == id) {
            let ticks = client.state().map_or(0, |state| state.ticks);
            let history = match (answer, &self.behavior) {
                (Ok(Reply::Agent(agent)), Some(behavior)) => {
                    behavior.history_of(agent, ticks).map(Box::new)
                }
                _ => None,
            };
            self.standing = history.map_or(StandingAgent::NotNeeded, |history| {
                StandingAgent::Known { history, ticks }
            });
        } else {
            return self.breakpoints.take_answer(id, answer.as_ref().err());
        }
        true
    }

    /// What the user would otherwise wonder about.
    pub fn remarks(&self, client: &Client) -> Vec<String> {
        let missing = self.awaited.as_ref().filter(|it| it.is_missing);
        let missing = missing.map(|it| format!("{} is not in this game yet.", it.agent));
        let is_gone = |agent: &&String| {
            self.watch_request.is_none()
                && client.state().is_some_and(|it| !it.watched.contains(agent))
        };
        let gone = self.watched.as_ref().filter(is_gone);
        let gone = gone.map(|agent| format!("{agent} is gone. Its history stays."));
        missing.into_iter().chain(gone).chain(self.breakpoints.remark()).collect()
    }
}

impl Behavior {
    fn compile(sources: &Sources) -> Self {
        let catalog = sources.catalog().unwrap_or_default();
        let compiled = sources.document().and_then(|document| {
            script::compile(&document, Some(&sources.entry), &catalog, &Library::new())
        });
        let program = compiled.ok().map(|behavior| behavior.program().clone());
        Self { revision: sources.revision, catalog, program }
    }

    fn history_of(&self, agent: &AgentState, ticks: u64) -> Option<History> {
        let program = self.program.as_ref()?;
        let mut constants = Constants::new(program.document(), &self.catalog);
        let values = agent.variables.iter().zip(program.variables()).map(|(sent, variable)| {
            let ty = variable.full_type().clone();
            constants.value(&sent.value.parse().ok()?, Some(&ty), None).ok()
        });
        let standing = Standing {
            agent: agent.info.agent.clone(),
            tick: ticks.saturating_sub(1),
            status: agent.info.status,
            running: agent.running.iter().map(|&index| NodeId::new(index)).collect(),
            variables: values.collect::<Option<_>>()?,
        };
        standing.into_history(program, &self.catalog)
    }
}
