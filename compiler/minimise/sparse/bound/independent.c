#include "minimise/sparse/bound/independent.h"

typedef struct {
    RequiredCubes *required;
    Cover ones; // the set so far
    NeighbourIndex index;
    uint64_t *point;  // these four are cubes
    uint64_t *region; // it contains every implicant that covers the point
    uint64_t *supercube;
    uint64_t *scratch;
} IndependentSet;

// Whether an implicant may cover both the point and one of the set.
static bool may_share_term(IndependentSet *self) {
    ImplicantOracle *oracle = self->required->oracle;
    neighbours_search(&self->index, &self->ones, 0, self->region, false, oracle->budget);
    for (size_t i = 0; i < self->index.intersecting.count; i++) {
        const uint64_t *other = cover_cube(&self->ones, self->index.intersecting.items[i]);
        for (uint32_t word = 0; word < oracle->shape.words; word++) {
            self->supercube[word] = self->point[word] | other[word];
        }
        if (oracle_check_term(oracle, self->supercube, self->scratch) != CUBE_NOT_CONTAINED) {
            return true;
        }
    }
    return false;
}

// Adds a one that the skipped term alone covers for `output`, unless it may share a term.
static bool try_adding(IndependentSet *self, TermList others, uint32_t output) {
    const Shape shape = self->ones.shape;
    if (required_check_term(self->required, others, output, self->point) != CUBE_NOT_CONTAINED) {
        return false;
    }
    cube_clear_outputs(shape, self->point);
    cube_set_output(shape, self->point, output);
    oracle_pick_witness(self->required->oracle, self->point, NO_INPUT, self->region);
    if (may_share_term(self)) {
        return false;
    }
    cover_add_copy(&self->ones, self->point);
    return true;
}

uint64_t bound_by_independent_ones(RequiredCubes *required, const Cover *cover) {
    assert(!required->has_transitions);
    const Shape shape = cover->shape;
    const size_t words = shape.words;
    uint64_t *cubes = NEW_ARRAY(uint64_t, 4 * words);
    IndependentSet self = {required,      cover_empty(shape), {.count = 0},     cubes,
                           cubes + words, cubes + 2 * words,  cubes + 3 * words};
    Indices *places = places_by_output(cover);
    for (uint32_t i = 0; i < cover->count && !budget_is_spent(required->oracle->budget); i++) {
        FOR_OUTPUTS(output, shape, cover_cube(cover, i)) {
            if (try_adding(&self, (TermList){cover, &places[output], i}, output)) {
                break;
            }
        }
    }
    const uint64_t count = self.ones.count;
    places_free(places, shape.outputs);
    neighbours_free(&self.index);
    cover_free(&self.ones);
    free(cubes);
    return count;
}
