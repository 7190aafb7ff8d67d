// Row-weighting local search for a solution with fewer columns.
#ifndef MINIMISE_COVERING_LOCAL_SEARCH_H
#define MINIMISE_COVERING_LOCAL_SEARCH_H

#include "base/random.h"
#include "minimise/covering/matrix.h"

// The chosen columns are a solution, and afterwards the best one found. It stops at `enough`
// columns, after `patience` moves with no gain, or when the budget is spent.
void local_search(Matrix *matrix, uint32_t enough, uint64_t patience, Random *random,
                  Budget *budget);

#endif
