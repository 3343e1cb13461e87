#!/usr/bin/env bash
# On Linux, builds the zip for 64-bit Windows and prints its path.
#
#   packaging/zip.sh [FOLDER [BINARY [SITE]]]
#
# FOLDER is target/downloads unless given. Without BINARY, a release build is made, which needs
# MinGW and a standard library as cross-test.sh describes. Without SITE, web.sh builds the page for
# phones.
set -euo pipefail
folder=${1:+$(realpath -m "$1")} binary=${2:+$(realpath "$2")} site=${3:+$(realpath "$3")}
cd "$(dirname "$0")/.."
source packaging/common.sh
: "${folder:=$builds/downloads}"
need zip zip
need x86_64-w64-mingw32-objcopy gcc-mingw-w64-x86-64-win32
target=x86_64-pc-windows-gnu
if [[ ! $binary ]]; then
    cross_cargo $target build --release >&2
    binary=$builds/$target/release/blockparty.exe
fi

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
name=blockparty-$version-windows-x86_64

copy_documents "$stage/$name" $target
copy_site "$stage/$name/web" "$site"
# A terminal waits only for a console program, and a double click opens no console only for a window
# program. The two differ in one field of the header.
x86_64-w64-mingw32-objcopy --strip-all "$binary" "$stage/$name/blockparty.exe"
x86_64-w64-mingw32-objcopy --strip-all --subsystem windows "$binary" "$stage/$name/Block Party.exe"

(cd "$stage" && zip -q -r -X download.zip "$name")
install -D -m 644 "$stage/download.zip" "$folder/$name.zip"
echo "$folder/$name.zip"
