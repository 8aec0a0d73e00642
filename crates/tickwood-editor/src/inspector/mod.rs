//! The fields of whatever is selected.

mod condition;
mod field;
mod inputs;
mod item;
mod legend;
mod machine;
mod node;
mod parts;
mod show;
mod typing;
