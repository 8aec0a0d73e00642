//! A server on a thread, behind a pair of pipes. The benchmark uses it too.

use std::io::{self, BufRead, BufReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::{Value, json};
use tickwood::Library;

/// Only so that a broken server fails a test, and does not hang it.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Connection {
    input: PipeWriter,
    output: Receiver<Value>,
    server: JoinHandle<io::Result<()>>,
    last_id: i32,
}

impl Connection {
    pub fn start() -> Self {
        let (servers_input, input) = io::pipe().unwrap();
        let (replies, servers_output) = io::pipe().unwrap();
        let server = thread::Builder::new().stack_size(8 << 20).spawn(move || {
            let mut library = Library::new();
            tickwood_import::add_packs(&mut library);
            tickwood_lsp::serve(&library, servers_input, servers_output)
        });
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut replies = BufReader::new(replies);
            while read(&mut replies).is_some_and(|message| sender.send(message).is_ok()) {}
        });
        Self { input, output, server: server.unwrap(), last_id: 0 }
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.input.write_all(bytes.as_ref()).unwrap();
    }

    pub fn send(&mut self, body: impl AsRef<[u8]>) {
        let header = format!("Content-Length: {}\r\n\r\n", body.as_ref().len());
        self.write([header.as_bytes(), body.as_ref()].concat());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// Gives the id that the response will have.
    pub fn request(&mut self, method: &str, params: Value) -> i32 {
        self.last_id += 1;
        let id = self.last_id;
        let request = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        self.send(request.to_string());
        id
    }

    #[track_caller]
    pub fn receive(&mut self) -> Value {
        self.output.recv_timeout(PATIENCE).expect("the server has more to say")
    }

    /// Closes the server's input, and gives what it ended with.
    pub fn end(self) -> io::Result<()> {
        drop(self.input);
        self.server.join().unwrap()
    }
}

fn read(from: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    from.read_line(&mut header).ok().filter(|&count| count > 0)?;
    let length = header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap();
    from.read_line(&mut header).unwrap();
    let mut body = Vec::new();
    from.take(length).read_to_end(&mut body).unwrap();
    Some(serde_json::from_slice(&body).unwrap())
}
