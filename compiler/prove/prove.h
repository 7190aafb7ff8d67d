// Proofs that one circuit does what another asks. Nothing here is shared with the passes whose
// results it checks. Ports are matched by column. Where the source does not care the result may do
// anything; where only the result does not care, they differ.
#ifndef PROVE_PROVE_H
#define PROVE_PROVE_H

#include "base/budget.h"
#include "ir/design.h"
#include "ir/graph.h"

typedef enum { VERDICT_EQUAL, VERDICT_DIFFERENT, VERDICT_UNKNOWN } Verdict;

// A step of the budget is roughly a nanosecond; this much is about a minute.
#define USUAL_PROOF_STEPS UINT64_C(60000000000)

// Any two designs with as many inputs and outputs, in any form, with or without registers. One that
// cannot be flattened or has a combinational loop gives VERDICT_UNKNOWN.
Verdict prove_implements(const Design *source, const Design *result, Budget *budget);

// Whether `cover` is right for `source` as the terms of a sum for each output, or, for the outputs
// set in the bit set `complemented` (which may be NULL), as its groups of zeros. A two-level source
// is checked by cube containment, at any width.
Verdict prove_cover(const Design *source, const Cover *cover, const uint64_t *complemented,
                    Budget *budget);

// Whether `left[i]` and `right[i]` are the same function of the graph's leaves, for every i.
Verdict prove_edges(const Graph *graph, const Edge *left, const Edge *right, size_t count,
                    Budget *budget);

#endif
