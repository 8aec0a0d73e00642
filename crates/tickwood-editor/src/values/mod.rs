//! Fields for values of any type, which the inspector and the debugger share.

mod curve;
mod domain;
mod list;
mod single;

pub(crate) use curve::{is_curve, points_given};
pub(crate) use domain::{Domain, written};
pub(crate) use list::list_field;
pub(crate) use single::single_field;
