//! From a bare stream to an encrypted one, on which each side has proved its key.
//!
//! A first join proves the room's code or its link's secret. SPAKE2 turns that into a key for Noise
//! `XXpsk0`, so a guess costs a connection, only the room can judge it, and a listener learns
//! nothing to test. A guest who has been in the room knows its public key, and returns by Noise
//! `XK` with no code, so a change of code does not shut them out.
//!
//! Either way the guest's proof is a Diffie-Hellman with the room's ephemeral key, bound to the
//! whole handshake. A host therefore learns nothing that it could use in another room. If it
//! relays the handshake to one, it ends up carrying traffic that it can neither read nor change.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use snow::HandshakeState;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::entropy::Entropy;
use super::{Link, LinkError, PublicKey, SecretKey};
use crate::host::Random;
use crate::net::Code;

/// Raise it with any change to the messages, or to the rules or digest of a party game.
/// `tests/frozen.rs` fails until that is done.
pub(crate) const PROTOCOL: u16 = 3;
/// Every version's first frame starts with this, and then its version in two bytes.
pub(crate) const MAGIC: &[u8] = b"blockparty";
pub(crate) const NOISE_JOIN: &str = "Noise_XXpsk0_25519_ChaChaPoly_BLAKE2s";
pub(crate) const NOISE_REJOIN: &str = "Noise_XK_25519_ChaChaPoly_BLAKE2s";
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
    #[error("that link has expired")]
    WrongLink,
    #[error("this page needs the link in the room's QR code")]
    NeedsLink,
    #[error("that room has closed, and another has its address")]
    OtherRoom,
    #[error(transparent)]
    Link(LinkError),
}

impl From<LinkError> for HandshakeError {
    fn from(error: LinkError) -> Self {
        if matches!(error, LinkError::TooLarge) { Self::Foreign } else { Self::Link(error) }
    }
}

/// What each side's first frame holds, after [`MAGIC`] and the version.
#[derive(Serialize, Deserialize)]
pub(crate) enum Greeting {
    /// A SPAKE2 message.
    Join(Vec<u8>),
    /// A Noise message.
    Rejoin(Vec<u8>),
    /// The room cannot go on: it has another version, or another key.
    Refusal,
    /// A SPAKE2 message for the link's secret.
    JoinByLink(Vec<u8>),
    /// The room takes no code from this peer.
    NeedsLink,
}

impl Greeting {
    pub(crate) fn to_frame(&self) -> Vec<u8> {
        let body = postcard::to_allocvec(self).expect("a greeting is plain data");
        [MAGIC, &PROTOCOL.to_be_bytes(), &body].concat()
    }

    fn from_frame(frame: &[u8]) -> Result<Self, HandshakeError> {
        let parts = frame.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
        let (version, body) = parts.ok_or(HandshakeError::Foreign)?;
        match u16::from_be_bytes(*version) {
            PROTOCOL => postcard::from_bytes(body).map_err(|_| HandshakeError::Foreign),
            other => Err(HandshakeError::Version(other)),
        }
    }
}

type Spake = Spake2<Ed25519Group>;
type StartSpake = fn(&Password, &Identity, &Identity, Entropy) -> (Spake, Vec<u8>);

fn start_spake(link: &mut Link, code: &Code, start: StartSpake, random: &Arc<dyn Random>) -> Spake {
    let (guest, host) = (Identity::new(b"blockparty guest"), Identity::new(b"blockparty host"));
    let (spake, message) =
        start(&Password::new(code.secret()), &guest, &host, Entropy(random.clone()));
    let greeting = if code.is_link() { Greeting::JoinByLink } else { Greeting::Join };
    link.send_frame(&greeting(message).to_frame());
    spake
}

fn finish_spake(spake: Spake, message: &[u8]) -> Result<[u8; 32], HandshakeError> {
    let key = spake.finish(message).ok().and_then(|key| key.try_into().ok());
    key.ok_or(HandshakeError::Foreign)
}

/// Builds a Noise handshake. `finish` adds what the pattern needs besides the own key.
fn noise<'a>(
    pattern: &str,
    key: &'a SecretKey,
    random: &Arc<dyn Random>,
    finish: impl FnOnce(snow::Builder<'a>) -> Result<HandshakeState, snow::Error>,
) -> Box<HandshakeState> {
    let resolver = Box::new(Entropy(random.clone()));
    let build = || {
        finish(snow::Builder::with_resolver(pattern.parse()?, resolver).local_private_key(&key.0)?)
    };
    Box::new(build().expect("snow is built with this suite"))
}

fn write_noise(noise: &mut HandshakeState) -> Result<Vec<u8>, HandshakeError> {
    let mut frame = [0; MAX_FRAME];
    let length = noise.write_message(&[], &mut frame).map_err(|_| HandshakeError::Foreign)?;
    Ok(frame[..length].to_vec())
}

/// Whether the message is authentic.
fn read_noise(noise: &mut HandshakeState, message: &[u8]) -> bool {
    noise.read_message(message, &mut [0; MAX_FRAME]).is_ok()
}

fn wrong_secret(by_link: bool) -> HandshakeError {
    if by_link { HandshakeError::WrongLink } else { HandshakeError::WrongCode }
}

/// Where a handshake stands after a step.
pub(crate) enum Handshake<S> {
    Pending(S),
    /// The link is encrypted, and the peer has proved this key.
    Done(PublicKey),
}

fn finish<S>(link: &mut Link, noise: HandshakeState) -> Result<Handshake<S>, HandshakeError> {
    let peer = noise.get_remote_static().and_then(|key| key.try_into().ok());
    link.encrypt_with(noise.into_transport_mode().map_err(|_| HandshakeError::Foreign)?);
    peer.map(|key| Handshake::Done(PublicKey(key))).ok_or(HandshakeError::Foreign)
}

/// The guest's side, named after what it waits for.
pub(crate) enum ClientHandshake {
    Spake(Box<Spake>),
    JoinReply { noise: Box<HandshakeState>, by_link: bool },
    RejoinReply(Box<HandshakeState>),
}

impl ClientHandshake {
    pub(crate) fn join(link: &mut Link, code: &Code, random: &Arc<dyn Random>) -> Self {
        Self::Spake(Box::new(start_spake(link, code, Spake2::start_a_with_rng, random)))
    }

    pub(crate) fn rejoin(
        link: &mut Link,
        key: &SecretKey,
        room: &PublicKey,
        random: &Arc<dyn Random>,
    ) -> Result<Self, HandshakeError> {
        let mut noise =
            noise(NOISE_REJOIN, key, random, |it| it.remote_public_key(&room.0)?.build_initiator());
        link.send_frame(&Greeting::Rejoin(write_noise(&mut noise)?).to_frame());
        Ok(Self::RejoinReply(noise))
    }

    /// Takes the next frame, if it has come.
    pub(crate) fn advance(
        self,
        link: &mut Link,
        key: &SecretKey,
        random: &Arc<dyn Random>,
    ) -> Result<Handshake<Self>, HandshakeError> {
        let Some(frame) = link.receive_frame(MAX_FRAME)? else {
            return Ok(Handshake::Pending(self));
        };
        let mut noise = match self {
            Self::Spake(spake) => {
                let (message, by_link) = match Greeting::from_frame(&frame)? {
                    Greeting::Join(message) => (message, false),
                    Greeting::JoinByLink(message) => (message, true),
                    Greeting::NeedsLink => return Err(HandshakeError::NeedsLink),
                    Greeting::Rejoin(_) | Greeting::Refusal => return Err(HandshakeError::Foreign),
                };
                let shared = finish_spake(*spake, &message)?;
                let mut noise =
                    noise(NOISE_JOIN, key, random, |it| it.psk(0, &shared)?.build_initiator());
                link.send_frame(&write_noise(&mut noise)?);
                return Ok(Handshake::Pending(Self::JoinReply { noise, by_link }));
            }
            Self::JoinReply { mut noise, by_link } => {
                read_noise(&mut noise, &frame).then_some(noise).ok_or(wrong_secret(by_link))?
            }
            Self::RejoinReply(mut noise) => match Greeting::from_frame(&frame)? {
                Greeting::Rejoin(message) if read_noise(&mut noise, &message) => noise,
                _ => return Err(HandshakeError::OtherRoom),
            },
        };
        link.send_frame(&write_noise(&mut noise)?);
        finish(link, *noise)
    }
}

/// What a room proves and checks.
pub(crate) struct Secrets {
    pub(crate) key: SecretKey,
    pub(crate) code: Code,
}

/// The room's side, named after what it waits for.
pub(crate) enum ServerHandshake {
    Greeting,
    Proof { noise: Box<HandshakeState>, by_link: bool },
    GuestKey(Box<HandshakeState>),
}

impl ServerHandshake {
    /// Takes the next frame, if it has come. With `needs_link`, the code is not accepted.
    pub(crate) fn advance(
        self,
        link: &mut Link,
        secrets: &Secrets,
        needs_link: bool,
        random: &Arc<dyn Random>,
    ) -> Result<Handshake<Self>, HandshakeError> {
        let Some(frame) = link.receive_frame(MAX_FRAME)? else {
            return Ok(Handshake::Pending(self));
        };
        match self {
            Self::Greeting => {
                let next = Self::answer(&frame, link, secrets, needs_link, random);
                match next {
                    Ok(_) => {}
                    Err(HandshakeError::NeedsLink) => {
                        link.send_frame(&Greeting::NeedsLink.to_frame());
                    }
                    Err(_) => link.send_frame(&Greeting::Refusal.to_frame()),
                }
                next.map(Handshake::Pending)
            }
            Self::Proof { mut noise, by_link } => {
                if !read_noise(&mut noise, &frame) {
                    link.send_frame(&[]);
                    return Err(wrong_secret(by_link));
                }
                link.send_frame(&write_noise(&mut noise)?);
                Ok(Handshake::Pending(Self::GuestKey(noise)))
            }
            Self::GuestKey(mut noise) => match read_noise(&mut noise, &frame) {
                true => finish(link, *noise),
                false => Err(HandshakeError::Foreign),
            },
        }
    }

    fn answer(
        frame: &[u8],
        link: &mut Link,
        Secrets { key, code }: &Secrets,
        needs_link: bool,
        random: &Arc<dyn Random>,
    ) -> Result<Self, HandshakeError> {
        let mut join = |code: &Code, message: &[u8]| {
            let spake = start_spake(link, code, Spake2::start_b_with_rng, random);
            let shared = finish_spake(spake, message)?;
            let noise = noise(NOISE_JOIN, key, random, |it| it.psk(0, &shared)?.build_responder());
            Ok(Self::Proof { noise, by_link: code.is_link() })
        };
        match Greeting::from_frame(frame)? {
            Greeting::Join(_) if needs_link => Err(HandshakeError::NeedsLink),
            Greeting::Join(message) => join(code, &message),
            Greeting::JoinByLink(message) => join(&key.link_secret(code), &message),
            Greeting::Rejoin(message) => {
                let mut noise = noise(NOISE_REJOIN, key, random, snow::Builder::build_responder);
                if !read_noise(&mut noise, &message) {
                    return Err(HandshakeError::OtherRoom);
                }
                link.send_frame(&Greeting::Rejoin(write_noise(&mut noise)?).to_frame());
                Ok(Self::GuestKey(noise))
            }
            Greeting::Refusal | Greeting::NeedsLink => Err(HandshakeError::Foreign),
        }
    }
}
