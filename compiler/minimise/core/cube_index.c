#include "minimise/core/cube_index.h"

CubeIndex cube_index_of(const Cover *cover, Liveness liveness) {
    const Shape shape = cover->shape;
    const size_t words = bits_words(cover->count);
    CubeIndex index = {cover, words, NEW_ARRAY(uint64_t, 2 * words * shape.inputs),
                       NEW_ARRAY(uint64_t, words * shape.outputs), NEW_ARRAY(uint64_t, words)};
    for (size_t i = 0; i < cover->count; i++) {
        const uint64_t *cube = cover_cube(cover, i);
        for (uint32_t bit = 0; bit < 2 * shape.inputs; bit++) {
            const bool stays =
                liveness == LIVE_IF_WITHIN ? !bits_get(cube, bit ^ 1) : bits_get(cube, bit);
            index.by_literal[bit * words + i / WORD_BITS] |= (uint64_t)stays << i % WORD_BITS;
        }
        FOR_OUTPUTS(output, shape, cube) { bits_set(index.by_output + output * words, i); }
    }
    return index;
}

void cube_index_free(CubeIndex *index) {
    free(index->by_literal);
    free(index->by_output);
    free(index->live);
}
