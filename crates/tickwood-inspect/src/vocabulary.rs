//! The words of the language that have no id in the core: options and functions.

/// The function that asks whether an event is visible.
pub(crate) const RECEIVED: &str = "received";
/// The function with one threshold to turn true and another to turn false.
pub(crate) const LATCH: &str = "latch";

/// Whether the built-in function of this name rolls dice.
pub(crate) fn is_random_function(name: &str) -> bool {
    matches!(name, "chance" | "random")
}

/// Whether the built-in function of this name only keeps a value within bounds.
pub(crate) fn is_bounding_function(name: &str) -> bool {
    matches!(name, "min" | "max" | "clamp")
}

/// What a guard's `abort` option makes it do after its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Abort {
    /// It halts its own child when its predicate is false.
    pub own: bool,
    /// It takes over from a later branch when its predicate turns true.
    pub lower: bool,
}

impl Abort {
    pub const PARAMETER: &str = "abort";
    pub const DEFAULT: Self = Self { own: true, lower: false };

    pub fn from_word(word: &str) -> Self {
        Self { own: matches!(word, "self" | "both"), lower: matches!(word, "lower" | "both") }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self { own: false, lower: false } => "none",
            Self { own: true, lower: false } => "self",
            Self { own: false, lower: true } => "lower",
            Self { own: true, lower: true } => "both",
        }
    }
}
