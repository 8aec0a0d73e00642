//! The language server for `.tw` files, which `tickwood lsp` runs.
//!
//! It speaks the Language Server Protocol, and asks [`tickwood_project`] for every answer.
//!
//! ```no_run
//! use std::io;
//!
//! tickwood_lsp::serve(&tickwood::Library::new(), io::stdin(), io::stdout())?;
//! # Ok::<(), io::Error>(())
//! ```

mod buffer;
mod client;
mod features;
mod lines;
mod markdown;
mod places;
mod problems;
mod search;
mod server;
mod store;
mod transport;
mod uri;
mod workspace;

use std::io::{self, Read, Write};

use tickwood::Library;
use tickwood_inspect::script::Script;

/// Serves one editor until it leaves. Files can use the nodes of `library` without declaring them,
/// and in their tests those run for real.
///
/// `input` is read on a thread of its own, until it ends or the editor says `exit`. It is an error
/// if `output` cannot be written, or if the editor leaves without asking for a `shutdown`. No
/// message is one, however garbled.
pub fn serve(
    library: &Library<Script>,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    server::run(library, &transport::listen(Box::new(input))?, &mut output)
}
