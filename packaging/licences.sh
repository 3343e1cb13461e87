#!/usr/bin/env bash
# Prints the licences of the program for TARGET and of all that is built into it.
#
#   packaging/licences.sh TARGET
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/common.sh
target=${1:?name a target, such as x86_64-unknown-linux-gnu}
need jq jq
export LC_ALL=C

# Many crates have the same text, which is printed once.
texts=()
declare -A owners

# add NAME FILE
add() {
    local text
    text=$(tr -d '\r' <"$2")
    [[ ${owners[$text]-} ]] || texts+=("$text")
    owners[$text]+=$1$'\n'
}

add "Block Party" LICENSE
for file in engine/assets/fonts/*-OFL.txt; do add "The font $(basename "$file" -OFL.txt)" "$file"; done

# Macros, build scripts and tests leave nothing of their own in the program.
linked=$(cargo tree --locked --target "$target" --edges normal,no-proc-macro --prefix none)
crates=$(cargo metadata --locked --format-version 1 --filter-platform "$target" |
    jq -r --arg linked "$linked" '
        ($linked | split("\n") | map(split(" ")[:2] | join(" "))) as $names
        | .packages[] | "\(.name) v\(.version)" as $name
        | select(.source and ($name | IN($names[])))
        | [$name, .license // error("\($name) names no licence"), .manifest_path] | @tsv')

echo "Block Party $version is built with Rust's standard library (MIT OR Apache-2.0) and"
echo "these crates, unchanged. The source of each is at https://crates.io/crates/NAME."
echo
while IFS=$'\t' read -r crate licence manifest; do
    printf '  %-34s %s\n' "$crate" "$licence"
    folder=$(dirname "$manifest")
    while read -r file; do
        add "$crate: $file" "$folder/$file"
    done < <(find "$folder" -maxdepth 2 -type f -size +0 -regextype egrep \
        -iregex '.*/(licen[cs]e|copying|copyright|notice)[^/]*' ! -name '*.rs' -printf '%P\n' | sort)
done <<<"$crates"
echo
echo "Their licence files follow. The standard library, and each crate that has no such"
echo "file and offers Apache-2.0, is used under that licence, whose text is among them."

if [[ $target == *-windows-gnu ]]; then
    runtime=${MINGW_LICENCE:-/usr/share/doc/mingw-w64-common/copyright}
    [[ -f $runtime ]] || fail "set MINGW_LICENCE to the licence file of MinGW-w64's runtime"
    add "The MinGW-w64 runtime" "$runtime"
fi

rule=$(printf '=%.0s' {1..79})
for text in "${texts[@]}"; do
    printf '\n%s\n%s%s\n\n%s\n' "$rule" "${owners[$text]}" "$rule" "$text"
done
