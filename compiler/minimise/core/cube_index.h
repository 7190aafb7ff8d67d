// The cubes of a cover as bit sets over their places, so that a literal sifts 64 of them at a time.
#ifndef MINIMISE_CORE_CUBE_INDEX_H
#define MINIMISE_CORE_CUBE_INDEX_H

#include "minimise/core/cubes.h"

// When a cube is live under a term.
typedef enum { LIVE_IF_INTERSECTING, LIVE_IF_WITHIN } Liveness;

// A literal is numbered by the bit that it leaves set in a cube.
typedef struct {
    const Cover *cover;
    size_t words;
    uint64_t *by_literal; // the cubes that stay live under it
    uint64_t *by_output;
    uint64_t *live; // for the owner's use
} CubeIndex;

CubeIndex cube_index_of(const Cover *cover, Liveness liveness);
void cube_index_free(CubeIndex *index);

#endif
