//! `disabled`. The checker leaves it out, so no program has one.

use super::prelude::*;

pub(crate) const DISABLED: Builtin = Builtin {
    name: "disabled",
    doc: "Is as though it and its child were not written. For parking a branch.",
    ..Builtin::DECORATOR
};
