// What the optimiser minimises, and how hard it tries.
#ifndef OPTIMISE_CORE_GOAL_H
#define OPTIMISE_CORE_GOAL_H

#include "base/budget.h"
#include "base/diagnostics.h"
#include "ir/design.h"

// In the order of the choices of `--optimise`.
typedef enum {
    OPTIMISE_NONE,
    OPTIMISE_AREA,
    OPTIMISE_DEPTH,
    OPTIMISE_LUT4,
    OPTIMISE_LUT6,
} OptimiseGoal;

// The inputs of the look-up tables that a goal counts, or 0 if it counts gates.
static inline uint32_t goal_lut_size(OptimiseGoal goal) {
    return goal == OPTIMISE_LUT4 ? 4 : goal == OPTIMISE_LUT6 ? 6 : 0;
}

enum { LEAST_OPTIMISE_EFFORT = 1, USUAL_OPTIMISE_EFFORT = 5, MOST_OPTIMISE_EFFORT = 9 };

typedef struct {
    OptimiseGoal goal;
    uint32_t effort;
    uint64_t seed;
    uint32_t jobs;   // threads, which change no result
    Monitor monitor; // an interruption ends the search, and the best circuit so far is the result
} OptimiseOptions;

static inline OptimiseOptions optimise_options(OptimiseGoal goal) {
    return (OptimiseOptions){.goal = goal, .effort = USUAL_OPTIMISE_EFFORT, .seed = 1, .jobs = 1};
}

#endif
