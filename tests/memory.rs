//! Drawing allocates nothing, and memory stays flat. This has a binary of its own, for its allocator.

#[path = "support/hour.rs"]
mod hour;
mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fs;
use std::path::Path;

use blockparty::Key;
use blockparty::internals::TouchPhase;
use blockparty::internals::methods::*;
use support::Player;
use support::phone::PHONE;

thread_local! {
    /// This thread's allocations, and the bytes that it has allocated less those it has freed.
    static COUNTS: Cell<(u64, i64)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: both calls go to the system allocator unchanged, and the counter allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNTS.set((COUNTS.get().0 + 1, COUNTS.get().1 + layout.size() as i64));
        // SAFETY: the caller keeps `alloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        COUNTS.set((COUNTS.get().0, COUNTS.get().1 - layout.size() as i64));
        // SAFETY: the caller keeps `dealloc`'s contract, and `pointer` came from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How many allocations drawing makes over some ticks, once fonts and backdrop are cached.
fn allocations(player: &mut Player, mut play: impl FnMut(&mut Player, usize)) -> u64 {
    player.wait(1).frame();
    let frame = |step: usize| {
        play(player, step);
        let before = COUNTS.get().0;
        player.frame();
        COUNTS.get().0 - before
    };
    (0..150).map(frame).sum()
}

#[test]
fn drawing_allocates_nothing_in_any_game() {
    let mut player = Player::new();
    // The title screen uses every font.
    assert_eq!(allocations(&mut player, |player, _| _ = player.wait(7)), 0, "title");
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/records")).unwrap()
    {
        let path = entry.unwrap().path();
        player.arcade.shut_down();
        player.arcade.watch(&path).unwrap();
        assert_eq!(allocations(&mut player, |player, _| _ = player.wait(23)), 0, "{path:?}");
    }
    let keys = [Key::Left, Key::Down, Key::Space, Key::Right, Key::Up, Key::Right];
    for game in ["tetris", "tetris\nmode versus", "2048", "myblock", "survey"] {
        player.play(&format!("game {game}"));
        let play =
            |player: &mut Player, step: usize| _ = player.tap(&keys[step % 6..][..1]).wait(1);
        assert_eq!(allocations(&mut player, play), 0, "{game}");
    }
    let path = player.home().join("party.txt");
    for line_up in ["1", "none none none 1 1 1 1"] {
        let header = format!("game tetris\nmode versus\nplayers 8\ncpu {line_up}");
        fs::write(&path, format!("blockparty record 2\n{header}\n")).unwrap();
        player.arcade.play(&path).unwrap();
        player.wait_for("play");
        assert_eq!(allocations(&mut player, |player, _| _ = player.wait(1)), 0, "{line_up}");
    }
}

#[test]
fn drawing_allocates_nothing_under_a_players_thumbs() {
    let mut player = Player::new();
    player.wait(1).frame();
    let buttons = ["Left", "CW", "Soft"].map(|it| player.play("game tetris").on(PHONE).button(it));
    let press = |player: &mut Player, step: usize| {
        player
            .finger(0, [TouchPhase::Down, TouchPhase::Up][step % 2], buttons[step / 2 % 3])
            .wait(2);
    };
    assert_eq!(allocations(&mut player, press), 0);
}

/// The bytes gained between the end of the first minute and the end of the hour.
fn growth(player: &mut Player) -> i64 {
    let mut minute = || {
        (0..10).for_each(|_| _ = player.wait(360).frame());
        COUNTS.get().1
    };
    let start = minute();
    (1..60).map(|_| minute()).max().unwrap() - start
}

#[test]
fn an_hour_on_the_title_screen_or_in_a_replay_takes_no_more_memory() {
    let mut player = Player::new();
    let title = growth(&mut player);
    let path = player.home().join("hour.txt");
    fs::write(&path, hour::hour_of_tetris().record().to_string()).unwrap();
    player.arcade.watch(&path).unwrap();
    let replay = growth(&mut player);
    assert!(title < 64 << 10 && replay < 64 << 10, "grew by {title} and {replay} bytes");
}

#[test]
fn an_hour_of_play_keeps_only_its_commands_and_snapshots() {
    let before = COUNTS.get().1;
    let timeline = hour::hour_of_tetris();
    let bytes = COUNTS.get().1 - before;
    println!("{} commands in {} KiB", timeline.entries().len(), bytes >> 10);
    assert!(timeline.entries().len() > 10_000 && bytes < 3 << 20, "{bytes} bytes");
}
