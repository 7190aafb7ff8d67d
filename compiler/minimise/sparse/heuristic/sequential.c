// A round throws away part of the best cover and covers the uncovered ones again. Every good term
// goes into a pool, and at the end of each stage the covering solver picks from the whole pool.
#include "minimise/sparse/heuristic/sequential.h"

#include "minimise/sparse/heuristic/specialise.h"

enum {
    FIRST_TRIES = 4, // changes to a term, in the first round
    TRIES = 40,
    STAGES = 4,
    MOST_POOL_ENTRIES = 4000000,
};

typedef struct {
    Specialiser specialiser;
    const Cover *ones;
    uint32_t *first_rows; // by cube of ones: the row of its first output in the covering problem
    Cover pool;
    HashTable pool_index;
    Indices starts; // the rows of each term of the pool
    Indices rows;
    Indices best; // places in the pool
    Random random;
} SequentialCovering;

static uint32_t add_to_pool(SequentialCovering *self, uint64_t *term) {
    const Shape shape = self->pool.shape;
    raise_outputs(&self->specialiser, term);
    const uint32_t place = cover_intern(&self->pool, &self->pool_index, term, shape.words);
    if (place + 1 < self->starts.count) {
        return place;
    }
    const size_t words = self->specialiser.ones.words;
    const uint64_t *within = ones_within(&self->specialiser, term);
    for (size_t i = bits_next(within, words, 0); i < self->ones->count;
         i = bits_next(within, words, i + 1)) {
        uint32_t row = self->first_rows[i];
        FOR_OUTPUTS(output, shape, cover_cube(self->ones, i)) {
            if (cube_output(shape, term, output)) {
                VECTOR_PUSH(&self->rows, row);
            }
            row++;
        }
    }
    VECTOR_PUSH(&self->starts, (uint32_t)self->rows.count);
    return place;
}

// How many wanted ones the term holds; with `take`, they are no longer wanted.
static uint32_t wanted_within(Specialiser *specialiser, const uint64_t *term, bool take) {
    const uint64_t *within = ones_within(specialiser, term);
    uint32_t count = 0;
    FOR_OUTPUTS(output, specialiser->shape, term) {
        uint64_t *wanted = specialiser->wanted + output * specialiser->ones.words;
        for (size_t i = 0; i < specialiser->ones.words; i++) {
            const uint64_t held = wanted[i] & within[i];
            count += held == 0 ? 0 : word_count_ones(held);
            wanted[i] ^= take ? held : 0;
        }
    }
    return count;
}

// Drops a literal at random and returns its input, or 0 if there is none.
static uint32_t drop_literal(SequentialCovering *self, uint64_t *term) {
    const Shape shape = self->pool.shape;
    uint32_t skipped = random_below(&self->random, cube_literal_count(shape, term));
    for (uint32_t word = 0; word < shape.input_words; word++) {
        for (uint64_t bits = ~term[word]; bits != 0; bits &= bits - 1) {
            if (skipped-- == 0) {
                term[word] |= bits & (0 - bits);
                return lowest_input(word, bits);
            }
        }
    }
    return 0;
}

// Drops some literals, and now and then adds or removes an output of the seed other than `own`.
static void vary(SequentialCovering *self, const uint64_t *seed, uint32_t own, uint64_t *term) {
    const Shape shape = self->pool.shape;
    const uint32_t output = random_below(&self->random, 2 * shape.outputs);
    if (output < shape.outputs && output != own && cube_output(shape, seed, output)) {
        bits_flip(term + shape.input_words, output);
    }
    for (uint32_t more = random_below(&self->random, 4); more > 0; more--) {
        drop_literal(self, term);
    }
    specialise_term(&self->specialiser, seed, drop_literal(self, term), term);
}

// The place in the pool of a term that holds `seed` for its output `own`, and many wanted ones.
static uint32_t find_term(SequentialCovering *self, const uint64_t *seed, uint32_t own,
                          uint32_t tries) {
    const Shape shape = self->pool.shape;
    uint64_t *term = NEW_ARRAY(uint64_t, 2 * (size_t)shape.words);
    uint64_t *trial = term + shape.words;
    memset(term, 0xFF, shape.input_words * sizeof *term);
    cube_set_output(shape, term, own);
    specialise_term(&self->specialiser, seed, UINT32_MAX, term);
    uint32_t gain = wanted_within(&self->specialiser, term, false);
    for (uint32_t i = 0; i < tries; i++) {
        memcpy(trial, term, shape.words * sizeof *term);
        vary(self, seed, own, trial);
        const uint32_t trial_gain = wanted_within(&self->specialiser, trial, false);
        if (trial_gain >= gain) {
            memcpy(term, trial, shape.words * sizeof *term);
            i = trial_gain > gain ? 0 : i;
            gain = trial_gain;
        }
        if (trial_gain + gain / 4 >= gain && self->rows.count < MOST_POOL_ENTRIES) {
            add_to_pool(self, trial);
        }
    }
    const uint32_t place = add_to_pool(self, term);
    free(term);
    return place;
}

// Adds terms until all ones are covered or the budget is spent.
static void fill(SequentialCovering *self, Indices *terms, uint32_t tries) {
    Specialiser *specialiser = &self->specialiser;
    const size_t words = specialiser->ones.words * specialiser->shape.outputs;
    memcpy(specialiser->wanted, specialiser->ones.by_output, words * sizeof(uint64_t));
    for (size_t i = 0; i < terms->count; i++) {
        wanted_within(specialiser, cover_cube(&self->pool, terms->items[i]), true);
    }
    while (bits_any(specialiser->wanted, words) && !budget_is_spent(specialiser->budget)) {
        const size_t start = random_below(&self->random, (uint32_t)words * WORD_BITS);
        size_t bit = bits_next(specialiser->wanted, words, start);
        bit = bit < words * WORD_BITS ? bit : bits_next(specialiser->wanted, words, 0);
        const size_t stride = specialiser->ones.words * WORD_BITS;
        const uint32_t place =
            find_term(self, cover_cube(self->ones, bit % stride), (uint32_t)(bit / stride), tries);
        wanted_within(specialiser, cover_cube(&self->pool, place), true);
        VECTOR_PUSH(terms, place);
    }
}

static bool is_all_covered(const Specialiser *specialiser) {
    return !bits_any(specialiser->wanted, specialiser->ones.words * specialiser->shape.outputs);
}

static void run_round(SequentialCovering *self) {
    Indices terms;
    VECTOR_COPY(&terms, &self->best);
    random_shuffle(&self->random, terms.items, (uint32_t)terms.count);
    terms.count = random_below(&self->random, (uint32_t)terms.count);
    fill(self, &terms, TRIES);
    if (is_all_covered(&self->specialiser) && terms.count <= self->best.count) {
        VECTOR_FREE(&self->best);
        self->best = terms;
    } else {
        VECTOR_FREE(&terms);
    }
}

static void pick_from_pool(SequentialCovering *self, const MinimisePlan *plan, Budget *budget) {
    Indices starts;
    Indices rows;
    VECTOR_COPY(&starts, &self->starts);
    VECTOR_COPY(&rows, &self->rows);
    Matrix matrix = matrix_of_columns((Lists){(uint32_t)starts.count - 1, starts.items, rows.items},
                                      self->first_rows[self->ones->count]);
    matrix_choose(&matrix, &self->best);
    for (uint32_t i = 0; i < matrix.columns.count; i++) {
        matrix.column[i].cost = cube_literal_count(self->pool.shape, cover_cube(&self->pool, i));
    }
    CoveringEffort effort = plan->covering;
    effort.search_steps = plan->heuristic_steps / (4 * STAGES);
    effort.branch_steps = 0;
    solve_terms(&matrix, &effort, &self->random, budget);
    solve_literals(&matrix, 0, budget);
    self->best.count = 0;
    matrix_list_chosen(&matrix, &self->best);
    matrix_free(&matrix);
}

static void improve(SequentialCovering *self, const MinimisePlan *plan, Budget *budget) {
    for (uint32_t stage = 0; stage < STAGES && self->best.count > 1; stage++) {
        budget_progress(budget, "%zu terms", self->best.count);
        Budget share = budget_lend(budget, plan->heuristic_steps / STAGES);
        self->specialiser.budget = &share;
        for (uint64_t round = 0; round < plan->covering.patience && !budget_is_spent(&share);
             round++) {
            run_round(self);
        }
        budget_return(budget, &share);
        self->specialiser.budget = budget;
        pick_from_pool(self, plan, budget);
    }
}

static Cover best_cover(const SequentialCovering *self, bool is_complete) {
    const Specialiser *specialiser = &self->specialiser;
    Cover cover = cover_empty(specialiser->shape);
    for (size_t i = 0; i < self->best.count; i++) {
        cover_add_copy(&cover, cover_cube(&self->pool, self->best.items[i]));
    }
    for (size_t i = 0; !is_complete && i < self->ones->count; i++) {
        uint64_t *cube = cover_add_inputs(&cover, cover_cube(self->ones, i));
        for (uint32_t output = 0; output < specialiser->shape.outputs; output++) {
            if (bits_get(specialiser->wanted + output * specialiser->ones.words, i)) {
                cube_set_output(specialiser->shape, cube, output);
            }
        }
    }
    cover_merge_equal_inputs(&cover);
    return cover;
}

Cover sequential_cover(const Cover *zeros, const Cover *ones, const MinimisePlan *plan,
                       Budget *budget) {
    const Shape shape = ones->shape;
    SequentialCovering self = {.ones = ones,
                               .first_rows = NEW_ARRAY(uint32_t, ones->count + 1),
                               .pool = cover_empty(shape)};
    Budget share = budget_lend(budget, plan->first_steps);
    self.specialiser = specialiser_new(zeros, ones, &self.random, &share);
    for (size_t i = 0; i < ones->count; i++) {
        self.first_rows[i + 1] =
            self.first_rows[i] + (uint32_t)bits_count_ones(cover_cube(ones, i) + shape.input_words,
                                                           shape.words - shape.input_words);
    }
    VECTOR_PUSH(&self.starts, 0);
    fill(&self, &self.best, FIRST_TRIES);
    budget_return(budget, &share);
    const bool is_complete = is_all_covered(&self.specialiser);
    if (is_complete) {
        improve(&self, plan, budget);
    }
    const Cover cover = best_cover(&self, is_complete);
    specialiser_free(&self.specialiser);
    free(self.first_rows);
    cover_free(&self.pool);
    hash_table_free(&self.pool_index);
    VECTOR_FREE(&self.starts);
    VECTOR_FREE(&self.rows);
    VECTOR_FREE(&self.best);
    return cover;
}
