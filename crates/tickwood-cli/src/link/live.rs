//! `watch` on a terminal: the keys, and the loop that redraws.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use console::{Key, Term};

use super::commands::{self, Outcome};
use super::screen;
use super::session::Session;
use crate::error::{Error, Result};
use crate::terminal::{self, Paint, RED, safe};

const FRAME: Duration = Duration::from_millis(50);
const ENTER_SCREEN: &str = "\x1b[?1049h";
const LEAVE_SCREEN: &str = "\x1b[?1049l";

struct LiveView {
    session: Session,
    typed: String,
    last_command: String,
    /// What the last command said.
    said: String,
}

pub fn run(mut session: Session) -> Result {
    // The screen stands still while a request waits.
    session.timeout = Duration::from_secs(10);
    let mut live = LiveView {
        session,
        typed: String::new(),
        last_command: String::new(),
        said: String::new(),
    };
    terminal::print(ENTER_SCREEN)?;
    let result = live.run();
    terminal::print(LEAVE_SCREEN).and(result)
}

/// The terminal is raw while a key is awaited, and must not be left so. After each key that could
/// quit, the thread waits to be told to go on.
fn keys() -> (Receiver<Key>, Sender<()>) {
    let (sender, keys) = mpsc::channel();
    let (go_on, told) = mpsc::channel();
    std::thread::spawn(move || {
        while let Ok(key) = Term::stdout().read_key_raw() {
            let waits = may_quit(&key);
            if sender.send(key).is_err() || waits && told.recv().is_err() {
                break;
            }
        }
    });
    (keys, go_on)
}

fn may_quit(key: &Key) -> bool {
    matches!(key, Key::Enter | Key::CtrlC | Key::Char('\x04'))
}

impl LiveView {
    fn run(&mut self) -> Result {
        let (keys, go_on) = keys();
        let mut drawn = String::new();
        loop {
            self.session.exchange();
            self.session.unreported.clear();
            let (rows, columns) = Term::stdout().size();
            let size = (rows.into(), columns.into());
            let frame = screen::draw(&self.session, &self.said, &self.typed, size);
            if frame != drawn {
                terminal::print(&frame)?;
                drawn = frame;
            }
            let key = match keys.recv_timeout(FRAME) {
                Ok(key) => key,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            match self.press(&key) {
                Ok(Some(Outcome::Quit)) => return Ok(()),
                Ok(Some(Outcome::Said(text))) => self.said = text,
                Ok(Some(Outcome::Wait)) => self.said.clear(),
                Ok(None) => {}
                Err(error) => self.said = error_lines(&error),
            }
            if may_quit(&key) {
                _ = go_on.send(());
            }
            // The terminal may have echoed the key.
            drawn.clear();
        }
    }

    fn press(&mut self, key: &Key) -> Result<Option<Outcome>> {
        let session = &mut self.session;
        let command = match *key {
            Key::CtrlC | Key::Char('\x04') => "quit".into(),
            Key::Enter => {
                self.last_command.clone_from(&self.typed);
                std::mem::take(&mut self.typed)
            }
            Key::Char(' ') if self.typed.is_empty() => {
                if session.state().paused { "resume" } else { "pause" }.into()
            }
            Key::ArrowRight if session.looking_at.is_none() => "step".into(),
            Key::ArrowRight => return look_forward(session).map(|()| None),
            Key::ArrowLeft => return look_back(session).map(|()| None),
            Key::Tab => return next_agent(session).map(|()| Some(Outcome::Said(String::new()))),
            _ => {
                self.edit(key);
                return Ok(None);
            }
        };
        commands::run(session, &command).map(Some)
    }

    fn edit(&mut self, key: &Key) {
        match *key {
            Key::Char('\x15') | Key::Escape => {
                self.typed.clear();
                self.said.clear();
            }
            Key::Char(c) if !c.is_control() => self.typed.push(c),
            Key::Backspace => _ = self.typed.pop(),
            Key::ArrowUp => self.typed.clone_from(&self.last_command),
            _ => {}
        }
    }
}

fn look_back(session: &mut Session) -> Result {
    if !session.state().paused && session.ended.is_none() {
        session.ask(|client, _| client.pause())?;
    }
    let (history, shown) = session.moment()?;
    let earlier = shown.number().checked_sub(1).and_then(|tick| history.at_or_before(tick));
    session.looking_at = earlier.map(|it| it.number()).or(session.looking_at);
    Ok(())
}

fn look_forward(session: &mut Session) -> Result {
    let (history, shown) = session.moment()?;
    let mut later = history.moments().map(|it| it.number()).filter(|&it| it > shown.number());
    let next = later.next();
    let after = later.next();
    drop(later);
    session.looking_at = next.filter(|_| after.is_some());
    Ok(())
}

/// The one listed after this one, or else the group's first.
fn next_agent(session: &mut Session) -> Result {
    let group = session.group().to_owned();
    let id = session.agent[group.len() + 1..].to_owned();
    let after = session.list(&group, &id, 0, 1)?.next;
    let next = after.map(|from| session.list(&group, "", from, 1)).transpose()?;
    session.watch(Some(&next.and_then(|mut page| page.agents.pop()).map_or(group, |it| it.agent)))
}

fn error_lines(error: &Error) -> String {
    let text = match error {
        Error::Load(error) => error.to_string(),
        Error::Input(message) | Error::Usage(message) => message.clone(),
        Error::Reported | Error::Closed => String::new(),
    };
    text.lines().map(|line| Paint::stdout().styled(RED, safe(line)) + "\n").collect()
}
