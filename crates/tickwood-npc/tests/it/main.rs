//! The node pack and its default level, through the public API.

mod any_tree;
mod combat;
mod goals;
mod level;
mod manual;
mod moving;
mod notes;
mod own_game;
mod rig;
mod senses;
mod timing;
