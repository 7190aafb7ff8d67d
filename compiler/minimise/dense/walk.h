// Visits the rows of a term in a truth table, a word at a time.
#ifndef MINIMISE_DENSE_WALK_H
#define MINIMISE_DENSE_WALK_H

#include "minimise/dense/primes.h"

// The last inputs pick a bit within a word.
enum { WORD_INPUTS = 6 };

// The words of a table that a prime touches, for each of its outputs in turn.
typedef struct {
    const TruthTable *table;
    uint64_t outputs; // those still to come, the present one included
    uint64_t lanes;   // the bits of each word that it holds
    size_t first;
    size_t free_bits;
    size_t offset;
} Walk;

static inline Walk walk_of(const TruthTable *table, Prime prime) {
    Walk walk = {table,
                 prime.outputs,
                 ALL_ONES,
                 prime.value >> WORD_INPUTS,
                 (~prime.fixed & (truth_table_rows(table) - 1)) >> WORD_INPUTS,
                 0};
    for (uint32_t bit = 0; bit < WORD_INPUTS; bit++) {
        walk.lanes &= word_filled(!(prime.fixed >> bit & 1)) |
                      (word_counting(0, bit) ^ word_filled(!(prime.value >> bit & 1)));
    }
    return walk;
}

static inline bool walk_next(Walk *walk, size_t *word) {
    if (walk->outputs == 0) {
        return false;
    }
    *word = word_lowest(walk->outputs) * walk->table->words + (walk->first | walk->offset);
    walk->offset = (walk->offset - walk->free_bits) & walk->free_bits;
    if (walk->offset == 0) {
        walk->outputs &= walk->outputs - 1;
    }
    return true;
}

static inline size_t table_words(const TruthTable *table) { return table->words * table->outputs; }

#endif
