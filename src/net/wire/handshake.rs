//! From a bare stream to an encrypted one, for two who know the same code.
//!
//! Each side greets with its protocol version and its SPAKE2 message, which turn the code into a
//! strong key. The guest then proves that key with the first message of a Noise handshake. So a
//! guess costs a connection, only the host can judge it, and a listener learns nothing to test.

use snow::HandshakeState;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::{Link, LinkError};
use crate::net::Code;

/// Raise it with any change to the messages, or to the rules or digest of a party game.
pub(crate) const PROTOCOL: u16 = 1;
/// Every version's first frame starts with this, and then its version in two bytes.
pub(crate) const MAGIC: &[u8] = b"blockparty";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
const MAX_FRAME: usize = 512;

#[derive(Debug, thiserror::Error)]
pub(crate) enum HandshakeError {
    #[error("that is not a Block Party room")]
    Foreign,
    #[error(
        "the room uses version {0} of the protocol, and this Block Party version {PROTOCOL}; {older} needs a newer release",
        older = if *.0 < PROTOCOL { "the host" } else { "this machine" }
    )]
    Version(u16),
    #[error("the code is wrong")]
    WrongCode,
    #[error(transparent)]
    Link(LinkError),
}

impl From<LinkError> for HandshakeError {
    fn from(error: LinkError) -> Self {
        if matches!(error, LinkError::TooLarge) { Self::Foreign } else { Self::Link(error) }
    }
}

type Start = fn(&Password, &Identity, &Identity) -> (Spake2<Ed25519Group>, Vec<u8>);

fn greet(link: &mut Link, code: &Code, start: Start) -> Spake2<Ed25519Group> {
    let (guest, host) = (Identity::new(b"blockparty guest"), Identity::new(b"blockparty host"));
    let (spake, message) = start(&Password::new(code.secret()), &guest, &host);
    link.send_frame(&[MAGIC, &PROTOCOL.to_be_bytes(), &message].concat());
    spake
}

fn noise(
    spake: Spake2<Ed25519Group>,
    greeting: &[u8],
    is_guest: bool,
) -> Result<Box<HandshakeState>, HandshakeError> {
    let parts = greeting.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
    let (version, message) = parts.ok_or(HandshakeError::Foreign)?;
    if u16::from_be_bytes(*version) != PROTOCOL {
        return Err(HandshakeError::Version(u16::from_be_bytes(*version)));
    }
    let key = spake.finish(message).ok().and_then(|key| <[u8; 32]>::try_from(key).ok());
    let key = key.ok_or(HandshakeError::Foreign)?;
    let build = || {
        let builder = snow::Builder::new(NOISE.parse()?).psk(0, &key)?;
        if is_guest { builder.build_initiator() } else { builder.build_responder() }
    };
    Ok(Box::new(build().expect("snow is built with this suite")))
}

fn send_noise(link: &mut Link, noise: &mut HandshakeState) -> Result<(), HandshakeError> {
    let mut frame = [0; MAX_FRAME];
    let length = noise.write_message(&[], &mut frame).map_err(|_| HandshakeError::Foreign)?;
    link.send_frame(&frame[..length]);
    Ok(())
}

fn finish(link: &mut Link, noise: HandshakeState) -> Result<(), HandshakeError> {
    link.encrypt_with(noise.into_transport_mode().map_err(|_| HandshakeError::Foreign)?);
    Ok(())
}

/// The guest's side.
pub(crate) enum Knock {
    Greeted(Box<Spake2<Ed25519Group>>),
    Proved(Box<HandshakeState>),
}

impl Knock {
    pub(crate) fn new(link: &mut Link, code: &Code) -> Self {
        Self::Greeted(Box::new(greet(link, code, Spake2::start_a)))
    }

    /// Goes as far as it can. `None` means that the link is now encrypted.
    pub(crate) fn advance(self, link: &mut Link) -> Result<Option<Self>, HandshakeError> {
        let Some(frame) = link.receive_frame(MAX_FRAME)? else { return Ok(Some(self)) };
        match self {
            Self::Greeted(spake) => {
                let mut noise = noise(*spake, &frame, true)?;
                send_noise(link, &mut noise)?;
                Ok(Some(Self::Proved(noise)))
            }
            Self::Proved(mut noise) => {
                let read = noise.read_message(&frame, &mut [0; MAX_FRAME]);
                read.map_err(|_| HandshakeError::WrongCode)?;
                finish(link, *noise).map(|()| None)
            }
        }
    }
}

/// The host's side.
pub(crate) enum Answer {
    Listening,
    Greeted(Box<HandshakeState>),
}

impl Answer {
    /// Goes as far as it can. `None` means that the link is now encrypted.
    pub(crate) fn advance(
        self,
        link: &mut Link,
        code: &Code,
    ) -> Result<Option<Self>, HandshakeError> {
        let Some(frame) = link.receive_frame(MAX_FRAME)? else { return Ok(Some(self)) };
        match self {
            Self::Listening if !frame.starts_with(MAGIC) => Err(HandshakeError::Foreign),
            Self::Listening => {
                let spake = greet(link, code, Spake2::start_b);
                Ok(Some(Self::Greeted(noise(spake, &frame, false)?)))
            }
            Self::Greeted(mut noise) => {
                if noise.read_message(&frame, &mut [0; MAX_FRAME]).is_err() {
                    link.send_frame(&[]);
                    return Err(HandshakeError::WrongCode);
                }
                send_noise(link, &mut noise)?;
                finish(link, *noise).map(|()| None)
            }
        }
    }
}
