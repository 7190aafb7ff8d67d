#include "read/common/prover.h"

#include "base/bits.h"
#include "base/random.h"
#include "prove/prove.h"

enum { COUNTED_LEAVES = 16, SEARCHED_NODES = 20000000, MOST_SHOWN = 32 };

Prover prover_new(const Netlist *netlist, const Indices *order, Diagnostics *diagnostics) {
    Prover prover = {.graph = graph_new(),
                     .edges = NEW_ARRAY(Edge, netlist_size(netlist)),
                     .budget = budget_of(USUAL_PROOF_STEPS, (Monitor){0}),
                     .diagnostics = diagnostics};
    bool *is_computed = NEW_ARRAY(bool, netlist_size(netlist));
    Indices gates = {0};
    for (size_t i = 0; i < order->count; i++) {
        const GateKind kind = netlist_kind(netlist, order->items[i]);
        if (kind != GATE_INPUT && kind != GATE_REGISTER && kind < GATE_INSTANCE) {
            is_computed[order->items[i]] = true;
            VECTOR_PUSH(&gates, order->items[i]);
        }
    }
    for (NodeId node = 0; node < netlist_size(netlist); node++) {
        if (!is_computed[node]) {
            prover.edges[node] = graph_add_leaf(&prover.graph);
            VECTOR_PUSH(&prover.leaf_names, netlist_node(netlist, node)->name);
        }
    }
    free(is_computed);
    graph_add_netlist(&prover.graph, netlist, &gates, prover.edges);
    VECTOR_FREE(&gates);
    return prover;
}

void prover_free(Prover *prover) {
    graph_free(&prover->graph);
    free(prover->edges);
    VECTOR_FREE(&prover->leaf_names);
    VECTOR_FREE(&prover->copies);
}

// One condition alone, so that a question costs what its own gates do and not the whole circuit.
typedef struct {
    Graph graph;
    Edge root;
    Indices leaves; // their places among the prover's
} ConditionCone;

// In dependency order. Each is marked in `prover->copies`.
static Indices list_cone(Prover *prover, Edge condition) {
    Indices nodes = {0};
    VECTOR_RESIZE(&prover->copies, graph_size(&prover->graph));
    VECTOR_PUSH(&nodes, edge_node(condition));
    for (size_t next = 0; next < nodes.count; next++) {
        const GraphNode gate = prover->graph.nodes.items[nodes.items[next]];
        const uint32_t operands[] = {edge_node(gate.left), edge_node(gate.right)};
        for (size_t i = 0; gate.kind >= GRAPH_AND && i < COUNT_OF(operands); i++) {
            if (prover->copies.items[operands[i]] == 0) {
                prover->copies.items[operands[i]] = NO_EDGE;
                VECTOR_PUSH(&nodes, operands[i]);
            }
        }
    }
    qsort(nodes.items, nodes.count, sizeof *nodes.items, compare_indices);
    return nodes;
}

static void require(Edge *copies, Edge edge) {
    copies[edge_node(edge)] = edge_is_inverted(edge) ? EDGE_FALSE : EDGE_TRUE;
}

// Unit propagation: marks the nodes that have only one value at which the condition can hold. If
// they contradict each other it never holds, and so any values will do.
static void propagate_units(Prover *prover, Edge condition, const Indices *nodes) {
    Edge *copies = prover->copies.items;
    require(copies, condition);
    for (size_t i = nodes->count; i-- > 0;) {
        const GraphNode gate = prover->graph.nodes.items[nodes->items[i]];
        if (gate.kind == GRAPH_AND && copies[nodes->items[i]] == EDGE_TRUE) {
            require(copies, gate.left);
            require(copies, gate.right);
        }
    }
}

// With `fixes_units`, a leaf that the condition forces becomes a constant. The code of a machine's
// state is such, and would otherwise multiply the rows to try.
static ConditionCone cone_of(Prover *prover, Edge condition, bool fixes_units) {
    ConditionCone cone = {.graph = graph_new()};
    Indices nodes = list_cone(prover, condition);
    Edge *copies = prover->copies.items;
    if (fixes_units) {
        propagate_units(prover, condition, &nodes);
    }
    for (size_t i = 0; i < nodes.count; i++) {
        const GraphNode node = prover->graph.nodes.items[nodes.items[i]];
        if (node.kind == GRAPH_LEAF && (!fixes_units || copies[nodes.items[i]] == NO_EDGE)) {
            copies[nodes.items[i]] = graph_add_leaf(&cone.graph);
            VECTOR_PUSH(&cone.leaves, node.left);
        } else if (node.kind >= GRAPH_AND) {
            copies[nodes.items[i]] =
                graph_gate(&cone.graph, node.kind, edge_through(copies, node.left),
                           edge_through(copies, node.right));
        }
    }
    cone.root = edge_through(copies, condition);
    for (size_t i = 0; i < nodes.count; i++) {
        copies[nodes.items[i]] = 0;
    }
    VECTOR_FREE(&nodes);
    return cone;
}

static void cone_free(ConditionCone *cone) {
    graph_free(&cone->graph);
    VECTOR_FREE(&cone->leaves);
}

Status prover_can_hold(Prover *prover, Edge condition, Span span, bool *can_hold) {
    *can_hold = condition != EDGE_FALSE;
    if (edge_node(condition) == 0) {
        return STATUS_OK;
    }
    ConditionCone cone = cone_of(prover, condition, true);
    const Verdict verdict =
        cone.root == EDGE_TRUE ? VERDICT_DIFFERENT
        : cone.root == EDGE_FALSE
            ? VERDICT_EQUAL
            : prove_edges(&cone.graph, &cone.root, &(Edge){EDGE_FALSE}, 1, &prover->budget);
    cone_free(&cone);
    *can_hold = verdict == VERDICT_DIFFERENT;
    return verdict != VERDICT_UNKNOWN ? STATUS_OK
                                      : report_limit(prover->diagnostics, span,
                                                     "this could not be checked within the budget");
}

// Tries every row if there are few, and otherwise random ones. Returns the lanes that hold.
static uint64_t search(const Graph *graph, Edge condition, uint64_t *values) {
    const uint32_t count = (uint32_t)graph->leaves.count;
    Random random = {0};
    uint64_t lanes = 0;
    for (uint64_t block = 0; lanes == 0 && block <= SEARCHED_NODES / graph_size(graph); block++) {
        for (uint32_t i = 0; i < count; i++) {
            values[graph->leaves.items[i]] = count <= COUNTED_LEAVES
                                                 ? word_counting(block, count - 1 - i)
                                                 : random_word(&random);
        }
        graph_evaluate(graph, values);
        lanes = edge_value(values, condition);
    }
    return lanes;
}

void prover_write_row(Prover *prover, Edge condition, Text *out) {
    ConditionCone cone = cone_of(prover, condition, false);
    const Graph *graph = &cone.graph;
    const Indices leaves = cone.leaves;
    uint64_t *values = NEW_ARRAY(uint64_t, graph_size(graph));
    const uint64_t lanes = leaves.count > MOST_SHOWN ? 0 : search(graph, cone.root, values);
    const char *separator = " " TRANSLATED("at") " ";
    for (size_t i = 0; lanes != 0 && i < leaves.count; i++) {
        const char *name = prover->leaf_names.items[leaves.items[i]];
        const uint64_t value = values[graph->leaves.items[i]] >> word_lowest(lanes);
        if (name != NULL) {
            text_printf(out, "%s%s=%d", separator, name, (int)(value & 1));
            separator = " ";
        }
    }
    free(values);
    cone_free(&cone);
}
