//! A session's work on each frame.

use std::time::Duration;

use tickwood_inspect::record::Moment;

use super::{Role, Session};
use crate::files::{Files, first_message};
use crate::host::file_name;
use crate::sources::{Edits, OwnBehavior};

impl Session {
    /// Applies edits, makes the ticks that are due, and marks the canvas.
    pub fn update(&mut self, context: &egui::Context, files: &mut Files) {
        let shown = Some(files.active().id);
        if self.roles[self.focus].tab != shown {
            self.focus = self.roles.iter().position(|role| role.tab == shown).unwrap_or(self.focus);
        }
        self.source.sync(context, &mut self.transport);
        self.roles.resize_with(self.source.roles().max(1), Role::default);
        while let Some((role, verdict)) = self.source.verdict() {
            self.roles[role].is_edited = verdict.is_ok();
            self.roles[role].refusal = verdict.err();
        }
        for role in 0..self.roles.len() {
            if self.source.edits() == Edits::AtOnce {
                self.apply(files, role);
            } else if let Some(behavior) =
                self.source.own_behavior(role, self.transport.past_tick(), self.roles[role].key)
            {
                self.adopt(files, role, behavior);
            }
            self.set_breakpoints(files, role);
        }
        self.advance(
            files,
            Duration::from_secs_f32(context.input(|it| it.stable_dt.clamp(0.0, 1.0))),
        );
        let tab = files.active_mut();
        let history = self.source.history(self.focus);
        if self.roles[self.focus].tab == Some(tab.id) {
            tab.debugger.show(&mut tab.editor, history, self.transport.past_tick());
        } else {
            tab.editor.set_overlay(None);
        }
    }

    /// Hands the role's tab to the source, if it has changed.
    pub(super) fn apply(&mut self, files: &Files, index: usize) {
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

    /// Shows a behavior that the source has brought, sparing the user's edits and own files.
    fn adopt(&mut self, files: &mut Files, role: usize, behavior: OwnBehavior) -> Option<()> {
        self.roles[role].key = Some(behavior.key);
        let ((name, text), bundled) = behavior.files.split_first()?;
        let mine =
            files.tabs.iter().find(|tab| tab.path.is_some() && tab.title() == file_name(name));
        let mine = mine.filter(|_| self.source.edits() == Edits::WhenSent).map(|tab| tab.id);
        let id = mine.unwrap_or_else(|| files.borrow(name, text, bundled.into()));
        let tab = files.get_mut(id)?;
        tab.set_catalog(&behavior.catalog);
        if tab.is_borrowed && !tab.editor.is_dirty() {
            if tab.editor.text() != text {
                tab.editor.set_text(text);
                tab.editor.mark_saved();
            }
            tab.bundled = bundled.into();
        }
        files.load_used();
        if self.roles[role].tab.replace(id) != Some(id) && role == self.focus {
            files.show(id);
        }
        Some(())
    }

    fn set_breakpoints(&mut self, files: &mut Files, role: usize) -> Option<()> {
        let tab = files.get_mut(self.roles[role].tab?)?;
        let newest = self.source.history(role)?.last()?;
        let armed = tab.debugger.triggers(&tab.editor, newest);
        let version = newest.version().clone();
        let nodes =
            armed.into_iter().filter_map(|(node, on)| Some((version.program().node(node)?, on)));
        self.source.set_breakpoints(role, &nodes.collect::<Vec<_>>());
        Some(())
    }

    fn advance(&mut self, files: &mut Files, frame: Duration) {
        self.check_new_ticks(files);
        self.transport.elapse(frame);
        while self.transport.next_tick(self.source.dt()) {
            let history = self.source.history(self.focus);
            if !self.transport.replay(history) {
                self.source.step();
                self.check_new_ticks(files);
            } else if let Some(hit) =
                self.transport.moment(history).and_then(|it| self.roles[self.focus].hit(files, it))
            {
                self.transport.stop(hit);
            }
        }
    }

    /// Stops at the first breakpoint in the ticks that have come since the last call.
    fn check_new_ticks(&mut self, files: &mut Files) {
        for index in 0..self.roles.len() {
            let role = &mut self.roles[index];
            let Some(history) = self.source.history(index) else { continue };
            let newest = history.last().map(Moment::number);
            let checked =
                if role.checked_agent == history.agent() { role.checked_tick } else { newest };
            role.checked_agent = history.agent().into();
            role.checked_tick = newest;
            let new: Vec<_> =
                history.moments().rev().take_while(|it| Some(it.number()) > checked).collect();
            let hit =
                new.into_iter().rev().find_map(|it| Some((it.number(), role.hit(files, it)?)));
            // What a game still sends after a stop is checked when it is replayed.
            if let Some((tick, hit)) = hit.filter(|_| self.transport.past_tick().is_none()) {
                self.transport.go_to(Some(tick).filter(|_| self.source.edits() == Edits::WhenSent));
                self.transport.stop(hit);
                self.turn_to(files, index);
            }
        }
    }
}

impl Role {
    fn hit(&self, files: &mut Files, moment: &Moment) -> Option<String> {
        let tab = files.get_mut(self.tab?)?;
        tab.debugger.hit(&tab.editor, moment)
    }
}
