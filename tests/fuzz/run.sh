#!/usr/bin/env bash
# Usage: run.sh SECONDS TARGET...
# A finding is kept as build/fuzz/findings/TARGET-*, beside the log that describes it.
set -uo pipefail
cd "$(dirname "$0")/../.." || exit
seconds=$1
shift
failed=0
mkdir -p build/fuzz/findings
for target in "$@"; do
    corpus=build/fuzz/corpus/$target
    log=build/fuzz/findings/$target.log
    mkdir -p "$corpus"
    case $target in
    any) seeds=(tests/fuzz/seeds/*) ;;
    grid) seeds=(tests/fuzz/seeds/table*) ;;
    *) seeds=(tests/fuzz/seeds/"$target"[.-]*) ;;
    esac
    if cp "${seeds[@]}" "$corpus" &&
        FUZZ_TARGET=$target build/fuzz/read "$corpus" -max_total_time="$seconds" -max_len=2048 \
            -timeout=60 -rss_limit_mb=4096 -artifact_prefix="build/fuzz/findings/$target-" >"$log" 2>&1; then
        echo "ok   $target: $(tail -n 1 "$log")"
    else
        echo "FAIL $target: see $log"
        failed=$((failed + 1))
    fi
done
echo "$(($# - failed)) passed, $failed failed"
((failed == 0))
