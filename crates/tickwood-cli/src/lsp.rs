//! `tickwood lsp`

use std::io;

use crate::error::{Error, Result};
use crate::load;

#[derive(clap::Args)]
pub struct Args {
    /// Changes nothing. Some editors pass it to every server
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run() -> Result {
    tickwood_lsp::serve(&load::library(), io::stdin(), io::stdout()).map_err(Error::input)
}
