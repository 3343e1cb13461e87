//! The designer: a plan that changes by commands.

use std::str::FromStr;

use super::block::house_number;
use super::{
    BadValue, Command, EditError, Footprint, House, MyBlock, Plan, Size, Units, split_word,
};
use crate::sim::{Config, Digest, Header, LineError, Rules, Seat};

/// What a command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The house with this number was built.
    Built(u32),
    /// The house with this number was moved or resized from this footprint.
    Placed(u32, Footprint),
    /// The house with this number, which stood here, was removed.
    Removed(u32, Footprint),
    /// The block was cleared, after a `Removed` for each house.
    Cleared,
    /// The design is done.
    Finished,
    /// The block has another size.
    Resized,
}

/// A plan being worked on. Its configuration is the plan that it starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Designer {
    plan: Plan,
    moves: u32,
    finished: bool,
}

impl Designer {
    /// The plan as it stands.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The plan's block.
    pub fn block(&self) -> &MyBlock {
        &self.plan.block
    }
}

impl Rules for Designer {
    const NAME: &'static str = "myblock";
    const REAL_TIME: bool = false;

    type Config = Plan;
    type Command = Command;
    type Event = Event;
    type Refusal = EditError;

    fn start(plan: &Plan, _seed: u64) -> Self {
        Self { plan: plan.clone(), moves: 0, finished: false }
    }

    fn apply(
        &mut self,
        _seat: Seat,
        command: &Command,
        events: &mut Vec<Event>,
    ) -> Result<(), EditError> {
        let block = &mut self.plan.block;
        let removed = |house: &House| Event::Removed(house.number, house.footprint);
        match command {
            Command::Add(footprint) => events.push(Event::Built(block.build(*footprint)?)),
            Command::Fit(footprints) => {
                let mut trial = block.clone();
                let built = footprints.iter().map(|&place| trial.build(place).map(Event::Built));
                events.extend(built.collect::<Result<Vec<Event>, _>>()?);
                *block = trial;
            }
            Command::Place(number, footprint) => {
                let from = block.house(*number).map(|house| house.footprint);
                block.place_house(*number, *footprint)?;
                events.extend(from.map(|from| Event::Placed(*number, from)));
            }
            Command::Name(number, name) => block.name_house(*number, name.clone())?,
            Command::Remove(number) => events.push(removed(&block.remove_house(*number)?)),
            Command::Clear => {
                events.extend(block.houses().iter().map(removed).chain([Event::Cleared]));
                block.clear_block();
            }
            Command::Scale(scale) => self.plan.scale = *scale,
            Command::Title(title) => self.plan.title = title.clone(),
            Command::Resize(size) => {
                block.resize(*size)?;
                events.push(Event::Resized);
            }
            Command::Finish => {
                self.finished = true;
                events.push(Event::Finished);
            }
        }
        self.moves += 1;
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.finished
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.moves)
    }

    fn digest(&self, digest: &mut Digest) {
        self.block().grid().into_iter().flatten().for_each(|number| digest.number(number));
        let names = self.block().houses().iter().map(|house| &house.name);
        for label in names.chain([&self.plan.title]) {
            digest.bytes(label.as_str().as_bytes());
            digest.bytes(&[0]);
        }
        digest.number(self.plan.scale.hundredths());
        if self.plan.scale.units() == Units::Feet {
            digest.bytes(b"ft");
        }
        digest.number(self.finished);
    }
}

impl Designer {
    /// Its part of `replay --json`.
    pub fn report(&self) -> impl serde::Serialize {
        let house = |house: &House| {
            let Footprint { row, col, rows, cols } = house.footprint;
            serde_json::json!({
                "number": house.number, "name": house.name.as_str(),
                "row": row, "col": col, "rows": rows, "cols": cols,
            })
        };
        serde_json::json!({
            "board": self.block().grid(),
            "vacant": self.block().is_vacant(),
            "houses": self.block().houses().iter().map(house).collect::<Vec<_>>(),
            "title": self.plan.title.as_str(),
            "centimetres_a_cell": self.plan.scale.centimetres(),
            "units": self.plan.scale.units().name(),
        })
    }
}

/// The value of a `house` key: `N ROW COL ROWS COLS "NAME"`, the name being optional.
struct HouseLine(House);

impl FromStr for HouseLine {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let (number, rest) = split_word(text);
        let (footprint, name) = rest.split_at(rest.find('"').unwrap_or(rest.len()));
        let (footprint, name) = (footprint.parse()?, name.parse()?);
        Ok(Self(House { number: house_number(number)?, footprint, name }))
    }
}

impl Config for Plan {
    const KEYS: &'static [&'static str] = &["size", "scale", "title", "house", "next-number"];

    fn from_header(header: &Header<'_>) -> Result<Self, LineError> {
        let mut block = MyBlock::from(header.get::<Size>("size")?.unwrap_or_default());
        for HouseLine(house) in header.all("house")? {
            let number = house.number;
            if block.house(number).is_some() {
                return Err(header.reject("house", format!("{number} is given twice")));
            }
            let broken = |rule| header.reject("house", format!("{number} breaks {rule}"));
            block.restore(house).map_err(broken)?;
        }
        if let Some(next) = header.get::<String>("next-number")? {
            let next = house_number(&next).map_err(|cause| header.reject("next-number", cause))?;
            block.skip_numbers_to(next - 1);
        }
        let scale = header.get("scale")?.unwrap_or_default();
        Ok(Self { block, scale, title: header.get("title")?.unwrap_or_default() })
    }

    fn to_header(&self) -> Vec<(&'static str, String)> {
        let block = &self.block;
        let mut keys = vec![("size", block.size().to_string()), ("scale", self.scale.to_string())];
        if !self.title.is_empty() {
            keys.push(("title", self.title.to_string()));
        }
        for House { number, footprint, name } in block.houses() {
            keys.push(("house", format!("{number} {footprint} {name}")));
        }
        if block.next_number() - 1 != block.houses().last().map_or(0, |house| house.number) {
            keys.push(("next-number", block.next_number().to_string()));
        }
        keys
    }

    fn seats(&self) -> u8 {
        1
    }
}
