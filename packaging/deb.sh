#!/usr/bin/env bash
# Builds a Debian package and prints its path.
#
#   packaging/deb.sh [FOLDER [BINARY [SITE]]]
#
# FOLDER is target/debian unless given. Without BINARY, a release build is made.
# Without SITE, web.sh builds the page for phones.
set -euo pipefail
umask 022
folder=${1:+$(realpath -m "$1")} binary=${2:+$(realpath "$2")} site=${3:+$(realpath "$3")}
cd "$(dirname "$0")/.."
source packaging/common.sh
: "${folder:=$builds/debian}"
[[ $binary ]] || { cargo build --release --locked >&2; binary=$builds/release/blockparty; }

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
chmod 755 "$stage"
share=$stage/usr/share

# Standard input becomes the file $1.
put() { install -D -m 644 /dev/stdin "$1"; }

install -D -s -m 755 "$binary" "$stage/usr/games/blockparty"
copy_site "$share/blockparty/web" "$site"
put "$share/applications/blockparty.desktop" <packaging/blockparty.desktop
put "$share/icons/hicolor/128x128/apps/blockparty.png" <assets/icon.png
"$binary" completions bash | put "$share/bash-completion/completions/blockparty"
"$binary" completions zsh | put "$share/zsh/vendor-completions/_blockparty"
"$binary" completions fish | put "$share/fish/vendor_completions.d/blockparty.fish"
"$binary" manual "$share/man/man6"
chmod 644 "$share"/man/man6/*.6
gzip -9n "$share"/man/man6/*.6

documents=$share/doc/blockparty
maintainer="${DEBFULLNAME:-Block Party} <${DEBEMAIL:-blockparty@example.org}>"
copy_documents "$documents" "$(rustc --print host-tuple)"
put "$documents/copyright" <<COPYRIGHT
$(cat LICENSE)

LICENCES.txt.gz, in this folder, has the licences of the fonts and libraries
that are built into the program.
COPYRIGHT
put "$documents/changelog" <<CHANGELOG
blockparty ($version) unstable; urgency=medium

  * Block Party $version.

 -- $maintainer  $(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
CHANGELOG
gzip -9n "$documents"/{LICENCES.txt,changelog}

architecture=$(dpkg --print-architecture)
glibc=$(objdump -T "$binary" | grep -o 'GLIBC_[0-9.]*' | cut -d _ -f 2 | sort -V | tail -n 1)
# All but the first two libraries are loaded at run time, where dpkg-shlibdeps cannot see them.
put "$stage/DEBIAN/control" <<CONTROL
Package: blockparty
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$stage/usr" | cut -f 1)
Depends: libc6 (>= $glibc), libgcc-s1, libx11-6, libudev1
Recommends: libpulse0 | libasound2, libwayland-client0, libwayland-cursor0, libxkbcommon0, libxinerama1, libdbus-1-3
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
