//! `tickwood fmt`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tickwood::{Document, Source, limits};

use crate::error::{Error, Result};
use crate::{files, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// Files, or folders of .tw files; `-` formats standard input to standard output
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing; list the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result {
    let mut failed = false;
    for path in files::expand(&args.files)? {
        match format_file(&path, args.check) {
            Ok(()) | Err(Error::Closed) => {}
            Err(error) => {
                error.report();
                failed = true;
            }
        }
    }
    Error::verdict(failed)
}

fn format_file(path: &Path, check: bool) -> Result {
    let before = files::read(path)?;
    let source = Source::decode(&files::name(path), &before)?;
    if tickwood_import::is_foreign(&source) {
        return Err(Error::file(
            "format",
            path,
            "it is JSON or XML; `tickwood convert` makes a .tw file of JSON",
        ));
    }
    let too_large = || Error::file("format", path, "it would grow past the limit of 16 MiB");
    let text = files::text(&Document::parse(&source)?).ok_or_else(too_large)?;
    let after = Encoding::of(&before).encode(&text);
    if after.len() > limits::FILE_BYTES {
        return Err(too_large());
    }
    if check && after != before {
        let same = source.text().lines().zip(text.lines()).take_while(|(old, new)| old == new);
        let name = terminal::safe(source.name());
        let line = same.count() + 1;
        terminal::offer(format_args!("{name}:{line}: not formatted\n"))?;
        Err(Error::Reported)
    } else if !check && files::is_stdin(path) {
        if io::stdout().is_terminal() {
            return terminal::print_file(&text);
        }
        Ok(io::stdout().write_all(&after)?)
    } else if after != before {
        files::write(path, after)
    } else {
        Ok(())
    }
}

/// How a file was saved, so that a rewrite can save it the same way.
pub struct Encoding {
    utf16: Option<fn(u16) -> [u8; 2]>,
    byte_order_mark: bool,
    crlf: bool,
}

impl Encoding {
    /// The first line end decides for a file that mixes them.
    pub fn of(bytes: &[u8]) -> Self {
        let utf16: Option<fn(u16) -> [u8; 2]> = match bytes {
            [0xff, 0xfe, ..] => Some(u16::to_le_bytes),
            [0xfe, 0xff, ..] => Some(u16::to_be_bytes),
            _ => None,
        };
        let unit = |byte: u8| utf16.map_or(vec![byte], |encode| encode(byte.into()).into());
        let lf = unit(b'\n');
        let cr = unit(b'\r');
        let first = bytes.chunks(lf.len()).find(|found| *found == lf || *found == cr);
        let byte_order_mark = utf16.is_some() || bytes.starts_with("\u{feff}".as_bytes());
        Self { utf16, byte_order_mark, crlf: first == Some(&cr) }
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mut text = if self.crlf { text.replace('\n', "\r\n") } else { text.into() };
        if self.byte_order_mark {
            text.insert(0, '\u{feff}');
        }
        match self.utf16 {
            Some(encode) => text.encode_utf16().flat_map(encode).collect(),
            None => text.into_bytes(),
        }
    }
}
