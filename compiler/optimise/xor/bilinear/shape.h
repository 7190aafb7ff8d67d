// A circuit is bilinear as written if its outputs are XORs of ANDs, each AND takes a sum of the
// first leaves and a sum of the others, and nothing is inverted.
#ifndef OPTIMISE_XOR_BILINEAR_SHAPE_H
#define OPTIMISE_XOR_BILINEAR_SHAPE_H

#include "optimise/core/xag.h"

// The number of leaves in the first factor, or 0 if the circuit is not bilinear.
uint32_t bilinear_boundary(const Xag *xag);

#endif
