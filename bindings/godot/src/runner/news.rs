//! What an agent's signals tell, which waits until the agent is free for their handlers to use.

use godot::prelude::*;
use tickwood::catalog::NodeKind;
use tickwood::{Diagnostic, FaultCause, Status};

use super::{Live, Runner};
use crate::output;
use crate::statics::ScriptStatus;

/// Past this many different faults of one behavior, no more are printed.
const MOST_REPORTED: usize = 1000;

/// Handlers that cause each other, as one that resets at each fault can, would overflow the stack.
const DEEPEST_EMISSION: u32 = 32;

pub(super) enum News {
    Entered(String),
    Exited(String),
    Finished(Status),
    Faulted(String),
    Reloaded(String),
}

impl Runner {
    /// Prints it, unless an agent of this behavior has, since a leaf may fail in every frame.
    pub fn fault(&self, fault: Diagnostic) {
        let message = output::describe(&fault);
        let is_new = self.compiled().is_none_or(|compiled| {
            let mut reported = compiled.reported.borrow_mut();
            reported.len() < MOST_REPORTED && reported.insert(message.clone())
        });
        if is_new {
            output::diagnostic(&fault);
        }
        self.news.borrow_mut().push_back(News::Faulted(message));
    }

    /// Puts this fault, or none, in place of the one that the engine will find in a query's answer.
    pub fn fault_in_query(&self, fault: Option<Diagnostic>) {
        self.has_failed_query.set(true);
        if let Some(fault) = fault {
            self.fault(fault);
        }
    }

    /// A fault that has no place in a file.
    pub(super) fn fault_of_agent(&self, cause: &str) {
        self.fault(Diagnostic::warning("fault", format!("{}: {cause}", self.describe())));
    }

    pub(super) fn gather_news(&self, live: &mut Live) {
        let has_failed_query = self.has_failed_query.take();
        if let Some(fault) = live.agent.take_fault()
            && !(has_failed_query && fault.cause() == FaultCause::WrongType)
        {
            self.fault(fault.diagnostic());
        }
        let mut has_changed = false;
        live.agent.take_state_changes(|change| {
            let name = change.state().name().into();
            let news = if change.is_entered() { News::Entered(name) } else { News::Exited(name) };
            self.news.borrow_mut().push_back(news);
            has_changed = true;
        });
        if has_changed {
            self.note_states(live);
        }
        // Small trees finish in most ticks, and asking is cheaper than emitting.
        if let Some(status) = live.finished.take()
            && self.node.has_connections(crate::script::name!("finished"))
        {
            self.news.borrow_mut().push_back(News::Finished(status));
        }
    }

    pub(super) fn note_states(&self, live: &Live) {
        let states = live.agent.view().running().filter(|it| it.kind() == NodeKind::State);
        self.states.replace(states.map(|it| it.name().into()).collect());
    }

    /// A handler that causes more news comes here again, and so the order is kept.
    pub(super) fn tell_news(&self) {
        let next = || self.news.borrow_mut().pop_front();
        while let Some(news) = next() {
            let depth = self.emissions.get();
            if depth >= DEEPEST_EMISSION && !self.is_silenced.replace(true) {
                let cause =
                    "its signals' handlers keep causing each other, so the rest are dropped";
                output::error(&format!("{}: {cause}", self.describe()));
            }
            if self.is_silenced.get() {
                continue;
            }
            let (signal, value) = match news {
                News::Entered(state) => ("state_entered", StringName::from(&state).to_variant()),
                News::Exited(state) => ("state_exited", StringName::from(&state).to_variant()),
                News::Finished(status) => ("finished", ScriptStatus(status).to_variant()),
                News::Faulted(message) => ("faulted", message.to_variant()),
                News::Reloaded(report) => ("reloaded", report.to_variant()),
            };
            self.emissions.set(depth + 1);
            self.node.clone().emit_signal(signal, &[value]);
            self.emissions.set(depth);
            if depth == 0 {
                self.is_silenced.set(false);
            }
        }
    }
}
