// Where terms may lie. A function gives either its zeros or everything else, and the other side is
// never built: all questions are local ones, answered from the few cubes near a point.
#ifndef MINIMISE_SPARSE_SPACE_H
#define MINIMISE_SPARSE_SPACE_H

#include "minimise/sparse/gap.h"

#define NO_INPUT UINT32_MAX

typedef struct {
    Shape shape;
    bool lists_zeros;
    Cover cubes;    // the zeros, or else the ones and don't cares
    CubeList *near; // by output: the cubes that the latest space_look_near found
    GapFinder finder;
    Budget *budget;
} Space;

// The function's `rest` is 0, or it is don't care and no cube of zeros holds a don't care.
Space space_of(const TwoLevel *function, Budget *budget);
void space_free(Space *space);

// Finds the cubes that meet `cube`, and for its own outputs those one input away as well.
void space_look_near(Space *space, const uint64_t *cube);

// Narrows `cube`, which lies in the neighbourhood that was looked at, to zeros of `output`.
Gap space_find_zeros(Space *space, uint64_t *cube, uint32_t output);

// Drops each literal that the term can do without, for its outputs. True if there was one.
bool space_expand(Space *space, uint64_t *term);

// Narrows a cube of ones of a single output to a point that few primes hold, leaving only `span`
// free. `region` gets the literals of the point that every such prime has.
void space_pick_witness(Space *space, uint64_t *cube, uint32_t span, uint64_t *region);

#endif
