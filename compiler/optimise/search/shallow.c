// The search for the fewest levels: tree balancing, then SOP balancing towards ever lower levels.
#include "optimise/depth/sop_balance.h"
#include "optimise/search/pass.h"

static void balance_trees(SearchState *search, Xag *xag, GraphKind kind) {
    Xag balanced = xag_copy(xag);
    rebuild_blocks(&balanced, (BlockOptions){.kind = kind, .required_level = 0}, search->context);
    xag_copy_if_better(xag, &balanced, OPTIMISE_DEPTH);
    xag_free(&balanced);
}

// Each step asks for one level in `stride` fewer. After two failures it asks for every gate to be
// as early as it can, critical or not, which can open the way for another step.
static void lower_by_steps(SearchState *search, const Xag *start, const SearchPass *pass,
                           uint32_t stride, uint64_t steps, Xag *best) {
    PassContext *context = search->context;
    const uint64_t mark = context->budget.remaining;
    const uint32_t most_gates =
        pass->depth->growth_factor * xag_gate_count(start) + pass->depth->growth_slack;
    Xag xag = xag_copy(start);
    uint32_t depth = xag_cost(start).depth;
    for (uint32_t failures = 0; failures < 3 && search_has_steps(search, mark, steps);) {
        const uint32_t level = failures == 2 ? 0 : depth - (depth + stride - 1) / stride;
        sop_balance(&xag, level, context);
        rebuild_blocks(&xag, (BlockOptions){.kind = GRAPH_AND, .required_level = level}, context);
        rebuild_blocks(&xag, (BlockOptions){.kind = GRAPH_XOR, .required_level = level}, context);
        search_rewrite(
            search, &xag,
            (RewriteOptions){.required_level = level, .cut_size = pass->greedy->cut_size});
        if (xag_gate_count(&xag) > most_gates) {
            break;
        }
        failures = xag_cost(&xag).depth < depth ? 0 : failures + 1;
        depth = MIN(depth, xag_cost(&xag).depth);
        xag_copy_if_better(best, &xag, OPTIMISE_DEPTH);
    }
    xag_free(&xag);
}

// No one stride is best, nor is it always best to save gates first, so every combination is tried
// while steps remain.
void reduce_depth(SearchState *search, Xag *candidate, const SearchPass *pass) {
    assert(search->context->goal == OPTIMISE_DEPTH);
    const size_t strides = COUNT_OF(pass->depth->strides);
    const uint64_t mark = search->context->budget.remaining;
    const uint64_t first_steps = pass_steps(search, pass, candidate);
    const uint64_t steps =
        MIN(first_steps, pass->depth->retry_steps_per_gate * xag_gate_count(candidate));
    balance_trees(search, candidate, GRAPH_XOR);
    balance_trees(search, candidate, GRAPH_AND);
    Xag balanced = xag_copy(candidate);
    Xag reduced = xag_copy(candidate);
    search_reduce(search, &reduced, pass->greedy, xag_cost(&reduced).depth, steps / 8);
    xag_copy_if_better(candidate, &reduced, OPTIMISE_DEPTH);
    for (size_t i = 0; i < 2 * strides && (i == 0 || search_has_steps(search, mark, steps)); i++) {
        lower_by_steps(search, i % 2 == 0 ? &reduced : &balanced, pass,
                       pass->depth->strides[i % strides], i == 0 ? first_steps : steps / 2,
                       candidate);
    }
    xag_free(&balanced);
    xag_free(&reduced);
}
