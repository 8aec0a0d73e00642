//! `watch` in a pipe: changes go out as lines, and commands come in as lines.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use tickwood_link::Event;

use super::commands::{self, Outcome};
use super::session::{POLL, Session};
use super::view;
use crate::error::{Error, Result};
use crate::terminal::{self, Paint, safe};

/// How long after the start a script's first command can still be on its way.
const FIRST_COMMAND: Duration = Duration::from_secs(1);

/// What has been printed of the watched agent.
struct Log {
    agent: String,
    last: Option<u64>,
    ticks_left: Option<u64>,
    /// Whether standard output has lost its reader, as after `| head`.
    unread: bool,
}

pub fn run(mut session: Session, ticks: Option<u64>) -> Result {
    terminal::note(format_args!("watching {}", safe(&session.agent)));
    let input = input();
    let began = Instant::now();
    let mut log = Log { agent: String::new(), last: None, ticks_left: ticks, unread: false };
    let mut scripted = false;
    let mut waiting = false;
    let mut failed = false;
    loop {
        session.exchange();
        if log.follow(&mut session)? {
            break;
        }
        // A script runs to its end without a reader, since it may yet `save`.
        let no_script = io::stdin().is_terminal() || !scripted && began.elapsed() > FIRST_COMMAND;
        waiting &= !session.stands_still();
        match session.ended.clone() {
            Some(tickwood_link::LinkError::Closed) if !waiting => {
                terminal::note(tickwood_link::LinkError::Closed);
                break;
            }
            Some(error) => return Err(error.into()),
            None => {}
        }
        let line = if waiting { Err(TryRecvError::Empty) } else { input.try_recv() };
        match line.map(|line| commands::run(&mut session, &line)) {
            Ok(outcome) => {
                scripted = true;
                match outcome {
                    Ok(Outcome::Said(text)) => log.print(text)?,
                    Ok(Outcome::Wait) => waiting = true,
                    Ok(Outcome::Quit) => break,
                    Err(error) => {
                        error.report();
                        failed = true;
                    }
                }
            }
            Err(TryRecvError::Disconnected) if log.unread || scripted && ticks.is_none() => break,
            Err(_) if log.unread && no_script => break,
            Err(_) if session.agent_has_gone() => {
                terminal::note(format_args!("{} has gone", safe(&session.agent)));
                failed |= waiting;
                break;
            }
            Err(_) => std::thread::sleep(POLL),
        }
    }
    Error::verdict(failed)
}

fn input() -> Receiver<String> {
    let (sender, receiver) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut lines = io::stdin().lock().split(b'\n').map_while(io::Result::ok);
        lines.try_for_each(|line| {
            sender.send(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').into())
        })
    });
    receiver
}

impl Log {
    fn print(&mut self, text: impl Display) -> Result {
        match terminal::print(text) {
            Err(Error::Closed) => self.unread = true,
            result => result?,
        }
        Ok(())
    }

    /// Prints what is new, and says whether `--ticks` is used up.
    fn follow(&mut self, session: &mut Session) -> Result<bool> {
        let paint = Paint::stdout();
        if self.agent != session.agent {
            self.agent.clone_from(&session.agent);
            self.last = None;
        }
        let moments = || session.history().into_iter().flat_map(|history| history.moments());
        let new = moments().rev().take_while(|it| Some(it.number()) > self.last).count();
        for moment in moments().rev().take(new).collect::<Vec<_>>().into_iter().rev() {
            let lines = view::changes(moment, paint, |_| true);
            self.print(lines.into_iter().map(|line| line + "\n").collect::<String>())?;
            self.ticks_left = self.ticks_left.map(|left| left - 1);
            if self.ticks_left == Some(0) {
                return self.print(view::tree(moment, paint)).map(|()| true);
            }
        }
        self.last = moments().next_back().map(|moment| moment.number());
        for event in session.unreported.drain(..) {
            match event {
                Event::Hit(hit) => self.print(format_args!(
                    "tick {:<5}  paused: {}\n",
                    hit.tick,
                    safe(&hit.to_string())
                ))?,
                Event::Skipped => {
                    terminal::warning("the game was too fast, and left out some ticks")
                }
                _ => {}
            }
        }
        Ok(false)
    }
}
