// Row generation. A round solves the chart of the witnesses so far. Every cover must cover them, so
// that gives a lower bound. The round then repairs the solution into a cover of the whole function,
// and each minterm that it missed becomes a new witness. A minimal solution of the chart that needs
// no repair is a minimal cover.
#include "minimise/sparse/sparse.h"

#include "minimise/covering/neutral_moves.h"
#include "minimise/sparse/bound/independent.h"
#include "minimise/sparse/bound/packing.h"
#include "minimise/sparse/candidate.h"
#include "minimise/sparse/heuristic/espresso.h"
#include "minimise/sparse/heuristic/sequential.h"

#include <inttypes.h>

enum {
    SMALL_CHART_ENTRIES = 5000,
    SMALL_CHART_STEPS = 300000000,
    SEQUENTIAL_FRACTION = 6, // of the steps for a heuristic
    BOUND_FRACTION = 2,
    CLOSE_FRACTION = 32, // a cover within this part of its bound is not worth a fresh start
};

typedef struct {
    const MinimisePlan *plan;
    Budget *budget; // the whole
    Budget share;   // what the present stage may spend; the oracle points here
    ImplicantOracle oracle;
    RequiredCubes required;
    SparseChart chart;
    CandidateCover candidate;
    Indices best; // the columns of a cover
    uint64_t lower_bound;
    Random random;
} SparseEngine;

static void begin_stage(SparseEngine *engine, uint64_t steps) {
    budget_return(engine->budget, &engine->share);
    engine->share = budget_lend(engine->budget, steps);
}

static void keep_as_best(SparseEngine *engine) {
    VECTOR_FREE(&engine->best);
    VECTOR_COPY(&engine->best, &engine->candidate.terms);
}

static Matrix matrix_with(SparseEngine *engine, const Indices *chosen, bool for_bound) {
    Matrix matrix = chart_matrix(&engine->chart, for_bound);
    for (size_t i = 0; i < chosen->count; i++) {
        matrix.column[chosen->items[i]].is_chosen = true;
    }
    return matrix;
}

static bool is_listed(const SparseEngine *engine) {
    return engine->chart.row_counts[LISTING_PARTIAL] == 0;
}

static Repair try_chosen(SparseEngine *engine, const Matrix *matrix) {
    Indices chosen = {0};
    matrix_list_chosen(matrix, &chosen);
    candidate_set_terms(&engine->candidate, &chosen, false);
    VECTOR_FREE(&chosen);
    return candidate_repair(&engine->candidate, false);
}

// Some of the stage is kept back, since a round whose repair is cut short is lost.
static uint64_t steps_for_solving(const SparseEngine *engine) {
    return engine->share.remaining - MIN(engine->share.remaining, engine->plan->first_steps);
}

// The candidate is a cover, and afterwards another unless the budget ran out. False if the chart
// had no smaller solution to offer.
static bool run_round(SparseEngine *engine, const CoveringEffort *effort) {
    Matrix matrix = matrix_with(engine, &engine->candidate.terms, false);
    Budget share = budget_lend(&engine->share, steps_for_solving(engine));
    const uint32_t bound = solve_terms(&matrix, effort, &engine->random, &share);
    budget_return(&engine->share, &share);
    engine->lower_bound = is_listed(engine) ? MAX(engine->lower_bound, bound) : engine->lower_bound;
    revert_neutral_moves(&matrix, &engine->candidate.terms);
    const uint32_t count = matrix_chosen_count(&matrix);
    bool has_moved =
        count < engine->candidate.terms.count && engine->lower_bound < engine->best.count;
    has_moved = has_moved && try_chosen(engine, &matrix) != REPAIR_UNFINISHED;
    if (has_moved && engine->candidate.terms.count < engine->best.count) {
        keep_as_best(engine);
    }
    matrix_free(&matrix);
    return has_moved;
}

static void minimise_terms(SparseEngine *engine) {
    const CoveringEffort quick = {.search_steps = engine->plan->covering.search_steps,
                                  .steps_per_term = engine->plan->covering.steps_per_term};
    const CoveringEffort *effort = &quick;
    while (engine->lower_bound < engine->best.count && steps_for_solving(engine) > 0) {
        budget_progress(engine->budget, "%zu terms, at least %" PRIu64, engine->best.count,
                        engine->lower_bound);
        if (run_round(engine, effort)) {
            effort = &quick;
        } else if (effort == &quick) {
            candidate_set_terms(&engine->candidate, &engine->best, true);
            effort = &engine->plan->covering;
        } else {
            break;
        }
    }
    candidate_set_terms(&engine->candidate, &engine->best, true);
}

// Bounds the terms from those rows whose primes are all known, which is valid however the rounds
// ended.
static void raise_bound(SparseEngine *engine) {
    CoveringEffort effort = engine->plan->covering;
    effort.patience = 0;
    Matrix matrix = matrix_with(engine, &engine->best, true);
    const uint32_t bound = solve_terms(&matrix, &effort, &engine->random, &engine->share);
    engine->lower_bound = MAX(engine->lower_bound, bound);
    matrix_free(&matrix);
}

static bool is_fully_listed(const SparseEngine *engine) {
    return engine->chart.row_counts[LISTING_FULL] == engine->chart.rows.count;
}

// True if the literals are proven minimal.
static bool minimise_literals(SparseEngine *engine) {
    for (;;) {
        const bool may_prove = engine->lower_bound == engine->best.count && is_fully_listed(engine);
        Matrix matrix = matrix_with(engine, &engine->best, false);
        const bool is_least =
            solve_literals(&matrix, may_prove ? engine->plan->literal_steps : 0, &engine->share);
        const Repair repair = try_chosen(engine, &matrix);
        matrix_free(&matrix);
        if (repair == REPAIR_NOT_NEEDED) {
            keep_as_best(engine);
            return is_least;
        }
        candidate_set_terms(&engine->candidate, &engine->best, true);
        if (repair == REPAIR_UNFINISHED) {
            return false;
        }
    }
}

// Drops the solutions that are not covers. True if none was dropped.
static bool keep_covers(SparseEngine *engine, Solutions *solutions) {
    const size_t count = solutions->count;
    solutions->count = 0;
    for (size_t i = 0; i < count; i++) {
        candidate_set_terms(&engine->candidate, &solutions->items[i], false);
        if (candidate_repair(&engine->candidate, false) == REPAIR_NOT_NEEDED) {
            solutions->items[solutions->count++] = solutions->items[i];
        } else {
            VECTOR_FREE(&solutions->items[i]);
        }
    }
    return solutions->count == count;
}

// True if the list is complete.
static bool list_solutions(SparseEngine *engine, Solutions *solutions) {
    for (;;) {
        Matrix matrix = matrix_with(engine, &engine->best, false);
        const bool is_whole =
            solve_all(&matrix, engine->plan->most_solutions, solutions, &engine->share);
        matrix_free(&matrix);
        const bool may_be_whole = is_fully_listed(engine);
        const bool are_covers = keep_covers(engine, solutions);
        if (budget_is_spent(&engine->share) || !may_be_whole || are_covers) {
            return are_covers && is_whole && may_be_whole;
        }
        solutions_free(solutions);
    }
}

static void add_solution(SparseEngine *engine, const Indices *columns, Minimum *minimum) {
    candidate_set_terms(&engine->candidate, columns, true);
    Cover cover = candidate_to_cover(&engine->candidate);
    if (cover.shape.outputs > 1 || !minimum->literals_proven) {
        espresso_irredundant(&engine->required, !minimum->literals_proven, &cover);
    }
    VECTOR_PUSH(&minimum->solutions, cover);
}

static void improve(SparseEngine *engine, Minimum *minimum) {
    const MinimisePlan *plan = engine->plan;
    keep_as_best(engine);
    begin_stage(engine, plan->round_steps + plan->first_steps);
    minimise_terms(engine);
    if (engine->lower_bound < engine->best.count &&
        (!is_listed(engine) || steps_for_solving(engine) == 0)) {
        begin_stage(engine, plan->round_steps / 4);
        raise_bound(engine);
    }
    const bool is_small = engine->chart.entries <= SMALL_CHART_ENTRIES && plan->literal_steps > 0;
    begin_stage(engine, MAX(4 * plan->literal_steps, is_small ? SMALL_CHART_STEPS : 0));
    minimum->literals_proven = !budget_is_spent(&engine->share) && minimise_literals(engine);
    Solutions solutions = {0};
    if (plan->most_solutions > 0 && minimum->literals_proven) {
        begin_stage(engine, plan->listing_steps);
        minimum->complete = list_solutions(engine, &solutions);
    }
    begin_stage(engine, plan->first_steps);
    for (size_t i = 0; i < MAX(solutions.count, 1); i++) {
        add_solution(engine, solutions.count == 0 ? &engine->best : &solutions.items[i], minimum);
    }
    solutions_free(&solutions);
}

// Takes over a cover, makes it irredundant, and keeps it if it is the first or the smallest.
static void offer(SparseEngine *engine, Cover cover, Minimum *minimum) {
    begin_stage(engine, engine->plan->first_steps);
    espresso_irredundant(&engine->required, true, &cover);
    if (minimum->solutions.count == 0) {
        VECTOR_PUSH(&minimum->solutions, cover);
    } else if (is_smaller_cover(&cover, &minimum->solutions.items[0])) {
        cover_free(&minimum->solutions.items[0]);
        minimum->solutions.items[0] = cover;
    } else {
        cover_free(&cover);
    }
}

static bool may_improve(const SparseEngine *engine, const Minimum *minimum) {
    return minimum->solutions.count == 0 || engine->lower_bound < minimum->solutions.items[0].count;
}

static bool may_specialise(const SparseEngine *engine) {
    return engine->oracle.has_off_set && !engine->plan->hazard_free;
}

// Whether the function is given by its OFF-set, and its ones are single rows.
static bool is_scattered(const SparseEngine *engine) {
    const Cover *ones = &engine->required.cubes;
    return engine->oracle.has_off_set &&
           cover_literal_count(ones) == ones->count * ones->shape.inputs;
}

// Sequential covering keeps each cube of the source whole. Unless those are single rows, Espresso's
// loop can do more, and gets most of the steps.
static void cover_sequentially(SparseEngine *engine, Minimum *minimum) {
    MinimisePlan plan = *engine->plan;
    plan.heuristic_steps /= is_scattered(engine) ? 1 : SEQUENTIAL_FRACTION;
    begin_stage(engine, 0);
    const Cover *ones = &engine->required.cubes;
    offer(engine, sequential_cover(&engine->oracle.cubes, ones, &plan, engine->budget), minimum);
}

// Returns the steps that are left.
static uint64_t run_espresso(SparseEngine *engine, const Cover *start, uint64_t steps,
                             Minimum *minimum) {
    const uint64_t patience =
        engine->plan->covering.patience / (engine->oracle.has_off_set ? 10 : 20);
    Cover cover = cover_copy(start);
    begin_stage(engine, steps);
    espresso_loop(&engine->required, engine->lower_bound, 2 + patience, &engine->random, &cover);
    const uint64_t left = engine->share.remaining;
    offer(engine, cover, minimum);
    return left;
}

// The first cover is from row generation, or from sequential covering for a function given by its
// OFF-set, or is the source's own if that can compete.
static void offer_first_covers(SparseEngine *engine, Minimum *minimum) {
    const Cover *source = &engine->required.cubes;
    const bool has_cover = minimum->solutions.count > 0;
    if (may_specialise(engine) && may_improve(engine, minimum) &&
        (!has_cover || !is_listed(engine))) {
        cover_sequentially(engine, minimum);
    } else if (!has_cover) {
        offer(engine, candidate_to_cover(&engine->candidate), minimum);
    }
    const uint64_t terms = minimum->solutions.items[0].count;
    const bool is_far = engine->lower_bound + terms / CLOSE_FRACTION < terms;
    if (source->count < terms ||
        (source->count < 2 * terms && is_far && engine->chart.rows.count > 0)) {
        offer(engine, cover_copy(source), minimum);
    }
}

static void bound_without_primes(SparseEngine *engine, const Cover *cover) {
    begin_stage(engine, engine->plan->espresso_steps / BOUND_FRACTION);
    const uint64_t independent =
        is_scattered(engine) ? 0 : bound_by_independent_ones(&engine->required, cover);
    engine->lower_bound = MAX(engine->lower_bound, independent);
    if (engine->oracle.has_off_set && engine->lower_bound < cover->count) {
        begin_stage(engine, engine->plan->heuristic_steps / BOUND_FRACTION);
        engine->lower_bound =
            bound_by_packing(&engine->required, engine->lower_bound, cover->count);
    }
}

// With an OFF-set, rounds of Espresso's loop are cheap enough for a second start from the source.
static void run_heuristics(SparseEngine *engine, Minimum *minimum) {
    offer_first_covers(engine, minimum);
    const Cover *best = &minimum->solutions.items[0];
    if (engine->plan->hazard_free || !may_improve(engine, minimum)) {
        return;
    }
    bound_without_primes(engine, best);
    if (may_improve(engine, minimum) && !is_scattered(engine)) {
        const uint64_t left = run_espresso(engine, best, engine->plan->espresso_steps, minimum);
        if (engine->oracle.has_off_set && left > 0 && may_improve(engine, minimum)) {
            run_espresso(engine, &engine->required.cubes, left, minimum);
        }
    }
}

// Row generation comes first. If it proves no minimum, the heuristics follow.
static void run(SparseEngine *engine, Minimum *minimum) {
    const bool is_hurried = engine->plan->row_steps < engine->plan->first_steps;
    begin_stage(engine, MIN(engine->plan->row_steps, engine->share.remaining));
    if (candidate_repair(&engine->candidate, may_specialise(engine) || is_hurried) !=
        REPAIR_UNFINISHED) {
        improve(engine, minimum);
    } else {
        begin_stage(engine, engine->plan->round_steps);
        raise_bound(engine);
    }
    if (engine->plan->heuristic_steps > 0) {
        run_heuristics(engine, minimum);
    }
    minimum->lower_bound = MAX(engine->lower_bound, engine->chart.rows.count > 0);
}

bool sparse_minimise(const TwoLevel *function, const Cover *all_primes, const MinimisePlan *plan,
                     Budget *budget, Minimum *minimum) {
    SparseEngine engine = {
        .plan = plan, .budget = budget, .share = budget_lend(budget, plan->first_steps)};
    engine.oracle = oracle_of(function, &engine.share);
    const bool fits =
        required_cubes_of(function, plan->hazard_free, &engine.oracle, &engine.required);
    if (fits) {
        engine.chart = chart_new(&engine.oracle, all_primes, plan->most_primes);
        engine.candidate = candidate_new(&engine.chart, &engine.required);
        run(&engine, minimum);
        candidate_free(&engine.candidate);
        chart_free(&engine.chart);
    }
    budget_return(budget, &engine.share);
    required_cubes_free(&engine.required);
    oracle_free(&engine.oracle);
    VECTOR_FREE(&engine.best);
    return fits;
}
