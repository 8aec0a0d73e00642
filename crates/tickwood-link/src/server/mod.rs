//! The game's end of the link. All of it but `net` runs on the game's thread, inside `serve`.

mod commands;
mod game;
mod groups;
mod list;
mod lookup;
mod net;
mod observer;
mod options;
mod origin;
mod pause;
mod push;
mod served_group;
mod session;
mod subscriptions;
#[cfg(feature = "worlds")]
mod worlds;

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use tickwood::library::Answer;
use tickwood::observe::Observer;
use tickwood::{Agent, AgentId, Context, Population, Status, Turn};

pub use game::{Game, Group};
pub use groups::{AgentGroup, PopulationGroup};
pub use options::Options;

use crate::{LinkError, State};
use commands::RequestHandler;
use net::Listener;
use pause::Pause;
use served_group::ServedGroup;
use session::Session;

/// A WebSocket server inside the game. Call [`serve`](Self::serve) before each tick, and tick
/// through the link. No call waits for a client.
///
/// ```
/// use std::time::Duration;
/// use tickwood::Library;
/// use tickwood_link::{PopulationGroup, Link};
///
/// let mut library = Library::<u32>::new();
/// library.action("Graze", |eaten| *eaten += 1);
/// let mut herd = library.compile(&"tree Cow { Graze }".parse()?)?.population();
/// herd.spawn(0);
/// let mut eaten = [0];
/// let dt = Duration::from_millis(20);
///
/// let mut link = Link::listen("127.0.0.1:0")?; // Or `DEFAULT_ADDRESS`.
/// for _frame in 0..3 {
///     let mut cows = PopulationGroup::new("cows", &library, &mut herd, |it| it.run(&mut eaten[it.index()]));
///     if link.serve(&mut cows) {
///         link.tick("cows", &mut herd, dt, |it| it.tick(&mut eaten[it.index()]));
///     }
/// }
/// assert_eq!(eaten, [3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Link {
    listener: Listener,
    sessions: Vec<Session>,
    last_session: u64,
    /// One for each group, while any client is connected.
    served_groups: Vec<ServedGroup>,
    last_revision: u64,
    pause: Pause,
    /// How many ticks have run, and so the number of the next.
    ticks: u64,
}

impl Link {
    /// Listens on a loopback address, such as [`DEFAULT_ADDRESS`](crate::DEFAULT_ADDRESS). Port 0
    /// takes any free port.
    pub fn listen(address: &str) -> Result<Self, LinkError> {
        Self::listen_with(address, Options::new())
    }

    /// Listens on any address. One that is not loopback needs a [token](Options::with_token).
    pub fn listen_with(address: &str, options: Options) -> Result<Self, LinkError> {
        let pause = Pause::new(options.starts_paused);
        let listener = Listener::bind(address, options)?;
        Ok(Self {
            listener,
            sessions: Vec::new(),
            last_session: 0,
            served_groups: Vec::new(),
            last_revision: 0,
            pause,
            ticks: 0,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.listener.address
    }

    /// How many clients the last [`serve`](Self::serve) found.
    pub fn clients(&self) -> usize {
        self.sessions.len()
    }

    /// Whether a client has paused the game. It may still be stepping.
    pub fn is_paused(&self) -> bool {
        self.pause.is_on()
    }

    /// Sends out the last tick and carries out clients' requests. Returns whether the game should
    /// run one tick now; if not, it is paused, and should call this again in its next frame.
    #[must_use = "a game that ticks regardless cannot be paused"]
    pub fn serve(&mut self, game: &mut (impl Game + ?Sized)) -> bool {
        self.update_sessions();
        self.deliver();
        self.ticks = game.ticks().unwrap_or(self.ticks);
        if self.sessions.is_empty() {
            self.served_groups.clear();
        } else {
            self.answer_requests(game);
        }
        let runs = self.pause.allows_tick();
        if runs {
            self.served_groups.iter_mut().for_each(|served| served.set_tick(self.ticks));
            self.ticks = self.ticks.saturating_add(1);
        }
        runs
    }

    /// [`Population::tick_with`], with the watched agents of `group` reporting to the link.
    #[inline]
    pub fn tick<C: Context + ?Sized, R: Answer>(
        &mut self,
        group: &str,
        population: &mut Population<C>,
        dt: Duration,
        turn: impl FnMut(&mut Turn<'_, C>) -> R,
    ) {
        match self.watched(group) {
            Some((agents, observer)) => population.tick_observed(dt, agents, observer, turn),
            None => population.tick_with(dt, turn),
        }
    }

    /// [`Agent::tick`], reporting to the link if the agent that `group` calls `id` is watched.
    #[inline]
    pub fn tick_agent<C: Context + ?Sized>(
        &mut self,
        group: &str,
        id: AgentId,
        agent: &mut Agent<C>,
        context: &mut C::Of<'_>,
        dt: Duration,
    ) -> Status {
        match self.observer(group, id) {
            Some(observer) => agent.tick_observed(context, dt, observer),
            None => agent.tick(context, dt),
        }
    }

    /// The arguments for [`Population::tick_observed`], if any agent of `group` is watched. If
    /// none is, tick in any way, such as in batches or on threads. While a breakpoint is for any
    /// agent of the group, all of them count as watched.
    pub fn watched(&mut self, group: &str) -> Option<(&[AgentId], &mut dyn Observer)> {
        self.served_groups.iter_mut().find(|served| served.name == group)?.watched()
    }

    /// The observer for one lone agent's tick, if it is watched.
    pub fn observer(&mut self, group: &str, id: AgentId) -> Option<&mut dyn Observer> {
        self.served_groups
            .iter_mut()
            .find(|served| served.watches(id) && served.name == group)?
            .lone(id)
    }

    fn update_sessions(&mut self) {
        for pipe in self.listener.arrivals() {
            self.last_session += 1;
            self.sessions.push(Session::new(self.last_session, pipe));
        }
        for gone in self.sessions.extract_if(.., |session| session.has_gone()) {
            self.pause.release(gone.id);
            self.served_groups.iter_mut().for_each(|served| served.stale = true);
        }
    }

    /// Passes on what the watched agents did.
    fn deliver(&mut self) {
        for served in &mut self.served_groups {
            let Some(observer) = &mut served.observer else { continue };
            // The game may have run more than one tick.
            self.ticks = self.ticks.max(observer.ticks);
            let entries = observer.take_entries();
            for session in &mut self.sessions {
                if let Some(tripped) = observer.hits.remove(&session.id) {
                    if !tripped.was_watched && !self.pause.has_hit() {
                        // A client that watches all that it may still learns who it was.
                        _ = session.subscriptions.watch(&served.name, tripped.agent);
                        served.stale = true;
                    }
                    self.pause.stop(session.id, tripped.hit);
                }
                session.deliver(&served.name, &entries);
            }
        }
        if self.sessions.iter_mut().fold(false, |any, session| any | session.catches_up()) {
            self.served_groups.iter_mut().for_each(ServedGroup::resync);
        }
    }

    fn answer_requests(&mut self, game: &mut (impl Game + ?Sized)) {
        self.update_groups(game);
        let mut answered = false;
        for session in &mut self.sessions {
            answered |= session.answer(|session, request| {
                let served_groups = &mut self.served_groups;
                let pause = &mut self.pause;
                let last_revision = &mut self.last_revision;
                RequestHandler { game, served_groups, pause, session, last_revision }
                    .carry_out(request)
            });
        }
        if answered {
            self.update_groups(game);
        }
        let groups = self.served_groups.iter().map(ServedGroup::info).collect();
        let state = State { ticks: self.ticks, groups, ..self.pause.state() };
        self.sessions.iter_mut().for_each(|session| session.report(&state));
    }

    /// Notices groups, behaviors and agents that have come or gone, and what clients now want.
    fn update_groups(&mut self, game: &mut (impl Game + ?Sized)) {
        let mut old = std::mem::take(&mut self.served_groups);
        game.groups(&mut |group| {
            let known = old.iter().position(|served| served.name == group.name());
            let mut served =
                known.map_or_else(|| ServedGroup::new(group), |index| old.remove(index));
            served.follow(group, &mut self.last_revision);
            for session in &mut self.sessions {
                served.stale |= session
                    .subscriptions
                    .forget(|name, id| name == group.name() && group.agent(id).is_none());
            }
            served.subscribe(group, &self.sessions);
            self.served_groups.push(served);
        });
        for session in &mut self.sessions {
            session.subscriptions.forget(|name, _| old.iter().any(|gone| gone.name == name));
        }
    }
}

impl Drop for Link {
    /// Sends the last tick, and frees the address.
    fn drop(&mut self) {
        self.deliver();
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut link = f.debug_struct("Link");
        link.field("address", &self.address()).field("clients", &self.clients());
        link.finish_non_exhaustive()
    }
}
