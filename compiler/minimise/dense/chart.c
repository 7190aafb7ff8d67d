// The primes through a minterm intersect in its signature cube (McGeer, Sanghavi, Brayton and
// Sangiovanni-Vincentelli, "Espresso-Signature", 1993). Whatever covers the minterm covers that
// whole cube, so the other minterms in it need no row. That is row dominance before the matrix is
// built, and it removes most rows: within each output first, and then across outputs.
#include "minimise/dense/chart.h"

#include "base/limits.h"
#include "base/simd.h"
#include "minimise/dense/cursor.h"

enum { MOST_ENTRIES = 16000000, STEPS_PER_ENTRY = 50, SAMPLE_STRIDE = 64, STEPS_PER_WORD = 6 };

typedef struct {
    const TruthTable *table;
    Primes *primes;
    uint64_t *needed; // the minterms that have a row, as in the table
    uint32_t *ranks;  // by word of the table: how many of those come before it
} DenseChart;

static uint64_t scanning_steps(const TruthTable *table, const Primes *primes) {
    uint64_t words = 0;
    for (size_t i = 0; i < primes->count; i++) {
        const uint32_t free_bits = ~primes->items[i].fixed & (truth_table_rows(table) - 1);
        words += (uint64_t)word_count_ones(primes->items[i].outputs)
                 << word_count_ones(free_bits >> WORD_INPUTS);
    }
    return STEPS_PER_WORD * words;
}

// `held` has `stride` Lanes for each word of the table, and in them a word for each input. That
// word gets the minterms that lie in some prime with a literal of the input.
KERNEL void mark_literals(const DenseChart *chart, Lanes *held, size_t stride) {
    for (size_t i = 0; i < chart->primes->count; i++) {
        const Prime prime = chart->primes->items[i];
        Lanes has_literal[(LIMIT_TABLE_INPUTS + LANES_WORDS - 1) / LANES_WORDS];
        for (size_t k = 0; k < stride; k++) {
            const Lanes bits = (Lanes){0, 1, 2, 3} + LANES_WORDS * k;
            has_literal[k] = -(((Lanes){0} + prime.fixed) >> bits & 1);
        }
        for (WordCursor cursor = cursor_of(chart->table, prime); cursor_next(&cursor);) {
            if ((chart->needed[cursor.word] & cursor.lanes) == 0) {
                continue;
            }
            for (size_t k = 0; k < stride; k++) {
                held[cursor.word * stride + k] |= has_literal[k] & cursor.lanes;
            }
        }
    }
}

FOR_AVX2 static void mark_literals_avx2(const DenseChart *chart, Lanes *held, size_t stride) {
    mark_literals(chart, held, stride);
}

static void keep_only(DenseChart *chart, size_t cell, Prime signature) {
    clear_minterms(chart->table, signature, chart->needed);
    bits_set(chart->needed, cell);
}

static void drop_rows_within_outputs(DenseChart *chart) {
    const TruthTable *table = chart->table;
    const size_t words = table_words(table);
    const size_t stride = (table->inputs + LANES_WORDS - 1) / LANES_WORDS;
    uint64_t *held = NEW_ARRAY(uint64_t, words * stride * LANES_WORDS);
    if (processor_has_avx2()) {
        mark_literals_avx2(chart, (Lanes *)held, stride);
    } else {
        mark_literals(chart, (Lanes *)held, stride);
    }
    for (size_t cell = bits_next(chart->needed, words, 0); cell < words * WORD_BITS;
         cell = bits_next(chart->needed, words, cell + 1)) {
        const uint64_t *by_input = held + cell / WORD_BITS * stride * LANES_WORDS;
        uint32_t fixed = 0;
        for (uint32_t bit = 0; bit < table->inputs; bit++) {
            fixed |= (uint32_t)(by_input[bit] >> cell % WORD_BITS & 1) << bit;
        }
        const Prime point = minterm_of_cell(table, (uint32_t)cell);
        if (fixed != point.fixed) {
            keep_only(chart, cell, (Prime){fixed, point.value & fixed, point.outputs});
        }
    }
    free(held);
}

// Appends the rows of the needed minterms in a prime.
KERNEL void list_rows(const DenseChart *chart, Prime prime, Indices *rows) {
    for (WordCursor cursor = cursor_of(chart->table, prime); cursor_next(&cursor);) {
        const uint64_t needed = chart->needed[cursor.word];
        uint64_t held = needed & cursor.lanes;
        if (held == 0) {
            continue;
        }
        uint32_t *next = VECTOR_RESERVE(rows, rows->count + WORD_BITS) + rows->count;
        for (; held != 0; held &= held - 1) {
            *next++ = chart->ranks[cursor.word] + word_count_ones(needed & (held - 1) & ~held);
        }
        rows->count = (size_t)(next - rows->items);
    }
}

// A list for one prime in every `stride`. The lists stop short where they pass `most_entries`.
KERNEL Lists list_columns(const DenseChart *chart, size_t stride, uint64_t most_entries) {
    Lists columns = {0, NEW_ARRAY(uint32_t, chart->primes->count / stride + 2), NULL};
    Indices rows = {0};
    for (size_t i = stride - 1; i < chart->primes->count && rows.count <= most_entries;
         i += stride) {
        list_rows(chart, chart->primes->items[i], &rows);
        columns.starts[++columns.count] = (uint32_t)rows.count;
    }
    columns.items = VECTOR_RESERVE(&rows, 1);
    return columns;
}

FOR_AVX2 static Lists list_columns_avx2(const DenseChart *chart, size_t stride,
                                        uint64_t most_entries) {
    return list_columns(chart, stride, most_entries);
}

// False, with nothing to free, if the lists would have more than `most_entries`.
static bool try_columns(const DenseChart *chart, size_t stride, uint64_t most_entries,
                        Lists *columns) {
    *columns = processor_has_avx2() ? list_columns_avx2(chart, stride, most_entries)
                                    : list_columns(chart, stride, most_entries);
    const bool fits = columns->starts[columns->count] <= most_entries;
    if (!fits) {
        lists_free(columns);
    }
    return fits;
}

// The same for every prime, after a sample that tells early where there are far too many.
static bool list_all_columns(const DenseChart *chart, uint64_t most_entries, Lists *columns) {
    if (!try_columns(chart, SAMPLE_STRIDE, most_entries * 9 / 8 / SAMPLE_STRIDE, columns)) {
        return false;
    }
    lists_free(columns);
    return try_columns(chart, 1, most_entries, columns);
}

// Returns, by row, its new number or NO_COLUMN, and then the number of those that stay. The caller
// frees the array.
static uint32_t *drop_rows_across_outputs(DenseChart *chart, const Lists *columns) {
    const size_t words = table_words(chart->table);
    const uint32_t count = chart->ranks[words];
    Prime *signatures = NEW_ARRAY(Prime, count); // with the outputs complemented
    for (uint32_t column = 0; column < columns->count; column++) {
        const Prime prime = chart->primes->items[column];
        FOR_LIST(row, columns, column) {
            signatures[*row].fixed |= prime.fixed;
            signatures[*row].outputs |= ~prime.outputs;
        }
    }
    uint32_t *places = NEW_ARRAY(uint32_t, (size_t)count + 1);
    size_t cell = bits_next(chart->needed, words, 0);
    for (uint32_t row = 0; row < count; row++, cell = bits_next(chart->needed, words, cell + 1)) {
        places[row] = (uint32_t)cell;
    }
    for (uint32_t row = 0; row < count; row++) {
        const uint32_t fixed = signatures[row].fixed;
        if (bits_get(chart->needed, places[row])) {
            const uint32_t value = minterm_of_cell(chart->table, places[row]).value & fixed;
            keep_only(chart, places[row], (Prime){fixed, value, ~signatures[row].outputs});
        }
    }
    for (uint32_t row = 0; row < count; row++) {
        places[row] = bits_get(chart->needed, places[row]) ? places[count]++ : NO_COLUMN;
    }
    free(signatures);
    return places;
}

// Renumbers the rows, and drops the columns that are left empty.
static void compact(Lists *columns, Primes *primes, const uint32_t *places) {
    uint32_t entries = 0;
    uint32_t next = 0;
    primes->count = 0;
    for (uint32_t column = 0; column < columns->count; column++) {
        for (const uint32_t end = columns->starts[column + 1]; next < end; next++) {
            columns->items[entries] = places[columns->items[next]];
            entries += columns->items[entries] != NO_COLUMN;
        }
        if (entries > columns->starts[primes->count]) {
            primes->items[primes->count++] = primes->items[column];
            columns->starts[primes->count] = entries;
        }
    }
    columns->count = (uint32_t)primes->count;
}

bool dense_chart(const TruthTable *table, Primes *primes, Budget *budget, Matrix *matrix) {
    if (!budget_spend(budget, scanning_steps(table, primes))) {
        return false;
    }
    const size_t words = table_words(table);
    DenseChart chart = {table, primes, memory_duplicate(table->on, words, sizeof(uint64_t)),
                        NEW_ARRAY(uint32_t, words + 1)};
    drop_rows_within_outputs(&chart);
    for (size_t i = 0; i < words; i++) {
        chart.ranks[i + 1] = chart.ranks[i] + word_count_ones(chart.needed[i]);
    }
    Lists columns;
    const bool fits =
        list_all_columns(&chart, MIN(MOST_ENTRIES, budget->remaining / STEPS_PER_ENTRY), &columns);
    if (fits) {
        uint32_t *places = drop_rows_across_outputs(&chart, &columns);
        compact(&columns, primes, places);
        *matrix = matrix_of_columns(columns, places[chart.ranks[words]]);
        for (uint32_t i = 0; i < columns.count; i++) {
            matrix->column[i].cost = word_count_ones(primes->items[i].fixed);
        }
        free(places);
    }
    free(chart.needed);
    free(chart.ranks);
    return fits;
}
