//! What both ends do with a connection: each has a thread that owns the socket, and queues between
//! that thread and the rest of the program.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tungstenite::handshake::{HandshakeError, HandshakeRole};
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

/// How long a thread with nothing to do waits before it looks at its socket again.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// The most bytes in one message from the game.
pub(crate) const MESSAGE_BYTES: usize = 64 << 20;

pub(crate) struct Queues<In, Out> {
    pub inbox: VecDeque<In>,
    pub outbox: VecDeque<Out>,
    /// Set by whichever side has finished.
    pub closed: bool,
}

pub(crate) struct Pipe<In, Out> {
    queues: Mutex<Queues<In, Out>>,
    posted: Condvar,
}

impl<In, Out> Pipe<In, Out> {
    pub fn new() -> Self {
        let queues = Queues { inbox: VecDeque::new(), outbox: VecDeque::new(), closed: false };
        Self { queues: Mutex::new(queues), posted: Condvar::new() }
    }

    /// Nobody holds this across input or output.
    pub fn lock(&self) -> MutexGuard<'_, Queues<In, Out>> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn post(&self, message: Out) {
        self.lock().outbox.push_back(message);
        self.posted.notify_one();
    }

    /// Sleeps a little, unless there is something to send and the socket can take it.
    pub fn wait(&self, connection: &Connection) {
        if connection.blocked {
            return std::thread::sleep(POLL_INTERVAL);
        }
        drop(self.posted.wait_timeout_while(self.lock(), POLL_INTERVAL, |it| it.outbox.is_empty()));
    }
}

pub(crate) fn config(incoming_bytes: usize) -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(16 << 10)
        .max_write_buffer_size(MESSAGE_BYTES)
        .max_message_size(Some(incoming_bytes))
        .max_frame_size(Some(incoming_bytes))
}

pub(crate) fn prepare(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_nonblocking(true)
}

/// Completes a handshake, or gives up after `timeout` however slowly the bytes drip in.
pub(crate) fn finish_handshake<R: HandshakeRole>(
    mut attempt: Result<R::FinalResult, HandshakeError<R>>,
    timeout: Duration,
) -> Result<R::FinalResult, Error> {
    let began = Instant::now();
    loop {
        match attempt {
            Ok(done) => return Ok(done),
            Err(HandshakeError::Failure(error)) => return Err(error),
            Err(_) if began.elapsed() > timeout => {
                return Err(Error::Io(ErrorKind::TimedOut.into()));
            }
            Err(HandshakeError::Interrupted(partial)) => {
                std::thread::sleep(POLL_INTERVAL);
                attempt = partial.handshake();
            }
        }
    }
}

/// A WebSocket that never blocks, and pings the other end.
pub(crate) struct Connection {
    pub socket: WebSocket<TcpStream>,
    /// Whether bytes wait for the other end to read.
    pub blocked: bool,
    /// When the oldest ping that nothing has followed was due.
    pub unanswered: Option<Instant>,
    pinged: Instant,
    ping_every: Duration,
}

impl Connection {
    pub fn new(socket: WebSocket<TcpStream>, ping_every: Duration) -> Self {
        Self { socket, blocked: false, unanswered: None, pinged: Instant::now(), ping_every }
    }

    /// Sends what it can, and takes at most one more text from `next`. Says whether it did.
    pub fn write(&mut self, next: impl FnOnce() -> Option<String>) -> Result<bool, Error> {
        self.blocked = unless_blocked(self.socket.flush())?.is_none();
        if self.pinged.elapsed() >= self.ping_every {
            self.pinged = Instant::now();
            self.unanswered.get_or_insert(self.pinged);
            if !self.blocked {
                self.send(Message::Ping(Default::default()))?;
            }
        }
        let Some(text) = (!self.blocked).then(next).flatten() else { return Ok(false) };
        self.send(Message::text(text)).map(|()| true)
    }

    /// A message that the socket cannot take yet is kept for the next flush.
    pub fn send(&mut self, message: Message) -> Result<(), Error> {
        self.blocked = unless_blocked(self.socket.send(message))?.is_none();
        Ok(())
    }

    pub fn read(&mut self) -> Result<Option<Message>, Error> {
        let message = unless_blocked(self.socket.read())?;
        self.unanswered.take_if(|_| message.is_some());
        Ok(message)
    }

    /// Tells the other end why the connection is over, if it still listens.
    pub fn close(&mut self, code: CloseCode) {
        _ = self.socket.close(Some(CloseFrame { code, reason: "".into() }));
        _ = self.socket.flush();
    }
}

/// The code with which RFC 6455 closes a connection after this error.
pub(crate) fn close_code(error: &Error) -> CloseCode {
    match error {
        Error::Capacity(_) => CloseCode::Size,
        Error::Utf8(_) => CloseCode::Invalid,
        Error::Protocol(_) => CloseCode::Protocol,
        _ => CloseCode::Error,
    }
}

fn unless_blocked<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Io(it))
            if matches!(it.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
        {
            Ok(None)
        }
        result => result.map(Some),
    }
}
