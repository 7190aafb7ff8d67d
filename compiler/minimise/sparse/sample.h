// A cover for a function given by scattered ones and zeros, with don't cares everywhere else.
#ifndef MINIMISE_SPARSE_SAMPLE_H
#define MINIMISE_SPARSE_SAMPLE_H

#include "base/random.h"
#include "minimise/sparse/space.h"

// The space lists its zeros, and its budget sets how long the search goes on. Each cube of `ones`
// ends up within a single term for each of its outputs.
Cover sample_cover(Space *space, const Cover *ones, Random *random);

#endif
