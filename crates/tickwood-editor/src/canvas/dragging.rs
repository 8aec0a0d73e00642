//! What the pointer holds between a press and its release.

use egui::{Pos2, Vec2};
use tickwood::document::Node;

use crate::edit::{Edit, Refusal};
use crate::{NodeRef, StateRef};

/// Points are in the scene of the pane that the drag began in.
#[derive(Debug)]
pub(crate) enum Drag {
    Pan,
    Nodes(Box<Carry>),
    /// A selection box.
    Marquee {
        corner: Pos2,
        /// The nodes that were selected before.
        kept: Vec<NodeRef>,
    },
    State {
        state: StateRef,
        /// The way from the pointer to its center.
        grip: Vec2,
        /// Whether all its machine was in view.
        was_whole: bool,
    },
    /// A new transition out of this card.
    Connect(usize),
}

/// What is being dragged.
#[derive(Clone, Debug)]
pub(crate) enum Cargo {
    New(Node),
    Existing(Vec<NodeRef>),
}

/// Nodes in the air.
#[derive(Debug)]
pub(crate) struct Carry {
    pub cargo: Cargo,
    /// The edit of the last spot and its verdict, as checking one copies the document.
    pub checked: Option<(Edit, Result<(), Refusal>)>,
}

impl Carry {
    pub fn new(cargo: Cargo) -> Self {
        Self { cargo, checked: None }
    }
}
