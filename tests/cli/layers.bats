#!/usr/bin/env bats
load ../support/common

# may_include FOLDER LAYER...: every project header that the folder includes is in those layers.
may_include() {
    local folder=$1 allowed
    shift
    allowed=$(IFS='|' && echo "$*")
    ! grep -rE '^\s*#\s*include "' "$ROOT/$folder" | grep -vE "include \"($allowed)/"
}

@test "includes point one way" {
    may_include compiler/base base
    may_include compiler/ir base ir
    may_include compiler/prove base ir prove
    may_include compiler/read base ir prove read
    may_include compiler/minimise base ir prove minimise
    may_include compiler/optimise base ir prove minimise optimise
    may_include compiler base ir prove read minimise optimise teach emit
    may_include sim base ir prove read teach emit sim
    may_include circuits base ir prove read minimise emit circuits
}

@test "a wrong include would be noticed" {
    expect 1 may_include compiler/ir ir
}

@test "only the host opens files, starts programs or ends the process" {
    cd "$ROOT/build/release"
    mapfile -t objects < <(find compiler sim circuits cli -name '*.o' -not -path 'cli/posix/*')
    expect 0 nm --undefined-only --print-file-name "${objects[@]}"
    expect 1 grep -E ' (f?open(64)?|popen|system|fork|posix_spawnp?|_?exit|printf|puts|getenv|time)$' \
        <<<"$output"
}
