#!/usr/bin/env bash
# Builds an archive for any Linux on this kind of processor, and prints its path.
#
#   packaging/tar.sh [FOLDER [BINARY [SITE]]]
#
# FOLDER is target/downloads unless given. Without BINARY, a release build is made.
# Without SITE, web.sh builds the page for phones.
set -euo pipefail
umask 022
folder=${1:+$(realpath -m "$1")} binary=${2:+$(realpath "$2")} site=${3:+$(realpath "$3")}
cd "$(dirname "$0")/.."
source packaging/common.sh
: "${folder:=$builds/downloads}"
[[ $binary ]] || { cargo build --release --locked >&2; binary=$builds/release/blockparty; }

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
name=blockparty-$version-linux-$(uname -m)

copy_documents "$stage/$name" "$(rustc --print host-tuple)"
copy_site "$stage/$name/web" "$site"
install -s "$binary" "$stage/$name/blockparty"
install -m 644 packaging/blockparty.desktop "$stage/$name"
install -m 644 assets/icon.png "$stage/$name/blockparty.png"

mkdir -p "$folder"
tar -c -z -f "$folder/$name.tar.gz" --owner root:0 --group root:0 --sort name -C "$stage" "$name"
echo "$folder/$name.tar.gz"
