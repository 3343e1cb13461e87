#!/usr/bin/env bash
# Type-checks the Rust code for Windows and macOS. Both targets' standard libraries must be there:
#
#   rustup target add x86_64-pc-windows-msvc aarch64-apple-darwin
set -euo pipefail
cd "$(dirname "$0")/.."

for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    # Nothing is linked, so the dependencies' C code, which needs each system's SDK, is skipped.
    env "CC_${target//-/_}=true" "AR_${target//-/_}=true" cargo check --locked --target "$target"
done
