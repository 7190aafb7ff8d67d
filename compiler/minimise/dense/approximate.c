#include "minimise/dense/approximate.h"

#include "base/random.h"
#include "minimise/dense/cursor.h"

enum { MOST_PASSES = 200, MOST_SAMPLE_ONES = 8000000, STEPS_PER_SCAN = 25 };

static bool is_zero(const TruthTable *table, uint32_t cell) {
    return bits_get(table->care, cell) && !bits_get(table->on, cell);
}

// The cells of the ON-set, those with the most zeros beside them first, since few terms cover them.
static Indices ones_by_difficulty(const TruthTable *table) {
    Indices *groups = NEW_ARRAY(Indices, table->inputs + 1);
    const size_t words = table_words(table);
    for (size_t cell = bits_next(table->on, words, 0); cell < words * WORD_BITS;
         cell = bits_next(table->on, words, cell + 1)) {
        uint32_t open_sides = 0;
        for (uint32_t bit = 0; bit < table->inputs; bit++) {
            open_sides += !is_zero(table, (uint32_t)cell ^ 1U << bit);
        }
        VECTOR_PUSH(&groups[open_sides], (uint32_t)cell);
    }
    Indices cells = {0};
    for (uint32_t group = 0; group <= table->inputs; group++) {
        for (size_t i = 0; i < groups[group].count; i++) {
            VECTOR_PUSH(&cells, groups[group].items[i]);
        }
        VECTOR_FREE(&groups[group]);
    }
    free(groups);
    return cells;
}

// False if the term covers a zero. Also adds to `count` the minterms of `wanted` in it, unless that
// is NULL.
static bool is_implicant(const TruthTable *table, Prime term, const uint64_t *wanted,
                         uint32_t *count, Budget *budget) {
    WordCursor cursor = cursor_of(table, term);
    uint64_t steps = STEPS_PER_SCAN;
    uint64_t zeros = 0;
    for (; zeros == 0 && cursor_next(&cursor); steps += 3) {
        const size_t word = cursor.word;
        zeros = table->care[word] & ~table->on[word] & cursor.lanes;
        if (wanted != NULL && (wanted[word] & cursor.lanes) != 0) {
            *count += word_count_ones(wanted[word] & cursor.lanes);
        }
    }
    budget_spend(budget, steps);
    return zeros == 0;
}

static Prime mirrored(Prime term, uint32_t bit) {
    return (Prime){term.fixed, term.value ^ bit, term.outputs};
}

static Prime raised(Prime term, uint32_t bit) {
    return (Prime){term.fixed & ~bit, term.value & ~bit, term.outputs};
}

typedef struct {
    const TruthTable *table;
    Indices cells;
    uint64_t *wanted;
    Random random;
    Budget *budget;
} PrimeSampler;

// Expands the term to a prime, each time raising the literal that gains most uncovered minterms,
// and then adds every output that it can feed.
static Prime expand(PrimeSampler *sampler, Prime term) {
    for (uint32_t open = term.fixed; open != 0;) {
        uint32_t best = 0;
        uint64_t best_score = 0;
        for (uint32_t rest = open; rest != 0; rest &= rest - 1) {
            const uint32_t bit = rest & (0 - rest);
            uint32_t gain = 0;
            if (!is_implicant(sampler->table, mirrored(term, bit), sampler->wanted, &gain,
                              sampler->budget)) {
                open ^= bit;
                continue;
            }
            const uint64_t score =
                ((uint64_t)gain << 16) + 1 + random_below(&sampler->random, 65535);
            best = score > best_score ? bit : best;
            best_score = MAX(best_score, score);
        }
        term = raised(term, best);
        open ^= best;
    }
    for (uint32_t output = 0; output < sampler->table->outputs; output++) {
        const Prime alone = {term.fixed, term.value, word_bit(output)};
        if ((term.outputs & alone.outputs) == 0 &&
            is_implicant(sampler->table, alone, NULL, NULL, sampler->budget)) {
            term.outputs |= alone.outputs;
        }
    }
    return term;
}

// Keeps about half of `cover` and completes it, adding the new terms to `sample` too. Returns the
// number of ON-set minterms in them.
static uint64_t run_pass(PrimeSampler *sampler, Primes *cover, Primes *sample) {
    const TruthTable *table = sampler->table;
    memcpy(sampler->wanted, table->on, table_words(table) * sizeof(uint64_t));
    const size_t count = cover->count;
    cover->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (random_below(&sampler->random, 2) == 0) {
            clear_minterms(table, cover->items[i], sampler->wanted);
            cover->items[cover->count++] = cover->items[i];
        }
    }
    uint64_t held = 0;
    for (size_t i = 0; i < sampler->cells.count && budget_spend(sampler->budget, 2); i++) {
        if (bits_get(sampler->wanted, sampler->cells.items[i])) {
            const Prime term = expand(sampler, minterm_of_cell(table, sampler->cells.items[i]));
            uint32_t ones = 0;
            is_implicant(table, term, table->on, &ones, sampler->budget);
            held += ones;
            clear_minterms(table, term, sampler->wanted);
            VECTOR_PUSH(cover, term);
            VECTOR_PUSH(sample, term);
        }
    }
    return held;
}

bool sample_primes(const TruthTable *table, uint64_t extra_steps, Budget *budget, Primes *primes) {
    PrimeSampler sampler = {
        table, ones_by_difficulty(table), NEW_ARRAY(uint64_t, table_words(table)), {0}, budget};
    Primes cover = {0};
    *primes = (Primes){0};
    const uint64_t first = run_pass(&sampler, &cover, primes);
    const bool has_cover = !budget_is_spent(budget);
    Budget share = budget_lend(budget, MIN(extra_steps, budget->remaining / 2));
    sampler.budget = &share;
    uint64_t held = first;
    for (uint32_t pass = 0;
         pass < MOST_PASSES && held + first < MOST_SAMPLE_ONES && !budget_is_spent(&share);
         pass++) {
        held += run_pass(&sampler, &cover, primes);
    }
    budget_return(budget, &share);
    VECTOR_FREE(&cover);
    VECTOR_FREE(&sampler.cells);
    free(sampler.wanted);
    return has_cover;
}

// Marks every row that shares an implicant with `row`, among the implicants made by raising
// literals of `open` in `term`. Each such row is the corner opposite `row` in one of them.
static void mark_reachable(const TruthTable *table, Prime term, uint32_t row, uint32_t open,
                           uint64_t *reached, Budget *budget) {
    bits_set(reached, row ^ (~term.fixed & (truth_table_rows(table) - 1)));
    for (uint32_t rest = open; rest != 0; rest &= rest - 1) {
        const uint32_t bit = rest & (0 - rest);
        open ^= is_implicant(table, mirrored(term, bit), NULL, NULL, budget) ? 0 : bit;
    }
    while (open != 0 && !budget_is_spent(budget)) {
        const uint32_t bit = open & (0 - open);
        open ^= bit;
        mark_reachable(table, raised(term, bit), row, open, reached, budget);
    }
}

uint64_t count_independent_minterms(const TruthTable *table, Budget *budget) {
    Indices cells = ones_by_difficulty(table);
    uint64_t *reached = NEW_ARRAY(uint64_t, table->words);
    uint64_t count = 0;
    for (size_t i = 0; i < cells.count && (i == 0 || !budget_is_spent(budget)); i++) {
        const Prime point = minterm_of_cell(table, cells.items[i]);
        if (!bits_get(reached, point.value)) {
            mark_reachable(table, point, point.value, point.fixed, reached, budget);
            count++;
        }
    }
    free(reached);
    VECTOR_FREE(&cells);
    return count;
}
