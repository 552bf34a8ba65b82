#!/usr/bin/env bash
# From Linux: `check` type-checks Windows and macOS, and `windows` builds the Windows archive.
# It needs micromamba for the toolchains, and for `windows` Debian's gcc-mingw-w64-x86-64.
set -euo pipefail
cd "$(dirname "$0")/.."
toolchains=${CARGO_TARGET_DIR:-$PWD/target}/toolchains

use_toolchain() {
    local folder=$toolchains/$1
    [ -d "$folder" ] || micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "${@:2}"
    export CARGO=$folder/bin/cargo RUSTC=$folder/bin/rustc
}

case ${1:-} in
check)
    use_toolchain check rust=1.96.0 rust-std-x86_64-pc-windows-msvc=1.96.0 rust-std-aarch64-apple-darwin=1.96.0
    "$CARGO" check --locked --all-targets --target x86_64-pc-windows-msvc --target aarch64-apple-darwin
    ;;
windows)
    # conda-forge has no standard library for this target, so it is built from source.
    use_toolchain windows rust=1.95.0 rust-src=1.95.0
    RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind \
        python3 scripts/package.py --target x86_64-pc-windows-gnu
    ;;
*)
    echo "usage: $0 check|windows" >&2
    exit 2
    ;;
esac
