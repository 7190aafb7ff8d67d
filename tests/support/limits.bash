# Loaded by the tests that reach the limits of docs/limits.md. In their commands $n is the size, and
# `m` is the release build, which writes to the file `result`.
# shellcheck disable=SC2154 # `expect` sets stderr

m() { "$PLAIN" "$@" -o result; }

# between WITHIN PAST COMMAND [STATUS]: the shell command works at one size and is refused at the other.
between() {
    local n
    n=$1 && expect 0 eval "$3"
    n=$2 && expect "${4:-3}" eval "$3"
    [[ $stderr != *"out of memory"* ]]
}

# boundary LIMIT COMMAND [STATUS]: it works at the limit and is refused one past it.
boundary() {
    between "$1" $(($1 + 1)) "${@:2}"
}

# text EXPRESSION: prints a Python expression over n.
text() {
    python3 -c "import sys; n = $n; sys.stdout.write($1)"
}

# names SEPARATOR: x1 up to xn.
names() {
    seq -s "$1" -f 'x%.0f' "$n"
}

# circuit_of STATEMENTS COMMAND [ARGUMENT...]: runs it on a circuit with the parameter N, which is n.
circuit_of() {
    m "$2" -e "circuit c(N); $1; end" -p N="$n" "${@:3}"
}

# body STATEMENTS: reads such a circuit, with the input a and the output y.
body() {
    circuit_of "input a; output y; $1" stats
}

# For a result that is too long to wait for: it succeeds once two lines have come.
begins() {
    (($({ "$PLAIN" "$@" || echo $? >code; } | head -n 2 | wc -l) == 2)) || return "$(<code)"
}

# ring INPUTS OUTPUTS STATES: a KISS2 machine that goes round its states, whatever its inputs are.
ring() {
    text "'.i $1\n.o $2\n' + ''.join('%s s%d s%d %s\n' % ('-' * $1, i, (i + 1) % $3, str(int(i == 0)) * $2)
        for i in range($3))"
}

# dump DECLARATIONS CHANGES ARGUMENT...: runs `wave` on a dump whose two parts are Python expressions.
dump() {
    text "$1 + ' \$enddefinitions \$end\n#0\n' + $2 + '\n'" | m wave - "${@:3}"
}

# workbook STATEMENTS: Python over n and workbooks.py.
workbook() {
    PYTHONPATH=$ROOT/tests/support python3 -B -c "from workbooks import *; n = $n; $1"
}

# race [PARTS]: tests a Digital circuit in which a ring of 18 steps clocks a counter until it holds n.
# The ring and the counter have 24 bits. It needs digital.bash.
race() {
    sketch <<END
file race.dig
In 0,0 Label=go
And 0,0 Inputs=3 inverterConfig="In_2 In_3"
Tunnel -1,1 NetName=late
Tunnel -1,2 NetName=full
Tunnel 3,1 NetName=clock
Delay 3,1 delayTime=8
Tunnel 5,1 NetName=late
CounterPreset 10,0 Bits=16 maxValue=$n
VDD 10,0
Tunnel 10,1 NetName=clock
Ground 10,2
Ground 10,3 Bits=16
Ground 10,4
Ground 10,5
Tunnel 13,1 NetName=full
Out 13,1 Label=full
${1-}
test
| go full
| 0 0
| 1 1
END
    m test race.dig
}
