// The size and depth of a circuit, in two-input gates: a gate of n inputs counts n - 1, a
// multiplexer 3, and an inverter or a buffer 0. A wide gate is as deep as a balanced tree, and a
// multiplexer two levels.
#ifndef IR_MEASURE_H
#define IR_MEASURE_H

#include "base/diagnostics.h"
#include "ir/design.h"

// Logic that only tells where outputs are don't cares is not counted.
typedef struct {
    uint64_t gates;
    uint32_t depth; // between ports and registers; 0 if there is a loop
    uint32_t registers;
    bool has_loop;
    uint32_t kinds[GATE_KIND_COUNT]; // how many nodes of each, whatever their width
} Measure;

// The netlist is flat.
Measure netlist_measure(const Netlist *netlist);

// Any design, as design_flatten builds it.
Status design_measure(const Design *design, Measure *measure, Diagnostics *diagnostics);

#endif
