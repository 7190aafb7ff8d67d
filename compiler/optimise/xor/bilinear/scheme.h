// A bilinear circuit as a list of products. A product is three sums: its two operands, and the sum
// of the outputs that it enters. The third kind are made by the network of the outputs run
// backwards, so the three sides are alike: each is a set in which every member but the leaves is
// the sum of two others.
#ifndef OPTIMISE_XOR_BILINEAR_SCHEME_H
#define OPTIMISE_XOR_BILINEAR_SCHEME_H

#include "base/random.h"
#include "optimise/core/xag.h"
#include "optimise/xor/sums.h"

enum { SIDES = 3, OUTPUT_SIDE = 2 };

typedef struct {
    SumSet sums;    // the leaves come first, and the rest are all helpers
    uint32_t *uses; // by member, of products
    uint32_t size;  // members, leaves included
} SchemeSide;

typedef struct {
    SumId sums[SIDES];
} SchemeProduct;

typedef struct {
    SchemeSide sides[SIDES];
    VECTOR(SchemeProduct) products;
    uint32_t leaves[SIDES];
    Random *random;
} BilinearScheme;

// `xag` is bilinear (shape.h). The scheme's cost may grow by `spare`.
BilinearScheme scheme_of_xag(const Xag *xag, uint32_t spare, Random *random);
Xag scheme_to_xag(BilinearScheme *scheme);
void scheme_free(BilinearScheme *scheme);

// Its gates, plus a constant: two for each product and one for each sum.
uint32_t scheme_cost(const BilinearScheme *scheme);

void scheme_add_product(BilinearScheme *scheme, SchemeProduct product);

// The member with that value, which is added if need be. NO_SUM for 0.
SumId side_member(SchemeSide *side, uint64_t value, SumRole role);

#endif
