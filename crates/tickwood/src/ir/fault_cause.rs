//! Why an expression or a call can fault.

/// What went wrong in an expression or a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum FaultCause {
    /// `/` or `%` by zero.
    #[error("division by zero")]
    DivisionByZero,
    /// A result, or an argument for the host, does not fit its type.
    #[error("a number is out of range")]
    Overflow,
    /// A float operation has no result, such as the root of a negative number.
    #[error("the result is not a number")]
    NotANumber,
    /// A node was given a span of time below zero.
    #[error("a duration is negative")]
    NegativeDuration,
    /// A host's node used a variable or event that the behavior lacks, or has with another type.
    #[error("the host's node names a variable or event that this behavior does not have")]
    UnknownName,
    /// A host's node wrote to a `shared var` other than through an `out` parameter.
    #[error("a shared variable can only be written through an `out` parameter")]
    SharedWrite,
    /// A list has no item at the index.
    #[error("an index is out of range")]
    IndexOutOfRange,
    /// A list is past [`limits::LIST_ITEMS`](crate::limits::LIST_ITEMS).
    #[error("a list has more than 4,096 items")]
    ListTooLong,
    /// The agent's tick is past [`limits::ITEMS_IN_A_TICK`](crate::limits::ITEMS_IN_A_TICK).
    #[error("more than 65,536 items or occurrences are taken in one tick")]
    TooManyItems,
    /// A `curve` has no points, or their `x` does not rise.
    #[error("a curve needs one point or more, with rising `x`")]
    BadCurve,
    /// The host gave a value of another type than was declared.
    #[error("the host's value has the wrong type")]
    WrongType,
    /// The host gave a member that the enum lacks, or a tree that does not fill the slot.
    #[error("the behavior's enum or slot has no such member")]
    UnknownMember,
}
