// A sum of products by the distributive law.
#ifndef MINIMISE_COLLAPSE_MULTIPLY_H
#define MINIMISE_COLLAPSE_MULTIPLY_H

#include "base/budget.h"
#include "ir/cover.h"
#include "ir/graph.h"

// `cone` lists the nodes under `root`, each after its operands. Fills the empty `cover`, which has
// one output, unless some gate needs more than `most` cubes or the budget runs out.
bool multiply_out(const Graph *graph, const Indices *cone, Edge root, uint64_t most, Budget *budget,
                  Cover *cover);

#endif
