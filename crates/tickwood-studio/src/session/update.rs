//! A session's work on each frame.

use std::time::Duration;

use super::{Role, Session};
use crate::files::{Files, first_message};
use crate::sources::Edits;

impl Session {
    /// Applies edits, makes the ticks that are due, and marks the canvas.
    pub fn update(&mut self, context: &egui::Context, files: &mut Files) {
        self.source.sync(context, &mut self.transport);
        self.roles.resize_with(self.source.roles().max(1), Role::default);
        self.follow_the_tab_in_view(files);
        while let Some(verdict) = self.source.verdict() {
            self.take_verdict(files, verdict);
        }
        if self.source.edits() == Edits::Never {
            self.forget_sent_edits();
        }
        for role in 0..self.roles.len() {
            let known = self.roles[role].own.as_ref().map(|it| it.key);
            if self.source.edits() == Edits::AtOnce {
                self.apply(files, role);
            } else if let Some(behavior) =
                self.source.own_behavior(role, self.transport.past_tick(), known)
            {
                self.adopt(files, role, behavior);
            }
            self.set_breakpoints(files, role);
        }
        let frame = context.input(|input| input.stable_dt.clamp(0.0, 1.0));
        self.advance(files, Duration::from_secs_f32(frame));
        // An agent that is shown as it stands has no past.
        if self.source.standing(self.focus).is_some() && self.transport.past_tick().is_some() {
            self.transport.go_to(None);
        }
        let is_running = self.includes(files, self.focus, files.active());
        let tab = files.active_mut();
        if is_running {
            let history = self.source.history(self.focus);
            tab.debugger.set_group(self.source.program(self.focus, self.transport.past_tick()));
            tab.debugger.show(&mut tab.editor, history, self.transport.past_tick());
        } else {
            tab.editor.set_overlay(None);
        }
    }

    /// Hands the role's tab to a source that takes edits at once, if it has changed.
    fn apply(&mut self, files: &Files, index: usize) {
        let role = &mut self.roles[index];
        let Some(tab) = role.tab.and_then(|id| files.get(id)) else { return };
        if role.revision.replace(tab.editor.revision()) == Some(tab.editor.revision()) {
            return;
        }
        let applied = files.load(tab).map_err(|error| first_message(&error)).and_then(|document| {
            if role.applied.as_ref() != Some(&document) {
                self.source.apply(index, &document)?;
                role.is_edited = role.applied.replace(document).is_some();
            }
            Ok(())
        });
        role.refusal = applied.err();
    }

    fn advance(&mut self, files: &mut Files, frame: Duration) {
        self.check_new_ticks(files);
        self.check_oldest_tick(files);
        self.transport.elapse(frame);
        while self.transport.next_tick(self.source.dt()) {
            let shown = self.transport.past_tick();
            if self.transport.replay(self.source.history(self.focus)) {
                self.check_replayed_tick(files, shown);
            } else {
                self.source.step();
                self.check_new_ticks(files);
            }
        }
    }
}
