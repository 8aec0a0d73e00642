//! Keeping up with a game on each frame: its answers, its pauses, its end and the next one's start.

use tickwood_editor::debug::Transport;
use tickwood_inspect::record::Moment;
use tickwood_link::{Client, Event, Hit, Refusal, Reply, RequestId};

use super::group::Group;
use super::{EndedRun, Game};
use crate::sources::{Source, Tripped, Verdict};

/// How often the socket is looked at while nothing else asks for a frame, in seconds.
const POLL_PERIOD: f32 = 0.05;
const KEPT_RUNS: usize = 3;

/// Which run is shown, and whether a game is there.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    run: u64,
    is_open: bool,
    is_live: bool,
}

impl Game {
    pub(super) fn keep_up(&mut self, context: &egui::Context, transport: &mut Transport) {
        context.request_repaint_after_secs(POLL_PERIOD);
        let was_open = self.connection.is_open();
        self.connection.exchange(&mut self.client, context.time());
        while let Some(event) = self.client.event() {
            match event {
                Event::Answered(id, answer) => self.take_answer(id, &answer),
                Event::Hit(hit) => self.take_hit(&hit),
                _ => {}
            }
        }
        match (was_open, self.connection.is_open()) {
            (true, false) => self.end_run(),
            (false, true) => {
                self.reached += 1;
                // Whoever is looking through the last run's past is not torn away from it.
                self.shown.take_if(|_| transport.past_tick().is_none());
            }
            _ => {}
        }
        for info in self.client.state().iter().flat_map(|state| &state.groups) {
            if self.groups.iter().all(|group| group.name != info.name) {
                self.groups.push(Group::new(&info.name));
            }
        }
        self.groups.iter_mut().for_each(|group| group.sync(&mut self.client, context.time()));
        self.sync_view(transport);
        if self.is_live() {
            self.sync_pause(transport);
        }
    }

    /// Keeps the game's ticks, and gets ready for the next game.
    pub(super) fn end_run(&mut self) {
        let client = std::mem::replace(&mut self.client, Client::new());
        if self.groups.iter().any(|group| client.recording(&group.name).is_some()) {
            let watched = self.groups.iter().map(|group| group.watched.clone()).collect();
            self.ended.push(EndedRun { number: self.reached, client, watched });
        }
        if self.ended.len() > KEPT_RUNS {
            let oldest = self.ended.iter().position(|run| Some(run.number) != self.shown);
            self.ended.remove(oldest.unwrap_or(0));
        }
        self.shown = self.shown.or(self.ended.last().map(|run| run.number));
        for (role, group) in self.groups.iter_mut().enumerate() {
            if group.push_request.is_some() {
                let result = Err("the link closed before the game answered".into());
                self.verdicts.push(Verdict { role, result });
            }
            *group = group.renewed();
        }
        self.refusal = None;
        self.game_paused = false;
        self.pause_request = None;
        self.tripped = None;
    }

    fn take_answer(&mut self, id: RequestId, answer: &Result<Reply, Refusal>) {
        self.pause_request.take_if(|it| *it == id);
        let refusal = answer.as_ref().err().map(refusal_message);
        for (role, group) in self.groups.iter_mut().enumerate() {
            if group.push_request.take_if(|it| *it == id).is_some() {
                return self.verdicts.push(Verdict { role, result: refusal.map_or(Ok(()), Err) });
            } else if group.take_answer(&mut self.client, id, answer) {
                return;
            }
        }
        self.refusal = refusal;
    }

    /// The game has the studio watch an agent that trips one of its breakpoints. Any other agent
    /// has tripped another client's.
    fn take_hit(&mut self, hit: &Hit) {
        let is_watched = self.client.state().is_some_and(|it| it.watched.contains(&hit.agent));
        let name = hit.agent.rsplit_once('/').map(|(group, _)| group);
        let role = self.groups.iter().position(|group| Some(&*group.name) == name);
        let Some(role) = role.filter(|_| is_watched) else { return };
        let group = &mut self.groups[role];
        let is_other_agent = group.watched.as_ref() != Some(&hit.agent);
        if is_other_agent {
            group.pick(&mut self.client, &hit.agent);
        }
        self.shown = None;
        self.tripped = Some(Tripped { role, tick: hit.tick, is_other_agent });
    }

    /// A run that has ended plays like a recording.
    fn sync_view(&mut self, transport: &mut Transport) {
        let view =
            View { run: self.run(), is_open: self.connection.is_open(), is_live: self.is_live() };
        let before = self.view.replace(view);
        if before == Some(view) {
            return;
        }
        if view.is_live {
            *transport = Transport::new();
            return transport.set_paused(self.game_paused && !self.is_held());
        }
        let newest = (0..self.roles()).filter_map(|role| self.recorded(role)?.last());
        let newest = newest.map(Moment::number).max();
        let is_same_run = before.is_some_and(|before| before.run == view.run);
        let past = transport.past_tick().filter(|&past| is_same_run && Some(past) < newest);
        *transport = Transport::for_recording(None);
        transport.go_to(past);
        if !view.is_open {
            transport.stop("Not connected");
        }
    }

    fn is_held(&self) -> bool {
        self.groups.iter().any(|group| group.holds_game)
    }

    /// The game stands still while the studio does or shows the past, and the other way round.
    fn sync_pause(&mut self, transport: &mut Transport) {
        let Some(paused) = self.client.state().map(|state| state.paused) else { return };
        let wanted = transport.is_paused() || transport.past_tick().is_some() || self.is_held();
        if wanted != self.game_paused {
            self.pause_request =
                Some(if wanted { self.client.pause() } else { self.client.resume() });
            self.game_paused = wanted;
        } else if self.pause_request.is_none() && paused != self.game_paused {
            transport.go_to(None);
            transport.set_paused(paused);
            self.game_paused = paused;
        }
        self.is_stepping = transport.is_paused();
    }
}

fn refusal_message(refusal: &Refusal) -> String {
    let message = refusal.problems.first().map_or(&refusal.message, |problem| &problem.message);
    message.replace('`', "\"")
}
