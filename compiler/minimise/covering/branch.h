// Branch and bound, which proves a solution minimal or finds a better one.
#ifndef MINIMISE_COVERING_BRANCH_H
#define MINIMISE_COVERING_BRANCH_H

#include "minimise/covering/reduce.h"

// Each is a list of column ids.
typedef VECTOR(Indices) Solutions;

// In each of these the chosen columns are a solution, and the result is false if the search was cut
// short. The first two leave the best solution chosen.

// The fewest columns. The search ends early if it reaches `lower_bound`.
bool branch_for_terms(Matrix *matrix, uint32_t lower_bound, Budget *budget);

// The least cost among solutions with as many columns, which must be the fewest.
bool branch_for_literals(Matrix *matrix, Budget *budget);

// Lists up to `most` solutions with the size and cost of the chosen one, which is minimal.
bool branch_for_all(const Matrix *matrix, size_t most, Solutions *solutions, Budget *budget);

void solutions_free(Solutions *solutions);

#endif
