#!/usr/bin/env bash
# Builds the four Linux packages from the last commit, and plays each game in each of them, outside the
# checkout. It needs what .ci/run installs, Rust's WebAssembly target, and libudev-dev and pkg-config
# for the crate.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/common.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export BLOCKPARTY_HOME=$work/home

play() {
    BLOCKPARTY_BINARY=$1 cargo test --locked --test window -- --ignored --test-threads 1 keyboard::
}

# The builds use one folder, so that they share their dependencies.
cargo install --locked --git "file://$PWD" --root "$work/git" --target-dir "$builds" blockparty
play "$work/git/bin/blockparty"

dpkg-deb --extract "$(packaging/deb.sh "$work" "$work/git/bin/blockparty")" "$work/deb"
play "$work/deb/usr/games/blockparty"
check_site "$work/deb/usr/games/blockparty"

tar -x -f "$(packaging/tar.sh "$work" "$work/git/bin/blockparty")" -C "$work" --one-top-level=tar
play "$work"/tar/*/blockparty
check_site "$work"/tar/*/blockparty

cargo package --no-verify --target-dir "$work"
for crate in "$work"/package/*.crate; do tar -x -f "$crate" -C "$work"; done
cargo install --path "$work"/blockparty-0*/ --root "$work/crate" --target-dir "$builds" \
    --config "patch.crates-io.blockparty-engine.path='$(echo "$work"/blockparty-engine-*/)'"
play "$work/crate/bin/blockparty"
