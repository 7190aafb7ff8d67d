// Anneals the candidates side by side, in rounds between which the worst walks are dropped
// (successive halving, as in random_search.c) or start again from the best circuit. Each walk has
// random numbers and steps of its own, so the threads that share a round change no result.
#include "base/jobs.h"
#include "optimise/anneal/anneal.h"
#include "optimise/search/pass.h"

enum {
    STEPS_PER_SLICE = 20000000,
    LEAST_SLICES = 16,
    STEPS_PER_MOVE = 1500,
    STEPS_PER_MOVE_AND_GATE = 15,
    GREEDY_SHARE = 8,
    CAREFUL_SHARE = 4, // a source with one gate in so many to spare counts as written with care
};

typedef struct {
    Xags *walks; // the circuit that each starts from, and afterwards its best
    uint64_t seed;
    uint64_t steps; // of each walk
    LevelLimits limits;
    const RowTables *rows;
    const AnnealOptions *options;
    // These two are touched only in STAGE_DELIVER.
    SearchState *search;
    uint32_t fewest_gates;
} AnnealRound;

// False once the user has interrupted.
static bool report_slice(Team *team, AnnealRound *round, uint64_t steps, uint32_t gates) {
    team_enter(team, STAGE_DELIVER);
    round->fewest_gates = MIN(round->fewest_gates, gates);
    search_show_progress(round->search, round->fewest_gates);
    const bool goes_on = budget_spend(&round->search->context->budget, steps);
    team_leave(team, STAGE_DELIVER);
    return goes_on;
}

// About how often a walk comes to each gate in so many steps.
static uint64_t sweeps_in(uint64_t steps, const Xag *xag) {
    const uint64_t gates = xag_gate_count(xag) + 1;
    return steps / (gates * (STEPS_PER_MOVE + STEPS_PER_MOVE_AND_GATE * gates));
}

// A walk can take the more heat, the longer it has to cool.
static uint64_t first_heat(const AnnealRound *round, const Xag *xag) {
    const AnnealOptions *options = round->options;
    const uint64_t doublings = word_width(sweeps_in(round->steps, xag) / options->cold_sweeps);
    return MIN(options->most_heat, doublings * options->heat_per_doubling);
}

static void anneal_walk(Team *team, void *context, size_t walk) {
    AnnealRound *round = context;
    Xag *xag = &round->walks->items[walk];
    Annealer *annealer =
        annealer_new(round->rows, xag, round->limits, hash_mix(round->seed + walk));
    const uint64_t slices = MAX(LEAST_SLICES, round->steps / STEPS_PER_SLICE);
    const uint64_t heat = first_heat(round, xag);
    const uint32_t last_percent = round->options->last_heat_percent;
    bool goes_on = true;
    for (uint64_t left = slices; left > 0 && goes_on; left--) {
        const uint64_t percent = last_percent + (left - 1) * (100 - last_percent) / slices;
        annealer_walk(annealer, (uint32_t)(heat * percent / 100), round->steps / slices);
        goes_on = report_slice(team, round, round->steps / slices, annealer_fewest_gates(annealer));
    }
    Xag best = annealer_best(annealer);
    xag_copy_if_better(xag, &best, OPTIMISE_AREA);
    xag_free(&best);
    annealer_free(annealer);
}

// The best candidates, as many as the steps give a fair trial, and copies of them if there are
// steps to spare.
static void choose_walks(SearchState *search, const AnnealStage *stage,
                         const AnnealOptions *options, uint64_t steps) {
    Xags *all = search->candidates;
    xags_sort(all, OPTIMISE_AREA);
    const uint64_t sweeps = sweeps_in(steps, all->items);
    const uint64_t copies = MIN(sweeps / options->sweeps_per_copy, options->most_copies);
    const uint64_t affordable = MAX(1, sweeps / options->least_sweeps);
    const SearchPass shortlist = {
        .rank_by = OPTIMISE_AREA,
        .most_candidates = (uint32_t)MIN(MAX(stage->most_candidates, copies / 2), affordable),
        .within_percent = stage->within_percent};
    keep_shortlist(search, &shortlist);
    for (size_t i = 0; all->count < copies; i++) {
        VECTOR_PUSH(all, xag_copy(&all->items[i]));
    }
}

static uint64_t annealing_steps(const SearchState *search, const SearchPass *pass) {
    const uint64_t steps = pass_steps(search, pass, search->candidates->items);
    const uint64_t bound = steps_at_effort(search->context, pass->anneal->steps_for_one_word);
    return search->patterns.words == 1 ? MIN(steps, bound) : steps;
}

// Left to drift, a walk soon has several times the levels for no fewer gates. A longer search may
// go further past the levels that it began with.
static LevelLimits level_limits(const SearchState *search, const AnnealStage *stage,
                                uint32_t first_depth) {
    const uint32_t percent = stage->level_percent;
    const uint64_t drift = steps_at_effort(search->context, percent - MIN(percent, 100));
    const uint64_t levels = first_depth * (MIN(percent, 100) + drift) / 100;
    return (LevelLimits){(uint32_t)MIN(levels, search->most_levels), search->most_levels};
}

// Sharing among whole blocks of ANDs or XORs finds savings that moves at one gate seldom reach.
static void reduce_walks(const AnnealRound *round, const GreedyOptions *greedy) {
    for (size_t i = 0; i < round->walks->count; i++) {
        Xag *xag = &round->walks->items[i];
        const uint32_t level = MAX(round->limits.soft, xag_cost(xag).depth);
        search_reduce(round->search, xag, greedy, level, round->steps / GREEDY_SHARE);
    }
}

// A source that was written with care, and that annealing has not improved so far, is unlikely to
// repay the later stages.
static bool seems_finished(const AnnealRound *round, uint32_t first_gates) {
    return round->search->context->effort <= USUAL_OPTIMISE_EFFORT &&
           round->fewest_gates == first_gates &&
           xag_gate_count(round->search->written) <= first_gates + first_gates / CAREFUL_SHARE;
}

void race_annealers(SearchState *search, const SearchPass *pass) {
    Xags *all = search->candidates;
    PassContext *context = search->context;
    const AnnealOptions *options = pass->anneal;
    assert(search->patterns.words > 0);
    xags_sort(all, OPTIMISE_AREA);
    const uint64_t all_steps = annealing_steps(search, pass);
    search_start_bar(search, all_steps);
    RowTables rows = rows_of_patterns(&search->patterns, all->items);
    AnnealRound round = {.walks = all,
                         .rows = &rows,
                         .options = options,
                         .search = search,
                         .fewest_gates = xag_gate_count(all->items)};
    const uint32_t first_gates = round.fewest_gates;
    const uint32_t first_depth = xag_cost(all->items).depth;
    for (size_t i = 0; i < COUNT_OF(options->stages) && !budget_is_spent(&context->budget); i++) {
        const uint64_t steps = all_steps / 100 * options->stages[i].percent;
        choose_walks(search, &options->stages[i], options, steps);
        round.seed = random_word(&context->random);
        round.steps = steps / all->count;
        round.limits = level_limits(search, &options->stages[i], first_depth);
        if (options->stages[i].reduces_first) {
            reduce_walks(&round, pass->greedy);
        }
        run_jobs(context->jobs, all->count, anneal_walk, &round);
        if (seems_finished(&round, first_gates)) {
            break;
        }
    }
    signals_free(&rows.tables);
}
