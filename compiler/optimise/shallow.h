// The search for the fewest levels.
#ifndef OPTIMISE_SHALLOW_H
#define OPTIMISE_SHALLOW_H

#include "optimise/plan.h"

// Balances and hastens `best` for about `most_steps` at most.
void plan_make_shallow(Plan *plan, Logic *best, uint64_t most_steps);

#endif
