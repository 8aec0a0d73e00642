//! A small game with a link, and ways to wait on it.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::Value as Json;
use tickwood::{Document, Library, Population, Source, Status};
use tickwood_link::{
    Client, Event, Link, LinkError, Options, PopulationGroup, Refusal, Reply, RequestId, Socket,
    State,
};
use tungstenite::{Message, WebSocket};

pub const DT: Duration = Duration::from_millis(100);
const DEADLINE: Duration = Duration::from_secs(120);

pub const WOLF: &str = r#"use "moves.tw"
var health: int = 100
shared var night: bool = false
event howl

tree Wolf {
  machine {
    state Calm {
      to Hunt when SeesPrey
      to Hunt on howl
      Roam
    }
    state Hunt {
      to Calm when health < 30
      sequence "Kill" { Chase; Bite }
    }
  }
}
"#;
const MOVES: &str = "tree Roam { Wander }\n";

/// Each wolf's context counts its bites.
pub fn library() -> Library<u32> {
    let mut library = Library::<u32>::new();
    library
        .condition("SeesPrey", |_| false)
        .action("Wander", |_| Status::Running)
        .action("Chase", |_| Status::Running)
        .action("Bite", |bites| *bites += 1);
    library
}

pub fn document(text: &str) -> Document {
    Document::load_with(&Source::new("ai/wolf.tw", text), |_| Ok::<_, &str>(MOVES)).unwrap()
}

/// Runs `frame` until it gives something.
pub fn until<T>(what: &str, mut frame: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(done) = frame() {
            return done;
        }
        assert!(began.elapsed() < DEADLINE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub trait Host {
    fn link(&self) -> &Link;

    fn frame(&mut self);

    fn until(&mut self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        until(what, || {
            self.frame();
            done(self).then_some(())
        });
    }
}

pub struct Pack {
    pub link: Link,
    pub library: Library<u32>,
    pub wolves: Population<u32>,
    pub bites: Vec<u32>,
    pub ticks: u64,
}

impl Pack {
    pub fn new(count: usize) -> Self {
        Self::with(count, WOLF, Self::options())
    }

    /// No client times out, however busy the machine is.
    pub fn options() -> Options {
        Options::new().with_timeout(DEADLINE * 5)
    }

    pub fn with(count: usize, text: &str, options: Options) -> Self {
        let library = library();
        let link = Link::listen_with("127.0.0.1:0", options).unwrap();
        let mut wolves = library.compile(&document(text)).unwrap().population();
        (0..count as u64).for_each(|seed| _ = wolves.spawn(seed));
        Self { link, library, wolves, bites: vec![0; count], ticks: 0 }
    }
}

impl Host for Pack {
    fn link(&self) -> &Link {
        &self.link
    }

    fn frame(&mut self) {
        let Self { link, library, wolves, bites, ticks } = self;
        let mut crowd =
            PopulationGroup::new("wolves", library, wolves, |it| it.run(&mut bites[it.index()]));
        if link.serve(&mut crowd) {
            link.tick("wolves", wolves, DT, |it| it.tick(&mut bites[it.index()]));
            *ticks += 1;
        }
    }
}

/// The crate's own client, on its own socket.
pub struct Tool {
    pub client: Client,
    pub socket: Socket,
}

impl Tool {
    pub fn connect(host: &mut impl Host) -> Self {
        Self::try_connect(host, Client::new()).unwrap()
    }

    pub fn paused(host: &mut impl Host) -> Self {
        let mut tool = Self::connect(host);
        tool.done(host, Client::pause);
        tool
    }

    pub fn try_connect(host: &mut impl Host, client: Client) -> Result<Self, LinkError> {
        let mut tool = Self { client, socket: Socket::connect(&host.link().address().to_string()) };
        until("the first state", || {
            host.frame();
            let came = tool.socket.exchange(&mut tool.client);
            came.map(|_| tool.client.state().map(drop)).transpose()
        })?;
        Ok(tool)
    }

    pub fn until<T>(
        &mut self,
        host: &mut impl Host,
        what: &str,
        mut done: impl FnMut(&mut Client) -> Option<T>,
    ) -> T {
        until(what, || {
            host.frame();
            self.socket.exchange(&mut self.client).unwrap();
            done(&mut self.client)
        })
    }

    pub fn ask(
        &mut self,
        host: &mut impl Host,
        request: impl FnOnce(&mut Client) -> RequestId,
    ) -> Result<Reply, Refusal> {
        let asked = request(&mut self.client);
        self.until(host, "an answer", |client| {
            std::iter::from_fn(|| client.event()).find_map(|event| match event {
                Event::Answered(id, answer) if id == asked => Some(answer),
                _ => None,
            })
        })
    }

    pub fn done(&mut self, host: &mut impl Host, request: impl FnOnce(&mut Client) -> RequestId) {
        assert_eq!(self.ask(host, request), Ok(Reply::Done));
    }

    /// The refusal's code and message.
    pub fn refused(
        &mut self,
        host: &mut impl Host,
        request: impl FnOnce(&mut Client) -> RequestId,
    ) -> String {
        let refusal = self.ask(host, request).unwrap_err();
        format!("{}: {}", refusal.code, refusal.message)
    }

    /// Steps, and waits until the game stands still.
    pub fn step(&mut self, host: &mut impl Host, ticks: u32) {
        self.done(host, |it| it.step(ticks));
        self.until(host, "the steps", |it| (it.state()?.steps == 0).then_some(()));
    }

    pub fn state(&self) -> &State {
        self.client.state().unwrap()
    }

    /// The names of the nodes that ran on after the agent's last tick.
    pub fn running(&self, agent: &str) -> String {
        let moment = self.client.history(agent).unwrap().last().unwrap();
        moment.running().map(|node| node.name()).collect::<Vec<_>>().join(" ")
    }
}

/// A client that sends whatever a test likes, and reads only when told to.
pub struct Raw(pub WebSocket<TcpStream>);

impl Raw {
    pub fn open(link: &Link, origin: Option<&str>) -> Result<Self, String> {
        let stream = TcpStream::connect(link.address()).unwrap();
        let uri = format!("ws://{}/", link.address()).parse().unwrap();
        let request = tungstenite::ClientRequestBuilder::new(uri);
        let request =
            origin.into_iter().fold(request, |it, origin| it.with_header("Origin", origin));
        let (socket, _) = tungstenite::client(request, stream).map_err(|it| it.to_string())?;
        socket.get_ref().set_nonblocking(true).unwrap();
        Ok(Self(socket))
    }

    pub fn greeted(host: &mut impl Host) -> Self {
        let mut raw = Self::open(host.link(), None).unwrap();
        raw.say(r#"{"type":"hello","version":1}"#);
        raw.hear(host, "state");
        raw
    }

    /// What the socket cannot take yet goes out in `hear`.
    pub fn say(&mut self, message: impl Into<Message>) {
        _ = self.0.send(message.into());
    }

    /// The next message of this type.
    pub fn hear(&mut self, host: &mut impl Host, kind: &str) -> Json {
        until(kind, || {
            host.frame();
            _ = self.0.flush();
            std::iter::from_fn(|| self.next()).find(|message| message["type"] == kind)
        })
    }

    /// The code with which the game closes the connection.
    pub fn close_code(&mut self) -> u16 {
        until("a close frame", || match self.0.read() {
            Ok(Message::Close(frame)) => Some(frame.expect("it has a code").code.into()),
            _ => None,
        })
    }

    pub fn next(&mut self) -> Option<Json> {
        loop {
            if let Message::Text(text) = self.0.read().ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }
}
