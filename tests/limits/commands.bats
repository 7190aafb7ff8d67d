#!/usr/bin/env bats
# The limits of commands that take seconds to reach.
# shellcheck disable=SC2016 # boundary expands its command
load ../support/common
load ../support/limits

# The parity of n inputs has 2^(n - 1) terms.
@test "product terms in an output" {
    boundary 21 'm min --effort 1 -e "F = $(names " ^ ")"'
    stderr_has 1048576
    (($(tr -cd + <result | wc -c) == (1 << 20) - 1))
}

# A change takes its value, a line end, and its time of one digit, after a comma except in the first.
@test "the viewer" {
    boundary $((200 << 20)) 'dump "\"\$var string 1 ! a \$end\"" "\"\".join(f\"#{i}\ns%s !\n\" %
        (\"ab\"[i % 2] * (n - 199 * (1 << 20) - 2 if i == 0 else (1 << 20) - 3)) for i in range(200))" --to html'
    stderr_has "200 MB"
}

# One arrow shows the start.
@test "the arrows of a state diagram" {
    boundary 1000 'text "\".i 4\n.o 1\n\" + \"\".join(f\"{i % 16:04b} s{i // 16} s{(i // 16 + i % 16) % 63} 0\n\"
        for i in range(n - 1))" | m draw - --from kiss --as states'
    stderr_has "1000 arrows"
    (($(grep -c 'class="transition"' result) == 999))
}

@test "the positions and moves of a graph" {
    boundary $((1 << 21)) 'text "\"\".join(f\"{i + 1} -> {i}\n\" for i in range(n - 1))" >graph.txt; m game graph.txt'
    boundary $((1 << 25)) 'text "\"\".join(f\"p{i} -> \" + \",\".join(\"abcdefghijklmnopqrstuvwxyzABCDEF\"[:n - i]) + \"\n\"
        for i in range(0, n, 32))" >graph.txt; m game graph.txt'
    stderr_has "33554432 moves"
}

# Coin v is worth v, and costs as many steps as there are numbers as wide as the value before it.
@test "the search for the values of coins" {
    boundary "$(python3 -c 'from itertools import accumulate
print(sum(steps <= 2 * 10 ** 9 for steps in accumulate(1 << v.bit_length() for v in range(1 << 16))))')" \
        'm game --coins 2 --size $n'
}
