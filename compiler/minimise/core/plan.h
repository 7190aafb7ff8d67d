// The limits on work that the options of a minimisation stand for.
#ifndef MINIMISE_CORE_PLAN_H
#define MINIMISE_CORE_PLAN_H

#include "minimise/core/options.h"
#include "minimise/covering/solve.h"

typedef struct {
    CoveringEffort covering;
    uint64_t literal_steps; // to prove the literals of one component minimal
    uint64_t listing_steps; // to list all solutions
    size_t most_solutions;  // 0 unless they are to be listed
    uint32_t most_primes;   // that the sparse engine lists for one minterm
    uint64_t first_steps;   // to reach a first cover
    uint64_t chart_steps;   // to build the dense engine's chart, where that is a second try
    // The rest is for the sparse engine.
    uint64_t row_steps;       // to reach a first cover by row generation
    uint64_t round_steps;     // to improve that cover
    uint64_t heuristic_steps; // for sequential covering; with 0 no heuristic runs
    uint64_t espresso_steps;  // for Espresso's loop
    bool grows_with_size;     // see plan_for_cubes
    bool hazard_free;
} MinimisePlan;

MinimisePlan plan_of(const MinimiseOptions *options);

// Up to the usual effort, a function given by few cubes gets less work, so that the time follows
// the size of the source, as Espresso's does.
MinimisePlan plan_for_cubes(const MinimisePlan *plan, const TwoLevel *function);

#endif
