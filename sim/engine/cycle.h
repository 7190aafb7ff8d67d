// The cycle engine, for circuits with registers: cycle-based simulation, one vector per clock
// cycle. The logic is mapped to LUTs (cycle_network.h), which are evaluated in dependency order,
// either 32 at a time with AVX2 (packed.h) or one at a time.
#ifndef SIM_ENGINE_CYCLE_H
#define SIM_ENGINE_CYCLE_H

#include "sim/engine/packed.h"
#include "sim/vectors/block.h"

typedef struct {
    CycleNetwork network;
    PackedProgram packed;
    uint8_t *nets; // one byte per net on the portable path; NULL when `packed` is used
    Tile inputs;
    Tile results;
    bool uses_avx2;
} CycleEngine;

// `logic` was made from `netlist`, which gives the registers their first values.
CycleEngine cycle_engine_new(const EngineGraph *logic, const Netlist *netlist, bool uses_avx2);

// Computes the block's results from its inputs, going on from the last block's state.
void cycle_engine_run(const CycleEngine *engine, const Block *block);

void cycle_engine_free(CycleEngine *engine);

#endif
