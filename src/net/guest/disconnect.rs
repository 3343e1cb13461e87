//! Why a guest is not, or no longer, in the room.

use std::io::ErrorKind;

use crate::net::wire::{CloseReason, HandshakeError, LinkError, Violation};

#[derive(Debug, thiserror::Error)]
pub(crate) enum DisconnectReason {
    #[error("no room is open there")]
    NoRoom,
    #[error("there was no answer")]
    NoAnswer,
    #[error(transparent)]
    Handshake(#[from] HandshakeError),
    #[error(transparent)]
    Closed(CloseReason),
    #[error("the host has gone")]
    HostGone,
    #[error("the host broke the protocol: {0}")]
    BadHost(Violation),
}

impl DisconnectReason {
    /// Whether the room came to its proper end.
    pub(crate) fn is_closing(&self) -> bool {
        matches!(self, Self::Closed(CloseReason::Closed))
    }

    pub(crate) fn is_wrong_code(&self) -> bool {
        matches!(
            self,
            Self::Handshake(HandshakeError::WrongCode | HandshakeError::WrongLink)
                | Self::Closed(CloseReason::CodeChanged)
        )
    }

    /// Whether only the network is known to have failed, so that the room may still be there.
    pub(crate) fn is_network_failure(&self) -> bool {
        matches!(self, Self::NoAnswer | Self::HostGone)
    }
}

impl From<LinkError> for DisconnectReason {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::Io(error) if error.kind() == ErrorKind::ConnectionRefused => Self::NoRoom,
            LinkError::TooLarge => Self::BadHost(Violation::TooLarge),
            LinkError::Malformed => Self::BadHost(Violation::Malformed),
            error => Self::Handshake(HandshakeError::Link(error)),
        }
    }
}
