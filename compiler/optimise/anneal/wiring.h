// The gates of a circuit under annealing. A gate keeps its number while it lives, and is changed in
// place, so it may invert its own result. Gates that are trivial or alike are left for a later move
// to find.
#ifndef OPTIMISE_ANNEAL_WIRING_H
#define OPTIMISE_ANNEAL_WIRING_H

#include "optimise/core/xag.h"

typedef struct {
    Edge operands[2];
    bool is_xor;
    bool is_inverted;
} WiredGate;

// Nodes are numbered as in an Xag: the constant, the leaves, and then the gates.
typedef struct {
    uint32_t first_gate;
    uint32_t size; // of the arrays by node
    WiredGate *gates;
    uint32_t *uses; // an output counts as one
    Indices order;  // the living gates, each after its operands
    Indices spare;  // the numbers of the others
    Indices outputs;
} GateWiring;

// With spare gates to grow by.
GateWiring gate_wiring_of_xag(const Xag *xag);
Xag gate_wiring_to_xag(const GateWiring *wiring);

// `copy` is zeroed, or an earlier copy of the same wiring.
void gate_wiring_assign(GateWiring *copy, const GateWiring *wiring);
void gate_wiring_free(GateWiring *wiring);

static inline uint32_t wired_gate_count(const GateWiring *wiring) {
    return (uint32_t)wiring->order.count;
}

// Gives up the operands of `gate`, and those of every gate that is then unused: its maximum
// fanout-free cone (MFFC). `cone` gets them all, each before its operands.
void gate_wiring_release(GateWiring *wiring, uint32_t gate, Indices *cone);

// Counts a use of each operand of the gate.
static inline void gate_wiring_hold(GateWiring *wiring, WiredGate gate) {
    wiring->uses[edge_node(gate.operands[0])]++;
    wiring->uses[edge_node(gate.operands[1])]++;
}

#endif
