//! The language's limits. A load past one is refused with a message that names it.

/// The largest file, in bytes.
pub const FILE_BYTES: usize = 16 << 20;
/// The deepest nesting of nodes, of calls, of expressions and of `use`.
pub const DEPTH: usize = 256;
/// The most nodes in a behavior, after calls are expanded.
pub const NODES: usize = 250_000;
/// The most calls of trees in a behavior, after calls are expanded.
pub const CALLS: usize = 500_000;
/// The most expression terms in a behavior, after calls are expanded.
pub const TERMS: usize = 1_000_000;
/// The most events that wait for one agent.
pub const EVENTS: usize = 256;
/// The most items in a list.
pub const LIST_ITEMS: usize = 4096;
/// The most items that `for_each` and `pick_best` take in one agent's tick, and the most runs of
/// `on_event` handlers.
pub const ITEMS_IN_A_TICK: usize = 65_536;
/// The longest name of an enum or a slot, in bytes. A snapshot repeats it for each variable.
pub(crate) const TYPE_NAME_BYTES: usize = 255;
/// The most findings reported for one load.
pub const DIAGNOSTICS: usize = 100;
