//! The built-ins that a game's node may duplicate, going by its name.

use tickwood::document::HostKind;

/// A built-in, and the names that it goes by elsewhere, in lowercase and without separators.
type Lookalike = (&'static str, &'static [&'static str]);

const COMPOSITES: [Lookalike; 8] = [
    ("sequence", &["sequence", "memsequence", "statefulsequence"]),
    ("selector", &["selector", "select", "fallback", "memselector", "mempriority"]),
    ("reactive_sequence", &["reactivesequence"]),
    (
        "reactive_selector",
        &["reactiveselector", "reactivefallback", "priority", "priorityselector"],
    ),
    ("parallel", &["parallel", "memparallel"]),
    ("race", &["race"]),
    ("random_selector", &["randomselector", "randomselect", "randompriority", "random"]),
    ("random_sequence", &["randomsequence", "shufflesequence"]),
];

const DECORATORS: [Lookalike; 8] = [
    ("invert", &["invert", "inverter", "not", "negate"]),
    ("force_success", &["forcesuccess", "alwayssuccess", "alwayssucceed", "succeeder"]),
    ("force_failure", &["forcefailure", "alwaysfailure", "alwaysfail", "failer"]),
    ("repeat", &["repeat", "repeater", "loop", "repeatuntilfailure", "untilfailure"]),
    ("retry", &["retry", "repeatuntilsuccess", "untilsuccess"]),
    ("cooldown", &["cooldown"]),
    ("timeout", &["timeout", "maxtime", "timelimit"]),
    ("limit", &["limit", "limiter", "once", "runonce"]),
];

/// The built-in that a composite or decorator of this name probably is.
pub(super) fn built_in_like(name: &str, kind: HostKind) -> Option<&'static str> {
    if !matches!(kind, HostKind::Composite | HostKind::Decorator) {
        return None;
    }
    let mut key = name.to_ascii_lowercase();
    key.retain(char::is_alphanumeric);
    // Files often give such a node the wrong one of the two kinds.
    let mut all = COMPOSITES.iter().chain(&DECORATORS);
    all.find(|(_, names)| names.contains(&&*key)).map(|(built_in, _)| *built_in)
}
