#include "read/logic/claims.h"

#include "base/random.h"
#include "prove/prove.h"

#include <inttypes.h>

enum { COUNTED_LEAVES = 16, SEARCHED_NODES = 20000000, MOST_SHOWN = 32 };

typedef struct {
    Graph graph;
    Edge *edges; // by NodeId
    Strings leaf_names;
} Checker;

// Looks for a row to show: among all of them if there are few, and otherwise at random.
static bool write_witness(const Checker *checker, Edge differs, Text *out) {
    const Graph *graph = &checker->graph;
    const uint32_t leaves = (uint32_t)graph->leaves.count;
    uint64_t *values = NEW_ARRAY(uint64_t, graph_size(graph));
    Random random = {0};
    uint64_t lanes = 0;
    for (uint64_t block = 0; lanes == 0 && block <= SEARCHED_NODES / graph_size(graph); block++) {
        for (uint32_t i = 0; i < leaves; i++) {
            values[graph->leaves.items[i]] = leaves <= COUNTED_LEAVES
                                                 ? word_counting(block, leaves - 1 - i)
                                                 : random_word(&random);
        }
        graph_evaluate(graph, values);
        lanes = edge_value(values, differs);
    }
    for (uint32_t i = 0; lanes != 0 && i < leaves; i++) {
        text_printf(out, " %s=%d", checker->leaf_names.items[i],
                    (int)(values[graph->leaves.items[i]] >> word_lowest(lanes) & 1));
    }
    free(values);
    return lanes != 0;
}

static Status report_false(Reading *reading, const Checker *checker, const Claim *claim) {
    const char *name = name_of(reading, claim->name);
    Text row = {0};
    const size_t leaves = checker->leaf_names.count;
    const bool has_row = leaves > 0 && leaves <= MOST_SHOWN &&
                         write_witness(checker, checker->edges[claim->differs], &row);
    if (claim->is_step) {
        report_error(reading->diagnostics, claim->span,
                     "this step differs from the start of its chain%s%s", has_row ? " at" : "",
                     text_string(&row));
    } else {
        report_error(reading->diagnostics, claim->span,
                     "this definition of %s differs from the one on line %" PRIu64 "%s%s", name,
                     span_line(symbol_of(reading, claim->name)->defined_at), has_row ? " at" : "",
                     text_string(&row));
    }
    text_free(&row);
    return STATUS_BAD_INPUT;
}

static Status prove_claims(Reading *reading, const Checker *checker, const Claim *claims,
                           size_t count) {
    Budget budget = budget_of(USUAL_PROOF_STEPS, (Monitor){0});
    for (size_t i = 0; i < count; i++) {
        const Edge differs = checker->edges[claims[i].differs];
        const Edge never = EDGE_FALSE;
        const Verdict verdict = differs == never
                                    ? VERDICT_EQUAL
                                    : prove_edges(&checker->graph, &differs, &never, 1, &budget);
        if (verdict == VERDICT_DIFFERENT) {
            return report_false(reading, checker, &claims[i]);
        }
        if (verdict == VERDICT_UNKNOWN) {
            return report_limit(reading->diagnostics, claims[i].span,
                                "this equality could not be checked within the budget");
        }
    }
    return STATUS_OK;
}

static void add_leaf(Checker *checker, const Netlist *netlist, NodeId node) {
    checker->edges[node] = graph_add_leaf(&checker->graph);
    VECTOR_PUSH(&checker->leaf_names, netlist_node(netlist, node)->name);
}

Status check_claims(Reading *reading, const Claim *claims, size_t count, const Indices *order) {
    const Netlist *netlist = &reading->design->netlist;
    Checker checker = {.graph = graph_new(), .edges = NEW_ARRAY(Edge, netlist_size(netlist))};
    for (size_t i = 0; i < netlist->inputs.count; i++) {
        add_leaf(&checker, netlist, netlist->inputs.items[i]);
    }
    for (size_t i = 0; i < netlist->registers.count; i++) {
        add_leaf(&checker, netlist, netlist->registers.items[i].node);
    }
    graph_add_netlist(&checker.graph, netlist, order, checker.edges);
    const Status status = prove_claims(reading, &checker, claims, count);
    graph_free(&checker.graph);
    free(checker.edges);
    VECTOR_FREE(&checker.leaf_names);
    return status;
}
