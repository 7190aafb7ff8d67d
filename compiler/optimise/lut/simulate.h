// Bit-parallel simulation of one LUT.
#ifndef OPTIMISE_LUT_SIMULATE_H
#define OPTIMISE_LUT_SIMULATE_H

#include "ir/luts/network.h"

// `inputs` has MOST_LUT_INPUTS tables, of which those past the LUT's size may be any. `words` is a
// multiple of LANES_WORDS. Returns the steps that it took.
uint64_t lut_simulate(const Lut *lut, const uint64_t *const *inputs, uint32_t words,
                      uint64_t *result);

#endif
