// Turns a network of LUTs into instances in a design, with a definition for each distinct table.
#ifndef OPTIMISE_FRAME_LUT_INSTANCES_H
#define OPTIMISE_FRAME_LUT_INSTANCES_H

#include "ir/luts/network.h"
#include "optimise/core/xag.h"

// The same function from gates. `edges` may be NULL, or has room for the edge of each node.
Xag xag_of_luts(const LutNetwork *network, Edge *edges);

// `leaves` has the node in the design's netlist of each leaf, and `names` a name or NULL by edge of
// the network. Returns the node of each output, which the caller frees.
NodeId *add_lut_instances(const LutNetwork *network, const NodeId *leaves, const char *const *names,
                          Design *design);

#endif
