//! Asks for a seed, as `--seed` gives one.

use crate::gfx::Hue;
use crate::ui::NameEntry;
use crate::views::{Context, Flow, Prompt, Row};

const MAX_DIGITS: usize = 20;

pub(super) fn row(hue: Hue, cx: &Context) -> Row {
    let seed = cx.fixed_seed.map(|seed| seed.to_string());
    let note = seed.clone().unwrap_or_else(|| "Random".to_owned());
    let open = move |_: &mut Context| {
        let question = "A whole number, or nothing for a random game";
        let entry = NameEntry::new("Seed", question, seed.as_deref().unwrap_or(""), MAX_DIGITS);
        Flow::push(Prompt { name: "seed", heading: "", hue, entry, accept: fix_seed })
    };
    Row::button("Seed", "The same number deals the same game, here or to a friend.", open)
        .noted(note)
}

fn fix_seed(text: String, cx: &mut Context) -> Flow {
    let seed = text.parse().ok();
    if seed.is_none() && !text.is_empty() {
        cx.warn(format_args!("A seed is a number from 0 to {}", u64::MAX));
        return Flow::Stay;
    }
    cx.fixed_seed = seed;
    Flow::Pop
}
