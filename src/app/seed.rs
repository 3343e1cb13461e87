//! Asks for a seed, as `--seed` gives one.

use crate::gfx::{Canvas, Hue};
use crate::input::Event;
use crate::ui::{self, NameEntry, NameEvent};
use crate::views::{Context, Flow, Row, Screen};

const MAX_DIGITS: usize = 20;

pub(super) fn row(hue: Hue, cx: &Context) -> Row {
    let seed = cx.fixed_seed.map(|seed| seed.to_string());
    let note = seed.clone().unwrap_or_else(|| "Random".to_owned());
    let open = move |_: &mut Context| {
        let question = "A whole number, or nothing for a random game";
        let entry = NameEntry::new("Seed", question, seed.as_deref().unwrap_or(""), MAX_DIGITS);
        Flow::push(SeedScreen { entry, hue })
    };
    Row::button("Seed", "The same number deals the same game, here or to a friend.", open)
        .noted(note)
}

struct SeedScreen {
    entry: NameEntry,
    hue: Hue,
}

impl Screen for SeedScreen {
    fn name(&self) -> &'static str {
        "seed"
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        match cx.name_entry(&mut self.entry, event) {
            Some(NameEvent::Done(text)) if text.is_empty() || text.parse::<u64>().is_ok() => {
                cx.fixed_seed = text.parse().ok();
                return Flow::Pop;
            }
            Some(NameEvent::Done(_)) => {
                cx.warn(format_args!("A seed is a number from 0 to {}", u64::MAX))
            }
            Some(NameEvent::Cancelled) => return Flow::Pop,
            _ => {}
        }
        Flow::Stay
    }

    fn is_still(&self, _cx: &Context) -> bool {
        true
    }

    fn captures_keys(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, "", self.hue);
        self.entry.draw(canvas, self.hue, cx.hints());
    }
}
