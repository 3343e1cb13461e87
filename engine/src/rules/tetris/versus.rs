//! What joins the wells of Versus: targets, the delivery of attacks, and placings.

use std::cmp::Reverse;

use super::target::STRATEGIES;
use super::{Event, EventKind, Outcome, Refusal, Revision, Target, Tetris};
use crate::sim::{MAX_SEATS, Order, Seat, Teams, Tick};

/// One player's attacks and target.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct VersusState {
    pub(super) target: Target,
    /// Attack that has yet to be delivered.
    pub(super) outgoing: u8,
    /// The hundredths of a row that the handicap has left over from earlier attacks.
    remainder: u8,
    last_target: Option<Seat>,
    last_attacker: Option<Seat>,
    /// When the player went out. It is set as a tick passes, so that a tick's losers tie.
    pub(super) out_at: Option<Tick>,
}

impl VersusState {
    pub(super) fn aiming(target: Target) -> Self {
        Self { target, ..Self::default() }
    }

    /// What is left of an attack under a handicap.
    pub(super) fn weaken(&mut self, attack: u8, handicap: u8) -> u8 {
        let hundredths = u16::from(attack) * u16::from(100 - handicap) + u16::from(self.remainder);
        self.remainder = (hundredths % 100) as u8;
        (hundredths / 100) as u8
    }
}

#[doc(hidden)]
impl Tetris {
    fn teams(&self) -> Teams {
        self.config().teams
    }

    fn seat_count(&self) -> u8 {
        self.players.len() as u8
    }

    /// A seat's opponents, team by team from the team after its own.
    ///
    /// The order goes by teams and not by seats, so that where a team sits decides nothing.
    fn opponents(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone + use<> {
        let teams = self.teams();
        let all = teams.in_order(self.seat_count());
        let later = all.clone().skip_while(move |&other| other != seat);
        let earlier = all.take_while(move |&other| other != seat);
        later.chain(earlier).filter(move |&other| !teams.are_allies(seat, other))
    }

    /// The seat that a seat's next attack would go to, if any opponent is still in.
    ///
    /// # Panics
    /// If the game has no such seat.
    pub fn target_of(&self, attacker: Seat) -> Option<Seat> {
        let (versus, opponents) = (&self.player(attacker).versus, self.opponents(attacker));
        // Team-mates start on different opponents.
        let first = match opponents.clone().position(|seat| Some(seat) == versus.last_target) {
            Some(last) => last + 1,
            None => self.teams().allies(attacker).iter().filter(|&ally| ally < attacker).count(),
        };
        let in_turn = opponents.clone().cycle().skip(first).take(opponents.count());
        let opponents = in_turn.filter(|&seat| !self.player(seat).is_out());
        opponents.min_by_key(|&seat| {
            let player = self.player(seat);
            Reverse(match versus.target {
                Target::Spread => (0, 0),
                Target::Revenge => (u8::from(versus.last_attacker == Some(seat)), 0),
                Target::Weakest => (player.board().height() as u8 + player.incoming(), 0),
                Target::Leader => (self.config().wins(seat), player.stats().attack),
                Target::Seat(chosen) => (u8::from(chosen == seat), 0),
            })
        })
    }

    /// When the last of a seat's team went out, given when each player did.
    fn team_out_at(&self, seat: Seat, out_at: impl Fn(Seat) -> Option<Tick>) -> Option<Tick> {
        let mut team = self.teams().allies(seat).iter().map(out_at);
        team.try_fold(0, |latest: Tick, tick| Some(latest.max(tick?)))
    }

    /// A seat's place in a round of Versus, from 1, once it is settled.
    ///
    /// A team shares its place, and places count teams. Those who go out in the same tick share
    /// the better place.
    pub fn place_of(&self, seat: Seat) -> Option<u8> {
        self.players.get(seat.index()).filter(|_| self.players.len() > 1)?;
        let out_at = |seat: Seat| self.team_out_at(seat, |it| self.player(it).versus.out_at);
        let lasted = |seat: Seat| Reverse(out_at(seat).unwrap_or(Tick::MAX));
        (out_at(seat).is_some() || self.outcome().is_some())
            .then(|| self.teams().place(self.seat_count(), seat, lasted))
    }

    /// A seat's place in the match once this round is over: by rounds won, and then by this round.
    pub fn match_place_of(&self, seat: Seat) -> Option<u8> {
        self.outcome().and(self.place_of(seat))?;
        let key = |seat: Seat| (Reverse(self.wins_of(seat)), self.place_of(seat));
        Some(self.teams().place(self.seat_count(), seat, key))
    }

    /// The ticks for which a seat has been in the game.
    pub fn time_of(&self, seat: Seat) -> Tick {
        self.player(seat).versus.out_at.unwrap_or(self.elapsed())
    }

    /// Sets a seat's target, or with `None` steps through the strategies and then the opponents.
    pub(super) fn aim(
        &mut self,
        seat: Seat,
        target: Option<Target>,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let is_opponent = |other: Seat| self.opponents(seat).any(|it| it == other);
        let target = match target {
            _ if self.players().len() < 3 => return Err(Refusal::NoChoiceOfTarget),
            Some(Target::Seat(other)) if !is_opponent(other) => return Err(Refusal::NotAnOpponent),
            Some(target) => target,
            None => self.next_target(seat),
        };
        let player = &mut self.players[seat.index()];
        player.versus.target = target;
        player.emit(events, EventKind::Targeted(target));
        Ok(())
    }

    fn next_target(&self, seat: Seat) -> Target {
        let strategies = STRATEGIES.into_iter().map(|(_, target)| target);
        let all = strategies.chain(self.teams().in_order(self.seat_count()).map(Target::Seat));
        let mut later = all.skip_while(|&it| it != self.player(seat).target()).skip(1);
        // `out_at` and not `is_out`, which would depend on the order of this tick's commands.
        let is_in = |other: Seat| {
            !self.teams().are_allies(seat, other) && self.player(other).versus.out_at.is_none()
        };
        later.find(|it| !matches!(*it, Target::Seat(other) if !is_in(other))).unwrap_or_default()
    }

    pub(super) fn deliver_attacks(&mut self, events: &mut Vec<Event>) {
        // Every target is chosen before any attack lands, so that no seat has the first move.
        let mut attacks = [None; MAX_SEATS];
        for seat in self.seats() {
            let rows = std::mem::take(&mut self.players[seat.index()].versus.outgoing);
            attacks[seat.index()] = self.target_of(seat).filter(|_| rows > 0).map(|it| (it, rows));
        }
        let is_fair = self.config().has(Revision::FairTick);
        let due = self.elapsed() + self.config().garbage_delay;
        // Attacks on one well land in the order of its opponents, so that no team is always first.
        // Without teams they land by seat, as stored games need.
        let mut order: [usize; MAX_SEATS] = std::array::from_fn(|by| by);
        if !self.teams().is_empty() {
            order.order_by_key(|&by| {
                let (target, _) = attacks[by]?;
                self.opponents(target).position(|seat| seat.index() == by)
            });
        }
        for by in order.map(|by| Seat(by as u8)) {
            let Some((target, rows)) = attacks[by.index()] else { continue };
            self.players[by.index()].versus.last_target = Some(target);
            // Attacks that cross cancel, as they would if either had come a tick sooner.
            let answer = attacks[target.index()].filter(|&(back, _)| is_fair && back == by);
            let rows = rows.saturating_sub(answer.map_or(0, |(_, rows)| rows));
            if rows > 0 {
                let player = &mut self.players[target.index()];
                player.garbage.receive(rows, due);
                player.versus.last_attacker = Some(by);
                if is_fair {
                    player.emit(events, EventKind::Attacked { by, rows });
                }
            }
        }
    }

    /// Notes the time of each player who has just gone out.
    pub(super) fn eliminate(&mut self, events: &mut Vec<Event>) {
        let (now, has_many) = (self.elapsed(), self.players.len() > 2);
        for player in self.players.iter_mut().filter(|player| player.is_out()) {
            if player.versus.out_at.is_none() {
                player.versus.out_at = Some(now);
                if has_many {
                    player.emit(events, EventKind::Eliminated);
                }
            }
        }
    }

    /// How the round stands at tick `now`.
    ///
    /// The last player or team plays on for the garbage delay, so that late news of the win takes back
    /// none of their moves.
    pub(super) fn judge_round(&self, now: Tick) -> Option<Outcome> {
        // Most ticks end here.
        self.players.iter().find(|player| player.is_out())?;
        let player_out_at = |seat: Seat| {
            let player = self.player(seat);
            player.is_out().then(|| player.versus.out_at.unwrap_or(now))
        };
        let out_at = |seat: Seat| self.team_out_at(seat, player_out_at);
        let sides = self.teams().sides(self.seat_count());
        let last_out = sides.clone().filter_map(out_at).max()?;
        let only = |time: Option<Tick>| {
            let mut seats = sides.clone().filter(|&seat| out_at(seat) == time);
            seats.next().filter(|_| seats.next().is_none())
        };
        if sides.clone().all(|seat| out_at(seat).is_some()) {
            return Some(only(Some(last_out)).map_or(Outcome::Draw, Outcome::Won));
        }
        only(None).filter(|_| now >= last_out + self.config().garbage_delay).map(Outcome::Won)
    }
}
