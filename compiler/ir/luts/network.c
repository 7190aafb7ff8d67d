#include "ir/luts/network.h"

LutNetwork lut_network_new(uint32_t leaves) {
    LutNetwork network = {.leaves = leaves};
    VECTOR_RESIZE(&network.nodes, first_lut(&network));
    return network;
}

LutNetwork lut_network_copy(const LutNetwork *network) {
    LutNetwork copy = {.leaves = network->leaves};
    VECTOR_COPY(&copy.nodes, &network->nodes);
    VECTOR_COPY(&copy.outputs, &network->outputs);
    return copy;
}

void lut_network_free(LutNetwork *network) {
    VECTOR_FREE(&network->nodes);
    VECTOR_FREE(&network->outputs);
}

uint64_t lut_evaluate(uint64_t table, uint32_t size, const uint64_t *inputs) {
    assert(size <= MOST_LUT_INPUTS);
    uint64_t cofactors[1 << MOST_LUT_INPUTS] = {0};
    for (uint32_t row = 0; row < 1U << size; row++) {
        cofactors[row] = word_filled(table >> row & 1);
    }
    for (uint32_t input = size; input-- > 0;) {
        for (uint32_t row = 0; row < 1U << input; row++) {
            cofactors[row] ^= (cofactors[row] ^ cofactors[row + (1U << input)]) & inputs[input];
        }
    }
    return cofactors[0];
}

// The table of a node as an input of `lut`, which gains that input if it lacks it.
static uint64_t take_input(Lut *lut, uint32_t node) {
    uint32_t place = 0;
    while (place < lut->size && lut->inputs[place] != node) {
        place++;
    }
    lut->inputs[place] = node;
    lut->size = MAX(lut->size, place + 1);
    return word_counting(0, place);
}

static Lut without_ignored_inputs(const Lut *lut) {
    Lut needed = {0};
    uint64_t tables[MOST_LUT_INPUTS] = {0};
    for (uint32_t i = 0; i < lut->size; i++) {
        if (lut_cofactor(lut->table, i, false) != lut->table) {
            tables[i] = take_input(&needed, lut->inputs[i]);
        }
    }
    needed.table =
        needed.size == lut->size ? lut->table : lut_evaluate(lut->table, lut->size, tables);
    return needed;
}

Edge lut_network_add(LutNetwork *network, const Lut *lut, const Edge *copies) {
    Lut copy = {0};
    uint64_t tables[MOST_LUT_INPUTS] = {0};
    bool is_unchanged = true;
    for (uint32_t i = 0; i < lut->size; i++) {
        const Edge edge = copies[lut->inputs[i]];
        assert(edge_node(edge) < lut_network_size(network));
        tables[i] = edge_node(edge) == 0 ? 0 : take_input(&copy, edge_node(edge));
        tables[i] ^= word_filled(edge_is_inverted(edge));
        is_unchanged &= tables[i] == word_counting(0, i);
    }
    copy.table = is_unchanged ? lut->table : lut_evaluate(lut->table, lut->size, tables);
    copy = without_ignored_inputs(&copy);
    if (copy.size < 2) {
        return edge_not_if(edge_to(copy.inputs[0]), copy.table & 1);
    }
    VECTOR_PUSH(&network->nodes, copy);
    return edge_to(lut_network_size(network) - 1);
}

Edge *lut_leaf_copies(uint32_t leaves, size_t size) {
    Edge *copies = NEW_ARRAY(Edge, size);
    for (uint32_t node = 0; node <= leaves; node++) {
        copies[node] = edge_to(node);
    }
    return copies;
}

static bool *find_needed(const LutNetwork *network) {
    bool *is_needed = NEW_ARRAY(bool, lut_network_size(network));
    for (size_t i = 0; i < network->outputs.count; i++) {
        is_needed[edge_node(network->outputs.items[i])] = true;
    }
    for (uint32_t node = lut_network_size(network); node-- > 0;) {
        const Lut *lut = &network->nodes.items[node];
        for (uint32_t i = 0; is_needed[node] && i < lut->size; i++) {
            is_needed[lut->inputs[i]] = true;
        }
    }
    return is_needed;
}

void lut_network_cleanup(LutNetwork *network) {
    const uint32_t size = lut_network_size(network);
    bool *is_needed = find_needed(network);
    Edge *copies = lut_leaf_copies(network->leaves, size);
    network->nodes.count = first_lut(network);
    for (uint32_t node = first_lut(network); node < size; node++) {
        const Lut lut = network->nodes.items[node];
        copies[node] = is_needed[node] ? lut_network_add(network, &lut, copies) : NO_EDGE;
    }
    for (size_t i = 0; i < network->outputs.count; i++) {
        network->outputs.items[i] = edge_through(copies, network->outputs.items[i]);
    }
    free(copies);
    free(is_needed);
}

uint32_t lut_network_depth(const LutNetwork *network) {
    uint32_t *levels = NEW_ARRAY(uint32_t, lut_network_size(network));
    uint32_t depth = 0;
    for (uint32_t node = first_lut(network); node < lut_network_size(network); node++) {
        const Lut *lut = &network->nodes.items[node];
        for (uint32_t i = 0; i < lut->size; i++) {
            levels[node] = MAX(levels[node], levels[lut->inputs[i]] + 1);
        }
        depth = MAX(depth, levels[node]);
    }
    free(levels);
    return depth;
}

// Recursive to the depth of the LUT's size. `table` ignores the inputs from `size` up.
static Edge expand(Graph *graph, uint64_t table, uint32_t size, const Edge *inputs) {
    if (table & 1) {
        return edge_not(expand(graph, ~table, size, inputs));
    }
    if (table == 0) {
        return EDGE_FALSE;
    }
    assert(size > 0);
    const uint64_t low = lut_cofactor(table, size - 1, false);
    const uint64_t high = lut_cofactor(table, size - 1, true);
    const Edge select = inputs[size - 1];
    const Edge when_zero = expand(graph, low, size - 1, inputs);
    if (high == low || high == ~low) {
        return graph_xor(graph, when_zero, high == low ? EDGE_FALSE : select);
    }
    const Edge when_one = expand(graph, high, size - 1, inputs);
    if ((low & ~high) == 0) {
        return graph_or(graph, when_zero, graph_and(graph, select, when_one));
    }
    if ((high & ~low) == 0) {
        return graph_or(graph, when_one, graph_and(graph, edge_not(select), when_zero));
    }
    return graph_mux(graph, select, when_zero, when_one);
}

Edge graph_add_lut(Graph *graph, const Lut *lut, const Edge *copies) {
    Edge inputs[MOST_LUT_INPUTS] = {0};
    for (uint32_t i = 0; i < lut->size; i++) {
        inputs[i] = copies[lut->inputs[i]];
    }
    return expand(graph, lut->table, lut->size, inputs);
}
