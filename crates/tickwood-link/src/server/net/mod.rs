//! The threads that own the sockets, so that the game's thread never waits for one.

mod connection;

use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Options;
use crate::protocol::{Message, Numbered, Request};
use crate::transport::POLL_INTERVAL;
use crate::{LinkError, Refusal};

/// How many connections may be on their way in or out, besides the clients.
const SPARE_CONNECTIONS: usize = 16;
/// The longest that dropping a link waits for its clients.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(100);

pub(super) type Incoming = Numbered<Result<Request, Refusal>>;
pub(super) type Pipe = crate::transport::Pipe<Incoming, Message>;

struct Shared {
    options: Options,
    /// Clients that the game has not met yet.
    arrivals: Mutex<Vec<Arc<Pipe>>>,
    clients: AtomicUsize,
    stopped: AtomicBool,
}

pub(super) struct Listener {
    pub address: SocketAddr,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub fn bind(address: &str, options: Options) -> Result<Self, LinkError> {
        let failed = |cause: std::io::Error| LinkError::Listen {
            address: address.into(),
            cause: cause.to_string(),
        };
        let candidates: Vec<_> = address.to_socket_addrs().map_err(failed)?.collect();
        candidates.iter().try_for_each(|it| options.check_address(it))?;
        let listener = TcpListener::bind(&candidates[..]).map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let shared = Arc::new(Shared {
            options,
            arrivals: Mutex::default(),
            clients: AtomicUsize::new(0),
            stopped: AtomicBool::new(false),
        });
        let theirs = shared.clone();
        let thread = builder().spawn(move || accept(&listener, &theirs)).map_err(failed)?;
        Ok(Self { address, shared, thread: Some(thread) })
    }

    pub fn arrivals(&self) -> Vec<Arc<Pipe>> {
        std::mem::take(&mut self.shared.arrivals())
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.shared.stopped.store(true, Ordering::Release);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}

impl Shared {
    fn arrivals(&self) -> std::sync::MutexGuard<'_, Vec<Arc<Pipe>>> {
        self.arrivals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Acquire)
    }
}

fn builder() -> thread::Builder {
    thread::Builder::new().name("tickwood link".into())
}

fn accept(listener: &TcpListener, shared: &Arc<Shared>) {
    let mut threads: Vec<JoinHandle<()>> = Vec::new();
    while !shared.is_stopped() {
        let Ok((stream, _)) = listener.accept() else {
            thread::park_timeout(Duration::from_millis(25));
            continue;
        };
        threads.retain(|thread| !thread.is_finished());
        if threads.len() < shared.options.max_clients.saturating_add(SPARE_CONNECTIONS) {
            let shared = shared.clone();
            threads.extend(builder().spawn(move || connection::run(stream, &shared)));
        }
    }
    // The process may end next, and take the last messages with it.
    let stopped = Instant::now();
    while stopped.elapsed() < CLOSE_TIMEOUT && threads.iter().any(|thread| !thread.is_finished()) {
        thread::sleep(POLL_INTERVAL);
    }
}
