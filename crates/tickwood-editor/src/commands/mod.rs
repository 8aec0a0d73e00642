//! What the user can ask for: one list behind the keys, menus, buttons and the help sheet.

mod keys;
mod list;
mod menu;
mod run;

pub(crate) use list::Command;
