//! What the panels keep from one frame to the next. Nothing here draws.

mod inspector;
mod panels;
mod picker;

pub(crate) use inspector::{Inspector, Typing};
pub(crate) use panels::{Panels, TABS};
pub(crate) use picker::{Offer, Pick, Picker, Purpose};
