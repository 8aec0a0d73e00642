//! A finding as a line of JSON, for `check` and `doctor`.

use serde::Serialize;
use tickwood::Diagnostic;

use crate::error::Result;
use crate::terminal;

#[derive(Serialize)]
pub struct Finding<'a> {
    code: &'a str,
    severity: String,
    file: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
    help: Option<&'a str>,
    #[serde(flatten)]
    turn: Option<Turn<'a>>,
}

#[derive(Serialize)]
struct Turn<'a> {
    agent: &'a str,
    tick: u64,
}

impl<'a> Finding<'a> {
    /// One without a place is about the whole of `file`.
    pub fn new(found: &'a Diagnostic, file: &'a str) -> Self {
        let place =
            found.place().map(|(source, span)| (source.name(), source.position(span.start)));
        let (file, (line, column)) = place.unwrap_or((file, (1, 1)));
        let code = found.code();
        let severity = found.severity().to_string();
        let message = found.message();
        let help = found.help();
        Self { code, severity, file, line, column, message, help, turn: None }
    }

    /// Adds when it showed in a recording.
    pub fn seen(self, agent: &'a str, tick: u64) -> Self {
        Self { turn: Some(Turn { agent, tick }), ..self }
    }

    pub fn print(&self) -> Result {
        terminal::offer(terminal::json_line(self)?)
    }
}
