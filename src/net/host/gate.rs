//! Connections that have yet to give the code and say who they are.

use std::net::IpAddr;
use std::time::Duration;

use crate::net::Code;
use crate::net::limits::{GUESS_PAUSE, HANDSHAKE_TIME, MAX_STRANGERS, ROOM_GUESS_PAUSE};
use crate::net::wire::{Answer, HandshakeError, Link, ToHost};

struct Stranger {
    link: Link,
    address: IpAddr,
    arrived: Duration,
    /// `None` once the link is encrypted.
    handshake: Option<Answer>,
}

pub(super) enum Outcome {
    /// With their first message.
    Admitted(Link, ToHost),
    /// The link holds the answer that tells them why.
    Refused(Link, IpAddr, HandshakeError),
}

pub(super) struct Gate {
    code: Code,
    strangers: Vec<Stranger>,
    /// The addresses that have just given a wrong code, and when.
    guesses: Vec<(IpAddr, Duration)>,
}

impl Gate {
    pub(super) fn new(code: Code) -> Self {
        Self { code, strangers: Vec::new(), guesses: Vec::new() }
    }

    /// When it is crowded, the address with the most connections loses its oldest. So idle
    /// connections cannot keep others out.
    pub(super) fn add(&mut self, link: Link, address: IpAddr, now: Duration) {
        if self.strangers.len() == MAX_STRANGERS {
            let company = |index: &usize| {
                let address = self.strangers[*index].address;
                self.strangers.iter().filter(|other| other.address == address).count()
            };
            self.strangers.remove((0..MAX_STRANGERS).rev().max_by_key(company).unwrap_or(0));
        }
        self.strangers.push(Stranger {
            link,
            address,
            arrived: now,
            handshake: Some(Answer::Listening),
        });
    }

    pub(super) fn poll(&mut self, now: Duration) -> Vec<Outcome> {
        self.guesses.retain(|&(_, when)| now < when + GUESS_PAUSE);
        let mut outcomes = Vec::new();
        for mut stranger in std::mem::take(&mut self.strangers) {
            match self.advance(&mut stranger, now) {
                Ok(Some(first)) => outcomes.push(Outcome::Admitted(stranger.link, first)),
                Ok(None) if now < stranger.arrived + HANDSHAKE_TIME => {
                    stranger.link.flush();
                    self.strangers.push(stranger);
                }
                Err(cause @ (HandshakeError::WrongCode | HandshakeError::Version(_))) => {
                    // Another version is slowed too, so that it cannot fill a log.
                    self.guesses.push((stranger.address, now));
                    outcomes.push(Outcome::Refused(stranger.link, stranger.address, cause));
                }
                Ok(None) | Err(_) => {}
            }
        }
        outcomes
    }

    fn advance(
        &self,
        stranger: &mut Stranger,
        now: Duration,
    ) -> Result<Option<ToHost>, HandshakeError> {
        let holds_up = |&(address, when): &(IpAddr, Duration)| {
            address == stranger.address || now < when + ROOM_GUESS_PAUSE
        };
        let Some(handshake) = stranger.handshake.take() else {
            return Ok(stranger.link.receive()?.map(|(message, _)| message));
        };
        stranger.handshake = match self.guesses.iter().any(holds_up) {
            true => Some(handshake),
            false => handshake.advance(&mut stranger.link, &self.code)?,
        };
        Ok(None)
    }
}
