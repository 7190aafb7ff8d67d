// A frame is the part of a flat netlist that optimising leaves alone: its ports, registers and kept
// gates. The logic between them is lifted out, and a better version is put back.
#ifndef OPTIMISE_FRAME_FRAME_H
#define OPTIMISE_FRAME_FRAME_H

#include "ir/luts/network.h"
#include "optimise/core/xag.h"

typedef struct {
    const Netlist *netlist;
    Indices fixed; // the node behind each leaf: inputs, registers, then kept gates
    // Its outputs are the netlist's, each register's next value, then each kept gate's operands.
    Xag written;
    Xag cares; // where each of those outputs matters
    // Every gate of the netlist, needed or not, and the edge there of each NodeId.
    Xag whole;
    Edge *edges;
} NetlistFrame;

// `order` has every node of `netlist`, which must outlive the frame.
NetlistFrame frame_open(const Netlist *netlist, const Indices *order);

// Fills an empty netlist with the frame around `xag`. With `wide_gates`, a tree of one operator
// may become a single gate.
void frame_close(const NetlistFrame *frame, const Xag *xag, bool wide_gates, Budget *budget,
                 Netlist *result);

// The same around instances of LUTs (ir/luts/instances.h), in a design whose body is empty.
void frame_close_with_luts(const NetlistFrame *frame, const LutNetwork *network, Budget *budget,
                           Design *result);

void frame_free(NetlistFrame *frame);

#endif
