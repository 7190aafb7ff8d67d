// A circuit by Karatsuba's method, for a product of polynomials over GF(2) or any linear function
// of one, such as a product in a binary field with a polynomial or a tower basis.
#ifndef OPTIMISE_SEED_KARATSUBA_H
#define OPTIMISE_SEED_KARATSUBA_H

#include "optimise/core/pass_context.h"

// False, with nothing made, unless `source` is such a product and is bilinear as written
// (xor/bilinear/shape.h). False too if it has just as many ANDs as the method takes or, for area,
// fewer.
bool xag_by_karatsuba(const Xag *source, PassContext *context, Xag *result);

#endif
