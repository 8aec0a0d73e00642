//! Trees that are known to be good, to start from.

use tickwood_inspect::colors::Family;

use crate::look::{Icon, Look};

/// A small, complete `.tw` file with one tree and its tests, free of errors and warnings.
///
/// ```
/// use tickwood_editor::{Editor, Template};
///
/// let mut editor = Editor::new(tickwood::Catalog::new());
/// editor.open("patrol.tw", Template::ALL[0].text());
/// assert_eq!(editor.diagnostics().count(), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Template {
    name: &'static str,
    about: &'static str,
    text: &'static str,
    look: Look,
}

impl Template {
    /// Every template.
    pub const ALL: &[Self] = &[
        Self {
            name: "Patrol",
            about: "Walks a route, and leaves it to chase what it sees.",
            text: include_str!("../templates/patrol.tw"),
            look: Look::new(Family::Repeater, Icon::Loop),
        },
        Self {
            name: "Special attack",
            about: "A strong blow on a cooldown, and plain ones in between.",
            text: include_str!("../templates/special_attack.tw"),
            look: Look::new(Family::Inverter, Icon::Bolt),
        },
        Self {
            name: "Flee when hurt",
            about: "Runs at low health, and returns only when well again.",
            text: include_str!("../templates/flee_when_hurt.tw"),
            look: Look::new(Family::Guard, Icon::Shield),
        },
        Self {
            name: "Door",
            about: "A state machine that opens, closes by itself and locks.",
            text: include_str!("../templates/door.tw"),
            look: Look::new(Family::Machine, Icon::Machine),
        },
        Self {
            name: "Round timer",
            about: "Counts down, plays until time is up, and scores each round.",
            text: include_str!("../templates/round_timer.tw"),
            look: Look::new(Family::Sequence, Icon::Clock),
        },
    ];

    /// What it is called.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a sentence.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// Its `.tw` text.
    pub fn text(&self) -> &'static str {
        self.text
    }

    pub(crate) fn look(&self) -> Look {
        self.look
    }
}
