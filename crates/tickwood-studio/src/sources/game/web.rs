//! The browser's WebSocket, in the shape of the link's own `Socket`.

use std::cell::RefCell;
use std::rc::Rc;

use tickwood_link::Client;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, WebSocket};

use super::connection::Failure;

/// A hidden page draws no frames, and so takes no texts.
const MOST_WAITING: usize = 50_000;

pub struct Socket {
    socket: Option<WebSocket>,
    inbox: Rc<RefCell<Vec<String>>>,
    _listener: Closure<dyn Fn(MessageEvent)>,
}

impl Socket {
    pub fn connect(address: &str) -> Self {
        let url = if address.contains("://") { address.into() } else { format!("ws://{address}") };
        let socket = WebSocket::new(&url).ok();
        let inbox = Rc::<RefCell<Vec<_>>>::default();
        let own = socket.clone();
        let waiting = inbox.clone();
        let listener = Closure::<dyn Fn(_)>::new(move |event: MessageEvent| {
            waiting.borrow_mut().extend(event.data().as_string());
            if waiting.borrow().len() > MOST_WAITING {
                let _ = own.as_ref().map(WebSocket::close);
            }
        });
        socket.iter().for_each(|it| it.set_onmessage(Some(listener.as_ref().unchecked_ref())));
        Self { socket, inbox, _listener: listener }
    }

    pub fn exchange(&mut self, client: &mut Client) -> Result<(), Failure> {
        let socket = self
            .socket
            .as_ref()
            .ok_or_else(|| Failure::lasting("the browser refuses this address"))?;
        for text in self.inbox.take() {
            client.receive(&text)?;
        }
        match socket.ready_state() {
            WebSocket::CONNECTING => Ok(()),
            WebSocket::OPEN => std::iter::from_fn(|| client.outgoing())
                .try_for_each(|text| socket.send_with_str(&text))
                .map_err(|_| Failure::passing("the link is closed")),
            _ if client.state().is_some() => Err(Failure::passing("the link is closed")),
            _ => Err(Failure::passing(
                "no game answers there, or it does not accept this page's origin",
            )),
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let Some(socket) = &self.socket {
            socket.set_onmessage(None);
            let _ = socket.close();
        }
    }
}
