// Priority cuts (Mishchenko, Cho, Chatterjee and Brayton, "Combinational and sequential mapping
// with priority cuts", 2007). A cut of a gate is a set of nodes, its leaves, that every path to the
// gate passes through. Each pass makes a gate's cuts from those of its operands, and keeps the
// cheapest few. The first passes price a leaf by area flow: its cost, divided among its expected
// users. The later ones count exactly the LUTs that a cut would add to the present mapping.
#include "ir/luts/mapping.h"

enum {
    LUT_COST = 1024,   // large, so that it can be divided among users
    USE_UNIT = 16,     // likewise for the expected number of users
    MOST_COUNTED = 32, // LUTs that an exact price looks at
    // Choosing a cut anew walks all the LUTs that only it needs, which in a chain is quadratic. So
    // an exact pass ends once it has walked this many for each node.
    MOST_WALKED_PER_NODE = 256,
};

typedef struct {
    uint32_t leaves[MOST_LUT_INPUTS]; // ascending; those past `size` are 0
    uint32_t size;
    uint32_t cost;
} MappingCut;

typedef struct {
    uint32_t expected_uses; // in USE_UNITs; 0 if no root needs the node
    uint32_t uses;          // in the present mapping
    uint32_t area_flow;
    uint32_t visit;
} MappedNode;

typedef struct {
    const Graph *graph;
    const Indices *roots;
    LutMappingOptions options;
    bool is_exact;
    MappingCut *cuts; // by node, the cheapest first; an empty one ends the list
    MappedNode *nodes;
    uint64_t *tables; // by node, over the cut whose LUT is being made
    uint32_t visit;
    uint64_t walked;
    Indices stack;
} LutMapper;

static MappingCut *cuts_of(const LutMapper *mapper, uint32_t node) {
    return mapper->cuts + (size_t)node * mapper->options.kept_cuts;
}

// False if the union has more than `most` leaves.
static bool merge_cuts(const MappingCut *left, const MappingCut *right, uint32_t most,
                       MappingCut *both) {
    for (uint32_t i = 0, j = 0; i < left->size || j < right->size;) {
        if (both->size == most) {
            return false;
        }
        const uint32_t from_left = i < left->size ? left->leaves[i] : NO_NODE;
        const uint32_t from_right = j < right->size ? right->leaves[j] : NO_NODE;
        both->leaves[both->size++] = MIN(from_left, from_right);
        i += from_left <= from_right;
        j += from_right <= from_left;
    }
    return true;
}

static bool is_within(const MappingCut *inner, const MappingCut *outer) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < outer->size && found < inner->size; i++) {
        found += outer->leaves[i] == inner->leaves[found];
    }
    return found == inner->size;
}

static uint32_t own_cost(const LutMapper *mapper, const MappingCut *cut) {
    return LUT_COST + cut->size * (LUT_COST * mapper->options.input_percent / 100);
}

static uint32_t flow_cost(const LutMapper *mapper, const MappingCut *cut) {
    uint32_t cost = own_cost(mapper, cut);
    for (uint32_t i = 0; i < cut->size; i++) {
        cost += mapper->nodes[cut->leaves[i]].area_flow;
    }
    return cost;
}

static uint32_t exact_cost(LutMapper *mapper, const MappingCut *cut) {
    const MappingCut *added[MOST_COUNTED + MOST_LUT_INPUTS] = {cut};
    uint32_t count = 1;
    uint32_t cost = 0;
    mapper->visit++;
    for (uint32_t next = 0; next < count; next++) {
        cost += own_cost(mapper, added[next]);
        for (uint32_t i = 0; count < MOST_COUNTED && i < added[next]->size; i++) {
            const uint32_t leaf = added[next]->leaves[i];
            MappedNode *node = &mapper->nodes[leaf];
            if (node->uses == 0 && node->visit != mapper->visit &&
                graph_is_gate(mapper->graph, leaf)) {
                node->visit = mapper->visit;
                added[count++] = cuts_of(mapper, leaf);
            }
        }
    }
    return cost;
}

static void offer_cut(LutMapper *mapper, uint32_t node, MappingCut cut) {
    MappingCut *kept = cuts_of(mapper, node);
    const uint32_t most = mapper->options.kept_cuts;
    cut.cost = mapper->is_exact ? exact_cost(mapper, &cut) : flow_cost(mapper, &cut);
    uint32_t rank = 0;
    for (; rank < most && kept[rank].size > 0 && kept[rank].cost <= cut.cost; rank++) {
        if (is_within(&kept[rank], &cut)) {
            return;
        }
    }
    if (rank < most) {
        memmove(kept + rank + 1, kept + rank, (most - rank - 1) * sizeof *kept);
        kept[rank] = cut;
    }
}

// The node by itself, then the cuts that it has kept. Returns how many.
static uint32_t list_cuts(const LutMapper *mapper, uint32_t node, MappingCut *list) {
    const MappingCut *kept = cuts_of(mapper, node);
    uint32_t count = 0;
    list[0] = (MappingCut){{node}, 1, 0};
    for (; count < mapper->options.kept_cuts && kept[count].size > 0; count++) {
        list[count + 1] = kept[count];
    }
    return count + 1;
}

// The best cut of the last pass is offered too, so that an exact pass makes nothing worse.
static void find_cuts(LutMapper *mapper, uint32_t node) {
    const GraphNode gate = mapper->graph->nodes.items[node];
    MappingCut left[MOST_KEPT_CUTS + 1];
    MappingCut right[MOST_KEPT_CUTS + 1];
    const uint32_t left_count = list_cuts(mapper, edge_node(gate.left), left);
    const uint32_t right_count = list_cuts(mapper, edge_node(gate.right), right);
    MappingCut *kept = cuts_of(mapper, node);
    const MappingCut last = *kept;
    if (last.size > 0) {
        memset(kept, 0, mapper->options.kept_cuts * sizeof *kept);
        offer_cut(mapper, node, last);
    }
    for (uint32_t i = 0; i < left_count; i++) {
        for (uint32_t j = 0; j < right_count; j++) {
            MappingCut both = {0};
            if (merge_cuts(&left[i], &right[j], mapper->options.lut_size, &both)) {
                offer_cut(mapper, node, both);
            }
        }
    }
    assert(kept->size > 0); // the cut of its two operands always fits
    const uint64_t share = (uint64_t)kept->cost * USE_UNIT / mapper->nodes[node].expected_uses;
    // Capped, so that the sum over a cut cannot overflow.
    mapper->nodes[node].area_flow = (uint32_t)MIN(share, UINT32_MAX / (2 * MOST_LUT_INPUTS));
}

// Puts the best cut of a node into the mapping, or takes it out, with the LUTs that only it needs.
static void count_uses(LutMapper *mapper, uint32_t node, bool adds) {
    VECTOR_PUSH(&mapper->stack, node);
    while (mapper->stack.count > 0) {
        const MappingCut *cut = cuts_of(mapper, VECTOR_POP(&mapper->stack));
        for (uint32_t i = 0; i < cut->size; i++) {
            uint32_t *uses = &mapper->nodes[cut->leaves[i]].uses;
            if ((adds ? (*uses)++ : --*uses) == 0) {
                VECTOR_PUSH(&mapper->stack, cut->leaves[i]);
            }
        }
        mapper->walked++;
    }
}

static void choose_mapping(LutMapper *mapper) {
    for (uint32_t node = 0; node < graph_size(mapper->graph); node++) {
        mapper->nodes[node].uses = 0;
    }
    for (size_t i = 0; i < mapper->roots->count; i++) {
        const uint32_t root = edge_node(mapper->roots->items[i]);
        if (mapper->nodes[root].uses++ == 0) {
            count_uses(mapper, root, true);
        }
    }
}

static bool is_needed_gate(const LutMapper *mapper, uint32_t node) {
    return mapper->nodes[node].expected_uses > 0 && graph_is_gate(mapper->graph, node);
}

static void expect_uses_of_graph(LutMapper *mapper) {
    for (size_t i = 0; i < mapper->roots->count; i++) {
        mapper->nodes[edge_node(mapper->roots->items[i])].expected_uses += USE_UNIT;
    }
    for (uint32_t node = graph_size(mapper->graph); node-- > 0;) {
        if (is_needed_gate(mapper, node)) {
            const GraphNode gate = mapper->graph->nodes.items[node];
            mapper->nodes[edge_node(gate.left)].expected_uses += USE_UNIT;
            mapper->nodes[edge_node(gate.right)].expected_uses += USE_UNIT;
        }
    }
}

// What the next pass expects is mostly what this one found.
static void pass_by_flow(LutMapper *mapper) {
    for (uint32_t node = 0; node < graph_size(mapper->graph); node++) {
        if (is_needed_gate(mapper, node)) {
            find_cuts(mapper, node);
        }
    }
    choose_mapping(mapper);
    for (uint32_t node = 0; node < graph_size(mapper->graph); node++) {
        MappedNode *mapped = &mapper->nodes[node];
        if (mapped->expected_uses > 0) {
            mapped->expected_uses =
                MAX(USE_UNIT, (mapped->expected_uses + 2 * USE_UNIT * mapped->uses) / 3);
        }
    }
}

static void pass_exactly(LutMapper *mapper) {
    const uint32_t size = graph_size(mapper->graph);
    mapper->is_exact = true;
    mapper->walked = 0;
    for (uint32_t node = 0; node < size && mapper->walked / MOST_WALKED_PER_NODE < size; node++) {
        if (!is_needed_gate(mapper, node)) {
            continue;
        }
        const bool is_mapped = mapper->nodes[node].uses > 0;
        if (is_mapped) {
            count_uses(mapper, node, false);
        }
        find_cuts(mapper, node);
        if (is_mapped) {
            count_uses(mapper, node, true);
        }
    }
}

// Simulates the gates between the node's best cut and the node.
static Lut lut_of_cut(LutMapper *mapper, uint32_t root) {
    const MappingCut *cut = cuts_of(mapper, root);
    Lut lut = {.size = cut->size};
    const uint32_t visit = ++mapper->visit;
    for (uint32_t i = 0; i < cut->size; i++) {
        lut.inputs[i] = cut->leaves[i];
        mapper->tables[cut->leaves[i]] = word_counting(0, i);
        mapper->nodes[cut->leaves[i]].visit = visit;
    }
    VECTOR_PUSH(&mapper->stack, root);
    while (mapper->stack.count > 0) {
        const uint32_t node = VECTOR_LAST(&mapper->stack);
        const GraphNode gate = mapper->graph->nodes.items[node];
        assert(graph_is_gate(mapper->graph, node));
        const bool has_left = mapper->nodes[edge_node(gate.left)].visit == visit;
        if (!has_left || mapper->nodes[edge_node(gate.right)].visit != visit) {
            VECTOR_PUSH(&mapper->stack, edge_node(has_left ? gate.right : gate.left));
            continue;
        }
        const uint64_t left = edge_value(mapper->tables, gate.left);
        const uint64_t right = edge_value(mapper->tables, gate.right);
        mapper->tables[node] = gate.kind == GRAPH_XOR ? left ^ right : left & right;
        mapper->nodes[node].visit = visit;
        mapper->stack.count--;
    }
    lut.table = mapper->tables[root];
    return lut;
}

static LutNetwork extract(LutMapper *mapper) {
    const Graph *graph = mapper->graph;
    LutNetwork network = lut_network_new((uint32_t)graph->leaves.count);
    Edge *copies = NEW_ARRAY(Edge, graph_size(graph));
    for (uint32_t node = 1; node < graph_size(graph); node++) {
        if (!graph_is_gate(graph, node)) {
            copies[node] = edge_to(graph->nodes.items[node].left + 1);
        } else if (mapper->nodes[node].uses > 0) {
            const Lut lut = lut_of_cut(mapper, node);
            copies[node] = lut_network_add(&network, &lut, copies);
        }
    }
    for (size_t i = 0; i < mapper->roots->count; i++) {
        VECTOR_PUSH(&network.outputs, edge_through(copies, mapper->roots->items[i]));
    }
    free(copies);
    lut_network_cleanup(&network);
    return network;
}

LutNetwork map_to_luts(const Graph *graph, const Indices *roots, LutMappingOptions options) {
    assert(options.lut_size >= 2 && options.lut_size <= MOST_LUT_INPUTS);
    assert(options.kept_cuts >= 1 && options.kept_cuts <= MOST_KEPT_CUTS);
    assert(options.flow_passes >= 1);
    const size_t size = graph_size(graph);
    LutMapper mapper = {.graph = graph,
                        .roots = roots,
                        .options = options,
                        .cuts = NEW_ARRAY(MappingCut, size * options.kept_cuts),
                        .nodes = NEW_ARRAY(MappedNode, size),
                        .tables = NEW_ARRAY(uint64_t, size)};
    expect_uses_of_graph(&mapper);
    for (uint32_t pass = 0; pass < options.flow_passes + options.exact_passes; pass++) {
        (pass < options.flow_passes ? pass_by_flow : pass_exactly)(&mapper);
    }
    const LutNetwork network = extract(&mapper);
    free(mapper.cuts);
    free(mapper.nodes);
    free(mapper.tables);
    VECTOR_FREE(&mapper.stack);
    return network;
}
