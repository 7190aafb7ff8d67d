#include "minimise/dense/dense.h"

#include "minimise/covering/greedy.h"
#include "minimise/dense/approximate.h"
#include "minimise/dense/chart.h"
#include "minimise/dense/cursor.h"

enum { SIDEWAYS_PASSES = 5, SIDEWAYS_FRACTION = 16 };

typedef struct {
    const TruthTable *table;
    Primes primes; // once the matrix is built, those of its columns
    Matrix matrix;
} ChartedTable;

// Adds `change` to the count of each ON-set minterm in the prime, and returns the least count
// before.
static uint32_t count_ones(const TruthTable *table, Prime prime, uint32_t *counts,
                           uint32_t change) {
    uint32_t least = UINT32_MAX;
    for (WordCursor cursor = cursor_of(table, prime); cursor_next(&cursor);) {
        uint32_t *lanes = counts + (cursor.word & (table->words - 1)) * WORD_BITS;
        for (uint64_t held = table->on[cursor.word] & cursor.lanes; held != 0; held &= held - 1) {
            least = MIN(least, lanes[word_lowest(held)]);
            lanes[word_lowest(held)] += change;
        }
    }
    return least;
}

// Takes each term off the outputs that other terms cover for it, those with most literals first.
static void lower_outputs(const TruthTable *table, Primes *terms) {
    uint32_t *counts = NEW_ARRAY(uint32_t, table->words * WORD_BITS);
    Words order = {0};
    for (uint32_t i = 0; i < terms->count; i++) {
        VECTOR_PUSH(&order, (uint64_t)word_count_ones(~terms->items[i].fixed) << 32 | i);
    }
    qsort(VECTOR_RESERVE(&order, 1), order.count, sizeof(uint64_t), compare_words);
    for (uint32_t output = 0; output < table->outputs; output++) {
        memset(counts, 0, table->words * WORD_BITS * sizeof *counts);
        for (size_t i = 0; i < terms->count; i++) {
            Prime term = terms->items[i];
            if ((term.outputs &= word_bit(output)) != 0) {
                count_ones(table, term, counts, 1);
            }
        }
        for (size_t i = 0; i < order.count; i++) {
            Prime *whole = &terms->items[(uint32_t)order.items[i]];
            const Prime term = {whole->fixed, whole->value, whole->outputs & word_bit(output)};
            if (term.outputs != 0 && count_ones(table, term, counts, 0) > 1) {
                count_ones(table, term, counts, UINT32_MAX);
                whole->outputs ^= term.outputs;
            }
        }
    }
    VECTOR_FREE(&order);
    free(counts);
}

static Cover cover_of(const ChartedTable *chart, const Indices *columns) {
    Primes terms = {0};
    for (size_t i = 0; i < columns->count; i++) {
        VECTOR_PUSH(&terms, chart->primes.items[columns->items[i]]);
    }
    if (chart->table->outputs > 1) {
        lower_outputs(chart->table, &terms);
    }
    Cover cover = cover_empty(shape_of(chart->table->inputs, chart->table->outputs));
    for (size_t i = 0; i < terms.count; i++) {
        if (terms.items[i].outputs != 0) {
            cover_add_prime(&cover, terms.items[i]);
        }
    }
    VECTOR_FREE(&terms);
    return cover;
}

static void solve_chart(ChartedTable *chart, const MinimisePlan *plan, Budget *budget,
                        Minimum *minimum) {
    Matrix *matrix = &chart->matrix;
    Random random = {0};
    const uint32_t lower_bound = solve_terms(matrix, &plan->covering, &random, budget);
    const bool is_proven = lower_bound == matrix_chosen_count(matrix);
    minimum->lower_bound = lower_bound;
    minimum->literals_proven = matrix_entries(matrix) == matrix->rows.count ||
                               solve_literals(matrix, is_proven ? plan->literal_steps : 0, budget);
    if (!minimum->literals_proven) {
        Budget share = budget_lend(budget, plan->covering.search_steps / SIDEWAYS_FRACTION);
        greedy_cheapen(matrix, SIDEWAYS_PASSES, &share);
        budget_return(budget, &share);
    }
    Solutions solutions = {0};
    if (plan->most_solutions > 0 && minimum->literals_proven) {
        Budget share = budget_lend(budget, plan->listing_steps);
        minimum->complete = solve_all(matrix, plan->most_solutions, &solutions, &share);
        budget_return(budget, &share);
    } else {
        VECTOR_PUSH(&solutions, (Indices){0});
        matrix_list_chosen(matrix, &solutions.items[0]);
    }
    for (size_t i = 0; i < solutions.count; i++) {
        VECTOR_PUSH(&minimum->solutions, cover_of(chart, &solutions.items[i]));
    }
    solutions_free(&solutions);
}

static void chart_free(ChartedTable *chart) {
    VECTOR_FREE(&chart->primes);
    matrix_free(&chart->matrix);
}

bool dense_minimise(const TruthTable *table, const Primes *primes, const MinimisePlan *plan,
                    uint64_t chart_steps, Budget *budget, Minimum *minimum) {
    ChartedTable chart = {.table = table};
    VECTOR_COPY(&chart.primes, primes);
    Budget share = budget_lend(budget, chart_steps);
    const bool is_built = dense_chart(table, &chart.primes, &share, &chart.matrix);
    budget_return(budget, &share);
    if (is_built) {
        solve_chart(&chart, plan, budget, minimum);
    }
    chart_free(&chart);
    return is_built;
}

bool dense_approximate(const TruthTable *table, const MinimisePlan *plan, Budget *budget,
                       Minimum *minimum) {
    ChartedTable chart = {.table = table};
    Budget share = budget_lend(budget, plan->first_steps);
    const bool is_built =
        sample_primes(table, 2 * plan->covering.search_steps, &share, &chart.primes) &&
        dense_chart(table, &chart.primes, &share, &chart.matrix);
    budget_return(budget, &share);
    if (is_built) {
        MinimisePlan unproven = *plan;
        unproven.covering.branch_steps = unproven.literal_steps = unproven.most_solutions = 0;
        solve_chart(&chart, &unproven, budget, minimum);
        share = budget_lend(budget, 4 * plan->covering.search_steps);
        minimum->lower_bound = count_independent_minterms(table, &share);
        minimum->literals_proven = false;
        budget_return(budget, &share);
    }
    chart_free(&chart);
    return is_built;
}
