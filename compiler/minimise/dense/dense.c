#include "minimise/dense/dense.h"

#include "minimise/dense/primes.h"

enum { WORD_INPUTS = 6, MOST_ENTRIES = 16000000, STEPS_PER_ENTRY = 20 };

// The words of a table that a prime touches, for each of its outputs in turn.
typedef struct {
    const TruthTable *table;
    uint64_t outputs; // those still to come, the present one included
    uint64_t lanes;   // the bits of each word that it holds
    size_t first;
    size_t free_bits;
    size_t offset;
} Walk;

static Walk walk_of(const TruthTable *table, Prime prime) {
    Walk walk = {table,
                 prime.outputs,
                 ALL_ONES,
                 prime.value >> WORD_INPUTS,
                 (~prime.fixed & (truth_table_rows(table) - 1)) >> WORD_INPUTS,
                 0};
    for (uint32_t bit = 0; bit < WORD_INPUTS; bit++) {
        walk.lanes &= word_filled(!(prime.fixed >> bit & 1)) |
                      (word_counting(0, bit) ^ word_filled(!(prime.value >> bit & 1)));
    }
    return walk;
}

static inline bool walk_next(Walk *walk, size_t *word) {
    if (walk->outputs == 0) {
        return false;
    }
    *word = word_lowest(walk->outputs) * walk->table->words + (walk->first | walk->offset);
    walk->offset = (walk->offset - walk->free_bits) & walk->free_bits;
    if (walk->offset == 0) {
        walk->outputs &= walk->outputs - 1;
    }
    return true;
}

typedef struct {
    const TruthTable *table;
    Primes essentials;
    Primes primes;  // once the matrix is built, those of its columns
    uint64_t *open; // the ones that no essential prime holds, laid out like the table
    Matrix matrix;
} Chart;

static size_t table_words(const TruthTable *table) { return table->words * table->outputs; }

static uint64_t walking_steps(const Chart *chart) {
    uint64_t steps = 0;
    for (size_t i = 0; i < chart->primes.count; i++) {
        const Prime prime = chart->primes.items[i];
        const uint32_t free_bits = ~prime.fixed & (truth_table_rows(chart->table) - 1);
        steps += (uint64_t)word_count_ones(prime.outputs)
                 << word_count_ones(free_bits >> WORD_INPUTS);
    }
    return 3 * steps;
}

// The ones that lie in a single prime. The caller frees the array.
static uint64_t *lonely_ones(const Chart *chart) {
    const size_t words = table_words(chart->table);
    uint64_t *seen = NEW_ARRAY(uint64_t, words);
    uint64_t *lonely = memory_duplicate(chart->table->on, words, sizeof(uint64_t));
    for (size_t i = 0; i < chart->primes.count; i++) {
        Walk walk = walk_of(chart->table, chart->primes.items[i]);
        for (size_t word; walk_next(&walk, &word);) {
            lonely[word] &= ~(seen[word] & walk.lanes);
            seen[word] |= walk.lanes;
        }
    }
    free(seen);
    return lonely;
}

static bool holds_any(const TruthTable *table, Prime prime, const uint64_t *bits) {
    Walk walk = walk_of(table, prime);
    for (size_t word; walk_next(&walk, &word);) {
        if ((bits[word] & walk.lanes) != 0) {
            return true;
        }
    }
    return false;
}

static void take_essentials(Chart *chart) {
    uint64_t *lonely = lonely_ones(chart);
    const bool has_any = bits_any(lonely, table_words(chart->table));
    chart->open = memory_duplicate(chart->table->on, table_words(chart->table), sizeof(uint64_t));
    size_t kept = 0;
    for (size_t i = 0; i < chart->primes.count; i++) {
        const Prime prime = chart->primes.items[i];
        if (!has_any || !holds_any(chart->table, prime, lonely)) {
            chart->primes.items[kept++] = prime;
            continue;
        }
        VECTOR_PUSH(&chart->essentials, prime);
        Walk walk = walk_of(chart->table, prime);
        for (size_t word; walk_next(&walk, &word);) {
            chart->open[word] &= ~walk.lanes;
        }
    }
    chart->primes.count = kept;
    free(lonely);
}

// Appends the numbers of the open ones that a prime holds. `ranks` counts those before each word.
static void list_open_ones(const Chart *chart, Prime prime, const uint32_t *ranks, Indices *rows) {
    Walk walk = walk_of(chart->table, prime);
    for (size_t word; walk_next(&walk, &word);) {
        const uint64_t open = chart->open[word];
        for (uint64_t held = open & walk.lanes; held != 0; held &= held - 1) {
            VECTOR_PUSH(rows, ranks[word] + word_count_ones(open & (held - 1) & ~held));
        }
    }
}

static bool build_matrix(Chart *chart, uint64_t most_entries) {
    const size_t words = table_words(chart->table);
    uint32_t *ranks = NEW_ARRAY(uint32_t, words + 1);
    for (size_t i = 0; i < words; i++) {
        ranks[i + 1] = ranks[i] + word_count_ones(chart->open[i]);
    }
    Lists columns = {0, NEW_ARRAY(uint32_t, chart->primes.count + 1), NULL};
    Indices rows = {0};
    for (size_t i = 0; i < chart->primes.count && rows.count <= most_entries; i++) {
        list_open_ones(chart, chart->primes.items[i], ranks, &rows);
        if (rows.count > columns.starts[columns.count]) {
            chart->primes.items[columns.count++] = chart->primes.items[i];
            columns.starts[columns.count] = (uint32_t)rows.count;
        }
    }
    const bool fits = rows.count <= most_entries;
    columns.items = VECTOR_RESERVE(&rows, 1);
    columns.count = fits ? columns.count : 0;
    chart->matrix = matrix_of_columns(columns, fits ? ranks[words] : 0);
    for (uint32_t i = 0; i < columns.count; i++) {
        chart->matrix.column[i].cost = word_count_ones(chart->primes.items[i].fixed);
    }
    free(ranks);
    return fits;
}

static bool build_chart(Chart *chart, Budget *budget) {
    if (!dense_primes(chart->table, budget, &chart->primes) ||
        !budget_spend(budget, walking_steps(chart))) {
        return false;
    }
    take_essentials(chart);
    return build_matrix(chart, MIN(MOST_ENTRIES, budget->remaining / STEPS_PER_ENTRY));
}

// Adds `change` to the count of each one that the prime holds, and returns the least count before.
static uint32_t count_ones(const TruthTable *table, Prime prime, uint32_t *counts,
                           uint32_t change) {
    uint32_t least = UINT32_MAX;
    Walk walk = walk_of(table, prime);
    for (size_t word; walk_next(&walk, &word);) {
        uint32_t *lanes = counts + (word & (table->words - 1)) * WORD_BITS;
        for (uint64_t held = table->on[word] & walk.lanes; held != 0; held &= held - 1) {
            least = MIN(least, lanes[word_lowest(held)]);
            lanes[word_lowest(held)] += change;
        }
    }
    return least;
}

// Takes each term off the outputs that can do without it, the longest terms first.
static void drop_needless_outputs(const TruthTable *table, Primes *terms) {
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

static Cover cover_of(const Chart *chart, const Indices *columns) {
    Primes terms;
    VECTOR_COPY(&terms, &chart->essentials);
    for (size_t i = 0; i < columns->count; i++) {
        VECTOR_PUSH(&terms, chart->primes.items[columns->items[i]]);
    }
    if (chart->table->outputs > 1) {
        drop_needless_outputs(chart->table, &terms);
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

static void solve_chart(Chart *chart, const Plan *plan, Budget *budget, Minimum *minimum) {
    Matrix *matrix = &chart->matrix;
    Random random = {0};
    const uint32_t lower_bound = solve_terms(matrix, &plan->tactics, &random, budget);
    const bool is_proven = lower_bound == matrix_chosen_count(matrix);
    minimum->lower_bound = chart->essentials.count + lower_bound;
    minimum->literals_proven = matrix->rows.count == 0 ||
                               solve_literals(matrix, is_proven ? plan->literal_steps : 0, budget);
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

bool dense_minimise(const TruthTable *table, const Plan *plan, uint64_t setup_steps, Budget *budget,
                    Minimum *minimum) {
    Chart chart = {.table = table};
    Budget setup = budget_lend(budget, setup_steps);
    const bool is_built = build_chart(&chart, &setup);
    budget_return(budget, &setup);
    if (is_built) {
        solve_chart(&chart, plan, budget, minimum);
    }
    VECTOR_FREE(&chart.essentials);
    VECTOR_FREE(&chart.primes);
    free(chart.open);
    matrix_free(&chart.matrix);
    return is_built;
}
