# For the tests of the teaching commands.
# shellcheck disable=SC2034,SC2154 # $ROOT comes from common.bash, and tests use the sources below

# loops ARGUMENT...: each map's output and terms, once its loops are found to hold their cells.
loops() {
    minterm kmap "$@" --to svg >map.svg && python3 -B "$ROOT/tests/support/check_maps.py" <map.svg
}

compiles() {
    pdflatex -interaction=nonstopmode -halt-on-error -draftmode "$1" >latex.log ||
        fail "$(grep -A3 '^!' latex.log)"
}

# Our HTML is well-formed XML too, which a name that escaped would spoil.
is_well_formed() {
    python3 -c 'import sys, xml.dom.minidom as dom; dom.parse(sys.argv[1])' "$1"
}

COUNTER='circuit counter
  input up
  output q[2]
  register q[2]
  next q[0] = q[0] ^ up
  next q[1] = q[1] ^ (q[0] & up)
end'
AWKWARD='input "<b>&", "a_$%#", "é}"
"</svg>\\x" = "<b>&" & !"a_$%#" | "é}" & "a_$%#"'
