//! Colors, icons and small widgets.

mod badge;
mod icons;
mod kinds;
mod theme;
pub(crate) mod widgets;

pub(crate) use badge::Badge;
pub(crate) use icons::Icon;
pub(crate) use kinds::Look;
pub use theme::style;
pub(crate) use theme::{Theme, style_for};
