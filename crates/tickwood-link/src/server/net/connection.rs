//! One connection, from its handshake to its end. Parsing and printing happen here too.

use std::fmt::Display;
use std::io::Read;
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use serde::Deserialize;
use tungstenite::handshake::server::{Callback, ErrorResponse, Request, Response};
use tungstenite::http::{StatusCode, header};
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{Error, Message as Frame, Utf8Bytes};

use super::{Incoming, Options, Pipe, Shared};
use crate::protocol::{self, Greeting, Message, Numbered, REQUEST_BYTES};
use crate::transport::{self, NAP, Wire};
use crate::{PROTOCOL_VERSION, Refusal};

/// The thread stops reading when this many requests wait for the game.
const INBOX: usize = 16;
/// A stranger gets no more room than this.
const GREETING_BYTES: usize = 4096;

/// How a connection ends: RFC 6455's code for it, and a reason for the client if there is one.
struct End {
    code: CloseCode,
    refusal: Option<Refusal>,
}

impl End {
    fn quiet(code: CloseCode) -> Self {
        Self { code, refusal: None }
    }

    fn bad_message(code: CloseCode, message: impl Display) -> Self {
        Self { code, refusal: Some(Refusal::new("bad-message", message)) }
    }
}

impl From<Refusal> for End {
    fn from(refusal: Refusal) -> Self {
        Self { code: CloseCode::Policy, refusal: Some(refusal) }
    }
}

impl From<Error> for End {
    fn from(error: Error) -> Self {
        let code = transport::close_code(&error);
        match error {
            Error::Capacity(_) => Self { code, refusal: Some(Refusal::too_large()) },
            Error::Utf8(_) => Self::bad_message(code, "the text is not UTF-8"),
            _ => Self::quiet(code),
        }
    }
}

/// One of the places for clients. Dropping it tells the game that the client has gone.
struct Seat<'a> {
    shared: &'a Shared,
    pipe: Arc<Pipe>,
}

impl<'a> Seat<'a> {
    fn take(shared: &'a Shared) -> Result<Self, Refusal> {
        let most = shared.options.max_clients;
        let full = |_| Refusal::new("too-many-clients", format_args!("it takes {most} at a time"));
        shared.clients.try_update(Relaxed, Relaxed, |n| (n < most).then(|| n + 1)).map_err(full)?;
        let pipe = Arc::new(Pipe::new());
        pipe.post(Message::Welcome { version: PROTOCOL_VERSION });
        let mut arrivals = shared.arrivals();
        // A game that is not serving must not collect all who came and went.
        arrivals.retain(|it| !it.lock().closed);
        arrivals.push(pipe.clone());
        Ok(Self { shared, pipe })
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.shared.clients.fetch_sub(1, Relaxed);
        self.pipe.lock().closed = true;
    }
}

struct OriginCheck<'a>(&'a Options);

impl Callback for OriginCheck<'_> {
    /// Browsers always name the page's origin. Other programs need not.
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let mut origins = request.headers().get_all(header::ORIGIN).iter();
        if origins.all(|origin| origin.to_str().is_ok_and(|it| self.0.admits_origin(it))) {
            return Ok(response);
        }
        let mut refusal = ErrorResponse::new(Some("the game does not list this origin\n".into()));
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        Err(refusal)
    }
}

pub(super) fn run(stream: TcpStream, shared: &Shared) {
    let options = &shared.options;
    if transport::prepare(&stream).is_err() {
        return;
    }
    let config = Some(transport::config(GREETING_BYTES));
    let attempt = tungstenite::accept_hdr_with_config(stream, OriginCheck(options), config);
    let Ok(socket) = transport::shake(attempt, options.timeout) else { return };
    let mut wire = Wire::new(socket, (options.timeout / 4).min(Duration::from_secs(1)));
    let end = greet(&mut wire, shared).and_then(|seat| carry(&mut wire, &seat));
    part(wire, end.err().unwrap_or(End::quiet(CloseCode::Away)));
}

fn greet<'a>(wire: &mut Wire, shared: &'a Shared) -> Result<Seat<'a>, End> {
    let began = Instant::now();
    let text = loop {
        match next_text(wire)? {
            Some(text) => break text,
            None if shared.is_stopped() => return Err(End::quiet(CloseCode::Away)),
            None if began.elapsed() > shared.options.timeout => return Err(timed_out().into()),
            None => std::thread::sleep(NAP),
        }
    };
    let Greeting::Hello { version, token } = serde_json::from_str(&text)
        .map_err(|_| End::bad_message(CloseCode::Invalid, "the first message must be `hello`"))?;
    // A newer client is welcomed with this version, and speaks it from then on.
    if version < PROTOCOL_VERSION {
        let message =
            format!("it speaks version {PROTOCOL_VERSION} of the protocol, not {version}");
        return Err(Refusal::new("bad-version", message).into());
    }
    if !shared.options.admits_token(token.as_deref()) {
        let message = if token.is_some() { "the token is wrong" } else { "it needs a token" };
        return Err(Refusal::new("bad-token", message).into());
    }
    wire.socket.set_config(|config| *config = transport::config(REQUEST_BYTES));
    Ok(Seat::take(shared)?)
}

fn carry(wire: &mut Wire, Seat { shared, pipe }: &Seat) -> Result<(), End> {
    let next = || {
        let message = pipe.lock().outbox.pop_front();
        message.map(|it| protocol::to_text(&it))
    };
    while !shared.is_stopped() {
        let wrote = wire.write(next)?;
        if pipe.lock().inbox.len() >= INBOX {
            // Its pongs cannot be read, which is its own fault only if it does not read either.
            wire.unanswered.take_if(|_| !wire.blocked);
        } else if let Some(text) = next_text(wire)? {
            let request = parse(&text)?;
            pipe.lock().inbox.push_back(request);
            continue;
        }
        if wire.unanswered.is_some_and(|since| since.elapsed() > shared.options.timeout) {
            return Err(timed_out().into());
        }
        if !wrote {
            pipe.nap(wire);
        }
    }
    while wire.write(next)? {}
    Ok(())
}

fn next_text(wire: &mut Wire) -> Result<Option<Utf8Bytes>, End> {
    match wire.read()? {
        Some(Frame::Text(text)) => Ok(Some(text)),
        Some(Frame::Binary(_)) => {
            Err(End::bad_message(CloseCode::Unsupported, "messages are text"))
        }
        Some(Frame::Close(_)) => Err(End::quiet(CloseCode::Normal)),
        _ => Ok(None),
    }
}

/// A request with an id can be refused by itself. Anything else ends the connection.
fn parse(text: &str) -> Result<Incoming, End> {
    #[derive(Deserialize)]
    struct Id {
        id: u64,
    }

    let Id { id } =
        serde_json::from_str(text).map_err(|it| End::bad_message(CloseCode::Invalid, it))?;
    let request = serde_json::from_str(text).map_err(|it| Refusal::new("bad-request", it));
    Ok(Numbered { id, request })
}

fn timed_out() -> Refusal {
    Refusal::new("timed-out", "this client was silent for too long")
}

/// Closing a socket with unread bytes would reset it and lose the reason, so they are drained.
fn part(mut wire: Wire, end: End) {
    if let Some(refusal) = end.refusal {
        _ = wire.send(Frame::text(protocol::to_text(&Message::Goodbye(refusal))));
    }
    wire.close(end.code);
    let (mut stream, began) = (wire.socket.into_inner(), Instant::now());
    _ = stream.shutdown(Shutdown::Write);
    while began.elapsed() < Duration::from_secs(5) {
        match stream.read(&mut [0; 16 << 10]) {
            Ok(1..) => {}
            Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => std::thread::sleep(NAP),
            _ => return,
        }
    }
}
