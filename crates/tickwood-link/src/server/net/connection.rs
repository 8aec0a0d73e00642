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
use crate::transport::{self, Connection, POLL_INTERVAL};
use crate::{PROTOCOL_VERSION, Refusal};

/// The thread stops reading when this many requests wait for the game.
const INBOX: usize = 16;
/// A stranger gets no more room than this.
const GREETING_BYTES: usize = 4096;

/// How a connection ends: RFC 6455's code for it, and a reason for the client if there is one.
struct Closing {
    code: CloseCode,
    refusal: Option<Refusal>,
}

impl Closing {
    fn quiet(code: CloseCode) -> Self {
        Self { code, refusal: None }
    }

    fn bad_message(code: CloseCode, message: impl Display) -> Self {
        Self { code, refusal: Some(Refusal::new("bad-message", message)) }
    }
}

impl From<Refusal> for Closing {
    fn from(refusal: Refusal) -> Self {
        Self { code: CloseCode::Policy, refusal: Some(refusal) }
    }
}

impl From<Error> for Closing {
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
struct ClientSlot<'a> {
    shared: &'a Shared,
    pipe: Arc<Pipe>,
}

impl<'a> ClientSlot<'a> {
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

impl Drop for ClientSlot<'_> {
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
    let Ok(socket) = transport::finish_handshake(attempt, options.timeout) else { return };
    let mut connection = Connection::new(socket, (options.timeout / 4).min(Duration::from_secs(1)));
    let end =
        greet(&mut connection, shared).and_then(|slot| exchange_messages(&mut connection, &slot));
    close(connection, end.err().unwrap_or(Closing::quiet(CloseCode::Away)));
}

fn greet<'a>(connection: &mut Connection, shared: &'a Shared) -> Result<ClientSlot<'a>, Closing> {
    let began = Instant::now();
    let text = loop {
        match next_text(connection)? {
            Some(text) => break text,
            None if shared.is_stopped() => return Err(Closing::quiet(CloseCode::Away)),
            None if began.elapsed() > shared.options.timeout => return Err(timed_out().into()),
            None => std::thread::sleep(POLL_INTERVAL),
        }
    };
    let Greeting::Hello { version, token } = serde_json::from_str(&text).map_err(|_| {
        Closing::bad_message(CloseCode::Invalid, "the first message must be `hello`")
    })?;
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
    connection.socket.set_config(|config| *config = transport::config(REQUEST_BYTES));
    Ok(ClientSlot::take(shared)?)
}

fn exchange_messages(
    connection: &mut Connection,
    ClientSlot { shared, pipe }: &ClientSlot,
) -> Result<(), Closing> {
    let next = || {
        let message = pipe.lock().outbox.pop_front();
        message.map(|it| protocol::to_text(&it))
    };
    while !shared.is_stopped() {
        let wrote = connection.write(next)?;
        if pipe.lock().inbox.len() >= INBOX {
            // Its pongs cannot be read, which is its own fault only if it does not read either.
            connection.unanswered.take_if(|_| !connection.blocked);
        } else if let Some(text) = next_text(connection)? {
            let request = parse(&text)?;
            pipe.lock().inbox.push_back(request);
            continue;
        }
        if connection.unanswered.is_some_and(|since| since.elapsed() > shared.options.timeout) {
            return Err(timed_out().into());
        }
        if !wrote {
            pipe.wait(connection);
        }
    }
    while connection.write(next)? {}
    Ok(())
}

fn next_text(connection: &mut Connection) -> Result<Option<Utf8Bytes>, Closing> {
    match connection.read()? {
        Some(Frame::Text(text)) => Ok(Some(text)),
        Some(Frame::Binary(_)) => {
            Err(Closing::bad_message(CloseCode::Unsupported, "messages are text"))
        }
        Some(Frame::Close(_)) => Err(Closing::quiet(CloseCode::Normal)),
        _ => Ok(None),
    }
}

/// A request with an id can be refused by itself. Anything else ends the connection.
fn parse(text: &str) -> Result<Incoming, Closing> {
    #[derive(Deserialize)]
    struct Id {
        id: u64,
    }

    let Id { id } =
        serde_json::from_str(text).map_err(|it| Closing::bad_message(CloseCode::Invalid, it))?;
    let request = serde_json::from_str(text).map_err(|it| Refusal::new("bad-request", it));
    Ok(Numbered { id, request })
}

fn timed_out() -> Refusal {
    Refusal::new("timed-out", "this client was silent for too long")
}

/// Closing a socket with unread bytes would reset it and lose the reason, so they are drained.
fn close(mut connection: Connection, end: Closing) {
    if let Some(refusal) = end.refusal {
        _ = connection.send(Frame::text(protocol::to_text(&Message::Goodbye(refusal))));
    }
    connection.close(end.code);
    let mut stream = connection.socket.into_inner();
    let began = Instant::now();
    _ = stream.shutdown(Shutdown::Write);
    while began.elapsed() < Duration::from_secs(5) {
        match stream.read(&mut [0; 16 << 10]) {
            Ok(1..) => {}
            Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => {
                std::thread::sleep(POLL_INTERVAL)
            }
            _ => return,
        }
    }
}
