#!/usr/bin/env bash
# Type-checks the Rust code for systems that cannot be linked for on Linux.
#
#   packaging/cross-check.sh [TARGET...]
#
# It needs each target's standard library, or rust-src as cross-test.sh describes:
#
#   rustup target add x86_64-pc-windows-msvc aarch64-apple-darwin
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/common.sh
(($#)) || set -- x86_64-pc-windows-msvc aarch64-apple-darwin

# Nothing is linked, so the dependencies' C code, which needs each system's SDK, is not compiled.
# Their build scripts only look for the archive, which this leaves empty.
archiver=$builds/empty-archiver
install -D /dev/stdin "$archiver" <<'SCRIPT'
#!/bin/sh
for argument; do case $argument in *.a) : >"${argument#-out:}" ;; esac; done
SCRIPT

for target; do
    export "CC_${target//-/_}=true" "AR_${target//-/_}=$archiver"
    cross_cargo "$target" check
done
