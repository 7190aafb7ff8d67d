// Greedy common-subexpression sharing for a network of one operator (Paar, "Optimized arithmetic
// for Reed-Solomon encoders", ISIT 1997). Each output is expanded into a row: the set of leaves
// that it combines. The pair that most rows hold becomes a gate, over and over.
#ifndef OPTIMISE_XOR_PAAR_H
#define OPTIMISE_XOR_PAAR_H

#include "optimise/core/pass_context.h"

// Every gate of `xag` is of `kind`, and no edge is inverted.
typedef struct {
    Xag xag;
    GraphKind kind;
    Indices arrivals;        // the level of each leaf
    Indices required_levels; // the level by which each output is wanted, or NO_REQUIRED_LEVEL
} GateBlock;

void gate_block_free(GateBlock *block);

// An output is late only if no tree could be in time, and is then as early as it can be. Ties fall
// at random. False, with nothing made, if the sets are too large.
bool paar_share(const GateBlock *block, PassContext *context, Xag *result);

#endif
