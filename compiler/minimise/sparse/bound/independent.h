// A lower bound that needs no primes: a set of ones of which no implicant covers two. Each term of
// a good cover offers a one that it alone covers, and few of those can share a term.
#ifndef MINIMISE_SPARSE_BOUND_INDEPENDENT_H
#define MINIMISE_SPARSE_BOUND_INDEPENDENT_H

#include "minimise/sparse/implicant/required.h"

// No hazards are to be avoided. The set ends where the oracle's budget does.
uint64_t bound_by_independent_ones(RequiredCubes *required, const Cover *cover);

#endif
