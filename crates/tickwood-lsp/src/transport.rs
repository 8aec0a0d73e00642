//! Cuts the editor's bytes into messages.
//!
//! `lsp_server`'s own reader ends at the first mistake, and allocates whatever a header announces.
//! This one finds the next header and goes on.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::{mem, thread};

use lsp_server::{ErrorCode, Message, Notification, Request};
use serde_json::Value;
use tickwood::limits;

/// Room for the largest file, with an escape for every byte.
const MOST_BYTES: usize = 7 * limits::FILE_BYTES;
/// As much of the end of a line as a `Content-Length` header can take.
const TAIL: usize = 64;

pub enum Incoming {
    Message(Message),
    Garbled(Garbled),
}

/// Bytes that were passed over.
pub struct Garbled {
    /// That of the request, if one could be made out.
    pub id: Value,
    pub code: ErrorCode,
    pub cause: String,
}

fn unparsed(cause: impl Into<String>) -> Incoming {
    Incoming::Garbled(Garbled { id: Value::Null, code: ErrorCode::ParseError, cause: cause.into() })
}

/// Reads on a thread, so that the server can tell whether a message waits.
pub fn listen(input: Box<dyn Read + Send>) -> io::Result<Receiver<Incoming>> {
    let (sender, receiver) = mpsc::channel();
    let mut reader = Reader { input: BufReader::new(input), line: Vec::new() };
    thread::Builder::new().name("lsp input".into()).spawn(move || {
        while let Some(incoming) = reader.next() {
            let is_exit = matches!(
                &incoming,
                Incoming::Message(Message::Notification(it)) if it.method == "exit"
            );
            if sender.send(incoming).is_err() || is_exit {
                break;
            }
        }
    })?;
    Ok(receiver)
}

struct Reader<R> {
    input: R,
    /// What has been read of a header's line.
    line: Vec<u8>,
}

impl<R: BufRead> Reader<R> {
    /// `None` at the end of the input.
    fn next(&mut self) -> Option<Incoming> {
        let length = match self.header()? {
            Some(length) if length <= MOST_BYTES => length,
            Some(length) => return Some(unparsed(format!("{length} bytes are too many for one"))),
            None => return Some(unparsed("its header has no valid Content-Length")),
        };
        let mut body = Vec::new();
        // JSON cannot hold a header's line, so one shows that the length was too great.
        while body.len() < length && announced(&body).is_none() {
            let room = length - body.len();
            read_line(&mut self.input, room, &mut body)?;
        }
        Some(match parse(&body) {
            Ok(value) => interpret(value),
            Err(error) => {
                self.line = tail(&body).into();
                unparsed(format!("it is not JSON: {error}"))
            }
        })
    }

    /// Reads up to the empty line after a header, and gives the length that it announced.
    fn header(&mut self) -> Option<Option<usize>> {
        let mut length = None;
        let mut has_lines = false;
        loop {
            while !self.line.ends_with(b"\n") {
                self.line = tail(&self.line).into();
                read_line(&mut self.input, 8192, &mut self.line)?;
            }
            let line = mem::take(&mut self.line);
            if !line.trim_ascii().is_empty() {
                has_lines = true;
                length = announced(&line).or(length);
            } else if has_lines {
                return Some(length);
            }
        }
    }
}

fn read_line(input: &mut impl BufRead, most: usize, line: &mut Vec<u8>) -> Option<usize> {
    input.take(most as u64).read_until(b'\n', line).ok().filter(|&count| count > 0)
}

fn tail(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.len().saturating_sub(TAIL)..]
}

/// The length, if `bytes` end with the line that gives it. The rest of a garbled message may come first.
fn announced(bytes: &[u8]) -> Option<usize> {
    let line = String::from_utf8_lossy(tail(bytes.strip_suffix(b"\n")?)).to_ascii_lowercase();
    line.rsplit_once("content-length:")?.1.trim().parse().ok()
}

/// A buffer can hold what is not Unicode. That becomes U+FFFD, so that the rest of it is followed.
fn parse(body: &[u8]) -> serde_json::Result<Value> {
    let text = String::from_utf8_lossy(body);
    serde_json::from_str(&text).or_else(|_| serde_json::from_str(&without_lone_surrogates(&text)))
}

fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::new();
    let mut rest = json;
    while let Some(backslash) = rest.find('\\') {
        mended += &rest[..backslash];
        rest = &rest[backslash..];
        let (kept, length) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (&rest[..12], 12),
            (Some(0xd800..0xe000), _) => ("\\ufffd", 6),
            _ if rest.starts_with("\\\\") => ("\\\\", 2),
            _ => ("\\", 1),
        };
        mended += kept;
        rest = &rest[length..];
    }
    mended + rest
}

/// `Message`'s own reading would take a request with a bad id for a notification.
fn interpret(value: Value) -> Incoming {
    let id = value.get("id").cloned().unwrap_or_default();
    let message = match (value.get("method"), &id) {
        (None, _) => serde_json::from_value(value).map(Message::Response),
        (_, Value::Null) => serde_json::from_value::<Notification>(value).map(Message::from),
        _ => serde_json::from_value::<Request>(value).map(Message::from),
    };
    message.map(Incoming::Message).unwrap_or_else(|error| {
        let cause = format!("it is no request or notification: {error}");
        Incoming::Garbled(Garbled { id, code: ErrorCode::InvalidRequest, cause })
    })
}
