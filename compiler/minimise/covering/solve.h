// Solves a covering problem in stages: fewest columns, then least cost, then every such solution.
// In each stage the ids of the matrix are the places of its columns.
#ifndef MINIMISE_COVERING_SOLVE_H
#define MINIMISE_COVERING_SOLVE_H

#include "base/random.h"
#include "minimise/covering/branch.h"

// How hard to try, on each independent part of the cyclic core.
typedef struct {
    uint32_t bound_iterations;
    uint64_t patience;     // moves of local search with no gain, for each column of the solution
    uint64_t search_steps; // of local search in all
    uint64_t branch_steps;
    uint32_t restarts; // of the local search
} Tactics;

// Chooses a solution, no worse than the one that was chosen if there was one, and returns a lower
// bound on the number of columns.
uint32_t solve_terms(Matrix *matrix, const Tactics *tactics, Random *random, Budget *budget);

// Lowers the cost of the chosen solution. True if it is the least for so few columns, which needs
// their number to be minimal.
bool solve_literals(Matrix *matrix, uint64_t branch_steps, Budget *budget);

// Lists up to `most` solutions that equal the chosen one, which is minimal. True if that is all.
bool solve_all(const Matrix *matrix, size_t most, Solutions *solutions, Budget *budget);

#endif
