// The passes that never make a circuit larger, and the moves that the other passes build on.
#include "optimise/core/sat_sweep.h"
#include "optimise/search/pass.h"
#include "optimise/xor/bilinear/flip_graph.h"

enum {
    MOST_GLOBAL_WORDS = 16000, // of all the truth tables of a window that is the whole circuit
    WORDS_PER_MEMBER = 30,     // what a node of a window costs apart from its table
};

const Patterns *search_global_patterns(const SearchState *search, const Xag *xag) {
    const uint64_t words = search->patterns.words;
    const bool fits = (words + WORDS_PER_MEMBER) * xag_gate_count(xag) <= MOST_GLOBAL_WORDS;
    return words > 0 && fits ? &search->patterns : NULL;
}

uint32_t search_required_level(const SearchState *search, const Xag *xag) {
    return search->context->goal == OPTIMISE_DEPTH ? xag_cost(xag).depth : search->most_levels;
}

void search_rewrite(SearchState *search, Xag *xag, RewriteOptions options) {
    search_show_progress(search, xag_gate_count(xag));
    rewrite_xag(search->rewriter, xag, &options);
}

void search_share(SearchState *search, Xag *xag, BlockOptions options) {
    Xag shared = xag_copy(xag);
    rebuild_blocks(&shared, options, search->context);
    if (xag_gate_count(&shared) <= xag_gate_count(xag) &&
        xag_cost(&shared).depth <= options.required_level) {
        xag_assign(xag, shared);
    } else {
        xag_free(&shared);
    }
}

void search_reduce(SearchState *search, Xag *xag, const GreedyOptions *options, uint32_t level,
                   uint64_t steps) {
    const uint64_t mark = search->context->budget.remaining;
    RewriteOptions rewriting = {.required_level = level, .cut_size = options->cut_size};
    BlockOptions ands = {.kind = GRAPH_AND, .required_level = level};
    BlockOptions xors = {.kind = GRAPH_XOR, .required_level = level};
    for (uint32_t round = 0;; round++) {
        const uint32_t before = xag_gate_count(xag);
        ands.gathers_early = round % 2 == 1;
        xors.gathers_early = round % 2 == 0;
        search_rewrite(search, xag, rewriting);
        search_share(search, xag, ands);
        search_share(search, xag, xors);
        const bool gains = xag_gate_count(xag) + before / options->least_gain_share < before;
        if ((round > 0 && !gains) || !search_has_steps(search, mark, steps)) {
            return;
        }
        rewriting.global_patterns = search_global_patterns(search, xag);
        rewriting.zero_gain_chance = options->zero_gain_chance;
    }
}

void reduce_greedily(SearchState *search, Xag *candidate, const SearchPass *pass) {
    search_reduce(search, candidate, pass->greedy, search_required_level(search, candidate),
                  pass_steps(search, pass, candidate));
}

void share_xors(SearchState *search, Xag *candidate, const SearchPass *pass) {
    const BlockOptions options = {.kind = GRAPH_XOR,
                                  .required_level = search_required_level(search, candidate),
                                  .search_steps = pass_steps(search, pass, candidate)};
    search_share(search, candidate, options);
}

void flip_products(SearchState *search, Xag *candidate, const SearchPass *pass) {
    PassContext *context = search->context;
    const Xag *start = &search->checkpoint;
    if (is_mostly_xors(xag_cost(start))) {
        return;
    }
    Xag flipped = walk_flip_graph(start, pass_steps(search, pass, start), context);
    if (xag_gate_count(&flipped) < xag_gate_count(candidate) &&
        (!context->proves_each_change || context_proves_xags(context, start, &flipped))) {
        xag_assign(candidate, flipped);
    } else {
        xag_free(&flipped);
    }
}

void merge_equivalent(SearchState *search, Xag *candidate, const SearchPass *pass) {
    PassContext *context = search->context;
    if (!context->proves_each_change) {
        return;
    }
    Budget budget = budget_lend(&context->budget, pass_steps(search, pass, candidate));
    Xag merged = xag_copy(candidate);
    sat_sweep(&merged, &budget);
    budget_return(&context->budget, &budget);
    if (xag_cost(&merged).depth <= search->most_levels) {
        xag_copy_if_better(candidate, &merged, context->goal);
    }
    xag_free(&merged);
}
