// Simulated annealing of a circuit that has few enough leaves for whole truth tables (Kirkpatrick,
// Gelatt and Vecchi, "Optimization by simulated annealing", Science, 1983). A move rebuilds one
// gate from any others in the circuit, with all its don't cares, and now and then may add a gate.
//
// Start here. site.h opens and changes the circuit at one gate, move.h finds what to put there, and
// rows.h keeps long tables short.
#ifndef OPTIMISE_ANNEAL_ANNEAL_H
#define OPTIMISE_ANNEAL_ANNEAL_H

#include "optimise/anneal/move.h"

// One walk. It shares only `rows` with others, and only reads that, so each may have a thread.
typedef struct Annealer Annealer;

// `start` is right on `rows`, which must outlive the walk.
Annealer *annealer_new(const RowTables *rows, const Xag *start, LevelLimits limits, uint64_t seed);
void annealer_free(Annealer *annealer);

// Walks on for about so many steps. `heat` is the chance, in 65,536, that a move may add a gate.
void annealer_walk(Annealer *annealer, uint32_t heat, uint64_t steps);

// Of the circuit so far with the fewest gates, and then the fewest levels.
uint32_t annealer_fewest_gates(const Annealer *annealer);
Xag annealer_best(const Annealer *annealer);

#endif
