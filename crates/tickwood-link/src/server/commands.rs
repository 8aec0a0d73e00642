//! Carrying out one request.

use tickwood::{AccessError, AgentId, AgentMut};

use super::pause::Pause;
use super::served_group::ServedGroup;
use super::session::Session;
use super::{Game, Group, list, lookup, push};
use crate::protocol::Request;
use crate::{Breakpoint, Refusal, Reply};

/// All that a request may touch.
pub(super) struct RequestHandler<'a, G: ?Sized> {
    pub game: &'a mut G,
    pub served_groups: &'a mut [ServedGroup],
    pub pause: &'a mut Pause,
    pub session: &'a mut Session,
    pub last_revision: &'a mut u64,
}

impl<G: Game + ?Sized> RequestHandler<'_, G> {
    pub fn carry_out(&mut self, request: Request) -> Result<Reply, Refusal> {
        match request {
            Request::List(search) => {
                return self.group(&search.group, |it| list::page(it, &search).map(Reply::Page));
            }
            Request::Get { agent } => {
                let (group, id) = lookup::agent(&agent)?;
                return self
                    .agent(&agent, |it| Ok(Reply::Agent(list::state(group, id, it.view()))));
            }
            Request::Sources { group } => {
                let revision = self.served(&group).map_or(0, |served| served.revision);
                return self.group(&group, |it| Ok(Reply::Sources(push::sources(it, revision))));
            }
            Request::Push { group, files } => {
                return self.group(&group, |it| push::push(it, &files));
            }
            Request::Set { agent, variable, value } => self.set(&agent, &variable, &value)?,
            Request::Send { agent, event } => self.send(&agent, &event)?,
            Request::Watch { agent } => {
                let (group, id) = self.begin_watching(&agent)?;
                self.session.subscriptions.watch(group, id)?;
            }
            Request::Unwatch { agent } => {
                let agent = lookup::agent(&agent)?;
                self.session.subscriptions.forget(|group, id| (group, id) == agent);
            }
            Request::Force { agent, leaf, answer } => self.force(&agent, &leaf, answer)?,
            Request::AddBreakpoint(it) => {
                self.group(&it.group, |group| lookup::check_breakpoint(group.program(), &it))?;
                self.session.subscriptions.add_breakpoint(it)?;
            }
            Request::SetBreakpoints { group, breakpoints } => {
                self.set_breakpoints(&group, breakpoints)?
            }
            Request::RemoveBreakpoint(it) => {
                self.session.subscriptions.breakpoints.retain(|b| *b != it)
            }
            Request::ClearBreakpoints => self.session.subscriptions.breakpoints.clear(),
            Request::Pause => self.pause.hold(self.session.id),
            Request::Resume => self.pause.resume(),
            Request::Step { ticks } => self.pause.step(self.session.id, ticks),
            Request::Unknown => {
                let message = "the game does not know this request; its Tickwood may be older";
                return Err(Refusal::new("unknown-request", message));
            }
        }
        self.served_groups.iter_mut().for_each(|served| served.stale = true);
        Ok(Reply::Done)
    }

    fn set(&mut self, agent: &str, variable: &str, value: &str) -> Result<(), Refusal> {
        self.agent(agent, |mut agent| {
            let program = agent.view().program();
            let variable = lookup::variable(program, variable)?;
            let value = lookup::value(value, variable, program)?;
            agent.set_variable(variable.id(), value).map_err(lookup::bad_value)
        })
    }

    fn send(&mut self, agent: &str, event: &str) -> Result<(), Refusal> {
        self.agent(agent, |mut agent| {
            let occurrence = lookup::occurrence(event, agent.view().program())?;
            occurrence.send(&mut agent).map_err(|error| match error {
                AccessError::TooManyEvents => Refusal::new("too-many", error),
                _ => lookup::bad_value(error),
            })
        })
    }

    fn force(&mut self, agent: &str, leaf: &str, answer: Option<bool>) -> Result<(), Refusal> {
        let (group, id) = lookup::agent(agent)?;
        let watched = self.session.subscriptions.find(group, id);
        // A leaf that a push has removed can still be let go.
        if answer.is_none() && watched.is_some_and(|it| it.forced.remove(leaf).is_some()) {
            return Ok(());
        }
        self.agent(agent, |it| lookup::check_leaf(it.view().program(), leaf))?;
        let Some(answer) = answer else { return Ok(()) };
        self.begin_watching(agent)?;
        self.session.subscriptions.force(group, id, leaf, answer)
    }

    fn set_breakpoints(&mut self, name: &str, wanted: Vec<Breakpoint>) -> Result<(), Refusal> {
        let breakpoints = self.session.subscriptions.breakpoints_with(name, wanted)?;
        self.group(name, |group| {
            let mut own = breakpoints.iter().filter(|it| it.group == name);
            own.try_for_each(|it| lookup::check_breakpoint(group.program(), it))
        })?;
        self.session.subscriptions.breakpoints = breakpoints;
        Ok(())
    }

    /// Another client may be watching already, and this one needs a whole tick to build on.
    fn begin_watching<'n>(&mut self, agent: &'n str) -> Result<(&'n str, AgentId), Refusal> {
        self.agent(agent, |_| Ok(()))?;
        let (group, id) = lookup::agent(agent)?;
        if self.session.subscriptions.find(group, id).is_none() {
            self.served(group).into_iter().for_each(ServedGroup::resync);
        }
        Ok((group, id))
    }

    fn served(&mut self, group: &str) -> Option<&mut ServedGroup> {
        self.served_groups.iter_mut().find(|served| served.name == group)
    }

    fn group<T>(
        &mut self,
        name: &str,
        work: impl FnOnce(&mut dyn Group) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut work = Some(work);
        let mut result = None;
        self.game.groups(&mut |group| {
            if let Some(work) = work.take_if(|_| group.name() == name) {
                result = Some(work(group));
                let served_groups =
                    self.served_groups.iter_mut().filter(|served| served.name == name);
                served_groups.for_each(|served| served.follow(group, self.last_revision));
            }
        });
        let names = self.served_groups.iter().map(|served| served.name.as_str());
        result.unwrap_or_else(|| Err(lookup::unknown("unknown-group", "group", name, names)))
    }

    fn agent<T>(
        &mut self,
        name: &str,
        work: impl FnOnce(AgentMut) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (group, id) = lookup::agent(name)?;
        let absent = || Refusal::new("unknown-agent", format!("there is no agent `{group}/{id}`"));
        self.group(group, |group| work(group.agent_mut(id).ok_or_else(absent)?))
    }
}
