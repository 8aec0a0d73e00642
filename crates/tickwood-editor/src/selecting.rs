//! Changes the selection, and brings it into view.

use crate::{Editor, Event, Selection};

impl Editor {
    pub(crate) fn select(&mut self, selection: Selection) {
        if let Selection::State(state) = &selection {
            self.view.open_states.insert(state.machine.clone(), state.index);
        }
        if selection != self.selection {
            self.selection = selection.clone();
            self.events.retain(|event| !matches!(event, Event::Selected(_)));
            self.events.push(Event::Selected(selection));
        }
    }

    /// Brings the selection into view.
    pub(crate) fn show_selection(&mut self) {
        let outline = self.buffer.outline();
        let Some(node) = self.selection.anchor().filter(|it| outline.node(it).is_some()) else {
            return;
        };
        if !self.canvas.shows(&self.selection, &outline, &self.view) {
            self.view.lead_to(node, &outline);
            if self.selection.nodes().is_empty() {
                self.view.open_machine(node);
            }
        }
        self.canvas.seek_selection();
    }
}
