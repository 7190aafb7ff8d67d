// Espresso's heuristics (Brayton, Hachtel, McMullen and Sangiovanni-Vincentelli, "Logic
// Minimization Algorithms for VLSI Synthesis", 1984), with containment checks in place of an
// OFF-set. They serve functions whose primes overlap too much for row generation to finish.
#ifndef MINIMISE_SPARSE_HEURISTIC_ESPRESSO_H
#define MINIMISE_SPARSE_HEURISTIC_ESPRESSO_H

#include "base/random.h"
#include "minimise/sparse/implicant/required.h"

// Rounds of reduce and expand alternate with last gasps, in a new random order each time. No
// hazards are to be avoided. The cover stays correct and never grows. It stops at `enough` terms,
// after at most `patience` rounds with no gain, or when the budget is spent.
void espresso_loop(RequiredCubes *required, uint64_t enough, uint64_t patience, Random *random,
                   Cover *cover);

// Takes each term off the outputs that can do without it and, with `expand`, raises the literals
// that it then does not need. It does as much as the oracle's budget allows.
void espresso_irredundant(RequiredCubes *required, bool expand, Cover *cover);

#endif
