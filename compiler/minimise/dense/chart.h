// The prime implicant chart of a truth table, without the rows that others make needless.
#ifndef MINIMISE_DENSE_CHART_H
#define MINIMISE_DENSE_CHART_H

#include "minimise/covering/matrix.h"
#include "minimise/dense/primes.h"

// `primes` must cover the table, and is left with those of the columns. False, with nothing to
// free, if the budget is too small for the matrix.
bool dense_chart(const TruthTable *table, Primes *primes, Budget *budget, Matrix *matrix);

#endif
