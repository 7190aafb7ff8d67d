// Every multi-output prime of a truth table.
#ifndef MINIMISE_DENSE_PRIMES_H
#define MINIMISE_DENSE_PRIMES_H

#include "base/budget.h"
#include "ir/truth_table.h"

enum { MOST_DENSE_OUTPUTS = 64 };

// A product term: the rows that equal `value` on the bits of `fixed`, and the outputs that it
// feeds.
typedef struct {
    uint32_t fixed;
    uint32_t value;
    uint64_t outputs;
} Prime;

typedef VECTOR(Prime) Primes;

// The primes that cover some ON-set minterm, each with just the outputs in which it does. One that
// needs fewer literals for those outputs is left out, since a larger prime covers as much. False if
// the budget runs out or they are too many to keep. The caller frees `primes` either way.
bool dense_primes(const TruthTable *table, Budget *budget, Primes *primes);

// Adds a prime to a cover of the table's shape.
void cover_add_prime(Cover *cover, Prime prime);

#endif
