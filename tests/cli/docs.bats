#!/usr/bin/env bats
load ../support/common

transcripts() {
    python3 -B "$ROOT/tests/support/transcripts.py" "$@"
}

@test "every command shown in the README and the docs prints what is shown" {
    local failed=()
    for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
        cd "$(mktemp -d -p "$BATS_TEST_TMPDIR")"
        PATH=$ROOT/build:$PATH transcripts "$page" || failed+=("${page##*/}")
    done
    ((${#failed[@]} == 0)) || fail "out of date: ${failed[*]}"
}

@test "a transcript that is out of date is noticed" {
    printf '%s\n' '```console' '$ minterm --version' 'minterm 0.0' '```' >page.md
    expect 1 transcripts page.md
}

@test "every link between pages leads to a file, and the README lists every page" {
    for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
        while read -r target; do
            [[ -e ${page%/*}/$target ]] || fail "$page links to $target"
        done < <(grep -oP '\]\(\K(?!http)[\w./-]+\.\w+(?=[)#])' "$page")
        [[ $page == */README.md ]] || grep -qF "docs/${page##*/}" "$ROOT/README.md" ||
            fail "the README does not list $page"
    done
}
