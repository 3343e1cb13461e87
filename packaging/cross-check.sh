#!/usr/bin/env bash
# Type-checks the Rust code for Windows and macOS. Both targets' standard libraries must be there:
#
#   rustup target add x86_64-pc-windows-msvc aarch64-apple-darwin
set -euo pipefail
cd "$(dirname "$0")/.."

# Nothing is linked, so the dependencies' C code, which needs each system's SDK, is not compiled.
# Their build scripts only look for the archive, which this leaves empty.
archiver=${CARGO_TARGET_DIR:-$PWD/target}/empty-archiver
install -D /dev/stdin "$archiver" <<'SCRIPT'
#!/bin/sh
for argument; do case $argument in *.a) : >"${argument#-out:}" ;; esac; done
SCRIPT

for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    name=${target//-/_}
    env "CC_$name=true" "AR_$name=$archiver" cargo check --locked --target "$target"
done
