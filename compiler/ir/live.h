// Which nodes matter. Unlike ir/order.h this passes through registers and takes loops.
#ifndef IR_LIVE_H
#define IR_LIVE_H

#include "ir/netlist.h"

typedef enum {
    LIVE_FROM_OUTPUTS,       // their values and their care nodes
    LIVE_FROM_REGISTERS_TOO, // those, and every register
    LIVE_WITHOUT_CARES,      // the outputs' values, and every register
} LiveRoots;

// By node, whether the roots depend on it in any cycle. The caller frees the array.
bool *netlist_find_live(const Netlist *netlist, LiveRoots roots);

#endif
