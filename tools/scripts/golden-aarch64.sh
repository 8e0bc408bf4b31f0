#!/usr/bin/env bash
# Checks that the golden digests are the same on aarch64, under qemu. Needs Debian and micromamba.
# Usage: tools/scripts/golden-aarch64.sh [VANILLA_PACK]
set -euo pipefail
cd "$(dirname "$0")/../.."

vanilla=${1:-../shared/data/vanilla/1.26.40}
toolchain=${RETICK_AARCH64_TOOLCHAIN:-${XDG_CACHE_HOME:-$HOME/.cache}/retick/rust-1.94-aarch64}

if ! command -v qemu-aarch64 >/dev/null || ! command -v aarch64-linux-gnu-gcc >/dev/null; then
    apt-get update
    apt-get install -y --no-install-recommends qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
fi
if [ ! -x "$toolchain/bin/cargo" ]; then
    micromamba create -y -p "$toolchain" -c conda-forge rust=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0
fi

export PATH="$toolchain/bin:$PATH"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
retick() {
    cargo run --quiet --locked --target-dir target/aarch64 --target aarch64-unknown-linux-gnu -p retick -- "$@"
}

retick test golden/built-in
if [ -e "$vanilla" ]; then
    retick test golden/vanilla golden/third-party --pack "$vanilla"
    retick test golden/add-ons/{gallery-spawns-a-fox,journal-opens,strawberry-gives-night-vision}.json --pack "$vanilla"
else
    echo "golden/vanilla was not run: there is no pack at $vanilla" >&2
fi
