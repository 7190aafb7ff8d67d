// The logic of a clock cycle as look-up tables (LUTs) of four inputs. A circuit needs about a third
// as many LUTs as gates, so a cycle has that much less to evaluate.
#ifndef SIM_ENGINE_CYCLE_NETWORK_H
#define SIM_ENGINE_CYCLE_NETWORK_H

#include "sim/engine/engine_graph.h"

enum { LUT_INPUTS = 4 };

// A truth table: bit k is the output in row k, with input 0 as the lowest bit of k.
typedef uint16_t LutTable;

// Nets are numbered: UNUSED_NET, the inputs, the registers, then the result of each CycleLut.
enum { UNUSED_NET = 0, FIRST_INPUT_NET = 1 };

typedef struct {
    uint32_t nets[LUT_INPUTS];
    LutTable table;
} CycleLut;

typedef struct {
    uint32_t inputs;
    uint32_t registers;
    uint32_t results;
    uint32_t inner_count;
    // The inner LUTs in dependency order, then one for each result, then one for the next value of
    // each register. Only the inner ones feed other LUTs.
    VECTOR(CycleLut) luts;
} CycleNetwork;

static inline uint32_t first_lut_net(const CycleNetwork *network) {
    return FIRST_INPUT_NET + network->inputs + network->registers;
}

CycleNetwork cycle_network_new(const EngineGraph *logic);

// The same function once input k has moved to position `places[k]`.
LutTable lut_permute(LutTable table, const uint8_t places[LUT_INPUTS]);

#endif
