//! What the panels keep from one frame to the next. Nothing here draws.

mod inspector;
mod panels;
mod picker;
mod uses;

pub(crate) use inspector::{Checked, ConditionBuilder, Explanation, Inspector, Typed, Typing};
pub(crate) use panels::{Panels, TABS};
pub(crate) use picker::{Offer, Pick, Picker, Purpose};
pub(crate) use uses::{Deletion, Uses};
