#include "minimise/core/plan.h"

#define MILLION UINT64_C(1000000)

// By effort, less 1. A step takes about a nanosecond.
static const struct {
    CoveringEffort covering;
    uint64_t literal_steps;
    uint32_t most_primes;
    uint64_t round_steps;
} efforts[EFFORT_HIGHEST] = {
    {{100, 5, 30 * MILLION, 0, 0, 120000}, 0, 16, 10 * MILLION},
    {{150, 20, 100 * MILLION, MILLION / 4, 0, 140000}, MILLION / 4, 32, 40 * MILLION},
    {{200, 50, 200 * MILLION, MILLION / 2, 0, 160000}, MILLION / 2, 48, 60 * MILLION},
    {{300, 100, 300 * MILLION, MILLION, 0, 180000}, MILLION, 64, 100 * MILLION},
    {{400, 200, 450 * MILLION, 3 * MILLION, 0, 230000}, 2 * MILLION, 100, 200 * MILLION},
    {{1000, 500, 1500 * MILLION, 30 * MILLION, 2, 0}, 20 * MILLION, 200, 1500 * MILLION},
    {{2000, 1000, 5000 * MILLION, 200 * MILLION, 8, 0}, 100 * MILLION, 500, 5000 * MILLION},
    {{3000, 2000, 20000 * MILLION, 1000 * MILLION, 40, 0}, 300 * MILLION, 1000, 12000 * MILLION},
    {{5000, 4000, 72000 * MILLION, 4000 * MILLION, 150, 0}, 1000 * MILLION, 2000, 30000 * MILLION},
};

MinimisePlan plan_of(const MinimiseOptions *options) {
    const uint32_t level = (options->effort == 0 ? EFFORT_USUAL : options->effort) - 1;
    assert(level < EFFORT_HIGHEST);
    const uint64_t first_steps = MAX(4000 * MILLION, efforts[level].round_steps);
    const uint64_t search_steps = MIN(efforts[level].covering.search_steps, first_steps);
    MinimisePlan plan = {
        .covering = efforts[level].covering,
        .literal_steps = efforts[level].literal_steps,
        .most_primes = efforts[level].most_primes,
        .round_steps = efforts[level].round_steps,
        .first_steps = first_steps,
        .heuristic_steps = search_steps * 2 / 3,
        .espresso_steps = search_steps / 3,
        .grows_with_size =
            level < EFFORT_USUAL && !options->exact && !options->all && !options->hazard_free,
        .hazard_free = options->hazard_free,
    };
    if (options->exact) {
        plan.covering.steps_per_term = 0;
        plan.covering.bound_iterations = MAX(plan.covering.bound_iterations, 3000);
        plan.covering.restarts = MAX(plan.covering.restarts, 4);
        plan.covering.branch_steps = 15000 * MILLION;
        plan.literal_steps = MAX(plan.literal_steps, 30 * MILLION);
        plan.most_primes = MAX(plan.most_primes, 2000);
        plan.round_steps = MAX(plan.round_steps, 25000 * MILLION);
    }
    if (options->all) {
        plan.covering.branch_steps = MAX(plan.covering.branch_steps, 1000 * MILLION);
        plan.literal_steps = MAX(plan.literal_steps, 1000 * MILLION);
        plan.listing_steps = 2 * plan.literal_steps;
        plan.most_primes = MAX(plan.most_primes, 2000);
        plan.round_steps = MAX(plan.round_steps, 3000 * MILLION);
        plan.most_solutions =
            options->most_solutions == 0 ? USUAL_MOST_SOLUTIONS : options->most_solutions;
    }
    plan.row_steps = plan.first_steps;
    plan.chart_steps = MAX(plan.round_steps, 30 * MILLION);
    return plan;
}

// What the time of a heuristic minimiser follows: the pairs of literals, for each output.
static double pairs_of_literals(const TwoLevel *function) {
    const Shape shape = function->on.shape;
    const size_t cubes = function->on.count + function->off.count + function->dont_care.count;
    const double literals = (double)cubes * shape.inputs;
    return literals * literals * shape.outputs;
}

// Without an OFF-set, each implicant takes a tautology check, which grows steeply with the inputs.
static double cost_of_checks(const TwoLevel *function) {
    const double width = MAX(function->on.shape.inputs / 14.0, 1.0);
    return function->rest == VALUE_DONT_CARE ? 1 : width * width * width * width;
}

static void limit(uint64_t *steps, double wanted, uint64_t least) {
    if (wanted < (double)*steps) {
        *steps = MIN(*steps, MAX((uint64_t)wanted, least));
    }
}

MinimisePlan plan_for_cubes(const MinimisePlan *plan, const TwoLevel *function) {
    MinimisePlan fitted = *plan;
    if (plan->grows_with_size) {
        const double pairs = pairs_of_literals(function);
        const double checks = pairs * cost_of_checks(function);
        const bool has_off_set = function->rest == VALUE_DONT_CARE;
        limit(&fitted.chart_steps, pairs, (has_off_set ? 10 : 20) * MILLION);
        limit(&fitted.row_steps, checks / 10, 6 * MILLION);
        limit(&fitted.round_steps, checks / 16, 4 * MILLION);
        limit(&fitted.heuristic_steps, pairs, 3 * MILLION);
        limit(&fitted.espresso_steps, has_off_set ? checks : checks / 2,
              (has_off_set ? 16 : 8) * MILLION);
    }
    return fitted;
}
