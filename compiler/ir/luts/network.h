// A network of look-up tables (LUTs): the logic of an FPGA, in which any function of a few inputs
// costs the same. Nodes are numbered as in an XAG: the constant 0, the leaves, and then the LUTs in
// dependency order. Only an output may be inverted, since a LUT takes its inputs in any phase.
//
// Start here. mapping.h covers a graph with LUTs, and instances.h says how a design holds them.
#ifndef IR_LUTS_NETWORK_H
#define IR_LUTS_NETWORK_H

#include "base/bits.h"
#include "ir/graph.h"

enum { MOST_LUT_INPUTS = 6 };

// Bit r of the table is the value in row r, of which input 0 is the lowest bit. A table of fewer
// than six inputs is repeated to fill the word.
typedef struct {
    uint32_t size;
    uint32_t inputs[MOST_LUT_INPUTS];
    uint64_t table;
} Lut;

typedef struct {
    uint32_t leaves;
    VECTOR(Lut) nodes; // the constant and the leaves have no inputs
    Indices outputs;   // edges
} LutNetwork;

LutNetwork lut_network_new(uint32_t leaves);
LutNetwork lut_network_copy(const LutNetwork *network);
void lut_network_free(LutNetwork *network);

static inline uint32_t lut_network_size(const LutNetwork *network) {
    return (uint32_t)network->nodes.count;
}

static inline uint32_t first_lut(const LutNetwork *network) { return network->leaves + 1; }

static inline uint32_t lut_count(const LutNetwork *network) {
    return lut_network_size(network) - first_lut(network);
}

// The table's value in 64 lanes, given those of its `size` inputs.
uint64_t lut_evaluate(uint64_t table, uint32_t size, const uint64_t *inputs);

// The table when that input has this value.
static inline uint64_t lut_cofactor(uint64_t table, uint32_t input, bool value) {
    const uint64_t rows = word_counting(0, input) ^ word_filled(!value);
    const uint32_t distance = 1U << input;
    return (table & rows) | (value ? (table & rows) >> distance : (table & rows) << distance);
}

// Adds a LUT of another network, whose node n has become the edge `copies[n]` here. Inputs that are
// constant, repeated or ignored are dropped, and no LUT is made of fewer than two.
Edge lut_network_add(LutNetwork *network, const Lut *lut, const Edge *copies);

// By node of a network with these leaves, its edge in another. The caller fills in those of the
// LUTs, and frees the array.
Edge *lut_leaf_copies(uint32_t leaves, size_t size);

// Drops the LUTs that no output needs.
void lut_network_cleanup(LutNetwork *network);

// The most LUTs on a path.
uint32_t lut_network_depth(const LutNetwork *network);

// Builds a LUT from gates, by Shannon expansion. `copies` has the edge in `graph` of each input.
Edge graph_add_lut(Graph *graph, const Lut *lut, const Edge *copies);

#endif
