// The engine for truth tables, by the Quine-McCluskey method (McCluskey, "Minimization of Boolean
// functions", 1956): list all primes (primes.h), and solve their prime
// implicant chart (chart.h). It suits few inputs, and functions so irregular that their terms
// cover few minterms. Start at dense_minimise.
#ifndef MINIMISE_DENSE_DENSE_H
#define MINIMISE_DENSE_DENSE_H

#include "minimise/core/plan.h"
#include "minimise/dense/primes.h"

// Fills the solutions, in no order, the bound and the proofs of `minimum`, from all the primes of
// the table. False, with nothing filled, if their chart would take more than `chart_steps` to
// build.
bool dense_minimise(const TruthTable *table, const Primes *primes, const MinimisePlan *plan,
                    uint64_t chart_steps, Budget *budget, Minimum *minimum);

// The same from a sample of the primes, for a table that has too many to list.
bool dense_approximate(const TruthTable *table, const MinimisePlan *plan, Budget *budget,
                       Minimum *minimum);

#endif
