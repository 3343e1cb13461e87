//! The review, the drill of one's own mistakes, and progress.

#[path = "../support/mod.rs"]
mod support;

mod review;

use std::path::{Path, PathBuf};

use support::Player;

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// A short game of Classic that is lost by dropping every piece where it appears.
fn lose_classic(player: &mut Player, seed: u64) -> &mut Player {
    player.play(&format!("game tetris\nseed {seed}"));
    while player.arcade.screen() == "play" {
        player.tap(&[blockparty::Key::Space]);
    }
    player.wait_for("result")
}
