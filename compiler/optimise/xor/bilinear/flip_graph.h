// Fewer gates for a bilinear circuit, by changing which products it takes.
//
// Start here. shape.h tells such a circuit, and scheme.h is the form in which it is changed.
#ifndef OPTIMISE_XOR_BILINEAR_FLIP_GRAPH_H
#define OPTIMISE_XOR_BILINEAR_FLIP_GRAPH_H

#include "optimise/core/pass_context.h"

// A circuit with fewer gates and no more levels, or a copy of `xag` if none is found or it is not
// bilinear (shape.h). Sums are compared by hash, so the caller proves the result.
Xag walk_flip_graph(const Xag *xag, uint64_t steps, PassContext *context);

#endif
