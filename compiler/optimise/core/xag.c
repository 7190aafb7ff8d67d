#include "optimise/core/xag.h"

Xag xag_new(uint32_t leaves) {
    Xag xag = {.graph = graph_new()};
    for (uint32_t i = 0; i < leaves; i++) {
        graph_add_leaf(&xag.graph);
    }
    return xag;
}

void xag_free(Xag *xag) {
    graph_free(&xag->graph);
    VECTOR_FREE(&xag->outputs);
}

void xags_free(Xags *all) {
    for (size_t i = 0; i < all->count; i++) {
        xag_free(&all->items[i]);
    }
    VECTOR_FREE(all);
}

void xag_assign(Xag *xag, Xag value) {
    xag_free(xag);
    *xag = value;
}

bool xag_is_valid(const Xag *xag, const Xag *model) {
    const uint32_t size = graph_size(&xag->graph);
    bool is_valid =
        xag_leaf_count(xag) == xag_leaf_count(model) && xag->outputs.count == model->outputs.count;
    for (size_t i = 0; i < xag->outputs.count; i++) {
        is_valid &= edge_node(xag->outputs.items[i]) < size;
    }
    for (uint32_t node = xag_first_gate(xag); node < size; node++) {
        const GraphNode gate = xag_node(xag, node);
        is_valid &=
            gate.kind >= GRAPH_AND && gate.left < gate.right && edge_node(gate.right) < node;
    }
    uint32_t *uses = is_valid ? xag_uses(xag) : NULL;
    for (uint32_t node = xag_first_gate(xag); is_valid && node < size; node++) {
        is_valid = uses[node] > 0;
    }
    free(uses);
    return is_valid;
}

// `is_used` may be NULL, for every gate.
static Edge *add_used(const Xag *xag, const bool *is_used, Graph *graph) {
    Edge *copies = NEW_ARRAY(Edge, graph_size(&xag->graph));
    for (uint32_t node = 1; node < graph_size(&xag->graph); node++) {
        const GraphNode gate = xag_node(xag, node);
        if (gate.kind == GRAPH_LEAF) {
            copies[node] = edge_to(graph->leaves.items[gate.left]);
        } else if (is_used == NULL || is_used[node]) {
            copies[node] = copy_gate_through(graph, gate, copies);
        }
    }
    return copies;
}

Edge *xag_add_to_graph(const Xag *xag, Graph *graph) {
    assert(graph->leaves.count >= xag_leaf_count(xag));
    return add_used(xag, NULL, graph);
}

// Frees `copies`.
static Indices outputs_through(const Xag *xag, Edge *copies) {
    Indices outputs = {0};
    for (size_t i = 0; i < xag->outputs.count; i++) {
        VECTOR_PUSH(&outputs, edge_through(copies, xag->outputs.items[i]));
    }
    free(copies);
    return outputs;
}

Indices xag_add_outputs(const Xag *xag, Graph *graph) {
    return outputs_through(xag, xag_add_to_graph(xag, graph));
}

Xag xag_copy(const Xag *xag) {
    bool *is_used = graph_mark_cones(&xag->graph, &xag->outputs);
    Xag copy = xag_new(xag_leaf_count(xag));
    copy.outputs = outputs_through(xag, add_used(xag, is_used, &copy.graph));
    free(is_used);
    return copy;
}

void xag_cleanup(Xag *xag) { xag_assign(xag, xag_copy(xag)); }

void xag_replace(Xag *xag, Xag *rebuilt, Edge *copies) {
    rebuilt->outputs = outputs_through(xag, copies);
    xag_assign(xag, xag_copy(rebuilt));
    xag_free(rebuilt);
}

void xag_fill_levels(const Xag *xag, uint32_t *levels) {
    for (uint32_t node = xag_first_gate(xag); node < graph_size(&xag->graph); node++) {
        const GraphNode gate = xag_node(xag, node);
        levels[node] = 1 + MAX(levels[edge_node(gate.left)], levels[edge_node(gate.right)]);
    }
}

uint32_t *xag_levels(const Xag *xag) {
    uint32_t *levels = NEW_ARRAY(uint32_t, graph_size(&xag->graph));
    xag_fill_levels(xag, levels);
    return levels;
}

uint32_t *xag_required_levels(const Xag *xag, uint32_t required_level) {
    const uint32_t size = graph_size(&xag->graph);
    uint32_t *required_levels = NEW_ARRAY(uint32_t, size);
    for (uint32_t node = 0; node < size; node++) {
        required_levels[node] = required_level;
    }
    for (uint32_t node = size;
         required_level != NO_REQUIRED_LEVEL && node-- > xag_first_gate(xag);) {
        const uint32_t earlier = MAX(required_levels[node], 1) - 1;
        uint32_t *left = &required_levels[edge_node(xag_node(xag, node).left)];
        uint32_t *right = &required_levels[edge_node(xag_node(xag, node).right)];
        *left = MIN(*left, earlier);
        *right = MIN(*right, earlier);
    }
    return required_levels;
}

uint32_t *xag_uses(const Xag *xag) {
    uint32_t *uses = NEW_ARRAY(uint32_t, graph_size(&xag->graph));
    for (uint32_t node = xag_first_gate(xag); node < graph_size(&xag->graph); node++) {
        uses[edge_node(xag_node(xag, node).left)]++;
        uses[edge_node(xag_node(xag, node).right)]++;
    }
    for (size_t i = 0; i < xag->outputs.count; i++) {
        uses[edge_node(xag->outputs.items[i])]++;
    }
    return uses;
}

Cost xag_cost(const Xag *xag) {
    Cost cost = {.gates = xag_gate_count(xag)};
    for (uint32_t node = xag_first_gate(xag); node < graph_size(&xag->graph); node++) {
        const GraphNode gate = xag_node(xag, node);
        cost.xors += gate.kind == GRAPH_XOR;
        cost.mixed += edge_is_inverted(gate.left ^ gate.right);
    }
    uint32_t *levels = xag_levels(xag);
    for (size_t i = 0; i < xag->outputs.count; i++) {
        cost.depth = MAX(cost.depth, levels[edge_node(xag->outputs.items[i])]);
    }
    free(levels);
    return cost;
}

bool cost_is_lower(Cost left, Cost right, OptimiseGoal goal) {
    if (left.gates == right.gates && left.depth == right.depth) {
        return left.xors + left.mixed < right.xors + right.mixed;
    }
    const bool depth_decides =
        goal == OPTIMISE_DEPTH ? left.depth != right.depth : left.gates == right.gates;
    return depth_decides ? left.depth < right.depth : left.gates < right.gates;
}

bool xag_copy_if_better(Xag *best, const Xag *candidate, OptimiseGoal goal) {
    const bool is_better = cost_is_lower(xag_cost(candidate), xag_cost(best), goal);
    if (is_better) {
        xag_assign(best, xag_copy(candidate));
    }
    return is_better;
}

void xags_sort(Xags *all, OptimiseGoal goal) {
    for (size_t i = 1; i < all->count; i++) {
        const Xag xag = all->items[i];
        const Cost cost = xag_cost(&xag);
        size_t place = i;
        for (; place > 0 && cost_is_lower(cost, xag_cost(&all->items[place - 1]), goal); place--) {
            all->items[place] = all->items[place - 1];
        }
        all->items[place] = xag;
    }
}
