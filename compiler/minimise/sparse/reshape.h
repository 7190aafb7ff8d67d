// Improves a cover directly, for functions whose primes overlap too much for a chart to settle.
#ifndef MINIMISE_SPARSE_RESHAPE_H
#define MINIMISE_SPARSE_RESHAPE_H

#include "base/random.h"
#include "minimise/sparse/demands.h"

// The space lists ones, and the demands have no spans. The cover stays correct and never grows. It
// stops at `enough` terms, after `patience` rounds with no gain, or when the budget is spent.
void reshape_cover(Space *space, Demands *demands, uint64_t enough, uint64_t patience,
                   Random *random, Cover *cover);

#endif
