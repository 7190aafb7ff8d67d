// Two-level minimisation. Minimal means fewest terms, then fewest literals. Start at
// minimise_function, which picks an engine; design.h applies it to a whole design.
//
//   collapse/collapse.h  gates and truth tables to sums of products
//   dense/dense.h        the engine for truth tables: a chart of all primes
//   sparse/sparse.h      the engine for cubes: row generation, then Espresso's heuristics
//   covering/solve.h     the unate covering solver that both use
//   core/options.h       options and results, beside the shared operations on cubes
//
// A solution is a Cover. Its cubes are product terms, or for a complemented output groups of zeros,
// in a fixed order: by their literals, first input first, a plain one before its complement.
#ifndef MINIMISE_MINIMISE_H
#define MINIMISE_MINIMISE_H

#include "minimise/core/options.h"

// Minimises all the outputs of `function` together, sharing terms. The work is set by the options;
// `budget` caps it and brings interruptions, after which the best solution so far is returned.
// False if the two-level form is too large to find any. The result is not checked here: see
// prove_cover. The caller frees `minimum` either way.
bool minimise_function(const TwoLevel *function, const MinimiseOptions *options, Budget *budget,
                       Minimum *minimum);

// The same for one output of a table. The solutions have one output.
bool minimise_table_output(const TruthTable *table, uint32_t output, const MinimiseOptions *options,
                           Budget *budget, Minimum *minimum);

// Every prime of one output that holds a one (a zero, for FORM_POS), in the order of a solution.
// False if the budget runs out. The caller frees `primes` either way.
bool minimise_primes(const TruthTable *table, uint32_t output, Form form, Budget *budget,
                     Cover *primes);

void minimum_free(Minimum *minimum);

#endif
