//! The studio as its users meet it.

mod command;
mod data;
mod drafts;
mod dry_run;
mod embedded;
mod files;
mod game;
#[cfg(unix)]
mod mouse;
mod never_lost;
mod painted;
mod projects;
mod recording;
mod released;
mod running_game;
mod stopping;
mod user;
mod window;
mod worlds;
