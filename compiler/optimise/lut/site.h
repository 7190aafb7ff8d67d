// A simulated network of LUTs, and the site of one move in it: a LUT called the root, the rows in
// which an output depends on it, and the nodes that it may be rebuilt from.
#ifndef OPTIMISE_LUT_SITE_H
#define OPTIMISE_LUT_SITE_H

#include "ir/luts/network.h"
#include "optimise/anneal/rows.h"

// The energy that annealing lowers. Besides the LUTs it counts each wire, and the fewer wires leave
// a LUT the dearer they are. That draws users away from a LUT until it has none.
enum { LUT_ENERGY = 64, WIRE_ENERGY = 2, SHARING_ENERGY = 20 };

enum {
    MOST_ANNEALED_LUTS = 6000,
    MOST_SITE_NODES = 1 << 13, // with the leaves and the spare LUTs
};

// A LUT keeps its number while it lives, so here the numbers are in no order.
typedef struct {
    LutNetwork network;
    uint32_t lut_size;
    uint32_t *uses;      // by node; an output counts as one
    Indices order;       // the living LUTs, each after its inputs
    Indices spare;       // the numbers of the others
    uint64_t *is_living; // a bit set of the leaves and the living LUTs
    const RowTables *rows;
    SignalTables values; // by node, and after those by node again as if the root were inverted
    SignalTables by_row; // the same bits turned round: for each row, the nodes that are 1 in it
    uint32_t root;
    uint64_t *care;       // of the root
    bool is_care_total;   // every row matters, so the inverted values were not computed
    Indices divisors;     // the leaves, and in order the LUTs that do not depend on the root
    uint64_t *is_divisor; // the same, as a bit set as long as those of `by_row`
    Indices fanout;       // in order, those that do
    Indices released;
    uint64_t *scratch; // two tables
    bool *is_marked;   // by node; all false between calls
    uint64_t steps;
} LutSite;

// What takes the root's place. If there is an inner LUT, `top` reads it as lut_site_spare.
typedef struct {
    Lut top;
    Lut inner; // none if its size is 0
} LutMove;

// `start` is right on `rows`, which must outlive the site.
LutSite lut_site_new(const LutNetwork *start, uint32_t lut_size, const RowTables *rows);
void lut_site_free(LutSite *site);

LutNetwork lut_site_network(const LutSite *site);

static inline Lut *lut_site_lut(const LutSite *site, uint32_t node) {
    return &site->network.nodes.items[node];
}

static inline const uint64_t *lut_site_values(const LutSite *site, uint32_t node) {
    return signal_table(&site->values, node);
}

// The root is the LUT at this place in the order.
void lut_site_open(LutSite *site, uint32_t place);

// Simulates a LUT of divisors as a spare node, of which there must be one, and returns the node.
uint32_t lut_site_spare(LutSite *site, const Lut *lut);

// Makes a move that equals the root wherever that matters, unless it would add more energy than
// `allowance`.
void lut_site_try(LutSite *site, const LutMove *move, uint32_t allowance);

#endif
