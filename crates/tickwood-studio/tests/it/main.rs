//! The studio as its users meet it.

mod command;
mod dry_run;
mod files;
mod game;
#[cfg(unix)]
mod mouse;
mod recording;
mod released;
mod user;
mod worlds;
