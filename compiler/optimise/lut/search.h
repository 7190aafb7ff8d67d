// The search for the fewest look-up tables (LUTs). Few gates do not make few LUTs, so several
// circuits are mapped, and the networks are then improved as they are.
//
// Start here. anneal.h improves a network of few leaves, by the moves of moves.h at a site of
// site.h, and windows.h cuts a wider network into such pieces.
#ifndef OPTIMISE_LUT_SEARCH_H
#define OPTIMISE_LUT_SEARCH_H

#include "ir/luts/network.h"
#include "optimise/core/pass_context.h"

// `circuits` all agree wherever `cares` says that an output matters.
LutNetwork search_luts(const Xags *circuits, const Xag *cares, uint32_t lut_size,
                       PassContext *context);

#endif
