#!/usr/bin/env bash
# On x86-64 Linux, builds for Windows and ARM64 Linux and runs the result under Wine and qemu.
#
#   packaging/cross-test.sh [windows] [arm] [build] [tests] [records] [games] [-- TEST_ARGUMENTS]
#
# With no system named it does both, and with no part named it does all:
#
#   build     Only builds the program, and prints its path
#   tests     Runs the tests that need no display. TEST_ARGUMENTS go to `cargo test`.
#   records   Compares the JSON and the PNG of each frozen record with those of a native build, or
#             of the program that BLOCKPARTY_BINARY names
#   games     Plays each game to its end in a real window. For Windows it unpacks the zip and plays
#             that, at the console too, and asks a room of it for the page. BLOCKPARTY_SITE may name
#             a built site for the zip.
#
# On Debian it needs these packages:
#
#   windows   gcc-mingw-w64-x86-64-win32 wine wine64 zip unzip
#   arm       gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
#   games     xvfb xdotool jq, and after `dpkg --add-architecture arm64`, libx11-6:arm64
#             libxkbcommon0:arm64 libgcc-s1:arm64
#
# It also needs each target's standard library, or else rust-src to build it from (set RUST_SRC to
# its `library` folder if it is not the toolchain's own):
#
#   rustup target add x86_64-pc-windows-gnu aarch64-unknown-linux-gnu wasm32-unknown-unknown
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/common.sh

systems=() parts=()
while (($#)); do
    case $1 in
        windows | arm) systems+=("$1") ;;
        build | tests | records | games) parts+=("$1") ;;
        --) shift && break ;;
        *) fail "'$1' is none of windows, arm, build, tests, records and games" ;;
    esac
    shift
done
((${#systems[@]})) || systems=(windows arm)
((${#parts[@]})) || parts=(records games tests)
(($#)) || set -- --tests
test_arguments=("$@")

work=$(mktemp -d)
display_servers=()
clean_up() {
    [[ -z ${wine_prefix-} ]] || WINEPREFIX=$wine_prefix wineserver -k || true
    ((${#display_servers[@]} == 0)) || kill "${display_servers[@]}"
    rm -rf "$work"
}
trap clean_up EXIT
export BLOCKPARTY_HOME=$work/home
unset DISPLAY WAYLAND_DISPLAY

choose_windows() {
    need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
    target=x86_64-pc-windows-gnu
    program=$builds/$target/debug/blockparty.exe
    emulator=(wine)
}

choose_arm() {
    need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    target=aarch64-unknown-linux-gnu
    program=$builds/$target/debug/blockparty
    # With Debian's own arm64 libraries installed, the cross compiler's copies must stay out.
    emulator=(qemu-aarch64)
    [[ -e /lib/ld-linux-aarch64.so.1 ]] && return
    local libc
    libc=$(aarch64-linux-gnu-gcc -print-file-name=libc.so.6)
    [[ -f $libc ]] || fail "ARM's C library is missing; on Debian it is libc6-dev-arm64-cross"
    emulator+=(-L "$(realpath "$(dirname "$libc")/..")")
}

# Makes a Windows of our own, and starts its server afresh, since that remembers the display.
prepare_windows() {
    need wine wine
    export WINEPREFIX=$builds/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    wine_prefix=$WINEPREFIX
    if [[ -d $WINEPREFIX ]]; then wineserver -k || true; else wineboot --init &>/dev/null; fi
    wineserver -w
    # Rust's standard library takes its random numbers from this, which Wine 8 lacks.
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -f $library ]] || x86_64-w64-mingw32-gcc -shared -x c -o "$library" - <<'C'
unsigned char SystemFunction036(void *, unsigned long);
int ProcessPrng(void *buffer, unsigned long long size) { return SystemFunction036(buffer, size); }
C
    # Otherwise all of Wine starts and stops around each command.
    wineserver -p
    wineboot &>/dev/null
}

prepare_arm() {
    need qemu-aarch64 qemu-user
}

build() {
    cross_cargo "$target" build
    echo "$program"
}

tests() {
    "prepare_$system"
    local runner=("${emulator[@]}") variable=CARGO_TARGET_${target^^}_RUNNER
    if [[ $system == arm ]]; then
        # Tests start the program, and this kernel may not know what to do with an ARM one. So once
        # Cargo has built it, a script takes its place. The next build puts it back.
        local qemu
        qemu=$(printf '%q ' "$(command -v qemu-aarch64)" "${emulator[@]:1}")
        install /dev/stdin "$work/wrapper" <<<"#!/bin/bash
exec $qemu $(printf %q "$program.arm") \"\$@\""
        install /dev/stdin "$work/runner" <<<"#!/bin/bash
program=$(printf %q "$program")
if [[ \$(head -c 2 \"\$program\") != '#!' ]]; then
    cp --remove-destination \"\$program\" \"\$program.arm\" || exit
    cp --remove-destination $work/wrapper \"\$program\" || exit
fi
exec $qemu \"\$@\""
        runner=("$work/runner")
    fi
    export "${variable//-/_}=${runner[*]}"
    cross_cargo "$target" test --no-fail-fast "${test_arguments[@]}"
}

records() {
    [[ ${BLOCKPARTY_BINARY-} ]] || cargo build --locked
    cross_cargo "$target" build
    "prepare_$system"
    local record ours=${BLOCKPARTY_BINARY:-$builds/debug/blockparty} count=0
    for record in tests/data/records/*.txt; do
        "$ours" replay "$record" --json >"$work/ours.json"
        "$ours" replay "$record" --png "$work/ours.png"
        "${emulator[@]}" "$program" replay "$record" --json >"$work/theirs.json"
        "${emulator[@]}" "$program" replay "$record" --png "$work/theirs.png"
        cmp "$work"/{ours,theirs}.json || fail "$record gives other JSON on $system"
        cmp "$work"/{ours,theirs}.png || fail "$record gives another picture on $system"
        rm "$work"/{ours,theirs}.{json,png}
        count=$((count + 1))
    done
    echo "$system: $count records give the same JSON and PNG"
}

# ends_with CONDITION: asks jq about the state at the end of the record.
ends_with() {
    "${emulator[@]}" "$program" replay record.txt --json | jq -e "$1" >/dev/null ||
        fail "the game does not end with $1. Its record is:"$'\n'"$(cat record.txt)"
    rm record.txt
}

# play ARGUMENTS KEYS CONDITION: taps the keys in a new game until it ends, and quits.
# shellcheck disable=SC2086 # The arguments and the keys are lists of words.
play() {
    timeout 300 "${emulator[@]}" "$window_program" $1 --record record.txt &
    local game=$!
    timeout 120 xdotool search --sync --onlyvisible --name '^Block Party$' windowfocus --sync
    # The record is written when the game ends.
    until [[ -s record.txt ]]; do
        kill -0 "$game" || fail "'$1' did not come to its end"
        xdotool key --delay 200 $2
    done
    xdotool key --delay 200 ctrl+q
    wait "$game" || fail "'$1' did not quit cleanly"
    ends_with ".over and $3"
    echo "$system: played $1"
}

games() {
    need Xvfb xvfb && need xdotool xdotool && need jq jq
    cross_cargo "$target" build
    local program=$program
    local window_program=$program screen=$work/$system-display
    if [[ $system == windows ]]; then
        need unzip unzip
        unzip -q "$(packaging/zip.sh "$work" "$program" "${BLOCKPARTY_SITE-}")" -d "$work/zip"
        program=$(echo "$work"/zip/*/blockparty.exe)
        window_program="$(dirname "$program")/Block Party.exe"
        # A sound card that discards all. With none, Wine complains at each attempt.
        local -x ALSA_CONFIG_PATH=$work/alsa.conf
        echo 'pcm.default { type null }' >"$ALSA_CONFIG_PATH"
    fi
    mkfifo "$screen"
    Xvfb -displayfd 1 -screen 0 1280x720x24 -noreset -nolisten tcp >"$screen" 2>/dev/null &
    display_servers+=($!)
    local -x DISPLAY
    DISPLAY=:$(head -n 1 "$screen")
    "prepare_$system"
    cd "$work"
    play "tetris --mode sprint --lines 2 --queue OOOO --board ####..####/####..####" space \
        '.players[0].lines == 2'
    play "2048 --board 8,8/32,64" Right '.players[0].score == 16'
    play "myblock survey --size 4x4 --seed 1" h '.game == "survey"'
    printf 'd\r\n' | "${emulator[@]}" "$program" 2048 --text --board 8,8/32,64 --record record.txt \
        >/dev/null
    ends_with '.over'
    echo "$system: played 2048 --text"
    [[ $system != windows ]] || check_site "${emulator[@]}" "$program"
    cd "$OLDPWD"
}

for system in "${systems[@]}"; do
    "choose_$system"
    for part in "${parts[@]}"; do "$part"; done
done
