//! A game that is set up by a record's header and played by a line of words.

use blockparty::rules::tetris::{Clear, Command, EventKind, Player, Refusal, Tetris};
use blockparty::sim::{Record, Rules, Seat, Timeline, Version};

pub struct Game {
    pub state: Tetris,
    /// Everything that has happened, in either well.
    pub events: Vec<EventKind>,
}

/// `header` has `;` between its lines.
pub fn record(header: &str) -> Result<Record<Tetris>, String> {
    record_in(Version::LATEST as u8, header)
}

pub fn record_in(version: u8, header: &str) -> Result<Record<Tetris>, String> {
    let text = format!("blockparty record {version}\ngame tetris\n{}\n", header.replace(';', "\n"));
    text.parse::<Record<Tetris>>().map_err(|error| error.to_string())
}

impl Game {
    /// Under today's rules.
    pub fn new(header: &str) -> Self {
        Self::in_version(Version::LATEST as u8, header)
    }

    pub fn in_version(version: u8, header: &str) -> Self {
        let record = record_in(version, header).unwrap();
        Self { state: Tetris::start(record.config(), record.seed()), events: Vec::new() }
    }

    pub fn try_as(&mut self, seat: u8, command: &str) -> Result<(), Refusal> {
        let (command, mut events) = (command.parse::<Command>().unwrap(), Vec::new());
        let outcome = self.state.apply(Seat(seat), &command, &mut events);
        self.events.extend(events.iter().map(|event| event.kind));
        outcome
    }

    /// Each word is a command, a number of ticks to wait, or `left`, `right` or `soft` for a
    /// tap. `word*N` repeats it.
    pub fn play_as(&mut self, seat: u8, script: &str) -> &mut Self {
        for word in script.split_whitespace() {
            let (word, times) = word.split_once('*').unwrap_or((word, "1"));
            for _ in 0..times.parse().unwrap() {
                if let Ok(ticks) = word.parse() {
                    self.wait(ticks);
                } else if ["left", "right", "soft"].contains(&word) {
                    self.play_as(seat, &format!("+{word} -{word}"));
                } else {
                    self.try_as(seat, word).unwrap_or_else(|cause| panic!("{word}: {cause}"));
                }
            }
        }
        self
    }

    pub fn play(&mut self, script: &str) -> &mut Self {
        self.play_as(0, script)
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        let mut events = Vec::new();
        (0..ticks).for_each(|_| self.state.tick(&mut events));
        self.events.extend(events.iter().map(|event| event.kind));
        self
    }

    pub fn player(&self) -> &Player {
        self.state.player(Seat(0))
    }

    /// The bottom left of the piece in play.
    pub fn corner(&self) -> (i8, i8) {
        self.player().falling().map(|falling| (falling.pose.x, falling.pose.y)).unwrap()
    }

    pub fn piece(&self) -> Option<&str> {
        self.player().falling().map(|falling| self.player().pieces()[falling.id].name())
    }

    pub fn board(&self) -> String {
        self.player().board().to_string()
    }

    pub fn placed(&self) -> u32 {
        self.player().stats().pieces
    }

    /// What the latest lock did and scored.
    pub fn last_lock(&self) -> (Clear, u64) {
        let locks = self.events.iter().rev().find_map(|kind| match *kind {
            EventKind::Locked { clear, points, .. } => Some((clear, points)),
            _ => None,
        });
        locks.unwrap()
    }
}

/// Quits the arcade, and gives the only game in a folder such as `saves`.
pub fn kept_game(player: &mut crate::support::Player, folder: &str) -> Timeline<Tetris> {
    Timeline::load(player.only_record(folder).parse().unwrap()).unwrap()
}

/// A game's commands, as words with spaces between them.
pub fn words(game: &Timeline<Tetris>) -> String {
    game.entries().iter().map(|entry| entry.command.to_string()).collect::<Vec<_>>().join(" ")
}

/// `count` copies of a row, as a board.
pub fn rows(row: &str, count: usize) -> String {
    vec![row; count].join("/")
}

/// A small generator, so that property tests are the same on every run.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
