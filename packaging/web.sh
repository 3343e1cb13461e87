#!/usr/bin/env bash
# Builds the arcade for browsers, as a static site in target/web. With --dev, it builds quickly.
set -euo pipefail
cd "$(dirname "$0")/.."
. packaging/common.sh

case "$*" in
"") profile=release folder=release ;;
--dev) profile=dev folder=debug ;;
*) fail "usage: packaging/web.sh [--dev]" ;;
esac

target=wasm32-unknown-unknown
[[ -d $(rustc --print target-libdir --target $target) ]] ||
    fail "there is no standard library for $target. Run 'rustup target add $target'"
[[ $profile == dev ]] || need jq jq
cargo rustc --locked --package blockparty --lib --crate-type cdylib --profile $profile \
    --target $target --target-dir "$builds/wasm"

site=$(mktemp -d "$builds/web.XXXXXX")
trap 'rm -rf "$site"' EXIT
chmod 755 "$site"
mkdir "$site/app"
cp web/*.{js,css} assets/icon.png engine/assets/2048-weights.bin \
    "$builds/wasm/$target/$folder/blockparty.wasm" "$site/app"
rm "$site"/app/{service-worker,*.config}.js

# The folder is named by its content, so that no cache can mix the files of two versions.
app=app-$(cat "$site"/app/* web/{index.html,manifest.webmanifest} | sha256sum | cut -c1-12)
mv "$site/app" "$site/$app"
files=$(cd "$site" && echo manifest.webmanifest "$app"/*)
# A browser would otherwise learn of the scripts in three rounds. Only a worker runs ticker.js.
preloads=$(cd "$site" && find "$app" -name '*.js' ! -name ticker.js \
    -printf '<link rel="modulepreload" href="%p" />\n' | sort | tr -d '\n')
for name in index.html manifest.webmanifest service-worker.js; do
    sed "s|@APP@|$app|g; s|@FILES@|$files|; s|<!-- @PRELOADS@ -->|$preloads|" "web/$name" >"$site/$name"
done

[[ $profile == dev ]] || packaging/licences.sh $target >"$site/LICENCES.txt"
stamp_site "$site"

rm -rf "$builds/web"
mv "$site" "$builds/web"
echo "$builds/web"
