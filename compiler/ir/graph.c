#include "ir/graph.h"

#include "base/random.h"

enum { FIRST_SLOT_COUNT = 64 };

Graph graph_new(void) {
    Graph graph = {.slots = NEW_ARRAY(uint32_t, FIRST_SLOT_COUNT), .slot_count = FIRST_SLOT_COUNT};
    VECTOR_PUSH(&graph.nodes, (GraphNode){GRAPH_CONSTANT, 0, 0});
    return graph;
}

void graph_free(Graph *graph) {
    VECTOR_FREE(&graph->nodes);
    VECTOR_FREE(&graph->leaves);
    free(graph->slots);
    *graph = (Graph){0};
}

Edge graph_add_leaf(Graph *graph) {
    const uint32_t node = graph_size(graph);
    VECTOR_PUSH(&graph->nodes, (GraphNode){GRAPH_LEAF, (uint32_t)graph->leaves.count, 0});
    VECTOR_PUSH(&graph->leaves, node);
    return edge_to(node);
}

// The slot that holds `gate`, or the empty one where it belongs.
static uint32_t *find_slot(const Graph *graph, GraphNode gate) {
    const uint64_t key = (uint64_t)gate.left << 33 | (uint64_t)gate.right << 1 | (gate.kind & 1U);
    for (uint64_t index = hash_mix(key);; index++) {
        uint32_t *slot = &graph->slots[index & (graph->slot_count - 1)];
        const GraphNode *held = &graph->nodes.items[*slot];
        if (*slot == 0 ||
            (held->left == gate.left && held->right == gate.right && held->kind == gate.kind)) {
            return slot;
        }
    }
}

static void grow(Graph *graph) {
    free(graph->slots);
    while (graph->slot_count <= 2 * graph->nodes.count) {
        graph->slot_count *= 2;
    }
    graph->slots = NEW_ARRAY(uint32_t, graph->slot_count);
    for (uint32_t node = 0; node < graph_size(graph); node++) {
        if (graph_is_gate(graph, node)) {
            *find_slot(graph, graph->nodes.items[node]) = node;
        }
    }
}

// A gate in its one stored form, or the edge that makes it unnecessary.
typedef struct {
    GraphNode gate;
    bool is_inverted;
    Edge folded; // NO_EDGE if the gate is needed
} Normal;

static Normal normalise(GraphKind kind, Edge first, Edge second) {
    Normal normal = {{kind, MIN(first, second), MAX(first, second)}, false, NO_EDGE};
    const Edge left = normal.gate.left;
    const Edge right = normal.gate.right;
    if (kind == GRAPH_XOR) {
        normal.gate = (GraphNode){kind, edge_to(edge_node(left)), edge_to(edge_node(right))};
        normal.is_inverted = edge_is_inverted(left) != edge_is_inverted(right);
        if (edge_node(left) == 0 || edge_node(left) == edge_node(right)) {
            normal.folded = left ^ right;
        }
    } else if (left == EDGE_FALSE || left == edge_not(right)) {
        normal.folded = EDGE_FALSE;
    } else if (left == EDGE_TRUE || left == right) {
        normal.folded = right;
    }
    return normal;
}

Edge graph_gate(Graph *graph, GraphKind kind, Edge left, Edge right) {
    const Normal normal = normalise(kind, left, right);
    if (normal.folded != NO_EDGE) {
        return normal.folded;
    }
    if (2 * graph->nodes.count >= graph->slot_count) {
        grow(graph);
    }
    uint32_t *slot = find_slot(graph, normal.gate);
    if (*slot == 0) {
        *slot = graph_size(graph);
        VECTOR_PUSH(&graph->nodes, normal.gate);
    }
    return edge_not_if(edge_to(*slot), normal.is_inverted);
}

Edge graph_and(Graph *graph, Edge left, Edge right) {
    return graph_gate(graph, GRAPH_AND, left, right);
}

Edge graph_or(Graph *graph, Edge left, Edge right) {
    return edge_not(graph_and(graph, edge_not(left), edge_not(right)));
}

Edge graph_xor(Graph *graph, Edge left, Edge right) {
    return graph_gate(graph, GRAPH_XOR, left, right);
}

Edge graph_mux(Graph *graph, Edge select, Edge when_zero, Edge when_one) {
    if (edge_node(when_zero) == edge_node(when_one)) {
        return when_zero == when_one ? when_zero : graph_xor(graph, select, when_zero);
    }
    if (when_one == EDGE_TRUE) {
        return graph_or(graph, select, when_zero);
    }
    if (when_zero == EDGE_TRUE) {
        return graph_or(graph, edge_not(select), when_one);
    }
    const Edge low = graph_and(graph, edge_not(select), when_zero);
    const Edge high = graph_and(graph, select, when_one);
    return graph_or(graph, low, high);
}

Edge graph_fold(Graph *graph, GraphKind kind, Edge *edges, size_t count) {
    if (count == 0) {
        return kind == GRAPH_AND ? EDGE_TRUE : EDGE_FALSE;
    }
    for (; count > 1; count = (count + 1) / 2) {
        for (size_t i = 0; i < count; i += 2) {
            edges[i / 2] =
                i + 1 < count ? graph_gate(graph, kind, edges[i], edges[i + 1]) : edges[i];
        }
    }
    return edges[0];
}

static Edge add_gate(Graph *graph, const Netlist *netlist, NodeId node, const Edge *edges,
                     Indices *scratch) {
    const GateTraits *traits = &gate_traits[netlist_kind(netlist, node)];
    const NodeId *operands = netlist_operands(netlist, node);
    if (traits->plain == GATE_MUX) {
        return graph_mux(graph, edges[operands[0]], edges[operands[1]], edges[operands[2]]);
    }
    // An OR is an inverted AND of inverted operands; a constant or a buffer is a short XOR.
    const bool is_or = traits->plain == GATE_OR;
    const GraphKind kind = is_or || traits->plain == GATE_AND ? GRAPH_AND : GRAPH_XOR;
    scratch->count = 0;
    for (uint32_t i = 0; i < netlist_node(netlist, node)->operand_count; i++) {
        VECTOR_PUSH(scratch, edge_not_if(edges[operands[i]], is_or));
    }
    const Edge folded = graph_fold(graph, kind, scratch->items, scratch->count);
    return edge_not_if(folded, is_or != traits->inverts);
}

void graph_add_netlist(Graph *graph, const Netlist *netlist, const Indices *order, Edge *edges) {
    Indices scratch = {0};
    for (size_t i = 0; i < order->count; i++) {
        const NodeId node = order->items[i];
        const GateKind kind = netlist_kind(netlist, node);
        if (kind != GATE_INPUT && kind != GATE_REGISTER) {
            edges[node] = add_gate(graph, netlist, node, edges, &scratch);
        }
    }
    VECTOR_FREE(&scratch);
}

void graph_evaluate(const Graph *graph, uint64_t *values) {
    values[0] = 0;
    for (uint32_t node = 1; node < graph_size(graph); node++) {
        const GraphNode gate = graph->nodes.items[node];
        if (gate.kind == GRAPH_AND) {
            values[node] = edge_value(values, gate.left) & edge_value(values, gate.right);
        } else if (gate.kind == GRAPH_XOR) {
            values[node] = edge_value(values, gate.left) ^ edge_value(values, gate.right);
        }
    }
}

bool *graph_mark_cones(const Graph *graph, const Indices *targets) {
    bool *is_needed = NEW_ARRAY(bool, graph_size(graph));
    for (size_t i = 0; i < targets->count; i++) {
        is_needed[edge_node(targets->items[i])] = true;
    }
    for (uint32_t node = graph_size(graph); node-- > 0;) {
        if (is_needed[node] && graph_is_gate(graph, node)) {
            is_needed[edge_node(graph->nodes.items[node].left)] = true;
            is_needed[edge_node(graph->nodes.items[node].right)] = true;
        }
    }
    return is_needed;
}

Edge *graph_add_with_leaves(Graph *graph, const Netlist *netlist, const Indices *order) {
    Edge *edges = NEW_ARRAY(Edge, netlist_size(netlist));
    for (size_t i = 0; i < netlist->inputs.count; i++) {
        edges[netlist->inputs.items[i]] = graph_add_leaf(graph);
    }
    for (size_t i = 0; i < netlist->registers.count; i++) {
        edges[netlist->registers.items[i].node] = graph_add_leaf(graph);
    }
    graph_add_netlist(graph, netlist, order, edges);
    return edges;
}
