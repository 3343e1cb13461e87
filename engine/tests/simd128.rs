//! The tests of the Tetris kernels, for WebAssembly. `.cargo/config.toml` has Node run them:
//!
//! `cargo test -p blockparty-engine --test simd128 --target wasm32-unknown-unknown`
#![cfg(target_family = "wasm")]

extern crate blockparty_engine as blockparty;

#[path = "../../tests/tetris_bots/kernels.rs"]
mod kernels;
#[path = "../../tests/tetris_bots/plain.rs"]
mod plain;

#[test]
fn the_bots_use_simd128() {
    assert_eq!(blockparty::rules::tetris::Instructions::best().name(), "simd128");
}
