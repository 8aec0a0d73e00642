//! The `tickwood` command.

mod changes;
mod check;
mod convert;
mod debug;
mod error;
mod files;
mod finding;
mod fmt;
mod link;
mod load;
mod lsp;
mod run;
mod show;
mod sim;
mod terminal;
mod watcher;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Behavior trees and state machines for game AI.
#[derive(Parser)]
#[command(name = "tickwood", version)]
#[command(after_help = "Exit codes: 0 fine, 1 problems in the input, 2 wrong usage.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a tree without a game, or with no FILE a built-in enemy
    ///
    /// A script answers for the game's leaves. A leaf that it does not list succeeds.
    Run(run::Args),
    /// Report errors and likely mistakes, each with its place and a remedy
    Check(check::Args),
    /// Rewrite .tw files in the standard layout, keeping every comment
    Fmt(fmt::Args),
    /// Draw a file's trees as text, DOT, Mermaid or SVG
    Show(show::Args),
    #[command(flatten)]
    Convert(convert::Command),
    #[command(flatten)]
    Sim(sim::Command),
    #[command(flatten)]
    Debug(debug::Command),
    #[command(flatten)]
    Link(link::Command),
    /// Serve an editor as a language server, on standard input and output
    Lsp(lsp::Args),
    /// Print a shell's completion script
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Run(args) => run::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Fmt(args) => fmt::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Convert(command) => convert::run(command),
        Command::Sim(command) => sim::run(command),
        Command::Debug(command) => debug::run(command),
        Command::Link(command) => link::run(command),
        Command::Lsp(_) => lsp::run(),
        Command::Completions { shell } => completions(shell),
    };
    result.map_or_else(|error| error.report(), |()| ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell) -> error::Result {
    // The generator panics if it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tickwood", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
