//! What guests ask of a room, and what its host orders.

use std::time::Duration;

use super::{Phase, Room};
use crate::net::Choice;
use crate::net::host::members::{GuestId, Player};
use crate::net::limits::{CPU_LEVELS, MAX_HANDICAP, MAX_PEOPLE};
use crate::net::wire::{Bye, Fault, Notice, Order, PlayerId, Role, ToHost};

impl Room {
    pub(in crate::net::host) fn handle(
        &mut self,
        guest: GuestId,
        message: ToHost,
        now: Duration,
    ) -> Result<(), Fault> {
        let Some(member) = self.members.guest_mut(guest) else { return Ok(()) };
        let is_person = !matches!(member.role, Role::Cpu(_));
        match message {
            ToHost::Hello { .. } => return Err(Fault::Garbled),
            ToHost::Ping { delay, has, .. } => {
                member.delay = delay;
                let next = has.map(|has| has.round.saturating_add(has.is_finished.into()));
                member.needs_round = member.needs_round.max(next.unwrap_or(0));
            }
            ToHost::Play { round, steps, reached } => {
                if let Some(round) = self.running().filter(|running| running.id == round) {
                    round.submit(Some(guest), steps, reached, now)?;
                }
            }
            ToHost::Ready(is_ready) => member.is_ready = is_ready,
            ToHost::Watch(watches) if is_person => {
                member.role = if watches { Role::Watcher } else { Role::Player };
            }
            ToHost::People(names) if !(1..=MAX_PEOPLE).contains(&names.len()) => {
                return Err(Fault::Garbled);
            }
            ToHost::People(names) if is_person => {
                let is_seated = |it: &Player| it.guest == Some(guest) && it.wins.is_some();
                if !self.members.players.iter().any(is_seated) {
                    self.members.set_people(guest, &names);
                }
            }
            ToHost::Watch(_) | ToHost::People(_) => {}
            ToHost::Withdraw => {
                member.is_ready = false;
                self.withdraw(guest);
            }
            ToHost::Drifted { round } => {
                member.is_ready = false;
                // Each round is reported once, and only by a guest who was sent it.
                if (member.unreported_round..self.next_round).contains(&round) {
                    member.unreported_round = round + 1;
                    self.announce(Notice::Drifted(self.members.name_of(guest)));
                    self.withdraw(guest);
                }
            }
            ToHost::Order(order) if member.is_host => self.obey(guest, order, now)?,
            ToHost::Order(_) => return Err(Fault::NotHost),
            ToHost::Leave => self.put_out(guest, Bye::Closed),
        }
        Ok(())
    }

    fn obey(&mut self, host: GuestId, order: Order, now: Duration) -> Result<(), Fault> {
        let is_in_lobby = matches!(self.phase, Phase::Lobby { .. });
        match order {
            Order::AddCpu { level } | Order::SetLevel { level, .. }
                if !CPU_LEVELS.contains(&level) =>
            {
                return Err(Fault::Garbled);
            }
            Order::Choose { kind, header } if is_in_lobby => {
                self.options.choice = Choice::new(kind, header).map_err(|_| Fault::Garbled)?;
            }
            Order::Start if is_in_lobby => {
                self.members.guest_mut(host).into_iter().for_each(|it| it.is_ready = true);
                self.start_round(0, now);
            }
            Order::Choose { .. } | Order::Start => {}
            Order::AddCpu { level } => self.members.add_cpu(level),
            Order::SetLevel { player, level } => {
                let cpu = self.members.player_mut(player).filter(|it| it.guest.is_none());
                cpu.into_iter().for_each(|player| player.cpu = Some(level));
            }
            Order::SetHandicap { player, percent } => {
                let player = self.members.player_mut(player);
                player.into_iter().for_each(|it| it.handicap = percent.min(MAX_HANDICAP));
            }
            Order::Remove(player) => self.remove(host, player),
            Order::StopMatch => self.stop_match(now),
        }
        Ok(())
    }

    /// Takes out a CPU, or a guest with everyone at their screen.
    fn remove(&mut self, host: GuestId, id: PlayerId) {
        match self.members.player_mut(id).map(|player| player.guest) {
            Some(Some(guest)) if guest != host => self.put_out(guest, Bye::Removed),
            Some(None) => {
                self.members.players.retain(|player| player.id != id);
                self.running().into_iter().for_each(|it| it.withdraw(|place| place.player == id));
            }
            _ => {}
        }
    }
}
