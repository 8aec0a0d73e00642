//! The fields of whatever is selected.

mod field;
mod item;
mod legend;
mod machine;
mod node;
mod parts;
mod show;
mod typing;
