//! How the user has arranged an editor, as data that a host can store.

use serde::{Deserialize, Serialize};
use tickwood_inspect::layout::Direction;

use crate::canvas::{Canvas, StoredCamera};
use crate::state::{TABS, Typed};
use crate::view::{Scope, View};
use crate::{Editor, NodeRef, Selection, StateRef};

const VERSION: u32 = 1;

/// The tree on show, folds, cameras, open panels, the selection, and any text that is still being
/// typed into a field.
///
/// Store it in a format that names its fields, such as JSON. The default one changes nothing, and
/// neither does one from a later version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewState {
    version: u32,
    trail: Vec<Scope>,
    state_only: bool,
    open_states: Vec<StateRef>,
    folded: Vec<NodeRef>,
    unfolded: Vec<NodeRef>,
    /// Whether trees grow to the right, if the user has chosen.
    sideways: Option<bool>,
    cameras: Vec<StoredCamera>,
    /// The words on the tab of the side panel.
    tab: String,
    side_open: bool,
    inspector_open: bool,
    problems_open: bool,
    text_open: bool,
    selection: Selection,
    typed: Option<Typed>,
}

impl ViewState {
    /// The same view, without the text that was being typed.
    #[doc(hidden)]
    pub fn without_typing(self) -> Self {
        Self { typed: None, ..self }
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items
}

impl Editor {
    /// How the editor is arranged now. With its [`text`](Self::text), this is all that a draft needs.
    pub fn view_state(&self) -> ViewState {
        let Self { view, panels, .. } = self;
        let folds = |open: bool| {
            let alike = view.unfolded.iter().filter(move |(_, unfolded)| **unfolded == open);
            sorted(alike.map(|(node, _)| node.clone()))
        };
        let open_states = view.open_states.iter().map(|(machine, index)| machine.state(*index));
        let tab = TABS.iter().find(|(tab, _)| *tab == panels.tab);
        ViewState {
            version: VERSION,
            trail: view.trail.clone(),
            state_only: view.state_only,
            open_states: sorted(open_states),
            folded: folds(false),
            unfolded: folds(true),
            sideways: view.direction.map(|direction| direction == Direction::LeftRight),
            cameras: self.canvas.cameras(),
            tab: tab.map(|(_, words)| words.to_string()).unwrap_or_default(),
            side_open: panels.side_open,
            inspector_open: panels.inspector_open,
            problems_open: panels.problems_open,
            text_open: panels.text_open,
            selection: self.selection.clone(),
            typed: self.inspector.typed().cloned(),
        }
    }

    /// Arranges the editor as it was. Whatever is no longer in the file is skipped.
    pub fn set_view_state(&mut self, state: &ViewState) {
        if state.version != VERSION {
            return;
        }
        self.commit_typing();
        let outline = self.buffer.outline();
        let open_states = state.open_states.iter().map(|it| (it.machine.clone(), it.index));
        let folded = state.folded.iter().map(|node| (node.clone(), false));
        let unfolded = state.unfolded.iter().map(|node| (node.clone(), true));
        let direction = |sideways| if sideways { Direction::LeftRight } else { Direction::TopDown };
        self.view = View {
            trail: state.trail.clone(),
            open_states: open_states.collect(),
            open_block: None,
            unfolded: folded.chain(unfolded).collect(),
            folds: self.view.folds + 1,
            direction: state.sideways.map(direction),
            state_only: state.state_only,
        };
        self.repair_view();
        self.canvas = Canvas::with_cameras(&state.cameras);
        if let Some((tab, _)) = TABS.iter().find(|(_, words)| *words == state.tab) {
            self.panels.tab = *tab;
        }
        self.panels.side_open = state.side_open;
        self.panels.inspector_open = state.inspector_open || state.typed.is_some();
        self.panels.problems_open = state.problems_open;
        self.panels.text_open = state.text_open || self.document().is_err();
        self.select(outline.existing(&state.selection));
        if let Some(typed) = &state.typed {
            self.inspector.restore(typed.clone());
        }
    }
}
