//! Who may connect, and whether the game waits for them.

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use subtle::ConstantTimeEq;

use super::origin;
use crate::LinkError;

/// Settings for [`Link::listen_with`](crate::Link::listen_with).
#[derive(Clone)]
pub struct Options {
    token: Option<String>,
    origins: Vec<String>,
    pub(super) max_clients: usize,
    pub(super) timeout: Duration,
    pub(super) starts_paused: bool,
}

impl Options {
    /// No token, web pages from loopback only, 8 clients, and a timeout of 15 seconds.
    pub fn new() -> Self {
        Self {
            token: None,
            origins: Vec::new(),
            max_clients: 8,
            timeout: Duration::from_secs(15),
            starts_paused: false,
        }
    }

    /// Admits only clients that give this token. Any address but loopback needs one. An empty
    /// token counts as none.
    pub fn with_token(mut self, token: impl Into<String>) -> Self {
        self.token = Some(token.into()).filter(|it| !it.is_empty());
        self
    }

    /// Also admits web pages from this origin, such as `https://tools.example.com`.
    ///
    /// Any web site can give a frame of its own the origin `null`, so allow that only with a token.
    pub fn allow_origin(mut self, origin: &str) -> Self {
        self.origins.push(origin::normalized(origin));
        self
    }

    /// Admits at most this many clients at a time.
    pub fn with_max_clients(mut self, clients: usize) -> Self {
        self.max_clients = clients;
        self
    }

    /// Drops a client that has been silent for this long, though it was pinged.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Holds the game before its first tick until a client resumes it, so that a breakpoint can
    /// trip in that tick.
    pub fn start_paused(mut self) -> Self {
        self.starts_paused = true;
        self
    }

    pub(super) fn check_address(&self, address: &SocketAddr) -> Result<(), LinkError> {
        if self.token.is_some() || address.ip().to_canonical().is_loopback() {
            Ok(())
        } else {
            Err(LinkError::TokenNeeded(address.to_string()))
        }
    }

    pub(super) fn admits_token(&self, given: Option<&str>) -> bool {
        let given = given.unwrap_or_default().as_bytes();
        self.token.as_ref().is_none_or(|token| token.as_bytes().ct_eq(given).into())
    }

    pub(super) fn admits_origin(&self, origin: &str) -> bool {
        let origin = origin::normalized(origin);
        origin::is_loopback(&origin) || self.origins.contains(&origin)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("has_token", &self.token.is_some())
            .field("origins", &self.origins)
            .field("max_clients", &self.max_clients)
            .field("timeout", &self.timeout)
            .field("starts_paused", &self.starts_paused)
            .finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_addresses_go_without_a_token() {
        let passes =
            |options: &Options, it: &str| options.check_address(&it.parse().unwrap()).is_ok();
        for address in ["127.0.0.1:1", "127.8.9.1:1", "[::1]:1", "[::ffff:127.0.0.1]:1"] {
            assert!(passes(&Options::new(), address), "{address}");
        }
        for address in ["0.0.0.0:1", "[::]:1", "192.0.2.1:1", "[2001:db8::1]:1"] {
            assert!(!passes(&Options::new(), address), "{address}");
            assert!(!passes(&Options::new().with_token(""), address), "{address}");
            assert!(passes(&Options::new().with_token("acorn"), address), "{address}");
        }
    }

    #[test]
    fn origins_that_only_look_like_loopback_are_refused() {
        let options = Options::new().allow_origin("https://Tools.example/");
        let admitted = "http://localhost https://localhost:8080 http://127.0.0.1:80 http://[::1] \
                        http://[::1]:9 https://tools.example http://app.localhost:3000 \
                        https://a.b.localhost";
        for origin in admitted.split(' ') {
            assert!(options.admits_origin(origin), "{origin}");
        }
        let refused = "null  file:// http://localhost.example http://127.0.0.1.example:80 \
                       http://localhost:80@a.example http://a.example/localhost http://0.0.0.0 \
                       http://tools.example https://tools.example:8443 https://tools.example.org \
                       http://applocalhost http://.localhost http://a.example/b.localhost \
                       http://app.localhost.example";
        for origin in refused.split(' ') {
            assert!(!options.admits_origin(origin), "{origin}");
        }
    }

    #[test]
    fn a_default_port_is_left_out_as_a_browser_leaves_it_out() {
        let admits = |listed, sent| Options::new().allow_origin(listed).admits_origin(sent);
        assert!(admits("https://tools.example:443", "https://tools.example"));
        assert!(admits("HTTP://tools.example:80/", "http://tools.example"));
        assert!(admits("https://tools.example:443", "https://tools.example:443"));
        assert!(!admits("https://tools.example:80", "https://tools.example"));
        assert!(!admits("http://tools.example:443", "http://tools.example"));
    }

    #[test]
    fn the_token_is_not_printed() {
        assert!(!format!("{:?}", Options::new().with_token("acorn")).contains("acorn"));
    }
}
