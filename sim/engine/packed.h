// A LUT network compiled for AVX2, with the nets packed one per bit. The program is a list of
// steps. A step evaluates 32 LUTs, one in each byte of a vector register. It first fetches their
// inputs in rounds: a round makes one byte shuffle (vpshufb) for each of the four LUT inputs, from
// one window of 128 consecutive nets. packed.c compiles the program, and packed_run.c runs it.
#ifndef SIM_ENGINE_PACKED_H
#define SIM_ENGINE_PACKED_H

#include "base/bits.h"
#include "base/simd.h"
#include "sim/engine/cycle_network.h"

enum { STEP_LANES = LANES_BYTES, WINDOW_BYTES = 16, SHUFFLE_NOTHING = 0x80 };

typedef struct {
    uint8_t lanes[STEP_LANES];
} LaneBytes;

// A step's bytes, which follow those of its rounds in the code.
typedef struct {
    LaneBytes bits[LUT_INPUTS]; // the bit to test in each fetched byte
    LaneBytes tables[2];        // complemented; for the last input at 0, and at 1
} StepCode;

// The nets stand in this order, each part starting a new word: inputs, registers, then what the
// steps write in turn, which is the inner LUTs, the results and the registers' next values.
typedef struct {
    Indices rounds;         // by step, how many
    Indices windows;        // four byte offsets per round
    VECTOR(LaneBytes) code; // four shuffles per round, and a StepCode per step
    const LaneBytes *aligned_code;
    size_t state_word;
    size_t inner_word;
    size_t result_word;
    size_t next_word;
    uint64_t *nets;
} PackedProgram;

// Every register starts at 0.
PackedProgram packed_program_new(const CycleNetwork *network);

// One cycle: reads a row of inputs, writes a row of results, and clocks. It needs AVX2.
void packed_program_cycle(const PackedProgram *program, const uint64_t *inputs, uint64_t *results);

void packed_program_free(PackedProgram *program);

#endif
