// Shrinks a covering problem to its cyclic core by essential columns, row dominance and column
// dominance (McCluskey, "Minimization of Boolean functions", 1956).
#ifndef MINIMISE_COVERING_REDUCE_H
#define MINIMISE_COVERING_REDUCE_H

#include "minimise/covering/matrix.h"

// What a search is after, and so what a reduction must keep.
typedef enum {
    GOAL_TERMS,    // one solution with the fewest columns
    GOAL_LITERALS, // one of those with the least cost
    GOAL_ALL,      // every one of those
} CoveringGoal;

// The columns that were taken into the solution and removed from the matrix.
typedef struct {
    Indices ids;
    uint64_t cost;
} PartialSolution;

// If the chosen columns were a solution, those chosen afterwards and those taken are no worse.
void matrix_reduce(Matrix *matrix, CoveringGoal goal, PartialSolution *taken, Budget *budget);

// The same on a copy.
Matrix matrix_cyclic_core(const Matrix *matrix, CoveringGoal goal, PartialSolution *taken,
                          Budget *budget);

// Takes one column and marks its rows.
void take_column(const Matrix *matrix, uint32_t column, PartialSolution *taken, bool *dead_rows);

#endif
