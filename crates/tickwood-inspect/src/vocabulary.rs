//! The words of the language that have no id in the core: options and functions.

/// The function that asks whether an event is visible.
pub(crate) const RECEIVED: &str = "received";
/// The function with one threshold to turn true and another to turn false.
pub(crate) const LATCH: &str = "latch";

/// The function that reads a value off straight lines through points.
pub(crate) const CURVE: &str = "curve";
/// The function that counts a list's items.
pub(crate) const LEN: &str = "len";

/// Whether the built-in function of this name gives a time that grows on every tick.
pub(crate) fn is_clock_function(name: &str) -> bool {
    matches!(name, "age" | "time_in_state")
}

/// Whether the built-in function of this name changes its answer when a machine changes its state.
pub(crate) fn is_state_function(name: &str) -> bool {
    matches!(name, "in_state" | "time_in_state")
}

/// Whether this is the name of a built-in function that can stand in a constant.
pub(crate) fn is_constant_function(name: &str) -> bool {
    let changes = is_random_function(name) || is_clock_function(name) || is_state_function(name);
    !changes
        && !matches!(name, RECEIVED | LATCH | "dt")
        && tickwood::names::functions().any(|function| function == name)
}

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
