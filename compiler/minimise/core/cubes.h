// Operations on cubes and covers that the minimiser's engines share.
#ifndef MINIMISE_CORE_CUBES_H
#define MINIMISE_CORE_CUBES_H

#include "base/hash_table.h"
#include "base/vector.h"
#include "ir/cover.h"

// Cubes that lie in covers of one shape.
typedef VECTOR(const uint64_t *) CubeList;

// Sets `output` to each output of a cube in turn.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_OUTPUTS(output, shape, cube)                                                           \
    for (uint32_t output = cube_next_output(shape, cube, 0); output < (shape).outputs;             \
         output = cube_next_output(shape, cube, output + 1))
// NOLINTEND(bugprone-macro-parentheses)

// In one input word, the lower bit of each input on which the two have opposite literals.
static inline uint64_t word_conflicts(uint64_t left, uint64_t right) {
    const uint64_t common = left & right;
    return ~(common | common >> 1) & CUBE_LOW_BITS;
}

// Both bits of each input whose lower bit is set.
static inline uint64_t word_pairs(uint64_t low_bits) { return low_bits * 3; }

// The input that the lowest set bit of input word `word` belongs to.
static inline uint32_t lowest_input(uint32_t word, uint64_t bits) {
    return word * INPUTS_PER_WORD + word_lowest(bits) / 2;
}

static inline Literal literal_opposite(Literal literal) {
    return (Literal)(literal ^ LITERAL_FREE);
}

static inline bool words_contain(const uint64_t *outer, const uint64_t *inner, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if ((inner[i] & ~outer[i]) != 0) {
            return false;
        }
    }
    return true;
}

static inline bool cube_inputs_contain(Shape shape, const uint64_t *outer, const uint64_t *inner) {
    return words_contain(outer, inner, shape.input_words);
}

static inline bool cube_outputs_meet(Shape shape, const uint64_t *left, const uint64_t *right) {
    for (uint32_t i = shape.input_words; i < shape.words; i++) {
        if ((left[i] & right[i]) != 0) {
            return true;
        }
    }
    return false;
}

// On how many inputs they conflict: 0, 1, or 2 for any more.
static inline uint32_t cube_distance(Shape shape, const uint64_t *left, const uint64_t *right) {
    uint32_t distance = 0;
    for (uint32_t i = 0; i < shape.input_words && distance < 2; i++) {
        const uint64_t conflicts = word_conflicts(left[i], right[i]);
        distance += (uint32_t)(conflicts != 0) + (uint32_t)((conflicts & (conflicts - 1)) != 0);
    }
    return MIN(distance, 2);
}

static inline void cube_copy_inputs(Shape shape, uint64_t *cube, const uint64_t *model) {
    for (uint32_t i = 0; i < shape.input_words; i++) {
        cube[i] = model[i];
    }
}

static inline void cube_intersect_inputs(Shape shape, uint64_t *cube, const uint64_t *other) {
    for (uint32_t i = 0; i < shape.input_words; i++) {
        cube[i] &= other[i];
    }
}

static inline void cube_clear_output(Shape shape, uint64_t *cube, uint32_t output) {
    bits_clear(cube + shape.input_words, output);
}

static inline void cube_clear_outputs(Shape shape, uint64_t *cube) {
    memset(cube + shape.input_words, 0, (shape.words - shape.input_words) * sizeof *cube);
}

// Whether the inputs of one of its cubes contain those of `cube`.
static inline bool cover_holds_inputs(const Cover *cover, const uint64_t *cube) {
    for (size_t i = 0; i < cover->count; i++) {
        if (cube_inputs_contain(cover->shape, cover_cube(cover, i), cube)) {
            return true;
        }
    }
    return false;
}

// Adds a cube with the inputs of `model`, which lies elsewhere, and no output.
uint64_t *cover_add_inputs(Cover *cover, const uint64_t *model);

// Appends the cubes of `more` that feed its output `from`, as cubes that feed `to` alone.
void cover_add_output(Cover *cover, uint32_t to, const Cover *more, uint32_t from);

void cover_append(Cover *cover, const Cover *more);
uint64_t cover_literal_count(const Cover *cover);

// By terms, and then by literals.
bool is_smaller_cover(const Cover *left, const Cover *right);

// Adds `cube` unless one of the cover contains it, outputs included, and removes those it contains.
void cover_absorb(Cover *cover, const uint64_t *cube);

// Joins the cubes that have the same inputs, and drops those with no output.
void cover_merge_equal_inputs(Cover *cover);

// Puts the cubes in the order of a solution.
void cover_sort(Cover *cover);

// The order of solutions, for sorted covers of one size.
int compare_covers(const void *left, const void *right);

// The place of the cube whose first `words` words equal those of `cube`, which is added if there is
// none. `index` has seen every cube of the cover.
uint32_t cover_intern(Cover *cover, HashTable *index, const uint64_t *cube, uint32_t words);

#endif
