//! Every limit and time-out of the protocol. docs/party.md states them.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::session::{MAX_LEAD, Step};
use crate::sim::{TICKS_PER_SECOND, Tick};

/// The largest message, in bytes.
pub(super) const MAX_MESSAGE: usize = 16 << 10;
/// The largest WebSocket message, either way. A longer write is cut into several.
pub(crate) const MAX_SOCKET_MESSAGE: usize = 16 << 10;
/// The largest record header, which leaves room for the rest of its message.
pub(super) const MAX_HEADER: usize = 14 << 10;
/// The longest command, in bytes. A Survey move can name a hundred cells.
pub(super) const MAX_COMMAND: usize = 512;
/// The steps of one message, by [`Step::size`].
const MAX_BATCH: usize = 4 << 10;
/// The steps of a round, which is stopped there. Eight fast players would need over an hour.
pub(super) const MAX_ROUND: usize = 8 << 20;
/// Unsent bytes at which a peer is taken not to be reading.
pub(super) const MAX_BACKLOG: usize = 256 << 10;

pub(super) const MAX_GUESTS: usize = 16;
/// Players, watchers and CPUs.
pub(super) const MAX_PLAYERS: usize = 24;
/// The most people who share one connection.
pub(crate) const MAX_PEOPLE: usize = 4;
/// The players who have left whose wins are kept.
pub(super) const MAX_REMEMBERED: usize = 256;
/// Connections that have yet to finish the handshake.
pub(super) const MAX_PENDING: usize = 32;
/// The most games in a cup.
pub(crate) const MAX_CUP: usize = 8;
pub(crate) const CPU_LEVELS: RangeInclusive<u8> = 1..=5;
pub(crate) const MAX_HANDICAP: u8 = 90;

/// The time allowed from connecting to being let in.
pub(super) const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
/// After a wrong code, no other is judged for this long from the same address.
pub(super) const GUESS_PAUSE: Duration = Duration::from_secs(1);
/// The same, from any address.
pub(super) const ROOM_GUESS_PAUSE: Duration = Duration::from_millis(100);
/// A guest who shows no sign of reading for this long is dropped.
pub(super) const GUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// A guest who hears nothing for this long connects again.
pub(super) const HOST_TIMEOUT: Duration = Duration::from_secs(5);
/// How long the seat of a dropped guest is kept.
pub(super) const RECONNECT_TIME: Duration = Duration::from_secs(30);

/// Once two are ready, how long a room with no host waits for the others.
pub(super) const START_COUNTDOWN: Duration = Duration::from_secs(20);
/// Once two are ready, how long a room waits for a host who touches nothing.
pub(super) const HOST_IDLE_TIME: Duration = Duration::from_secs(60);
/// The seconds for which a round waits for a move, unless the room is told otherwise.
pub(crate) const MOVE_CLOCK: u16 = 60;

/// The host sends play this often: every second tick, whatever the jitter of the loop.
pub(super) const SEND_INTERVAL: Duration = Duration::from_millis(28);
/// A guest sends it every third tick, since headers are most of a packet.
pub(super) const REPORT_INTERVAL: Duration = Duration::from_millis(44);
/// How long the host waits for a player's commands before it confirms a tick without them. TCP
/// takes up to 1.2 seconds to mend a packet that is lost twice.
pub(super) const DEADLINE: Tick = TICKS_PER_SECOND * 3 / 2;
const _: () = assert!(DEADLINE < MAX_LEAD, "one late player would stall the others");

/// A rate with room for bursts: a token bucket.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rate {
    /// The time that one unit takes to come back.
    cost: Duration,
    burst: Duration,
    /// When everything that was spent will have come back.
    restored_at: Duration,
}

impl Rate {
    /// A guest's rates. Each allows for ten seconds' worth at once, as after a gap.
    pub(super) const MESSAGES: Self = Self::per_second(200);
    pub(super) const COMMANDS: Self = Self::per_second(200);
    pub(super) const BYTES: Self = Self::per_second(16 << 10);
    /// A host's, since each round leaves a replay on its guests' disks.
    pub(super) const ROUNDS: Self = Self::new(Duration::from_secs(2), Duration::from_secs(20));

    const fn per_second(units: u64) -> Self {
        Self::new(Duration::from_nanos(1_000_000_000 / units), Duration::from_secs(10))
    }

    const fn new(cost: Duration, burst: Duration) -> Self {
        Self { cost, burst, restored_at: Duration::ZERO }
    }

    /// Spends some units, and tells whether that keeps within the rate.
    pub(super) fn allows(&mut self, units: usize, now: Duration) -> bool {
        self.restored_at = self.restored_at.max(now) + self.cost * units as u32;
        self.restored_at <= now + self.burst
    }
}

/// As many of the first steps as one message takes.
pub(super) fn batch<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Vec<Step> {
    let mut size = 0;
    let fits = |step: &&Step| {
        size += step.size();
        size <= MAX_BATCH
    };
    steps.into_iter().take_while(fits).cloned().collect()
}

/// The whole ticks from `start` to `now`, both in milliseconds. It is negative before the start.
pub(super) fn ticks_between(start: u64, now: u64) -> i64 {
    let millis = i128::from(now) - i128::from(start);
    (millis * i128::from(TICKS_PER_SECOND)).div_euclid(1000) as i64
}

pub(super) fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}
