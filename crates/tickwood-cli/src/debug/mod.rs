//! Explains, tests and debugs behaviors.

mod doctor;
mod log;
mod recording;
mod replay;
mod test;
mod why;

use std::path::PathBuf;

use clap::Subcommand;

use crate::error::{Error, Result};
use crate::{load, terminal};

#[derive(Subcommand)]
pub enum Command {
    /// Say in plain English what each branch does
    Explain {
        /// A .tw, Behavior3 or Olympe file, or - for standard input
        file: PathBuf,
    },
    /// Run the `test` blocks of .tw files
    Test(test::Args),
    /// List a recording's changes of status, state and variables
    Log(log::Args),
    /// Say why a node did or did not run in a recorded tick
    Why(why::Args),
    /// Find the mistakes that a recording shows
    Doctor(doctor::Args),
    /// Feed a recording to an edited behavior, and show where it first decides differently
    Replay(replay::Args),
    /// Print a stretch of a recording as a `test` block
    SaveTest(test::SaveArgs),
}

pub fn run(command: Command) -> Result {
    match command {
        Command::Explain { file } => {
            let document = load::document(&file)?;
            let catalog = load::catalog();
            let explained = load::with_trees(&document);
            if explained.trees().next().is_none() {
                return Err(Error::file("explain", &file, "it holds no tree"));
            }
            let errors = tickwood::check(&document, &catalog);
            terminal::offer(tickwood_inspect::explain(&explained, &catalog))?;
            if errors.is_empty() { Ok(()) } else { Err(tickwood::LoadError::from(errors).into()) }
        }
        Command::Test(args) => test::run(&args),
        Command::Log(args) => log::run(&args),
        Command::Why(args) => why::run(&args),
        Command::Doctor(args) => doctor::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::SaveTest(args) => test::save(&args),
    }
}
