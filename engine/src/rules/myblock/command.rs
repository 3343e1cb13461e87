//! What the designer can be told to do, and how a record writes it.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::block::house_number;
use super::{BadValue, Footprint, Label, Scale, Size, split_word};

/// The most that fit on a block, since even a 1x1 house with its gap takes 2x2 of 9x9 cells.
pub(crate) const MAX_HOUSES: usize = 16;

/// One step of design, which one undo takes back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `add ROW COL ROWS COLS` builds a house.
    Add(Footprint),
    /// `fit ROW COL ROWS COLS, ROW COL ROWS COLS, ...` builds all of these houses, or none.
    Fit(Vec<Footprint>),
    /// `place N ROW COL ROWS COLS` moves, resizes or rotates a house.
    Place(u32, Footprint),
    /// `name N "TEXT"` names a house.
    Name(u32, Label),
    /// `remove N` removes a house.
    Remove(u32),
    /// `clear` makes the block vacant.
    Clear,
    /// `scale SIDE` sets the side of a cell, as in `2.5` for metres or `10 ft`.
    Scale(Scale),
    /// `title "TEXT"` names the plan.
    Title(Label),
    /// `finish` declares the design done, which ends the game.
    Finish,
    /// `resize RxC` changes the size of the block under its houses.
    Resize(Size),
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add(footprint) => write!(f, "add {footprint}"),
            Self::Fit(footprints) => {
                let each: Vec<String> = footprints.iter().map(Footprint::to_string).collect();
                write!(f, "fit {}", each.join(", "))
            }
            Self::Place(number, footprint) => write!(f, "place {number} {footprint}"),
            Self::Name(number, name) => write!(f, "name {number} {name}"),
            Self::Remove(number) => write!(f, "remove {number}"),
            Self::Clear => f.write_str("clear"),
            Self::Scale(scale) => write!(f, "scale {scale}"),
            Self::Title(title) => write!(f, "title {title}"),
            Self::Finish => f.write_str("finish"),
            Self::Resize(size) => write!(f, "resize {size}"),
        }
    }
}

impl FromStr for Command {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let (verb, rest) = split_word(text);
        let (number, detail) = split_word(rest);
        Ok(match verb.to_ascii_lowercase().as_str() {
            "add" => Self::Add(rest.parse()?),
            "fit" if rest.split(',').nth(MAX_HOUSES).is_some() => {
                return Err(BadValue::new(format!("a block holds at most {MAX_HOUSES} houses")));
            }
            "fit" => {
                Self::Fit(rest.split_terminator(',').map(str::parse).collect::<Result<_, _>>()?)
            }
            "place" => Self::Place(house_number(number)?, detail.parse()?),
            "name" => Self::Name(house_number(number)?, detail.parse()?),
            "remove" => Self::Remove(house_number(rest)?),
            "clear" if rest.is_empty() => Self::Clear,
            "scale" => Self::Scale(rest.parse()?),
            "resize" => Self::Resize(rest.parse()?),
            "title" => Self::Title(rest.parse()?),
            "finish" if rest.is_empty() => Self::Finish,
            _ => {
                let verbs = "add, fit, place, name, remove, clear, resize, scale, title or finish";
                return Err(BadValue::expected(verbs, text));
            }
        })
    }
}
