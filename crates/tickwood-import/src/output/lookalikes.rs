//! The built-ins that a game's node may duplicate, going by its name.

use tickwood::catalog::BuiltinId;
use tickwood::document::HostKind;

/// A built-in, and the names that it goes by elsewhere, in lowercase and without separators.
type Lookalike = (BuiltinId, &'static [&'static str]);

const COMPOSITES: [Lookalike; 8] = [
    (BuiltinId::Sequence, &["sequence", "memsequence", "statefulsequence"]),
    (BuiltinId::Selector, &["selector", "select", "fallback", "memselector", "mempriority"]),
    (BuiltinId::ReactiveSequence, &["reactivesequence"]),
    (
        BuiltinId::ReactiveSelector,
        &["reactiveselector", "reactivefallback", "priority", "priorityselector"],
    ),
    (BuiltinId::Parallel, &["parallel", "memparallel"]),
    (BuiltinId::Race, &["race"]),
    (BuiltinId::RandomSelector, &["randomselector", "randomselect", "randompriority", "random"]),
    (BuiltinId::RandomSequence, &["randomsequence", "shufflesequence"]),
];

const DECORATORS: [Lookalike; 8] = [
    (BuiltinId::Invert, &["invert", "inverter", "not", "negate"]),
    (BuiltinId::ForceSuccess, &["forcesuccess", "alwayssuccess", "alwayssucceed", "succeeder"]),
    (BuiltinId::ForceFailure, &["forcefailure", "alwaysfailure", "alwaysfail", "failer"]),
    (BuiltinId::Repeat, &["repeat", "repeater", "loop", "repeatuntilfailure", "untilfailure"]),
    (BuiltinId::Retry, &["retry", "repeatuntilsuccess", "untilsuccess"]),
    (BuiltinId::Cooldown, &["cooldown"]),
    (BuiltinId::Timeout, &["timeout", "maxtime", "timelimit"]),
    (BuiltinId::Limit, &["limit", "limiter", "once", "runonce"]),
];

/// The built-in that a composite or decorator of this name probably is.
pub(super) fn built_in_like(name: &str, kind: HostKind) -> Option<BuiltinId> {
    if !matches!(kind, HostKind::Composite | HostKind::Decorator) {
        return None;
    }
    let mut key = name.to_ascii_lowercase();
    key.retain(char::is_alphanumeric);
    // Files often give such a node the wrong one of the two kinds.
    let mut all = COMPOSITES.iter().chain(&DECORATORS);
    all.find(|(_, names)| names.contains(&&*key)).map(|(built_in, _)| *built_in)
}
