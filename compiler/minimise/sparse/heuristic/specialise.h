// Builds an implicant from general to specific, as rule learners do (Quinlan, "Learning logical
// definitions from relations", 1990): it adds one literal at a time until no zero is covered.
#ifndef MINIMISE_SPARSE_HEURISTIC_SPECIALISE_H
#define MINIMISE_SPARSE_HEURISTIC_SPECIALISE_H

#include "base/budget.h"
#include "base/random.h"
#include "minimise/core/cube_index.h"

typedef enum { SIDE_ZEROS, SIDE_ONES, SIDE_COUNT } CubeSide;

// For the literals in one word of a cube: how many cubes each would exclude, and its score.
typedef struct {
    int32_t excluded[SIDE_COUNT][INPUTS_PER_WORD];
    int32_t scores[INPUTS_PER_WORD];
} InputCounts;

typedef struct {
    Shape shape;
    CubeIndex zeros;     // live while they intersect the term
    CubeIndex ones;      // live while they lie within it
    uint64_t *wanted;    // like ones.by_output: those still to be covered; the caller keeps it
    InputCounts *counts; // by word
    uint32_t *places;    // of the cubes being counted
    Random *random;
    Budget *budget;
} Specialiser;

Specialiser specialiser_new(const Cover *zeros, const Cover *ones, Random *random, Budget *budget);
void specialiser_free(Specialiser *specialiser);

// Adds literals of `seed` to `term` until it holds no zero of its outputs, then drops those that it
// can do without. `seed` holds no such zero. The input `avoided` is a last resort.
void specialise_term(Specialiser *specialiser, const uint64_t *seed, uint32_t avoided,
                     uint64_t *term);

// Adds every output of which the term holds no zero.
void raise_outputs(Specialiser *specialiser, uint64_t *term);

// The bit set of the ones that lie within the inputs of `term`, valid until the next call.
const uint64_t *ones_within(Specialiser *specialiser, const uint64_t *term);

#endif
