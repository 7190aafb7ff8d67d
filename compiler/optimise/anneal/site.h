// A simulated circuit, and the site of one move in it: a gate called the root, the rows in which an
// output depends on it, and the nodes that it may be rebuilt from.
#ifndef OPTIMISE_ANNEAL_SITE_H
#define OPTIMISE_ANNEAL_SITE_H

#include "optimise/anneal/rows.h"

enum { MOST_CHAIN_GATES = 3 };

// What takes the root's place. With no gates that is `edge`. Otherwise it is the first gate, and
// each but the last takes the next as its second operand.
typedef struct {
    uint32_t count;
    Edge edge;
    WiredGate gates[MOST_CHAIN_GATES];
} GateChain;

typedef struct {
    GateWiring wiring;
    const RowTables *rows;
    SignalTables values; // by node, and after those by node again as if the root were inverted
    uint64_t *care;      // of the root
    uint32_t root;
    Indices divisors;   // the leaves, and in order the gates that do not depend on the root
    Indices fanout;     // in order, those that do
    Indices cone;       // its MFFC, itself included
    uint64_t *kept;     // by node: a bit for each gate of the MFFC that stays if the node is used
    uint8_t *is_marked; // by node; all 0 between calls
    uint32_t *levels;   // by node
    uint32_t *heights;  // scratch by node; all 0 between calls
    uint32_t height;    // the gates after the root on its longest path to an output
    uint64_t steps;
} MoveSite;

// Takes over the wiring. site_simulate must follow.
MoveSite site_new(GateWiring wiring);
void site_free(MoveSite *site);

// Computes all tables afresh, after the wiring or the rows have changed.
void site_simulate(MoveSite *site, const RowTables *rows);

// The root is the gate at this place in the order.
void site_open(MoveSite *site, uint32_t place);

uint32_t site_depth(const MoveSite *site);

// The gates on the longest path through the root, were the chain in its place.
uint32_t site_path_with(const MoveSite *site, const GateChain *chain);

// The chain is made of divisors, and equals the root wherever that matters. It needs a spare gate
// for each but its first.
void site_replace(MoveSite *site, const GateChain *chain);

#endif
