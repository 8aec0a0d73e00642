//! A native client's connection.

use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

use crate::transport::{self, Connection, MESSAGE_BYTES, Pipe};
use crate::{Client, LinkError};

/// The thread stops reading when this many texts wait, and the game then leaves ticks out.
const INBOX: usize = 256;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);

type Texts = Pipe<Result<String, LinkError>, String>;

/// Connects a [`Client`] to a game. A thread does the waiting, so no call here blocks.
///
/// ```no_run
/// use tickwood_link::{Client, DEFAULT_ADDRESS, Socket};
///
/// let mut client = Client::new();
/// let mut socket = Socket::connect(DEFAULT_ADDRESS);
/// while client.state().is_none() {
///     socket.exchange(&mut client)?;
///     std::thread::sleep(std::time::Duration::from_millis(10));
/// }
/// # Ok::<(), tickwood_link::LinkError>(())
/// ```
pub struct Socket {
    pipe: Arc<Texts>,
    ended: Option<LinkError>,
}

impl Socket {
    /// Begins to connect to `host:port` or `ws://host:port`. A failure comes out of
    /// [`exchange`](Self::exchange).
    pub fn connect(address: &str) -> Self {
        let pipe = Arc::new(Texts::new());
        let shared = pipe.clone();
        let to = address.to_owned();
        let thread = std::thread::Builder::new().name("tickwood link".into()).spawn(move || {
            let end = match open(&to) {
                Ok(mut connection) => {
                    let code = match exchange_messages(&mut connection, &shared) {
                        Ok(()) => CloseCode::Normal,
                        Err(error) => transport::close_code(&error),
                    };
                    connection.close(code);
                    LinkError::Closed
                }
                Err(cause) => LinkError::Connect { address: to, cause },
            };
            shared.lock().inbox.push_back(Err(end));
        });
        let failed = |cause: std::io::Error| LinkError::Connect {
            address: address.into(),
            cause: cause.to_string(),
        };
        Self { pipe, ended: thread.err().map(failed) }
    }

    /// Gives the client what has come, and sends what it has to say. Returns whether anything
    /// came. After an error the link is over, and the client keeps what it knew.
    pub fn exchange(&mut self, client: &mut Client) -> Result<bool, LinkError> {
        self.ended.clone().map_or(Ok(()), Err)?;
        let texts = std::mem::take(&mut self.pipe.lock().inbox);
        let came = !texts.is_empty();
        if let Err(error) = texts.into_iter().try_for_each(|text| client.receive(&text?)) {
            self.pipe.lock().closed = true;
            self.ended = Some(error.clone());
            return Err(error);
        }
        std::iter::from_fn(|| client.outgoing()).for_each(|text| self.pipe.post(text));
        Ok(came)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.pipe.lock().closed = true;
    }
}

impl std::fmt::Debug for Socket {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Socket").field("ended", &self.ended).finish_non_exhaustive()
    }
}

fn open(address: &str) -> Result<Connection, String> {
    let host = address.strip_prefix("ws://").unwrap_or(address).trim_end_matches('/');
    if host.contains("://") {
        return Err("the address must be `host:port` or `ws://host:port`".into());
    }
    let mut stream = Err(std::io::ErrorKind::NotFound.into());
    for candidate in host.to_socket_addrs().map_err(|it| it.to_string())? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&candidate, CONNECT_TIMEOUT));
    }
    let stream = stream.and_then(|it| transport::prepare(&it).map(|()| it));
    let stream = stream.map_err(|it| it.to_string())?;
    let config = transport::config(MESSAGE_BYTES);
    let attempt =
        tungstenite::client::client_with_config(format!("ws://{host}/"), stream, Some(config));
    let (socket, _) =
        transport::finish_handshake(attempt, CONNECT_TIMEOUT).map_err(|it| it.to_string())?;
    Ok(Connection::new(socket, Duration::from_secs(1)))
}

/// Runs until either end closes. A silent game is waited for: it may be stopped in a debugger.
fn exchange_messages(connection: &mut Connection, pipe: &Texts) -> Result<(), tungstenite::Error> {
    while !pipe.lock().closed {
        // The game's last words may still wait to be read when writing fails.
        let wrote = connection.write(|| pipe.lock().outbox.pop_front()).unwrap_or_else(|_| {
            connection.blocked = true;
            false
        });
        let has_room = pipe.lock().inbox.len() < INBOX;
        match if has_room { connection.read()? } else { None } {
            Some(Message::Text(text)) => pipe.lock().inbox.push_back(Ok(text.as_str().into())),
            Some(Message::Close(_)) => break,
            None if !wrote => pipe.wait(connection),
            _ => {}
        }
    }
    Ok(())
}
