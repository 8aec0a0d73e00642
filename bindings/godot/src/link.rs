//! Serves the live link once in each physics frame, in debug builds.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use godot::classes::Os;
use godot::prelude::*;
use tickwood::observe::Observer;
use tickwood::program::Program;
use tickwood::{AgentId, AgentMut, AgentRef, Catalog, Document, LoadError, Report};
use tickwood_link::{Game, Link};

use crate::group::Group;
use crate::leaves::{self, Compiled};
use crate::runner::{Live, Runner};
use crate::world::{self, tree};
use crate::{output, settings};

/// How many games can run at once, each on the next free port.
const PORTS: u16 = 16;

thread_local! {
    static LINK: RefCell<Option<Link>> = const { RefCell::new(None) };
    static ADDRESS: RefCell<Option<String>> = const { RefCell::new(None) };
    static HAS_CLIENTS: Cell<bool> = const { Cell::new(false) };
    /// What serves the link, once there is a scene tree to connect it to.
    static SERVER: RefCell<Option<Callable>> = const { RefCell::new(None) };
    static IS_HOLDING: Cell<bool> = const { Cell::new(false) };
    /// Whether the tree's pause is the link's doing, and not the game's own.
    static HAS_PAUSED_TREE: Cell<bool> = const { Cell::new(false) };
}

pub fn open() {
    let Some(first) = settings::link_port().filter(|_| Os::singleton().is_debug_build()) else {
        return;
    };
    let last = first.saturating_add(PORTS - 1);
    let Some(link) =
        (first..=last).find_map(|port| Link::listen(&format!("127.0.0.1:{port}")).ok())
    else {
        return output::warning(&format!(
            "The live link is off: no port from {first} to {last} is free."
        ));
    };
    let address = link.address().to_string();
    godot_print!("Tickwood: live link on {address}");
    if settings::is_debugged() {
        let message = vslice!["tickwood:link", varray![address.as_str()]];
        settings::call_singleton("EngineDebugger", "send_message", message);
    }
    ADDRESS.set(Some(address));
    LINK.set(Some(link));
    follow_tree();
}

pub fn address() -> Option<String> {
    ADDRESS.with_borrow(Clone::clone)
}

/// Whether a client has paused the game.
pub fn is_holding() -> bool {
    IS_HOLDING.get()
}

/// The first agent may be older than the scene tree, so this is tried in each frame.
pub fn follow_tree() {
    if ADDRESS.with_borrow(Option::is_none) || SERVER.with_borrow(Option::is_some) {
        return;
    }
    let Some(mut tree) = tree() else { return };
    // The signal comes before any node's turn, and during a pause too.
    let server = Callable::from_fn("serve", |_| serve());
    tree.connect("physics_frame", &server);
    SERVER.set(Some(server));
}

pub fn close() {
    if let Some((server, mut tree)) = SERVER.take().zip(tree()) {
        tree.disconnect("physics_frame", &server);
    }
    ADDRESS.take();
    LINK.take();
}

fn serve() {
    // It is taken out, since a push calls scripts, which may tick agents.
    let Some(mut link) = LINK.take() else { return };
    let holds = !link.serve(&mut Groups);
    HAS_CLIENTS.set(link.clients() > 0);
    LINK.set(Some(link));
    if IS_HOLDING.replace(holds) == holds {
        return;
    }
    let Some(mut tree) = tree() else { return };
    if holds && !tree.is_paused() {
        HAS_PAUSED_TREE.set(true);
        tree.set_pause(true);
    } else if !holds && HAS_PAUSED_TREE.take() {
        tree.set_pause(false);
    }
}

pub fn has_clients() -> bool {
    HAS_CLIENTS.get()
}

/// Calls `tick` with the agent's observer, if a client watches it. One that a watched agent's leaf
/// ticks goes unseen.
pub fn observe<R>(
    group: &str,
    number: u32,
    tick: impl FnOnce(Option<&mut dyn Observer>) -> R,
) -> R {
    let id = AgentId::from_bits(number.into());
    let is_watched = |link: &mut Link| link.observer(group, id).is_some();
    let mut link = LINK.with_borrow_mut(|link| link.take_if(is_watched));
    let outcome = tick(link.as_mut().and_then(|link| link.observer(group, id)));
    if link.is_some() {
        LINK.set(link);
    }
    outcome
}

struct Groups;

impl Game for Groups {
    fn groups(&mut self, visit: &mut dyn FnMut(&mut dyn tickwood_link::Group)) {
        for group in world::groups() {
            if let Some(compiled) = group.compiled() {
                let members = take_members(&group);
                visit(&mut Served { group, compiled, members });
            }
        }
    }
}

/// A group whose agents are taken out of their runners, for as long as the link looks at it.
struct Served {
    group: Rc<Group>,
    compiled: Rc<Compiled>,
    /// In the order of their numbers.
    members: Vec<Member>,
}

struct Member {
    number: u32,
    runner: Rc<Runner>,
    live: Box<Live>,
}

fn take_members(group: &Group) -> Vec<Member> {
    let taken =
        |(number, runner): (u32, Rc<Runner>)| Some(Member { number, live: runner.take()?, runner });
    group.members().into_iter().filter_map(taken).collect()
}

impl Served {
    fn put_back(&mut self) {
        for Member { runner, live, .. } in self.members.drain(..) {
            runner.put_back(live);
        }
    }

    fn index(&self, id: AgentId) -> Option<usize> {
        self.members.binary_search_by_key(&id.to_bits(), |it| it.number.into()).ok()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.put_back();
    }
}

impl tickwood_link::Group for Served {
    fn name(&self) -> &str {
        &self.group.name
    }

    fn catalog(&self) -> &Catalog {
        &self.compiled.catalog
    }

    fn program(&self) -> &Arc<Program> {
        self.compiled.behavior.program()
    }

    fn len(&self) -> usize {
        self.members.len()
    }

    fn ids_from(&self, place: usize) -> Box<dyn Iterator<Item = (usize, AgentId)> + '_> {
        let numbers =
            self.members.iter().map(|it| it.number).filter(move |&it| it as usize >= place);
        Box::new(numbers.map(|number| (number as usize, AgentId::from_bits(number.into()))))
    }

    fn agent(&self, id: AgentId) -> Option<AgentRef<'_>> {
        Some(self.members[self.index(id)?].live.agent.view())
    }

    fn agent_mut(&mut self, id: AgentId) -> Option<AgentMut<'_>> {
        let index = self.index(id)?;
        Some(self.members[index].live.agent.view_mut())
    }

    fn replace(&mut self, document: &Document, tree: &str) -> Result<Report, LoadError> {
        let compiled = leaves::compile(document, Some(tree), self.group.script.as_ref())?;
        self.put_back();
        let report = self.group.replace(compiled);
        self.members = take_members(&self.group);
        self.compiled = self.group.compiled().unwrap_or_else(|| self.compiled.clone());
        Ok(report)
    }
}
