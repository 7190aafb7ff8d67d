// Simulated annealing of a network of LUTs that has few enough leaves for whole truth tables. A
// move rebuilds one LUT with all its don't cares.
#ifndef OPTIMISE_LUT_ANNEAL_H
#define OPTIMISE_LUT_ANNEAL_H

#include "base/random.h"
#include "optimise/lut/site.h"

// One walk, which cools from slice to slice. It only reads its rows, so each may have a thread.
typedef struct {
    LutNetwork *best;
    LutSite site;
    Random random;
    uint64_t slices;
    uint64_t slices_done;
    uint64_t slice_steps;
} LutAnnealer;

// Whether it has fewer LUTs, or as many and fewer levels.
bool lut_network_is_better(const LutNetwork *left, const LutNetwork *right);

// `network` is right on `rows`, and both outlive the walk. It is replaced as the walk finds better.
LutAnnealer lut_annealer_new(LutNetwork *network, const RowTables *rows, uint32_t lut_size,
                             uint64_t seed, uint64_t steps);
void lut_annealer_free(LutAnnealer *annealer);

// Walks for one slice. False if there was none left.
bool lut_annealer_walk(LutAnnealer *annealer);

#endif
