//! Converts other tools' files to `.tw`.

use std::path::PathBuf;

use clap::Subcommand;
use tickwood_import::{Format, Opened, Options};

use crate::error::{Error, Result};
use crate::{files, terminal};

#[derive(Subcommand)]
pub enum Command {
    /// Turn a Behavior3 or Olympe file into .tw text
    ///
    /// The format is told by the file's content. Behavior3's may be flat or nested. Whatever is
    /// guessed or dropped is reported on standard error.
    #[command(after_help = "Examples:\n  tickwood convert guard.bt.json -o guard.tw\n  \
                            tickwood convert project.b3 --native")]
    Convert {
        /// The file to convert, or - for standard input
        file: PathBuf,
        /// Write to this file, in place of standard output
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        /// Use the nearest built-ins in place of the b3 nodes, and list each difference
        #[arg(long)]
        native: bool,
    },
}

pub fn run(Command::Convert { file, output, native }: Command) -> Result {
    let output = output.filter(|output| !files::is_stdin(output));
    if let Some(output) = &output {
        files::check_output(output, [&*file])?;
    }
    let source = files::read_source(&file)?;
    let opened = Options::new().with_native(native).open(&source, files::read_named);
    let named_tw = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("tw"));
    let has_tree = opened.as_ref().is_ok_and(|Opened { document, .. }| {
        document.trees().next().or(document.entry()).is_some()
    });
    if !has_tree && !named_tw && !tickwood_import::is_foreign(&source) {
        let why = if source.text().trim().is_empty() {
            "it is empty"
        } else {
            "only Behavior3's and Olympe's JSON can be converted"
        };
        return Err(Error::input(format!("`{}` is not a behavior tree: {why}", source.name())));
    }
    let opened = opened?;
    terminal::report(&opened.warnings);
    if opened.format == Format::Tickwood {
        terminal::warning("the file is .tw text already, so it is only formatted");
    }
    let text = files::text(&opened.document)
        .ok_or_else(|| Error::input("as .tw text, the file would be past the limit of 16 MiB"))?;
    match output {
        Some(output) => files::write(&output, text),
        None => terminal::print_file(&text),
    }
}
