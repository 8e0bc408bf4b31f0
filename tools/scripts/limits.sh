#!/usr/bin/env bash
# Shows that each input past a limit is refused within 2 seconds, in 1 GiB of address space.
# The inputs are those of tools/retick/tests/all/limits.rs.
# Usage: tools/scripts/limits.sh [RETICK]    (default: a release build of this checkout)
set -euo pipefail
retick=${1:+$(realpath "$1")}
cd "$(dirname "$0")/../.."
if [ -z "$retick" ]; then
    cargo build --quiet --locked --release -p retick
    retick=$PWD/target/release/retick
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A run that is timed out or aborts has an exit status that no test accepts.
cat >"$scratch/bounded" <<'END'
#!/usr/bin/env bash
ulimit -v $((1024 * 1024))
TIMEFORMAT="%2R s  $*"
{ time timeout --signal=KILL 2 "$LIMITS_RETICK" "$@" 2>&3; } 3>&2 2>>"$LIMITS_TIMES"
END
chmod +x "$scratch/bounded"

export RETICK_BOUNDED=$scratch/bounded LIMITS_RETICK=$retick LIMITS_TIMES=$scratch/times
status=0
"${CARGO:-cargo}" test --quiet -p retick --test end_to_end limits:: -- --test-threads 1 || status=$?
sort -n "$LIMITS_TIMES"
exit "$status"
