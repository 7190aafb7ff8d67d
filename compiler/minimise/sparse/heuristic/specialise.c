#include "minimise/sparse/heuristic/specialise.h"

#include "base/simd.h"

// The inputs of one word of a cube are counted side by side in Lanes, a byte each.
enum { BYTE_LIMIT = 255, WORD_BYTES = LANES_BYTES / LANES_WORDS };
#define BYTE_ONES UINT64_C(0x0101010101010101)

typedef uint8_t ByteCounters __attribute__((vector_size(LANES_BYTES)));

Specialiser specialiser_new(const Cover *zeros, const Cover *ones, Random *random, Budget *budget) {
    const Shape shape = ones->shape;
    return (Specialiser){shape,
                         cube_index_of(zeros, LIVE_IF_INTERSECTING),
                         cube_index_of(ones, LIVE_IF_WITHIN),
                         NEW_ARRAY(uint64_t, bits_words(ones->count) * shape.outputs),
                         NEW_ARRAY(InputCounts, shape.input_words),
                         NEW_ARRAY(uint32_t, MAX(zeros->count, ones->count)),
                         random,
                         budget};
}

void specialiser_free(Specialiser *specialiser) {
    cube_index_free(&specialiser->zeros);
    cube_index_free(&specialiser->ones);
    free(specialiser->wanted);
    free(specialiser->counts);
    free(specialiser->places);
}

static inline void narrow_by_literal(CubeIndex *index, size_t literal) {
    const size_t words = index->words;
    const uint64_t *in_play = index->by_literal + literal * words;
    uint64_t *live = index->live;
    for (size_t i = 0; i < words; i++) {
        live[i] &= in_play[i];
    }
}

// Keeps the cubes that stay live under every literal of `term`.
static void narrow_live(Specialiser *self, CubeIndex *index, const uint64_t *term) {
    uint64_t steps = 10;
    for (uint32_t word = 0; word < self->shape.input_words; word++) {
        for (uint64_t bits = ~term[word]; bits != 0; bits &= bits - 1) {
            narrow_by_literal(index, ((size_t)word * WORD_BITS + word_lowest(bits)) ^ 1);
            steps += 4 + index->words / 2;
        }
    }
    budget_spend(self->budget, steps);
}

const uint64_t *ones_within(Specialiser *specialiser, const uint64_t *term) {
    CubeIndex *ones = &specialiser->ones;
    for (size_t i = 0; i < ones->words; i++) {
        ones->live[i] = word_low_mask((uint32_t)MIN(ones->cover->count - i * WORD_BITS, WORD_BITS));
    }
    narrow_live(specialiser, ones, term);
    return ones->live;
}

// Whether the term covers zeros of its outputs, which are left as the live set.
static bool holds_zeros(Specialiser *self, const uint64_t *term) {
    CubeIndex *zeros = &self->zeros;
    memset(zeros->live, 0, zeros->words * sizeof(uint64_t));
    FOR_OUTPUTS(output, self->shape, term) {
        for (size_t i = 0; i < zeros->words; i++) {
            zeros->live[i] |= zeros->by_output[output * zeros->words + i];
        }
    }
    narrow_live(self, zeros, term);
    return bits_any(zeros->live, zeros->words);
}

// The input, within its word, that a byte of Lanes counts.
static inline uint32_t input_of_byte(uint32_t byte) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the lowest byte comes first");
    return byte % WORD_BYTES * LANES_WORDS + byte / WORD_BYTES;
}

// Adds to `counts` how many of these cubes each literal in one word of the seed would exclude.
KERNEL void count_in_word(const Cover *cover, const uint32_t *places, uint32_t count, uint32_t word,
                          uint64_t seed, CubeSide side, int32_t *restrict counts) {
    Lanes sums = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t cube = cover_cube(cover, places[i])[word];
        const uint64_t outside = cube & ~seed;
        const uint64_t excluded =
            side == SIDE_ONES ? outside | outside >> 1 : word_conflicts(cube, seed);
        sums += ((Lanes){0} + excluded) >> (Lanes){0, 2, 4, 6} & BYTE_ONES;
    }
    const ByteCounters bytes = (ByteCounters)sums;
    for (uint32_t byte = 0; byte < INPUTS_PER_WORD; byte++) {
        counts[byte] += bytes[byte];
    }
}

// For each literal of the seed, adds how many of the live cubes in `among` it would exclude.
// Returns the number of those live cubes.
KERNEL int32_t count_excluded(Specialiser *self, CubeSide side, const uint64_t *among,
                              const uint64_t *seed) {
    const CubeIndex *index = side == SIDE_ONES ? &self->ones : &self->zeros;
    uint32_t total = 0;
    for (uint32_t i = 0; i < index->words; i++) {
        for (uint64_t live = index->live[i] & among[i]; live != 0; live &= live - 1) {
            self->places[total++] = i * WORD_BITS + word_lowest(live);
        }
    }
    for (uint32_t first = 0; first < total; first += BYTE_LIMIT) {
        for (uint32_t word = 0; word < self->shape.input_words; word++) {
            count_in_word(index->cover, self->places + first, MIN(total - first, BYTE_LIMIT), word,
                          seed[word], side, self->counts[word].excluded[side]);
        }
    }
    budget_spend(self->budget, 20 + (uint64_t)self->shape.input_words * (10 + total) + total);
    return (int32_t)total;
}

// A literal is judged by the wanted ones that a finished term can then expect, which is about their
// number over the square root of the number of zeros left. One that excludes no zero scores 0.
// Returns the best score in the word.
KERNEL int32_t score_word(InputCounts *counts, int32_t ones, int32_t zeros) {
    int32_t best = 0;
    for (uint32_t byte = 0; byte < INPUTS_PER_WORD; byte++) {
        const int32_t zeros_out = counts->excluded[SIDE_ZEROS][byte];
        const float kept = (float)(ones - counts->excluded[SIDE_ONES][byte]);
        const union {
            float value;
            int32_t order;
        } score = {kept * kept / ((float)(zeros - zeros_out) + 1.5F)};
        counts->scores[byte] = (score.order + 1) & -(zeros_out > 0);
        best = MAX(best, counts->scores[byte]);
    }
    return best;
}

// The live sets are those of `term`. Equal scores are chosen between at random.
KERNEL uint32_t best_input(Specialiser *self, const uint64_t *seed, uint32_t avoided,
                           const uint64_t *term) {
    const uint32_t words = self->shape.input_words;
    memset(self->counts, 0, words * sizeof *self->counts);
    const int32_t zeros = count_excluded(self, SIDE_ZEROS, self->zeros.live, seed);
    int32_t ones = 0;
    FOR_OUTPUTS(output, self->shape, term) {
        ones += count_excluded(self, SIDE_ONES, self->wanted + output * self->ones.words, seed);
    }
    if (avoided < self->shape.inputs) {
        const uint32_t place = avoided % INPUTS_PER_WORD;
        const uint32_t byte = place % LANES_WORDS * WORD_BYTES + place / LANES_WORDS;
        self->counts[avoided / INPUTS_PER_WORD].excluded[SIDE_ZEROS][byte] = 0;
    }
    const uint32_t start = random_below(self->random, words * INPUTS_PER_WORD);
    uint32_t best_word = 0;
    int32_t best_score = 0;
    for (uint32_t i = 0, word = start / INPUTS_PER_WORD; i < words; i++) {
        const int32_t score = score_word(&self->counts[word], ones, zeros);
        best_word = score > best_score ? word : best_word;
        best_score = MAX(best_score, score);
        word = word + 1 == words ? 0 : word + 1;
    }
    budget_spend(self->budget, 40 + 20 * (uint64_t)words);
    if (best_score == 0) {
        return avoided;
    }
    uint32_t byte = start % INPUTS_PER_WORD;
    while (self->counts[best_word].scores[byte] != best_score) {
        byte = (byte + 1) % INPUTS_PER_WORD;
    }
    return best_word * INPUTS_PER_WORD + input_of_byte(byte);
}

FOR_AVX2 static uint32_t best_input_avx2(Specialiser *self, const uint64_t *seed, uint32_t avoided,
                                         const uint64_t *term) {
    return best_input(self, seed, avoided, term);
}

void specialise_term(Specialiser *specialiser, const uint64_t *seed, uint32_t avoided,
                     uint64_t *term) {
    uint32_t last = UINT32_MAX;
    ones_within(specialiser, term);
    for (bool has_zeros = holds_zeros(specialiser, term); has_zeros;
         has_zeros = bits_any(specialiser->zeros.live, specialiser->zeros.words)) {
        last = processor_has_avx2() ? best_input_avx2(specialiser, seed, avoided, term)
                                    : best_input(specialiser, seed, avoided, term);
        assert(last < specialiser->shape.inputs);
        cube_set_input(term, last, cube_input(seed, last));
        const size_t literal = 2 * (size_t)last + (cube_input(seed, last) == LITERAL_ONE);
        narrow_by_literal(&specialiser->zeros, literal);
        narrow_by_literal(&specialiser->ones, literal);
    }
    for (uint32_t word = 0; word < specialiser->shape.input_words; word++) {
        for (uint64_t bits = ~term[word]; bits != 0; bits &= bits - 1) {
            const uint64_t bit = bits & (0 - bits);
            term[word] |= bit;
            const bool is_needed =
                lowest_input(word, bit) == last || holds_zeros(specialiser, term);
            term[word] &= is_needed ? ~bit : ALL_ONES;
        }
    }
}

void raise_outputs(Specialiser *specialiser, uint64_t *term) {
    CubeIndex *zeros = &specialiser->zeros;
    memset(zeros->live, 0xFF, zeros->words * sizeof(uint64_t));
    narrow_live(specialiser, zeros, term);
    for (uint32_t output = 0; output < specialiser->shape.outputs; output++) {
        uint64_t held = 0;
        for (size_t i = 0; i < zeros->words && held == 0; i++) {
            held = zeros->live[i] & zeros->by_output[output * zeros->words + i];
        }
        if (held == 0) {
            cube_set_output(specialiser->shape, term, output);
        }
    }
}
