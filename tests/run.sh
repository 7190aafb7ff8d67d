#!/usr/bin/env bash
# Usage: run.sh TEST...
# Runs cmocka programs, bats files and Node tests side by side, shows the failures, and ends with the totals.
# A file that exits badly, skips a test or runs none counts as a failure too.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

run_one() {
    local test=$1 log=$2/${1//\//_} started=$SECONDS
    if [[ $test == *.bats ]]; then
        bats --tap --print-output-on-failure "$test"
    elif [[ $test == *.js ]]; then
        node --test-reporter=tap "$test"
    else
        CMOCKA_MESSAGE_OUTPUT=tap "$test"
    fi >"$log" 2>&1 </dev/null
    local status=$?
    sed -i -E 's/^ok (.*# (skip|SKIP))/not ok \1/' "$log"
    if ! grep -aq '^not ok' "$log" && { ((status != 0)) || ! grep -aq '^ok' "$log"; }; then
        echo "not ok - $test ended with status $status" >>"$log"
    fi
    if grep -aq '^not ok' "$log"; then
        printf 'FAIL %s\n%s\n' "$test" "$(grep -av '^ok' "$log")"
    else
        printf 'ok   %s (%d in %d s)\n' "$test" "$(grep -ac '^ok' "$log")" $((SECONDS - started))
    fi
}

export -f run_one
# The sanitizers' usual exit code, 1, would pass for the answer "no".
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT
touch "$logs/none"
printf '%s\n' "$@" | xargs -P "${JOBS:-2}" -I '{}' bash -c 'run_one "$@"' run '{}' "$logs"
passed=$(cat "$logs"/* | grep -ac '^ok')
failed=$(cat "$logs"/* | grep -ac '^not ok')
echo "$passed passed, $failed failed"
((failed == 0 && passed > 0))
