//! Starting, reloading and ending an agent.

use std::rc::Rc;

use godot::global::randi;
use godot::prelude::*;
use tickwood::Report;

use super::{Command, Live, Membership, News, Runner};
use crate::behavior::TickwoodBehavior;
use crate::leaves::{Actor, Compiled};
use crate::world;

impl Runner {
    /// Starts it if it has not started, and gives what it runs. The error says why it cannot run.
    pub fn start(self: &Rc<Self>) -> Result<Rc<Compiled>, &'static str> {
        let compiled = self.behavior_to_run()?;
        if self.has_started() {
            return Ok(compiled);
        }
        let Membership { group, actor, .. } = self.join()?;
        let node = Gd::<Node>::try_from_instance_id(actor).map_err(|_| "the actor was freed")?;
        let actor = Actor { id: actor, node: node.to_variant() };
        let seed = u64::try_from(self.seed.get()).unwrap_or_else(|_| randi() as u64);
        let live = Live::new(compiled.clone(), seed, actor, group.shared.clone());
        self.compiled.replace(Some(compiled.clone()));
        self.live.replace(Some(Box::new(live)));
        self.listen_to_actor(&compiled, &node);
        self.work(|live| self.set_starting_values(live));
        Ok(compiled)
    }

    /// What it runs, or would if it started now.
    pub(super) fn behavior_to_run(self: &Rc<Self>) -> Result<Rc<Compiled>, &'static str> {
        if !godot::sys::is_main_thread() {
            return Err("agents run on the main thread only");
        }
        if let Some(compiled) = self.compiled() {
            return Ok(compiled);
        }
        if godot::init::is_editor_hint() {
            return Err("agents do not run in the editor");
        }
        self.join()?.group.compiled().ok_or("the behavior has errors")
    }

    fn join(self: &Rc<Self>) -> Result<Membership, &'static str> {
        if let Some(membership) = self.membership.borrow().clone() {
            return Ok(membership);
        }
        let behavior = self.behavior.borrow().clone().ok_or("the agent has no behavior")?;
        let actor = self.node.get_parent().ok_or("the agent has no parent to be its actor")?;
        let group = world::group(&behavior, actor.get_script()).ok_or("the game is ending")?;
        let membership = Membership { number: group.join(self), group, actor: actor.instance_id() };
        self.membership.replace(Some(membership.clone()));
        self.has_left_actor.set(false);
        Ok(membership)
    }

    pub fn has_started(&self) -> bool {
        self.compiled.borrow().is_some()
    }

    pub fn set_behavior(self: &Rc<Self>, behavior: Option<Gd<TickwoodBehavior>>) {
        if self.behavior.replace(behavior.clone()) != behavior {
            self.restart();
        }
    }

    /// Halts it, and makes it as it was when new.
    pub fn restart(self: &Rc<Self>) {
        if self.postpones(Command::Restart) {
            return;
        }
        let _inside = self.enter();
        self.next_values.take();
        self.end();
        if self.node.is_inside_tree() && self.node.is_node_ready() {
            _ = self.start();
        }
    }

    /// Halts it, and forgets all but its settings.
    pub fn end(self: &Rc<Self>) {
        let _inside = self.enter();
        let Some(mut live) = self.take() else { return self.leave_group() };
        let waiting = self.commands.take();
        live.with_scene(self, |agent, scene| agent.halt(scene));
        live.write_shared();
        self.gather_news(&mut live);
        drop(live);
        // What its hooks asked for was meant for the agent that has now gone.
        self.changes.take();
        self.commands.replace(waiting);
        self.compiled.take();
        self.is_busy.set(false);
        self.leave_group();
        self.tell_news();
    }

    fn leave_group(&self) {
        self.stop_listening_to_actor();
        if let Some(Membership { group, number, .. }) = self.membership.take() {
            group.leave(number);
        }
    }

    pub fn enter_scene(self: &Rc<Self>) {
        self.has_left_scene.set(false);
        let actor = self.membership.borrow().as_ref().map(|it| it.actor);
        let parent = self.node.get_parent().map(|it| it.instance_id());
        if actor.is_some() && actor != parent {
            self.restart();
        } else if self.node.is_node_ready() {
            // It may have been reset outside, as in a pool, and is not made ready a second time.
            _ = self.start();
        }
    }

    pub fn leave_scene(self: &Rc<Self>) {
        self.has_left_scene.set(true);
        self.halt();
    }

    /// Moves it on to its group's newest version.
    pub fn reload(self: &Rc<Self>) -> Option<Report> {
        if self.postpones(Command::Reload) {
            return None;
        }
        if !self.has_started() {
            return self.start().ok().map(|_| Report::default());
        }
        let next = self.membership.borrow().as_ref()?.group.compiled()?;
        self.work(|live| {
            let report = live.with_scene(self, |agent, scene| agent.reload(&next.behavior, scene));
            live.compiled = next.clone();
            live.adopt_agent();
            live.objects.askers.take();
            self.compiled.replace(Some(next.clone()));
            if let Ok(actor) = live.actor.node.try_to() {
                self.listen_to_actor(&next, &actor);
            }
            self.gather_news(live);
            self.note_states(live);
            self.news.borrow_mut().push_back(News::Reloaded(report.to_string()));
            report
        })
    }
}
