// Picks an engine. The dense one lists every prime and every minterm, which is best where terms
// cover few minterms; the sparse one works from cubes, and its cost does not grow with the number
// of minterms.
#include "minimise/minimise.h"

#include "minimise/collapse/collapse.h"
#include "minimise/core/cubes.h"
#include "minimise/core/support.h"
#include "minimise/dense/dense.h"
#include "minimise/dense/primes.h"
#include "minimise/outputs.h"
#include "minimise/sparse/sparse.h"

enum {
    ALWAYS_DENSE_INPUTS = 10,
    ROWS_PER_DENSE_CUBE = 16, // a function with a cube for this many rows is as good as a table
    SECOND_TRY_INPUTS = 18,
    BRIEF_STEPS = 2000000,
    PRIMES_FRACTION = 3,
};

void minimum_free(Minimum *minimum) {
    for (size_t i = 0; i < minimum->solutions.count; i++) {
        cover_free(&minimum->solutions.items[i]);
    }
    VECTOR_FREE(&minimum->solutions);
    *minimum = (Minimum){0};
}

static void sum_up(Minimum *minimum) {
    Covers *solutions = &minimum->solutions;
    assert(solutions->count > 0);
    for (size_t i = 0; i < solutions->count; i++) {
        cover_sort(&solutions->items[i]);
    }
    qsort(solutions->items, solutions->count, sizeof(Cover), compare_covers);
    minimum->terms = solutions->items[0].count;
    minimum->literals = cover_literal_count(&solutions->items[0]);
    assert(minimum->lower_bound <= minimum->terms);
    minimum->proven = minimum->lower_bound == minimum->terms;
}

static bool suits_table(Shape shape, const MinimisePlan *plan) {
    return !plan->hazard_free && shape.outputs > 0 && shape.outputs <= MOST_DENSE_OUTPUTS &&
           truth_table_fits(shape.inputs, 8 * shape.outputs);
}

static bool by_cubes(const TwoLevel *function, const Cover *all_primes, const MinimisePlan *plan,
                     Budget *budget, Minimum *minimum) {
    TwoLevel listed;
    Budget share = budget_lend(budget, plan->first_steps);
    bool is_done = function_list_ones(function, &share, &listed);
    budget_return(budget, &share);
    is_done = is_done && sparse_minimise(&listed, all_primes, plan, budget, minimum);
    two_level_free(&listed);
    return is_done;
}

static bool is_proven(const Minimum *minimum, const MinimisePlan *plan) {
    return minimum->solutions.count > 0 &&
           minimum->lower_bound == minimum->solutions.items[0].count &&
           (plan->most_solutions == 0 || minimum->literals_proven);
}

// Takes over `other`, if there is one, and keeps the smaller with the better bound. True if there
// is a solution now.
static bool keep_smaller(Minimum *minimum, bool has_other, Minimum *other) {
    if (has_other) {
        const uint64_t lower_bound = MAX(minimum->lower_bound, other->lower_bound);
        if (minimum->solutions.count > 0 &&
            is_smaller_cover(minimum->solutions.items, other->solutions.items)) {
            minimum_free(other);
        } else {
            minimum_free(minimum);
            *minimum = *other;
        }
        minimum->lower_bound = lower_bound;
    }
    return minimum->solutions.count > 0;
}

// Runs the sparse engine on the table, collapsed to cubes. With `has_cover` it is a second opinion,
// which gets fewer steps and is skipped if the table does not collapse within them.
static bool by_collapsed_table(const TruthTable *table, const MinimisePlan *plan, bool has_cover,
                               Budget *budget, Minimum *minimum) {
    TwoLevel function;
    MinimisePlan limited = *plan;
    limited.row_steps = limited.first_steps = has_cover ? plan->round_steps : plan->first_steps;
    Budget share = budget_lend(budget, limited.first_steps);
    const bool is_collapsed = collapse_table(table, &share, &function);
    budget_return(budget, &share);
    if (!is_collapsed && !has_cover) {
        two_level_free(&function);
        function = truth_table_to_two_level(table);
    }
    const bool is_done =
        (is_collapsed || !has_cover) && sparse_minimise(&function, NULL, &limited, budget, minimum);
    two_level_free(&function);
    return is_done;
}

// Primes that take more than a part of `setup_steps` are too many for the rest of the work.
static bool list_primes(const TruthTable *table, uint64_t setup_steps, Budget *budget,
                        Primes *primes) {
    Budget share = budget_lend(budget, setup_steps / PRIMES_FRACTION);
    const bool is_listed = dense_primes(table, &share, primes);
    budget_return(budget, &share);
    return is_listed;
}

static bool by_all_primes(const TruthTable *table, const MinimisePlan *plan, Budget *budget,
                          Minimum *minimum) {
    Primes primes;
    const bool is_done = list_primes(table, plan->first_steps, budget, &primes) &&
                         dense_minimise(table, &primes, plan, plan->first_steps, budget, minimum);
    VECTOR_FREE(&primes);
    return is_done;
}

static bool by_table(const TruthTable *table, const MinimisePlan *plan, Budget *budget,
                     Minimum *minimum) {
    const bool is_suited = suits_table(shape_of(table->inputs, table->outputs), plan);
    if (is_suited && by_all_primes(table, plan, budget, minimum)) {
        return true;
    }
    const bool has_cover = is_suited && dense_approximate(table, plan, budget, minimum);
    Minimum other = {0};
    return keep_smaller(minimum, by_collapsed_table(table, plan, has_cover, budget, &other),
                        &other);
}

static MinimisePlan brief_plan(const MinimisePlan *plan, uint32_t inputs) {
    MinimisePlan brief = *plan;
    brief.first_steps = (uint64_t)BRIEF_STEPS << (inputs - ALWAYS_DENSE_INPUTS) / 4;
    brief.row_steps = MIN(plan->row_steps / 2, brief.first_steps);
    brief.round_steps = MIN(plan->round_steps / 2, brief.first_steps);
    brief.heuristic_steps = 0;
    return brief;
}

// The sparse engine, after the dense one has listed all the primes or failed to.
static bool by_cubes_again(const TwoLevel *function, const Primes *primes, const MinimisePlan *plan,
                           Budget *budget, Minimum *minimum) {
    Cover all = cover_empty(function->on.shape);
    for (size_t i = 0; primes != NULL && plan->row_steps > 0 && i < primes->count; i++) {
        cover_add_prime(&all, primes->items[i]);
    }
    Minimum other = {0};
    const bool has_other = by_cubes(function, all.count > 0 ? &all : NULL, plan, budget, &other);
    cover_free(&all);
    return keep_smaller(minimum, has_other, &other);
}

// Either engine may be the quick one, so they take turns until a result is proven: row generation
// briefly, then the dense engine, then the sparse one in full. Where work follows the size of the
// source, a solved chart leaves only the heuristics to try.
static bool by_cubes_then_table(const TwoLevel *function, const MinimisePlan *plan, Budget *budget,
                                Minimum *minimum) {
    const MinimisePlan brief = brief_plan(plan, function->on.shape.inputs);
    by_cubes(function, NULL, &brief, budget, minimum);
    if (is_proven(minimum, plan)) {
        return true;
    }
    TruthTable table = truth_table_of_two_level(function);
    Minimum other = {0};
    Primes primes;
    const bool has_primes = list_primes(&table, plan->chart_steps, budget, &primes);
    const bool is_solved =
        has_primes && dense_minimise(&table, &primes, plan, plan->chart_steps, budget, &other);
    truth_table_free(&table);
    keep_smaller(minimum, is_solved, &other);
    MinimisePlan last = *plan;
    last.row_steps = plan->grows_with_size && is_solved ? 0 : plan->row_steps;
    const bool is_done =
        is_proven(minimum, plan) ||
        by_cubes_again(function, has_primes ? &primes : NULL, &last, budget, minimum);
    VECTOR_FREE(&primes);
    return is_done;
}

static bool by_best_engine(const TwoLevel *function, const MinimisePlan *plan, Budget *budget,
                           Minimum *minimum) {
    const Shape shape = function->on.shape;
    const uint64_t cubes = function->on.count + function->off.count + function->dont_care.count;
    if (truth_table_fits(shape.inputs, shape.outputs) &&
        (shape.inputs <= ALWAYS_DENSE_INPUTS ||
         cubes * ROWS_PER_DENSE_CUBE >= word_bit(shape.inputs))) {
        TruthTable table = truth_table_of_two_level(function);
        const bool is_done = by_table(&table, plan, budget, minimum);
        truth_table_free(&table);
        return is_done;
    }
    const MinimisePlan fitted = plan_for_cubes(plan, function);
    if (shape.inputs <= SECOND_TRY_INPUTS && suits_table(shape, plan)) {
        return by_cubes_then_table(function, &fitted, budget, minimum);
    }
    return by_cubes(function, NULL, &fitted, budget, minimum);
}

bool minimise_function(const TwoLevel *function, const MinimiseOptions *options, Budget *budget,
                       Minimum *minimum) {
    *minimum = (Minimum){0};
    const MinimisePlan plan = plan_of(options);
    const uint32_t inputs = function->on.shape.inputs;
    const TwoLevel wanted = options->form == FORM_POS ? function_complement(function) : *function;
    Indices support = support_of(&wanted);
    bool is_done;
    if (support.count == inputs) {
        is_done = by_best_engine(&wanted, &plan, budget, minimum);
    } else {
        TwoLevel narrow = function_narrowed(&wanted, &support);
        is_done = by_best_engine(&narrow, &plan, budget, minimum);
        for (size_t i = 0; i < minimum->solutions.count; i++) {
            cover_widen(&minimum->solutions.items[i], &support, inputs);
        }
        two_level_free(&narrow);
    }
    VECTOR_FREE(&support);
    if (is_done) {
        sum_up(minimum);
    }
    return is_done;
}

// One output, with its zeros as ones for FORM_POS.
static TruthTable table_of_output(const TruthTable *table, uint32_t output, Form form) {
    TruthTable part = truth_table_new(table->inputs, 1);
    for (size_t word = 0; word < table->words; word++) {
        part.care[word] = truth_table_care(table, output)[word];
        part.on[word] =
            (truth_table_on(table, output)[word] ^ word_filled(form == FORM_POS)) & part.care[word];
    }
    return part;
}

bool minimise_table_output(const TruthTable *table, uint32_t output, const MinimiseOptions *options,
                           Budget *budget, Minimum *minimum) {
    *minimum = (Minimum){0};
    const MinimisePlan plan = plan_of(options);
    TruthTable part = table_of_output(table, output, options->form);
    const bool is_done = by_table(&part, &plan, budget, minimum);
    truth_table_free(&part);
    if (is_done) {
        sum_up(minimum);
    }
    return is_done;
}

bool minimise_primes(const TruthTable *table, uint32_t output, Form form, Budget *budget,
                     Cover *primes) {
    TruthTable part = table_of_output(table, output, form);
    Primes found;
    const bool is_done = dense_primes(&part, budget, &found);
    *primes = cover_empty(shape_of(table->inputs, 1));
    for (size_t i = 0; is_done && i < found.count; i++) {
        cover_add_prime(primes, found.items[i]);
    }
    cover_sort(primes);
    VECTOR_FREE(&found);
    truth_table_free(&part);
    return is_done;
}
