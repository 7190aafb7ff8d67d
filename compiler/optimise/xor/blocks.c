// Gates are put in stages, such that within a stage one gate feeds another only inside a tree of
// the chosen operator. A block is a connected part of a stage. None of its leaves can then depend
// on its outputs, so any network with the same function may stand in for it.
#include "optimise/xor/blocks.h"

#include "optimise/xor/linear.h"
#include "optimise/xor/paar.h"

enum { MOST_BLOCK_GATES = 12000, MOST_RETRIES = 200, STEPS_PER_NODE = 250 };

typedef struct {
    uint32_t stage;
    uint32_t group;
    uint32_t node;
} BlockPlace;

typedef struct {
    const Xag *xag;
    const BlockOptions *options;
    PassContext *context;
    Xag result;
    Indices levels;            // by node of the result
    Edge *copies;              // by node
    uint32_t *uses;            // by node, less those inside its block
    uint32_t *required_levels; // by node
    Edge *inner;               // by Edge: the same in the current block, or 0
    uint64_t search_weight;
} Rebuilder;

static bool joins_products(const Xag *xag, GraphNode gate) {
    return xag_node(xag, edge_node(gate.left)).kind == GRAPH_AND &&
           xag_node(xag, edge_node(gate.right)).kind == GRAPH_AND;
}

static uint32_t stage_gap(const Rebuilder *rebuilder, GraphKind kind, Edge operand) {
    const GraphNode below = xag_node(rebuilder->xag, edge_node(operand));
    return kind != rebuilder->options->kind || edge_is_inverted(operand) || below.kind != kind ||
           (rebuilder->options->spares_products && joins_products(rebuilder->xag, below));
}

static void assign_stages(const Rebuilder *rebuilder, BlockPlace *places) {
    const Xag *xag = rebuilder->xag;
    const uint32_t size = graph_size(&xag->graph);
    const bool is_early = rebuilder->options->gathers_early;
    for (uint32_t node = 0; node < size; node++) {
        places[node] = (BlockPlace){is_early ? 0 : size, node, node};
    }
    for (uint32_t i = xag_first_gate(xag); i < size; i++) {
        const uint32_t node = is_early ? i : size - 1 - (i - xag_first_gate(xag));
        const GraphNode gate = xag_node(xag, node);
        const Edge operands[] = {gate.left, gate.right};
        for (size_t side = 0; side < COUNT_OF(operands); side++) {
            const uint32_t gap = stage_gap(rebuilder, gate.kind, operands[side]);
            BlockPlace *below = &places[edge_node(operands[side])];
            if (is_early) {
                places[node].stage = MAX(places[node].stage, below->stage + gap);
            } else {
                below->stage = MIN(below->stage, places[node].stage - gap);
            }
        }
    }
}

static int compare_places(const void *left, const void *right) {
    const BlockPlace *first = left;
    const BlockPlace *second = right;
    if (first->stage != second->stage) {
        return compare_indices(&first->stage, &second->stage);
    }
    return first->group != second->group ? compare_indices(&first->group, &second->group)
                                         : compare_indices(&first->node, &second->node);
}

static uint32_t find_group(uint32_t *parents, uint32_t node) {
    while (parents[node] != node) {
        node = parents[node] = parents[parents[node]];
    }
    return node;
}

// Gates of one stage are joined if one feeds the other, or if they share an operand.
static void assign_groups(const Rebuilder *rebuilder, BlockPlace *gates, size_t count) {
    const uint32_t size = graph_size(&rebuilder->xag->graph);
    uint32_t *parents = NEW_ARRAY(uint32_t, size);
    BlockPlace *last_seen = NEW_ARRAY(BlockPlace, 2 * (size_t)size);
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = parents[gates[i].node] = gates[i].node;
        const GraphNode gate = xag_node(rebuilder->xag, node);
        const Edge edges[] = {gate.left, gate.right, edge_to(node)};
        for (size_t j = 0; j < COUNT_OF(edges) && gate.kind == rebuilder->options->kind; j++) {
            const BlockPlace other = last_seen[edges[j]];
            if (other.node != 0 && other.stage == gates[i].stage) {
                const uint32_t group = find_group(parents, other.node);
                parents[find_group(parents, node)] = group;
            }
            last_seen[edges[j]] = gates[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        gates[i].group = find_group(parents, gates[i].node);
    }
    free(last_seen);
    free(parents);
}

static uint32_t result_level(Rebuilder *rebuilder, Edge edge) {
    Indices *levels = &rebuilder->levels;
    while (levels->count <= edge_node(edge)) {
        const GraphNode gate = xag_node(&rebuilder->result, (uint32_t)levels->count);
        VECTOR_PUSH(levels, gate.kind < GRAPH_AND ? 0
                                                  : 1 + MAX(levels->items[edge_node(gate.left)],
                                                            levels->items[edge_node(gate.right)]));
    }
    return levels->items[edge_node(edge)];
}

// Fills `leaves` with the edges that enter the block, and `roots` with the nodes that leave it.
static GateBlock cut_out(Rebuilder *rebuilder, const BlockPlace *gates, size_t count,
                         Indices *leaves, Indices *roots) {
    GateBlock block = {.xag = xag_new(0), .kind = rebuilder->options->kind};
    Edge *inner = rebuilder->inner;
    for (size_t i = 0; i < count; i++) {
        const GraphNode gate = xag_node(rebuilder->xag, gates[i].node);
        const Edge operands[] = {gate.left, gate.right};
        for (size_t side = 0; side < COUNT_OF(operands); side++) {
            const Edge operand = operands[side];
            if (inner[operand] == 0) {
                inner[operand] = graph_add_leaf(&block.xag.graph);
                VECTOR_PUSH(leaves, operand);
                VECTOR_PUSH(&block.arrivals,
                            result_level(rebuilder, edge_through(rebuilder->copies, operand)));
            }
            rebuilder->uses[edge_node(operand)] -= inner[operand] == NO_EDGE;
        }
        inner[edge_to(gates[i].node)] = NO_EDGE;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = gates[i].node;
        const GraphNode gate = xag_node(rebuilder->xag, node);
        inner[edge_to(node)] =
            graph_gate(&block.xag.graph, gate.kind, inner[gate.left], inner[gate.right]);
        if (rebuilder->uses[node] > 0) {
            VECTOR_PUSH(roots, node);
            VECTOR_PUSH(&block.xag.outputs, inner[edge_to(node)]);
            VECTOR_PUSH(&block.required_levels, rebuilder->required_levels[node]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        inner[edge_to(gates[i].node)] = 0;
    }
    for (size_t i = 0; i < leaves->count; i++) {
        inner[leaves->items[i]] = 0;
    }
    return block;
}

// As a Cost for OPTIMISE_DEPTH, whose `depth` is the total by which the outputs are late.
static Cost block_cost(const GateBlock *block, const Xag *xag) {
    uint32_t *levels = NEW_ARRAY(uint32_t, graph_size(&xag->graph));
    memcpy(levels + 1, block->arrivals.items, block->arrivals.count * sizeof(uint32_t));
    xag_fill_levels(xag, levels);
    Cost cost = {.gates = xag_gate_count(xag)};
    for (size_t i = 0; i < xag->outputs.count; i++) {
        const uint32_t level = levels[edge_node(xag->outputs.items[i])];
        cost.depth += level - MIN(level, block->required_levels.items[i]);
    }
    free(levels);
    return cost;
}

// Takes the candidate if it is better and correct, and otherwise frees it.
static void offer(GateBlock *block, Xag *candidate, PassContext *context) {
    const bool is_better =
        cost_is_lower(block_cost(block, candidate), block_cost(block, &block->xag),
                      OPTIMISE_DEPTH) &&
        (!context->proves_each_change || context_proves_xags(context, &block->xag, candidate));
    if (is_better) {
        xag_assign(&block->xag, *candidate);
    } else {
        xag_free(candidate);
    }
}

static void improve_block(GateBlock *block, uint64_t steps, PassContext *context) {
    const bool may_search =
        block->kind == GRAPH_XOR && block->required_levels.items[0] == NO_REQUIRED_LEVEL;
    const uint64_t start = context->budget.remaining;
    const uint64_t retry_steps = may_search ? steps / 16 : steps;
    const size_t retries =
        MIN(MOST_RETRIES, block->required_levels.count * block->required_levels.count / 4);
    Xag written = xag_copy(&block->xag);
    Xag candidate;
    for (size_t i = 0; i <= retries && paar_share(block, context, &candidate); i++) {
        offer(block, &candidate, context);
        if (start - context->budget.remaining >= retry_steps || budget_is_spent(&context->budget)) {
            break;
        }
    }
    if (may_search && steps > 0 && block->required_levels.count > 1) {
        candidate = shorten_linear(&block->xag, &written, steps - retry_steps, context);
        offer(block, &candidate, context);
    }
    xag_free(&written);
}

static void paste(Rebuilder *rebuilder, const Xag *part, const Indices *leaves,
                  const Indices *roots) {
    Edge *copies = NEW_ARRAY(Edge, graph_size(&part->graph));
    for (size_t i = 0; i < leaves->count; i++) {
        copies[i + 1] = edge_through(rebuilder->copies, leaves->items[i]);
    }
    for (uint32_t node = xag_first_gate(part); node < graph_size(&part->graph); node++) {
        copies[node] = copy_gate_through(&rebuilder->result.graph, xag_node(part, node), copies);
    }
    for (size_t i = 0; i < roots->count; i++) {
        rebuilder->copies[roots->items[i]] = edge_through(copies, part->outputs.items[i]);
    }
    free(copies);
}

// Larger blocks have more to gain for each gate, so the search is shared by the square of size.
static uint64_t search_weight(size_t gates) { return gates < 3 ? 0 : (uint64_t)gates * gates; }

static void rebuild_block(Rebuilder *rebuilder, const BlockPlace *gates, size_t count) {
    if (count == 1) {
        const GraphNode gate = xag_node(rebuilder->xag, gates->node);
        rebuilder->copies[gates->node] =
            copy_gate_through(&rebuilder->result.graph, gate, rebuilder->copies);
        return;
    }
    Indices leaves = {0};
    Indices roots = {0};
    GateBlock block = cut_out(rebuilder, gates, count, &leaves, &roots);
    const uint64_t share = rebuilder->options->search_steps / (rebuilder->search_weight + 1);
    if (!rebuilder->context->budget.interrupted) {
        improve_block(&block, share * search_weight(count), rebuilder->context);
    }
    paste(rebuilder, &block.xag, &leaves, &roots);
    gate_block_free(&block);
    VECTOR_FREE(&leaves);
    VECTOR_FREE(&roots);
}

static size_t block_length(const BlockPlace *gates, size_t count) {
    size_t length = 1;
    while (length < MIN(count, MOST_BLOCK_GATES) && gates[length].group == gates->group) {
        length++;
    }
    return length;
}

static void rebuild_gates(Rebuilder *rebuilder) {
    const Xag *xag = rebuilder->xag;
    BlockPlace *places = NEW_ARRAY(BlockPlace, graph_size(&xag->graph));
    assign_stages(rebuilder, places);
    BlockPlace *gates = places + xag_first_gate(xag);
    const size_t count = xag_gate_count(xag);
    qsort(gates, count, sizeof *gates, compare_places);
    assign_groups(rebuilder, gates, count);
    qsort(gates, count, sizeof *gates, compare_places);
    for (size_t i = 0, length = 0; i < count; i += length) {
        length = block_length(gates + i, count - i);
        rebuilder->search_weight += search_weight(length);
    }
    for (size_t i = 0, length = 0; i < count; i += length) {
        length = block_length(gates + i, count - i);
        rebuild_block(rebuilder, gates + i, length);
    }
    free(places);
}

void rebuild_blocks(Xag *xag, BlockOptions options, PassContext *context) {
    const uint32_t size = graph_size(&xag->graph);
    Rebuilder rebuilder = {.xag = xag,
                           .options = &options,
                           .context = context,
                           .result = xag_new(xag_leaf_count(xag)),
                           .copies = NEW_ARRAY(Edge, size),
                           .uses = xag_uses(xag),
                           .required_levels = xag_required_levels(xag, options.required_level),
                           .inner = NEW_ARRAY(Edge, 2 * (size_t)size)};
    for (uint32_t node = 0; node < xag_first_gate(xag); node++) {
        rebuilder.copies[node] = edge_to(node);
    }
    rebuild_gates(&rebuilder);
    budget_spend(&context->budget, (uint64_t)STEPS_PER_NODE * size);
    xag_replace(xag, &rebuilder.result, rebuilder.copies);
    VECTOR_FREE(&rebuilder.levels);
    free(rebuilder.uses);
    free(rebuilder.required_levels);
    free(rebuilder.inner);
}
