# shellcheck shell=bash disable=SC2034
# Shared by the scripts in this folder, which source it from the top of the checkout.

builds=$(realpath -m "${CARGO_TARGET_DIR:-target}")
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)

fail() {
    echo "error: $*" >&2
    exit 1
}

# need PROGRAM PACKAGE: stops unless PROGRAM is installed.
need() {
    command -v "$1" >/dev/null || fail "$1 is missing; on Debian it comes with $2"
}

# cross_cargo TARGET COMMAND [ARGUMENTS]: runs Cargo for TARGET. Where its standard library is not
# installed, that is built from the `library` folder of rust-src: $RUST_SRC, or the toolchain's own.
cross_cargo() {
    local target=$1 command=$2
    shift 2
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        cargo "$command" --locked --target "$target" "$@"
        return
    fi
    local source=${RUST_SRC:-$(rustc --print sysroot)/lib/rustlib/src/rust/library}
    [[ -f $source/std/Cargo.toml ]] || fail "there is no standard library for $target. Run" \
        "'rustup target add $target', or set RUST_SRC to the library folder of this Rust's rust-src"
    # Always with `test`, or the tests would build everything a second time.
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source \
        cargo "$command" -Zbuild-std=std,test --locked --target "$target" "$@"
}

# copy_documents FOLDER TARGET: adds the manual, and the licences of a program for TARGET.
copy_documents() {
    mkdir -p "$1"
    cp --parents --no-preserve=mode README.md docs/*.md docs/images/* "$1"
    packaging/licences.sh "$2" >"$1/LICENCES.txt"
}

# copy_site FOLDER [SITE]: adds the page that rooms serve to phones. Without SITE, it is built.
copy_site() {
    local site=${2:-$builds/web}
    [[ ${2-} ]] || packaging/web.sh >&2
    [[ -f $site/site.txt && $(head -n 1 "$site/site.txt") == "$(site_version)" ]] ||
        fail "$site is not the page of this version. Run packaging/web.sh"
    mkdir -p "$1"
    (cd "$site" && tail -n +2 site.txt | xargs -d '\n' cp --parents --no-preserve=mode -t "$1" site.txt)
}

# check_site COMMAND...: stops unless the program that COMMAND runs finds its page and serves it.
check_site() {
    local line address status
    coproc room { exec "$@" serve --listen 127.0.0.1:0 --web 2048 2>&1; }
    local id=$! output=${room[0]}
    while read -r -t 120 -u "$output" line && [[ $line != link\ * ]]; do
        [[ $line != error* ]] || fail "$*: $line"
    done
    address=${line#link http://} address=${address%%/*}
    status=$(exec 3<>"/dev/tcp/${address/://}" && printf 'HEAD / HTTP/1.1\r\n\r\n' >&3 && head -n 1 <&3) || true
    kill "$id"
    wait "$id" || true
    [[ $status == "HTTP/1.1 200"* ]] || fail "$* does not serve its page"
}

# site_version: prints what a site and a program must agree on.
site_version() {
    local protocol
    protocol=$(sed -n 's/^.* const PROTOCOL: u16 = \([0-9]*\);$/\1/p' src/net/wire/handshake.rs)
    echo "blockparty $version protocol $protocol"
}

# stamp_site FOLDER: writes site.txt, which names the program that a site is for and lists its files.
# A room serves those files and no others.
stamp_site() {
    local files
    files=$(find "$1" -type f ! -name site.txt -printf '%P\n' | LC_ALL=C sort)
    printf '%s\n' "$(site_version)" "$files" >"$1/site.txt"
}
