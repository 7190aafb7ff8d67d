#include "minimise/covering/solve.h"

#include "base/bits.h"
#include "minimise/covering/bound.h"
#include "minimise/covering/greedy.h"
#include "minimise/covering/local_search.h"

enum {
    // A short local search and the bound each get a fraction of `search_steps`, on top of the main
    // search's own.
    FIRST_PATIENCE = 4,
    FIRST_SEARCH_FRACTION = 32,
    BOUND_FRACTION = 11,
    FULL_SEARCH_TERMS = 256,
    FULL_SEARCH_ENTRIES = 80, // for each term
    BRANCH_STEPS_PER_ENTRY = 40,
    LARGE_ENTRIES = 2000000,
    // Literals are not proven where merely reducing the long rows would outweigh the search.
    REDUCING_STEPS_PER_ENTRY = 8,
    SHORT_ROW = 12,
    // A component this small, as any Karnaugh map gives, gets enough branching to finish.
    SMALL_ENTRIES = 600,
    SMALL_BRANCH_STEPS = 200000000,
};

static Matrices cyclic_core_parts(const Matrix *matrix, CoveringGoal goal, PartialSolution *taken,
                                  Budget *budget) {
    Matrix core = matrix_cyclic_core(matrix, goal, taken, budget);
    return matrix_split(&core);
}

static Budget lend_for_branching(const Matrix *part, uint64_t steps, Budget *budget) {
    const bool is_small = steps > 0 && matrix_entries(part) <= SMALL_ENTRIES;
    return budget_lend(budget, is_small ? MAX(steps, SMALL_BRANCH_STEPS) : steps);
}

// Marks all columns but the chosen ones and about `wanted` of least reduced cost.
static bool *columns_of_high_reduced_cost(const Matrix *part, const double *reduced_cost,
                                          uint32_t wanted) {
    enum { GRADES = 256 };
    uint32_t counts[GRADES] = {0};
    for (uint32_t column = 0; column < part->columns.count; column++) {
        ASSERT_IN_TESTS(reduced_cost[column] <= 1);
        counts[(uint32_t)(MAX(reduced_cost[column], 0.0) * (GRADES - 1))]++;
    }
    uint32_t grade = 0;
    for (uint32_t total = 0; grade < GRADES && total < wanted; grade++) {
        total += counts[grade];
    }
    bool *dead = NEW_ARRAY(bool, part->columns.count);
    for (uint32_t column = 0; column < part->columns.count; column++) {
        dead[column] =
            reduced_cost[column] * (GRADES - 1) >= grade && !part->column[column].is_chosen;
    }
    return dead;
}

// Randomised rounding: a column is chosen with the probability of its value in the relaxation.
static void round_at_random(Matrix *matrix, Random *random) {
    for (uint32_t i = 0; i < matrix->columns.count; i++) {
        const float chance = matrix->column[i].fraction[MEASURE_TERMS];
        matrix->column[i].is_chosen = (float)random_below(random, 1024) < chance * 1024;
    }
    greedy_complete(matrix);
}

// Local search is faster and better aimed among the columns of low reduced cost. Later runs vary
// how many those are, and start afresh, since a search seldom leaves the region it began in.
static void search_low_reduced_costs(Matrix *part, const Bound *bound, const CoveringEffort *effort,
                                     Random *random, Budget *budget) {
    static const uint32_t columns_per_term[] = {12, 8, 18};
    const uint32_t enough = (uint32_t)bound_round_up(bound->value);
    for (uint32_t run = 0; run <= effort->restarts && !budget_is_spent(budget); run++) {
        const uint32_t count = matrix_chosen_count(part);
        bool *dead = columns_of_high_reduced_cost(
            part, bound->reduced_cost, count * columns_per_term[run % COUNT_OF(columns_per_term)]);
        Matrix narrow;
        if (count > enough && matrix_without(part, NULL, dead, &narrow)) {
            if (run > 0) {
                round_at_random(&narrow, random);
            }
            local_search(&narrow, enough, effort->patience * count, random, budget);
            Indices ids = {0};
            matrix_list_chosen(&narrow, &ids);
            if (ids.count < count) {
                matrix_choose(part, &ids);
            }
            VECTOR_FREE(&ids);
            matrix_free(&narrow);
        }
        free(dead);
    }
}

// A small solution settles sooner, and so does one with few columns to choose among.
static uint64_t steps_to_settle(const Matrix *part, const CoveringEffort *effort) {
    if (effort->steps_per_term == 0) {
        return effort->search_steps;
    }
    const uint32_t size = MAX(matrix_chosen_count(part), FULL_SEARCH_TERMS / 4);
    const uint64_t steps = effort->search_steps / FULL_SEARCH_TERMS * MIN(size, FULL_SEARCH_TERMS);
    return MIN(steps, effort->steps_per_term / FULL_SEARCH_ENTRIES * matrix_entries(part));
}

static uint32_t bound_and_search(Matrix *part, const CoveringEffort *effort, Random *random,
                                 Budget *budget) {
    const BoundRequest request = {MEASURE_TERMS, 1, matrix_chosen_count(part) - 1,
                                  effort->bound_iterations, false};
    Budget share = budget_lend(budget, effort->search_steps / BOUND_FRACTION);
    const Bound bound = bound_lagrangian(part, request, &share);
    budget_return(budget, &share);
    const uint32_t lower_bound = (uint32_t)bound_round_up(bound.value);
    if (lower_bound < matrix_chosen_count(part)) {
        share = budget_lend(budget, steps_to_settle(part, effort));
        search_low_reduced_costs(part, &bound, effort, random, &share);
        budget_return(budget, &share);
    }
    free(bound.reduced_cost);
    return lower_bound;
}

// A proof takes at least twice the branches for each column more between the cover and its bound.
static bool may_close_gap(const Matrix *part, uint32_t lower_bound, const Budget *budget) {
    const uint32_t gap = MIN(matrix_chosen_count(part) - lower_bound, WORD_BITS - 1);
    return budget->remaining >> gap >= (uint64_t)BRANCH_STEPS_PER_ENTRY * matrix_entries(part);
}

static uint32_t solve_part(Matrix *part, CoveringEffort effort, Random *random, Budget *budget) {
    greedy_complete(part);
    if (effort.steps_per_term > 0) {
        effort.search_steps =
            MIN(effort.search_steps, effort.steps_per_term * matrix_chosen_count(part));
    }
    uint32_t lower_bound = bound_by_independent_rows(part);
    if (lower_bound < matrix_chosen_count(part)) {
        Budget share = budget_lend(budget, effort.search_steps / FIRST_SEARCH_FRACTION);
        local_search(part, lower_bound, (uint64_t)FIRST_PATIENCE * matrix_chosen_count(part),
                     random, &share);
        budget_return(budget, &share);
    }
    if (lower_bound < matrix_chosen_count(part) && effort.bound_iterations > 0) {
        const uint32_t lagrangian = bound_and_search(part, &effort, random, budget);
        lower_bound = MAX(lower_bound, lagrangian);
    }
    if (lower_bound < matrix_chosen_count(part)) {
        Budget share = lend_for_branching(part, effort.branch_steps, budget);
        const bool is_insistent =
            effort.steps_per_term == 0 && effort.branch_steps > effort.search_steps;
        if ((is_insistent || may_close_gap(part, lower_bound, &share)) &&
            branch_for_terms(part, lower_bound, &share)) {
            lower_bound = matrix_chosen_count(part);
        }
        budget_return(budget, &share);
    }
    return lower_bound;
}

// The components share the steps of local search in proportion to size. Past LARGE_ENTRIES the
// total grows with the problem.
static CoveringEffort effort_for(const Matrix *part, uint64_t all_entries, CoveringEffort effort) {
    const uint64_t per_entry = effort.search_steps / MIN(all_entries, LARGE_ENTRIES);
    effort.search_steps = per_entry * matrix_entries(part);
    return effort;
}

uint32_t solve_terms(Matrix *matrix, const CoveringEffort *effort, Random *random, Budget *budget) {
    PartialSolution taken = {0};
    Matrices parts = cyclic_core_parts(matrix, GOAL_TERMS, &taken, budget);
    uint32_t lower_bound = (uint32_t)taken.ids.count;
    uint64_t all_entries = 0;
    for (size_t i = 0; i < parts.count; i++) {
        all_entries += matrix_entries(&parts.items[i]);
    }
    for (size_t i = 0; i < parts.count; i++) {
        const CoveringEffort own = effort_for(&parts.items[i], all_entries, *effort);
        lower_bound += solve_part(&parts.items[i], own, random, budget);
        matrix_list_chosen(&parts.items[i], &taken.ids);
    }
    assert(lower_bound <= taken.ids.count);
    matrix_choose(matrix, &taken.ids);
    matrices_free(&parts);
    VECTOR_FREE(&taken.ids);
    return lower_bound;
}

static bool prove_literals(Matrix *matrix, uint64_t branch_steps, Budget *budget) {
    PartialSolution taken = {0};
    Matrices parts = cyclic_core_parts(matrix, GOAL_LITERALS, &taken, budget);
    bool is_proven = true;
    for (size_t i = 0; i < parts.count; i++) {
        Budget share = lend_for_branching(&parts.items[i], branch_steps, budget);
        is_proven &= branch_for_literals(&parts.items[i], &share);
        budget_return(budget, &share);
        matrix_list_chosen(&parts.items[i], &taken.ids);
    }
    matrix_choose(matrix, &taken.ids);
    matrices_free(&parts);
    VECTOR_FREE(&taken.ids);
    return is_proven;
}

bool solve_literals(Matrix *matrix, uint64_t branch_steps, Budget *budget) {
    greedy_cheapen(matrix, 0, budget);
    const uint64_t most_entries =
        branch_steps / REDUCING_STEPS_PER_ENTRY + (uint64_t)SHORT_ROW * matrix->rows.count;
    return branch_steps > 0 && matrix_entries(matrix) <= most_entries &&
           prove_literals(matrix, branch_steps, budget);
}

// Replaces `solutions` by its product with `choices`, cut at `most`. True if nothing was cut.
static bool combine(Solutions *solutions, const Solutions *choices, size_t most) {
    const size_t count = solutions->count * choices->count;
    Solutions product = {0};
    for (size_t i = 0; i < MIN(count, most); i++) {
        const Indices *choice = &choices->items[i % choices->count];
        Indices solution;
        VECTOR_COPY(&solution, &solutions->items[i / choices->count]);
        for (size_t k = 0; k < choice->count; k++) {
            VECTOR_PUSH(&solution, choice->items[k]);
        }
        VECTOR_PUSH(&product, solution);
    }
    solutions_free(solutions);
    *solutions = product;
    return count <= most;
}

bool solve_all(const Matrix *matrix, size_t most, Solutions *solutions, Budget *budget) {
    PartialSolution taken = {0};
    Matrices parts = cyclic_core_parts(matrix, GOAL_ALL, &taken, budget);
    *solutions = (Solutions){0};
    VECTOR_PUSH(solutions, taken.ids);
    bool is_complete = true;
    for (size_t i = 0; i < parts.count; i++) {
        Solutions choices;
        is_complete &= branch_for_all(&parts.items[i], most, &choices, budget);
        if (choices.count == 0) {
            VECTOR_PUSH(&choices, (Indices){0});
            matrix_list_chosen(&parts.items[i], &choices.items[0]);
        }
        is_complete &= combine(solutions, &choices, most);
        solutions_free(&choices);
    }
    matrices_free(&parts);
    return is_complete;
}
