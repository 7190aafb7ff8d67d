// A pass fixes k and visits every term that holds more than k of the ones, as frequent itemsets are
// mined (Zaki, "Scalable algorithms for association mining", 2000). An implicant must exclude each
// zero, so a node branches only on the literals that exclude one of them. Where an implicant holds
// too many ones, some leave the packing, and what was searched before stays true. Passes with ever
// smaller k give higher bounds, at a cost that grows steeply.
#include "minimise/sparse/bound/packing.h"

#include "base/random.h"
#include "base/simd.h"
#include "minimise/core/cube_index.h"

enum {
    MOST_DEPTH = 64,
    CHEAP_FRACTION = 64, // after a pass that took less of the budget, the next aims much higher
};

// A term, by what it holds. Its literals to come are some of `literals`, which has the layout of a
// cube.
typedef struct {
    uint64_t *ones;
    uint64_t *zeros;
    uint64_t *literals;
} PackingNode;

typedef struct {
    CubeIndex ones;
    CubeIndex zeros;
    uint32_t input_words;
    PackingNode nodes[MOST_DEPTH + 1]; // by depth; the first holds the packing
    size_t most;                       // k
    size_t size;                       // of the packing
    size_t useless_size;               // at which it gives no better bound than the best so far
    Budget *budget;
} PackingSearch;

KERNEL size_t count_common(const uint64_t *left, const uint64_t *right, size_t words) {
    size_t count = 0;
    for (size_t i = 0; i < words; i++) {
        count += word_count_ones(left[i] & right[i]);
    }
    return count;
}

static inline void intersect(uint64_t *result, const uint64_t *left, const uint64_t *right,
                             size_t words) {
    for (size_t i = 0; i < words; i++) {
        result[i] = left[i] & right[i];
    }
}

static inline const uint64_t *live_under(const CubeIndex *index, size_t literal) {
    return index->by_literal + literal * index->words;
}

// Sifts the literals that exclude `zero`, or else the others, and keeps those that leave more than
// k of the node's `held` ones. Those that leave them all cost nothing, and join the term at once.
// False if none is kept or joins.
KERNEL bool sift_literals(PackingSearch *self, const PackingNode *node, size_t held,
                          const uint64_t *zero, bool excluding) {
    const size_t words = self->ones.words;
    const size_t most = self->most;
    bool has_any = false;
    uint64_t tried = 0;
    for (uint32_t word = 0; word < self->input_words; word++) {
        const uint64_t sifted = node->literals[word] & (zero[word] ^ word_filled(excluding));
        uint64_t kept = node->literals[word] ^ sifted;
        for (uint64_t bits = sifted; bits != 0; bits &= bits - 1, tried++) {
            const size_t literal = (size_t)word * WORD_BITS + word_lowest(bits);
            const size_t count = count_common(node->ones, live_under(&self->ones, literal), words);
            if (count > most) {
                has_any = true;
                if (count < held) {
                    kept |= bits & (0 - bits);
                } else {
                    intersect(node->zeros, node->zeros, live_under(&self->zeros, literal),
                              self->zeros.words);
                }
            }
        }
        node->literals[word] = kept;
    }
    budget_spend(self->budget, 30 + self->zeros.words + tried * (3 + words) / 2);
    return has_any;
}

// The node's zero that fewest of its literals exclude, or NULL if there is one that none does.
KERNEL const uint64_t *hardest_zero(PackingSearch *self, const PackingNode *node) {
    const uint64_t *hardest = NULL;
    size_t fewest = SIZE_MAX;
    uint64_t tried = 0;
    for (size_t i = 0; i < self->zeros.words && fewest > 0; i++) {
        for (uint64_t bits = node->zeros[i]; bits != 0 && fewest > 0; bits &= bits - 1, tried++) {
            const uint64_t *zero = cover_cube(self->zeros.cover, i * WORD_BITS + word_lowest(bits));
            size_t ways = 0;
            for (uint32_t word = 0; word < self->input_words; word++) {
                ways += word_count_ones(node->literals[word] & ~zero[word]);
            }
            hardest = ways < fewest ? zero : hardest;
            fewest = MIN(fewest, ways);
        }
    }
    budget_spend(self->budget, tried * (3 + self->input_words) / 2);
    return fewest == 0 ? NULL : hardest;
}

// Takes ones of the node out of the packing, and so out of the nodes above, until k are left.
static void thin_out(PackingSearch *self, uint32_t depth, size_t held) {
    for (size_t one = 0; held > self->most; held--, self->size--) {
        one = bits_next(self->nodes[depth].ones, self->ones.words, one);
        for (uint32_t above = 0; above <= depth; above++) {
            bits_clear(self->nodes[above].ones, one);
        }
    }
}

// The zero to branch on, or NULL if no implicant within the node is left with more than k ones.
// Most nodes end at their first zero, which no useful literal excludes.
KERNEL const uint64_t *examine(PackingSearch *self, uint32_t depth) {
    const PackingNode *node = &self->nodes[depth];
    const size_t held = count_common(node->ones, node->ones, self->ones.words);
    if (held <= self->most) {
        return NULL;
    }
    const size_t first = bits_next(node->zeros, self->zeros.words, 0);
    if (first < self->zeros.cover->count) {
        const uint64_t *zero = cover_cube(self->zeros.cover, first);
        if (!sift_literals(self, node, held, zero, true)) {
            return NULL;
        }
        sift_literals(self, node, held, zero, false);
    }
    if (!bits_any(node->zeros, self->zeros.words) || depth == MOST_DEPTH) {
        thin_out(self, depth, held);
        return NULL;
    }
    return hardest_zero(self, node);
}

FOR_AVX2 static const uint64_t *examine_avx2(PackingSearch *self, uint32_t depth) {
    return examine(self, depth);
}

// False if the pass was given up.
static bool explore(PackingSearch *self, uint32_t depth) {
    const uint64_t *zero = processor_has_avx2() ? examine_avx2(self, depth) : examine(self, depth);
    const PackingNode *node = &self->nodes[depth];
    const PackingNode *child = node + 1;
    for (uint32_t word = 0; zero != NULL && word < self->input_words; word++) {
        for (uint64_t bits = node->literals[word] & ~zero[word]; bits != 0; bits &= bits - 1) {
            const size_t literal = (size_t)word * WORD_BITS + word_lowest(bits);
            bits_clear(node->literals, literal);
            memcpy(child->literals, node->literals, self->input_words * sizeof(uint64_t));
            intersect(child->ones, node->ones, live_under(&self->ones, literal), self->ones.words);
            intersect(child->zeros, node->zeros, live_under(&self->zeros, literal),
                      self->zeros.words);
            if (!explore(self, depth + 1)) {
                return false;
            }
        }
    }
    return self->size > self->useless_size && !budget_is_spent(self->budget);
}

// Sets the first `count` bits of `words`, and clears the rest.
static void set_first(uint64_t *bits, size_t words, size_t count) {
    for (size_t i = 0; i < words; i++) {
        bits[i] = word_low_mask((uint32_t)MIN(count - MIN(count, i * WORD_BITS), WORD_BITS));
    }
}

// The bound from a packing for k = `most`, or `known` if that is no better.
static uint64_t run_pass(PackingSearch *self, size_t most, uint64_t known) {
    const PackingNode *root = &self->nodes[0];
    self->most = most;
    self->size = self->ones.cover->count;
    self->useless_size = (size_t)known * most;
    set_first(root->ones, self->ones.words, self->size);
    set_first(root->zeros, self->zeros.words, self->zeros.cover->count);
    set_first(root->literals, self->input_words, 2 * (size_t)self->ones.cover->shape.inputs);
    return explore(self, 0) ? (self->size + most - 1) / most : known;
}

static uint64_t run_passes(PackingSearch *self, uint64_t bound, uint64_t enough) {
    const size_t count = self->ones.cover->count;
    bool was_cheap = true;
    for (size_t most = count;
         most > 1 && bound < MIN(enough, count) && !budget_is_spent(self->budget);) {
        const uint64_t aim = MIN(bound + (was_cheap ? (3 * bound + 3) / 4 : 1), MIN(enough, count));
        const uint64_t before = self->budget->remaining;
        most = MIN(most - 1 - most / 16, (count - 1) / (size_t)(aim - 1));
        bound = run_pass(self, most, bound);
        was_cheap =
            before - self->budget->remaining < before / CHEAP_FRACTION && self->size == count;
    }
    return bound;
}

// The output with the most pairs of a one and a zero.
static uint32_t busiest_output(const Cover *ones, const Cover *zeros) {
    Indices *by_output[] = {places_by_output(ones), places_by_output(zeros)};
    uint32_t best = 0;
    uint64_t most_pairs = 0;
    for (uint32_t output = 0; output < ones->shape.outputs; output++) {
        const uint64_t pairs = (uint64_t)by_output[0][output].count * by_output[1][output].count;
        best = pairs > most_pairs ? output : best;
        most_pairs = MAX(most_pairs, pairs);
    }
    places_free(by_output[0], ones->shape.outputs);
    places_free(by_output[1], ones->shape.outputs);
    return best;
}

// A random minterm of each required cube of `output`, outside the don't cares.
static Cover pick_ones(RequiredCubes *required, uint32_t output) {
    const Shape shape = shape_of(required->cubes.shape.inputs, 1);
    const TermList none = {&required->cubes, &(Indices){0}, UINT32_MAX};
    Random random = {0};
    Cover ones = cover_empty(shape);
    for (size_t i = 0; i < required->cubes.count; i++) {
        const uint64_t *cube = cover_cube(&required->cubes, i);
        if (!cube_output(required->cubes.shape, cube, output)) {
            continue;
        }
        uint64_t *point = cover_add_inputs(&ones, cube);
        if (required_check(required, none, output, NO_INPUT, point) != CUBE_NOT_CONTAINED) {
            ones.count--;
            continue;
        }
        for (uint32_t input = 0; input < shape.inputs; input++) {
            if (cube_input(point, input) == LITERAL_FREE) {
                cube_set_input(point, input, random_below(&random, 2) ? LITERAL_ONE : LITERAL_ZERO);
            }
        }
    }
    return ones;
}

uint64_t bound_by_packing(RequiredCubes *required, uint64_t known, uint64_t enough) {
    const ImplicantOracle *oracle = required->oracle;
    assert(oracle->has_off_set);
    const uint32_t output = busiest_output(&required->cubes, &oracle->cubes);
    Cover ones = pick_ones(required, output);
    Cover zeros = cover_empty(ones.shape);
    cover_add_output(&zeros, 0, &oracle->cubes, output);
    PackingSearch self = {.ones = cube_index_of(&ones, LIVE_IF_WITHIN),
                          .zeros = cube_index_of(&zeros, LIVE_IF_INTERSECTING),
                          .input_words = ones.shape.input_words,
                          .budget = oracle->budget};
    const size_t words = self.ones.words + self.zeros.words + self.input_words;
    uint64_t *memory = NEW_ARRAY(uint64_t, COUNT_OF(self.nodes) * words);
    for (size_t depth = 0; depth < COUNT_OF(self.nodes); depth++) {
        uint64_t *own = memory + depth * words;
        self.nodes[depth] =
            (PackingNode){own, own + self.ones.words, own + words - self.input_words};
    }
    const uint64_t bound = run_passes(&self, MAX(known, ones.count > 0), enough);
    free(memory);
    cube_index_free(&self.ones);
    cube_index_free(&self.zeros);
    cover_free(&ones);
    cover_free(&zeros);
    return bound;
}
