//! Handing breakpoints to the source, and stopping at them.

use std::any::Any;

use tickwood_inspect::record::{History, Moment};

use super::Session;
use crate::files::{Files, TabId};
use crate::sources::{Edits, Replay, Tripped};

/// How far a role's ticks have been searched for breakpoints.
#[derive(Default)]
pub(super) struct Checked {
    run: u64,
    agent: Option<String>,
    tick: Option<u64>,
}

struct Hit {
    tick: u64,
    /// The tab that has the breakpoint.
    tab: Option<TabId>,
    what_happened: String,
}

impl Session {
    pub(super) fn set_breakpoints(&mut self, files: &mut Files, role: usize) {
        let mut all = Vec::new();
        if let Some(program) = self.source.program(role, self.transport.past_tick()) {
            for id in self.tabs_of(files, role) {
                let Some(tab) = files.get_mut(id) else { continue };
                all.extend(tab.debugger.compiled(&tab.editor, program));
            }
        }
        self.source.set_breakpoints(role, all);
        // Ticks that the agent had before it was watched are not news. With none, its first is.
        let run = self.source.run();
        let agent = self.source.watched(role);
        let checked = &mut self.roles[role].checked;
        if checked.run != run || checked.agent.as_deref() != agent {
            let tick = self.source.recorded(role).and_then(History::last).map(Moment::number);
            *checked = Checked { run, agent: agent.map(Into::into), tick };
        }
    }

    /// Stops at the first breakpoint in the ticks that have come since the last call.
    pub(super) fn check_new_ticks(&mut self, files: &mut Files) {
        let mut has_stopped = false;
        if let Some(tripped) = self.source.tripped() {
            has_stopped = self.stop_with_source(files, tripped);
        }
        for role in 0..self.roles.len() {
            let Some(history) = self.source.recorded(role) else { continue };
            let checked = &mut self.roles[role].checked;
            let newest = history.last().map(Moment::number);
            let known = std::mem::replace(&mut checked.tick, newest);
            let is_same_agent = checked.agent.as_deref() == Some(history.agent());
            checked.agent = Some(history.agent().into());
            // What a game still sends after a stop is checked when it is replayed.
            if has_stopped || !is_same_agent || self.transport.past_tick().is_some() {
                continue;
            }
            let new: Vec<_> =
                history.moments().rev().take_while(|it| Some(it.number()) > known).collect();
            if let Some(hit) = new.into_iter().rev().find_map(|it| self.hit(files, role, it)) {
                self.stop_at_new(files, role, hit);
                has_stopped = true;
            }
        }
    }

    /// Says whether it stopped. It may stand at that tick already.
    fn stop_with_source(&mut self, files: &mut Files, tripped: Tripped) -> bool {
        let Tripped { role, tick, is_other_agent } = tripped;
        if !is_other_agent && self.transport.past_tick().is_some() {
            return false;
        }
        let moment = self.source.recorded(role).and_then(|history| history.at(tick));
        let hit = moment.and_then(|moment| self.hit(files, role, moment));
        let hit = hit.unwrap_or(Hit { tick, tab: None, what_happened: "At a breakpoint".into() });
        self.stop_at_new(files, role, hit);
        if is_other_agent {
            self.tell_of_new_agent(files);
        }
        true
    }

    /// Replaying begins after the tick that is shown, so the oldest would never be checked.
    pub(super) fn check_oldest_tick(&mut self, files: &mut Files) {
        let first = self.source.recorded(self.focus).and_then(History::first).map(Moment::number);
        let shown = first.filter(|_| self.transport.past_tick() == first);
        if shown.is_none() {
            self.checked_start = None;
        } else if !self.transport.is_paused() && self.checked_start != shown {
            self.checked_start = shown;
            self.check_replayed_tick(files, None);
        }
    }

    /// Checks the tick that is shown, which has followed the one that was shown `before`.
    pub(super) fn check_replayed_tick(&mut self, files: &mut Files, before: Option<u64>) {
        let Some(moment) = self.transport.moment(self.source.recorded(self.focus)) else { return };
        let tick = moment.number();
        if let Some(hit) = self.hit(files, self.focus, moment) {
            return self.stop(files, self.focus, hit);
        }
        let Some((agent, hit)) = self.hit_of_other_agent(files, before, tick) else { return };
        self.source.watch(self.focus, &agent);
        self.transport.go_to(Some(hit.tick));
        self.checked_start = Some(hit.tick);
        self.stop(files, self.focus, hit);
        self.tell_of_new_agent(files);
    }

    /// Only a file has the past of all its agents.
    fn hit_of_other_agent(
        &self,
        files: &mut Files,
        before: Option<u64>,
        tick: u64,
    ) -> Option<(String, Hit)> {
        let replay: &Replay = (&*self.source as &dyn Any).downcast_ref()?;
        let tabs = self.tabs_of(files, self.focus);
        for history in replay.histories() {
            let moment = history.at_or_before(tick).filter(|it| Some(it.number()) > before);
            let Some(moment) = moment else { continue };
            for tab in files.tabs.iter_mut().filter(|tab| tabs.contains(&tab.id)) {
                let compiled = tab.debugger.compiled(&tab.editor, moment.version().program());
                if compiled.iter().any(|it| it.any_agent && it.trips_in(moment)) {
                    return Some((history.agent().into(), self.hit(files, self.focus, moment)?));
                }
            }
        }
        None
    }

    fn hit(&self, files: &mut Files, role: usize, moment: &Moment) -> Option<Hit> {
        self.tabs_of(files, role).into_iter().find_map(|id| {
            let tab = files.get_mut(id)?;
            let what_happened = tab.debugger.hit(&tab.editor, moment)?;
            Some(Hit { tick: moment.number(), tab: Some(id), what_happened })
        })
    }

    /// A game may run on for a moment, so the tick is held on to.
    fn stop_at_new(&mut self, files: &mut Files, role: usize, hit: Hit) {
        self.transport.go_to(Some(hit.tick).filter(|_| self.source.edits() == Edits::WhenSent));
        self.checked_start = Some(hit.tick);
        self.stop(files, role, hit);
    }

    fn stop(&mut self, files: &mut Files, role: usize, hit: Hit) {
        self.transport.stop(hit.what_happened);
        self.turn_to(files, role);
        hit.tab.into_iter().for_each(|tab| files.show(tab));
    }

    fn tell_of_new_agent(&self, files: &mut Files) {
        let agent = self.source.watched(self.focus).unwrap_or_default();
        files
            .active_mut()
            .editor
            .notify(format!("{agent} tripped the breakpoint, and is now watched."));
    }
}
