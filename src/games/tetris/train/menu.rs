//! The Train screen: a tile for each group of drills.

use super::finesse::{self, FinesseScreen};
use super::group::Group;
use super::list::DrillList;
use super::successes;
use crate::app::mistakes;
use crate::games::tetris::drill_counts::DrillCounts;
use crate::games::tetris::pictures::{self, alone};
use crate::games::tetris::{HUE, TetrisView};
use crate::gfx::Hue;
use crate::ui::{Context, Flow, Tile, TilePicture, TileScreen};

/// The tile that opens it.
pub(crate) fn tile() -> Tile {
    let open = |_: &mut Context| {
        let mut screen = TileScreen::new("tetris-train", "Train", HUE, tiles);
        screen.on_paste = Some(DrillList::of_pasted);
        Flow::push(screen)
    };
    Tile::new("Train", "Drills and mistakes", pictures::train)
        .help("Drills for openers, perfect clears, spins and finesse, and your own mistakes.")
        .opens("Open", open)
}

fn tiles(cx: &Context) -> Vec<Tile> {
    let mut counts = DrillCounts::load(&cx.home);
    let finesse = Tile::new("Finesse", "Use the fewest keys", |canvas, area, clock| {
        alone(canvas, area, clock, ".......j../.......j../......jj..", Hue::Blue);
    })
    .help("Move each piece to its outline with the fewest keys. After a fault, you see the right keys and try again.")
    .badge(successes::summary(counts.of(finesse::KEY)))
    .opens("Start", |cx| Flow::push(FinesseScreen::new(cx)));
    let mut list = |group: Group, summary: &str, picture: TilePicture| {
        Tile::new(group.title(), summary, picture)
            .badge(successes::summary(group.count(&mut counts, cx)))
            .opens("Open", move |_| Flow::push(DrillList::new(group)))
    };
    let mistakes = Tile::new("Your mistakes", "Try them again", |canvas, area, clock| {
        alone(canvas, area, clock, "...ss...../..ss##..##/###.###.##/####.#####", Hue::Red);
    });
    vec![
        list(Group::Openers, "Learn the first bags", |canvas, area, clock| {
            alone(canvas, area, clock, ".......j../L..ZZ.Sjjj/L...ZZSSOO/LL.IIIISOO", Hue::Green);
        })
        .help("Build a well-known opening from an outline, with a new bag each time."),
        list(Group::PerfectClears, "Empty the well", |canvas, area, clock| {
            alone(canvas, area, clock, "LLLiJJJOSS/LOOiZZJSST/JOOiLZZZTT/JJJiLLLZZT", Hue::Cyan);
        })
        .help("Empty the well with the pieces that you can see. There is always a solution."),
        list(Group::Spins, "T-spins and kicks", |canvas, area, clock| {
            alone(canvas, area, clock, "###......./###ttt####/####t#####/######.###", Hue::Purple);
        })
        .help("Learn the kicks, from a T-spin double to the Fin, and set up slots of your own."),
        finesse,
        list(Group::Own, "Paste any fumen", |canvas, area, clock| {
            alone(canvas, area, clock, "S........./SS..zz.LLL/JS...zzLOO/JJJ.IIIIOO", Hue::Yellow);
        })
        .help(cx.keys_or_touch(
            "Paste any fumen with Ctrl+V to make a drill of it, or write a drill file.",
            "Paste any fumen to make a drill of it.",
        )),
        mistakes::opened_by::<TetrisView>(mistakes),
    ]
}
