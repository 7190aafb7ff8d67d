// An island is a connected piece of plain logic inside a word form: gates, bitwise operators,
// comparisons with constants, and choices among constants. Everything else is its shore.
#ifndef OPTIMISE_WORDS_ISLANDS_H
#define OPTIMISE_WORDS_ISLANDS_H

#include "optimise/optimise.h"

typedef struct {
    const OptimiseOptions *options;
    Diagnostics *diagnostics;
} IslandSearch;

// Optimised logic loses the source's names and shape, so it has to be large enough and gain enough.
typedef struct {
    uint32_t fewest_gates;
    uint32_t least_percent_saved;
    bool keeps_depth; // fewer gates may not cost levels
} Worthwhile;

// `*gains` says whether `result`, which the caller frees, is to be used.
Status optimise_if_worthwhile(const Design *gates, Worthwhile bar, const IslandSearch *search,
                              Design *result, bool *gains);

// Replaces each island of one circuit for which that is worthwhile.
Status optimise_islands(Design *circuit, bool is_top, const IslandSearch *search);

#endif
