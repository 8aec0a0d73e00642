//! What a run prints: a line of JSON for each tick, or changes and a drawing for people.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use tickwood::{Agent, Status};

use super::board::Board;
use super::screen::Screen;
use super::script::Cue;
use super::stand_in::Stage;
use super::values;
use crate::error::Result;
use crate::terminal::{self, BOLD, DIM, Paint, counted, safe};

/// The most variables shown under the tree.
const VARIABLES: usize = 12;

pub fn json(tick: u64, status: Status, log: Vec<String>, agent: &Agent<Stage>) -> Result<String> {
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
pub struct Story {
    pub board: Board,
    pub screen: Screen,
    paint: Paint,
    dt: Duration,
}

impl Story {
    pub fn new(agent: &Agent<Stage>, dt: Duration, screen: Screen) -> Self {
        let board = Board::new(agent.behavior().program(), agent.view());
        Self { board, screen, paint: Paint::stdout(), dt }
    }

    pub fn tick(&mut self, tick: u64, cue: Option<&Cue>, agent: &Agent<Stage>) -> Result {
        let mut lines = cue.map_or(Vec::new(), |cue| self.cue(cue));
        lines.extend(self.board.changes(self.paint));
        let text = self.stamped(tick, &lines);
        match self.screen.is_live() {
            true => self.screen.print_over(&text, &self.drawing(agent, true)),
            false => self.screen.print(&text),
        }
    }

    /// Takes up the agent's new behavior. `lines` say what the reload did.
    pub fn reloaded(&mut self, tick: u64, lines: &[String], agent: &Agent<Stage>) -> Result {
        self.board = Board::new(agent.behavior().program(), agent.view());
        let text = self.stamped(tick, lines);
        self.screen.print(&text)?;
        self.draw_unless_live(agent)
    }

    /// A run without an end shows its tree at the start, and after each reload.
    pub fn draw_unless_live(&mut self, agent: &Agent<Stage>) -> Result {
        if self.screen.is_live() {
            Ok(())
        } else {
            self.screen.print(&(self.drawing(agent, false) + "\n"))
        }
    }

    pub fn finish(&mut self, ticks: u64, agent: &Agent<Stage>) -> Result {
        let answer = agent.view().status().map(|status| self.paint.status(status, status));
        let (ticks, time) = (counted(ticks as usize, "tick"), self.seconds(ticks));
        let tree = safe(agent.behavior().program().entry());
        let answer = answer.unwrap_or("not started".into());
        let text =
            format!("{}\n{tree} after {ticks} ({time}): {answer}\n", self.drawing(agent, false));
        self.screen.print(&text)
    }

    fn cue(&self, cue: &Cue) -> Vec<String> {
        let note = cue.note.iter().map(|note| self.paint.styled(BOLD, safe(note)));
        let set = cue.set.iter().map(|(name, value)| format!("{name} = {value}"));
        let events = cue.events.iter().map(|event| format!("event {event}"));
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

    fn drawing(&self, agent: &Agent<Stage>, folded: bool) -> String {
        let variables = agent.view().variables().filter(|(variable, _)| !variable.is_local());
        let shown = variables.take(VARIABLES).map(|(it, value)| format!("{} = {value}", it.name()));
        let mut drawing = format!("\n{}", self.board.draw(self.paint, folded));
        let line = shown.collect::<Vec<_>>().join("   ");
        if !line.is_empty() {
            drawing.extend([&safe(&line), "\n"]);
        }
        drawing
    }
}
