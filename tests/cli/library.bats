#!/usr/bin/env bats
load ../support/common

@test "every library circuit passes check" {
    for file in "$ROOT"/circuits/*.logic; do
        expect 0 "$PLAIN" check "@$(basename "$file" .logic)"
    done
}

@test "the catalogue has every library circuit" {
    for file in "$ROOT"/circuits/*.logic; do
        grep -qF "\`@$(basename "$file" .logic)\`" "$ROOT/docs/circuits.md" || fail "$file"
    done
}
