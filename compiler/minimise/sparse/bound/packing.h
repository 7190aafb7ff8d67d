// A lower bound for a function given by its OFF-set, where any two ones may well share an implicant
// and the primes through one are far too many to list. If no implicant holds more than k of some n
// ones, a cover has at least n / k terms. Such a set is a k-packing; an independent set has k = 1.
#ifndef MINIMISE_SPARSE_BOUND_PACKING_H
#define MINIMISE_SPARSE_BOUND_PACKING_H

#include "minimise/sparse/implicant/required.h"

// No cover has fewer terms than the result. The search looks only for bounds above `known`, and
// ends at `enough` or when the oracle's budget is spent.
uint64_t bound_by_packing(RequiredCubes *required, uint64_t known, uint64_t enough);

#endif
