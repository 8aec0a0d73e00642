//! Output for people: a log that scrolls, and on a terminal a live drawing below it.

use std::io::{self, IsTerminal};

use console::Term;

use crate::error::Result;
use crate::terminal;

pub struct Screen {
    live: bool,
    /// Whether the run goes on when nobody reads it any more.
    outlives_reader: bool,
    /// The lines of the drawing that is on the screen.
    drawn: usize,
}

impl Screen {
    /// The screen is live if that is `wanted` and standard output can move its cursor.
    pub fn new(wanted: bool, outlives_reader: bool) -> Self {
        let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let live = wanted && io::stdout().is_terminal() && !dumb;
        Self { live, outlives_reader, drawn: 0 }
    }

    pub fn is_live(&self) -> bool {
        self.live
    }

    /// Writes `text` in place of the drawing. It stays, and scrolls.
    pub fn print(&mut self, text: &str) -> Result {
        let erase = self.erase();
        self.write(erase + text)
    }

    /// Writes `text`, and below it a drawing that lasts until the next write. Both go out at once,
    /// so nothing flickers.
    pub fn print_over(&mut self, text: &str, drawing: &str) -> Result {
        let mut out = self.erase() + text;
        // A line that wraps, or that scrolls off the top, could not be erased again.
        let (rows, columns) = Term::stdout().size();
        let room = usize::from(rows).saturating_sub(1).max(1);
        let width = usize::from(columns);
        let lines: Vec<_> = drawing.lines().collect();
        for line in window(&lines, room) {
            out.extend([&console::truncate_str(line, width.saturating_sub(1), "…"), "\n"]);
            self.drawn += 1;
        }
        self.write(out)
    }

    fn write(&self, text: String) -> Result {
        if self.outlives_reader { terminal::offer(text) } else { terminal::print(text) }
    }

    fn erase(&mut self) -> String {
        match std::mem::take(&mut self.drawn) {
            0 => String::new(),
            lines => format!("\x1b[{lines}F\x1b[J"),
        }
    }
}

/// At most `room` lines. If not all fit, those around the last running node.
fn window<'a>(lines: &'a [&'a str], room: usize) -> &'a [&'a str] {
    let focus = lines.iter().rposition(|line| line.contains('▶')).unwrap_or(0);
    let start = focus.saturating_sub(room / 2).min(lines.len().saturating_sub(room));
    &lines[start..lines.len().min(start + room)]
}
