// A network with few leaves is annealed whole: the best few mappings race, and the worse are
// dropped in stages. A wider one is annealed a window at a time, and cut anew for each round. Each
// walk has random numbers and steps of its own, so threads change no result.
#include "optimise/lut/search.h"

#include "base/jobs.h"
#include "ir/luts/mapping.h"
#include "optimise/frame/lut_instances.h"
#include "optimise/lut/anneal.h"
#include "optimise/lut/windows.h"

enum {
    MOST_GROWTH = 6,       // a circuit with so many times the gates of the smallest is not mapped,
    GROWTH_SLACK = 100,    // give or take this many
    LARGE_CIRCUIT = 50000, // gates, past which mapping keeps fewer cuts
    FEW_CUTS = 4,
    FLOW_PASSES = 3,
    EXACT_PASSES = 2,
    // Each LUT gets the more steps the more LUTs there are, within these bounds.
    STEPS_PER_LUT_SQUARED = 300000,
    LEAST_STEPS_PER_LUT = 4000000,
    MOST_STEPS_PER_LUT = 12000000,
    MOST_STEPS = 2000000000,
    RACING_STEPS_PER_LUT = 200000, // fewer networks race, sooner than each get less
    WINDOW_STEPS_PER_LUT = 200000, // in a round, if there are enough
    LEAST_WINDOW_STEPS_PER_LUT = 10000,
    MOST_TABLE_WORDS = 1 << 21, // of all LUTs together, in a network that is annealed whole
};

typedef struct {
    uint32_t percent; // of the steps
    uint32_t most_networks;
    uint32_t within_percent; // of the fewest LUTs
} LutStage;

static const LutStage stages[] = {{20, 4, 150}, {20, 2, 115}, {60, 1, 100}};

typedef struct {
    PassContext *context;
    uint32_t lut_size;
    VECTOR(LutNetwork) networks; // the best first
    uint64_t all_steps;
    // The present round, which has either rows or windows.
    uint64_t seed;
    uint64_t steps; // of a walk, or for each LUT of a window
    RowTables rows;
    Patterns patterns;
    LutWindows windows;
    // These and the context's budget are touched by a walk only in STAGE_DELIVER.
    uint64_t spent_steps;
    uint32_t fewest_luts;
} LutSearch;

// Equals keep their order.
static void keep_best(LutSearch *search, size_t most, uint32_t within_percent) {
    LutNetwork *all = search->networks.items;
    for (size_t i = 1; i < search->networks.count; i++) {
        for (size_t j = i; j > 0 && lut_network_is_better(&all[j], &all[j - 1]); j--) {
            const LutNetwork better = all[j];
            all[j] = all[j - 1];
            all[j - 1] = better;
        }
    }
    const uint64_t bound = ((uint64_t)lut_count(all) + 1) * within_percent / 100;
    while (search->networks.count > most || lut_count(&VECTOR_LAST(&search->networks)) > bound) {
        lut_network_free(&VECTOR_POP(&search->networks));
    }
    search->fewest_luts = lut_count(all);
}

static void map_circuits(LutSearch *search, const Xags *circuits) {
    uint64_t fewest = UINT32_MAX;
    for (size_t i = 0; i < circuits->count; i++) {
        fewest = MIN(fewest, xag_gate_count(&circuits->items[i]));
    }
    for (size_t i = 0; i < circuits->count; i++) {
        const Xag *xag = &circuits->items[i];
        const LutMappingOptions options = {
            .lut_size = search->lut_size,
            .kept_cuts = xag_gate_count(xag) > LARGE_CIRCUIT ? FEW_CUTS : MOST_KEPT_CUTS,
            .flow_passes = FLOW_PASSES,
            .exact_passes = EXACT_PASSES};
        if (xag_gate_count(xag) <= MOST_GROWTH * fewest + GROWTH_SLACK) {
            VECTOR_PUSH(&search->networks, map_to_luts(&xag->graph, &xag->outputs, options));
        }
    }
    keep_best(search, stages->most_networks, stages->within_percent);
}

// False once the user has interrupted.
static bool report_steps(Team *team, LutSearch *search, uint64_t steps, uint32_t luts) {
    team_enter(team, STAGE_DELIVER);
    search->spent_steps += steps;
    search->fewest_luts = MIN(search->fewest_luts, luts);
    context_show_progress(search->context, search->spent_steps, search->all_steps,
                          search->fewest_luts, "LUTs");
    const bool goes_on = budget_spend(&search->context->budget, steps);
    team_leave(team, STAGE_DELIVER);
    return goes_on;
}

static void anneal_whole(Team *team, void *context, size_t index) {
    LutSearch *search = context;
    LutNetwork *network = &search->networks.items[index];
    LutAnnealer annealer = lut_annealer_new(network, &search->rows, search->lut_size,
                                            hash_mix(search->seed + index), search->steps);
    while (lut_annealer_walk(&annealer) &&
           report_steps(team, search, annealer.slice_steps, lut_count(network))) {
    }
    lut_annealer_free(&annealer);
}

static void race_networks(LutSearch *search, const Xag *function, const Xag *cares) {
    PassContext *context = search->context;
    search->patterns = patterns_exhaustive(xag_leaf_count(cares), cares, &context->random);
    search->rows = rows_of_patterns(&search->patterns, function);
    for (size_t i = 0; i < COUNT_OF(stages) && !budget_is_spent(&context->budget); i++) {
        const uint64_t steps = search->all_steps / 100 * stages[i].percent;
        const uint64_t affordable = steps / RACING_STEPS_PER_LUT / (search->fewest_luts + 1);
        keep_best(search, (size_t)MIN(stages[i].most_networks, MAX(affordable, 2)),
                  stages[i].within_percent);
        search->seed = random_word(&context->random);
        search->steps = steps / search->networks.count;
        run_jobs(context->jobs, search->networks.count, anneal_whole, search);
    }
    signals_free(&search->rows.tables);
}

static RowTables rows_of_luts(const Patterns *patterns, const LutNetwork *network) {
    Xag xag = xag_of_luts(network, NULL);
    const RowTables rows = rows_of_patterns(patterns, &xag);
    xag_free(&xag);
    return rows;
}

static bool rows_are_equal(const RowTables *left, const RowTables *right) {
    bool are_equal = true;
    for (uint32_t i = 0; i < left->outputs; i++) {
        are_equal &= memcmp(rows_value(left, i), rows_value(right, i),
                            left->tables.words * sizeof(uint64_t)) == 0;
    }
    return are_equal;
}

// A window is replaced only once it is seen to give the same outputs in every row.
static void anneal_window(Team *team, void *context, size_t index) {
    LutSearch *search = context;
    LutNetwork *window = &search->windows.items[index].network;
    const uint64_t steps = search->steps * lut_count(window);
    if (!report_steps(team, search, steps, UINT32_MAX) || lut_count(window) < 2) {
        return;
    }
    LutNetwork changed = lut_network_copy(window);
    RowTables before = rows_of_luts(&search->patterns, window);
    LutAnnealer annealer = lut_annealer_new(&changed, &before, search->lut_size,
                                            hash_mix(search->seed + index), steps);
    while (lut_annealer_walk(&annealer)) {
    }
    lut_annealer_free(&annealer);
    RowTables after = rows_of_luts(&search->patterns, &changed);
    const bool is_equal = rows_are_equal(&before, &after);
    lut_network_free(is_equal ? window : &changed);
    *window = is_equal ? changed : *window;
    team_enter(team, STAGE_DELIVER);
    context_note_verdict(search->context, is_equal ? VERDICT_EQUAL : VERDICT_DIFFERENT);
    team_leave(team, STAGE_DELIVER);
    signals_free(&before.tables);
    signals_free(&after.tables);
}

static void anneal_in_windows(LutSearch *search) {
    PassContext *context = search->context;
    keep_best(search, 1, 100);
    LutNetwork *network = search->networks.items;
    const uint32_t leaves = MOST_WINDOW_LEAVES - MOST_LUT_INPUTS + search->lut_size;
    search->patterns = patterns_exhaustive(leaves, NULL, &context->random);
    while (search->spent_steps < search->all_steps && !budget_is_spent(&context->budget)) {
        search->fewest_luts = lut_count(network);
        search->steps = MIN(WINDOW_STEPS_PER_LUT, search->all_steps / (lut_count(network) + 1));
        if (search->steps < LEAST_WINDOW_STEPS_PER_LUT || lut_count(network) == 0) {
            return;
        }
        search->seed = random_word(&context->random);
        search->windows = split_into_windows(network, leaves, &context->random);
        run_jobs(context->jobs, search->windows.count, anneal_window, search);
        join_windows(network, &search->windows);
    }
}

static bool fits_whole(const LutSearch *search) {
    const LutNetwork *largest = &VECTOR_LAST(&search->networks);
    return !search->context->proves_each_change && lut_count(largest) <= MOST_ANNEALED_LUTS &&
           lut_count(largest) * bits_words(1U << largest->leaves) <= MOST_TABLE_WORDS;
}

LutNetwork search_luts(const Xags *circuits, const Xag *cares, uint32_t lut_size,
                       PassContext *context) {
    LutSearch search = {.context = context, .lut_size = lut_size};
    context->pass_name = "the search for LUTs";
    map_circuits(&search, circuits);
    const uint64_t luts = search.fewest_luts;
    const uint64_t steps_per_lut =
        MIN(MOST_STEPS_PER_LUT, MAX(LEAST_STEPS_PER_LUT, STEPS_PER_LUT_SQUARED * luts));
    search.all_steps = steps_at_effort(context, MIN(MOST_STEPS, steps_per_lut * luts));
    if (fits_whole(&search)) {
        race_networks(&search, circuits->items, cares);
    } else {
        anneal_in_windows(&search);
    }
    keep_best(&search, 1, 100);
    const LutNetwork best = *search.networks.items;
    VECTOR_FREE(&search.networks);
    patterns_free(&search.patterns);
    return best;
}
