//! The options screen: a tile for each short page of settings.

use super::exported::file_rows;
use super::rebind::Rebind;
use super::{Catalogue, backup};
use crate::gfx::{Canvas, Hue, Rect, wave};
use crate::input::Scheme;
use crate::store::{SETTINGS_FILE, Setting};
use crate::ui::preferences::{DISPLAY, GAMEPAD, SCANLINES, SCREEN, SOUND, WHOLE_SCALE, WINDOW};
use crate::ui::{self, Context, Dialog, Flow, GameKey, Icon, Row, Tile, TileScreen};

const HUE: Hue = Hue::Purple;

/// If it is opened from a game, it starts on that game's page and controls.
pub(super) fn screen(games: Catalogue, from: Option<GameKey>, cx: &mut Context) -> TileScreen {
    let game = from.map(|key| games.cabinet_of(games.get(key)));
    let tiles = move |cx: &Context| {
        let of_games = games.cabinets().filter_map(|game| Some((game.menu.options?)()));
        let shared = shared_tiles(game.map(|game| game.scheme), cx);
        shared
            .into_iter()
            .chain(of_games)
            .chain([backup::screens::tile(games), file_tile(cx)])
            .collect()
    };
    TileScreen::new("options", "Options", HUE, tiles)
        .starting_on(game.map_or("", |it| it.title), cx)
}

/// A touch screen scales the picture in its own way, so two of the settings do nothing there.
fn rows(settings: &[&'static Setting], cx: &Context) -> Vec<Row> {
    let applies =
        |it: &&Setting| !cx.uses_touch() || ![SCANLINES.path, WHOLE_SCALE.path].contains(&it.path);
    settings.iter().copied().filter(applies).map(Row::setting).collect()
}

fn shared_tiles(scheme: Option<&'static Scheme>, cx: &Context) -> [Tile; 4] {
    let controls = move |cx: &Context| {
        let help = "Change any key or button, for each player and device.";
        let rebind = move |cx: &mut Context| Flow::push(Rebind::new(scheme, cx));
        let keys = (!cx.uses_touch()).then(|| Row::button("Keys and buttons", help, rebind));
        keys.into_iter().chain(rows(&GAMEPAD, cx)).collect()
    };
    [
        Tile::new("Display", "Colours and motion", draw_sample)
            .help("Themes, including colour-blind and high-contrast ones, and how much moves.")
            .options(|cx| rows(&DISPLAY, cx)),
        Tile::new("Window", "Size and full screen", |canvas, area, clock| {
            Icon::WINDOW.draw_scene(canvas, area, Hue::Cyan, clock);
        })
        .help("How large the picture is, and how it fills the window.")
        .options(|cx| rows(if cx.capabilities.has_window { &WINDOW } else { &SCREEN }, cx)),
        Tile::new("Sound", "Music and effects", |canvas, area, clock| {
            Icon::SPEAKER.draw_scene(canvas, area, Hue::Pink, clock);
        })
        .help("The volume of the music and of the sound effects.")
        .options(|cx| rows(&SOUND, cx)),
        Tile::new("Controls", "Keys and gamepads", |canvas, area, clock| {
            Icon::GAMEPAD.draw_scene(canvas, area, Hue::Green, clock);
        })
        .help(cx.keys_or_touch(
            "Rebind any key or button, and set up sticks and rumble.",
            "The sticks and rumble of a gamepad.",
        ))
        .options(controls),
    ]
}

fn file_tile(cx: &Context) -> Tile {
    let rows = |cx: &Context| {
        let path = cx.home.path(SETTINGS_FILE);
        let help = "Resets the Display, Window and Sound pages, the dead zone and rumble.";
        let question = Dialog::confirm("Restore defaults?", help, "Cancel", "Restore");
        let restore =
            Row::button("Restore defaults", help, restore_defaults).confirmed_by(question);
        let help =
            "Every setting is in this text file, which you can edit or copy to another machine.";
        let file_rows = cx.capabilities.has_folders.then(|| file_rows(&path, help));
        file_rows.into_iter().flatten().chain([restore]).collect()
    };
    let picture = |canvas: &mut Canvas, area: Rect, clock: u32| {
        Icon::DISK.draw_scene(canvas, area, Hue::Blue, clock);
    };
    if !cx.capabilities.has_folders {
        let help = "This browser keeps your settings and games for this address.";
        return Tile::new("Reset", "Restore the defaults", picture).help(help).options(rows);
    }
    let help = cx.home.path(SETTINGS_FILE).display().to_string();
    Tile::new("Settings file", "Find it, or reset", picture).help(help).options(rows)
}

fn restore_defaults(cx: &mut Context) -> Flow {
    for setting in [&DISPLAY[..], &WINDOW, &SOUND, &GAMEPAD].concat() {
        cx.settings.set(setting, setting.default());
    }
    cx.inform("Defaults restored");
    Flow::Stay
}

/// A heap of blocks in every hue, to judge a theme by.
fn draw_sample(canvas: &mut Canvas, area: Rect, clock: u32) {
    const HEAP: [&str; 6] = [
        "........666.",
        "4........6..",
        "4.22........",
        "4.2200.....1",
        "455.3300.111",
        "77533.999.99",
    ];
    ui::night_sky(canvas, area, HUE, clock);
    let cell = (area.w / 12).min(area.h / 7);
    let (left, top) = (area.mid_x() - 6 * cell, area.bottom() - 6 * cell);
    for (row, y) in HEAP.iter().zip(0..) {
        for (hue, x) in row.chars().zip(0..).filter_map(|(it, x)| Some((it.to_digit(10)?, x))) {
            let lift = if hue == 6 { wave(clock, 120, cell / 2) } else { 0 };
            let block = Rect::new(left + x * cell, top + y * cell - lift, cell, cell);
            canvas.block(block, Hue::ALL[hue as usize]);
        }
    }
}
