#!/usr/bin/env bash
# Builds the four Linux packages from the last commit, and plays each game in each of them, outside the
# checkout. It needs what .ci/run installs, and libudev-dev and pkg-config for the crate.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# One folder for the builds, so that they share their dependencies.
builds=${CARGO_TARGET_DIR:-$PWD/target}

play() {
    BLOCKPARTY_BINARY=$1 cargo test --locked --test window -- --ignored --test-threads 1 keyboard::
}

cargo install --locked --git "file://$PWD" --root "$work/git" --target-dir "$builds" blockparty
play "$work/git/bin/blockparty"

dpkg-deb --extract "$(packaging/deb.sh "$work" "$work/git/bin/blockparty")" "$work/deb"
play "$work/deb/usr/games/blockparty"

tar -x -f "$(packaging/tar.sh "$work" "$work/git/bin/blockparty")" -C "$work" --one-top-level=tar
play "$work"/tar/*/blockparty

cargo package --no-verify --target-dir "$work"
tar -x -f "$work"/package/blockparty-*.crate -C "$work"
cargo install --locked --path "$work"/blockparty-*/ --root "$work/crate" --target-dir "$builds"
play "$work/crate/bin/blockparty"
