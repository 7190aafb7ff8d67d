// An XOR-AND graph (XAG) with its outputs: what the passes take and give. All the versions of one
// circuit have the same leaves and outputs, in the same order.
#ifndef OPTIMISE_CORE_XAG_H
#define OPTIMISE_CORE_XAG_H

#include "ir/graph.h"
#include "optimise/core/goal.h"

#define NO_REQUIRED_LEVEL UINT32_MAX

typedef struct {
    Graph graph; // its leaves are nodes 1, 2, ...
    Indices outputs;
} Xag;

typedef VECTOR(Xag) Xags;

typedef struct {
    uint32_t gates;
    uint32_t depth;
    uint32_t xors;
    uint32_t mixed; // ANDs with just one operand inverted, which tend to need an inverter
} Cost;

Xag xag_new(uint32_t leaves);
Xag xag_copy(const Xag *xag);
void xag_free(Xag *xag);
void xags_free(Xags *all);

// Frees `xag` and moves `value` into it.
void xag_assign(Xag *xag, Xag value);

// Whether its gates follow its leaves in dependency order, each is needed by an output, and it has
// as many leaves and outputs as `model`.
bool xag_is_valid(const Xag *xag, const Xag *model);

static inline uint32_t xag_leaf_count(const Xag *xag) { return (uint32_t)xag->graph.leaves.count; }

static inline Edge xag_leaf(uint32_t leaf) { return edge_to(leaf + 1); }
static inline uint32_t xag_first_gate(const Xag *xag) { return xag_leaf_count(xag) + 1; }

static inline uint32_t xag_gate_count(const Xag *xag) {
    return graph_size(&xag->graph) - xag_first_gate(xag);
}

static inline GraphNode xag_node(const Xag *xag, uint32_t node) {
    return xag->graph.nodes.items[node];
}

static inline Edge copy_gate_through(Graph *graph, GraphNode gate, const Edge *copies) {
    return graph_gate(graph, gate.kind, edge_through(copies, gate.left),
                      edge_through(copies, gate.right));
}

// Builds every gate of `xag` in `graph`, over the first leaves of that. Returns the edge of each
// node, which the caller frees.
Edge *xag_add_to_graph(const Xag *xag, Graph *graph);

// The same, but returns the edge of each output.
Indices xag_add_outputs(const Xag *xag, Graph *graph);

// Drops the gates that no output needs. The functions below expect none to be left.
void xag_cleanup(Xag *xag);

// Replaces `xag` with `rebuilt`, which has no outputs yet. `copies` gives the edge there of each
// old node. Both are freed.
void xag_replace(Xag *xag, Xag *rebuilt, Edge *copies);

// These are by node, and the caller frees them. An output counts as a use. A node's required level
// is the latest that lets every output be ready by `required_level`.
uint32_t *xag_levels(const Xag *xag);
uint32_t *xag_uses(const Xag *xag);
uint32_t *xag_required_levels(const Xag *xag, uint32_t required_level);

// Fills in the levels of the gates from those of the leaves.
void xag_fill_levels(const Xag *xag, uint32_t *levels);

Cost xag_cost(const Xag *xag);

// Any two levels of gates fit in one of four-input lookup tables.
enum { LEVELS_PER_LUT = 2 };
static inline uint32_t cost_lut_levels(Cost cost) {
    return (cost.depth + LEVELS_PER_LUT - 1) / LEVELS_PER_LUT;
}

// Between equals in gates and depth, the one with fewer XORs and inverters is easier to read.
bool cost_is_lower(Cost left, Cost right, OptimiseGoal goal);

// The best first; equals keep their order.
void xags_sort(Xags *all, OptimiseGoal goal);

// Replaces `best` with a copy of `candidate`, if that costs less.
bool xag_copy_if_better(Xag *best, const Xag *candidate, OptimiseGoal goal);

#endif
