#!/usr/bin/env bash
# Builds a Debian package and prints its path.
#
#   packaging/deb.sh [FOLDER [BINARY]]
#
# FOLDER is target/debian unless given. Without BINARY, a release build is made.
set -euo pipefail
umask 022
root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
folder=${1:-$target/debian}
binary=${2:-$target/release/blockparty}
[[ $# -ge 2 ]] || cargo build --release --locked --manifest-path "$root/Cargo.toml" >&2

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
chmod 755 "$stage"
share=$stage/usr/share

# Standard input becomes the file $1.
put() { install -D -m 644 /dev/stdin "$1"; }

install -D -s -m 755 "$binary" "$stage/usr/games/blockparty"
put "$share/applications/blockparty.desktop" <"$root/packaging/blockparty.desktop"
put "$share/icons/hicolor/128x128/apps/blockparty.png" <"$root/assets/icon.png"
"$binary" completions bash | put "$share/bash-completion/completions/blockparty"
"$binary" completions zsh | put "$share/zsh/vendor-completions/_blockparty"
"$binary" completions fish | put "$share/fish/vendor_completions.d/blockparty.fish"
"$binary" manual "$share/man/man6"
chmod 644 "$share"/man/man6/*.6
gzip -9n "$share"/man/man6/*.6
for page in "$root/README.md" "$root"/docs/*.md; do
    put "$share/doc/blockparty/${page#"$root"/}" <"$page"
done
# The fonts are inside the program, so their licences go with it.
(cd "$root" && tail -n +1 LICENSE assets/fonts/*-OFL.txt) | put "$share/doc/blockparty/copyright"

version=$("$binary" --version | cut -d ' ' -f 2)
architecture=$(dpkg --print-architecture)
glibc=$(objdump -T "$binary" | grep -o 'GLIBC_[0-9.]*' | cut -d _ -f 2 | sort -V | tail -n 1)
# All but the first two libraries are loaded at run time, where dpkg-shlibdeps cannot see them.
put "$stage/DEBIAN/control" <<CONTROL
Package: blockparty
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-Block Party} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk "$stage/usr" | cut -f 1)
Depends: libc6 (>= $glibc), libgcc-s1, libx11-6, libxcursor1, libudev1
Recommends: libpulse0 | libasound2, libwayland-client0, libwayland-cursor0, libxkbcommon0
Section: games
Priority: optional
Description: small retro arcade of block puzzles
 Tetris, two-player 2048 and MyBlock in one window, by keyboard or gamepad.
 Every game can be resumed, rewound and replayed.
CONTROL
(cd "$stage" && find usr -type f -print0 | sort -z | xargs -0 md5sum) | put "$stage/DEBIAN/md5sums"

mkdir -p "$folder"
package=$folder/blockparty_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$stage" "$package" >&2
echo "$package"
