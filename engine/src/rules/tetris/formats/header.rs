//! A game's options as the header of a record.

use super::board_line;
use crate::rules::tetris::{Config, Fumen, Handling, Mode, Piece, PieceSet, Revision, options};
use crate::sim::{
    self, BadValue, Configurable, Header, LineError, Seat, Version, quote, unquote, with_keys,
};

impl Config {
    /// A fumen that has only pieces gives an empty well under the old rule. That is kept for
    /// a game that was played in it, and corrected for a record that is only a position.
    fn correct_old_fumen(&mut self, header: &Header<'_>) {
        let text = header.get::<String>(options::BOARD.key).ok().flatten();
        let old = text.filter(|_| !self.has(Revision::WholeFumen));
        let whole = old.and_then(|text| text.parse::<Fumen>().ok()?.position(None).ok());
        let Some(page) = whole.filter(|page| page.stack != self.board) else { return };
        if !header.has_play {
            self.board = page.stack;
        } else {
            let text = "the well is empty, since version 1 takes the fumen's first field; with \
                \"blockparty record 2\" on the first line it is the position after the last piece";
            header.remark(options::BOARD.key, text);
        }
    }

    fn read_pieces(header: &Header<'_>) -> Result<PieceSet, LineError> {
        let name = header.get::<String>("pieces")?.map(|name| unquote(&name));
        let name = name.transpose().map_err(|cause| header.reject("pieces", cause))?;
        match (name, header.all::<Piece>("piece")?) {
            (None, pieces) if pieces.is_empty() => Ok(PieceSet::standard()),
            (Some(name), pieces) if pieces.is_empty() => {
                let shipped = PieceSet::shipped().into_iter().find(|set| set.is_named(&name));
                let cause = "a set that does not come with the game needs its \"piece\" lines";
                shipped.ok_or_else(|| header.reject("pieces", cause))
            }
            (name, pieces) => PieceSet::new(name.as_deref().unwrap_or("custom"), pieces)
                .map_err(|cause| header.reject("piece", cause)),
        }
    }

    fn read_handling(&mut self, header: &Header<'_>) -> Result<(), LineError> {
        for option in Handling::OPTIONS {
            let Some(text) = header.get::<String>(option.key)? else { continue };
            let reject = |cause: BadValue| header.reject(option.key, cause);
            // A comma here is a decimal one, and does not separate the seats.
            let text = text.replace(',', ".");
            for (seat, word) in self.per_seat(&text).map_err(reject)? {
                let mut handling = self.handling(seat);
                option.apply(&mut handling, word).map_err(reject)?;
                self.set_handling(seat, handling);
            }
        }
        Ok(())
    }

    fn handling_lines(&self) -> impl Iterator<Item = (&'static str, String)> {
        Handling::OPTIONS.iter().filter_map(|option| {
            let value = |seat: Seat| (option.get)(&self.handling(seat));
            Seat::first(self.players).find_map(value)?;
            let mut values = self.seat_values(|seat| value(seat).unwrap_or_else(|| "0".to_owned()));
            if values.iter().all(|value| *value == values[0]) {
                values.truncate(1);
            }
            Some((option.key, values.join(" ")))
        })
    }
}

impl sim::Config for Config {
    const KEYS: &'static [&'static str] = &{
        const GAME: usize = Config::OPTIONS.len();
        let mut keys = [""; GAME + Handling::OPTIONS.len() + 2];
        (keys[0], keys[1]) = ("pieces", "piece");
        with_keys(with_keys(keys, 2, Config::OPTIONS), 2 + GAME, Handling::OPTIONS)
    };

    fn strip_comment<'a>(line: &'a str, above: &str) -> Result<&'a str, BadValue> {
        board_line::strip_comment(line, above)
    }

    fn from_header(header: &Header<'_>) -> Result<Self, LineError> {
        let pieces = Self::read_pieces(header)?;
        let mut config = Self { pieces, version: header.version, ..Self::default() };
        for key in options::NEW_IN_VERSION_2 {
            if !config.has(Revision::MoreOptions) && header.get::<String>(key)?.is_some() {
                return Err(
                    header.reject(key, "it needs \"blockparty record 2\" on the first line")
                );
            }
        }
        config.read_options(header, !config.has(Revision::StrictHeader))?;
        config.check_page().map_err(|cause| header.reject(options::PAGE.key, cause))?;
        config.read_handling(header)?;
        config.correct_old_fumen(header);
        Ok(config)
    }

    fn to_header(&self) -> Vec<(&'static str, String)> {
        let mut lines = self.write_options();
        if self.pieces.is_standard() {
            lines.push(("pieces", self.pieces.name().to_owned()));
        } else {
            lines.push(("pieces", quote(self.pieces.name())));
            lines.extend(self.pieces.pieces().iter().map(|piece| ("piece", piece.to_string())));
        }
        lines.extend(self.handling_lines());
        lines
    }

    fn seats(&self) -> u8 {
        if self.mode == Mode::Versus { self.players } else { 1 }
    }

    fn upgrade(&mut self) {
        self.version = Version::LATEST;
        // Version 1 let a Sprint or Dig have 0 rows, and played it as 1.
        self.lines = self.goal().unwrap_or(self.lines);
    }
}
