// The engine for functions given as cubes, at any width. It lists neither all minterms nor all
// primes, but builds the covering problem by row generation. Start at `run` in sparse.c.
//
//   chart.h      the rows so far, each a witness minterm, and the primes that cover them
//   candidate.h  checks a solution of the chart against the function, which gives new rows
//   implicant/   containment, expansion and primes, from the cubes near a point: see oracle.h
//   heuristic/   for when that proves nothing: espresso.h, and sequential.h for scattered data
//   bound/       lower bounds that need no primes: independent.h, and packing.h for scattered data
#ifndef MINIMISE_SPARSE_SPARSE_H
#define MINIMISE_SPARSE_SPARSE_H

#include "minimise/core/plan.h"

// The function is as oracle_of needs it. `all_primes` is NULL, or those of dense_primes,
// where no hazards are to be avoided. Fills the solutions, in no order, the bound and the proofs of
// `minimum`; a plan with no heuristics may leave it with a bound alone. False, with nothing filled,
// if a hazard-free cover would be too large to state.
bool sparse_minimise(const TwoLevel *function, const Cover *all_primes, const MinimisePlan *plan,
                     Budget *budget, Minimum *minimum);

#endif
