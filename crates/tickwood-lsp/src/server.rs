//! The loop: messages first, and a few files' checks whenever none waits.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{MessageType, ShowMessageParams};
use serde_json::{Value, json};
use tickwood::Library;
use tickwood_inspect::script::Script;

use crate::client::{self, Client};
use crate::features::{Failure, Session};
use crate::problems::Problems;
use crate::transport::{Garbled, Incoming};
use crate::workspace::Workspace;

/// How often the disk is looked at.
const DISK_INTERVAL: Duration = Duration::from_millis(500);
/// How often a search that is under way is asked whether it has ended.
const SEARCH_INTERVAL: Duration = Duration::from_millis(10);

pub fn run(
    library: &Library<Script>,
    input: &Receiver<Incoming>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut server = Server {
        library,
        output,
        phase: Phase::Starting,
        problems: Problems::default(),
        looked_at_disk: Instant::now(),
    };
    loop {
        match input.recv_timeout(server.patience()) {
            Ok(Incoming::Message(Message::Request(request))) => server.request(request)?,
            Ok(Incoming::Message(Message::Notification(it))) if it.method == "exit" => break,
            Ok(Incoming::Message(Message::Notification(it))) => server.notification(it)?,
            Ok(Incoming::Message(Message::Response(_))) => {}
            Ok(Incoming::Garbled(garbled)) => server.garbled(garbled)?,
            Err(RecvTimeoutError::Disconnected) if !server.has_work() => break,
            Err(_) => server.work()?,
        }
    }
    match server.phase {
        Phase::ShutDown => Ok(()),
        _ => Err(io::Error::other("the editor left without a `shutdown` request")),
    }
}

enum Phase<'a> {
    Starting,
    Serving(Box<Session<'a>>),
    ShutDown,
}

struct Server<'a> {
    library: &'a Library<Script>,
    output: &'a mut dyn Write,
    phase: Phase<'a>,
    problems: Problems,
    looked_at_disk: Instant,
}

impl Server<'_> {
    fn has_work(&self) -> bool {
        let Phase::Serving(session) = &self.phase else { return false };
        self.problems.has_work() || !session.workspace.changed.is_empty()
    }

    /// How long to wait for a message.
    fn patience(&self) -> Duration {
        match &self.phase {
            _ if self.has_work() => Duration::ZERO,
            Phase::Serving(session) if session.workspace.is_searching() => SEARCH_INTERVAL,
            Phase::Serving(_) => DISK_INTERVAL.saturating_sub(self.looked_at_disk.elapsed()),
            _ => Duration::MAX,
        }
    }

    /// Does one short piece of what no message asks for.
    fn work(&mut self) -> io::Result<()> {
        let Phase::Serving(session) = &mut self.phase else { return Ok(()) };
        let workspace = &mut session.workspace;
        let news = survive(|| {
            if !self.problems.has_work() && workspace.changed.is_empty() {
                workspace.follow_search();
                if self.looked_at_disk.elapsed() >= DISK_INTERVAL {
                    self.looked_at_disk = Instant::now();
                    workspace.look_at_disk();
                }
            }
            workspace.settle();
            self.problems.follow(workspace);
            Ok(self.problems.check_next(workspace, self.library))
        });
        match news {
            Ok(news) => {
                news.iter().try_for_each(|it| self.notify("textDocument/publishDiagnostics", it))
            }
            Err(failure) => {
                self.warn(format!("Tickwood could not check a file: {}", failure.reason))
            }
        }
    }

    fn request(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let response = match survive(|| self.answer(&method, params)) {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err(Failure { code, reason }) => Response::new_err(id, code as i32, reason),
        };
        if let Phase::Serving(session) = &mut self.phase {
            for warning in std::mem::take(&mut session.warnings) {
                self.warn(warning)?;
            }
        }
        Message::Response(response).write(&mut self.output)
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        match (&mut self.phase, method) {
            (Phase::Starting, "initialize") => Ok(self.initialize(&params)),
            (Phase::Starting, _) => {
                Err(Failure::new(ErrorCode::ServerNotInitialized, "`initialize` must come first"))
            }
            (Phase::Serving(_), "initialize") => {
                Err(Failure::new(ErrorCode::InvalidRequest, "the server has started already"))
            }
            (Phase::Serving(_), "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Serving(session), _) => session.answer(method, params),
            (Phase::ShutDown, _) => {
                Err(Failure::new(ErrorCode::InvalidRequest, "the server has shut down"))
            }
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let client = Client::new(params);
        let welcome = client.welcome();
        let mut workspace = Workspace::new(self.library.catalog(), client.encoding);
        workspace.set_folders(client::folders(params));
        let session = Session { library: self.library, client, workspace, warnings: Vec::new() };
        self.phase = Phase::Serving(Box::new(session));
        welcome
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        let Phase::Serving(session) = &mut self.phase else { return Ok(()) };
        match survive(|| session.hear(&method, params)) {
            Ok(()) => Ok(()),
            Err(failure) => self.passed_over(&format!("`{method}`"), &failure.reason),
        }
    }

    fn garbled(&mut self, Garbled { id, code, cause }: Garbled) -> io::Result<()> {
        // The protocol crate has no response without a proper id.
        let error = json!({ "code": code as i32, "message": cause });
        let body = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
        write!(self.output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        self.passed_over("a message", &cause)
    }

    /// The message may have been an edit, so the user must know.
    fn passed_over(&mut self, what: &str, cause: &str) -> io::Result<()> {
        self.warn(format!(
            "Tickwood passed over {what} from the editor, as {cause}. If a file's problems look wrong, open it again."
        ))
    }

    fn warn(&mut self, message: String) -> io::Result<()> {
        self.notify(
            "window/showMessage",
            &ShowMessageParams { kind: MessageType::Warning, message },
        )
    }

    fn notify(&mut self, method: &str, params: &impl serde::Serialize) -> io::Result<()> {
        Message::from(Notification::new(method.into(), params)).write(&mut self.output)
    }
}

/// A mistake of the server's own costs the user one answer, and not the rest of them.
fn survive<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(Failure::new(ErrorCode::InternalError, "the server has a fault, which is in its log"))
    })
}
