// Which nodes matter. Unlike ir/order.h this passes through registers and takes loops.
#ifndef IR_LIVE_H
#define IR_LIVE_H

#include "ir/netlist.h"

#include <stdbool.h>

typedef enum { LIVE_FROM_OUTPUTS, LIVE_FROM_REGISTERS_TOO } LiveRoots;

// By node, whether the roots depend on it in any cycle. The caller frees the array.
bool *netlist_find_live(const Netlist *netlist, LiveRoots roots);

#endif
