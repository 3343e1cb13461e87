//! The options of a race.

use super::Raced;
use crate::sim::{BadValue, Config, Header, LineError, MAX_SEATS, MAX_TICKS, Tick, Version};

const OWN_KEYS: [&str; 3] = ["racers", "deal", "to-beat"];

#[derive(Clone, Debug, PartialEq)]
pub struct RaceConfig<R: Raced> {
    /// The options of each racer's game.
    pub game: R::Config,
    pub racers: u8,
    /// The seed of the boards, if it must outlast a restart. Otherwise it is the race's own.
    pub deal: Option<u64>,
    /// The time of an earlier run on this deal.
    pub to_beat: Option<Tick>,
}

/// A game's header keys and then the race's. `N` is three more than the game has.
pub(crate) const fn race_keys<const N: usize>(game: &[&'static str]) -> [&'static str; N] {
    let mut keys = [""; N];
    let (theirs, ours) = keys.split_at_mut(game.len());
    theirs.copy_from_slice(game);
    ours.copy_from_slice(&OWN_KEYS);
    keys
}

impl<R: Raced> RaceConfig<R> {
    pub fn new(game: R::Config, racers: u8) -> Self {
        Self { game, racers, deal: None, to_beat: None }
    }
}

impl<R: Raced> Default for RaceConfig<R> {
    fn default() -> Self {
        Self::new(R::Config::default(), 1)
    }
}

impl<R: Raced> Config for RaceConfig<R> {
    const KEYS: &'static [&'static str] = R::RACE_KEYS;

    fn strip_comment<'a>(line: &'a str, above: &str) -> Result<&'a str, BadValue> {
        R::Config::strip_comment(line, above)
    }

    fn from_header(header: &Header<'_>) -> Result<Self, LineError> {
        if header.version < Version::Two {
            return Err(
                header.reject("game", "a race needs \"blockparty record 2\" on the first line")
            );
        }
        let game = R::Config::from_header(header)?;
        R::check(&game).map_err(|(key, cause)| header.reject(key, cause))?;
        let (racers, to_beat) = (header.get("racers")?.unwrap_or(1), header.get("to-beat")?);
        if !(1..=MAX_SEATS as u8).contains(&racers) {
            Err(header.reject("racers", format_args!("a race has 1 to {MAX_SEATS} racers")))
        } else if to_beat.is_some_and(|time: Tick| time > MAX_TICKS || racers > 1) {
            Err(header.reject("to-beat", "it is a time in ticks, for someone who races alone"))
        } else {
            Ok(Self { game, racers, deal: header.get("deal")?, to_beat })
        }
    }

    fn to_header(&self) -> Vec<(&'static str, String)> {
        let mut lines = vec![("racers", self.racers.to_string())];
        lines.extend(self.deal.map(|seed| ("deal", seed.to_string())));
        lines.extend(self.to_beat.map(|time| ("to-beat", time.to_string())));
        lines.extend(self.game.to_header());
        lines
    }

    fn seats(&self) -> u8 {
        self.racers
    }

    fn upgrade(&mut self) {
        self.game.upgrade();
    }
}
