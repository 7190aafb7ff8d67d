// Prime generation by Shannon expansion (as in Coudert and Madre, "Implicit and incremental
// computation of primes and essential primes of Boolean functions", 1992, but on bit vectors). With
// f0 and f1 the cofactors of f by x, the primes of f are those of f0 f1, and x' or x times each
// prime of f0 or f1 that is not among them, which is to say that it holds a minterm where the two
// differ. So each literal brings a set of minterms, its reasons, of which the prime must hold one.
// The ON-set is the first such set. A branch ends as soon as any of them is empty, and every term
// that the recursion reaches is a prime.
//
// A table here has a lane of bits for each row, one bit an output, so that cofactoring and
// intersecting take whole words.
#include "minimise/dense/primes.h"

#include "base/limits.h"

enum { MOST_PRIMES = 6000000, MOST_SETS = LIMIT_TABLE_INPUTS + 1 };

// The sets of reasons lie within `allowed`, which is the ON-set with the don't cares.
typedef struct {
    const uint64_t *allowed;
    const uint64_t *reasons[MOST_SETS];
    uint32_t count;
} PackedTable;

// The same where a table fits one word.
typedef struct {
    uint64_t allowed;
    uint64_t reasons[MOST_SETS];
    uint32_t count;
} PackedWord;

typedef struct {
    Primes *primes;
    Budget *budget;
    uint32_t lane_bits;
    uint64_t steps;
    bool has_failed;
} PrimeGenerator;

static Prime with_literal(Prime term, uint32_t bit, uint32_t side) {
    return (Prime){term.fixed | bit, term.value | (side == 0 ? 0 : bit), 0};
}

// Whether each literal of a prime has a reason in an output of which the prime holds a one. `table`
// is down to one row.
static bool needs_its_literals(const PackedWord *table) {
    bool is_needed = true;
    for (uint32_t i = 1; i < table->count; i++) {
        is_needed &= (table->reasons[i] & table->reasons[0]) != 0;
    }
    return is_needed;
}

// The same recursion as `find`.
static void find_in_word(PrimeGenerator *self, const PackedWord *table, uint32_t inputs,
                         Prime term) {
    const uint32_t count = table->count;
    self->steps += 8 + count;
    if (inputs == 0) {
        term.outputs = table->reasons[0];
        if (needs_its_literals(table)) {
            VECTOR_PUSH(self->primes, term);
        }
        return;
    }
    const uint32_t bit = 1U << (inputs - 1);
    const uint32_t half = self->lane_bits * bit;
    const uint64_t low = word_low_mask(half);
    const uint64_t both = table->allowed & table->allowed >> half;
    PackedWord parts[3];
    bool is_dead[3] = {false};
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t lower = parts[0].reasons[i] = table->reasons[i] & low;
        const uint64_t upper = parts[1].reasons[i] = table->reasons[i] >> half;
        parts[2].reasons[i] = (lower | upper) & both;
        is_dead[0] |= lower == 0;
        is_dead[1] |= upper == 0;
        is_dead[2] |= parts[2].reasons[i] == 0;
    }
    if (!is_dead[2]) {
        parts[2].allowed = both;
        parts[2].count = count;
        find_in_word(self, &parts[2], inputs - 1, term);
    }
    for (uint32_t side = 0; side < 2; side++) {
        PackedWord *part = &parts[side];
        part->allowed = table->allowed >> side * half & low;
        if (!is_dead[side] && part->allowed != both) {
            part->reasons[count] = part->allowed ^ both;
            part->count = count + 1;
            find_in_word(self, part, inputs - 1, with_literal(term, bit, side));
        }
    }
}

// The table of the terms without the top input, in `scratch`. False if it has no primes.
static bool join_halves(const PackedTable *table, size_t half, uint64_t *scratch,
                        PackedTable *part) {
    uint64_t *both = scratch;
    for (size_t i = 0; i < half; i++) {
        both[i] = table->allowed[i] & table->allowed[half + i];
    }
    part->allowed = both;
    part->count = table->count;
    for (uint32_t set = 0; set < table->count; set++) {
        const uint64_t *reasons = table->reasons[set];
        uint64_t *joined = scratch + (set + 1) * half;
        uint64_t any = 0;
        for (size_t i = 0; i < half; i++) {
            any |= joined[i] = both[i] & (reasons[i] | reasons[half + i]);
        }
        if (any == 0) {
            return false;
        }
        part->reasons[set] = joined;
    }
    return true;
}

// The table of the terms with a literal of the top input, whose reasons go in `scratch`. False if
// it has no primes.
static bool take_half(const PackedTable *table, size_t half, uint32_t side, uint64_t *scratch,
                      PackedTable *part) {
    for (uint32_t set = 0; set < table->count; set++) {
        part->reasons[set] = table->reasons[set] + side * half;
        if (!bits_any(part->reasons[set], half)) {
            return false;
        }
    }
    const uint64_t *other = table->allowed + (1 - side) * half;
    part->allowed = table->allowed + side * half;
    part->reasons[table->count] = scratch;
    part->count = table->count + 1;
    uint64_t any = 0;
    for (size_t i = 0; i < half; i++) {
        any |= scratch[i] = part->allowed[i] & ~other[i];
    }
    return any != 0;
}

// `scratch` has room for the table's words, once for each set and once more.
static void find(PrimeGenerator *self, const PackedTable *table, uint32_t inputs, Prime term,
                 uint64_t *scratch) {
    const size_t half = ((size_t)self->lane_bits << inputs) / WORD_BITS / 2;
    if (half == 0) {
        PackedWord word;
        word.allowed = table->allowed[0];
        word.count = table->count;
        for (uint32_t set = 0; set < table->count; set++) {
            word.reasons[set] = table->reasons[set][0];
        }
        find_in_word(self, &word, inputs, term);
        return;
    }
    self->has_failed |=
        !budget_spend(self->budget, self->steps + (4 + half / 2) * (table->count + 3)) ||
        self->primes->count > MOST_PRIMES;
    self->steps = 0;
    if (self->has_failed) {
        return;
    }
    PackedTable part;
    if (join_halves(table, half, scratch, &part)) {
        find(self, &part, inputs - 1, term, scratch + (table->count + 1) * half);
    }
    for (uint32_t side = 0; side < 2; side++) {
        if (take_half(table, half, side, scratch, &part)) {
            find(self, &part, inputs - 1, with_literal(term, 1U << (inputs - 1), side),
                 scratch + half);
        }
    }
}

static void spread(uint64_t *lanes, uint32_t lane_bits, uint32_t output, size_t word,
                   uint64_t rows) {
    for (; rows != 0; rows &= rows - 1) {
        bits_set(lanes, (word * WORD_BITS + word_lowest(rows)) * lane_bits + output);
    }
}

bool dense_primes(const TruthTable *table, Budget *budget, Primes *primes) {
    assert(table->outputs <= MOST_DENSE_OUTPUTS);
    *primes = (Primes){0};
    PrimeGenerator self = {primes, budget, 1U << word_width(MAX(table->outputs, 1) - 1), 0, false};
    const size_t words = bits_words((size_t)self.lane_bits << table->inputs);
    const uint64_t used = word_low_mask(MIN(truth_table_rows(table), WORD_BITS));
    uint64_t *allowed = NEW_ARRAY(uint64_t, 4 * words);
    uint64_t *wanted = allowed + words;
    for (uint32_t output = 0; output < table->outputs; output++) {
        for (size_t word = 0; word < table->words; word++) {
            const uint64_t on = truth_table_on(table, output)[word];
            const uint64_t care = truth_table_care(table, output)[word];
            spread(wanted, self.lane_bits, output, word, on);
            spread(allowed, self.lane_bits, output, word, ~care & used);
        }
    }
    for (size_t i = 0; i < words; i++) {
        allowed[i] |= wanted[i];
    }
    if (bits_any(wanted, words)) {
        find(&self, &(PackedTable){allowed, {wanted}, 1}, table->inputs, (Prime){0},
             wanted + words);
    }
    free(allowed);
    return !self.has_failed;
}

void cover_add_prime(Cover *cover, Prime prime) {
    uint64_t *cube = cover_add(cover);
    cube_set_rows(cover->shape, cube, (RowSet){prime.fixed, prime.value});
    cube[cover->shape.input_words] = prime.outputs;
}
