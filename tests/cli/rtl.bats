load ../support/common
load ../support/hdl

DESIGNS=$ROOT/tests/designs

# ice40_count CELL FILE [OPTION]: how many such cells Yosys infers, before it maps any logic.
ice40_count() {
    yosys -p "synth_ice40 ${3:-} -run :map_ffram; stat" "$2" | awk -v cell="$1" '$1 == cell { n = $2 } END { print n + 0 }'
}

@test "random circuits agree in sim, as gates, in Icarus and in GHDL, without a warning" {
    expect 0 python3 -B "$ROOT/tests/support/agree_on_words.py" "$(command -v minterm)" 1 10
}

@test "RTL is the default for state or arithmetic, unless gates are asked for" {
    printf 'circuit c\n input a[4], b[4]\n output y = add(a, b)\nend\n' >sum.logic
    expect 0 minterm verilog sum.logic
    output_has 'assign y = a + b;'
    for options in '--style gates' '--optimise area' '--optimise depth' '--pipeline 1'; do
        read -ra words <<<"$options"
        expect 0 minterm verilog sum.logic "${words[@]}"
        output_lacks 'a + b'
    done
    expect 2 minterm verilog sum.logic --style rtl --pipeline 1
    expect 2 minterm convert sum.logic --style rtl --to blif
    expect 0 minterm convert sum.logic --to vhdl
    output_has 'unsigned(a) + unsigned(b)'
}

@test "an assertion changes neither the style nor the clock" {
    printf 'circuit c\n input a[4]\n output y = any(a)\nend\n' >c.logic
    minterm verilog c.logic -o plain.v
    sed -i 's/^end/ register last[4]\n next last = a\n assert add(last, a) != 3\nend/' c.logic
    minterm verilog c.logic -o asserted.v
    cmp plain.v asserted.v
    expect 0 minterm verilog c.logic --style rtl
    output_lacks clk
}

@test "the processor reads as its source does, and equals it" {
    expect 0 minterm verilog "$DESIGNS/cpu.logic"
    output_has 'case (phase)'
    output_has 'PLUS: accumulator <= accumulator + loaded;'
    output_has '// the byte that the operand addresses'
    ((${#lines[@]} <= 130))
    expect 0 minterm check @fifo
    stderr_is_empty
}

@test "the designs draw no warning in either language" {
    for design in vga uart cpu fir; do
        minterm verilog "$DESIGNS/$design.logic" -o design.v
        is_warning_free design.v
        minterm convert "$DESIGNS/$design.logic" -o design.vhd --to vhdl
        silently ghdl -a --std=93 design.vhd
    done
}

@test "a comparison with a constant is right on every input, with or without its operator" {
    printf 'circuit c\n input x[6]\n output y = {x < 21, x <= 40, x > 9, x >= 52}\nend\n' >c.logic
    for goal in area none; do
        minterm verilog c.logic --style rtl --optimise "$goal" -o "$goal.v" --testbench bench.v
        bench_passes "$goal.v" bench.v
    done
    is_warning_free area.v
    grep -q "below(x, 6'd21)" area.v
    grep -q "x < 6'd21" none.v
}

@test "factors that the source extends by hand make a signed product" {
    cat >c.logic <<'END'
function extended(x) = {repeat(x[3], 5), x}
circuit c
  input a[4], b[4]
  output y = resize(multiply(extended(a), extended(b)), 9)
end
END
    minterm verilog c.logic -o c.v --testbench bench.v
    grep -q 'signed(a) \* .signed(b)' c.v
    bench_passes c.v bench.v
}

@test "Yosys finds the block RAMs and the DSPs" {
    minterm verilog @fifo -o fifo.v
    [[ $(ice40_count SB_RAM40_4K fifo.v) == 1 ]]
    printf 'circuit c\n input a[8]\n output y[8]\n register y\n next y = [i * i * i %% 251 for i in 0..255][a]\nend\n' >rom.logic
    minterm verilog rom.logic -o rom.v
    [[ $(ice40_count SB_RAM40_4K rom.v) == 1 ]]
    minterm verilog "$DESIGNS/fir.logic" -o fir.v
    [[ $(ice40_count SB_MAC16 fir.v -dsp) == 4 ]]
}

@test "large tables and machines are optimised, and keep their behaviour" {
    for design in decoder sequencer; do
        "$PLAIN" verilog "$DESIGNS/$design.logic" -o optimised.v --testbench bench.v
        minterm verilog "$DESIGNS/$design.logic" --optimise none -o written.v
        bench_passes optimised.v bench.v
        bench_passes written.v bench.v
        silently verilator --lint-only -Wall optimised.v
        (($(wc -c <optimised.v) < $(wc -c <written.v)))
    done
}

@test "the optimised logic of a machine stays near the depth that it is written with" {
    "$PLAIN" verilog "$DESIGNS/sequencer.logic" -o area.v
    minterm stats "$DESIGNS/sequencer.logic" --to json >written.json
    expect 0 minterm stats area.v --to json
    json_is ".depth < 1.5 * $(jq .depth written.json) and .gates < $(jq .gates written.json) / 2" true
}

@test "a nim product inside a clocked circuit has no more operators than alone" {
    printf 'circuit c\n input a[8], b[8]\n output y[8]\n register y\n next y = nim_product(a, b)\nend\n' >c.logic
    "$PLAIN" verilog c.logic -o c.v
    "$PLAIN" verilog @nim_product -o alone.v
    gates() { minterm stats "$1" --to json | jq .gates; }
    (($(gates c.v) <= $(gates alone.v)))
}

@test "an inout pin is a tri-state port in both styles and languages" {
    cat >pad.logic <<'END'
circuit pad
  input talk, d[2]
  inout p[2], q
  output heard[3]
  register heard
  drive p = d when talk
  drive q = 0 when d[0]
  next heard = {p, q}
end
END
    for style in rtl gates; do
        minterm verilog pad.logic --style "$style" -o pad.v --testbench bench.v
        grep -q 'inout  wire \[1:0\] p' pad.v
        is_warning_free pad.v
        bench_passes pad.v bench.v
        sed -i "s/q_enable);/1'b1);/" pad.v
        run_bench pad.v bench.v
        output_has FAIL
        minterm convert pad.logic --style "$style" --to vhdl -o pad.vhd
        grep -q ': inout std_logic_vector' pad.vhd
        silently ghdl -a pad.vhd
    done
}

@test "Icarus reports a broken assertion, with its text as text, and synthesis sees none" {
    cat >c.logic <<'END'
circuit settled
  input a[2]
  output y = a[0] ^ a[1]
  assert y == (a in [1, 2]), "never shown"
  assert a != 3, "100%d `both` \n"
end
circuit c
  input a[2]
  output q
  # synthesis translate_off
  register q
  next q = settled(a)
  assert not q, "q stays low"
end
END
    minterm verilog c.logic -o c.v --testbench bench.v
    is_warning_free c.v
    bench_passes c.v bench.v
    output_has 'assertion failed: q stays low'
    output_has "assertion failed: 100%d \`both\` \\n"
    output_lacks 'never shown'
    expect 0 minterm equiv c.logic c.v
    minterm convert c.logic --to vhdl -o c.vhd
    silently ghdl -a c.vhd
}

@test "a bus that is computed from its own bits is no loop" {
    cat >c.logic <<'END'
circuit c
  input a[3], first
  output y[4]
  y[0] = first
  y[3:1] = add(y[2:0], a)
end
END
    expect 0 minterm check c.logic
}

@test "the library's transmitter and receiver carry every byte between them" {
    cat >loop.logic <<'END'
circuit loop
  output byte[8], valid
  register next_byte[8]
  wire sender = uart_tx(0, 1, next_byte, DIVISOR = 5)
  next next_byte = add(next_byte, 1) when not sender.busy
  wire receiver = uart_rx(0, sender.tx, DIVISOR = 5)
  byte = receiver.data
  valid = receiver.valid
end
END
    minterm sim loop.logic --cycles 13100 --to csv | sed -n 's/,1$//p' | head -256 >received
    seq 0 255 | cmp - received
}
