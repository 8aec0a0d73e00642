//! The studio as its users meet it.

mod command;
mod drafts;
mod dry_run;
mod files;
mod game;
#[cfg(unix)]
mod mouse;
mod never_lost;
mod projects;
mod recording;
mod released;
mod user;
mod window;
mod worlds;
