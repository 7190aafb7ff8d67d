#include "optimise/xor/bilinear/scheme.h"

#include "optimise/core/arrival.h"
#include "optimise/xor/bilinear/shape.h"

uint32_t scheme_cost(const BilinearScheme *scheme) {
    return 2 * (uint32_t)scheme->products.count + scheme->sides[0].size + scheme->sides[1].size +
           scheme->sides[2].size;
}

SumId side_member(SchemeSide *side, uint64_t value, SumRole role) {
    const SumId sum = sums_find(&side->sums, value);
    if (sum != NO_SUM || value == 0) {
        return sum;
    }
    side->size++;
    return sums_add(&side->sums, value, role);
}

void scheme_add_product(BilinearScheme *scheme, SchemeProduct product) {
    for (uint32_t i = 0; i < SIDES; i++) {
        scheme->sides[i].uses[product.sums[i]]++;
    }
    VECTOR_PUSH(&scheme->products, product);
}

// Fills in the hash of each sum of leaves, and the side that it is on. Other nodes get OUTPUT_SIDE.
static void load_operands(BilinearScheme *scheme, const Xag *xag, uint64_t *values,
                          uint8_t *places) {
    for (uint32_t node = 1; node < graph_size(&xag->graph); node++) {
        const GraphNode gate = xag_node(xag, node);
        const bool is_leaf = gate.kind == GRAPH_LEAF;
        places[node] = is_leaf                  ? node > scheme->leaves[0]
                       : gate.kind == GRAPH_AND ? OUTPUT_SIDE
                                                : places[edge_node(gate.left)];
        if (places[node] != OUTPUT_SIDE) {
            values[node] = is_leaf ? random_word(scheme->random)
                                   : edge_value(values, gate.left) ^ edge_value(values, gate.right);
            side_member(&scheme->sides[places[node]], values[node],
                        is_leaf ? SUM_LEAF : SUM_HELPER);
        }
    }
}

static void load_product(BilinearScheme *scheme, const uint64_t *values, const uint8_t *places,
                         const uint32_t *nodes) {
    SchemeProduct product = {0};
    for (uint32_t i = 0; i < SIDES; i++) {
        const uint32_t place = places[nodes[i]];
        product.sums[place] = sums_find(&scheme->sides[place].sums, values[nodes[i]]);
        if (product.sums[place] == NO_SUM) {
            return;
        }
    }
    scheme_add_product(scheme, product);
}

static void load_circuit(BilinearScheme *scheme, const Xag *xag) {
    uint64_t *values = NEW_ARRAY(uint64_t, graph_size(&xag->graph));
    uint8_t *places = NEW_ARRAY(uint8_t, graph_size(&xag->graph));
    load_operands(scheme, xag, values, places);
    SchemeSide *side = &scheme->sides[OUTPUT_SIDE];
    for (size_t i = 0; i < xag->outputs.count; i++) {
        side_member(side, random_word(scheme->random), SUM_LEAF);
    }
    for (size_t i = 0; i < xag->outputs.count; i++) {
        side_member(side, values[edge_node(xag->outputs.items[i])] ^= side->sums.values[i],
                    SUM_HELPER);
    }
    for (uint32_t node = graph_size(&xag->graph); node-- > xag_first_gate(xag);) {
        const GraphNode gate = xag_node(xag, node);
        const uint32_t nodes[SIDES] = {edge_node(gate.left), edge_node(gate.right), node};
        if (gate.kind == GRAPH_AND) {
            load_product(scheme, values, places, nodes);
        } else if (places[node] == OUTPUT_SIDE) {
            side_member(side, values[nodes[0]] ^= values[node], SUM_HELPER);
            side_member(side, values[nodes[1]] ^= values[node], SUM_HELPER);
        }
    }
    free(values);
    free(places);
}

// The signal of each member, which the caller frees. The leaves of a side are its first members.
static Timed *write_operands(SumSet *sums, uint32_t first_leaf, Graph *graph) {
    Timed *signals = NEW_ARRAY(Timed, sums->count);
    sums_reach_all(sums);
    for (uint32_t i = 0; i < sums->reached_count; i++) {
        const SumId sum = sums->reached[i];
        if (sums->roles[sum] == SUM_LEAF) {
            signals[sum] = timed_of(xag_leaf(first_leaf + sum), 0);
        } else {
            Timed pair[] = {signals[sums->origins[sum].left], signals[sums->origins[sum].right]};
            signals[sum] = timed_fold_graph(pair, 2, graph, GRAPH_XOR);
        }
    }
    return signals;
}

// `flows` has the ANDs that take each member. Each passes its total on to the two it is made from.
static void write_outputs(SumSet *sums, Words *flows, Xag *xag) {
    sums_reach_all(sums);
    for (uint32_t i = sums->reached_count; i-- > 0;) {
        const SumId sum = sums->reached[i];
        const Timed total =
            timed_fold_graph(flows[sum].items, flows[sum].count, &xag->graph, GRAPH_XOR);
        if (sums->roles[sum] == SUM_LEAF) {
            xag->outputs.items[sum] = timed_edge(total);
        } else {
            VECTOR_PUSH(&flows[sums->origins[sum].left], total);
            VECTOR_PUSH(&flows[sums->origins[sum].right], total);
        }
        VECTOR_FREE(&flows[sum]);
    }
}

Xag scheme_to_xag(BilinearScheme *scheme) {
    Xag xag = xag_new(scheme->leaves[0] + scheme->leaves[1]);
    VECTOR_RESIZE(&xag.outputs, scheme->leaves[OUTPUT_SIDE]);
    Timed *left = write_operands(&scheme->sides[0].sums, 0, &xag.graph);
    Timed *right = write_operands(&scheme->sides[1].sums, scheme->leaves[0], &xag.graph);
    Words *flows = NEW_ARRAY(Words, scheme->sides[OUTPUT_SIDE].sums.count);
    for (size_t i = 0; i < scheme->products.count; i++) {
        const SumId *sums = scheme->products.items[i].sums;
        Timed pair[] = {left[sums[0]], right[sums[1]]};
        const Timed product = timed_fold_graph(pair, 2, &xag.graph, GRAPH_AND);
        VECTOR_PUSH(&flows[sums[OUTPUT_SIDE]], product);
    }
    write_outputs(&scheme->sides[OUTPUT_SIDE].sums, flows, &xag);
    free(left);
    free(right);
    free(flows);
    xag_cleanup(&xag);
    return xag;
}

BilinearScheme scheme_of_xag(const Xag *xag, uint32_t spare, Random *random) {
    const uint32_t boundary = bilinear_boundary(xag);
    BilinearScheme scheme = {
        .leaves = {boundary, xag_leaf_count(xag) - boundary, (uint32_t)xag->outputs.count},
        .random = random};
    const uint32_t capacity = graph_size(&xag->graph) + 2 * scheme.leaves[OUTPUT_SIDE] + spare;
    for (uint32_t i = 0; i < SIDES; i++) {
        scheme.sides[i] = (SchemeSide){sums_new(capacity), NEW_ARRAY(uint32_t, capacity), 0};
    }
    load_circuit(&scheme, xag);
    return scheme;
}

void scheme_free(BilinearScheme *scheme) {
    for (uint32_t i = 0; i < SIDES; i++) {
        sums_free(&scheme->sides[i].sums);
        free(scheme->sides[i].uses);
    }
    VECTOR_FREE(&scheme->products);
}
