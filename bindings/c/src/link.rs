//! The live link, through which the studio and `tickwood watch` debug a running game.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::mem::offset_of;
use std::ptr;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tickwood::observe::Observer;
use tickwood::program::Program;
use tickwood::{AgentId, AgentMut, AgentRef, Catalog, Document, LoadError, Report};
use tickwood_link::{DEFAULT_ADDRESS, Game, Group, Link, LinkError, Options};

use crate::agents::{Compiled, Members};
use crate::error::{Error, Result, TW_ERROR_ARGUMENT, TW_ERROR_IO, tw_result};
use crate::objects::{Lease, Object, busy};
use crate::pointers::{Str, array, required, sized, sized_array};
use crate::population::{TW_ALL, tw_id};
use crate::runtime::{Runtime, try_lock, tw_handle, tw_runtime};
use crate::session::Caller;

/// Holds the game before its first tick, until a client resumes or steps it.
pub const TW_LINK_START_PAUSED: u32 = 1;

/// Where a link listens, and whom it admits.
#[repr(C)]
pub struct tw_link_options {
    size: usize,
    /// Optional: by default "127.0.0.1:7878", where the studio looks. Port 0 takes a free one.
    address: Str<'static>,
    /// What clients must give. Optional on loopback only.
    token: Str<'static>,
    /// The origins of web pages to admit, besides those on loopback.
    origins: *const Str<'static>,
    origin_count: usize,
    /// After how long a silent client is dropped. 0 means 15 seconds.
    timeout: i64,
    /// 0 means 8.
    max_clients: u32,
    /// 0 or TW_LINK_START_PAUSED.
    flags: u32,
}

/// Where the struct ended in version 1.
const FIRST_OPTIONS_SIZE: usize = offset_of!(tw_link_options, flags) + size_of::<u32>();

/// A population, or one lone agent, as clients see it. Lone agents with the same name are one
/// group, and should run one behavior.
#[repr(C)]
pub struct tw_group {
    /// The same in all groups of an array.
    size: usize,
    name: Str<'static>,
    /// For the actions that a pushed behavior halts.
    contexts: *mut c_void,
    stride: usize,
    count: usize,
    agents: tw_handle,
    /// Tells a lone agent from the others of its group. Not read for a population.
    id: tw_id,
}

/// Where the struct ended in version 1.
const FIRST_GROUP_SIZE: usize = offset_of!(tw_group, id) + size_of::<tw_id>();

/// A link, as its last tw_link_serve left it.
#[repr(C)]
pub struct tw_link_state {
    size: usize,
    /// Where it listens, with the real port.
    address: Str<'static>,
    clients: u32,
    is_paused: bool,
}

pub(crate) type SharedLink = Mutex<Serving>;

pub(crate) struct Serving {
    link: Link,
    /// Counts the calls of `serve`.
    round: u64,
}

/// What agents remember of the link that last served them.
pub(crate) struct Served {
    pub link: Weak<SharedLink>,
    round: u64,
    group: String,
    id: AgentId,
}

/// Opens a link. `options` is optional. A client can read and change all that the behaviors can,
/// so leave this out of builds that you ship.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_link_listen(
    runtime: Runtime,
    options: *const tw_link_options,
    link: Option<&mut tw_handle>,
) -> tw_result {
    runtime.make(link, "link", |_| {
        let link = if options.is_null() {
            Link::listen(DEFAULT_ADDRESS)
        } else {
            // SAFETY: C's struct, in which zero is valid for every field.
            let options = unsafe { sized(options, FIRST_OPTIONS_SIZE, "options") }?;
            let address = options.address.optional("options->address")?;
            Link::listen_with(address.unwrap_or(DEFAULT_ADDRESS), options.read()?)
        };
        let link = link.map_err(|error| {
            let needs_token = matches!(error, LinkError::TokenNeeded(_));
            Error::new(if needs_token { TW_ERROR_ARGUMENT } else { TW_ERROR_IO }, error.to_string())
        })?;
        Ok(Object::Link(Arc::new(Mutex::new(Serving { link, round: 0 }))))
    })
}

/// Sends out the last tick and carries out clients' requests, without waiting for any. Call it
/// before each tick with all groups, and tick them in the usual way if `*may_tick`. A pushed
/// behavior is compiled with the library of the one that it replaces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_link_serve(
    runtime: Runtime,
    link: tw_handle,
    groups: *const tw_group,
    count: usize,
    may_tick: Option<&mut bool>,
) -> tw_result {
    runtime.run(|runtime| {
        let may_tick = required(may_tick, "may_tick")?;
        // A game that ignores the error is not frozen by it.
        *may_tick = true;
        let shared = runtime.objects.link(link)?;
        // SAFETY: C's pointer, with its count. Zero is valid for every field.
        let groups = unsafe { sized_array(groups, count, FIRST_GROUP_SIZE, "groups") }?;
        let mut game = Groups::gather(runtime, &groups)?;
        let mut serving = try_lock(&shared).ok_or_else(|| busy("link"))?;
        *may_tick = serving.link.serve(&mut game);
        serving.round += 1;
        for group in &mut game.0 {
            let is_watched = serving.link.watched(&group.name).is_some();
            for (&id, member) in &mut group.members {
                member.agents.served = is_watched.then(|| Served {
                    link: Arc::downgrade(&shared),
                    round: serving.round,
                    group: group.name.clone(),
                    id,
                });
            }
        }
        Ok(())
    })
}

/// Where a link listens, and what its clients do.
#[unsafe(no_mangle)]
pub extern "C" fn tw_link_get_state(
    runtime: Runtime,
    link: tw_handle,
    state: Option<&mut *const tw_link_state>,
) -> tw_result {
    runtime.run(|runtime| {
        let shared = runtime.objects.link(link)?;
        let Serving { link, .. } = &*try_lock(&shared).ok_or_else(|| busy("link"))?;
        *required(state, "state")? = runtime.give("link_get_state", |arena| {
            ptr::from_mut(arena.alloc(tw_link_state {
                size: size_of::<tw_link_state>(),
                address: Str::keep(arena, &link.address().to_string()),
                clients: link.clients() as u32,
                is_paused: link.is_paused(),
            }))
        });
        Ok(())
    })
}

impl tw_link_options {
    fn read(&self) -> Result<Options> {
        if self.flags & !TW_LINK_START_PAUSED != 0 {
            return Err(Error::argument("`options->flags` has an unknown flag"));
        }
        let token = self.token.optional("options->token")?;
        let mut options = Options::new().with_token(token.unwrap_or_default());
        // SAFETY: C's pointer, with its count.
        for origin in unsafe { array(self.origins, self.origin_count, "options->origins") }? {
            options = options.allow_origin(origin.required("options->origins[]")?);
        }
        match u64::try_from(self.timeout) {
            Ok(0) => {}
            Ok(nanos) => options = options.with_timeout(Duration::from_nanos(nanos)),
            Err(_) => return Err(Error::argument("`options->timeout` is negative")),
        }
        if self.max_clients > 0 {
            options = options.with_max_clients(self.max_clients as usize);
        }
        Ok(if self.flags == 0 { options } else { options.start_paused() })
    }
}

impl Served {
    /// The link's observer, and for a population the agents that it wants.
    pub(crate) fn observer<'a>(
        &self,
        serving: &'a mut Serving,
        is_lone: bool,
    ) -> Option<(Option<&'a [AgentId]>, &'a mut dyn Observer)> {
        // If a later `serve` left these agents out, others may have their name by now.
        if self.round != serving.round {
            return None;
        }
        if is_lone {
            return Some((None, serving.link.observer(&self.group, self.id)?));
        }
        serving.link.watched(&self.group).map(|(ids, observer)| (Some(ids), observer))
    }
}

struct Groups<'a>(Vec<NamedGroup<'a>>);

struct NamedGroup<'a> {
    runtime: &'a tw_runtime,
    name: String,
    /// One population, or one lone agent or more.
    members: BTreeMap<AgentId, Member<'a>>,
}

struct Member<'a> {
    agents: Lease<'a>,
    contexts: *mut c_void,
    stride: usize,
}

impl<'a> Groups<'a> {
    fn gather(runtime: &'a tw_runtime, given: &[tw_group]) -> Result<Self> {
        let mut groups: Vec<NamedGroup> = Vec::new();
        let mut places = BTreeMap::new();
        for &tw_group { name, contexts, stride, count, agents, id, .. } in given {
            let name = name.required("group.name")?;
            let mut agents = runtime.objects.agents(agents)?;
            agents.target(TW_ALL)?.require_contexts(stride, count)?;
            let place = *places.entry(name).or_insert_with(|| {
                groups.push(NamedGroup { runtime, name: name.into(), members: BTreeMap::new() });
                groups.len() - 1
            });
            let members = &mut groups[place].members;
            if members.values().next().is_some_and(|it| !(it.agents.is_lone() && agents.is_lone()))
            {
                let message = format!("`{name}` is a population's name, so no other can have it");
                return Err(Error::argument(message));
            }
            let id = AgentId::from_bits(if id == TW_ALL { 0 } else { id });
            if members.insert(id, Member { agents, contexts, stride }).is_some() {
                return Err(Error::argument(format!("two agents are named `{name}/{id}`")));
            }
        }
        Ok(Self(groups))
    }
}

impl Game for Groups<'_> {
    fn groups(&mut self, visit: &mut dyn FnMut(&mut dyn Group)) {
        self.0.iter_mut().for_each(|group| visit(group));
    }
}

impl<'a> NamedGroup<'a> {
    fn first(&self) -> &Lease<'a> {
        &self.members.values().next().expect("a group is made with a member").agents
    }
}

impl Group for NamedGroup<'_> {
    fn name(&self) -> &str {
        &self.name
    }

    fn catalog(&self) -> &Catalog {
        self.first().library.catalog()
    }

    fn program(&self) -> &Arc<Program> {
        self.first().program()
    }

    fn len(&self) -> usize {
        match &self.first().members {
            Members::Many(population) => population.len(),
            Members::Lone(_) => self.members.len(),
        }
    }

    fn ids_from(&self, place: usize) -> Box<dyn Iterator<Item = (usize, AgentId)> + '_> {
        match &self.first().members {
            Members::Many(population) => {
                let indices = place..population.slots();
                Box::new(indices.filter_map(|index| Some((index, population.id_at(index)?))))
            }
            Members::Lone(_) => Box::new(self.members.keys().copied().enumerate().skip(place)),
        }
    }

    fn agent(&self, id: AgentId) -> Option<AgentRef<'_>> {
        let agents =
            if self.first().is_lone() { &self.members.get(&id)?.agents } else { self.first() };
        match &agents.members {
            Members::Many(population) => population.agent(id).ok(),
            Members::Lone(agent) => Some(agent.view()),
        }
    }

    fn agent_mut(&mut self, id: AgentId) -> Option<AgentMut<'_>> {
        let is_lone = self.first().is_lone();
        let member =
            if is_lone { self.members.get_mut(&id) } else { self.members.values_mut().next() };
        match &mut member?.agents.members {
            Members::Many(population) => population.agent_mut(id).ok(),
            Members::Lone(agent) => Some(agent.view_mut()),
        }
    }

    fn replace(
        &mut self,
        document: &Document,
        tree: &str,
    ) -> std::result::Result<Report, LoadError> {
        let library = self.first().library.clone();
        let compiled = Compiled { behavior: library.compile_tree(document, tree)?, library };
        let mut sum = Report::default();
        for Member { agents, contexts, stride } in self.members.values_mut() {
            sum.merge(agents.reload(&compiled, &Caller::new(self.runtime, *contexts, *stride)));
        }
        Ok(sum)
    }
}
