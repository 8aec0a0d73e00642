//! What a run prints: a line of JSON for each tick, or changes and a drawing for people.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use tickwood::{Agent, Status};

use super::board::Board;
use super::screen::Screen;
use super::script::TickInput;
use super::stand_in::StandIns;
use super::values;
use crate::error::Result;
use crate::terminal::{self, BOLD, DIM, Paint, counted, safe};

/// The most variables shown under the tree.
const VARIABLES: usize = 12;

pub fn json(
    tick: u64,
    status: Status,
    log: Vec<String>,
    agent: &Agent<StandIns>,
) -> Result<String> {
    #[derive(Serialize)]
    struct Line<'a> {
        tick: u64,
        status: char,
        log: Vec<String>,
        vars: BTreeMap<&'a str, serde_json::Value>,
    }
    let status = match status {
        Status::Success => 'S',
        Status::Failure => 'F',
        Status::Running => 'R',
    };
    let variables = agent.view().variables().filter(|(variable, _)| !variable.is_local());
    let vars =
        variables.map(|(variable, value)| (variable.name(), values::to_json(&value))).collect();
    terminal::json_line(&Line { tick, status, log, vars })
}

/// Tells a run to people.
pub struct TextReport {
    pub board: Board,
    pub screen: Screen,
    paint: Paint,
    dt: Duration,
}

impl TextReport {
    pub fn new(agent: &Agent<StandIns>, dt: Duration, screen: Screen) -> Self {
        let board = Board::new(agent.behavior().program(), agent.view());
        Self { board, screen, paint: Paint::stdout(), dt }
    }

    pub fn tick(
        &mut self,
        tick: u64,
        input: Option<&TickInput>,
        agent: &Agent<StandIns>,
    ) -> Result {
        let mut lines = input.map_or(Vec::new(), |input| self.input_lines(input));
        lines.extend(self.board.changes(self.paint));
        let text = self.stamped(tick, &lines);
        if self.screen.is_live() {
            self.screen.print_over(&text, &self.drawing(agent, true))
        } else {
            self.screen.print(&text)
        }
    }

    /// Takes up the agent's new behavior. `lines` say what the reload did.
    pub fn reloaded(&mut self, tick: u64, lines: &[String], agent: &Agent<StandIns>) -> Result {
        self.board = Board::new(agent.behavior().program(), agent.view());
        let text = self.stamped(tick, lines);
        self.screen.print(&text)?;
        self.draw_unless_live(agent)
    }

    /// A run without an end shows its tree at the start, and after each reload.
    pub fn draw_unless_live(&mut self, agent: &Agent<StandIns>) -> Result {
        if self.screen.is_live() {
            Ok(())
        } else {
            self.screen.print(&(self.drawing(agent, false) + "\n"))
        }
    }

    pub fn finish(&mut self, ticks: u64, agent: &Agent<StandIns>) -> Result {
        let answer = agent.view().status().map(|status| self.paint.status(status, status));
        let time = self.seconds(ticks);
        let ticks = counted(ticks as usize, "tick");
        let tree = safe(agent.behavior().program().entry());
        let answer = answer.unwrap_or("not started".into());
        let text =
            format!("{}\n{tree} after {ticks} ({time}): {answer}\n", self.drawing(agent, false));
        self.screen.print(&text)
    }

    fn input_lines(&self, input: &TickInput) -> Vec<String> {
        let note = input.note.iter().map(|note| self.paint.styled(BOLD, safe(note)));
        let set =
            input.set.iter().map(|(name, value)| format!("{name} = {}", values::shown(value)));
        let events = input.events.iter().map(|event| format!("event {event}"));
        note.chain(set.chain(events).map(|line| format!("• {}", safe(&line)))).collect()
    }

    /// The lines, with the tick and the agent's clock beside the first.
    fn stamped(&self, tick: u64, lines: &[String]) -> String {
        let stamp = format!("tick {tick:<4} {:>7}", self.seconds(tick + 1));
        let margin = |index| match index {
            0 => self.paint.styled(DIM, &stamp),
            _ => " ".repeat(stamp.len()),
        };
        lines
            .iter()
            .enumerate()
            .map(|(index, line)| format!("{}  {line}\n", margin(index)))
            .collect()
    }

    fn seconds(&self, ticks: u64) -> String {
        let decimals = if self.dt.subsec_nanos().is_multiple_of(100_000_000) { 1 } else { 3 };
        format!("{:.decimals$}s", self.dt.as_secs_f64() * ticks as f64)
    }

    fn drawing(&self, agent: &Agent<StandIns>, folded: bool) -> String {
        let variables = agent.view().variables().filter(|(variable, _)| !variable.is_local());
        let shown = variables
            .take(VARIABLES)
            .map(|(it, value)| format!("{} = {}", it.name(), values::shown(&value)));
        let mut drawing = format!("\n{}", self.board.draw(self.paint, folded));
        let line = shown.collect::<Vec<_>>().join("   ");
        if !line.is_empty() {
            drawing.extend([&safe(&line), "\n"]);
        }
        drawing
    }
}
