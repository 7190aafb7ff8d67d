// Greedy heuristics that complete a solution and lower its cost.
#ifndef MINIMISE_COVERING_GREEDY_H
#define MINIMISE_COVERING_GREEDY_H

#include "minimise/covering/matrix.h"

// Chooses more columns until every row has one, then drops those that no row needs.
void greedy_complete(Matrix *matrix);

// Swaps chosen columns for cheaper ones, one for one, while that is possible. With some
// `patience` it also swaps for columns of equal cost, until that many passes in a row gain nothing.
void greedy_cheapen(Matrix *matrix, uint32_t patience, Budget *budget);

#endif
