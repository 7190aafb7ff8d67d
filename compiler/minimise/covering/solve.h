// The unate covering solver: choose columns of a matrix so that every row has a chosen one.
// Coudert, "Two-level logic minimization: an overview" (1994), describes the problem and its exact
// solution.
//
// Start at solve_terms. It reduces the matrix to its cyclic core (reduce.h) and splits that into
// independent components. Each gets a greedy solution (greedy.h), local search (local_search.h), a
// lower bound (bound.h), and branch and bound (branch.h) until the two meet or the steps run out.
// solve_literals and then solve_all may follow. All three need each column's id to equal its index,
// as in a matrix that was just built.
#ifndef MINIMISE_COVERING_SOLVE_H
#define MINIMISE_COVERING_SOLVE_H

#include "base/random.h"
#include "minimise/covering/branch.h"

// How hard to try, on each component of the cyclic core.
typedef struct {
    uint32_t bound_iterations;
    uint64_t patience;       // moves of local search with no gain, for each column of the solution
    uint64_t search_steps;   // of local search in all
    uint64_t branch_steps;   // past an uncapped `search_steps`, even a hopeless proof is tried
    uint32_t restarts;       // of the local search
    uint64_t steps_per_term; // caps the search by the size of a solution; 0 for no cap
} CoveringEffort;

// Chooses a solution, no worse than the one that was chosen if there was one, and returns a lower
// bound on the number of columns.
uint32_t solve_terms(Matrix *matrix, const CoveringEffort *effort, Random *random, Budget *budget);

// Lowers the cost of the chosen solution. True if it is the least for so few columns, which needs
// their number to be minimal.
bool solve_literals(Matrix *matrix, uint64_t branch_steps, Budget *budget);

// Lists up to `most` solutions that equal the chosen one, which is minimal. True if that is all.
bool solve_all(const Matrix *matrix, size_t most, Solutions *solutions, Budget *budget);

#endif
