// LUT mapping: covers a graph with as few look-up tables as it can, whatever their depth.
#ifndef IR_LUTS_MAPPING_H
#define IR_LUTS_MAPPING_H

#include "ir/luts/network.h"

enum { MOST_KEPT_CUTS = 12 };

typedef struct {
    uint32_t lut_size;      // from 2 to MOST_LUT_INPUTS
    uint32_t kept_cuts;     // for each gate; from 1 to MOST_KEPT_CUTS
    uint32_t input_percent; // what each input of a LUT costs, as a share of the LUT itself
    uint32_t flow_passes;   // at least 1
    uint32_t exact_passes;
} LutMappingOptions;

// The network has the graph's leaves, and an output for each of the edges in `roots`. Each table is
// computed from the gates that it covers, on all of its rows.
LutNetwork map_to_luts(const Graph *graph, const Indices *roots, LutMappingOptions options);

#endif
