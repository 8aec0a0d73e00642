//! The nodes of behavior3lua and behavior3-ts that can have a counterpart.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standard {
    Sequence,
    Selector,
    Parallel,
    Race,
    IfElse,
    Switch,
    Case,
    Invert,
    AlwaysSuccess,
    AlwaysFail,
    AlwaysRunning,
    Once,
    Repeat,
    UntilSuccess,
    UntilFailure,
    Timeout,
    Wait,
    WaitForCount,
    WaitForEvent,
    JustSuccess,
    JustFailure,
    Check,
    Cmp,
    IsNull,
    NotNull,
    Let,
    Calculate,
    Clear,
}

impl Standard {
    /// Some have had several names over the years.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Sequence" => Self::Sequence,
            "Selector" => Self::Selector,
            "Parallel" => Self::Parallel,
            "Race" => Self::Race,
            "IfElse" => Self::IfElse,
            "Switch" => Self::Switch,
            "Case" => Self::Case,
            "Invert" | "Inverter" | "Not" => Self::Invert,
            "AlwaysSuccess" => Self::AlwaysSuccess,
            "AlwaysFail" | "AlwaysFailure" => Self::AlwaysFail,
            "AlwaysRunning" => Self::AlwaysRunning,
            "Once" => Self::Once,
            "Repeat" => Self::Repeat,
            "RepeatUntilSuccess" | "RetryUntilSuccess" => Self::UntilSuccess,
            "RepeatUntilFailure" | "RetryUntilFailure" => Self::UntilFailure,
            "Timeout" => Self::Timeout,
            "Wait" => Self::Wait,
            "WaitForCount" => Self::WaitForCount,
            "WaitForEvent" => Self::WaitForEvent,
            "JustSuccess" => Self::JustSuccess,
            "JustFailure" => Self::JustFailure,
            "Check" => Self::Check,
            "Cmp" => Self::Cmp,
            "IsNull" => Self::IsNull,
            "NotNull" => Self::NotNull,
            "Let" => Self::Let,
            "Calculate" => Self::Calculate,
            "Clear" => Self::Clear,
            _ => return None,
        })
    }

    /// How many children it runs. The runtimes pass over any further ones.
    pub fn most_children(self) -> usize {
        use Standard::*;
        match self {
            Sequence | Selector | Parallel | Race | Switch => usize::MAX,
            IfElse => 3,
            Case => 2,
            Invert | AlwaysSuccess | AlwaysFail | AlwaysRunning | Once | Repeat | UntilSuccess
            | UntilFailure | Timeout => 1,
            Wait | WaitForCount | WaitForEvent | JustSuccess | JustFailure | Check | Cmp
            | IsNull | NotNull | Let | Calculate | Clear => 0,
        }
    }

    /// Whether its first input is a count, a time or a number to compare.
    pub fn takes_a_number(self) -> bool {
        use Standard::*;
        matches!(self, Repeat | UntilSuccess | UntilFailure | Timeout | Wait | Cmp)
    }

    pub fn is_condition(self) -> bool {
        matches!(self, Self::Check | Self::Cmp | Self::IsNull | Self::NotNull)
    }
}
