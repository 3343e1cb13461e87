//! Who is let in, who comes back, and who is kept out.

use std::time::Duration;

use super::{Phase, Room};
use crate::net::Code;
use crate::net::host::acceptor::Credentials;
use crate::net::host::members::is_valid_group;
use crate::net::limits::{MAX_REMEMBERED, RECONNECT_TIME};
use crate::net::wire::{CloseReason, Hello, Notice, PublicKey, Role, Violation};

/// Who may come in without the code, and who may not come in at all.
#[derive(Default)]
pub(super) struct Access {
    /// The guests who have been in the room under its present code, the latest last.
    pub(super) invited: Vec<PublicKey>,
    pub(super) removed: Vec<PublicKey>,
    /// Those who have not been back since the room was reopened, and may still be reconnecting.
    pub(super) awaited: Vec<PublicKey>,
    /// The code, if a removal has changed it since the server last asked.
    new_code: Option<Code>,
}

impl Access {
    fn invite(&mut self, guest: PublicKey) {
        self.invited.retain(|&key| key != guest);
        self.invited.push(guest);
        self.invited.drain(..self.invited.len().saturating_sub(MAX_REMEMBERED));
    }
}

impl Room {
    pub(in crate::net::host) fn admit(
        &mut self,
        Credentials { key, has_code, .. }: Credentials,
        hello: &Hello,
    ) -> Result<(), CloseReason> {
        let is_member = self.members.guest(key).is_some();
        if self.access.removed.contains(&key) {
            return Err(CloseReason::Removed);
        } else if !is_member && hello.is_reconnect && !self.access.awaited.contains(&key) {
            return Err(CloseReason::SeatExpired);
        } else if !(is_member || has_code || self.access.invited.contains(&key)) {
            return Err(CloseReason::CodeChanged);
        }
        if is_member { self.welcome_back(key, hello) } else { self.add_guest(key, hello) }?;
        self.access.invite(key);
        self.access.awaited.retain(|&other| other != key);
        Ok(())
    }

    /// The round that a program which has just started is sent first.
    fn first_round(&mut self) -> u32 {
        self.next_round - u32::from(self.running().is_some())
    }

    fn add_guest(&mut self, key: PublicKey, hello: &Hello) -> Result<(), CloseReason> {
        if matches!(self.phase, Phase::Finished { .. }) {
            return Err(CloseReason::Closed);
        }
        // A latecomer is busy watching, and a room with a number of players asks nobody.
        let is_ready = self.is_in_match() || self.options.players.is_some();
        let first_round = self.first_round();
        let member = self.members.add_guest(key, &hello.names, hello.role, first_round)?;
        member.is_host = self.options.host == Some(key);
        member.is_ready = is_ready || matches!(hello.role, Role::Cpu(_));
        self.announce(Notice::Joined(self.members.name_of(key)));
        Ok(())
    }

    /// The guest keeps their seats, whether or not their lost connection has been noticed.
    fn welcome_back(&mut self, key: PublicKey, hello: &Hello) -> Result<(), CloseReason> {
        let first_round = self.first_round();
        let Some(member) = self.members.guest_mut(key) else { return Ok(()) };
        let is_same_kind = member.role.cpu_level().is_some() == hello.role.cpu_level().is_some();
        if !is_same_kind || !is_valid_group(hello.role, &hello.names) {
            return Err(CloseReason::Dropped(Violation::Malformed));
        }
        let was_away = member.away_since.take().is_some();
        if !hello.is_reconnect {
            member.role = hello.role;
            (member.first_round, member.needs_round) = (first_round, first_round);
            self.members.name_people(key, &hello.names, hello.role.cpu_level());
            if hello.role == Role::Watcher {
                self.withdraw(key);
            }
        }
        if was_away || !hello.is_reconnect {
            self.announce(Notice::Back(self.members.name_of(key)));
        }
        Ok(())
    }

    /// A guest's connection has dropped. Their seats are kept for a while.
    pub(in crate::net::host) fn mark_away(&mut self, guest: PublicKey, now: Duration) {
        if let Some(member) = self.members.guest_mut(guest) {
            (member.away_since, member.delay) = (Some(now), None);
            self.announce(Notice::Away(self.members.name_of(guest)));
        }
    }

    pub(super) fn expire_seats(&mut self, now: Duration) {
        let is_overdue = |since: Duration| now >= since + RECONNECT_TIME;
        while let Some(member) = self
            .members
            .guests
            .iter()
            .find(|it| !it.is_host && it.away_since.is_some_and(is_overdue))
        {
            self.disconnect(member.key, CloseReason::SeatExpired);
        }
    }

    /// Takes a guest out of the room. Their seats resign.
    pub(in crate::net::host) fn disconnect(&mut self, guest: PublicKey, reason: CloseReason) {
        if self.members.guest(guest).is_none() {
            return;
        }
        let name = self.members.name_of(guest);
        self.announce(match reason {
            CloseReason::Removed => Notice::Removed(name),
            CloseReason::Dropped(violation) => Notice::Dropped(name, violation),
            _ => Notice::Left(name),
        });
        self.withdraw(guest);
        self.members.remove_guest(guest);
        self.disconnects.push((guest, reason));
    }

    /// Takes a guest out for good. They could come back under another key, so the code changes,
    /// and only those who are inside can still return without it.
    pub(super) fn remove_guest(&mut self, guest: PublicKey) {
        self.disconnect(guest, CloseReason::Removed);
        self.access.removed.push(guest);
        self.access.invited = self.members.guests.iter().map(|member| member.key).collect();
        let random = self.options.key.derive(&(self.access.removed.len() as u64).to_le_bytes());
        self.options.code = Code::from_random(random);
        self.access.new_code = Some(self.options.code.clone());
    }

    pub(in crate::net::host) fn take_new_code(&mut self) -> Option<Code> {
        self.access.new_code.take()
    }
}
