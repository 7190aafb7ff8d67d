#!/usr/bin/env bats
load ../support/common

# play_lines 'LINE;LINE' ARGUMENT...
play_lines() {
    local lines=$1
    shift
    expect 0 minterm play "$@" <<<"${lines//;/$'\n'}"
}

@test "the trio game follows the notice, with equations or the controller" {
    for circuit in @trio @trio_controller; do
        play_lines '110;001;2;0 1 0;111' $circuit
        output_has "It is not the time to place your second"
        output_has "A code is three binary digits"
        [[ $(grep -o 'move: .' <<<"$output" | cut -c7 | tr -d '\n') == VXY ]]
        output_has "The circuit wins."
        play_lines '001;110;100;000;000' $circuit
        [[ $(grep -o 'move: .' <<<"$output" | cut -c7 | tr -d '\n') == VVVZZ ]]
        output_lacks wins
    done
}

@test "replies come from the circuit, which must keep the rules" {
    echo "input A, B, C; V = 0; X = 0; Y = 0; Z = 1" >trio.logic
    play_lines 001 trio.logic
    output_has "move: Z"
    echo "input A, B, C; V = 1; X = 1; Y = 0; Z = 0" >trio.logic
    expect 2 minterm play trio.logic <<<001
    stderr_has "breaks the rules"
    echo "V = A" >trio.logic
    expect 2 minterm play trio.logic <<<001
    stderr_has "lacks the ports"
}

@test "nim: bad moves are explained, and the circuit wins what it can" {
    play_lines '9 1;1 2;1 0;1;two;1 1;2 1' @nim_player --start 1,2,0 -p HEAPS=3
    output_has "numbered 1 to 3"
    output_has "Heap 1 has only 1."
    output_has "at least one"
    output_has "two numbers"
    output_has "not a move"
    output_has "take 2 from heap 2."
    output_has "The circuit wins."
    play_lines 'hint;2 1;1 1;2 1' @nim_player --start 1,2
    output_has "You can win: take 1 from heap 2."
    output_has "You win."
}

@test "in misère play the last to take loses" {
    play_lines '1 1' @nim_player -p MISERE=1 --start 1,2 --second
    output_has "take 2 from heap 2."
    output_has "The circuit wins."
    play_lines '4;1;2;3;1;2;1' @take_away -p MISERE=1
    output_has "from 1 to 3."
    [[ $(grep -o 'move: take .' <<<"$output" | cut -c12 | tr -d '\n') == 32132 ]]
    output_has "The circuit wins."
}

@test "coin games judge the shape of a move" {
    play_lines '1 2 3;2;9;3 3;3' @coin_turning -p R=2 -p COINS=4 --start 3
    output_has "at most 2"
    output_has "must be black"
    output_has "numbered 1 to 4"
    output_has "listed twice"
    output_has "You win."
    play_lines '1 3;2-3' @ruler -p COINS=4 --start 3
    output_has "no gap"
    output_has "move: turn 2."
    play_lines '1,1 2,2;3,1;1,1 1,2 2,1 2,2' @turning_corners -p ROWS=2 -p COLUMNS=3 --start '1,1 1,2 2,1 2,2'
    output_has "Those are not"
    output_has "a row from 1 to 2"
    output_has "You win."
}

@test "French, and a waveform with a step for each reply" {
    play_lines '001;010;fin;111' @trio --lang fr --vcd game.vcd
    output_has "Coup du circuit : X"
    output_lacks gagne
    # shellcheck disable=SC2016 # awk's fields
    expect 0 awk '$1 == "$var" && $5 == "X" { id = $4 } substr($0, 2) == id { printf "%s", substr($0, 1, 1) }' game.vcd
    output_is 01
}

@test "what cannot be played is refused" {
    expect 2 minterm play -e 'y = a' </dev/null
    stderr_has "the games are"
    expect 2 minterm play @nim_player --start 99 </dev/null
    stderr_has "at most 7"
    expect 2 minterm play @trio --second </dev/null
}
