//! What a record needs of a game's options.

use std::fmt::Debug;

use super::{BadValue, Header, LineError, strip_comment};

/// A game's options, as written in a record's header.
pub trait Config: Clone + Debug + Default + PartialEq + Send + 'static {
    /// Every header key that the game knows, in lower case.
    const KEYS: &'static [&'static str];

    /// A header line without its comment. `above` is the line before it.
    ///
    /// A game that draws boards with `#` overrides this, to tell its drawings from comments.
    fn strip_comment<'a>(line: &'a str, _above: &str) -> Result<&'a str, BadValue> {
        Ok(strip_comment(line))
    }

    /// Reads the options. A missing key takes its default.
    fn from_header(header: &Header<'_>) -> Result<Self, LineError>;

    /// Every key that affects play, with its value on one line.
    fn to_header(&self) -> Vec<(&'static str, String)>;

    /// How many players take part.
    fn seats(&self) -> u8;

    /// Makes options that were read from an old record follow today's rules.
    ///
    /// Most games' rules are the same in every version.
    fn upgrade(&mut self) {}
}
