use crate::Refusal;

/// Why a link could not be opened, or has ended.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The game could not take the address.
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    Listen {
        /// The address as the game gave it.
        address: String,
        /// What the system said.
        cause: String,
    },
    /// Other machines could reach this address, and the game set no token.
    #[error("listening on {0} needs a token, since other machines can reach it")]
    TokenNeeded(String),
    /// The client found no game at the address.
    #[error("cannot connect to {address}: {cause}")]
    #[non_exhaustive]
    Connect {
        /// The address as the client gave it.
        address: String,
        /// What went wrong.
        cause: String,
    },
    /// The game turned the client away.
    #[error("the game refused the link: {0}")]
    Refused(Refusal),
    /// The game sent something that makes no sense.
    #[error("cannot read what the game sent: {0}")]
    Unreadable(String),
    /// The game has ended, or dropped the connection.
    #[error("the game closed the link")]
    Closed,
}
