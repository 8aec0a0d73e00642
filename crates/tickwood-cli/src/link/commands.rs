//! What the user can type.

use std::path::Path;

use tickwood_inspect::why;
use tickwood_link::{Breakpoint, File, On, Place, Reply};

use super::session::Session;
use super::view;
use crate::error::{Error, Result};
use crate::terminal::{self, Paint, safe};
use crate::{files, load};

const PAGE: usize = 10;
/// A name such as `sequence` can match a great many nodes.
const MOST_WHYS: usize = 3;

/// Each command's usage, and what it does.
const COMMANDS: [(&str, &str); 19] = [
    ("list [FILTER]", "list agents: `list Hunt, health < 30`"),
    ("more", "list the next page"),
    ("groups", "list the groups"),
    ("watch AGENT", "turn to an agent, an id or a group"),
    ("show", "print the tree"),
    ("vars", "print the variables as they are now"),
    ("why NODE", "say why a node ran or did not"),
    ("set VARIABLE VALUE", "write a variable"),
    ("send EVENT", "send an event: `send hit(amount = 5)`"),
    ("force LEAF success|failure|off", "answer for a condition or action"),
    ("break [start|finish|halt|enter] NODE", "pause when that happens"),
    ("clear [NODE]", "remove breakpoints"),
    ("pause", "stop the game"),
    ("resume", "let it run"),
    ("step [N]", "run N ticks"),
    ("wait", "wait until the game is paused"),
    ("push FILE", "give the group this behavior"),
    ("save FILE", "write the ticks seen as a recording"),
    ("quit", "leave; the game runs on"),
];

pub enum Outcome {
    /// Lines that are safe to print, if any.
    Said(String),
    /// The next command should wait until the game stands still.
    Wait,
    Quit,
}

pub fn run(session: &mut Session, line: &str) -> Result<Outcome> {
    let (name, rest) = split(line.trim());
    let said = match (name, rest) {
        ("", _) => String::new(),
        ("quit" | "q" | "exit", "") => return Ok(Outcome::Quit),
        ("wait", "") => return Ok(Outcome::Wait),
        ("step", count) => {
            let ticks = if count.is_empty() { Ok(1) } else { count.parse() };
            let ticks = ticks.map_err(|_| misused(name))?;
            session.looking_at = None;
            return session.ask(|client, _| client.step(ticks)).map(|_| Outcome::Wait);
        }
        ("help", _) => COMMANDS.map(|(usage, does)| format!("{usage:38}{does}\n")).concat(),
        ("list", filter) => list(session, filter.into(), 0)?,
        ("more", "") => match session.listing.clone() {
            Some((filter, from)) => list(session, filter, from)?,
            None => "there are no more\n".into(),
        },
        ("groups", "") => view::columns(
            session
                .state()
                .groups
                .iter()
                .map(|group| (group.name.clone(), terminal::counted(group.agents, "agent"))),
        ),
        ("show", "") => {
            let (_, moment) = session.moment()?;
            view::tree(moment, Paint::stdout())
        }
        ("vars", "") => match session.ask(|client, agent| client.get(agent))? {
            Reply::Agent(it) => {
                view::columns(it.variables.into_iter().map(|it| (it.name, it.value)))
            }
            _ => String::new(),
        },
        ("why", node) if !node.is_empty() => explain(session, unquoted(node))?,
        ("push", path) if !path.is_empty() && path != "-" => {
            push(session, Path::new(unquoted(path)))?
        }
        ("save", path) if !path.is_empty() => save(session, Path::new(unquoted(path)))?,
        _ => steer(session, name, rest).map(|()| String::new())?,
    };
    Ok(Outcome::Said(said))
}

/// The commands that have nothing to say.
fn steer(session: &mut Session, name: &str, rest: &str) -> Result {
    let group = session.group().to_owned();
    match (name, split(rest)) {
        ("watch", (agent, _)) if !agent.is_empty() => return session.watch(Some(rest)),
        ("pause", ("", _)) => session.ask(|client, _| client.pause()),
        ("resume", ("", _)) => {
            session.looking_at = None;
            session.ask(|client, _| client.resume())
        }
        ("set", _) if rest.contains([' ', '=']) => {
            let (variable, value) = rest.split_once([' ', '=']).unwrap_or_default();
            let value = value.trim_start_matches([' ', '=']);
            session.ask(|client, agent| client.set(agent, variable, value))
        }
        ("send", (event, _)) if !event.is_empty() => session.ask(|it, agent| it.send(agent, rest)),
        ("force", _) => {
            let (leaf, answer) = match rest.rsplit_once(' ') {
                Some((leaf, "success" | "true")) => (leaf, Some(true)),
                Some((leaf, "failure" | "false")) => (leaf, Some(false)),
                Some((leaf, "off")) => (leaf, None),
                _ => return Err(misused(name)),
            };
            session.ask(|client, agent| client.force(agent, leaf.trim(), answer))
        }
        ("break", (first, node)) if !first.is_empty() => {
            let mut kinds = [On::Start, On::Finish, On::Halt, On::Enter].into_iter();
            let on = kinds.find(|on| on.to_string() == first && !node.is_empty());
            let place = Place::named(unquoted(if on.is_some() { node } else { rest }));
            let breakpoint = Breakpoint::new(group, place, on.unwrap_or(On::Start));
            session.ask(|client, _| client.add_breakpoint(breakpoint))
        }
        ("clear", ("", _)) => session.ask(|client, _| client.clear_breakpoints()),
        ("clear", _) => return clear(session, unquoted(rest)),
        _ => Err(misused(name)),
    }
    .map(drop)
}

fn split(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(first, rest)| (first, rest.trim()))
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}

fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(text)
}

fn misused(name: &str) -> Error {
    Error::input(match COMMANDS.iter().find(|(usage, _)| first_word(usage) == name) {
        Some((usage, _)) => format!("usage: {usage}"),
        None => terminal::unknown("command", name, &COMMANDS.map(|(usage, _)| first_word(usage))),
    })
}

fn list(session: &mut Session, filter: String, from: usize) -> Result<String> {
    let group = session.group().to_owned();
    let page = session.list(&group, &filter, from, PAGE)?;
    session.listing = page.next.map(|next| (filter, next));
    let last = match page.next {
        Some(_) => "`more` goes on\n",
        None if page.agents.is_empty() => "no agent fits\n",
        None => "",
    };
    let rows = page.agents.into_iter().map(|it| match it.status.filter(|_| it.doing.is_empty()) {
        Some(status) => (it.agent, status.to_string()),
        None => (it.agent, it.doing),
    });
    Ok(view::columns(rows) + last)
}

fn clear(session: &mut Session, node: &str) -> Result {
    let mut set = session.state().breakpoints.clone();
    set.retain(|it| it.place == Place::named(node));
    if set.is_empty() {
        return Err(Error::input(format!("there is no breakpoint at `{node}`")));
    }
    set.into_iter()
        .try_for_each(|it| session.ask(|client, _| client.remove_breakpoint(it)).map(drop))
}

fn explain(session: &Session, node: &str) -> Result<String> {
    let (history, moment) = session.moment()?;
    let nodes = why::find(moment.program(), node);
    if nodes.is_empty() {
        let names: Vec<_> =
            moment.program().nodes().map(|it| it.label().unwrap_or(it.name())).collect();
        return Err(Error::input(terminal::unknown("node", node, &names)));
    }
    let whys = nodes.iter().filter_map(|node| why::explain(history, moment.number(), node.id()));
    let mut text: String = whys.take(MOST_WHYS).map(|why| format!("{why}\n")).collect();
    if nodes.len() > MOST_WHYS {
        text += &format!("{} more match: ask by label or line\n", nodes.len() - MOST_WHYS);
    }
    Ok(text)
}

fn push(session: &mut Session, path: &Path) -> Result<String> {
    let group = session.group().to_owned();
    let files = File::all_of(&load::quietly(path)?.document);
    let mut text =
        format!("the group `{}` now runs `{}`\n", safe(&group), safe(&files::name(path)));
    if let Reply::Pushed { report, .. } = session.ask(|client, _| client.push(&group, files))? {
        text.extend(report.lines().map(|line| format!("  {}\n", safe(line))));
    }
    Ok(text)
}

fn save(session: &Session, path: &Path) -> Result<String> {
    session.moment()?;
    files::check_output(path, [])?;
    let mut bytes = Vec::new();
    if let Some(recording) = session.client.recording(session.group()) {
        recording.write(&mut bytes).map_err(|error| Error::file("write", path, error))?;
    }
    files::write(path, bytes)?;
    Ok(format!("saved `{}`\n", safe(&files::name(path))))
}
