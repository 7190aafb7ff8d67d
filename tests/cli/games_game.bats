#!/usr/bin/env bats
load ../support/common

oracle() {
    python3 -B "$ROOT/tests/support/game_oracle.py" "$@"
}

@test "random graphs and their players agree with brute force" {
    oracle graph 1
    oracle graph 2
}

@test "subtraction games and their players agree with brute force" {
    oracle take 1,3,4 20
    oracle take 7,2,5 31
    oracle take 9 3
}

@test "coins in a row and their players agree with brute force" {
    for rule in 1 2 3 5 ruler; do
        oracle coins $rule 9
    done
    oracle coins any 5
    oracle coins 2 1
}

@test "products of rules and their players agree with brute force" {
    oracle coins 2,2 3,4
    oracle coins 3,ruler 3,4
    oracle coins any,1 4,2
    oracle coins 2,ruler,any 2,2,3
}

@test "the published values of longer games" {
    expect 0 minterm game --coins 7 --size 24 --to json
    json_is '[.grundy[]][10:]' '[512,911,1024,1459,1749,1897,2048,2518,2787,2874,3320,3357,3662,4004]'
    expect 0 minterm game --coins 2 --size 16,16 --to json
    json_is '.grundy | [.["5,3"], .["5,7"], .["4,4"], .["2,3"], .["4,15"], .["16,16"]]' '[15,13,6,1,1,24]'
}

@test "a graph may be written in lists, chains and brackets" {
    printf '0→1 0→2, 1->2\r\n1 -> 3 -> 4; 2 -> 3, 5 # note\r\n3->5\n4 -> 5,6\n5 => 6\n6 ->\n' >forms.txt
    expect 0 minterm game forms.txt --to json
    json_is .grundy '{"0":0,"1":1,"2":2,"3":0,"4":2,"5":1,"6":0}'
    expect 0 minterm game - <<<'(1, 1) -> "a -> b" -> end'$'\n''alone'
    output_is 'position  grundy  winning move' '(1, 1)         0' 'a -> b         1  -> end' \
        'end            0' 'alone          0'
    minterm game - -o named.logic <<<'start -> middle -> end'
    expect 0 minterm sim named.logic position=1 --to csv
    output_is position,grundy,winning,move 1,1,1,2
}

@test "a long chain is solved without recursion" {
    seq 100000 | awk '{ print $1 " -> " $1 - 1 }' | tac >chain.txt
    expect 0 minterm game chain.txt --to json
    json_is '.grundy | [.["100000"], .["99999"]]' '[0,1]'
}

@test "a cycle is shown, and mistakes say where" {
    expect 2 minterm game - <<<'s -> a -> b -> c -> a'
    stderr_has "cycle: a -> b -> c -> a"
    expect 2 minterm game - <<<'1,2 -> 0,2'
    stderr_has "<stdin>:1:2: error: expected '->'"
    for text in 'a -> b c' 'a <- b' 'a <-> b' '-> a' '(a -> b' ''; do
        expect 2 minterm game - <<<"$text"
    done
    for words in '' '--take 0 --size 3' '--take 1' '--take 1 --coins 2 --size 3' \
        '--coins rule --size 3' '--coins 2,2 --size 3,3,3' '--coins 2 --size 2,2,2,2' '--coins 2 --size 0'; do
        # shellcheck disable=SC2086 # several words
        expect 2 minterm game $words
    done
}

@test "games past a limit are refused" {
    expect 3 minterm game --take 1 --size 99999999999
    expect 3 minterm game --coins any --size 33
    expect 3 minterm game --coins ruler --size 2000,2000
    expect 3 minterm game --coins 2 --size 65 --to logic
    expect 3 "$PLAIN" game --coins 20 --size 60
}

@test "--lang fr titles the columns in French" {
    expect 0 minterm game --take 1 --size 1 --lang fr
    output_has 'coup gagnant'
    expect 0 minterm game --coins ruler --size 2 --lang fr
    output_is 'pièce  grundy' '    1       1' '    2       2'
}
