//! The live link: `tickwood watch`, and the options with which `sim` serves it.

mod commands;
mod lines;
mod live;
mod screen;
mod session;
mod view;

use std::io::{self, IsTerminal};

use clap::Subcommand;
use tickwood_link::{DEFAULT_ADDRESS, Link, Options};

use crate::error::{Error, Result};
use crate::terminal;
use session::Session;

const EXAMPLES: &str = "\
Examples:
  tickwood sim platformer --listen     (in another terminal)
  tickwood watch
  tickwood watch enemies/0 --ticks 200
  printf 'break enter Combat\\nwait\\nshow\\n' | tickwood watch";

#[derive(Subcommand)]
pub enum Command {
    /// Watch and steer an agent in a running game, over the live link
    ///
    /// On a terminal it draws the agent's machine and tree live; type `help` there. In a pipe it
    /// prints each change as a line, and reads commands from standard input.
    #[command(after_help = EXAMPLES)]
    Watch(Args),
}

#[derive(clap::Args)]
pub struct Args {
    /// An agent such as guards/2, an id in the first group, or a group [default: the first agent]
    agent: Option<String>,
    /// Where the game listens
    #[arg(long, value_name = "[HOST:]PORT", default_value = DEFAULT_ADDRESS, value_parser = address)]
    address: String,
    /// The token that the game asks for [default: $TICKWOOD_TOKEN]
    #[arg(long)]
    token: Option<String>,
    /// Print the changes of this many ticks, then the tree, and stop
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    ticks: Option<u64>,
}

pub fn run(Command::Watch(args): Command) -> Result {
    let mut session = Session::connect(&args.address, token(&args.token))?;
    session.watch(args.agent.as_deref())?;
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if args.ticks.is_none() && io::stdin().is_terminal() && io::stdout().is_terminal() && !dumb {
        live::run(session)
    } else {
        lines::run(session, args.ticks)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Live link")]
pub struct Listen {
    /// Run in real time and serve `tickwood watch` and the studio [default: 127.0.0.1:7878]
    #[arg(long, value_name = "[HOST:]PORT", num_args = 0..=1, default_missing_value = DEFAULT_ADDRESS)]
    #[arg(value_parser = address, conflicts_with = "copy_behaviors")]
    listen: Option<String>,
    /// What clients must give; any address but loopback needs one [default: $TICKWOOD_TOKEN]
    #[arg(long, requires = "listen")]
    token: Option<String>,
    /// Admit web pages from this origin, besides those from loopback
    #[arg(long, value_name = "ORIGIN", requires = "listen")]
    allow_origin: Vec<String>,
    /// Wait before the first tick, until a client plays or steps
    #[arg(long, requires = "listen")]
    paused: bool,
}

impl Listen {
    /// Opens the link, if it is wanted, and says where.
    pub fn open(&self) -> Result<Option<Link>> {
        let Some(address) = &self.listen else { return Ok(None) };
        let options = Options::new().with_token(token(&self.token).unwrap_or_default());
        let options = self.allow_origin.iter().fold(options, |it, origin| it.allow_origin(origin));
        let options = if self.paused { options.start_paused() } else { options };
        let link = Link::listen_with(address, options)?;
        let address = link.address().to_string();
        let option = if address == DEFAULT_ADDRESS {
            String::new()
        } else {
            format!(" --address {address}")
        };
        terminal::note(format_args!(
            "listening on {address}; connect with `tickwood watch{option}`"
        ));
        for origin in &self.allow_origin {
            warn_of_origin(origin);
        }
        Ok(Some(link))
    }
}

/// Warns of an origin that admits every page, or none.
fn warn_of_origin(origin: &str) {
    let bare = origin.trim_end_matches('/');
    let is_host = |host: &str| host.is_ascii() && !host.contains(['/', '*', '?', '#', '@', ' ']);
    if bare.eq_ignore_ascii_case("null") {
        terminal::warning(
            "any web site can send the origin `null`, so only a token keeps them out\n\
             give --token, or serve the page from localhost",
        );
    } else if !bare.split_once("://").is_some_and(|(_, host)| is_host(host)) {
        terminal::warning(&format!(
            "no browser sends the origin `{origin}`\n\
             write a scheme and one host in ASCII, without a path: `https://tools.example.com`"
        ));
    }
}

/// A port alone is one on loopback.
fn address(text: &str) -> std::result::Result<String, &'static str> {
    let (host, port) = text.rsplit_once(':').unwrap_or(("", text));
    let host = if host.is_empty() { "127.0.0.1" } else { host };
    let port = port.trim_end_matches('/').parse::<u16>();
    port.map(|port| format!("{host}:{port}"))
        .map_err(|_| "write a port such as 7878, or a host and a port such as 127.0.0.1:7878")
}

fn token(given: &Option<String>) -> Option<String> {
    given.clone().or_else(|| std::env::var("TICKWOOD_TOKEN").ok())
}

impl From<tickwood_link::LinkError> for Error {
    fn from(error: tickwood_link::LinkError) -> Self {
        use tickwood_link::LinkError::{Connect, Refused, TokenNeeded};

        const TOKEN: &str = "give it with --token or TICKWOOD_TOKEN";
        match &error {
            TokenNeeded(_) => Self::usage(format!("{error}\n{TOKEN}")),
            Refused(it) if it.code == "bad-token" => Self::input(format!("{error}\n{TOKEN}")),
            Connect { .. } => Self::input(format!(
                "{error}\nis the game running? `tickwood sim platformer --listen` starts one"
            )),
            _ => Self::input(error),
        }
    }
}
