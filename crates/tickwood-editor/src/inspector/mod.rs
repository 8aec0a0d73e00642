//! The fields of whatever is selected.

mod condition;
mod data;
mod field;
mod inputs;
mod item;
mod legend;
mod machine;
mod node;
mod params;
mod parts;
mod show;
mod typing;
mod value;
